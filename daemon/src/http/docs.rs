//! The API's description of itself: /openapi.yaml, /map.schema.json, and /docs, which needs no network.

use std::sync::{Arc, LazyLock};

use axum::{
    Router,
    http::{StatusCode, Uri, header},
    middleware,
    response::Response,
    routing::get,
};
use spawnite_protocol::{
    Code, Problem,
    socket::{ClientFrame, ServerFrame},
    wording::quoted,
};
use utoipa::{IntoParams, OpenApi, ToSchema, openapi};
use utoipa_swagger_ui::{Config, SwaggerUi};

use super::{Daemon, Refusal};

#[derive(OpenApi)]
#[openapi(
    info(
        title = "spawnited",
        description = "Shapes a game's terrain. Units are metres and degrees; a map lies round the origin unless it \
            has a center; x runs east, z south and y up. A request's unknown field is an error. Later versions add fields, \
            codes and frame types to replies, so clients ignore those that they do not know."
    ),
    components(schemas(Problem, ServerFrame, ClientFrame))
)]
struct Introduction;

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
#[expect(dead_code, reason = "it only describes the parameter")]
pub struct MapPath {
    /// The map's name: its file is src/maps/<name>.json.
    #[param(example = "meadow")]
    map: String,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
#[expect(dead_code, reason = "it only describes the parameter")]
pub struct DraftPath {
    /// The draft's name, which its first edit chose.
    draft: String,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
#[expect(dead_code, reason = "it only describes the parameter")]
pub struct DraftParameter {
    /// Read the map with this draft laid over it.
    draft: Option<String>,
}

#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
#[expect(dead_code, reason = "it only describes the body")]
pub struct Bytes(Vec<u8>);

pub fn introduction() -> openapi::OpenApi {
    Introduction::openapi()
}

pub fn router(description: openapi::OpenApi) -> Router<Daemon> {
    let yaml = Arc::new(LazyLock::new(move || description.to_yaml().unwrap_or_default()));
    // The validator would send the daemon's address to a server elsewhere.
    let config =
        Config::new(["/openapi.yaml"]).validator_url("none").use_base_layout().try_it_out_enabled(true);
    Router::new()
        .route(
            "/openapi.yaml",
            get(move || async move { ([(header::CONTENT_TYPE, "application/yaml")], String::clone(&yaml)) }),
        )
        .route(
            "/map.schema.json",
            get(|| async {
                (
                    [(header::CONTENT_TYPE, "application/schema+json")],
                    format!("{:#}\n", spawnite_terrain::map_schema()),
                )
            }),
        )
        .merge(SwaggerUi::new("/docs").config(config))
        .route_layer(middleware::map_response(explain_not_found))
}

/// Swagger UI answers a file that it lacks with an empty 404.
async fn explain_not_found(uri: Uri, response: Response) -> Result<Response, Refusal> {
    if response.status() != StatusCode::NOT_FOUND {
        return Ok(response);
    }
    Err(Problem::new(Code::NotFound, format!("there is no page {}: open /docs", quoted(uri.path()))).into())
}
