//! Takes a file in: its image goes beside the map, and then the map is made if need be, and edited.

use std::sync::Arc;

use spawnite_protocol::{
    Code, Notice, Problem, Revision,
    discovery::MAPS_FOLDER,
    edit::EditOptions,
    exchange::{ImportAnswer, ImportOptions},
};
use spawnite_terrain::{Import, InputFile, Map, Outcome, Progress, reads};

use super::{
    GameContext, Maps, Work,
    commit::{answer_to, check_revision},
};
use crate::{
    disk::write_problem,
    game::MapName,
    running::{self, compute, internal_fault},
    thread_pools::watched,
};

/// An import on its way to a map's queue.
#[derive(Clone)]
pub struct ImportWork {
    import: Arc<Import>,
    context: Arc<GameContext>,
    progress: Progress,
    is_dry: bool,
}

impl ImportWork {
    /// The image is written last, so that an import that is refused or cancelled leaves none.
    pub fn run_on(&self, map: &Map) -> Result<Outcome, Problem> {
        let outcome = watched(&self.progress, || self.try_on(map))?;
        self.progress.check()?;
        if let Some(image) = self.import.image().filter(|_| !self.is_dry) {
            let refusal = |error| write_problem(&format!("{MAPS_FOLDER}/{}", image.name), error);
            self.context.asset_cache.images.keep(image).map_err(refusal)?;
        }
        Ok(outcome)
    }

    fn try_on(&self, map: &Map) -> Result<Outcome, Problem> {
        self.import.image().into_iter().for_each(|image| self.context.asset_cache.images.lend(image));
        self.import.run(map)
    }
}

impl Maps {
    pub async fn import(
        self: &Arc<Self>,
        name: &str,
        files: Vec<InputFile>,
        how: ImportOptions,
        options: EditOptions,
        actor: &str,
    ) -> Result<ImportAnswer, Problem> {
        running::label(&options);
        let (existing, file, revision) = match self.find(name) {
            Ok(queue) => {
                let now = queue.read_from_disk().await?;
                let draft =
                    options.draft.as_deref().filter(|draft| now.drafts.get(draft, &now.branch).is_some());
                let file = match draft {
                    Some(draft) => now.through(draft)?.writable()?.clone(),
                    None => now.writable()?.clone(),
                };
                (Some(queue), Some(file), now.revision)
            }
            Err(problem) if problem.code == Code::UnknownMap => {
                self.check_name_is_free(&MapName::portable(name)?, None)?;
                (None, None, Revision::default())
            }
            Err(problem) => return Err(problem),
        };
        let (onto, context) = (file.as_ref().map(|file| file.map().grid_spec()), Arc::clone(&self.context));
        let import = Arc::new(compute(move || Import::read(files, how, onto)).await?);
        if import.image().is_some() && options.draft.is_some() {
            return Err(Problem::invalid(
                "heights change the map's base, which a draft cannot hold: leave draft out",
            ));
        }
        let file = file.map_or_else(|| import.new_map(name, &context.asset_cache.current().library), Ok)?;

        // With an earlier revision it is a retry or is refused, and the queue knows which.
        let is_stale = options.revision.is_some_and(|asked| asked < revision);
        check_revision(name, revision, options.revision.filter(|_| !is_stale))?;

        let (created, spec, facts) = (existing.is_none(), file.map().grid_spec(), import.facts(file.map()));
        let (before, is_dry) = (file.map().clone(), options.dry_run);
        let work = ImportWork { import, context, progress: running::progress(), is_dry };

        // It is tried first, so that a refused import leaves no empty map.
        let tried = work.clone();
        let (outcome, preview) = compute(move || {
            let outcome = (created || is_dry).then(|| tried.try_on(&before)).transpose()?;
            let preview = outcome.as_ref().filter(|_| is_dry).map(|it| reads::sketch_of(it.change.after()));
            Ok((outcome, preview))
        })
        .await?;

        let edit = match (existing, outcome) {
            (Some(queue), _) => self.write(&queue, Work::Import(work), options, actor).await?.judged().await,
            (None, Some(outcome)) if is_dry => {
                let mut answer = answer_to(name, revision, &outcome);
                answer.warnings.push(Notice::dry_run());
                answer
            }
            (None, _) => {
                work.progress.check()?;
                let (maps, queue) = (Arc::clone(self), self.open(&MapName::portable(name)?)?);
                let actor = options.actor.clone().unwrap_or_else(|| actor.into());
                // On a task of its own, which neither a cancel nor a hang-up stops between its two steps.
                let work = Work::Import(ImportWork { progress: Progress::default(), ..work });
                let make = tokio::spawn(async move {
                    queue.create(file, &actor).await?;
                    maps.submit(&queue, work, EditOptions { revision: None, ..options }, &actor).await
                });
                make.await.map_err(|_| internal_fault())??
            }
        };
        Ok(ImportAnswer { edit, created, size: spec.size(), cell: spec.cell(), file: facts, preview })
    }
}
