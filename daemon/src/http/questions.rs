//! The questions that test a level. Each is asked by GET with a query string, or by POST with the same
//! fields as JSON.

use std::marker::PhantomData;

use serde_json::{Value, json};
use spawnite_protocol::{
    Problem,
    fields::{Field, fields_of},
    json::Object,
    questions::*,
};
use utoipa::{
    IntoParams,
    openapi::path::{Parameter, ParameterIn},
};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    Daemon, Refusal,
    docs::{DraftParameter, MapPath},
    extract::{Body, Parameters, Readable, ViewedMap},
    lists::answer,
};

/// Describes a question's fields as a query string.
struct AsQuery<Q>(PhantomData<Q>);

impl<Q: Question> IntoParams for AsQuery<Q> {
    fn into_params(_: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
        let parameter = |field: Field| {
            let (mut description, mut schema) = (field.description().replace("[x, z]", "x,z"), field.schema);
            schema.shift_remove("description");
            let mut schema = Value::from(schema);
            if matches!(schema["type"].as_str(), None | Some("array" | "object")) {
                description += &format!(" Write {}.", text_form(&schema));
                schema = json!({ "type": "string" });
            }
            let (name, required) = (field.name, field.required);
            let parameter = json!({ "name": name, "in": "query", "description": description, "required": required, "schema": schema });
            serde_json::from_value(parameter).ok()
        };
        fields_of::<Q>().into_iter().filter_map(parameter).collect()
    }
}

macro_rules! questions {
    ($($name:ident: $question:ident -> $answer:ident, $path:literal, $get:literal, $post:literal, $summary:literal;)*) => {
        $(mod $name {
            use axum::Json;

            use super::*;

            type Query = AsQuery<$question>;

            #[utoipa::path(get, path = $path, tag = "questions", operation_id = $get, summary = $summary,
                params(MapPath, DraftParameter, Query),
                responses((status = 200, description = "The answer.", body = $answer), Refusal))]
            pub async fn get(map: ViewedMap, Parameters(asked): Parameters<Object>) -> Result<Json<$answer>, Refusal> {
                post(map, Body($question::read_text(asked)?)).await
            }

            #[utoipa::path(post, path = $path, tag = "questions", operation_id = $post, summary = $summary,
                params(MapPath, DraftParameter), request_body(content = $question),
                responses((status = 200, description = "The answer.", body = $answer), Refusal))]
            pub async fn post(map: ViewedMap, Body(asked): Body<$question>) -> Result<Json<$answer>, Refusal> {
                answer(map, move |map, source| spawnite_terrain::questions::$name(map, &asked, source)).await
            }

            impl Readable for $question {
                fn read(object: Object) -> Result<Self, Problem> {
                    <Self as Question>::read(object)
                }
            }
        })*

        pub fn router() -> OpenApiRouter<Daemon> {
            OpenApiRouter::new()$(.routes(routes!($name::get, $name::post)))*
        }
    };
}

questions! {
    route: RouteQuestion -> RouteAnswer, "/maps/{map}/route", "getRoute", "askRoute",
        "Find the shortest walk between two spots, or what blocks it";
    profile: ProfileQuestion -> ProfileAnswer, "/maps/{map}/profile", "getProfile", "askProfile",
        "Read the heights, grades and water along a line";
    sight: SightQuestion -> SightAnswer, "/maps/{map}/sight", "getSight", "askSight",
        "Tell whether one spot can be seen from another";
    stats: StatsQuestion -> StatsAnswer, "/maps/{map}/stats", "getStats", "askStats",
        "Sum up the ground of an area";
    find: FindQuestion -> FindAnswer, "/maps/{map}/find", "getFind", "askFind",
        "Find the flattest, steepest, highest, lowest or nearest places of a size";
    viewshed: ViewshedQuestion -> ViewshedAnswer, "/maps/{map}/viewshed", "getViewshed", "askViewshed",
        "Tell what can be seen from a spot";
    passage: PassageQuestion -> PassageAnswer, "/maps/{map}/passage", "getPassage", "askPassage",
        "Find how wide a character gets from one spot to another";
    entrances: EntrancesQuestion -> EntrancesAnswer, "/maps/{map}/entrances", "getEntrances", "askEntrances",
        "Count the ways into a place";
    mask: MaskQuestion -> MaskAnswer, "/maps/{map}/mask", "getMask", "askMask",
        "Read how fully some conditions hold, cell by cell";
}
