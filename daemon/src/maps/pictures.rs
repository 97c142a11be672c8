//! Finds the maps that a picture shows and compares, and has it drawn off the map's queue.

use std::path::Path;

use spawnite_protocol::{
    Problem, Revision,
    edit::EditAnswer,
    pictures::{Mode, Picture, PictureAnswer, PictureRequest},
};
use spawnite_terrain::{
    Change, Map,
    pictures::{Subject, framed_on, framed_round, render},
};

use super::{Queue, Snapshot};
use crate::{history::rewind, running::compute};

/// The map as it is, or with a draft applied.
pub async fn of_map(
    queue: &Queue,
    draft: Option<String>,
    request: PictureRequest,
) -> Result<PictureAnswer, Problem> {
    let (now, history) = (queue.read().await?, queue.history_folder());
    compute(move || {
        let viewed =
            draft.as_deref().map_or_else(|| Ok(Snapshot::clone(&now)), |draft| now.through(draft))?;
        let last = if draft.is_some() { now.revision } else { Revision(now.revision.0.saturating_sub(1)) };
        let since = (request.mode() == Mode::Changes).then(|| request.since.unwrap_or(last));
        let earlier = since.map(|since| earlier(&now, &history, since)).transpose()?;
        let subject = Subject {
            title: title(now.name.as_ref(), now.revision, draft.as_deref()),
            map: viewed.readable()?.map(),
            earlier: earlier.as_ref().map(|(map, name)| (map, name.clone())),
        };
        Ok(PictureAnswer { picture: render(&subject, &request)?, source: viewed.source() })
    })
    .await
}

/// With no `change`, the edit was a retry, or of materials.json, and the map is shown as it is now.
pub async fn of_edit(
    queue: &Queue,
    answer: &EditAnswer,
    change: Option<Change>,
    is_dry_run: bool,
    request: PictureRequest,
) -> Result<Picture, Problem> {
    let Some(change) = change else {
        if is_dry_run {
            return Err(Problem::invalid(
                "a dry run of materials.json cannot be shown: try it on the map's own materials",
            ));
        }
        let request = framed_round(queue.read().await?.readable()?.map(), answer.changed.bounds, request);
        return Ok(of_map(queue, answer.draft.clone(), request).await?.picture);
    };
    let (now, history) = (queue.latest().await?, queue.history_folder());
    let title = title(&answer.map, answer.revision, answer.draft.as_deref())
        + if is_dry_run { ", dry run" } else { "" };
    compute(move || {
        let earlier = request.since.map(|since| earlier(&now, &history, since)).transpose()?;
        let (earlier, name) = earlier.unwrap_or_else(|| (change.before().clone(), "this edit began".into()));
        render(
            &Subject { title, map: change.after(), earlier: Some((&earlier, name)) },
            &framed_on(&change, request),
        )
    })
    .await
}

fn earlier(now: &Snapshot, history: &Path, since: Revision) -> Result<(Map, String), Problem> {
    Ok((rewind(history, now.readable()?.map(), now.revision, since)?, format!("revision {since}")))
}

fn title(map: &str, revision: Revision, draft: Option<&str>) -> String {
    format!("{map}, revision {revision}{}", draft.map(|draft| format!(", draft {draft}")).unwrap_or_default())
}
