//! A draft's routes. Edits go into one through `draft` on `/terrain`, and reads see it through `?draft=`.

use axum::{Json, extract::State};
use spawnite_protocol::{
    drafts::{DiscardQuery, Draft, DraftList, SaveRequest, TakeRequest},
    edit::{EditAnswer, EditOptions},
    json::Object,
};

use super::{
    Daemon, Refusal, compute,
    docs::{DraftPath, MapPath},
    extract::{NamedDraft, NamedMap, NoParameters, OptionalBody, Parameters},
    history::reverse,
};
use crate::maps::{DraftAction, DraftChoice, Queue, SaveOptions, Work};

type Answer = Result<Json<EditAnswer>, Refusal>;

/// List a map's drafts
#[utoipa::path(get, path = "/maps/{map}/drafts", tag = "drafts", operation_id = "listDrafts", params(MapPath),
    responses((status = 200, description = "Abandoned and parked ones too.", body = DraftList), Refusal))]
pub async fn list(NamedMap(map): NamedMap, _: Parameters<NoParameters>) -> Result<Json<DraftList>, Refusal> {
    let now = map.read().await?;
    let list = move || {
        let mut drafts: Vec<Draft> =
            now.drafts.iter().map(|view| now.draft_response(view, &map.presence)).collect();
        drafts.sort_by(|one, other| (one.parked, &one.name).cmp(&(other.parked, &other.name)));
        Ok(DraftList { map: now.name.to_string(), revision: now.revision, drafts })
    };
    Ok(Json(compute(list).await?))
}

/// Read a draft's state
#[utoipa::path(get, path = "/maps/{map}/drafts/{draft}", tag = "drafts", operation_id = "readDraft", params(MapPath, DraftPath),
    responses((status = 200, description = "What it holds, and what stands in the way of saving it.", body = Draft), Refusal))]
pub async fn read(
    NamedMap(map): NamedMap,
    NamedDraft(name): NamedDraft,
    _: Parameters<NoParameters>,
) -> Result<Json<Draft>, Refusal> {
    let now = map.read().await?;
    Ok(Json(
        compute(move || Ok(now.draft_response(now.drafts.find(&name, &now.branch)?, &map.presence))).await?,
    ))
}

/// Discard a draft, with its unsaved work
#[utoipa::path(delete, path = "/maps/{map}/drafts/{draft}", tag = "drafts", operation_id = "discardDraft", params(MapPath, DraftPath, DiscardQuery),
    responses((status = 200, description = "It is gone.", body = EditAnswer), Refusal))]
pub async fn discard(
    State(daemon): State<Daemon>,
    NamedMap(map): NamedMap,
    NamedDraft(name): NamedDraft,
    Parameters(DiscardQuery { branch, version, abandoned }): Parameters<DiscardQuery>,
) -> Answer {
    let must_be_closed = (abandoned == Some(true)).then(|| map.presence.clone());
    let choice = DraftChoice { branch, version, must_be_closed };
    submit(&daemon, &map, Work::Draft(DraftAction::Discard(choice)), EditOptions::default().in_draft(&name)?)
        .await
}

/// Save a draft
///
/// Commits its unsaved work as one revision, merged with whatever was committed meanwhile. Where both wrote the
/// same samples it is refused with `overlap`, and the draft is kept. Its undo list stays.
#[utoipa::path(post, path = "/maps/{map}/drafts/{draft}/save", tag = "drafts", operation_id = "saveDraft", params(MapPath, DraftPath),
    request_body(content = Option<SaveRequest>), responses((status = 200, description = "The commit.", body = EditAnswer), Refusal))]
pub async fn save(
    State(daemon): State<Daemon>,
    NamedMap(map): NamedMap,
    NamedDraft(name): NamedDraft,
    OptionalBody(request): OptionalBody,
) -> Answer {
    let SaveRequest { force, crop, on_base_move, options } = SaveRequest::read(&name, request)?;
    submit(&daemon, &map, Work::Save(SaveOptions { force, crop, on_base_move }), options).await
}

