//! Questions that test a level. Each is one flat object, sent as a body or as a query string, and a
//! name means the same in all of them.

mod entrances;
mod find;
mod mask;
mod pairs;
mod passage;
mod profile;
mod route;
mod sight;
mod stats;
mod viewshed;

pub use entrances::{Entrance, EntrancesAnswer, EntrancesQuestion};
pub use find::{Best, FindAnswer, FindQuestion, Found};
pub use mask::{MaskAnswer, MaskQuestion};
pub use passage::{PassageAnswer, PassageQuestion};
pub use profile::{Climb, Grade, ProfileAnswer, ProfileQuestion, ProfileSample, Stretch};
pub use route::{Barrier, Cause, Fall, PairRoute, RouteAnswer, RouteQuestion};
use serde::de::DeserializeOwned;
use serde_json::Value;
pub use sight::{Blocker, PairSight, SightAnswer, SightQuestion};
pub use stats::{Extreme, PlaceStats, StatsAnswer, StatsQuestion};
use utoipa::ToSchema;
pub use viewshed::{ViewshedAnswer, ViewshedQuestion};

use crate::{
    Problem,
    fields::{Field, fields_of, schema_of},
    is_meant_as_numbers,
    json::{self, Object},
    query,
    wording::quoted,
};

/// The steepest ground that a character walks on unless told, in degrees.
pub const MAX_SLOPE: f64 = 45.0;
/// The deepest water that it wades unless told, in metres.
pub const WADE: f64 = 0.5;

pub trait Question: DeserializeOwned + ToSchema + Send + 'static {
    /// Its route under a map, and its command.
    const NAME: &str;

    /// Refuses fields that do not go together.
    fn check(&self) -> Result<(), Problem> {
        Ok(())
    }

    /// Refuses all that is wrong whatever the map. A null field counts as left out.
    fn read(mut asked: Object) -> Result<Self, Problem> {
        asked.retain(|_, value| !value.is_null());
        let asked: Self = json::read_strictly(&asked.into(), &schema_of::<Self>())?;
        asked.check().map(|()| asked)
    }

    /// Reads a query string, where a spot is `x,z`, a list of them has colons between, and JSON serves too.
    fn read_text(asked: Object) -> Result<Self, Problem> {
        let fields = fields_of::<Self>();
        let asked = query::typed(asked, &fields);
        for Field { name, schema, .. } in fields {
            let schema = Value::from(schema);
            if let Some(Value::String(text)) = asked.get(&name).filter(|_| schema["type"] != "string")
                && (!query::is_site(&schema) || is_meant_as_numbers(text))
            {
                return Err(Problem::invalid(format!(
                    "{name} is {}: write {}",
                    quoted(text),
                    text_form(&schema)
                )));
            }
        }
        Self::read(asked)
    }
}

/// How a field that is not text is written in a query string.
pub fn text_form(field: &Value) -> &'static str {
    match (field["type"].as_str(), field["items"]["type"].as_str()) {
        _ if query::is_site(field) => "x,z in metres, such as 12,-40.5, or a name",
        _ if query::is_site(&field["items"]) => "spots or names with colons between, such as 0,0:20,-5",
        _ if query::is_site(&field["items"]["items"]) => r#"JSON, such as [["camp",[0,0]]]"#,
        (Some("number"), _) => "a number",
        (Some("integer"), _) => "a whole number",
        (Some("boolean"), _) => "true or false",
        (_, Some("number")) => "x,z in metres, such as 12,-40.5",
        (_, Some("array")) => "numbers with commas between, and colons between the items, such as 0,0:20,-5",
        _ => r#"JSON, such as {"above":4}"#,
    }
}
