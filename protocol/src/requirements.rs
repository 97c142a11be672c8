//! Questions that stay with a map, each with the answer that it must have.

use std::{fmt, sync::LazyLock};

use serde::{Deserialize, Deserializer, Serialize, de::Error};
use serde_json::{Value, json};
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{RefOr, Schema},
};

use crate::{
    Problem, Spot,
    fields::{schema_from, schema_of},
    json::{self, Object},
    questions::*,
    surface::Source,
    wording::{list, near_miss, number},
};

static SCHEMA: LazyLock<Object> = LazyLock::new(schema_of::<Requirement>);

/// Each question, with what can be required of its answer. The first has a default if it is true or false.
pub const MEASURES: [(&str, &[&str]); 8] = [
    ("route", &["reachable", "length", "grade", "spread"]),
    ("sight", &["visible"]),
    ("profile", &["length", "grade"]),
    ("stats", &["relief", "height", "slope", "walkable", "wet", "area"]),
    ("find", &["count"]),
    ("viewshed", &["share"]),
    ("passage", &["reachable", "width"]),
    ("entrances", &["count", "width"]),
];

/// One question, and what its answer must be. With many pairs or places, that holds for each.
#[derive(Clone, Debug, Deserialize, ToSchema)]
pub struct Requirement {
    pub route: Option<RouteQuestion>,
    pub sight: Option<SightQuestion>,
    pub profile: Option<ProfileQuestion>,
    pub stats: Option<StatsQuestion>,
    pub find: Option<FindQuestion>,
    pub viewshed: Option<ViewshedQuestion>,
    pub passage: Option<PassageQuestion>,
    pub entrances: Option<EntrancesQuestion>,
    /// For route and passage: whether there is a walk.
    #[schema(default = true)]
    pub reachable: Option<bool>,
    /// For sight: whether the target is seen.
    #[schema(default = true)]
    pub visible: Option<bool>,
    /// For route and profile: metres over the ground.
    pub length: Option<Bounds>,
    /// For route and profile: the steepest grade along the way, in percent.
    pub grade: Option<Bounds>,
    /// For route with many pairs: metres between the longest walk and the shortest.
    pub spread: Option<Bounds>,
    /// For stats: metres from the lowest point to the highest.
    pub relief: Option<Bounds>,
    /// For stats: the height of every point.
    pub height: Option<Bounds>,
    /// For stats: the steepest slope, in degrees.
    pub slope: Option<Bounds>,
    /// For stats: the share that can be stood on, from 0 to 1.
    pub walkable: Option<Bounds>,
    /// For stats: the share under water, from 0 to 1.
    pub wet: Option<Bounds>,
    /// For stats: square metres.
    pub area: Option<Bounds>,
    /// For entrances and find: how many there are.
    pub count: Option<Count>,
    /// For viewshed: the share in sight, from 0 to 1.
    pub share: Option<Bounds>,
    /// For passage and entrances: metres across each at its narrowest.
    pub width: Option<Bounds>,
    /// Why the level needs it.
    pub note: Option<String>,
}

impl Requirement {
    /// Refuses all that is wrong whatever the map.
    pub fn read(entry: &Value) -> Result<Self, Problem> {
        let it: Self = json::read_strictly(entry, &SCHEMA)?;
        let has = |key: &str| !entry[key].is_null();
        let asked: Vec<_> = MEASURES.iter().filter(|(question, _)| has(question)).collect();
        let [&(question, own)] = asked[..] else {
            let all = list(&MEASURES.map(|(question, _)| question), "or");
            return Err(Problem::invalid(format!("a requirement asks one question: give one of {all}")));
        };
        let given = || MEASURES.iter().flat_map(|(_, measures)| *measures).filter(|key| has(key));
        let fault = match given().find(|key| !own.contains(key)) {
            Some(stray) => Some(format!("{question} does not measure {stray}: give {}", list(own, "or"))),
            None if it.reachable == Some(false) => given()
                .find(|key| **key != "reachable")
                .map(|key| format!("a walk that must not exist has no {key}: leave one of them out")),
            None if given().next().is_none() && !["reachable", "visible"].contains(&own[0]) => {
                Some(format!("it does not say what {question} must answer: give {}", list(own, "or")))
            }
            None => None,
        };
        fault.map_or(Ok(()), |fault| Err(Problem::invalid(fault)))?;
        for key in given().filter(|key| entry[**key].is_object()) {
            json::read::<Bounds>(&entry[*key])?.check(key).map_err(|problem| problem.within(key))?;
        }
        it.check_question().map_err(|problem| problem.within(question))?;
        Ok(it)
    }

