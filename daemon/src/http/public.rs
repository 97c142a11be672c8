//! The game's own files, for a browser that draws its textures and models.

use std::{fs::File, io, path::PathBuf};

use axum::{
    Json,
    body::Body,
    extract::{Request, State},
    http::header,
    response::{IntoResponse, Response},
    routing::get,
};
use spawnite_protocol::{Code, Problem, edit::StampList, wording::quoted};
use spawnite_terrain::check_public_path;
use tower_http::services::ServeFile;
use utoipa::OpenApi;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    Daemon, Refusal, compute,
    docs::Bytes,
    extract::{NamedFile, NoParameters, Parameters},
};
use crate::game::Game;

/// A game's HTML or SVG, opened as a page, would otherwise run with the daemon's origin and edit its maps.
const POLICY: &str = "sandbox; default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'self'";

/// OpenAPI has no spelling for a parameter that holds slashes, so this route is described apart.
#[derive(OpenApi)]
#[openapi(paths(file))]
struct Description;

pub fn router() -> OpenApiRouter<Daemon> {
    OpenApiRouter::with_openapi(Description::openapi())
        .route("/public/{*path}", get(file))
        .routes(routes!(stamps))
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
        (status = 200, description = "The file, with its Content-Type and an ETag.",
            content((serde_json::Value = "application/json"), (Bytes = "*/*"))),
        (status = 304, description = "It is as If-None-Match has it."),
        Refusal))]
async fn file(
    State(daemon): State<Daemon>,
    NamedFile(path): NamedFile,
    _: Parameters<NoParameters>,
    request: Request,
) -> Result<Response, Refusal> {
    // By the name that was asked for, which may be a link's.
    let content_type = mime_guess::from_path(&path).first_or_octet_stream();
    let asked = path.clone();
    let real = compute(move || find(&daemon.maps.context.game, &asked)).await?;
    let served = ServeFile::new_with_mime(real, &content_type).try_call(request).await;
    let served = served.map_err(|error| unreadable(&path, &error))?.map(Body::new);
    let always = [(header::CACHE_CONTROL, "no-cache"), (header::CONTENT_SECURITY_POLICY, POLICY)];
    Ok((always, served).into_response())
}

/// The real path of a file that is inside the public folder.
fn find(game: &Game, path: &str) -> Result<PathBuf, Problem> {
    check_public_path(path)?;
    let real = game.public().find(path.trim_start_matches('/'))?.ok_or_else(|| {
        not_found(path, "is not in the game's public folder: put it there, or correct the path")
    })?;
    // ServeFile would answer with an empty 404, which names no cause.
    File::open(&real).map_err(|error| unreadable(path, &error))?;
    Ok(real)
}

fn unreadable(path: &str, error: &io::Error) -> Problem {
    not_found(path, &format!("cannot be read ({error}): check its permissions"))
}

fn not_found(path: &str, cause: &str) -> Problem {
    Problem::new(Code::NotFound, format!("the file {} {cause}", quoted(path)))
}
