//! The reads that list things.

use axum::{Json, extract::State};
use serde::Deserialize;
use spawnite_protocol::{
    Problem, Spot,
    features::FeatureList,
    layers::LayerList,
    map_file::{Family, PropertyTypeList},
    requirements::RequirementList,
    surface::{FieldsAnswer, Heights, MaterialList, PropList, ScatterList, Source},
    wording::quoted,
};
use spawnite_terrain::{Map, reads};
use utoipa::IntoParams;

use super::{
    Daemon, Refusal, compute,
    docs::{DraftParameter, MapPath},
    extract::{NoParameters, Parameters, ViewedMap},
};

pub async fn answer<T: Send + 'static>(
    map: ViewedMap,
    read: impl FnOnce(&Map, Source) -> Result<T, Problem> + Send + 'static,
) -> Result<Json<T>, Refusal> {
    let now = map.read().await?;
    Ok(Json(compute(move || read(now.readable()?.map(), now.source())).await?))
}

/// List the materials that a map can use
#[utoipa::path(get, path = "/maps/{map}/materials", tag = "reads", operation_id = "listMaterials", params(MapPath, DraftParameter),
    responses((status = 200, description = "Each with its settings resolved.", body = MaterialList), Refusal))]
pub async fn materials(map: ViewedMap, _: Parameters<NoParameters>) -> Result<Json<MaterialList>, Refusal> {
    answer(map, |map, source| Ok(reads::materials(map, source))).await
}

/// List a map's props, and what else can be placed
#[utoipa::path(get, path = "/maps/{map}/props", tag = "reads", operation_id = "listProps", params(MapPath, DraftParameter),
    responses((status = 200, description = "Each where it stands now.", body = PropList), Refusal))]
pub async fn props(
    State(daemon): State<Daemon>,
    map: ViewedMap,
    _: Parameters<NoParameters>,
) -> Result<Json<PropList>, Refusal> {
    // A broken manifest is among the answer's warnings.
    let _ = daemon.maps.refresh_models().await;
    answer(map, |map, source| Ok(reads::props(map, source))).await
}

/// List a map's features
#[utoipa::path(get, path = "/maps/{map}/features", tag = "reads", operation_id = "listFeatures", params(MapPath, DraftParameter),
    responses((status = 200, description = "Its roads, rivers, pads, stamps and lines, lowest first, each as it lies on the ground.", body = FeatureList), Refusal))]
pub async fn features(map: ViewedMap, _: Parameters<NoParameters>) -> Result<Json<FeatureList>, Refusal> {
    answer(map, |map, source| Ok(reads::features(map, source))).await
}

/// List a map's edit layers
#[utoipa::path(get, path = "/maps/{map}/layers", tag = "reads", operation_id = "listLayers", params(MapPath, DraftParameter),
    responses((status = 200, description = "Lowest first, each with its settings and how much it holds.", body = LayerList), Refusal))]
pub async fn layers(map: ViewedMap, _: Parameters<NoParameters>) -> Result<Json<LayerList>, Refusal> {
    answer(map, |map, source| Ok(reads::layers(map, source))).await
}

/// Judge a map's requirements
#[utoipa::path(get, path = "/maps/{map}/requirements", tag = "questions", operation_id = "listRequirements", params(MapPath, DraftParameter),
    responses((status = 200, description = "Each, with whether it holds.", body = RequirementList), Refusal))]
pub async fn requirements(
    map: ViewedMap,
    _: Parameters<NoParameters>,
) -> Result<Json<RequirementList>, Refusal> {
    answer(map, |map, source| Ok(spawnite_terrain::requirements::list(map, source))).await
}

/// List the game's types of properties
#[utoipa::path(get, path = "/property-types", tag = "game", operation_id = "listPropertyTypes",
    responses((status = 200, description = "Those of src/property-types.json, as JSON and as TypeScript.", body = PropertyTypeList), Refusal))]
