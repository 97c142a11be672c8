//! What can be done to a draft. It all runs on the map's queue, so it is ordered with the commits, and
//! is stored before it is answered.

use std::sync::Arc;

use spawnite_protocol::{
    Code, Notice, NoticeCode, Problem, RemedyAction,
    drafts::Overlap,
    edit::{Changed, Edit, EditAnswer, EditOptions, KeepHeights, MoveWithGround, OnBaseMove, Tool},
    limits,
    wording::list,
};
use spawnite_terrain::{Change, Engine, Map, Outcome, WriteSet, merge::stacked_heights};

use super::{Presence, Work, commit, worker::MapWorker};
use crate::{
    disk::WriteError,
    drafts::{Draft, DraftView, Footing, State},
    game::Branch,
    history::{
        answers::{self, Receipt},
        commits::Origin,
        folder_of, rewind,
    },
};

pub enum DraftAction {
    /// An edit or a stroke, or an undo or a redo of the draft's own steps.
    Work(Work),
    Reset,
    Reload,
    /// With its new name, if it is to have one.
    Take(DraftChoice, Option<String>),
    Discard(DraftChoice),
}

/// Which draft of a name is meant, and what must still be true of it.
pub struct DraftChoice {
    /// The one that is parked there.
    pub branch: Option<String>,
    pub version: Option<String>,
    /// None of these sockets may have it open.
    pub must_be_closed: Option<Presence>,
}

impl DraftChoice {
    fn check(&self, view: &DraftView, branch: &Branch) -> Result<(), Problem> {
        let name = &view.draft.state.name;
        if !view.is_parked(branch)
            && self.must_be_closed.as_ref().is_some_and(|presence| presence.has_open(name))
        {
            let detail = format!("someone has the draft {name} open: wait until they have closed it");
            return Err(Problem::new(Code::DraftOpen, detail));
        }
        if self.version.as_ref().is_some_and(|version| *version != view.draft.version()) {
            let detail = format!("the draft {name} has changed since you read it: look at it again");
            return Err(Problem::new(Code::DraftChanged, detail));
        }
        Ok(())
    }
}

/// A draft after an action, not yet stored.
struct Acted {
    /// None discards it.
    draft: Option<Draft>,
    preview: Option<Map>,
    /// A draft that it replaces or makes room by.
    displaces: Option<i64>,
    outcome: Outcome,
}

