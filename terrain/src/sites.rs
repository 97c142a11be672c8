//! Where a named thing is, so that its name can stand for a spot.

use std::fmt;

use spawnite_protocol::{
    OrName, Problem, Site, Spot,
    edit::{Figure, Place},
    surface::StandingProp,
    wording::{near_miss, quoted, unknown},
};

use crate::{
    Map,
    base::Disc,
    curve::curve_through,
    features::{self, Form},
    geometry::{Extent, Position, Segment, Turn, crossing, encloses, sides},
    place::Course,
    solids::{Body, Outline},
    units::exact_millimetres,
};

/// Where names clash, the first of these has it.
pub const TABLES: [&str; 6] = ["props", "regions", "features", "paths", "waters", "groups"];
/// For a place that needs an area, which a marker of the same name does not have.
const AREAS_FIRST: [&str; 6] = ["regions", "features", "props", "paths", "waters", "groups"];
pub const ENDS: [&str; 2] = [".start", ".end"];

/// A spot, with what it names. Lengths are in millimetres.
#[derive(Clone, Debug)]
pub struct Located {
    pub position: Position,
    pub name: Option<String>,
    pub shape: Shape,
}

#[derive(Clone, Debug)]
pub enum Shape {
    /// A bare spot, a marker or a line's end.
    Point,
    /// A solid prop, or the box round a group of props.
    Solid(Outline),
    Region(String, Disc),
    /// A pad or a stamp.
    Area(Disc),
    Line {
        points: Vec<Position>,
        half_width: f64,
    },
    Lake,
}

impl fmt::Display for Located {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.name {
            Some(name) => write!(f, "{} at {}", quoted(name), self.position.spot()),
            None => self.position.spot().fmt(f),
        }
    }
}

/// A site that a question names in `field`, which must be on the map.
pub fn locate(map: &Map, field: &str, site: &Site) -> Result<Located, Problem> {
    locate_among(map, &TABLES, site).map_err(|problem| problem.within(field))
}

/// The same, where a region or a pad goes before a prop of its name.
pub fn locate_area(map: &Map, field: &str, site: &Site) -> Result<Located, Problem> {
    locate_among(map, &AREAS_FIRST, site).map_err(|problem| problem.within(field))
}

/// A site's spot, on the map or off it.
pub fn spot_of(map: &Map, site: &Site) -> Result<Spot, Problem> {
    match site {
        OrName::Given(spot) => Ok(*spot),
        OrName::Name(name) => Ok(named(map, &TABLES, name)?.0.spot()),
    }
}

/// The same for a parameter that may be left out.
pub fn spot_in(map: &Map, field: &str, site: Option<&Site>) -> Result<Option<Spot>, Problem> {
    site.map(|site| spot_of(map, site).map_err(|problem| problem.within(field))).transpose()
}

/// What a pad or a stamp covers.
pub fn area_of_feature(map: &Map, name: &str) -> Option<Disc> {
    match thing(map, "features", name)?.ok()?.1 {
        Shape::Area(disc) => Some(disc),
        _ => None,
    }
}

fn locate_among(map: &Map, tables: &[&str], site: &Site) -> Result<Located, Problem> {
    let (spot, name, shape) = match site {
        OrName::Given(spot) => (*spot, None, Shape::Point),
        OrName::Name(name) => {
            let (position, shape) = named(map, tables, name)?;
            // A road may run off the map, and a region lie across its edge.
            let is_a_prop =
                map.document.props.contains_key(name) && matches!(shape, Shape::Point | Shape::Solid(_));
            let position = if is_a_prop { position } else { map.grid_spec().extent().clamp(position) };
            (position.spot(), Some(name.clone()), shape)
        }
    };
    Ok(Located { position: map.grid_spec().locate(spot)?, name, shape })
}

fn named(map: &Map, tables: &[&str], name: &str) -> Result<(Position, Shape), Problem> {
    let find = |name: &str| {
        let qualified = name.split_once('.').filter(|(table, _)| TABLES.contains(table));
        let mut keys = tables.iter().map(|&table| (table, name)).chain(qualified);
        keys.find_map(|(table, name)| thing(map, table, name))
    };
    if let Some(found) = find(name) {
        return found;
    }
    for (index, suffix) in ENDS.iter().enumerate() {
        match name.strip_suffix(suffix).and_then(find).transpose()? {
            Some((_, Shape::Line { points, .. })) => {
                return Ok((points[index * (points.len() - 1)].rounded(), Shape::Point));
            }
            Some(_) => {
                return Err(Problem::invalid(format!(
                    "{} is no line's end: leave {suffix} out",
                    quoted(name)
                )));
            }
            None => {}
        }
    }
    let names: Vec<&str> =
        tables.iter().flat_map(|&table| map.json()[table].members()).map(|it| it.0).collect();
    Err(Problem::invalid(match near_miss(name, &names).is_some() || (1..=30).contains(&names.len()) {
        true => unknown("name", name, &names),
        false => format!("nothing on the map is named {}: give [x, z]", quoted(name)),
    }))
}

