//! Saving a draft: its unsaved work as one change to the committed map.

use spawnite_protocol::{Code, Notice, NoticeCode, Problem, edit::OnBaseMove, wording::list};
use spawnite_terrain::{Change, Map, Outcome, merge::stacked_heights};

use super::SaveOptions;
use crate::{
    base_move,
    drafts::Draft,
    history::{commits::Origin, folder_of, rewind},
    maps::worker::MapWorker,
};

pub fn prepare_save(
    worker: &MapWorker,
    name: &str,
    SaveOptions { force, crop, on_base_move }: SaveOptions,
) -> Result<(Outcome, Origin), Problem> {
    let (now, map) = (&worker.now, worker.now.writable()?.map());
    let view = now.drafts.find(name, &now.branch)?;
    let origin = Origin { draft: Some(view.draft.id), ..Origin::EDIT };
    let Some(unsaved) = view.draft.unsaved() else {
        return Ok((Outcome::nothing(map, "the draft holds nothing unsaved"), Origin::EDIT));
    };

    // The same choice applies to the committed edits, if the base has moved under those too.
    let resolved = match (map.obstacle().filter(|_| unsaved.has_ground()), on_base_move) {
        (None, _) => Change::between(map, map),
        (Some(Problem { code: Code::BaseMoved, .. }), Some(choice)) => base_move::resolve(map, choice)?,
        (Some(obstacle), _) => return Err(obstacle),
    };
    view.check_save(force, crop, on_base_move)?;
    let applied = view.apply_to(resolved.after(), on_base_move.unwrap_or(OnBaseMove::MoveWithGround))?;
    let change = resolved.then(applied.without_stale_spots()?);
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
    outcome.warnings.extend(view.conflicts().iter().map(Notice::overwrote));
    Ok((outcome, origin))
}

/// A draft's unsaved work, newest first, each part over the map that it was made on. It goes as far back as
/// the history does.
fn work_as_made(worker: &MapWorker, draft: &Draft, map: &Map) -> impl Iterator<Item = Change> {
    let history = folder_of(&worker.context.game, &worker.now.name);
    let (mut then, mut revision) = (map.clone(), worker.now.revision);
    let is_behind = draft.nodes().any(|(_, made)| made < revision);
    let as_made = draft.nodes().filter(move |_| is_behind).map_while(move |(number, made)| {
        let made = made.min(revision);
        (then, revision) = (rewind(&history, &then, revision, made).ok()?, made);
        let patch = draft.patch(number, &worker.context.drafts).ok()?;
        Some(patch.apply_to(&then, OnBaseMove::MoveWithGround).ok())
    });
    as_made.flatten()
}

/// Warns of the materials that a save defines only because the draft uses them.
fn revived_materials(change: &Change, written: &[String]) -> Option<Notice> {
    let [before, after] = [change.before(), change.after()].map(|map| map.json()["materials"].to_value());
    let is_written =
        |name| written.iter().any(|key| key == "materials" || *key == format!("materials.{name}"));
    let names: Vec<&String> =
        after.as_object()?.keys().filter(|&name| before.get(name).is_none() && !is_written(name)).collect();
    let message = format!("this brought back {}, which the draft needs", list(&names, "and"));
    (!names.is_empty()).then(|| NoticeCode::RestoredMaterials.notice(message).names(names))
}