pub fn act(
    worker: &mut MapWorker,
    action: &DraftAction,
    options: &EditOptions,
    actor: &str,
) -> Result<EditAnswer, Problem> {
    // `git clean` may have taken the folder that drafts are stored in.
    worker
        .context
        .lock
        .hold()
        .map_err(|error| commit::write_problem(".spawnite", WriteError::Failed(error.into())))?;
    worker.refresh();
    if let Some(first) = worker.recall(options)? {
        return first.replay(options);
    }
    let (now, name) = (&worker.now, options.draft.as_deref().unwrap_or_default());
    commit::check_revision(now.name.as_ref(), now.revision, options.revision)?;
    let committed = now.readable()?.map().clone();
    let (view, displaces) = choose(worker, action, name, actor)?;
    let mut acted = perform(worker, &view, action, actor, &committed)?;
    acted.displaces = acted.displaces.or(displaces);

    let Acted { draft, preview, displaces, outcome: Outcome { change, summary, mut warnings, names } } =
        acted;
    warnings.extend(options.dry_run.then(Notice::dry_run));
    let changed = if change.is_empty() { Changed::default() } else { change.changed() };
    let (map, revision) = (worker.now.name.to_string(), worker.now.revision);
    let answer = EditAnswer {
        map,
        revision,
        changed,
        summary,
        unchanged: change.is_empty() && matches!(action, DraftAction::Work(work) if work.is_an_edit()),
        warnings,
        names,
        draft: Some(draft.as_ref().map_or(name, |draft| &draft.state.name).into()),
        picture: None,
    };
    if options.dry_run {
        return Ok(answer);
    }
    let gone: Vec<i64> = displaces.into_iter().chain(draft.is_none().then_some(view.draft.id)).collect();
    let (receipt, shared) = (Receipt::of(options, &answer), Arc::clone(&worker.context));
    let _admitted =
        preview.as_ref().map(|new| shared.asset_cache.admit(view.preview().ok(), new)).transpose()?;
    let mut draft = draft;
    match &mut draft {
        Some(draft) => draft.store(&shared.drafts, &answer.map, &gone, receipt.as_ref())?,
        None => drop(shared.drafts.write(&answer.map, None, &gone, None)?),
    }
    if receipt.is_some() {
        // The draft has it too, and gives it to the history when it next loads.
        worker
            .history
            .with(|db| answers::keep(db, &receipt))
            .unwrap_or_else(|problem| tracing::warn!("{problem}"));
    }
    worker.now.drafts.retain(|draft| !gone.contains(&draft.id));
    let reaches_back = matches!(action, DraftAction::Work(Work::Undo(_)) | DraftAction::Take(..));
    if let Some(draft) = draft {
        if draft.state.name != name {
            shared.requests.follow_draft(&answer.map, name, &draft.state.name);
        }
        let draft = if reaches_back { worker.catch_up(draft) } else { draft };
        worker.show_draft(draft, preview);
    }
    worker.resolve_name_collisions();
    match action {
        DraftAction::Work(work) if work.is_an_edit() => {}
        DraftAction::Take(..) | DraftAction::Discard(_) => worker.review_requests(None),
        _ => worker.review_requests(Some(&WriteSet::of(&change))),
    }
    worker.publish();
    Ok(answer)
}

/// The draft that an action is for, begun if it is an edit's first, and one that must go to make room.
fn choose(
    worker: &MapWorker,
    action: &DraftAction,
    name: &str,
    actor: &str,
) -> Result<(Arc<DraftView>, Option<i64>), Problem> {
    let now = &worker.now;
    let choice = match action {
        DraftAction::Take(choice, _) | DraftAction::Discard(choice) => Some(choice),
        _ => None,
    };
    let named = choice.and_then(|choice| choice.branch.clone());
    let is_named = named.is_some();
    let branch = if is_named { Branch(named) } else { now.branch.clone() };
    // A draft with no branch is at home on any, but it is not the one that a named branch asks for.
    if is_named && now.drafts.get(name, &branch).is_some_and(|view| view.draft.state.branch != branch) {
        let detail =
            format!("the draft {name} is parked on no git branch {}: leave branch out", branch.name());
        return Err(Problem::new(Code::UnknownDraft, detail));
    }
    let may_begin = matches!(action, DraftAction::Work(work) if work.is_an_edit());
    if !may_begin || now.drafts.get(name, &branch).is_some() {
        let view = now.drafts.find(name, &branch)?;
        choice.map_or(Ok(()), |choice| choice.check(view, &now.branch))?;
        return Ok((Arc::clone(view), None));
    }
    let stalest_saved = || {
        now.drafts
            .iter()
            .map(|view| &view.draft)
            .filter(|draft| draft.is_saved())
            .min_by_key(|draft| draft.state.updated)
    };
    let full = || {
        Problem::limit(format!(
            "{} drafts hold unsaved work on this map, which is the limit: save or discard some",
            limits::DRAFTS
        ))
    };
    let displaces = (now.drafts.iter().count() >= limits::DRAFTS)
        .then(|| stalest_saved().map(|draft| draft.id).ok_or_else(full))
        .transpose()?;
    let id = getrandom::u64().map_err(|_| crate::running::internal_fault())? as i64;
    let draft = Draft::new(id, State::new(name, actor, &branch, now.revision));
    Ok((Arc::new(DraftView::new(Arc::new(draft), now.committed(), None)), displaces))
}

