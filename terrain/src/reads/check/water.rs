//! What lies under water and should not, and lakes and rivers that the ground has spoilt.

use serde_json::{Value, json};
use spawnite_protocol::{
    Spot,
    map_file::Path,
    reads::Finding,
    wording::{number, quoted},
};

use super::{
    fixes::{Defect, Edits, first_that_works, setting},
    paths::{along_of, corners, line_of},
};
use crate::{
    Map,
    geometry::{Position, Segment, Turn},
    place::Course,
    questions::nearest_dry,
    units::{exact_millimetres, json_number, to_the_millimetre},
    waters::Body,
};

/// How far over the water a causeway stands, in millimetres.
const FREEBOARD: f64 = 300.0;
/// How far under its surface a dammed river is dug out.
const DREDGED: f64 = 800.0;

pub fn under_water(map: &Map) -> impl Iterator<Item = Defect<'_>> {
    let fields = &map.document;
    let warning = move |what: String, at: Spot, height: f64, fix: &str| {
        let (name, surface) = surface_at(map, at.into());
        let depth = surface / 1000.0 - height;
        let water = name.map_or("the sea".into(), quoted);
        let detail = format!(
            "{what} is {} m under water at {at}: {fix}, raise the ground or lower {water}",
            number(depth)
        );
        (depth > 0.0005).then(|| Finding::warning("under-water", detail))
    };
    let views = fields.views.iter().filter_map(move |(name, view)| {
        let [x, y, z] = view.target;
        let ground =
            map.grid_spec().locate(Spot::new(x, z)).map_or(y, |position| map.height_at(position) / 1000.0);
        let what = format!("the target of view {}", quoted(name));
        Some(Defect::new(warning(what, Spot::new(x, z), ground, "aim it elsewhere")?, move || {
            let dry = nearest_dry(map, Spot::new(x, z).into())?;
            let target = [dry.x, map.height_at(dry).round(), dry.z].map(|it| json_number(it / 1000.0));
            first_that_works(map, [vec![setting(&["views", name, "target"], json!(target))]], |_| true)
        }))
    });
    let paths = fields.shown_paths().filter_map(move |(name, path)| {
        let (height, at) = lowest_on(map, path)?;
        let finding = warning(
            format!("path {}", quoted(name)),
            at.rounded().spot(),
            height / 1000.0,
            "move its points",
        )?;
        Some(Defect::new(finding, move || {
            let is_mended = |after: &Map| {
                lowest_on(after, path).is_none_or(|(height, at)| height >= surface_at(after, at).1)
            };
            first_that_works(map, [causeways(map, path)], is_mended)
        }))
    });
    let props = map.placed_props().filter(|prop| prop.grounded).filter_map(move |prop| {
        let [x, y, z] = prop.position;
        Some(Defect::new(
            warning(format!("prop {}", quoted(&prop.name)), Spot::new(x, z), y, "move it")?,
            move || {
                let position = nearest_dry(map, Spot::new(x, z).into())?.json();
                let edit = json!({ "tool": "place", "props": [{ "name": prop.name, "position": position }] });
                first_that_works(map, [vec![edit]], |_| true)
            },
        ))
    });
    views.chain(paths).chain(props)
}

/// Raises each stretch of a path that has water on it or beside it.
fn causeways(map: &Map, path: &Path) -> Edits {
    let (half_width, step) = (exact_millimetres(path.half_width), map.grid_spec().points().step);
    let water_near = |&at: &Position| {
        let offsets = (0..8).map(|eighth| Turn::by(45.0 * f64::from(eighth)));
        let round = offsets
            .map(|turn| map.grid_spec().extent().clamp(at + turn.apply(Position { x: half_width, z: 0.0 })));
        let wet = round.chain([at]).map(|it| (surface_at(map, it).1, map.height_at(it)));
        wet.filter(|(surface, ground)| surface > ground).map(|(surface, _)| surface).reduce(f64::max)
    };
    let line: Vec<(Position, Option<f64>)> =
        line_of(map, path).iter().map(|at| (*at, water_near(at))).collect();
    let causeway = |run: &[(Position, Option<f64>)]| {
        let level = run.iter().filter_map(|it| it.1).reduce(f64::max)? + FREEBOARD;
        let along = along_of(&corners(&run.iter().map(|it| it.0).collect::<Vec<_>>()));
        let [level, radius] =
            [level, 2.0 * (half_width + 1.5 * step)].map(|it| json_number(to_the_millimetre(it / 1000.0)));
        Some(
            json!({ "tool": "flatten", "along": along, "radius": radius, "level": level, "direction": "raise" }),
        )
    };
    line.chunk_by(|one, other| one.1.is_some() == other.1.is_some()).filter_map(causeway).collect()
}

