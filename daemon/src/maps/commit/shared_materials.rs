//! Commits to materials.json. Each belongs to the history of the map that it was sent to, which gives it a
//! revision, an undo and a safe retry. That map's own file is left alone.

use std::sync::Arc;

use spawnite_protocol::{Problem, edit::EditAnswer};
use spawnite_terrain::{Library, SharedMaterialsChange, SharedMaterialsEdit};

use super::{
    Submission, Work,
    pipeline::{TRIES, Target, commit_one},
};
use crate::{
    disk::{WriteError, write_problem},
    game::{AssetCache, read_if_there},
    history::{answers::Receipt, commits::Origin},
    maps::{
        Maps, Queue,
        deltas::CommitHeader,
        material_users::in_use,
        worker::{MapWorker, WriteResult},
    },
    running::{self, Ticket, compute, internal_fault},
};

impl Maps {
    /// A change that could break a map is first proposed to the asset cache. From then on no map can start to use a
    /// material that is going, so each can be checked in turn while the others go on being edited.
    pub(super) async fn commit_to_shared_materials(
        &self,
        queue: &Queue,
        submission: &Submission,
    ) -> Result<EditAnswer, Problem> {
        // One at a time, or each would keep outdating the checks of the others.
        let _turn = running::unless_cancelled(self.context.shared_materials_lock.lock()).await?;
        let (mut checked, mut proposal) = (None, None);
        for _ in 0..TRIES {
            let mut target = SharedMaterialsTarget { checked: checked.take(), unchecked: None, staged: None };
            let proposed = proposal.take();
            let again = Submission { ticket: Ticket::for_current_request(), ..submission.clone() };
            let attempt = queue.commit_alone(again, move |worker, submission| {
                let _until_written = proposed;
                let answer = commit_one(worker, &mut target, submission);
                Ok((answer, target.unchecked))
            });
            let (answer, unchecked) = attempt.await?;
            let Some(library) = unchecked else { return answer.inspect(|_| self.hint(None)) };
            if !submission.options.dry_run {
                let (context, library) = (Arc::clone(&self.context), Arc::clone(&library));
                proposal = Some(compute(move || Ok(context.asset_cache.propose(library))).await?);
            }
            running::unless_cancelled(self.check_maps_still_load(&library, &running::progress())).await??;
            checked = Some(library);
        }
        Err(keeps_changing())
    }
}

struct SharedMaterialsTarget {
    /// Every map is known to load with this library.
    checked: Option<Arc<Library>>,
    /// The change was refused, because every map must first be checked against this library.
    unchecked: Option<Arc<Library>>,
    staged: Option<(CommitHeader, SharedMaterialsChange, Origin)>,
}

impl SharedMaterialsTarget {
    fn check(&mut self, asset_cache: &AssetCache, bytes: Option<&[u8]>) -> Result<(), Problem> {
        let old = asset_cache.current().library.without_images();
        let new = old.with_shared_materials(bytes).map_err(|problem| in_use("materials.json", &problem))?;
        // Only a material's name, or what it is made from, can break a map.
        if new.has_lineage_of(&old) || self.checked.as_ref().is_some_and(|it| new.has_lineage_of(it)) {
            return Ok(());
        }
        self.unchecked = Some(Arc::new(new));
        Err(keeps_changing())
    }
}

impl Target for SharedMaterialsTarget {
    type Write = (SharedMaterialsChange, Origin);

    fn begin(&mut self, worker: &mut MapWorker) -> Result<(), Problem> {
        worker.refresh();
        worker.resume_without_a_file()
    }

    fn run(
        &mut self,
        worker: &mut MapWorker,
        submission: &Submission,
    ) -> Result<(EditAnswer, Option<Self::Write>), Problem> {
        let before = read_if_there(&worker.context.asset_cache.materials_path())?;
        let (SharedMaterialsEdit { bytes: after, summary, names }, warnings, origin) = match &submission.work
        {
            Work::Undo(undo) => undo.on_shared_materials(
                &mut worker.history,
                before.clone(),
                &worker.now.branch,
                &submission.actor,
            )?,
            work => {
                let tool = work.shared_material().ok_or_else(internal_fault)?;
                let mut edit = Library::edit_shared_materials(before.as_deref(), tool)?;
                edit.bytes = edit.bytes.or_else(|| before.clone());
                (edit, Vec::new(), Origin::EDIT)
            }
        };
        if before != after {
            self.check(&worker.context.asset_cache, after.as_deref())?;
        }
        // An undo that finds the old values already back must still be recorded as done.
        let unchanged = before == after && origin.reverses.is_empty();
        let (map, revision) = (worker.now.name.to_string(), worker.now.revision);
        let answer =
            EditAnswer { map, revision, summary, unchanged, warnings, names, ..EditAnswer::default() };
        Ok((answer, (!unchanged).then_some((SharedMaterialsChange { before, after }, origin))))
    }

    fn stage(&mut self, (change, origin): Self::Write, actor: &str, answer: &mut EditAnswer) {
        self.staged = Some((CommitHeader::next(actor, answer), change, origin));
    }

    fn store(&mut self, worker: &mut MapWorker, receipts: &[Receipt]) -> Result<WriteResult, Problem> {
        let (header, change, origin) = self.staged.take().ok_or_else(internal_fault)?;
        worker.save_shared_materials(header, &origin, &change, receipts)
    }

    fn shown_path(&self, _: &MapWorker) -> String {
        AssetCache::shown_materials_path()
    }
}

fn keeps_changing() -> Problem {
    write_problem(&AssetCache::shown_materials_path(), WriteError::Overtaken)
}