fn perform(
    worker: &MapWorker,
    view: &DraftView,
    action: &DraftAction,
    actor: &str,
    committed: &Map,
) -> Result<Acted, Problem> {
    let (now, mut draft) = (&worker.now, Draft::clone(&view.draft));
    // Work from before `git init` joins the first branch that it is worked on.
    draft.state.branch = if draft.state.branch.0.is_none() { now.branch.clone() } else { draft.state.branch };
    let name = draft.state.name.clone();
    let footing = Footing { committed, revision: now.revision, preview: view.preview().unwrap_or(committed) };
    let mut displaces = None;
    let summary = match action {
        DraftAction::Work(Work::Undo(undo)) => {
            let (verb, done) = if undo.is_redo { ("redo", "redid") } else { ("undo", "undid") };
            let nothing =
                || Problem::new(Code::NothingToUndo, format!("the draft {name} has nothing to {verb}"));
            format!(
                "{done} a step: {}",
                draft.step(undo.is_redo, &footing, &worker.context.drafts)?.ok_or_else(nothing)?
            )
        }
        DraftAction::Work(work) => {
            let outcome = work.run_on(view.preview()?)?;
            if !outcome.change.is_empty() {
                check_fits_a_draft(&outcome.change)?;
                draft.write(&outcome.change, &outcome.summary, &footing)?;
                draft.remember_preview(now.edition(), outcome.change.after());
                draft.compact(&worker.context.drafts)?;
            }
            return Ok(Acted {
                draft: Some(draft),
                preview: Some(outcome.change.after().clone()),
                displaces,
                outcome,
            });
        }
        DraftAction::Reset if draft.is_saved() => "changed nothing: the draft holds nothing unsaved".into(),
        DraftAction::Reset => {
            draft.reset(&footing);
            format!("dropped the unsaved edits of the draft {name}, which its undo brings back")
        }
        DraftAction::Reload => {
            draft.reload();
            format!("dropped the unsaved edits and the undo list of the draft {name}")
        }
        DraftAction::Take(_, new_name) => {
            let new_name = new_name.as_ref().unwrap_or(&name);
            if let Some(here) = now.drafts.get(new_name, &now.branch).filter(|here| here.draft.id != draft.id)
            {
                let taken = format!(
                    "this branch has a draft {new_name} of its own, with unsaved work: save or discard that first"
                );
                displaces = Some(
                    here.draft.is_saved().then_some(here.draft.id).ok_or_else(|| Problem::invalid(taken))?,
                );
            }
            if view.is_parked(&now.branch) {
                draft.forget_commits();
            }
            (draft.state.actor, draft.state.branch) = (actor.into(), now.branch.clone());
            draft.state.name.clone_from(new_name);
            draft.note_change();
            let renamed = if *new_name == name { String::new() } else { format!(", as {new_name}") };
            format!("{actor} took up the draft {name}{renamed}")
        }
        DraftAction::Discard(_) => {
            let outcome =
                Outcome::of(Change::between(committed, committed), format!("discarded the draft {name}"))?;
            return Ok(Acted { draft: None, preview: None, displaces, outcome });
        }
    };
    let after =
        DraftView::new(Arc::new(draft.clone()), Ok(committed.clone()), draft.known_preview(now.edition()));
    let preview = after.preview().ok().cloned();
    preview.iter().for_each(|preview| draft.remember_preview(now.edition(), preview));
    let change = Change::between(footing.preview, preview.as_ref().unwrap_or(committed));
    Ok(Acted {
        draft: Some(draft),
        preview,
        displaces,
        outcome: Outcome { change, summary, warnings: Vec::new(), names: Vec::new() },
    })
}

/// A draft's heights are offsets from the committed base, on the committed grid.
fn check_fits_a_draft(change: &Change) -> Result<(), Problem> {
    if change.moves_base_or_grid() { Err(unfit_for_a_draft()) } else { Ok(()) }
}