/// The highest water at a position, with its name unless it is the sea.
fn surface_at(map: &Map, position: Position) -> (Option<&str>, f64) {
    let sea = f64::from(map.sea().0);
    map.water_at(position)
        .filter(|(_, level)| *level > sea)
        .map_or((None, sea), |(name, level)| (Some(name), level))
}

/// The ground on a path's line and its two edges that is deepest under water, or nearest it, and where that is.
fn lowest_on(map: &Map, path: &Path) -> Option<(f64, Position)> {
    let (points, half_width) = (map.grid_spec().points(), exact_millimetres(path.half_width));
    let legs = path.points.iter().zip(path.points.iter().skip(1).chain(path.points.last()));
    let places = legs.flat_map(|(&from, &to)| {
        let leg = Segment { from: from.into(), to: to.into() };
        let (run, length) = (leg.to - leg.from, leg.length());
        let aside = Position { x: -run.z, z: run.x } * (half_width / length.max(1.0));
        let steps = (length / points.step * 2.0).clamp(1.0, 4.0 * points.size.longer() as f64) as usize;
        (0..=steps)
            .map(move |step| leg.at(step as f64 / steps as f64))
            .flat_map(move |at| [at, at + aside, at - aside])
    });
    let on_map = places.filter(|&at| points.map_extent.distance(at) == 0.0);
    let over_water = on_map.map(|at| (map.height_at(at) - surface_at(map, at).1, at));
    over_water.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, at)| (map.height_at(at), at))
}

/// Lakes that spill or are dry, and rivers that are dammed.
pub fn spoilt(map: &Map) -> Vec<Defect<'_>> {
    let mend = |(name, finding, edit): (&'_ String, Finding, Option<Value>)| {
        let name = name.clone();
        Defect::new(finding, move || {
            let is_mended = |after: &Map| faults_of_waters(after).iter().all(|it| *it.0 != name);
            first_that_works(map, edit.map(|edit| vec![edit]), is_mended)
        })
    };
    faults_of_waters(map).into_iter().map(mend).collect()
}

/// Each with an edit that may mend it.
fn faults_of_waters(map: &Map) -> Vec<(&String, Finding, Option<Value>)> {
    let bodies = map.wet().into_iter().flat_map(|wet| map.evaluator.waters.0.iter().zip(&wet.bodies));
    let mut faults = Vec::new();
    for ((name, body), (_, flood)) in bodies {
        let shown = quoted(name);
        let (code, detail, edit) = match (body, flood) {
            (Body::Lake { level, .. }, Some(flood)) if flood.spill.is_some() => {
                let (spill, brim) = (flood.spill.unwrap_or_default().spot(), flood.level);
                let detail = format!(
                    "lake {shown} spills at {spill}, and so stands at {brim} instead of {level}: raise the ground there, or lower its level"
                );
                (
                    "lake-spills",
                    detail,
                    Some(json!({ "tool": "lake", "name": name, "level": json_number(brim.metres()) })),
                )
            }
            (Body::Lake { at, level, .. }, Some(flood)) if flood.wet_points == 0 => {
                let at = at.spot();
                let detail = format!(
                    "lake {shown} is dry, since the ground at {at} is above {level}: move it, or drain it"
                );
                ("dry-water", detail, None)
            }
            (Body::River { course, .. }, _) => {
                let mut on_map = course
                    .points
                    .iter()
                    .zip(&course.levels)
                    .filter(|(at, _)| map.grid_spec().locate(at.spot()).is_ok());
                let Some((at, _)) = on_map.find(|&(&at, &level)| map.height_at(at) >= level) else {
                    continue;
                };
                let detail = format!(
                    "river {shown} runs under the ground at {}: dig it again, or drain it",
                    at.spot()
                );
                ("dry-water", detail, Some(dredging(map, course)))
            }
            _ => continue,
        };
        faults.push((name, Finding::warning(code, detail), edit));
    }
    faults
}

/// Cuts through whatever stands in a river's bed, and leaves its water as it is.
fn dredging(map: &Map, course: &Course) -> Value {
    let line: Vec<(Position, f64)> =
        course.points.iter().copied().zip(course.levels.iter().copied()).collect();
    let is_dammed = |&(at, level): &(Position, f64)| {
        map.grid_spec().locate(at.spot()).is_ok() && map.height_at(at) >= level
    };
    let first = line.iter().position(is_dammed).unwrap_or(0).saturating_sub(1);
    let last = (line.iter().rposition(is_dammed).unwrap_or(0) + 1).min(line.len() - 1);
    let [from, to, radius] = [line[first].1 - DREDGED, line[last].1 - DREDGED, course.radius];
    let [from, to, radius] = [from, to, radius].map(|it| json_number(to_the_millimetre(it / 1000.0)));
    let along = along_of(&corners(&course.points[first..=last]));
    json!({ "tool": "ramp", "along": along, "radius": radius, "from": from, "to": to })
}
