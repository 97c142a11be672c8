//! Files in and out: import, export and the build.

use std::io;

use axum::{
    Json,
    body::{Body, Bytes as SharedBytes},
    extract::{Path, Request, State},
    http::{HeaderName, header},
    response::{IntoResponse, Response},
};
use futures_util::stream;
use spawnite_protocol::{
    Code, Problem,
    exchange::{
        BuildAnswer, BuildRequest, ExportFormat, ExportOptions, ImportAnswer, ImportEditOptions,
        ImportOptions, Sidecar,
    },
    json::{self, Object},
    wording::{name_of, unknown},
};
use spawnite_terrain::{Compiler, Export};
use utoipa::IntoParams;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    Daemon, Refusal, compute,
    docs::{Bytes, DraftParameter, MapPath},
    extract::{AnyMap, OptionalBody, Parameters, ViewedMap},
    uploads::Uploads,
};
use crate::{maps::check_revision, publishing};

pub const REVISION_HEADER: HeaderName = HeaderName::from_static("spawnite-revision");
pub const PROBLEM_HEADER: HeaderName = HeaderName::from_static("spawnite-problem");

pub fn router() -> OpenApiRouter<Daemon> {
    OpenApiRouter::new()
        .routes(routes!(import))
        .routes(routes!(export))
        .routes(routes!(sidecar))
        .routes(routes!(build))
}

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
#[expect(dead_code, reason = "it only describes the parameter")]
struct FormatPath {
    /// r32, exr and tiff hold metres, and r16 and png16 levels. control is Terrain3D's control map. objects is all that stands or is named on the map, as JSON.
    #[param(inline, example = "r32")]
    format: ExportFormat,
}

#[derive(utoipa::ToSchema)]
#[expect(dead_code, reason = "it only describes the body")]
struct ImportForm {
    /// Each with its file name.
    #[schema(inline)]
    file: Vec<Bytes>,
}

/// Import a heightmap, or paint
///
/// The body is the file, or a multipart form of several: adjacent tiles, and side-cars such as .hdr and .prj.
/// Heights become the map's base, and a colour image or a splat map its paint, as one undo step.
/// A map that does not exist is made.
#[utoipa::path(post, path = "/maps/{map}/import", tag = "exchange", operation_id = "importMap", params(MapPath, ImportOptions, ImportEditOptions),
    request_body(content((inline(Bytes) = "application/octet-stream"), (inline(ImportForm) = "multipart/form-data"))),
    responses((status = 200, description = "What it did, and what the file held.", body = ImportAnswer), Refusal))]
async fn import(
    State(daemon): State<Daemon>,
    AnyMap(name): AnyMap,
    Parameters(query): Parameters<Object>,
    request: Request,
) -> Result<Json<ImportAnswer>, Refusal> {
    let file_name = query.get("name").and_then(|name| name.as_str()).map(str::to_owned);
    let state_folder = daemon.maps.context.game.state_folder();
    let (files, hash) = Uploads::read(request, file_name, &state_folder).await?;
    let (options, edit) = ImportOptions::read(query, hash)?;
    Ok(Json(daemon.maps.import(&name, files, options, edit, "http").await?))
}

/// Export the ground
///
/// Rows run north first, and a file with no header is little-endian. The Spawnite-Revision header names the revision.
#[utoipa::path(get, path = "/maps/{map}/export/{format}", tag = "exchange", operation_id = "exportMap",
    params(MapPath, FormatPath, DraftParameter, ExportOptions),
    responses((status = 200, description = "The file.", body = inline(Bytes), content_type = "application/octet-stream"), Refusal))]
async fn export(
    State(daemon): State<Daemon>,
    map: ViewedMap,
    Path((_, format)): Path<(String, String)>,
    Parameters(query): Parameters<Object>,
) -> Result<Response, Refusal> {
    let (format, options, now) = (read_format(format)?, ExportOptions::read(query)?, map.read().await?);
    check_revision(now.name.as_ref(), now.revision, options.revision)?;
    let (revision, problem) =
        (now.revision, now.file_problem.as_ref().map(|problem| [(PROBLEM_HEADER, name_of(&problem.code))]));
    let file = compute(move || {
        let files = |path: &str| daemon.maps.context.game.public().read(path);
        let export = Export::new(now.readable()?.map(), format, &options)?.with_files(&files);
        if format != ExportFormat::Glb {
            return export.file(&mut Compiler::default());
        }
        // Taken out, so that another map's export does not wait for this one.
        let mut compiler = std::mem::take(&mut *daemon.maps.compiler.lock());
        let file = export.file(&mut compiler);
        *daemon.maps.compiler.lock() = compiler;
        file
    })
    .await?;
    // An error breaks the connection off, so that no client takes part of a file for the whole.
    let pieces = stream::try_unfold(file.pieces, |mut pieces| async move {
        let next = compute(move || Ok((pieces.next(), pieces))).await;
        let (piece, pieces) = next.map_err(|problem| io::Error::other(problem.detail))?;
        io::Result::Ok(piece.map(|piece| (SharedBytes::from_owner(piece), pieces)))
    });
    let headers = [
        (header::CONTENT_TYPE, "application/octet-stream".to_owned()),
        (REVISION_HEADER, revision.to_string()),
    ];
    let length = file.length.map(|length| [(header::CONTENT_LENGTH, length.to_string())]);
    Ok((headers, length, problem, Body::from_stream(pieces)).into_response())
}

/// Read an export's sidecar
///
/// Its range of heights, its splat maps' materials, and what to type into an engine's import dialog.
#[utoipa::path(get, path = "/maps/{map}/export/{format}/sidecar", tag = "exchange", operation_id = "readSidecar",
    params(MapPath, FormatPath, DraftParameter, ExportOptions),
    responses((status = 200, description = "What the file does not say of itself.", body = Sidecar), Refusal))]
async fn sidecar(
    State(daemon): State<Daemon>,
    map: ViewedMap,
    Path((_, format)): Path<(String, String)>,
    Parameters(query): Parameters<Object>,
) -> Result<Json<Sidecar>, Refusal> {
    let (format, options, now) = (read_format(format)?, ExportOptions::read(query)?, map.read().await?);
    check_revision(now.name.as_ref(), now.revision, options.revision)?;
    let sidecar = compute(move || {
        let files = |path: &str| daemon.maps.context.game.public().read(path);
        Export::new(now.readable()?.map(), format, &options)?.with_files(&files).sidecar(now.source())
    });
    Ok(Json(sidecar.await?))
}

fn read_format(name: String) -> Result<ExportFormat, Problem> {
    let unknown =
        |_| Problem::new(Code::NotFound, unknown("format", &name, &ExportFormat::ALL.map(|it| name_of(&it))));
    json::read(&name.as_str().into()).map_err(unknown)
}

/// Publish the game's maps
///
/// Writes each saved map's resolved ground as files that need no daemon. A build that fails, or whose request is
/// dropped, leaves the last one whole.
#[utoipa::path(post, path = "/build", tag = "exchange", operation_id = "build",
    request_body(content = Option<BuildRequest>, example = json!({})),
    responses((status = 200, description = "The manifest is in place.", body = BuildAnswer), Refusal))]
async fn build(
    State(daemon): State<Daemon>,
    OptionalBody(request): OptionalBody,
) -> Result<Json<BuildAnswer>, Refusal> {
    Ok(Json(publishing::build(&daemon.maps, json::read(&request.into()).map_err(Problem::from)?).await?))
}
