//! A smaller map must not cut off unsaved work unless the request says so.

use spawnite_protocol::{Code, Notice, NoticeCode, Problem, RemedyAction, edit::Tool, wording::list};
use spawnite_terrain::Change;

use super::Work;
use crate::maps::Snapshot;

/// Refuses work that would leave part of a draft off the map. With `crop` or `force`, it warns instead.
pub fn check_drafts_fit(now: &Snapshot, work: &Work, change: &Change) -> Result<Option<Notice>, Problem> {
    let (old, new) = (change.before().grid_spec(), change.after().grid_spec());
    let cropped = now.drafts.on_branch(&now.branch).filter(|_| !new.covers(old)).filter_map(|view| {
        let cropped = view.beyond(new).without(&view.beyond(old));
        (!cropped.is_empty())
            .then(|| format!("{} in the draft {}", cropped.footprint().text, view.draft.state.name))
    });
    let cropped: Vec<String> = cropped.collect();
    if cropped.is_empty() {
        return Ok(None);
    }
    let (is_allowed, way_ahead) = match work {
        Work::Edits(edits, ..) => (
            edits.iter().any(|edit| matches!(&edit.tool, Tool::Resize(it) if it.crop)),
            Some(("crop", "resize with crop")),
        ),
        Work::Undo(undo) => (undo.force, Some(("force", "give force"))),
        Work::Revert(revert) => (revert.force, Some(("force", "give force"))),
        _ => (false, None),
    };
    let (size, cropped) = (new.size(), list(&cropped, "and"));
    if is_allowed {
        return Ok(Some(NoticeCode::DraftCropped.notice(format!(
            "a {size} m map leaves out unsaved work: {cropped}. A larger size brings it back"
        ))));
    }
    let cause = format!("a {size} m map would crop unsaved work, {cropped}");
    Err(match way_ahead {
        Some((parameter, how)) => Problem::new(Code::WouldCrop, cause).remedy_for(
            RemedyAction::SetParameter,
            parameter,
            &format!("{how} to go ahead, or keep a larger size"),
        ),
        None => Problem::new(Code::WouldCrop, format!("{cause}: keep a larger size, or discard that work")),
    })
}
