use axum::{
    Json,
    extract::State,
    http::header,
    response::{IntoResponse, Response},
};
use spawnite_protocol::{
    Problem,
    json::Object,
    pictures::{PictureAnswer, PictureRequest},
};

use super::{
    Daemon, Refusal,
    docs::{Bytes, DraftParameter, MapPath},
    exchange::REVISION_HEADER,
    extract::{OptionalBody, Parameters, ViewedMap},
};
use crate::maps::pictures;

/// Draw a picture of a map
///
/// The PNG's Description is its caption, and the Spawnite-Revision header names the revision.
#[utoipa::path(get, path = "/maps/{map}/render.png", tag = "reads", operation_id = "renderPng", params(MapPath, DraftParameter, PictureRequest),
    responses((status = 200, description = "The picture.", body = inline(Bytes), content_type = "image/png"), Refusal))]
pub async fn png(
    State(daemon): State<Daemon>,
    map: ViewedMap,
    Parameters(query): Parameters<Object>,
) -> Result<Response, Refusal> {
    let PictureAnswer { source, picture } = draw(&daemon, map, PictureRequest::read_query(query)?).await?;
    let headers = [
        (header::CONTENT_TYPE, "image/png".to_owned()),
        (header::CACHE_CONTROL, "no-store".to_owned()),
        (REVISION_HEADER, source.revision.to_string()),
    ];
    Ok((headers, picture.png.0).into_response())
}

/// Draw a picture of a map, with its caption
#[utoipa::path(post, path = "/maps/{map}/render", tag = "reads", operation_id = "renderMap", params(MapPath, DraftParameter),
    request_body(content = Option<PictureRequest>, example = json!({ "mode": "height", "size": 512 })),
    responses((status = 200, description = "The picture, and what it shows.", body = PictureAnswer), Refusal))]
pub async fn with_caption(
    State(daemon): State<Daemon>,
    map: ViewedMap,
    OptionalBody(request): OptionalBody,
) -> Result<Json<PictureAnswer>, Refusal> {
    Ok(Json(draw(&daemon, map, PictureRequest::read(request)?).await?))
}

async fn draw(daemon: &Daemon, map: ViewedMap, request: PictureRequest) -> Result<PictureAnswer, Problem> {
    // A model is drawn as its file is now. A broken manifest is among the warnings.
    let has_models = |map: &spawnite_terrain::Map| {
        let users = [&map.json()["props"], &map.json()["features"], &map.json()["scatter"]["kinds"]];
        users.iter().any(|entries| entries.members().any(|(_, entry)| entry.get("model").is_some()))
    };
    if map.queue.latest().await?.map().is_some_and(has_models) {
        let _ = daemon.maps.refresh_models().await;
    }
    let (draft, note) = map.draft_in(&*map.queue.latest().await?).unzip();
    let mut answer = pictures::of_map(&map.queue, draft, request).await?;
    answer.source.warnings.extend(note.flatten());
    Ok(answer)
}
