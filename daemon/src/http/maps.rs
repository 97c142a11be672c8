use axum::{Json, extract::State, http::StatusCode};
use spawnite_protocol::{
    Problem,
    json::{self, Object},
    maps::{Deleted, MapEntry, MapList, NewMap, Rename, SetStorage, Sketch, StorageAnswer},
};

use super::{
    Daemon, Refusal, compute,
    docs::MapPath,
    extract::{Body, NamedMap, NoParameters, Parameters, Readable},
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
    responses(
        (status = 201, description = "Its file is written.", body = MapEntry),
        (status = 200, description = "With dryRun: it could be.", body = MapEntry),
        Refusal))]
pub async fn create(
    State(daemon): State<Daemon>,
    Body(request): Body<NewMap>,
) -> Result<(StatusCode, Json<MapEntry>), Refusal> {
    let status = if request.dry_run { StatusCode::OK } else { StatusCode::CREATED };
    Ok((status, Json(daemon.maps.create(&request, "http").await?)))
}

/// Sketch a map before adding it
///
/// Takes what adding a map takes, but for `from`, and writes nothing. The name is not judged.
#[utoipa::path(post, path = "/sketch", tag = "maps", operation_id = "sketchMap",
    request_body(content = NewMap, example = json!({ "name": "island", "size": 512, "style": "island", "seed": 3 })),
    responses((status = 200, description = "Its facts, and its ground on a coarse grid.", body = Sketch), Refusal))]
pub async fn sketch(
    State(daemon): State<Daemon>,
    Body(request): Body<NewMap>,
) -> Result<Json<Sketch>, Refusal> {
    if request.from.is_some() {
        return Err(
            Problem::invalid("only fresh ground is sketched: leave from out, or describe that map").into()
        );
    }
    let assets = daemon.maps.context.asset_cache.current();
    Ok(Json(compute(move || spawnite_terrain::reads::sketch(&request, &assets.library)).await?))
}

impl Readable for NewMap {
    fn read(object: Object) -> Result<Self, Problem> {
        Self::read(object)
    }
}

/// Rename a map
#[utoipa::path(patch, path = "/maps/{map}", tag = "maps", operation_id = "renameMap", params(MapPath),
    request_body(content = Rename, example = json!({ "name": "valley" })),
    responses((status = 200, description = "Its file has the new name.", body = MapEntry), Refusal))]
pub async fn rename(
    State(daemon): State<Daemon>,
    NamedMap(map): NamedMap,
    Body(request): Body<Rename>,
) -> Result<Json<MapEntry>, Refusal> {
    Ok(Json(daemon.maps.rename(&map, &request.name).await?))
}

impl Readable for Rename {
    fn read(object: Object) -> Result<Self, Problem> {
        Ok(json::read(&object.into())?)
    }
}

/// Tell where a map's grids are kept
#[utoipa::path(get, path = "/maps/{map}/storage", tag = "maps", operation_id = "getStorage", params(MapPath),
    responses((status = 200, description = "How it is stored.", body = StorageAnswer), Refusal))]
pub async fn storage(
    NamedMap(map): NamedMap,
    _: Parameters<NoParameters>,
) -> Result<Json<StorageAnswer>, Refusal> {
    Ok(Json(map.read().await?.storage()?))
}

/// Move a map's grids to region files, or into its own file
///
/// It also writes back region files that have gone missing or been damaged since the map loaded.
#[utoipa::path(post, path = "/maps/{map}/storage", tag = "maps", operation_id = "setStorage", params(MapPath),
    request_body(content = SetStorage, example = json!({ "storage": "regions" })),
    responses((status = 200, description = "How it is stored now.", body = StorageAnswer), Refusal))]
pub async fn set_storage(
    NamedMap(map): NamedMap,
    Body(request): Body<SetStorage>,
) -> Result<Json<StorageAnswer>, Refusal> {
    Ok(Json(map.set_storage(request).await?))
}

impl Readable for SetStorage {
    fn read(object: Object) -> Result<Self, Problem> {
        Ok(json::read(&object.into())?)
    }
}

/// Delete a map
///
/// Its file moves to a bin in .spawnite/, where it stays until someone removes it.
#[utoipa::path(delete, path = "/maps/{map}", tag = "maps", operation_id = "deleteMap", params(MapPath),
    responses((status = 200, description = "Where its file went.", body = Deleted), Refusal))]
pub async fn delete(
    State(daemon): State<Daemon>,
    NamedMap(map): NamedMap,
    _: Parameters<NoParameters>,
) -> Result<Json<Deleted>, Refusal> {
    Ok(Json(daemon.maps.delete(&map).await?))
}
