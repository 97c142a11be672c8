//! The tools that build along a line, whose every point bears on the whole.

use serde::Deserialize;
use utoipa::ToSchema;

use super::{Parameters, feature::check_unmasked, unused};
use crate::{
    Avoided, Problem,
    edit::{Brush, Place},
    json::Object,
    limits,
    map_file::Crossing,
    wording::{count, given},
};

/// An even grade from the first point of along to its last, level across, with square ends.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
pub struct Ramp {
    /// The height at its start. Left out, the ground's.
    #[schema(minimum = -10000, maximum = 10000)]
    pub from: Option<f64>,
    /// The height at its end. Left out, the ground's.
    #[schema(minimum = -10000, maximum = 10000)]
    pub to: Option<f64>,
}

impl Parameters for Ramp {
    fn check(&self, place: Option<&Place>) -> Result<(), Problem> {
        count_points("ramp", place, 2).map(drop)
    }
}

/// A road through the points of along, which stays editable and fits itself to the ground, to other roads and over water.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Road {
    /// Its name among the features. One in use is replaced. Left out, it is named by where it starts.
    pub name: Option<String>,
    /// The steepest that it may climb, in degrees.
    #[schema(default = 12, exclusive_minimum = 0, maximum = 60)]
    pub max_grade: Option<f64>,
    /// The same in percent, instead.
    #[schema(exclusive_minimum = 0, maximum = 173)]
    pub max_grade_percent: Option<f64>,
    /// Its surface.
    #[schema(default = "dirt")]
    pub material: Option<String>,
    /// Metres across its surface. Left out, 2 × radius × (1 − falloff).
    #[schema(exclusive_minimum = 0, maximum = 512_000)]
    pub width: Option<f64>,
    /// A width for each point of along, instead.
    pub widths: Option<Vec<f64>>,
    /// A height for each point of along, or null where it is to follow the ground.
    pub levels: Option<Vec<Option<f64>>>,
    /// For each point of along, the degrees that it leans down to the right.
    pub banking: Option<Vec<f64>>,
    /// The slope of its cuttings and embankments, in degrees.
    #[schema(default = 34, minimum = 5, maximum = 89)]
    pub bank_slope: Option<f64>,
    /// The material of its cuttings and embankments. Left out, the ground's own, or rock on a causeway.
    pub bank_material: Option<String>,
    /// How it crosses water and deep gaps. A causeway fills them, as for a breakwater.
    #[schema(default = "bridge")]
    pub crossing: Option<Crossing>,
    /// Find a line within the grade, with switchbacks if need be. along then gives the ends and any waypoints.
    #[serde(default)]
    pub plan: bool,
    /// With plan: the radius of its tightest turn, in metres. Left out, twice its width.
    #[schema(minimum = 1, maximum = 10000)]
    pub turn_radius: Option<f64>,
    /// With plan: ground to keep off, as discs x,z,radius and rectangles x,z,x,z.
    #[schema(max_items = 1000)]
    pub avoid: Option<Vec<Avoided>>,
    /// The group that it is in.
    pub group: Option<String>,
    /// The game's own data.
    #[schema(value_type = Option<HashMap<String, serde_json::Value>>)]
    pub properties: Option<Object>,
    /// Write heights and paint within radius, and make no feature.
    #[serde(default)]
    pub bake: bool,
}

impl Parameters for Road {
    fn check(&self, place: Option<&Place>) -> Result<(), Problem> {
        let points = count_points("road", place, 2)?;
        if self.max_grade.is_some() && self.max_grade_percent.is_some() {
            return Err(Problem::invalid("a road has one grade: give maxGrade or maxGradePercent"));
        }
        let for_each_point = [
            ("widths", self.widths.is_some()),
            ("levels", self.levels.is_some()),
            ("banking", self.banking.is_some()),
        ];
        if self.bake {
            refuse_given(&for_each_point, BAKED)?;
            let of_features = [
                ("name", self.name.is_some()),
                ("width", self.width.is_some()),
                ("bankSlope", self.bank_slope.is_some_and(|it| it != 34.0)),
                ("bankMaterial", self.bank_material.is_some()),
                ("crossing", self.crossing.is_some_and(|it| it != Crossing::Bridge)),
                ("plan", self.plan),
                ("group", self.group.is_some()),
                ("properties", self.properties.is_some()),
            ];
            refuse_given(&of_features, BAKED)?;
        } else {
            check_unmasked("road", place, "add bake to write its samples")?;
        }
        check_shaping(place, self.plan, &for_each_point)?;
        if self.plan {
            refuse_given(&for_each_point, PLANNED)?;
        } else {
            let of_planning = [("turnRadius", self.turn_radius.is_some()), ("avoid", self.avoid.is_some())];
            refuse_given(&of_planning, "only plan reads it")?;
        }
        check_widths(self.width, self.widths.as_deref(), points)?;
        if let Some(Place { brush, .. }) = place.filter(|_| self.width.is_some() || self.widths.is_some()) {
            let of_the_brush = [
                ("radius", brush.radius != Brush::DEFAULT.radius),
                ("falloff", brush.falloff != Brush::DEFAULT.falloff),
            ];
            refuse_given(&of_the_brush, "the road is given its width")?;
        }
        let levels: Option<Vec<f64>> =
            self.levels.as_ref().map(|levels| levels.iter().map(|it| it.unwrap_or(0.0)).collect());
        check_each("levels", levels.as_deref(), points, [-limits::HEIGHT_METRES, limits::HEIGHT_METRES])?;
        check_each("banking", self.banking.as_deref(), points, limits::BANKING_DEGREES)
    }
}

