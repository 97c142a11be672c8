//! An edit with its names, its ring and its curve turned into plain points, which is all that a tool reads.

use std::borrow::Cow;

use spawnite_protocol::{
    Problem, Site, Spot, StrokePoint,
    edit::{Edit, Figure, Line, Place, Ring, Shaping, Tool},
};

use crate::{
    Map,
    curve::curve_through,
    geometry::Position,
    place::{Course, Roughness},
    sites::{resolved, spot_of},
};

/// A curve through a ring's points needs only one in this many.
const THINNED: usize = 5;

pub fn shaped<'a>(map: &Map, edit: &'a Edit) -> Result<Cow<'a, Edit>, Problem> {
    let with = |tool, place| Ok(Cow::Owned(Edit { tool, place, layer: edit.layer.clone() }));
    match (&edit.tool, &edit.place) {
        (Tool::Line(line), _) => with(Tool::Line(of_line(map, line.clone())?), None),
        (tool, Some(place)) if place.shaping != Shaping::default() => {
            with(tool.clone(), Some(of_place(map, tool, place.clone())?))
        }
        _ => Ok(Cow::Borrowed(edit)),
    }
}

fn of_place(map: &Map, tool: &Tool, mut place: Place) -> Result<Place, Problem> {
    let curves_by_itself = matches!(tool, Tool::Road(_) | Tool::River(_));
    place.shaping.curve &= !curves_by_itself;
    let mut place = resolved(map, place)?;
    let is_ring = std::mem::take(&mut place.shaping.is_ring);
    let Figure::Line(line) = &mut place.figure else { return Ok(place) };
    if is_ring && curves_by_itself {
        let (last, pieces) = (line.len() - 1, (line.len() - 1).div_ceil(THINNED).max(2));
        *line = (0..=pieces).map(|piece| line[piece * last / pieces]).collect();
    }
    // These have a cross-section of their own, so it is their line that wanders.
    if place.shaping.rough > 0.0 && (curves_by_itself || matches!(tool, Tool::Ramp(_))) {
        let mut roughness = Roughness::new(std::mem::take(&mut place.shaping.rough));
        let (mut corners, step) = (Course::corners(line), map.grid_spec().points().step);
        corners.dedup();
        if corners.len() > 1 {
            let mut points = curve_through(&corners, (3.0 * roughness.reach).max(8.0 * step))?;
            roughness.meander(&mut points);
            *line = points.into_iter().map(|at| StrokePoint::from(at.spot())).collect();
        }
    }
    Ok(place)
}

fn of_line(map: &Map, mut line: Line) -> Result<Line, Problem> {
    let along = line.along.as_ref().map(|along| along.iter().map(|site| spot_of(map, site)).collect());
    let mut along: Option<Vec<Spot>> = along.transpose()?;
    if let Some((ring, at)) = Ring::of(line.ring.take(), line.arc.take(), true)?.zip(line.at.take()) {
        let centre = Position::from(spot_of(map, &at)?);
        let offsets = ring.offsets(Ring::STEP * THINNED as f64);
        (along, line.smooth) =
            (Some(offsets.into_iter().map(|it| (centre + it.into()).spot()).collect()), true);
    }
    Ok(Line { along: along.map(|along| along.into_iter().map(Site::Given).collect()), ..line })
}
