use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::{Ring, Shaping};
use crate::{
    Problem, Site, Spot, StrokePoint, StrokeSite, conform,
    fields::schema_of,
    json::{self, Object},
    limits,
    map_file::{Mask, Shape},
    wording::{self, list},
};

/// Where a tool works, and how strongly.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub figure: Figure,
    pub brush: Brush,
    /// Work on all that is outside the figure instead.
    pub invert: bool,
    /// Judged on the ground as the edit found it.
    pub mask: Option<Mask>,
    pub shaping: Shaping,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    /// A stroke of the brush. A single dab is a line of one point.
    Line(Vec<StrokePoint>),
    Rect {
        corners: [Spot; 2],
        fade: f64,
    },
    Polygon {
        corners: Vec<Spot>,
        fade: f64,
    },
    Region(String),
    All,
}

impl Figure {
    /// Its points, or its corners.
    pub fn spots_mut(&mut self) -> Vec<&mut Spot> {
        match self {
            Self::Line(points) => points.iter_mut().map(|point| &mut point.spot).collect(),
            Self::Rect { corners, .. } => corners.iter_mut().collect(),
            Self::Polygon { corners, .. } => corners.iter_mut().collect(),
            Self::Region(_) | Self::All => Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Brush {
    pub radius: f64,
    pub strength: f64,
    pub falloff: f64,
    pub shape: Shape,
}

impl Brush {
    pub const DEFAULT: Self = Self { radius: 5.0, strength: 1.0, falloff: 0.5, shape: Shape::Circle };
}

impl Place {
    /// Refuses a radius or a fade too large for a map with cells of this many metres.
    pub fn check_limits(&self, cell: f64) -> Result<(), Problem> {
        if let Figure::Rect { fade, .. } | Figure::Polygon { fade, .. } = self.figure {
            check_distance_limit("fade", fade, cell)?;
        }
        check_distance_limit("rough", self.shaping.rough, cell)?;
        check_distance_limit("radius", self.brush.radius, cell)
    }

    /// The points of the stroke, when the brush is drawn along them rather than kept off them.
    pub fn stroke(&self) -> Option<&[StrokePoint]> {
        match &self.figure {
            Figure::Line(points) if !self.invert => Some(points),
            _ => None,
        }
    }
}

/// A place as it is sent.
#[derive(Deserialize, ToSchema)]
pub(super) struct PlaceFields {
    /// One dab of the brush at [x, z], in metres from the origin, or at a named thing. x runs east and z south.
    at: Option<StrokeSite>,
    /// A stroke through these [x, z] points or names, dabbing every quarter radius and at its end. A third number is pen pressure.
    #[schema(min_items = 1, max_items = 10000)]
    along: Option<Vec<StrokeSite>>,
    /// The rectangle between two opposite corners, [x, z] or names, edges included.
    #[schema(min_items = 2, max_items = 2)]
    rect: Option<Vec<Site>>,
    /// The area inside these corners, [x, z] or names, edges included.
    #[schema(min_items = 3, max_items = 10000)]
    polygon: Option<Vec<Site>>,
    /// One of the map's regions, by name.
    region: Option<String>,
    /// The whole map.
    #[serde(default)]
    all: bool,
    /// Work on all that is outside the place instead.
    #[serde(default)]
    invert: bool,
    /// With at: follow a circle of this radius round it, in metres.
    #[schema(exclusive_minimum = 0, maximum = 256_000)]
    ring: Option<f64>,
    /// With ring: only from one compass bearing clockwise to another, in degrees. North is 0 and east 90.
    #[schema(min_items = 2, max_items = 2)]
    arc: Option<[f64; 2]>,
    /// Curve through the points of along, instead of running straight between them.
    #[serde(default)]
    curve: bool,
    /// Metres by which the place's edge wanders. One value gives the same edge in every edit.
    #[schema(default = 0, minimum = 0, maximum = 10000)]
    rough: Option<f64>,
    /// Metres over which a rect or a polygon eases out beyond its edge.
    #[schema(default = 0, minimum = 0, maximum = 256_000)]
    fade: Option<f64>,
    /// The brush's radius in metres.
    #[schema(default = 5, exclusive_minimum = 0, maximum = 256_000)]
    radius: Option<f64>,
    /// How much of the tool's effect applies, above 0 and up to 1.
    #[schema(default = 1, exclusive_minimum = 0, maximum = 1)]
    strength: Option<f64>,
    /// The outer share of the radius over which the brush eases out: 0 is a hard edge, 1 a soft peak.
    #[schema(default = 0.5, minimum = 0, maximum = 1)]
    falloff: Option<f64>,
    /// The brush's shape.
    #[schema(default = "circle")]
    shape: Option<Shape>,
    /// Work only where all these conditions hold, on the ground as it was before the edit, such as
    /// {"steeperThan": 30, "above": 4} or {"material": "sand"}.
    #[serde(rename = "where")]
    mask: Option<Mask>,
}

impl Place {
    pub(super) fn read(fields: &Value) -> Result<Self, Problem> {
        static SCHEMA: LazyLock<Object> = LazyLock::new(schema_of::<PlaceFields>);
        let only = |keys: &[&str]| {
            Value::from_iter(keys.iter().filter_map(|&key| Some((key, fields.get(key)?.clone()))))
        };
        json::refuse_stray_keys(&only(&["where"]), &SCHEMA)?;
        let place = json::read::<PlaceFields>(fields)?.try_into()?;
        conform::check_bounds(&only(&["where", "ring", "rough"]), &SCHEMA)?;
        Ok(place)
    }
}

impl TryFrom<PlaceFields> for Place {
    type Error = Problem;

    fn try_from(fields: PlaceFields) -> Result<Self, Problem> {
        let brush = Brush {
            radius: fields.radius.unwrap_or(Brush::DEFAULT.radius),
            strength: fields.strength.unwrap_or(Brush::DEFAULT.strength),
            falloff: fields.falloff.unwrap_or(Brush::DEFAULT.falloff),
            shape: fields.shape.unwrap_or(Brush::DEFAULT.shape),
        };
        check_distance("radius", brush.radius)?;
        if brush.strength <= 0.0 || brush.strength > 1.0 {
            let strength = wording::given(brush.strength);
            return Err(Problem::invalid(format!(
                "strength is {strength}: give a number above 0 and up to 1"
            )));
        }
        if !(0.0..=1.0).contains(&brush.falloff) {
            let falloff = wording::given(brush.falloff);
            return Err(Problem::invalid(format!("falloff is {falloff}: give a number from 0 to 1")));
        }
        let mut shaping = Shaping::new(fields.curve, fields.along.is_some(), fields.rough)?;
        let (invert, mask, figure) = (fields.invert, fields.mask.clone(), fields.into_figure(&mut shaping)?);
        shaping.check_edge(&figure)?;
        Ok(Self { figure, brush, invert, mask, shaping })
    }
}

impl PlaceFields {
    fn into_figure(self, shaping: &mut Shaping) -> Result<Figure, Problem> {
        self.check_one_figure()?;
        let ring = Ring::of(self.ring, self.arc, self.at.is_some())?;
        let fade = self.fade.unwrap_or(0.0);
        if fade != 0.0 {
            check_distance("fade", fade)?;
            if self.rect.is_none() && self.polygon.is_none() {
                return Err(Problem::invalid(
                    "fade goes with rect or polygon: a brush eases out by falloff, and a region by its own fade",
                ));
            }
        }
        Ok(if let Some(points) = self.along.or(self.at.map(|at| vec![at])) {
            check_count("along", points.len(), 1)?;
            shaping.line(points, ring)
        } else if let Some(corners) = self.rect {
            let wrong = |_| Problem::invalid("rect must be two opposite corners, such as [[-5, -5], [5, 5]]");
            Figure::Rect { corners: shaping.corners(&corners).try_into().map_err(wrong)?, fade }
        } else if let Some(corners) = self.polygon {
            check_count("polygon", corners.len(), 3)?;
            Figure::Polygon { corners: shaping.corners(&corners), fade }
        } else {
            self.region.map_or(Figure::All, Figure::Region)
        })
    }

    fn check_one_figure(&self) -> Result<(), Problem> {
        let figures = [
            ("at", self.at.is_some()),
            ("along", self.along.is_some()),
            ("rect", self.rect.is_some()),
            ("polygon", self.polygon.is_some()),
            ("region", self.region.is_some()),
            ("all", self.all),
        ];
        let given: Vec<&str> = figures.iter().filter(|(_, given)| *given).map(|(name, _)| *name).collect();
        match given.len() {
            1 => Ok(()),
            0 => Err(Problem::invalid(
                "the edit has no place: give one of at, along, rect, polygon, region or all",
            )),
            _ => Err(Problem::invalid(format!(
                "an edit has one place, and this has {}: keep one",
                list(&given, "and")
            ))),
        }
    }
}

pub(super) fn check_distance(name: &str, metres: f64) -> Result<(), Problem> {
    if metres > 0.0 {
        return Ok(());
    }
    Err(Problem::invalid(format!("{name} is {}: give a distance above 0, in metres", wording::given(metres))))
}

/// The limit grows with the cell, so it is checked once the map is known.
pub(super) fn check_distance_limit(name: &str, metres: f64, cell: f64) -> Result<(), Problem> {
    let (shown, most) = (wording::given(metres), limits::radius_metres(cell));
    if metres <= most {
        return Ok(());
    }
    Err(Problem::limit(format!("{name} is {shown} m, over this map's limit of {most} m: give a smaller one")))
}

fn check_count(name: &str, points: usize, least: usize) -> Result<(), Problem> {
    let most = limits::POINTS;
    if points < least {
        Err(Problem::invalid(format!("{name} has too few points, {points}: give at least {least}")))
    } else if points > most {
        Err(Problem::limit(format!(
            "{name} has {points} points, over the limit of {most}: split it into several edits"
        )))
    } else {
        Ok(())
    }
}
