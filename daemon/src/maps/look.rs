//! Changing materials.json. Each change is a commit of the map that it was sent to, which gives it a
//! revision, an undo and a safe retry. That map's own file is left alone.

use std::{fs, sync::Arc};

use spawnite_protocol::{
    Code, Notice, Problem,
    edit::{Changed, EditAnswer, EditOptions, Material, OnBaseMove},
};
use spawnite_terrain::{Library, MapFile, Progress, SharedMaterialsChange, SharedMaterialsEdit};

use super::{GameContext, Maps, Queue, Snapshot, commit, deltas::Heading, worker::MapWorker};
use crate::{
    disk::{Stamp, WriteError},
    game::{AssetCache, MapName, read_if_there},
    history::{SharedMaterialsPlan, answers::Receipt, commits::Origin, undo::Undo},
    running::{self, compute},
};

#[derive(Clone)]
pub enum SharedMaterialsWork {
    Edit(Box<Material>),
    Undo(Undo),
}

enum Attempt {
    Done(EditAnswer),
    /// Nothing was written, since every map must first be checked against this library.
    Unchecked(Arc<Library>),
}

impl Maps {
    /// A change that could break a map is first proposed to the asset cache. From then on no map can start to use a
    /// material that is going, so each can be checked in turn while the others go on being edited.
    pub(super) async fn change_shared_materials(
        &self,
        queue: &Queue,
        work: SharedMaterialsWork,
        options: EditOptions,
        actor: &str,
    ) -> Result<EditAnswer, Problem> {
        let actor = options.actor.clone().unwrap_or_else(|| actor.into());
        // One at a time, or each would keep outdating the checks of the others.
        let _turn = running::unless_cancelled(self.context.look_turn.lock()).await?;
        let (mut checked, mut proposal) = (None, None);
        for _ in 0..commit::TRIES {
            let (work, asked, actor) = (work.clone(), options.clone(), actor.clone());
            let (passed, held) = (checked.take(), proposal.take());
            let attempt = queue.call(move |worker| {
                let _until_written = held;
                attempt(worker, &work, &asked, &actor, passed.as_deref())
            });
            let library = match attempt.await? {
                Attempt::Done(answer) => {
                    running::note_written();
                    self.hint(None);
                    return Ok(answer);
                }
                Attempt::Unchecked(library) => library,
            };
            if !options.dry_run {
                let (context, library) = (Arc::clone(&self.context), Arc::clone(&library));
                proposal = Some(compute(move || Ok(context.asset_cache.propose(library))).await?);
            }
            running::unless_cancelled(self.check_maps_still_load(&library, &running::progress())).await??;
            checked = Some(library);
        }
        Err(commit::write_problem(&AssetCache::shown_materials_path(), WriteError::Overtaken))
    }

    async fn check_maps_still_load(
        &self,
        library: &Arc<Library>,
        progress: &Progress,
    ) -> Result<(), Problem> {
        let loses_any = !library.keeps_materials_of(&self.context.asset_cache.current().library);
        let names = self.names();
        for (number, name) in names.iter().cloned().enumerate() {
            progress.report(number as f32 / names.len() as f32);
            // Only an open map shows its drafts.
            let queue = match loses_any {
                true => self.find(name.as_ref()).ok(),
                false => self.queues.get(&name).map(|queue| Arc::clone(&queue)),
            };
            let now = match queue {
                Some(queue) => Some(queue.latest().await?),
                None => None,
            };
            let (context, library) = (Arc::clone(&self.context), Arc::clone(library));
            compute(move || check_map(&context, &name, now.as_deref(), &library)).await?;
        }
        Ok(())
    }
}