fn unfit_for_a_draft() -> Problem {
    Problem::invalid("this changes the map's base or its grid, which a draft cannot hold")
        .remedy_for(RemedyAction::SetParameter, "draft", "send it without draft")
        .parameter("draft")
}

/// A draft's unsaved work as one change to the committed map.
pub fn prepare_save(
    worker: &MapWorker,
    name: &str,
    force: bool,
    crop: bool,
    on_base_move: Option<OnBaseMove>,
) -> Result<(Outcome, Origin), Problem> {
    let (now, map) = (&worker.now, worker.now.writable()?.map());
    let view = now.drafts.find(name, &now.branch)?;
    let origin = Origin { draft: Some(view.draft.id), ..Origin::EDIT };
    let Some(unsaved) = view.draft.unsaved() else {
        return Ok((Outcome::nothing(map, "the draft holds nothing unsaved"), Origin::EDIT));
    };

    // The same choice settles the committed edits, if the base has moved under those too.
    let settled = match (map.obstacle().filter(|_| unsaved.has_ground()), on_base_move) {
        (None, _) => Change::between(map, map),
        (Some(Problem { code: Code::BaseMoved, .. }), Some(choice)) => {
            let tool = if choice == OnBaseMove::KeepHeights {
                Tool::KeepHeights(KeepHeights {})
            } else {
                Tool::MoveWithGround(MoveWithGround {})
            };
            spawnite_terrain::run(map, &[Edit { tool, place: None, layer: None }], Engine::default())?.change
        }
        (Some(obstacle), _) => return Err(obstacle),
    };
    view.check_save(force, crop, on_base_move)?;
    let laid = view.apply_to(settled.after(), on_base_move.unwrap_or(OnBaseMove::MoveWithGround))?;
    let change = settled.then(laid.without_stale_spots()?);
    if change.is_empty() {
        return Ok((Outcome::nothing(map, "the map already holds all that the draft does"), origin));
    }
    let footprint = unsaved.footprint();
    let revived = revived_materials(&change, &footprint.entries);
    let summary = view.draft.only_step().map_or_else(|| format!("saved {}", footprint.text), Into::into);
    let stacked = stacked_heights(work_as_made(worker, &view.draft, map), map, change.after());
    let mut outcome = Outcome::of(change, summary)?;
    outcome.warnings.extend(stacked);
    outcome.warnings.extend(revived);
    outcome.warnings.extend(view.conflicts().iter().map(Overlap::overwritten));
    Ok((outcome, origin))
}

/// A draft's unsaved work, newest first, each part over the map that it was made on. It goes as far back as
/// the history does.
fn work_as_made(worker: &MapWorker, draft: &Draft, map: &Map) -> impl Iterator<Item = Change> {
    let history = folder_of(&worker.context.game, &worker.now.name);
    let (mut then, mut revision) = (map.clone(), worker.now.revision);
    let is_behind = draft.layers().any(|(_, made)| made < revision);
    let as_made = draft.layers().filter(move |_| is_behind).map_while(move |(number, made)| {
        let made = made.min(revision);
        (then, revision) = (rewind(&history, &then, revision, made).ok()?, made);
        let layer = draft.record(number, &worker.context.drafts).ok()?;
        Some(layer.apply_to(&then, OnBaseMove::MoveWithGround).ok())
    });
    as_made.flatten()
}

/// Tells of the materials that a save defines only because the draft rests on them.
fn revived_materials(change: &Change, written: &[String]) -> Option<Notice> {
    let [before, after] = [change.before(), change.after()].map(|map| map.json()["materials"].to_value());
    let is_written =
        |name| written.iter().any(|key| key == "materials" || *key == format!("materials.{name}"));
    let names: Vec<&String> =
        after.as_object()?.keys().filter(|&name| before.get(name).is_none() && !is_written(name)).collect();
    let message = format!("this brought back {}, which the draft needs", list(&names, "and"));
    (!names.is_empty()).then(|| NoticeCode::RestoredMaterials.notice(message).names(names))
}
