//! The game's models.

use axum::{
    Json,
    extract::{Request, State},
};
use spawnite_protocol::{
    exchange::{AddModelOptions, AddedModels, ModelQuery, NamedModel},
    surface::ModelList,
};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{Daemon, Refusal, compute, docs::Bytes, extract::Parameters, uploads::Uploads};
use crate::running;

pub fn router() -> OpenApiRouter<Daemon> {
    OpenApiRouter::new().routes(routes!(list, add)).routes(routes!(triangles))
}

/// List the game's models
#[utoipa::path(get, path = "/models", tag = "game", operation_id = "listModels", params(ModelQuery),
    responses((status = 200, description = "Those of src/models.json, or else the .glb and .gltf files under public/.", body = ModelList), Refusal))]
async fn list(
    State(daemon): State<Daemon>,
    Parameters(ModelQuery { name }): Parameters<ModelQuery>,
) -> Result<Json<ModelList>, Refusal> {
    let progress = running::progress();
    let list = move || {
        let set = daemon.maps.context.asset_cache.refreshed_model_set()?;
        let names: Vec<&String> =
            name.as_ref().map_or_else(|| set.listed.iter().map(|it| &it.name).collect(), |it| vec![it]);
        let examined = names.into_iter().map(|name| progress.check().map(|()| set.examined(name)));
        examined.filter_map(Result::transpose).collect()
    };
    Ok(Json(ModelList { models: compute(list).await? }))
}

/// Read a model's triangles
///
/// For colliders where there is no renderer. It is gzip of little-endian numbers: the count of points as a u32, each
/// point's x, y and z as f32, and then three u32 indices for each triangle.
#[utoipa::path(get, path = "/models/triangles", tag = "game", operation_id = "readModelTriangles", params(NamedModel),
    responses((status = 200, description = "Its rest pose, in metres.", body = inline(Bytes), content_type = "application/octet-stream"), Refusal))]
async fn triangles(
    State(daemon): State<Daemon>,
    Parameters(NamedModel { name }): Parameters<NamedModel>,
) -> Result<Vec<u8>, Refusal> {
    Ok(compute(move || daemon.maps.context.asset_cache.refreshed_model_set()?.triangles(&name)).await?)
}

#[derive(utoipa::ToSchema)]
#[expect(dead_code, reason = "it only describes the body")]
struct ModelForm {
    /// Each with its file name, which may have folders.
    #[schema(inline)]
    file: Vec<Bytes>,
}

/// Add a model to the game
///
/// The body is a .glb or a .gltf, or a multipart form of models and the files that they name. Each is kept under
/// public/models, and listed in src/models.json if the game has that file. No file is replaced.
#[utoipa::path(post, path = "/models", tag = "game", operation_id = "addModels", params(AddModelOptions),
    request_body(content((inline(Bytes) = "application/octet-stream"), (inline(ModelForm) = "multipart/form-data"))),
    responses((status = 200, description = "The models, as the game now has them.", body = AddedModels), Refusal))]
async fn add(
    State(daemon): State<Daemon>,
    Parameters(AddModelOptions { name }): Parameters<AddModelOptions>,
    request: Request,
) -> Result<Json<AddedModels>, Refusal> {
    let context = std::sync::Arc::clone(&daemon.maps.context);
    let (files, _) = Uploads::read(request, None, &context.game.state_folder()).await?;
    Ok(Json(compute(move || context.game.add_models(&context.asset_cache, files, name.as_deref())).await?))
}