/// Works as a map's commit does: on top of what is on disk, and atomically.
fn attempt(
    worker: &mut MapWorker,
    work: &SharedMaterialsWork,
    options: &EditOptions,
    actor: &str,
    checked: Option<&Library>,
) -> Result<Attempt, Problem> {
    worker.refresh();
    worker.resume_without_a_file()?;
    if let Some(first) = worker.recall(options)? {
        return first.replay(options).map(Attempt::Done);
    }
    let map = worker.now.name.to_string();
    commit::check_revision(&map, worker.now.revision, options.revision)?;
    let context = Arc::clone(&worker.context);
    for _ in 0..commit::TRIES {
        let before = read_if_there(&context.asset_cache.materials_path())?;
        let SharedMaterialsPlan { bytes, summary, mut warnings, names, origin } =
            work.plan(worker, actor, before.as_deref())?;
        let change = SharedMaterialsChange { before, after: bytes };
        // An undo that finds the old values already back must still be marked as done.
        let is_commit = change.before != change.after || !origin.reverses.is_empty();
        if change.before != change.after {
            let old = context.asset_cache.current().library.without_images();
            let new = old
                .with_shared_materials(change.after.as_deref())
                .map_err(|problem| in_use("materials.json", &problem))?;
            // Only a material's name, or what it is made from, can break a map.
            if !new.has_lineage_of(&old) && !checked.is_some_and(|checked| new.has_lineage_of(checked)) {
                return Ok(Attempt::Unchecked(Arc::new(new)));
            }
        }
        warnings.extend(options.dry_run.then(Notice::dry_run));
        let (map, revision, changed) = (map.clone(), worker.now.revision, Changed::default());
        let mut answer = EditAnswer {
            map,
            revision,
            changed,
            summary,
            unchanged: !is_commit,
            warnings,
            names,
            draft: None,
            picture: None,
        };
        if options.dry_run || !is_commit {
            // Nothing changed, so a retry that is run again does no harm.
            let _ = worker.stage(&[], Receipt::of(options, &answer).as_slice(), 0);
            return Ok(Attempt::Done(answer));
        }
        answer.revision = revision.next();
        let heading =
            Heading { revision: answer.revision, actor: actor.into(), summary: answer.summary.clone() };
        if let Some(saved) =
            worker.save_shared_materials(heading, &origin, &change, Receipt::of(options, &answer))?
        {
            answer.warnings.extend(saved.warning.clone());
            return Ok(Attempt::Done(answer));
        }
    }
    Err(commit::write_problem(&AssetCache::shown_materials_path(), WriteError::Overtaken))
}

impl SharedMaterialsWork {
    fn plan(
        &self,
        worker: &mut MapWorker,
        actor: &str,
        now: Option<&[u8]>,
    ) -> Result<SharedMaterialsPlan, Problem> {
        match self {
            Self::Undo(undo) => {
                undo.plan_shared_materials(&mut worker.history, &worker.now.branch, actor, now)
            }
            Self::Edit(tool) => {
                let SharedMaterialsEdit { bytes, summary, names } =
                    Library::edit_shared_materials(now, tool)?;
                let bytes = bytes.or_else(|| now.map(Into::into));
                Ok(SharedMaterialsPlan { bytes, summary, warnings: Vec::new(), names, origin: Origin::EDIT })
            }
        }
    }
}

fn check_map(
    GameContext { game, asset_cache, .. }: &GameContext,
    name: &MapName,
    now: Option<&Snapshot>,
    library: &Arc<Library>,
) -> Result<(), Problem> {
    let path = game.map_path(name);
    // A map that is busy with a long edit has not yet seen a change to its file.
    let current = now.filter(|now| Stamp::at(&path).is_ok_and(|stamp| stamp == now.file_state.stamp));
    let file = current.and_then(|now| now.writable().ok().cloned()).or_else(|| {
        let before = Arc::new(asset_cache.current().library.without_images());
        MapFile::take(&name.file_name(), fs::read(&path).ok()?, &before, None).ok()
    });
    let Some(file) = file else { return Ok(()) };
    let map =
        file.map().with_library(library).map_err(|problem| in_use(&format!("the map {name}"), &problem))?;
    // A draft keeps the entries of the materials that it paints with, but not of those that its rules name.
    for view in now.iter().flat_map(|now| now.drafts.iter()) {
        let apply_to = |map| view.apply_to(map, OnBaseMove::MoveWithGround);
        if let Err(problem) = apply_to(&map)
            && apply_to(file.map()).is_ok()
        {
            return Err(in_use(&format!("the draft {} of the map {name}", view.draft.state.name), &problem));
        }
    }
    Ok(())
}

fn in_use(user: &str, problem: &Problem) -> Problem {
    Problem::new(
        Code::MaterialInUse,
        format!("{user} would no longer load, so change it first. There, {problem}"),
    )
}
