use axum::{Json, extract::State};
use spawnite_protocol::{
    Code, NoticeCode, Problem,
    edit::EditAnswer,
    history::{HistoryPage, HistoryQuery, UndoRequest},
    json::Object,
    presence::Presence,
};

use super::{
    Daemon, Refusal, compute,
    docs::MapPath,
    extract::{NamedMap, NoParameters, OptionalBody, Parameters},
};
use crate::{
    history::read_page,
    maps::{Queue, Work},
    undo::Undo,
};

/// List a map's commits
#[utoipa::path(get, path = "/maps/{map}/history", tag = "history", operation_id = "readHistory", params(MapPath, HistoryQuery),
    responses((status = 200, description = "Newest first.", body = HistoryPage), Refusal))]
pub async fn list(
    NamedMap(map): NamedMap,
    Parameters(query): Parameters<HistoryQuery>,
) -> Result<Json<HistoryPage>, Refusal> {
    let read = async || {
        let (now, folder, query) = (map.read().await?, map.history_folder(), query.clone());
        let revision = now.revision;
        Ok::<_, Problem>((now, compute(move || read_page(&folder, revision, &query)).await?))
    };
    let (now, page) = match read().await? {
        (_, Err(_)) => {
            // Only the queue may set a damaged database aside, or make a missing one.
            map.repair_history().await?;
            read().await?
        }
        read => read,
    };
    let (commits, next) = page.map_err(|error| {
        Problem::new(Code::Busy, format!("the history cannot be read just now ({error}): try again"))
    })?;
    let warnings = now.history_warning.iter().map(|it| NoticeCode::HistoryLost.notice(it)).collect();
    Ok(Json(HistoryPage { map: now.name.to_string(), revision: now.revision, commits, next, warnings }))
}

/// Undo an actor's latest edit, or chosen revisions
///
/// Only their samples are put back, as a new revision. With `draft`, it undoes that draft's latest step.
#[utoipa::path(post, path = "/maps/{map}/undo", tag = "history", operation_id = "undo", params(MapPath),
    request_body(content = Option<UndoRequest>, example = json!({ "actor": "http" })),
    responses((status = 200, description = "What the undo did.", body = EditAnswer), Refusal))]
pub async fn undo(
    State(daemon): State<Daemon>,
    NamedMap(map): NamedMap,
    OptionalBody(request): OptionalBody,
) -> Result<Json<EditAnswer>, Refusal> {
    reverse(&daemon, &map, false, request).await
}

/// Redo an actor's latest undo, or chosen revisions
///
/// Only the actor's own new edit clears its redo. With `draft`, it redoes that draft's step.
#[utoipa::path(post, path = "/maps/{map}/redo", tag = "history", operation_id = "redo", params(MapPath),
    request_body(content = Option<UndoRequest>, example = json!({ "actor": "http" })),
    responses((status = 200, description = "What the redo did.", body = EditAnswer), Refusal))]
pub async fn redo(
    State(daemon): State<Daemon>,
    NamedMap(map): NamedMap,
    OptionalBody(request): OptionalBody,
) -> Result<Json<EditAnswer>, Refusal> {
    reverse(&daemon, &map, true, request).await
}

pub async fn reverse(
    daemon: &Daemon,
    map: &Queue,
    is_redo: bool,
    request: Object,
) -> Result<Json<EditAnswer>, Refusal> {
    let UndoRequest { revisions, force, mut options } =
        UndoRequest::read(if is_redo { "redo" } else { "undo" }, request)?;
    // The actor says what is undone, so under one id another actor's undo is another request.
    let actor = options.actor.as_deref().unwrap_or("http").bytes();
    options.digest = actor.fold(options.digest, |digest, byte| digest.wrapping_mul(257) ^ u64::from(byte));
    Ok(Json(
        daemon
            .maps
            .write(map, Work::Undo(Undo { is_redo, revisions, force }), options, "http")
            .await?
            .judged()
            .await,
    ))
}

/// List who is connected to a map
#[utoipa::path(get, path = "/maps/{map}/presence", tag = "reads", operation_id = "readPresence", params(MapPath),
    responses((status = 200, description = "Each open socket, with its cursor and tool.", body = Presence), Refusal))]
pub async fn presence(
    NamedMap(map): NamedMap,
    _: Parameters<NoParameters>,
) -> Result<Json<Presence>, Refusal> {
    Ok(Json(Presence { map: map.latest().await?.name.to_string(), peers: map.presence.peers() }))
}
