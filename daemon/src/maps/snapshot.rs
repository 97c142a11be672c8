use std::sync::Arc;

use spawnite_protocol::{
    Code, Notice, NoticeCode, Problem, Revision,
    drafts::Draft,
    maps::MapEntry,
    reads::{CheckReport, Finding},
    surface::Source,
};
use spawnite_terrain::{Map, MapFile, reads};

use super::{CloseReason, GameContext, Presence, deltas::DeltaLog, storage::unlisted_regions};
use crate::{
    disk::{FileState, FolderState},
    drafts::{DraftView, Drafts, MapVersion},
    game::{Assets, Branch, MapName, is_in_lfs, unmerged},
    requests::HeldRequest,
};

/// A map as readers see it. Only the map's queue makes these.
#[derive(Clone)]
pub struct Snapshot {
    pub name: MapName,
    pub revision: Revision,
    /// Its revision when its file first loaded.
    pub opened_at: Revision,
    /// The last good state. None if the file has never loaded.
    pub file: Option<MapFile>,
    pub built_in: bool,
    /// Set while the file is broken or missing.
    pub file_problem: Option<Problem>,
    pub file_state: FileState,
    pub folder_state: FolderState,
    pub deltas: DeltaLog,
    pub assets: Arc<Assets>,
    /// Counts the changes of the game's assets, which alter the ground and take no revision.
    pub asset_reloads: u64,
    pub branch: Branch,
    pub drafts: Drafts,
    /// Says that an earlier history was lost.
    pub history_warning: Option<String>,
    /// Says that a stored draft cannot be read.
    pub drafts_warning: Option<String>,
    /// A git command that is still running may overwrite its latest commits.
    pub is_at_risk: bool,
    /// Says why a reader sees a draft that it did not name.
    pub note: Option<Notice>,
    /// Set once the map has been renamed or deleted.
    pub close_reason: Option<CloseReason>,
}

impl Snapshot {
    /// The last good state, for a read.
    pub fn readable(&self) -> Result<&MapFile, Problem> {
        let unknown =
            || Problem::new(Code::UnknownMap, format!("there is no map {}: add it first", self.name));
        self.file.as_ref().ok_or_else(|| self.file_problem.clone().unwrap_or_else(unknown))
    }

    /// The state that the file holds, for an edit.
    pub fn writable(&self) -> Result<&MapFile, Problem> {
        self.file_problem.clone().map_or_else(|| self.readable(), Err)
    }

    pub fn map(&self) -> Option<&Map> {
        self.file.as_ref().map(MapFile::map)
    }

    /// The map that drafts apply to, or why there is none.
    pub fn committed(&self) -> Result<Map, Problem> {
        self.readable().map(|file| file.map().clone())
    }

    /// The request's draft, unless it has been discarded or parked.
    pub fn draft_of<'a>(&self, held: &'a HeldRequest) -> Option<&'a str> {
        held.draft.as_deref().filter(|name| self.drafts.get(name, &self.branch).is_some())
    }

    /// The snapshot as a read with `?draft=` sees it.
    pub fn through(&self, draft: &str) -> Result<Self, Problem> {
        let file =
            self.readable()?.rewritten(self.drafts.find(draft, &self.branch)?.preview()?, self.revision)?;
        Ok(Self { file: Some(file), ..self.clone() })
    }

    pub fn draft_response(&self, view: &DraftView, presence: &Presence) -> Draft {
        view.to_response(
            &self.branch,
            view.is_parked(&self.branch) || !presence.has_open(&view.draft.state.name),
        )
    }

    /// The drafts of this branch that hold unsaved work.
    pub fn unsaved_drafts(&self, presence: &Presence) -> Vec<Draft> {
        let unsaved = self.drafts.on_branch(&self.branch).filter(|view| !view.draft.is_saved());
        unsaved.map(|view| self.draft_response(view, presence)).collect()
    }

    /// Why the ground cannot be edited now.
    pub fn obstacle(&self) -> Option<Problem> {
        self.file_problem.clone().or_else(|| self.map()?.obstacle())
    }

    /// Differs between any two snapshots whose ground may.
    pub fn version(&self) -> MapVersion {
        (self.revision, self.asset_reloads)
    }

    /// What is wrong with the files that the game's maps share.
    fn asset_problems(&self) -> impl Iterator<Item = &Problem> {
        self.assets
            .materials_problem
            .iter()
            .chain(&self.assets.models_problem)
            .chain(self.assets.library.property_types_problem())
    }

    /// What a reader must know about this state.
    pub fn warnings(&self) -> Vec<Notice> {
        let own = self.file_problem.iter().map(|problem| {
            const LEAD: &str = "this is the map as it last loaded. ";
            let mut notice = Notice::of_problem(NoticeCode::LastLoaded, problem.clone());
            notice.message.insert_str(0, LEAD);
            notice.remedy.iter_mut().for_each(|remedy| remedy.cause.insert_str(0, LEAD));
            notice
        });
        let obstacle = self.map().and_then(Map::obstacle).map(Notice::of_obstacle);
        own.chain(obstacle)
            .chain(
                self.asset_problems().map(|it| Notice::of_problem(NoticeCode::SharedFileInvalid, it.clone())),
            )
            .chain(self.note.clone())
            .collect()
    }

    pub fn source(&self) -> Source {
        Source { map: self.name.to_string(), revision: self.revision, warnings: self.warnings() }
    }

    /// All that is wrong with the map, its file and the files that it draws on.
    pub fn check(&self, GameContext { game, asset_cache, .. }: &GameContext) -> CheckReport {
        let file = self.writable();
        let mut problems = file.clone().map_or_else(|problem| vec![Finding::from(problem)], reads::check);
        problems.retain(|it| it.code != "large-file" || !is_in_lfs(&game.map_path(&self.name)));
        problems.extend(self.asset_problems().cloned().map(Finding::from));
        problems.extend(unmerged(&asset_cache.materials_path(), &self.name));
        problems.extend(file.as_ref().ok().and_then(|file| unlisted_regions(game, &self.name, file)));
        let map = file.ok().map(MapFile::map);
        let textures = map.into_iter().flat_map(reads::textures).filter_map(|(material, path)| {
            match game.public().find(path) {
                Ok(Some(_)) => None,
                Ok(None) => Some(Finding::warning(
                    "missing-texture",
                    format!("material {material}: public/{path} does not exist: put the texture there"),
                )),
                Err(problem) => Some(Finding {
                    code: "texture-outside".into(),
                    ..problem.within(format!("material {material}")).into()
                }),
            }
        });
        problems.extend(textures);
        problems.extend(self.history_warning.iter().map(|warning| Finding::warning("history-lost", warning)));
        problems
            .extend(self.drafts_warning.iter().map(|warning| Finding::warning("drafts-unreadable", warning)));
        CheckReport::new(self.name.to_string(), self.revision, problems, map.map(reads::sea))
    }

    pub fn entry(&self) -> MapEntry {
        let spec = self.map().map(Map::grid_spec);
        MapEntry {
            facts: None,
            name: self.name.to_string(),
            revision: self.revision,
            size: spec.map(|spec| spec.size()),
            center: spec.and_then(|spec| spec.center()),
            cell: spec.map(|spec| spec.cell()),
            built_in: self.built_in,
            problem: self.file_problem.clone(),
        }
    }
}
