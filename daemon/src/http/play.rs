use axum::{Json, extract::State};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use spawnite_protocol::{
    play::{PlayAnswer, PlayRequest},
    socket::ServerFrame,
};
use spawnite_terrain::reads;

use super::{Daemon, Refusal, compute, extract::Strict};

/// Play from a spot
///
/// Tells one open editor to walk there: the newest on that map, or else the newest of all.
#[utoipa::path(post, path = "/play", tag = "requests", operation_id = "playFromHere",
    request_body(content = PlayRequest, example = json!({ "map": "meadow", "at": [12, 40] })),
    responses((status = 200, description = "Who was told, and a page that does the same.", body = PlayAnswer), Refusal))]
pub async fn play(
    State(daemon): State<Daemon>,
    Strict(PlayRequest { at, map }): Strict<PlayRequest>,
) -> Result<Json<PlayAnswer>, Refusal> {
    let editor = daemon.editors.choose(map.as_deref());
    let map = match map.or_else(|| Some(editor.as_ref()?.map.clone())) {
        Some(map) => map,
        None => daemon.maps.list().await?.into_iter().next().map(|entry| entry.name).unwrap_or_default(),
    };
    let now = daemon.maps.find(&map)?.read().await?;
    compute(move || reads::query(now.readable()?.map(), at)).await?;
    let editor = editor.filter(|editor| editor.send(ServerFrame::Play { map: map.clone(), at }));
    let page = format!("/?map={}&play={},{}", utf8_percent_encode(&map, NON_ALPHANUMERIC), at.x, at.z);
    Ok(Json(PlayAnswer { map, at, editor: editor.map(|editor| editor.actor), page }))
}
