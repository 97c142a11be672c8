//! Paths that are too steep to walk.

use std::ops::Range;

use serde_json::{Value, json};
use spawnite_protocol::{
    map_file::Path,
    reads::Finding,
    wording::{count, number, quoted},
};

use super::fixes::{Defect, Edits, first_that_works};
use crate::{
    Map,
    geometry::{Position, Segment},
    place::Course,
    questions::{format_height, grade, spot},
    surface::slope_squared,
    units::{exact_millimetres, json_number, to_the_millimetre},
    walking::{Relief, Walker},
};

/// The grades that a mended stretch is planned to, in turn.
const GRADES: [f64; 3] = [0.7, 0.5, 0.3];

/// Positions along a path's line, half a cell apart at most, as far as it is on the map.
pub fn line_of(map: &Map, path: &Path) -> Vec<Position> {
    let points = map.grid_spec().points();
    let legs = path.points.iter().zip(path.points.iter().skip(1).chain(path.points.last()));
    let positions = legs.flat_map(|(&from, &to)| {
        let leg = Segment { from: from.into(), to: to.into() };
        let steps = (leg.length() / points.step * 2.0).ceil().clamp(1.0, 4.0 * points.size.longer() as f64);
        (0..steps as usize).map(move |step| leg.at(step as f64 / steps))
    });
    let mut line: Vec<Position> = positions.filter(|&at| points.map_extent.distance(at) == 0.0).collect();
    line.dedup();
    line
}

/// The places on a line that are too steep, each with its squared rise over run.
fn too_steep(map: &Map, line: &[Position]) -> Vec<(usize, f64)> {
    let (mut relief, limit) = (Relief::new(map), slope_squared(Walker::default().max_slope));
    line.iter().map(|&at| relief.slope_squared(at)).enumerate().filter(|(_, it)| *it > limit).collect()
}

pub fn steep(map: &Map) -> impl Iterator<Item = Defect<'_>> {
    map.document.shown_paths().filter_map(move |(name, path)| {
        let line = line_of(map, path);
        let places = too_steep(map, &line);
        let &(worst, slope_squared) = places.iter().max_by(|one, other| one.1.total_cmp(&other.1))?;
        let runs = places.chunk_by(|one, other| other.0 - one.0 <= 4);
        let stretches: Vec<Range<usize>> = runs.map(|run| run[0].0..run[run.len() - 1].0).collect();
        let elsewhere = (stretches.len() > 1).then(|| format!(", and is too steep in {}", count(stretches.len() - 1, "more place")));
        let detail = format!(
            "path {} reaches {} at {}, at a height of {}, and a character climbs {}°{}: ease the ground, or move its points",
            quoted(name),
            grade(slope_squared.sqrt()),
            spot(line[worst]),
            format_height(map.height_at(line[worst]) / 1000.0),
            number(Walker::default().max_slope),
            elsewhere.unwrap_or_default(),
        );
        Some(Defect::new(Finding::warning("steep-path", detail), move || {
            let plans = GRADES.into_iter().map(|grade| ramps(map, path, &line, &stretches, grade));
            first_that_works(map, plans, |after| too_steep(after, &line).is_empty())
        }))
    })
}

/// A ramp along each stretch, drawn out both ways until it is gentle enough.
fn ramps(map: &Map, path: &Path, line: &[Position], stretches: &[Range<usize>], grade: f64) -> Edits {
    let (distances, last, step) = (Course::distances(line), line.len() - 1, map.grid_spec().points().step);
    let excess = |span: &Range<usize>| {
        let rise = map.height_at(line[span.end]) - map.height_at(line[span.start]);
        rise.abs() - grade * (distances[span.end] - distances[span.start])
    };
    let wider = |span: Range<usize>, by| span.start.saturating_sub(by)..(span.end + by).min(last);
    let mut spans: Vec<Range<usize>> = Vec::new();
    for stretch in stretches {
        let mut span = wider(stretch.clone(), 4);
        loop {
            if let Some(earlier) = spans.pop_if(|earlier| earlier.end >= span.start) {
                span = earlier.start.min(span.start)..earlier.end.max(span.end);
            } else if excess(&span) > 0.0 && span != (0..last) {
                span = wider(span, 1);
            } else {
                break spans.push(span);
            }
        }
    }

    let radius = (2.0 * exact_millimetres(path.half_width)).max(4.0 * step);
    let ramp = |span: Range<usize>| {
        let mut along = corners(&line[span.start..=span.end]);
        let mut levels = [span.start, span.end].map(|end| map.height_at(line[end]));
        // The whole path is too short for its climb, so its high end comes down.
        levels[usize::from(levels[1] > levels[0])] -= excess(&span).max(0.0);
        // A ramp ends square, which must not be under the path's own end.
        let beyond = |end: Position, inner: Position| {
            end + (end - inner) * (2.0 * step / (end - inner).length().max(1.0))
        };
        let tail = along.len() - 1;
        if span.start == 0 {
            along[0] = beyond(along[0], along[tail.min(1)]);
        }
        if span.end == last {
            along[tail] = beyond(along[tail], along[tail.saturating_sub(1)]);
        }
        let [from, to, radius] =
            [levels[0], levels[1], radius].map(|it| json_number(to_the_millimetre(it / 1000.0)));
        json!({ "tool": "ramp", "along": along_of(&along), "radius": radius, "from": from, "to": to })
    };
    spans.into_iter().map(ramp).collect()
}

/// A line's ends and its bends.
pub fn corners(line: &[Position]) -> Vec<Position> {
    let bends = line.windows(3).filter(|it| Segment { from: it[0], to: it[2] }.distance(it[1]) > 1e-3);
    line.first().copied().into_iter().chain(bends.map(|it| it[1])).chain(line.last().copied()).collect()
}

/// Positions as an edit's `along`, to the centimetre.
pub fn along_of(positions: &[Position]) -> Value {
    positions.iter().map(|&it| Position::from(spot(it)).json()).collect()
}