    fn check_question(&self) -> Result<(), Problem> {
        if self.spread.is_some() && self.route.as_ref().is_some_and(|route| route.from.is_some()) {
            return Err(Problem::invalid("spread compares several walks: give pairs or among"));
        }
        self.route.iter().try_for_each(Question::check)?;
        self.sight.iter().try_for_each(Question::check)?;
        self.profile.iter().try_for_each(Question::check)?;
        self.stats.iter().try_for_each(Question::check)
    }

    /// False for an entry of a game that used the key `requirements` for data of its own.
    pub fn is_meant_by(entry: &Value) -> bool {
        let questions = MEASURES.map(|(question, _)| question);
        entry.as_object().is_some_and(|entry| entry.keys().any(|key| near_miss(key, &questions).is_some()))
    }
}

/// The least and the most that a figure may be.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, ToSchema)]
#[serde(expecting = "such as {\"max\": 8}")]
pub struct Bounds {
    pub min: Option<f64>,
    pub max: Option<f64>,
}

impl Bounds {
    pub fn holds(self, figure: f64) -> bool {
        self.min.is_none_or(|min| figure >= min) && self.max.is_none_or(|max| figure <= max)
    }

    fn check(self, measure: &str) -> Result<(), Problem> {
        let is_share = ["walkable", "wet", "share"].contains(&measure);
        let fault = match (self.min, self.max) {
            (None, None) => "it has no bounds: give min, max or both",
            (Some(min), Some(max)) if min > max => "min is above max: swap them",
            (min, max) if is_share && min.into_iter().chain(max).any(|it| it > 1.0) => {
                "a share runs from 0 to 1: write 80% as 0.8"
            }
            _ => return Ok(()),
        };
        Err(Problem::invalid(fault))
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.min.map(number), self.max.map(number)) {
            (Some(min), Some(max)) if min == max => write!(f, "exactly {min}"),
            (Some(min), Some(max)) => write!(f, "from {min} to {max}"),
            (Some(min), None) => write!(f, "at least {min}"),
            (None, max) => write!(f, "at most {}", max.unwrap_or_default()),
        }
    }
}

/// An exact number, or bounds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Count(pub Bounds);

impl<'de> Deserialize<'de> for Count {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let exact =
            value.as_f64().filter(|it| it.fract() == 0.0).map(|it| Bounds { min: Some(it), max: Some(it) });
        let bounds = exact.or_else(|| Bounds::deserialize(&value).ok().filter(|_| value.is_object()));
        bounds.map(Self).ok_or_else(|| D::Error::custom(r#"must be a whole number, or such as {"min": 2}"#))
    }
}

impl ToSchema for Count {}
impl PartialSchema for Count {
    fn schema() -> RefOr<Schema> {
        schema_from(json!({ "anyOf": [{ "type": "integer", "minimum": 0 }, schema_of::<Bounds>()] }))
    }
}

/// A map's requirements, each judged.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct RequirementList {
    #[serde(flatten)]
    pub source: Source,
    pub requirements: Vec<Verdict>,
    /// The same in sentences.
    pub text: String,
}

/// Whether one requirement holds.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Verdict {
    pub name: String,
    /// Its entry in the map.
    #[schema(value_type = Requirement)]
    pub requirement: Value,
    pub holds: bool,
    /// What was measured, or why it fails.
    pub text: String,
    /// Where it fails. If it holds, the spots that it is about.
    pub at: Vec<Spot>,
    /// The walk, the line of sight or the road, if it has one.
    pub line: Vec<Spot>,
}
