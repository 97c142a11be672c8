use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Cause, Question};
use crate::{
    Problem, Site, Spot,
    edit::{Brush, Figure, Place, Ring, Shape, Shaping},
    map_file::{Family, Mask},
    surface::Source,
    wording::list,
};

/// What an area is like. With no place, it is the whole map.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct StatsQuestion {
    /// The area within radius of [x, z] or a name.
    pub at: Option<Site>,
    /// A line through these [x, z] points or names.
    #[schema(min_items = 1, max_items = 10000)]
    pub along: Option<Vec<Site>>,
    /// Many places, each with figures of its own. A region, a pad, a road or a prop is its own area, and a spot has radius.
    #[schema(min_items = 1, max_items = 100)]
    pub places: Option<Vec<Site>>,
    /// With at: follow a circle of this radius round it, in metres.
    #[schema(exclusive_minimum = 0, maximum = 256_000)]
    pub ring: Option<f64>,
    /// With ring: only from one compass bearing clockwise to another, in degrees. North is 0 and east 90.
    #[schema(min_items = 2, max_items = 2)]
    pub arc: Option<[f64; 2]>,
    /// Curve through the points of along, instead of running straight between them.
    #[serde(default)]
    pub curve: bool,
    /// Metres by which the place's edge wanders. One value gives the same edge in every edit.
    #[schema(default = 0, minimum = 0, maximum = 10000)]
    pub rough: Option<f64>,
    /// Metres round at or along.
    #[schema(default = 5, exclusive_minimum = 0, maximum = 256_000)]
    pub radius: Option<f64>,
    /// The shape round at or along.
    #[schema(default = "circle")]
    pub shape: Option<Shape>,
    /// Within two opposite corners, [x, z] or names.
    #[schema(min_items = 2, max_items = 2)]
    pub rect: Option<[Site; 2]>,
    /// Within these corners, [x, z] or names.
    #[schema(min_items = 3, max_items = 10000)]
    pub polygon: Option<Vec<Site>>,
    /// One of the map's regions.
    pub region: Option<String>,
    /// The whole map.
    #[serde(default)]
    pub all: bool,
    /// All that is outside the place instead.
    #[serde(default)]
    pub invert: bool,
    /// Only where these conditions hold, as in an edit.
    #[serde(rename = "where")]
    pub mask: Option<Mask>,
    /// The steepest ground that can be walked, in degrees.
    #[schema(default = 45, minimum = 0, maximum = 90)]
    pub max_slope: Option<f64>,
    /// Metres of water that can be waded.
    #[schema(default = 0.5, minimum = 0)]
    pub wade: Option<f64>,
}

impl Question for StatsQuestion {
    const NAME: &str = "stats";

    fn check(&self) -> Result<(), Problem> {
        let Some(places) = &self.places else { return self.place().map(drop) };
        let has_another = self.place()?.figure != Figure::All || self.all || self.invert;
        match (places.is_empty(), has_another) {
            (true, _) => Err(Problem::invalid("places is empty: give at least 1")),
            (_, true) => Err(Problem::invalid("places stands alone: leave out invert and any other place")),
            _ => Ok(()),
        }
    }
}

impl StatsQuestion {
    /// The area, as a place with a hard edge.
    pub fn place(&self) -> Result<Place, Problem> {
        let ring = Ring::of(self.ring, self.arc, self.at.is_some())?;
        let mut shaping = Shaping::new(self.curve, self.along.is_some(), self.rough)?;
        let rect = self.rect.as_ref().and_then(|sites| shaping.corners(sites).try_into().ok());
        let polygon = self.polygon.as_ref().map(|sites| shaping.corners(sites));
        let mut line = |sites: &[Site]| shaping.line(sites.iter().cloned().map(Into::into).collect(), ring);
        let figures = [
            ("at", self.at.clone().map(|at| line(&[at]))),
            ("along", self.along.as_deref().map(&mut line)),
            ("rect", rect.map(|corners| Figure::Rect { corners, fade: 0.0 })),
            ("polygon", polygon.map(|corners| Figure::Polygon { corners, fade: 0.0 })),
            ("region", self.region.clone().map(Figure::Region)),
            ("all", self.all.then_some(Figure::All)),
        ];
        let (names, mut given): (Vec<_>, Vec<_>) =
            figures.into_iter().filter_map(|(name, figure)| Some((name, figure?))).unzip();
        let figure = given.pop().unwrap_or(Figure::All);
        let fault = match &figure {
            _ if names.len() > 1 => {
                format!("an area is one place, and this has {}: keep one", list(&names, "and"))
            }
            Figure::Line(points) if points.is_empty() => "along has no points: give at least 1".into(),
            Figure::Polygon { corners, .. } if corners.len() < 3 => {
                "polygon has too few points: give at least 3".into()
            }
            Figure::Rect { .. } | Figure::Polygon { .. } | Figure::Region(_) | Figure::All
                if self.places.is_none()
                    && (self.radius.is_some_and(|it| it != Brush::DEFAULT.radius)
                        || self.shape.is_some_and(|it| it != Brush::DEFAULT.shape)) =>
            {
                "radius and shape go with at or along: leave them out, or give one of those".into()
            }
            _ => {
                shaping.check_edge(&figure)?;
                let (radius, shape) = (self.radius.unwrap_or(5.0), self.shape.unwrap_or(Shape::Circle));
                let brush = Brush { radius, strength: 1.0, falloff: 0.0, shape };
                return Ok(Place { figure, brush, invert: self.invert, mask: self.mask.clone(), shaping });
            }
        };
        Err(Problem::invalid(fault))
    }
}

/// An area in figures, or many places taken together. Shares run from 0 to 1.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct StatsAnswer {
    #[serde(flatten)]
    pub source: Source,
    /// Square metres.
    pub area: f64,
    pub lowest: Extreme,
    pub highest: Extreme,
    pub mean_height: f64,
    /// Degrees.
    pub mean_slope: f64,
    /// Degrees.
    pub steepest: Extreme,
    /// The share in each band of slope, by its upper bound in degrees.
    #[schema(value_type = HashMap<String, f64>)]
    pub slopes: IndexMap<String, f64>,
    /// The share that a character can stand on.
    pub walkable: f64,
    /// The rest, by cause.
    #[schema(value_type = HashMap<String, f64>)]
    pub blocked: IndexMap<Cause, f64>,
    /// The share under any water.
    pub wet: f64,
    /// Metres of water. Left out where all is dry.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub deepest: Option<Extreme>,
    /// The share that each material shows on, largest first.
    #[schema(value_type = HashMap<String, f64>)]
    pub materials: IndexMap<String, f64>,
    /// How many of each family stand there.
    #[schema(value_type = HashMap<String, usize>)]
    pub scatter: IndexMap<Family, usize>,
    /// The props that stand there.
    pub props: Vec<String>,
    /// Every place, if places was given.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub each: Vec<PlaceStats>,
    /// The same in sentences.
    pub text: String,
}

/// One place in brief.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PlaceStats {
    pub place: Site,
    /// Square metres.
    pub area: f64,
    pub lowest: Extreme,
    pub highest: Extreme,
    pub mean_height: f64,
    /// Degrees.
    pub steepest: Extreme,
    pub walkable: f64,
    pub wet: f64,
}

/// The least or the most of something, and where that is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Extreme {
    pub value: f64,
    pub at: Spot,
}