/// None if the table has no such entry.
fn thing(map: &Map, table: &str, name: &str) -> Option<Result<(Position, Shape), Problem>> {
    let fields = &map.document;
    let (found, is_shown) = match table {
        "props" => {
            let prop = map.standing_prop(name, fields.props.get(name)?)?;
            let (position, is_shown) = (Spot::new(prop.position[0], prop.position[2]).into(), !prop.hidden);
            let body = (prop.kind.as_deref() != Some("marker")).then(|| Body::of(prop, map));
            (
                (position, body.filter(|it| it.is_solid).map_or(Shape::Point, |it| Shape::Solid(it.outline))),
                is_shown,
            )
        }
        "regions" => {
            let region = fields.regions.get(name)?;
            let disc = Disc::of(region);
            ((middle_of(&disc), Shape::Region(name.into(), disc)), fields.is_shown(&region.group))
        }
        "features" => {
            let (entry, layout) = (fields.features.get(name)?, map.evaluator.features.named(name).ok()?);
            let area = |disc: Disc| (middle_of(&disc), Shape::Area(disc));
            let round = |centre, radius| area(Disc { centre, radius, fade: 0.0, corners: None });
            let found = match &layout.form {
                Form::Pad(features::Outline::Disc { centre, radius }) => round(*centre, *radius),
                Form::Pad(features::Outline::Polygon(polygon)) => {
                    area(Disc::round(polygon.corners.clone().into(), 0.0))
                }
                Form::Stamp(_) => {
                    round(layout.extent.centre(), (layout.extent.max - layout.extent.min).x / 2.0)
                }
                _ => {
                    let half_widths =
                        layout.line().into_iter().flat_map(|line| line.half_widths.iter().copied());
                    line(layout.course()?, half_widths.reduce(f64::min).unwrap_or(0.0))?
                }
            };
            (found, fields.shows(entry))
        }
        "paths" => {
            let path = fields.paths.get(name)?;
            let points = path.points.iter().map(|&spot| spot.into()).collect();
            (line(points, exact_millimetres(path.half_width))?, fields.is_shown(&path.group))
        }
        "groups" => {
            let members = map.listed_props().filter(|prop| prop.group.as_deref() == Some(name));
            let extent = members.map(|prop| Body::of(prop, map).outline.extent).reduce(Extent::union)?;
            let outline = Outline::rectangle(extent.centre(), (extent.max - extent.min) * 0.5, Turn::by(0.0));
            ((extent.centre(), Shape::Solid(outline)), fields.is_shown(&Some(name.into())))
        }
        _ => {
            let water = fields.waters.get(name)?;
            let points = water.points.iter().flatten().map(|&[x, _, z]| Spot::new(x, z).into()).collect();
            let river = || line(points, exact_millimetres(water.half_width.unwrap_or(0.0)));
            (water.at.map(|at| (at.into(), Shape::Lake)).or_else(river)?, true)
        }
    };
    let hidden = || Problem::invalid(format!("{} is hidden: show its group or its layer", quoted(name)));
    Some(is_shown.then_some((found.0.rounded(), found.1)).ok_or_else(hidden))
}

/// A line, with the spot halfway along it.
fn line(points: Vec<Position>, half_width: f64) -> Option<(Position, Shape)> {
    let (first, distances) = (*points.first()?, Course::distances(&points));
    let half = distances.last()? / 2.0;
    let middle = match distances.partition_point(|&distance| distance < half) {
        0 => first,
        next => Segment { from: points[next - 1], to: points[next] }
            .at((half - distances[next - 1]) / (distances[next] - distances[next - 1])),
    };
    Some((middle, Shape::Line { points, half_width }))
}

/// A spot inside it, though it be a crescent whose centre is not.
fn middle_of(disc: &Disc) -> Position {
    let Some(corners) = disc.corners.as_deref().filter(|corners| !encloses(corners, disc.centre)) else {
        return disc.centre;
    };
    let mut crossings: Vec<f64> = sides(corners).filter_map(|side| crossing(side, disc.centre.z)).collect();
    crossings.sort_by(f64::total_cmp);
    let widest =
        crossings.chunks_exact(2).max_by(|one, other| (one[1] - one[0]).total_cmp(&(other[1] - other[0])));
    widest.map_or(disc.centre, |span| Position { x: span[0].midpoint(span[1]), z: disc.centre.z })
}

/// A place with its names looked up, and its curve drawn.
pub fn resolved(map: &Map, mut place: Place) -> Result<Place, Problem> {
    let mut spots = place.figure.spots_mut();
    for (points, name) in place.shaping.names.drain(..) {
        let at = named(map, &TABLES, &name)?.0;
        spots[points].iter_mut().for_each(|spot| **spot = (Position::from(**spot) + at).spot());
    }
    let Figure::Line(line) = &mut place.figure else { return Ok(place) };
    if std::mem::take(&mut place.shaping.curve) {
        let mut corners = Course::corners(line);
        corners.dedup();
        if corners.len() > 2 {
            let extent = corners.iter().fold(Extent::at(corners[0]), |all, &corner| all.including(corner));
            let spacing =
                (2.0 * map.grid_spec().points().step).max((extent.max - extent.min).length() / 200.0);
            *line = curve_through(&corners, spacing)?.into_iter().map(|at| at.spot().into()).collect();
        }
    }
    Ok(place)
}

/// Whether a prop is where a player starts, by its name or by its type.
pub fn is_a_spawn(prop: &StandingProp) -> bool {
    prop.name.contains("spawn")
        || prop.properties.as_ref().is_some_and(|it| it.get("type").is_some_and(|it| it == "spawn"))
}
