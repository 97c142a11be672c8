//! The game's own files, for a browser that draws its textures and models.

use std::{
    fs::File,
    hash::{DefaultHasher, Hash, Hasher},
    io::{self, Read, Take},
};

use axum::{
    Json,
    body::Body,
    extract::State,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};
use spawnite_protocol::{Code, Problem, edit::StampList, surface::ModelList, wording::quoted};
use spawnite_terrain::check_public_path;
use utoipa::OpenApi;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    Daemon, Refusal, compute,
    docs::Bytes,
    extract::{NamedFile, NoParameters, Parameters},
};
use crate::{
    disk::{FileState, Stamp},
    game::Game,
};

/// A game's HTML or SVG, opened as a page, would otherwise run with the daemon's origin and edit its maps.
const POLICY: &str = "sandbox; default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'self'";
const CHUNK: usize = 256 << 10;

/// OpenAPI has no spelling for a parameter that holds slashes, so this route is described apart.
#[derive(OpenApi)]
#[openapi(paths(file))]
struct Description;

pub fn router() -> OpenApiRouter<Daemon> {
    OpenApiRouter::with_openapi(Description::openapi())
        .route("/public/{*path}", get(file))
        .routes(routes!(models))
        .routes(routes!(stamps))
}

/// List the game's models
#[utoipa::path(get, path = "/models", tag = "game", operation_id = "listModels",
    responses((status = 200, description = "Those of src/models.json, or else the .glb files under public/.", body = ModelList), Refusal))]
async fn models(
    State(daemon): State<Daemon>,
    _: Parameters<NoParameters>,
) -> Result<Json<ModelList>, Refusal> {
    Ok(Json(ModelList { models: daemon.maps.refresh_models().await? }))
}

/// List the stamps
#[utoipa::path(get, path = "/stamps", tag = "game", operation_id = "listStamps",
    responses((status = 200, description = "The built-in ones, and the game's own.", body = StampList), Refusal))]
async fn stamps(
    State(daemon): State<Daemon>,
    _: Parameters<NoParameters>,
) -> Result<Json<StampList>, Refusal> {
    Ok(Json(compute(move || Ok(daemon.maps.context.game.stamps())).await?))
}

/// Read a file of the game's public folder
#[utoipa::path(get, path = "/public/{path}", tag = "game", operation_id = "readPublicFile",
    params(("path" = String, Path, description = "Its path under public/, slashes included.", example = "textures/lava.png")),
    responses(
        (status = 200, description = "The file, with its Content-Type and an ETag.", body = Bytes, content_type = "*/*"),
        (status = 304, description = "It is as If-None-Match has it."),
        Refusal))]
async fn file(
    State(daemon): State<Daemon>,
    NamedFile(path): NamedFile,
    _: Parameters<NoParameters>,
    request: HeaderMap,
) -> Result<Response, Refusal> {
    let content_type = mime_guess::from_path(&path).first_raw().unwrap_or("application/octet-stream");
    let (file, tag) = compute(move || open(&daemon.maps.context.game, &path)).await?;
    let is_held = tag.as_ref().is_some_and(|tag| {
        let held = request.get_all(header::IF_NONE_MATCH).into_iter().filter_map(|tags| tags.to_str().ok());
        held.flat_map(|tags| tags.split(',')).any(|held| held.trim().trim_start_matches("W/") == tag)
    });
    let always = [(header::CACHE_CONTROL, "no-cache"), (header::CONTENT_SECURITY_POLICY, POLICY)];
    let tag = tag.map(|tag| [(header::ETAG, tag)]);
    if is_held {
        return Ok((StatusCode::NOT_MODIFIED, always, tag, ()).into_response());
    }
    let content =
        [(header::CONTENT_TYPE, content_type.into()), (header::CONTENT_LENGTH, file.limit().to_string())];
    Ok((always, tag, content, stream(file)).into_response())
}

/// The file up to its present length, and its tag. One written a moment ago has none, since another
/// write could leave its stamp the same.
fn open(game: &Game, path: &str) -> Result<(Take<File>, Option<String>), Problem> {
    let missing = |cause: String| Problem::new(Code::NotFound, format!("the file {} {cause}", quoted(path)));
    check_public_path(path)?;
    let real = game.public().find(path.trim_start_matches('/'))?.ok_or_else(|| {
        missing("is not in the game's public folder: put it there, or correct the path".into())
    })?;
    let open = || {
        let (file_state, file) = (FileState::take(&real)?, File::open(&real)?);
        let metadata = file.metadata()?;
        let mut hasher = DefaultHasher::new();
        Stamp::of(&metadata).hash(&mut hasher);
        let is_sure = !file_state.doubtful && file_state.stamp == Some(Stamp::of(&metadata));
        Ok((file.take(metadata.len()), is_sure.then(|| format!("\"{:016x}\"", hasher.finish()))))
    };
    open().map_err(|error: io::Error| missing(format!("cannot be read ({error}): check its permissions")))
}

/// A chunk at a time, so that a large model costs no more memory than a small one.
fn stream(file: Take<File>) -> Body {
    Body::from_stream(futures_util::stream::try_unfold(file, |mut file| async move {
        let read = move || {
            let mut chunk = Vec::with_capacity(CHUNK);
            file.by_ref().take(CHUNK as u64).read_to_end(&mut chunk)?;
            io::Result::Ok((!chunk.is_empty()).then_some((chunk, file)))
        };
        tokio::task::spawn_blocking(read).await?
    }))
}