pub async fn property_types(
    State(daemon): State<Daemon>,
    _: Parameters<NoParameters>,
) -> Result<Json<PropertyTypeList>, Refusal> {
    Ok(Json(compute(move || daemon.maps.context.asset_cache.current().library.property_type_list()).await?))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct KeysParameter {
    /// Only these keys, with commas between. Left out, all.
    #[param(example = "regions,paths")]
    keys: Option<String>,
}

/// Read a map's own fields
#[utoipa::path(get, path = "/maps/{map}/fields", tag = "reads", operation_id = "readFields", params(MapPath, DraftParameter, KeysParameter),
    responses((status = 200, description = "Its file without the terrain block.", body = FieldsAnswer), Refusal))]
pub async fn fields(
    map: ViewedMap,
    Parameters(asked): Parameters<KeysParameter>,
) -> Result<Json<FieldsAnswer>, Refusal> {
    answer(map, move |map, source| {
        let Some(keys) = asked.keys else { return Ok(reads::fields(map, source)) };
        let keys = keys.split(',').map(str::trim).filter(|key| *key != "terrain");
        let fields = keys.filter_map(|key| Some((key.into(), map.json().get(key)?.to_value())));
        Ok(FieldsAnswer { source, fields: fields.collect() })
    })
    .await
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ScatterParameters {
    /// tree, bush, rock or tuft, or several with commas between. Left out, all four.
    #[param(example = "tree")]
    family: Option<String>,
    /// Two opposite corners, x,z:x,z. Left out, the whole map.
    #[param(example = "-20,-20:20,20")]
    rect: Option<String>,
}

/// List the scatter that stands
///
/// Past 100,000 instances it asks for a smaller rect.
#[utoipa::path(get, path = "/maps/{map}/scatter", tag = "reads", operation_id = "listScatter", params(MapPath, DraftParameter, ScatterParameters),
    responses((status = 200, description = "The instances, north first.", body = ScatterList), Refusal))]
pub async fn scatter(
    map: ViewedMap,
    Parameters(asked): Parameters<ScatterParameters>,
) -> Result<Json<ScatterList>, Refusal> {
    let names = asked.family.iter().flat_map(|names| names.split(',')).filter(|name| !name.is_empty());
    let named: Vec<Family> = names.map(|name| Family::named(name.trim())).collect::<Result<_, _>>()?;
    let families: Vec<Family> =
        Family::ALL.into_iter().filter(|family| named.is_empty() || named.contains(family)).collect();
    let rect = read_rect(asked.rect)?;
    answer(map, move |map, source| reads::scatter(map, &families, rect, source)).await
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct RectParameter {
    /// Two opposite corners, x,z:x,z. Left out, the whole map.
    #[param(example = "-5,-5:5,5")]
    rect: Option<String>,
}

/// Read a rectangle of heights
///
/// Its origin and heights are what set-heights takes.
#[utoipa::path(get, path = "/maps/{map}/heights", tag = "reads", operation_id = "readHeights", params(MapPath, DraftParameter, RectParameter),
    responses((status = 200, description = "The points inside, edges included.", body = Heights), Refusal))]
pub async fn heights(
    map: ViewedMap,
    Parameters(asked): Parameters<RectParameter>,
) -> Result<Json<Heights>, Refusal> {
    let rect = read_rect(asked.rect)?;
    answer(map, move |map, source| reads::heights(map, rect, source)).await
}

fn read_rect(text: Option<String>) -> Result<Option<[Spot; 2]>, Problem> {
    let Some(text) = text.filter(|text| !text.is_empty()) else { return Ok(None) };
    let corners =
        text.split_once(':').and_then(|(one, other)| Some([one.parse().ok()?, other.parse().ok()?]));
    corners.map(Some).ok_or_else(|| {
        Problem::invalid(format!(
            "{} is not a rect: write two opposite corners, such as -5,-5:5,5",
            quoted(&text)
        ))
    })
}
