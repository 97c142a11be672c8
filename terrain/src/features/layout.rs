//! What follows from a feature's parameters alone, whatever the ground. Lengths are in millimetres.

use std::sync::Arc;

use spawnite_protocol::{
    Problem, Spot,
    edit::{Brush, Figure, Place, Shaping},
    limits,
    map_file::{Crossing, Feature, FeatureTool, Shape},
    wording::{given, name_of},
};

use super::{line::Line, track::Track};
use crate::{
    geometry::{Extent, Position, Turn},
    grid::GridSpec,
    place::{Polygon, Roughness, extent_round},
    units::exact_millimetres,
};

/// The version of the arithmetic in this folder. Stored maps rest on it, so another result needs another version.
pub const VERSION: u32 = 1;
/// A river's width at its source, as a share of that at its mouth.
const SOURCE_WIDTH: f64 = 0.6;
/// A line has no width, so it holds what is within this distance.
const ON_A_LINE: f64 = 500.0;

#[derive(Debug, PartialEq)]
pub struct Layout {
    pub name: String,
    pub entry: Arc<Feature>,
    pub form: Form,
    /// The box round it, without its banks.
    pub extent: Extent,
    /// The prop whose pad it is.
    pub prop: Option<String>,
}

#[derive(Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "a layout is shared, and not moved")]
pub enum Form {
    Road(Line),
    River(Line),
    Pad(Outline),
    /// Where the stamp tool would press it.
    Stamp(Place),
    Line(Track),
}

#[derive(Debug, PartialEq)]
pub enum Outline {
    Disc { centre: Position, radius: f64 },
    Polygon(Polygon),
}

impl Layout {
    pub fn new(name: &str, entry: &Arc<Feature>, spec: GridSpec) -> Result<Self, Problem> {
        if let Some(version) = entry.version.filter(|&version| version != VERSION) {
            return Err(Problem::invalid(format!(
                "its version is {version}, and this spawnited knows only {VERSION}: upgrade spawnited"
            )));
        }
        if entry.tool == FeatureTool::Line && entry.beside.is_some() {
            return Ok(Self::beside(name, entry, None));
        }
        let (place, step) = (place_of(entry)?, spec.points().step);
        let reach = extent_round(&place);
        if reach.min.chebyshev_length().max(reach.max.chebyshev_length()) > 1e4 * limits::CENTER_METRES {
            return Err(Problem::limit("it lies over 10,000 km from the origin: bring its points nearer"));
        }
        check_ranges(entry, spec)?;
        let form = match entry.tool {
            FeatureTool::Road => Form::Road(road(entry, place.brush, step)?),
            FeatureTool::River => Form::River(river(entry, place.brush, step)?),
            FeatureTool::Pad => Form::Pad(roughened(outline(&place)?, place.shaping.rough, step)),
            FeatureTool::Stamp => Form::Stamp(place),
            FeatureTool::Line => Form::Line(Track::along(entry)?),
        };
        let extent = match &form {
            Form::Road(line) | Form::River(line) => line.extent(),
            Form::Pad(Outline::Polygon(polygon)) => polygon.extent(),
            Form::Line(track) => track.extent().unwrap_or(reach),
            _ => reach,
        };
        Ok(Self { name: name.into(), entry: Arc::clone(entry), form, extent, prop: None })
    }

    /// A line beside a road. Without its road it runs nowhere.
    pub fn beside(name: &str, entry: &Arc<Feature>, road: Option<&Line>) -> Self {
        let track = road.map(|road| Track::beside(entry, road)).unwrap_or_default();
        let extent = track.extent().unwrap_or(Extent::at(Position::default()));
        Self { name: name.into(), entry: Arc::clone(entry), form: Form::Line(track), extent, prop: None }
    }

    /// Points along a road, a river or a line.
    pub fn course(&self) -> Option<Vec<Position>> {
        match &self.form {
            Form::Line(track) => Some(track.points()).filter(|points| !points.is_empty()),
            _ => self.line().map(|line| line.stations.clone()),
        }
    }

    pub fn line(&self) -> Option<&Line> {
        match &self.form {
            Form::Road(line) | Form::River(line) => Some(line),
            _ => None,
        }
    }

