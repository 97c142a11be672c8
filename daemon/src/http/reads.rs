use axum::{Json, extract::State};
use serde::Deserialize;
use spawnite_protocol::{
    Problem, Site, is_meant_as_numbers,
    json::{self, Object},
    limits,
    reads::{CheckReport, Description, PointsAnswer, PointsQuery, QueryAnswer},
};
use spawnite_terrain::reads;
use utoipa::IntoParams;

use super::{
    Daemon, Refusal, compute,
    docs::{DraftParameter, MapPath},
    extract::{Body, NoParameters, Parameters, Readable, ViewedMap},
};

/// Describe a map
#[utoipa::path(get, path = "/maps/{map}", tag = "reads", operation_id = "describeMap", params(MapPath, DraftParameter),
    responses((status = 200, description = "The map in brief.", body = Description), Refusal))]
pub async fn describe(map: ViewedMap, _: Parameters<NoParameters>) -> Result<Json<Description>, Refusal> {
    let now = map.read().await?;
    Ok(Json(
        compute(move || {
            // The edits of an agent that holds a request join its draft, so that is nothing to keep clear of.
            let joined = map.draft_in(&now).and_then(|(draft, why)| why.map(|_| draft));
            let mut drafts = now.unsaved_drafts(&map.queue.presence);
            drafts.retain(|draft| Some(&draft.name) != joined.as_ref());
            Ok(reads::describe(now.readable()?.map(), now.source(), drafts))
        })
        .await?,
    ))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct SpotParameter {
    /// x,z in metres from the origin, or a name.
    #[param(example = "12,40")]
    at: String,
}

/// Read the ground at a spot
#[utoipa::path(get, path = "/maps/{map}/query", tag = "reads", operation_id = "querySpot", params(MapPath, DraftParameter, SpotParameter),
    responses((status = 200, description = "The ground there.", body = QueryAnswer), Refusal))]
pub async fn query_spot(
    map: ViewedMap,
    Parameters(spot): Parameters<SpotParameter>,
) -> Result<Json<QueryAnswer>, Refusal> {
    let at = match spot.at.is_empty() || is_meant_as_numbers(&spot.at) {
        true => Site::Given(spot.at.parse().map_err(Problem::invalid)?),
        false => Site::Name(spot.at),
    };
    let now = map.read().await?;
    let answer = move || {
        let sample = reads::query_site(now.readable()?.map(), &at)?;
        Ok(QueryAnswer {
            map: now.name.to_string(),
            revision: now.revision,
            sample,
            warnings: now.warnings(),
        })
    };
    Ok(Json(compute(answer).await?))
}

/// Read the ground at many spots
#[utoipa::path(post, path = "/maps/{map}/query", tag = "reads", operation_id = "queryPoints", params(MapPath, DraftParameter),
    request_body(content = PointsQuery, example = json!({ "points": [[0, 0], [12, 40]] })),
    responses((status = 200, description = "The ground at each.", body = PointsAnswer), Refusal))]
pub async fn query_points(
    map: ViewedMap,
    Body(query): Body<PointsQuery>,
) -> Result<Json<PointsAnswer>, Refusal> {
    let now = map.read().await?;
    let answer = move || {
        let ground = now.readable()?.map();
        let points = query.points.iter().map(|at| reads::query_site(ground, at)).collect::<Result<_, _>>()?;
        Ok(PointsAnswer {
            map: now.name.to_string(),
            revision: now.revision,
            points,
            warnings: now.warnings(),
        })
    };
    Ok(Json(compute(answer).await?))
}

impl Readable for PointsQuery {
    fn read(object: Object) -> Result<Self, Problem> {
        let (query, most): (Self, _) = (json::read(&object.into())?, limits::POINTS);
        if query.points.len() > most {
            return Err(Problem::limit(format!(
                "the query has {} points, over the limit of {most}: split it",
                query.points.len()
            )));
        }
        Ok(query)
    }
}

/// Check a map and its file
#[utoipa::path(get, path = "/maps/{map}/check", tag = "reads", operation_id = "checkMap", params(MapPath, DraftParameter),
    responses((status = 200, description = "What is wrong, if anything.", body = CheckReport), Refusal))]
pub async fn check(
    State(daemon): State<Daemon>,
    map: ViewedMap,
    _: Parameters<NoParameters>,
) -> Result<Json<CheckReport>, Refusal> {
    // A broken manifest is among the report's problems.
    let _ = daemon.maps.refresh_models().await;
    let now = map.read_from_disk().await?;
    Ok(Json(compute(move || Ok(now.check(&daemon.maps.context))).await?))
}
