use axum::{
    Json,
    extract::{State, WebSocketUpgrade, ws::rejection::WebSocketUpgradeRejection},
    response::Response,
};
use spawnite_protocol::{
    Problem,
    edit::{EditAnswer, EditRequest},
    json::Object,
    limits,
    socket::SocketOptions,
};

use super::{
    Daemon, Refusal,
    docs::MapPath,
    extract::{Body, NamedMap, Parameters, Readable},
};
use crate::socket::Session;

/// Edit the ground
///
/// Runs one edit, or a batch as one revision. The answer comes once the map's file holds it.
#[utoipa::path(post, path = "/maps/{map}/terrain", tag = "edits", operation_id = "editTerrain", params(MapPath),
    request_body(content = EditRequest, example = json!({ "tool": "sculpt", "at": [12, 40], "radius": 6, "strength": 0.5 })),
    responses((status = 200, description = "What the edit did.", body = EditAnswer), Refusal))]
pub async fn edit(
    State(daemon): State<Daemon>,
    NamedMap(map): NamedMap,
    Body(request): Body<EditRequest>,
) -> Result<Json<EditAnswer>, Refusal> {
    Ok(Json(daemon.maps.edit(&map, request, "http").await?.judged().await))
}

impl Readable for EditRequest {
    fn read(object: Object) -> Result<Self, Problem> {
        Self::read(object)
    }
}

/// Follow a map over a WebSocket
///
/// The daemon sends ServerFrame and binary ground frames, and takes ClientFrame.
#[utoipa::path(get, path = "/maps/{map}/ws", tag = "edits", operation_id = "connect", params(MapPath, SocketOptions),
    responses((status = 101, description = "The socket is open."), Refusal))]
pub async fn connect(
    State(daemon): State<Daemon>,
    NamedMap(map): NamedMap,
    Parameters(options): Parameters<SocketOptions>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response, Refusal> {
    let upgrade =
        upgrade.map_err(|_| Problem::invalid("this route is a WebSocket: connect to it with ws://"))?;
    let session = Session::new(daemon, map, options)?;
    let upgrade = upgrade
        .max_message_size(limits::REQUEST_BYTES)
        .max_frame_size(limits::REQUEST_BYTES)
        .read_buffer_size(16 << 10);
    Ok(upgrade.on_upgrade(|socket| session.run(socket)))
}