/// A river through the points of along, source first, which stays editable. It never runs uphill, and joins lakes, rivers and the sea.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct River {
    /// Its name among the features, or with bake among the waters. One in use is replaced.
    pub name: Option<String>,
    /// Metres of water.
    #[schema(default = 1, minimum = 0.01, maximum = 1000)]
    pub depth: Option<f64>,
    /// A depth for each point of along, instead.
    pub depths: Option<Vec<f64>>,
    /// Metres across its mouth. Its source is 0.6 of that. Left out, 1.6 × radius.
    #[schema(exclusive_minimum = 0, maximum = 512_000)]
    pub width: Option<f64>,
    /// A width for each point of along, instead.
    pub widths: Option<Vec<f64>>,
    /// The slope of its banks, in degrees.
    #[schema(default = 34, minimum = 5, maximum = 89)]
    pub bank_slope: Option<f64>,
    /// Its bed.
    #[schema(default = "shallow-bed")]
    pub material: Option<String>,
    /// Follow the ground downhill from the last point given, to the sea, another river or the map's edge.
    #[serde(default)]
    pub plan: bool,
    /// The group that it is in.
    pub group: Option<String>,
    /// The game's own data.
    #[schema(value_type = Option<HashMap<String, serde_json::Value>>)]
    pub properties: Option<Object>,
    /// Write heights, paint and a fixed water within radius, and make no feature.
    #[serde(default)]
    pub bake: bool,
}

impl Parameters for River {
    fn check(&self, place: Option<&Place>) -> Result<(), Problem> {
        let points = count_points("river", place, if self.plan { 1 } else { 2 })?;
        let for_each_point = [("widths", self.widths.is_some()), ("depths", self.depths.is_some())];
        check_shaping(place, self.plan, &for_each_point)?;
        if self.bake {
            refuse_given(&for_each_point, BAKED)?;
            let of_features = [
                ("width", self.width.is_some()),
                ("bankSlope", self.bank_slope.is_some_and(|it| it != 34.0)),
                ("plan", self.plan),
                ("group", self.group.is_some()),
                ("properties", self.properties.is_some()),
            ];
            return refuse_given(&of_features, BAKED);
        }
        check_unmasked("river", place, "add bake to write its samples")?;
        refuse_given(&for_each_point.map(|(name, is_given)| (name, is_given && self.plan)), PLANNED)?;
        let has_radius = place.is_some_and(|place| place.brush.radius != Brush::DEFAULT.radius);
        let has_width = self.width.is_some() || self.widths.is_some();
        refuse_given(&[("radius", has_radius && has_width)], "the river is given its width")?;
        let has_both = self.depths.is_some() && self.depth.is_some_and(|depth| depth != 1.0);
        refuse_given(&[("depth", has_both)], "depths gives each point's")?;
        check_widths(self.width, self.widths.as_deref(), points)?;
        check_each("depths", self.depths.as_deref(), points, limits::DEPTH_METRES)
    }
}

const BAKED: &str = "it belongs to a feature, and bake makes none";
const PLANNED: &str = "plan chooses the points";

fn refuse_given(fields: &[(&str, bool)], why: &str) -> Result<(), Problem> {
    fields.iter().find(|(_, is_given)| *is_given).map_or(Ok(()), |(name, _)| Err(unused(name, why)))
}

fn check_shaping(place: Option<&Place>, plans: bool, for_each_point: &[(&str, bool)]) -> Result<(), Problem> {
    let (is_ring, is_rough) = place.map_or((false, false), |it| (it.shaping.is_ring, it.shaping.rough > 0.0));
    refuse_given(&[("rough", is_rough && plans)], PLANNED)?;
    match is_ring || is_rough {
        true => refuse_given(for_each_point, "ring and rough choose the points"),
        false => Ok(()),
    }
}

fn count_points(tool: &str, place: Option<&Place>, least: usize) -> Result<usize, Problem> {
    place.and_then(Place::stroke).map(<[_]>::len).filter(|&points| points >= least).ok_or_else(|| {
        Problem::invalid(format!(
            "a {tool} follows a line: give along with two points or more, and no invert"
        ))
    })
}

fn check_widths(width: Option<f64>, widths: Option<&[f64]>, points: usize) -> Result<(), Problem> {
    refuse_given(&[("width", width.is_some() && widths.is_some())], "widths gives each point's")?;
    check_each("widths", widths, points, limits::WIDTH_METRES)
}

/// Refuses a list that has not one value in range for each point.
fn check_each(
    name: &str,
    values: Option<&[f64]>,
    points: usize,
    [least, most]: [f64; 2],
) -> Result<(), Problem> {
    let Some(values) = values else { return Ok(()) };
    let detail = match values.iter().find(|value| !(least..=most).contains(*value)) {
        _ if values.len() != points => format!(
            "{name} has {}, and along has {}: give one for each",
            count(values.len(), "value"),
            count(points, "point")
        ),
        Some(&value) => format!("{name} has {}: give numbers from {least} to {most}", given(value)),
        None => return Ok(()),
    };
    Err(Problem::invalid(detail).parameter(name))
}
