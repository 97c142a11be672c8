//! The parts of a map that a build has in full detail.

use std::collections::BTreeSet;

use spawnite_protocol::{
    Problem, RemedyAction,
    map_file::{Publish, Region},
};

use crate::{
    Map,
    geometry::{Extent, Position, encloses, sides},
    grid::{GridSize, GridSpec, Rect},
};

/// Samples along a side of a part of the ground.
pub const PART: usize = 128;
/// With no area chosen, a map is built whole up to the area of a square of this many cells.
const WHOLE_CELLS: usize = 8192;
/// A larger area would take most of an hour, and its list of parts would hold up a game's first frame.
const MOST_CELLS: usize = 16_384;

/// Parts as (row, column), so that they sort by rows.
pub type Places = BTreeSet<(usize, usize)>;

pub fn detailed(map: &Map) -> Result<Places, Problem> {
    let (spec, cells) = (map.grid_spec(), map.grid_spec().cell_count());
    let chosen = map.document.publish.as_ref().filter(|it| it.rect.is_some() || !it.regions.is_empty());
    let Some(Publish { rect, regions }) = chosen else {
        return if cells.columns * cells.rows <= WHOLE_CELLS.pow(2) {
            Ok(everywhere(cells, PART))
        } else {
            Err(too_large_to_build_whole(spec))
        };
    };
    let mut places = Places::new();
    if let Some([one, other]) = *rect {
        places.extend(touching(spec, Extent::at(one.into()).including(other.into()), |_| true));
    }
    for name in regions {
        let region = map.document.region(name).map_err(|problem| problem.within("publish.regions"))?;
        places.extend(touching_region(spec, region));
    }
    if places.is_empty() {
        return Err(spec.outside("the area that publish names"));
    }
    if places.len() > (MOST_CELLS / PART).pow(2) {
        let side = places.len().isqrt() * PART;
        let cause = format!(
            "the area that publish names is as large as {side} × {side} cells, over the limit of {MOST_CELLS} × {MOST_CELLS}"
        );
        return Err(Problem::limit(cause).remedy_for(
            RemedyAction::SetParameter,
            "publish",
            "choose a smaller one",
        ));
    }
    Ok(places)
}

/// Why a build would refuse the area that a map has chosen.
pub fn unbuildable(map: &Map) -> Option<Problem> {
    map.document.publish.as_ref().and_then(|_| detailed(map).err())
}

fn too_large_to_build_whole(spec: GridSpec) -> Problem {
    let (GridSize { columns, rows }, middle) = (spec.cell_count(), spec.extent().centre().spot());
    let reach = 1000.0 * spec.cell();
    let [west, north, east, south] =
        [middle.x - reach, middle.z - reach, middle.x + reach, middle.z + reach].map(f64::round);
    let cause = format!(
        "its {columns} × {rows} cells are too many to build in full detail, and nothing says where players can go"
    );
    let advice = format!(
        "set the map's field publish to {{\"rect\": [[{west}, {north}], [{east}, {south}]]}} or the like, or to \
         {{\"regions\": [names]}}, and the rest is built coarsely"
    );
    Problem::limit(cause).remedy_for(RemedyAction::SetParameter, "publish", &advice)
}

/// The cells of a part that is `side` cells across.
pub fn cells_of((row, column): (usize, usize), side: usize, cells: GridSize) -> Rect {
    Rect::new(column * side..(column + 1) * side, row * side..(row + 1) * side).intersection(cells.whole())
}

pub fn everywhere(cells: GridSize, side: usize) -> Places {
    cells.map(|cells| cells.div_ceil(side)).whole().samples().map(|(column, row)| (row, column)).collect()
}

/// The parts of a coarser level that hold these, and `margin` more each way.
pub fn around(places: &Places, level: u8, margin: usize, cells: GridSize) -> Places {
    let holding: Places = places.iter().map(|(row, column)| (row >> level, column >> level)).collect();
    let size = cells.map(|cells| cells.div_ceil(PART << level));
    let near = |(row, column)| Rect::new(column..column + 1, row..row + 1).grown(margin, size).samples();
    holding.into_iter().flat_map(near).map(|(column, row)| (row, column)).collect()
}

fn touching_region(spec: GridSpec, region: &Region) -> Places {
    let Some(corners) = region.corners() else {
        let (centre, radius) =
            (Position::from(region.center.unwrap_or_default()), region.radius.unwrap_or(0.0) * 1000.0);
        return touching(spec, Extent::at(centre).grown(radius), |part| part.distance(centre) <= radius);
    };
    let corners: Vec<Position> = corners.iter().map(|&corner| corner.into()).collect();
    let bounds = corners.iter().map(|&corner| Extent::at(corner)).reduce(Extent::union);
    let touches = |part: Extent| {
        let (centre, reach) = (part.centre(), (part.max - part.min).length() / 2.0);
        encloses(&corners, centre) || sides(&corners).any(|side| side.distance(centre) <= reach)
    };
    bounds.map_or_else(Places::new, |bounds| touching(spec, bounds, touches))
}

/// The parts within `bounds` that pass a test.
fn touching(spec: GridSpec, bounds: Extent, touches: impl Fn(Extent) -> bool) -> Places {
    let (points, cells) = (spec.points(), spec.cell_count());
    let (from, to) = (points.indices(bounds.min), points.indices(bounds.max));
    let span = |axis: usize| {
        let first = (from[axis] / PART as f64).floor();
        first as usize..(to[axis] / PART as f64).ceil().max(first + 1.0) as usize
    };
    let within = Rect::new(span(0), span(1)).intersection(cells.map(|cells| cells.div_ceil(PART)).whole());
    let is_touched = |&place: &(usize, usize)| {
        let Rect { left, top, right, bottom } = cells_of(place, PART, cells);
        touches(Extent { min: points.position(left, top), max: points.position(right, bottom) })
    };
    within.samples().map(|(column, row)| (row, column)).filter(is_touched).collect()
}
