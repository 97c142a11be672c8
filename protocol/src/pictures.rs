//! Pictures of a map: what can be asked for, and what comes back.

use std::sync::LazyLock;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::{
    IntoParams, ToSchema,
    openapi::path::{Parameter, ParameterIn},
};

use crate::{
    CameraSite, Problem, Revision, Site, Spot,
    fields::{Field, fields_of, schema_of},
    json::{self, Object},
    limits, query,
    surface::Source,
    wording::name_of,
};

static SCHEMA: LazyLock<Object> = LazyLock::new(schema_of::<PictureRequest>);

/// A picture from above, or in perspective if it has a view, an eye or a target.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PictureRequest {
    /// What the colours show. Left out, the ground as it looks.
    #[schema(inline)]
    pub mode: Option<Mode>,
    /// Two opposite corners to show from above. Left out, the whole map.
    #[schema(min_items = 2, max_items = 2, value_type = Option<Vec<Vec<f64>>>)]
    pub rect: Option<[Spot; 2]>,
    /// Pixels along the longer side. A sheet has 1536.
    #[schema(default = 1024, minimum = 256, maximum = 2048)]
    pub size: Option<u32>,
    /// Show what changed since this revision. Left out, changes shows the last commit, or the draft.
    #[schema(value_type = Option<u64>)]
    pub since: Option<Revision>,
    /// For walkable: the steepest ground, in degrees.
    #[schema(default = 45, minimum = 0, maximum = 90)]
    pub max_slope: Option<f64>,
    /// For walkable: the deepest water, in metres.
    #[schema(default = 0.5, minimum = 0)]
    pub wade: Option<f64>,
    /// Look from one of the map's saved views.
    pub view: Option<String>,
    /// Look from [x, z] or a name, standing on the ground, or from [x, y, z].
    pub eye: Option<CameraSite>,
    /// Look at [x, z] or a name on the ground, or at [x, y, z].
    pub target: Option<CameraSite>,
    /// Degrees from top to bottom, in perspective.
    #[schema(default = 50, minimum = 1, maximum = 150)]
    pub fov: Option<f64>,
    /// Spots or names to mark, numbered from 1.
    #[serde(default)]
    #[schema(max_items = 100)]
    pub marks: Vec<Site>,
    /// From above: darken the ground on which a character cannot be seen from this [x, z] or name.
    pub seen_from: Option<Site>,
    /// Six views on one sheet: the ground, its heights and its footing from above, and three in perspective.
    #[serde(default)]
    pub sheet: bool,
    /// Spots to join with a line, such as a route.
    #[serde(default)]
    #[schema(max_items = 10000, value_type = Vec<Vec<f64>>)]
    pub line: Vec<Spot>,
    /// Whether regions, paths, waters and props are named.
    #[schema(default = true)]
    pub labels: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Ground,
    Height,
    Slope,
    Walkable,
    Changes,
}