    /// Whether a position lies on it. Its banks do not count.
    pub fn covers(&self, position: Position) -> bool {
        self.extent.distance(position) <= if matches!(self.form, Form::Line(_)) { ON_A_LINE } else { 0.0 }
            && match &self.form {
                Form::Road(line) | Form::River(line) => line.covering(position, 0.0).is_some(),
                Form::Pad(Outline::Disc { centre, radius }) => (position - *centre).length() <= *radius,
                Form::Pad(Outline::Polygon(polygon)) => polygon.weight(position) > 0.0,
                Form::Stamp(Place { figure: Figure::Line(line), brush, .. })
                    if line.len() == 1 && brush.shape == Shape::Circle =>
                {
                    (position - line[0].spot.into()).length() <= exact_millimetres(brush.radius)
                }
                Form::Stamp(_) => true,
                Form::Line(track) => track.distance(position) <= ON_A_LINE,
            }
    }

    /// The steepest that a road may climb, in degrees.
    pub fn max_degrees(&self) -> f64 {
        degrees_of(self.entry.max_grade, self.entry.max_grade_percent)
    }

    /// The name of its surface's material, if it has one.
    pub fn material(&self) -> Option<&str> {
        self.entry.material.as_deref().filter(|_| self.entry.tool != FeatureTool::Stamp).or(match self.form {
            Form::Road(_) => Some("dirt"),
            Form::River(_) => Some("shallow-bed"),
            _ => None,
        })
    }

    /// That of its banks. With none given, only those of a causeway have one.
    pub fn bank_material(&self) -> Option<&str> {
        match self.form {
            Form::Road(_) if self.entry.crossing == Some(Crossing::Causeway) => {
                self.entry.bank_material.as_deref().or(Some("rock"))
            }
            Form::Road(_) | Form::Pad(_) => self.entry.bank_material.as_deref(),
            _ => None,
        }
    }

    /// A value for each station of its line, from a list that a merge may have left short or long.
    pub fn along_line(&self, values: Option<&[f64]>, default: f64) -> Vec<f64> {
        self.line().map_or_else(Vec::new, |line| line.spread(&padded(values, default, line.corners.len())))
    }
}

/// A road's grade, from its `maxGrade` or its `maxGradePercent`.
pub fn degrees_of(degrees: Option<f64>, percent: Option<f64>) -> f64 {
    degrees.or(percent.map(|it| libm::atan(it / 100.0).to_degrees())).unwrap_or(12.0)
}

/// Rise over run, for a slope in degrees.
pub fn tangent(degrees: f64) -> f64 {
    (libm::tan(degrees.to_radians()) * 1e12).round() / 1e12
}

pub fn place_of(entry: &Feature) -> Result<Place, Problem> {
    let (line, fade) =
        (|spots: &[Spot]| spots.iter().map(|&it| it.into()).collect(), entry.fade.unwrap_or(0.0));
    let mut figures = [
        entry.at.map(|at| Figure::Line(line(&[at]))),
        entry.along.as_deref().map(|along| Figure::Line(line(along))),
        entry.rect.map(|corners| Figure::Rect { corners, fade }),
        entry.polygon.clone().map(|corners| Figure::Polygon { corners, fade }),
    ]
    .into_iter()
    .flatten();
    let (Some(figure), None) = (figures.next(), figures.next()) else {
        let tool = name_of(&entry.tool);
        return Err(Problem::invalid(format!("a {tool} has one place: give it at, along, rect or polygon")));
    };
    let Brush { radius, strength, falloff, shape } = Brush::DEFAULT;
    let brush = Brush {
        radius: entry.radius.unwrap_or(radius),
        strength: entry.strength.unwrap_or(strength),
        falloff: entry.falloff.unwrap_or(falloff),
        shape: entry.shape.unwrap_or(shape),
    };
    let shaping = Shaping { rough: entry.rough.unwrap_or(0.0), ..Shaping::default() };
    Ok(Place { figure, brush, invert: false, mask: None, shaping })
}