/// Undo a draft's latest step
#[utoipa::path(post, path = "/maps/{map}/drafts/{draft}/undo", tag = "drafts", operation_id = "undoInDraft", params(MapPath, DraftPath),
    request_body(content = Option<EditOptions>), responses((status = 200, description = "What it took back.", body = EditAnswer), Refusal))]
pub async fn undo(
    State(daemon): State<Daemon>,
    NamedMap(map): NamedMap,
    NamedDraft(name): NamedDraft,
    OptionalBody(request): OptionalBody,
) -> Answer {
    reverse(&daemon, &map, false, with_draft(request, name)).await
}

/// Redo a draft's step
#[utoipa::path(post, path = "/maps/{map}/drafts/{draft}/redo", tag = "drafts", operation_id = "redoInDraft", params(MapPath, DraftPath),
    request_body(content = Option<EditOptions>), responses((status = 200, description = "What it made again.", body = EditAnswer), Refusal))]
pub async fn redo(
    State(daemon): State<Daemon>,
    NamedMap(map): NamedMap,
    NamedDraft(name): NamedDraft,
    OptionalBody(request): OptionalBody,
) -> Answer {
    reverse(&daemon, &map, true, with_draft(request, name)).await
}

/// Drop a draft's unsaved work, as one undo step
#[utoipa::path(post, path = "/maps/{map}/drafts/{draft}/reset", tag = "drafts", operation_id = "resetDraft", params(MapPath, DraftPath),
    request_body(content = Option<EditOptions>), responses((status = 200, description = "What it dropped.", body = EditAnswer), Refusal))]
pub async fn reset(
    State(daemon): State<Daemon>,
    NamedMap(map): NamedMap,
    NamedDraft(name): NamedDraft,
    OptionalBody(request): OptionalBody,
) -> Answer {
    let options = EditOptions::read_alone("reset", with_draft(request, name))?;
    submit(&daemon, &map, Work::Draft(DraftAction::Reset), options).await
}

/// Drop a draft's unsaved work and its undo list, and take the map as it is
#[utoipa::path(post, path = "/maps/{map}/drafts/{draft}/reload", tag = "drafts", operation_id = "reloadDraft", params(MapPath, DraftPath),
    request_body(content = Option<EditOptions>), responses((status = 200, description = "What it dropped.", body = EditAnswer), Refusal))]
pub async fn reload(
    State(daemon): State<Daemon>,
    NamedMap(map): NamedMap,
    NamedDraft(name): NamedDraft,
    OptionalBody(request): OptionalBody,
) -> Answer {
    let options = EditOptions::read_alone("reload", with_draft(request, name))?;
    submit(&daemon, &map, Work::Draft(DraftAction::Reload), options).await
}

/// Take up an abandoned or a parked draft
#[utoipa::path(post, path = "/maps/{map}/drafts/{draft}/take", tag = "drafts", operation_id = "takeDraft", params(MapPath, DraftPath),
    request_body(content = Option<TakeRequest>), responses((status = 200, description = "It is the actor's, on this branch.", body = EditAnswer), Refusal))]
pub async fn take(
    State(daemon): State<Daemon>,
    NamedMap(map): NamedMap,
    NamedDraft(name): NamedDraft,
    OptionalBody(request): OptionalBody,
) -> Answer {
    let TakeRequest { branch, new_name, version, abandoned, options } = TakeRequest::read(&name, request)?;
    let choice = DraftChoice { branch, version, must_be_closed: abandoned.then(|| map.presence.clone()) };
    submit(&daemon, &map, Work::Draft(DraftAction::Take(choice, new_name)), options).await
}

/// The route's draft stands in place of any in the body.
fn with_draft(mut request: Object, name: String) -> Object {
    request.insert("draft".into(), name.into());
    request
}

async fn submit(daemon: &Daemon, map: &Queue, work: Work, options: EditOptions) -> Answer {
    Ok(Json(daemon.maps.write(map, work, options, "http").await?.judged().await))
}