impl PictureRequest {
    pub fn fields() -> &'static [Field] {
        static FIELDS: LazyLock<Vec<Field>> = LazyLock::new(fields_of::<PictureRequest>);
        &FIELDS
    }

    /// Refuses all that is wrong with a request whatever the map. A null field counts as left out.
    pub fn read(mut request: Object) -> Result<Self, Problem> {
        request.retain(|_, value| !value.is_null());
        let request: Self = json::read_strictly(&request.into(), &SCHEMA)?;
        request.check_camera()?;
        let chooses_a_view = request.is_perspective() || request.mode.is_some() || request.since.is_some();
        if request.sheet && chooses_a_view {
            return Err(Problem::invalid(
                "a sheet chooses its own views: leave out mode, since, view, eye and target",
            ));
        }
        let mode = request.mode();
        let stray = match mode {
            _ if request.since.is_some() && mode != Mode::Changes => Some(("since", Mode::Changes)),
            Mode::Walkable => None,
            _ if request.max_slope.is_some() => Some(("maxSlope", Mode::Walkable)),
            _ => request.wade.map(|_| ("wade", Mode::Walkable)),
        };
        stray.map_or(Ok(request), |(field, own)| {
            let (own, mode) = (name_of(&own), name_of(&mode));
            Err(Problem::invalid(format!("{field} is for the mode {own}, not {mode}: leave one of them out")))
        })
    }

    /// Reads a query string's parameters, which are all text: `12,40` is a spot, and colons part spots.
    pub fn read_query(mut query: Object) -> Result<Self, Problem> {
        query.retain(|_, value| value != "");
        Self::read(query::typed(query, Self::fields()))
    }

    /// Reads an edit's `picture`: true, false, or a request.
    pub(crate) fn read_option(option: Option<Value>) -> Result<Option<Self>, Problem> {
        match option {
            None | Some(Value::Null | Value::Bool(false)) => Ok(None),
            Some(Value::Bool(true)) => Ok(Some(Self::default())),
            Some(Value::Object(request)) => Self::read(request).map(Some).map_err(|it| it.within("picture")),
            Some(_) => {
                Err(Problem::invalid("picture must be true, or an object such as {\"mode\":\"slope\"}"))
            }
        }
    }

    /// The mode asked for, or else the one that the other fields are for.
    pub fn mode(&self) -> Mode {
        self.mode.unwrap_or(match self {
            Self { since: Some(_), .. } => Mode::Changes,
            Self { max_slope: Some(_), .. } | Self { wade: Some(_), .. } => Mode::Walkable,
            _ => Mode::Ground,
        })
    }

    pub fn is_perspective(&self) -> bool {
        self.view.is_some() || self.eye.is_some() || self.target.is_some()
    }

    fn check_camera(&self) -> Result<(), Problem> {
        for (name, point) in [("eye", &self.eye), ("target", &self.target)] {
            let Some(point) = point.as_ref().and_then(CameraSite::given) else { continue };
            if point.len() < 2 || point.iter().any(|it| it.abs() > limits::CAMERA_METRES) {
                let most = limits::CAMERA_METRES;
                return Err(Problem::invalid(format!(
                    "{name} must be [x, z] or [x, y, z], within ±{most} m"
                )));
            }
        }
        match (self.is_perspective(), self.rect, self.fov) {
            (true, Some(_), _) => Err(Problem::invalid(
                "rect is for a picture from above: leave it out, or else view, eye and target",
            )),
            (true, ..) if self.seen_from.is_some() => Err(Problem::invalid(
                "seenFrom is for a picture from above: leave it out, or else view, eye and target",
            )),
            (false, _, Some(_)) => {
                Err(Problem::invalid("fov is for a perspective: give view, eye or target too"))
            }
            _ => Ok(()),
        }
    }
}

/// As [`PictureRequest::read_query`] takes them.
impl IntoParams for PictureRequest {
    fn into_params(_: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
        let parameter = |field: &Field| {
            let mut schema = field.schema.clone();
            schema.shift_remove("description");
            let written = match schema.get("items") {
                Some(_) => " Write x,z:x,z.",
                None if schema.contains_key("anyOf") => " Write numbers with commas between.",
                None => "",
            };
            let schema = if written.is_empty() { schema.into() } else { json!({ "type": "string" }) };
            let description = format!("{}{written}", field.description());
            let parameter = json!({
                "name": field.name, "in": "query", "required": false, "description": description, "schema": schema,
            });
            serde_json::from_value(parameter).expect("the schemas of this crate are valid")
        };
        Self::fields().iter().map(parameter).collect()
    }
}

/// An edit's `picture`, as a switch. It also takes a [`PictureRequest`].
pub fn picture_field() -> Field {
    let description = "Answer with a picture of the result, framed on what changed.";
    let schema =
        Object::from_iter([("type".into(), "boolean".into()), ("description".into(), description.into())]);
    Field { name: "picture".into(), required: false, schema }
}

/// A picture, with the words that go with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Picture {
    /// What it shows, where, and the legend's numbers.
    pub caption: String,
    /// Pixels.
    pub width: u32,
    /// Pixels.
    pub height: u32,
    /// Left out in perspective.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub plot: Option<Plot>,
    /// The PNG file, in base64.
    #[schema(value_type = String)]
    pub png: Png,
}

/// Where the ground lies in a picture from above.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Plot {
    /// The north-west and south-east corners of the ground shown.
    #[schema(min_items = 2, max_items = 2)]
    pub rect: [Spot; 2],
    /// Its left, top, right and bottom edges, in pixels.
    #[schema(min_items = 4, max_items = 4)]
    pub pixels: [u32; 4],
}

/// A PNG file's bytes.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Png(pub Vec<u8>);

impl Png {
    pub fn base64(&self) -> String {
        BASE64_STANDARD.encode(&self.0)
    }
}

impl From<Png> for String {
    fn from(png: Png) -> Self {
        png.base64()
    }
}

impl TryFrom<String> for Png {
    type Error = base64::DecodeError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        BASE64_STANDARD.decode(text).map(Self)
    }
}

impl std::fmt::Debug for Png {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "a PNG of {} bytes", self.0.len())
    }
}

/// A picture of a map.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct PictureAnswer {
    #[serde(flatten)]
    pub source: Source,
    #[serde(flatten)]
    pub picture: Picture,
}