/// The bounds that the file's schema cannot state.
fn check_ranges(entry: &Feature, spec: GridSpec) -> Result<(), Problem> {
    let levels: Vec<f64> = entry.levels.iter().flatten().flatten().copied().collect();
    let widest = [limits::WIDTH_METRES[0], 2.0 * limits::radius_metres(spec.cell())];
    let lists = [
        ("rough", entry.rough.as_slice(), [0.0, limits::radius_metres(spec.cell())]),
        ("width", entry.width.as_slice(), widest),
        ("widths", entry.widths.as_deref().unwrap_or_default(), widest),
        ("depths", entry.depths.as_deref().unwrap_or_default(), limits::DEPTH_METRES),
        ("banking", entry.banking.as_deref().unwrap_or_default(), limits::BANKING_DEGREES),
        ("levels", &levels, [-limits::HEIGHT_METRES, limits::HEIGHT_METRES]),
    ];
    lists.into_iter().try_for_each(|(name, values, [least, most])| {
        values.iter().find(|value| !(least..=most).contains(*value)).map_or(Ok(()), |&value| {
            Err(Problem::limit(format!("{name} has {}: give numbers from {least} to {most}", given(value))))
        })
    })
}

fn padded(values: Option<&[f64]>, default: f64, count: usize) -> Vec<f64> {
    let values = values.unwrap_or_default();
    (0..count).map(|index| values.get(index).or(values.last()).copied().unwrap_or(default)).collect()
}

fn line_of(entry: &Feature, width: f64, step: f64) -> Result<Line, Problem> {
    let along = entry.along.as_deref().unwrap_or_default();
    let widths = padded(entry.widths.as_deref(), entry.width.unwrap_or(width), along.len());
    Line::through(along, &widths.iter().map(|&it| exact_millimetres(it) / 2.0).collect::<Vec<_>>(), step)
}

pub fn road_width(brush: Brush) -> f64 {
    2.0 * brush.radius * (1.0 - brush.falloff).max(0.25)
}

fn road(entry: &Feature, brush: Brush, step: f64) -> Result<Line, Problem> {
    line_of(entry, road_width(brush), step)
}

fn river(entry: &Feature, brush: Brush, step: f64) -> Result<Line, Problem> {
    let mut line = line_of(entry, 1.6 * brush.radius, step)?;
    let length = line.length();
    for (half_width, distance) in line.half_widths.iter_mut().zip(&line.distances) {
        if entry.widths.is_none() {
            *half_width = (*half_width * (SOURCE_WIDTH + (1.0 - SOURCE_WIDTH) * distance / length)).round();
        }
    }
    Ok(line)
}

fn outline(place: &Place) -> Result<Outline, Problem> {
    let polygon = |corners: Vec<Position>| Ok(Outline::Polygon(Polygon { corners, fade: 0.0 }));
    match &place.figure {
        Figure::Line(line) if line.len() == 1 && place.brush.shape == Shape::Circle => {
            Ok(Outline::Disc { centre: line[0].spot.into(), radius: exact_millimetres(place.brush.radius) })
        }
        Figure::Line(line) if line.len() == 1 => polygon(
            Extent::at(line[0].spot.into()).grown(exact_millimetres(place.brush.radius)).corners().into(),
        ),
        Figure::Rect { corners: [one, other], .. } => {
            polygon(Extent::at((*one).into()).including((*other).into()).corners().into())
        }
        Figure::Polygon { corners, .. } => polygon(corners.iter().map(|&corner| corner.into()).collect()),
        _ => Err(Problem::invalid("a pad is an area, not a line: give it at, rect or polygon")),
    }
}

fn roughened(outline: Outline, rough: f64, step: f64) -> Outline {
    let corners = match outline {
        _ if rough == 0.0 => return outline,
        Outline::Disc { centre, radius } => (0..48)
            .map(|it| centre + Turn::by(f64::from(it) * 7.5).apply(Position { x: radius, z: 0.0 }))
            .collect(),
        Outline::Polygon(polygon) => polygon.corners,
    };
    Outline::Polygon(Polygon { corners: Roughness::new(rough).outline(&corners, step), fade: 0.0 })
}
