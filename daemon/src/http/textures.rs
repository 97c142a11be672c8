//! Texture sets on their way in.

use axum::{
    Json,
    extract::{Request, State},
};
use spawnite_protocol::{
    exchange::{ImportEditOptions, TextureImportAnswer, TextureImportOptions},
    json::Object,
};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    Daemon, Refusal,
    docs::{Bytes, MapPath},
    extract::{NamedMap, Parameters},
    uploads::Uploads,
};

pub fn router() -> OpenApiRouter<Daemon> {
    OpenApiRouter::new().routes(routes!(import))
}

#[derive(utoipa::ToSchema)]
#[expect(dead_code, reason = "it only describes the body")]
struct TextureForm {
    /// Each with its file name, which says what map it is.
    #[schema(inline)]
    file: Vec<Bytes>,
}

/// Make a material of a texture set
///
/// The body is a zip or one image, or a multipart form of several. The usual names of Poly Haven and ambientCG tell
/// the maps apart. They are kept in a new folder of public/textures, and the material is one undo step.
#[utoipa::path(post, path = "/maps/{map}/textures", tag = "exchange", operation_id = "importTextures",
    params(MapPath, TextureImportOptions, ImportEditOptions),
    request_body(content((inline(Bytes) = "application/octet-stream"), (inline(TextureForm) = "multipart/form-data"))),
    responses((status = 200, description = "What it did, and what it took each file for.", body = TextureImportAnswer), Refusal))]
async fn import(
    State(daemon): State<Daemon>,
    NamedMap(queue): NamedMap,
    Parameters(query): Parameters<Object>,
    request: Request,
) -> Result<Json<TextureImportAnswer>, Refusal> {
    let file_name = query.get("name").and_then(|name| name.as_str()).map(str::to_owned);
    let (files, hash) = Uploads::read(request, file_name, &daemon.maps.context.game.state_folder()).await?;
    let (how, options) = TextureImportOptions::read(query, hash)?;
    Ok(Json(daemon.maps.import_textures(&queue, files, how, options, "http").await?))
}
