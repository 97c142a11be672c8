use axum::{Json, extract::State, http::StatusCode};
use spawnite_protocol::{
    Problem,
    json::Object,
    maps::{MapEntry, MapList, NewMap},
};

use super::{
    Daemon, Refusal,
    extract::{Body, NoParameters, Parameters, Readable},
};

/// List the maps
#[utoipa::path(get, path = "/maps", tag = "maps", operation_id = "listMaps",
    responses((status = 200, description = "The maps.", body = MapList), Refusal))]
pub async fn list(
    State(daemon): State<Daemon>,
    _: Parameters<NoParameters>,
) -> Result<Json<MapList>, Refusal> {
    Ok(Json(MapList { maps: daemon.maps.list().await? }))
}

/// Add a map to the game
#[utoipa::path(post, path = "/maps", tag = "maps", operation_id = "addMap",
    request_body(content = NewMap, example = json!({ "name": "island", "size": 128, "hills": { "amplitude": 8 } })),
    responses((status = 201, description = "Its file is written.", body = MapEntry), Refusal))]
pub async fn create(
    State(daemon): State<Daemon>,
    Body(request): Body<NewMap>,
) -> Result<(StatusCode, Json<MapEntry>), Refusal> {
    Ok((StatusCode::CREATED, Json(daemon.maps.create(&request, "http").await?)))
}

impl Readable for NewMap {
    fn read(object: Object) -> Result<Self, Problem> {
        Self::read(object)
    }
}
