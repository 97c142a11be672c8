//! The built-in models and textures, for any client that draws them.

use axum::{
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};
use spawnite_protocol::{Code, Problem, wording::quoted};
use utoipa::OpenApi;
use utoipa_axum::router::OpenApiRouter;
use xxhash_rust::xxh3::xxh3_64;

use super::{
    Daemon, Refusal,
    docs::Bytes,
    extract::{NamedFile, NoParameters, Parameters},
};

/// OpenAPI has no spelling for a parameter that holds slashes, so this route is described apart.
#[derive(OpenApi)]
#[openapi(paths(file))]
struct Description;

pub fn router() -> OpenApiRouter<Daemon> {
    OpenApiRouter::with_openapi(Description::openapi()).route("/built-in/{*path}", get(file))
}

/// Read a built-in model or texture
///
/// index.json lists all the others.
#[utoipa::path(get, path = "/built-in/{path}", tag = "game", operation_id = "readBuiltInFile",
    params(("path" = String, Path, description = "index.json, or a path that it gives, slashes included.", example = "index.json")),
    responses(
        (status = 200, description = "The file, with its Content-Type and an ETag.",
            content((serde_json::Value = "application/json"), (Bytes = "*/*"))),
        (status = 304, description = "It is as If-None-Match has it."),
        Refusal))]
async fn file(
    NamedFile(path): NamedFile,
    _: Parameters<NoParameters>,
    request: HeaderMap,
) -> Result<Response, Refusal> {
    let bytes = spawnite_built_in::file(&path).ok_or_else(|| {
        let index = spawnite_built_in::INDEX;
        Problem::new(
            Code::NotFound,
            format!("{} is not built in: /built-in/{index} lists what is", quoted(&path)),
        )
    })?;
    let tag = format!("\"{:016x}\"", xxh3_64(bytes));
    let is_held =
        request.get_all(header::IF_NONE_MATCH).iter().flat_map(|it| it.to_str()).any(|it| it.contains(&tag));
    let caching = [(header::CACHE_CONTROL, "no-cache".to_owned()), (header::ETAG, tag)];
    if is_held {
        return Ok((StatusCode::NOT_MODIFIED, caching).into_response());
    }
    let content_type = mime_guess::from_path(&path).first_raw().unwrap_or("application/octet-stream");
    Ok((caching, [(header::CONTENT_TYPE, content_type)], bytes).into_response())
}
