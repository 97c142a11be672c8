//! Undoing all that was done for a request in one step, and redoing it.

use std::{collections::BTreeSet, sync::Arc};

use spawnite_protocol::{
    Code, Problem, Revision,
    edit::{EditOptions, OnBaseMove},
    requests::{AgentRequest, RequestUndone, UndoOfRequest},
    wording::quoted,
};
use spawnite_terrain::WriteSet;

use super::{Maps, Work, commit::Submission, worker::MapWorker};
use crate::undo::{Chain, Reversal, Revert, Undo, verbs, written_since};

/// Each edit is reversed where it now is: in the file, the draft or materials.json.
struct Plan {
    /// The request's edits that it is about.
    indices: Vec<usize>,
    /// The commits that changed materials.json.
    of_shared_materials: Vec<Revision>,
    /// Each with the draft that it goes into.
    reverts: Vec<(Revert, Option<String>)>,
    spared: WriteSet,
}

impl Maps {
    pub async fn reverse_request(
        &self,
        id: u64,
        is_redo: bool,
        asked: UndoOfRequest,
        actor: &str,
    ) -> Result<RequestUndone, Problem> {
        let (requests, UndoOfRequest { force, dry_run, .. }) = (&self.context.requests, asked);
        let queue = self.find(&requests.find(id)?.map)?;
        let Plan { indices, of_shared_materials, reverts, spared } =
            queue.call(move |worker| plan(worker, id, is_redo, force)).await?;
        let mut steps: Vec<_> =
            reverts.into_iter().map(|(revert, draft)| (Work::Revert(revert), draft)).collect();
        if !of_shared_materials.is_empty() {
            // A material must be there before the paint that uses it, and can go only after.
            let undo = Undo { is_redo, revisions: Some(of_shared_materials), force };
            steps.insert(if is_redo { 0 } else { steps.len() }, (Work::Undo(undo), None));
        }
        let mut places = Vec::new();
        for (work, draft) in steps {
            places.push(match (&work, &draft) {
                (Work::Undo(_), _) => "in materials.json".into(),
                (_, Some(draft)) => format!("in the draft {draft}"),
                (_, None) => "in the map's file".into(),
            });
            let options = EditOptions { draft, dry_run, ..Default::default() };
            self.dispatch(&queue, Submission::new(work, options, actor)).await?;
        }
        let spared = (!spared.is_empty()).then(|| spared.footprint());
        if !dry_run && (!places.is_empty() || spared.is_none()) {
            requests.mark_undone(id, indices, !is_redo);
        }
        if places.is_empty() && spared.is_none() {
            let detail = match is_redo {
                true => format!("request {id} has nothing to redo"),
                false => format!("the map holds nothing that was done for request {id}"),
            };
            return Err(Problem::new(Code::NothingToUndo, detail));
        }
        let (verb, done) = verbs(is_redo);
        let mut text = match (places.is_empty(), dry_run) {
            (true, _) => format!("changed nothing for request {id}"),
            (false, true) => format!("would {verb} request {id} {}", places.join(" and ")),
            (false, false) => format!("{done} request {id} {}", places.join(" and ")),
        };
        text.extend(
            spared.iter().map(|it| {
                format!(", sparing later work on {}, which only a forced {verb} overwrites", it.text)
            }),
        );
        let now = queue.latest().await?;
        Ok(RequestUndone { map: now.name.to_string(), revision: now.revision, spared, text })
    }
}

fn plan(worker: &mut MapWorker, id: u64, is_redo: bool, force: bool) -> Result<Plan, Problem> {
    worker.refresh();
    let (now, request) = (worker.now.clone(), worker.context.requests.find(id)?);
    let committed = now.readable()?.map();
    // With nothing unsaved, whatever is left of the draft's edits is in the file.
    let draft = request.draft.as_ref().and_then(|name| now.drafts.get(name, &now.branch));
    let draft = draft.filter(|view| !view.draft.is_saved() || (is_redo && view.draft.next_redo().is_some()));
    let is_wanted =
        |index: &usize| request.edits[*index].undone == is_redo && !request.edits[*index].withdrawn;
    let mut indices: Vec<usize> = (0..request.edits.len()).filter(is_wanted).collect();
    if !is_redo {
        indices.reverse();
    }
    let (_, done) = verbs(is_redo);
    let mut in_file = Revert::new(format!("{done} request {id}: {}", quoted(&request.words)), is_redo, force);
    let (mut in_draft, mut of_shared_materials, mut chains) = (in_file.clone(), Vec::new(), Vec::new());
    for &index in &indices {
        let patch = match request.edits[index].revision {
            None => worker.context.requests.patch(id, index)?,
            Some(revision) => {
                let chain = chain_of(worker, &request, index)?;
                let Some(first) = chain.0.first() else { continue };
                if first.is_of_shared_materials() {
                    of_shared_materials.extend((chain.is_undone() == is_redo).then_some(revision));
                    continue;
                }
                let patch = worker.history.with(|db| first.patch(db))?.ok_or_else(|| expired(revision))?;
                chains.push(chain);
                patch
            }
        };
        let is_drafted = draft.is_some() && request.edits[index].revision.is_none();
        if is_drafted { &mut in_draft } else { &mut in_file }.push(patch);
    }
    name_commits(worker, &chains, &mut in_file)?;

    let Reversal { change, mut spared, .. } = in_file.reverse(committed)?;
    let mut reverts = Vec::from_iter((!change.is_empty()).then_some((in_file, None)));
    if let Some(view) = draft {
        // A redo reaches the file first, and an undo the draft.
        let beneath = if is_redo { change.after() } else { committed };
        let Reversal { change, spared: also, .. } =
            in_draft.reverse(view.apply_to(beneath, OnBaseMove::MoveWithGround)?.after())?;
        spared.add(&also);
        if !change.is_empty() {
            reverts.insert(if is_redo { reverts.len() } else { 0 }, (in_draft, request.draft.clone()));
        }
    }
    Ok(Plan { indices, of_shared_materials, reverts, spared })
}

/// Gives a revert the commits that it reverses, and what others have done since the oldest of them.
fn name_commits(worker: &mut MapWorker, chains: &[Chain], revert: &mut Revert) -> Result<(), Problem> {
    let branch = &worker.now.branch;
    let links = || chains.iter().flat_map(|chain| &chain.0).map(|link| &link.commit);
    let own: BTreeSet<Revision> = links().map(|commit| commit.revision).collect();
    let ends =
        chains.iter().filter(|chain| chain.is_undone() == revert.is_redo).filter_map(|chain| chain.0.last());
    // A commit that reversed other work too is reversed only in part.
    let whole = ends.filter(|end| end.is_on(branch) && end.commit.reverses.iter().all(|it| own.contains(it)));
    revert.reverses =
        whole.map(|end| end.commit.revision).collect::<BTreeSet<_>>().into_iter().rev().collect();
    if let Some(oldest) = links().min_by_key(|commit| commit.revision) {
        let own = Vec::from_iter(own);
        revert.later_work = worker.history.with(|db| written_since(db, oldest, &own, branch))?.map(Arc::new);
    }
    Ok(())
}

fn chain_of(worker: &mut MapWorker, request: &AgentRequest, index: usize) -> Result<Chain, Problem> {
    let edit = &request.edits[index];
    worker
        .history
        .with(|db| Chain::of_edit(db, edit))?
        .ok_or_else(|| expired(edit.revision.unwrap_or_default()))
}

fn expired(revision: Revision) -> Problem {
    let detail = format!("revision {revision} has expired from the history: restore the file from git");
    Problem::new(Code::Expired, detail)
}
