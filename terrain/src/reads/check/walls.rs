//! Walls where edited ground ends, as `keep-heights` leaves them after the base has risen or sunk.

use spawnite_protocol::{
    reads::Finding,
    wording::{count, number},
};

use super::fixes::{MAX_LISTED, counted};
use crate::{
    Map,
    grid::{Grid, Marks, Rect, UNTOUCHED},
    map::View,
    questions::{format_metres, grade, spot},
    reads::areas::{Area, areas},
    walking::Walker,
};

/// A lower step, in millimetres, is no wall however small the cells are.
const LOWEST: i32 = 1000;

/// No fix is offered, since the wall may be meant.
pub fn findings(map: &Map) -> Vec<Finding> {
    let walls = walls(map);
    let advice = "if that is not meant, smooth its edge, or shape it again with a fade";
    let each = walls.iter().take(MAX_LISTED).map(|wall| format!("edited ground ends in {wall}: {advice}"));
    let rest = (walls.len() > MAX_LISTED).then(|| counted(walls.len() - MAX_LISTED));
    each.chain(rest).map(|detail| Finding::warning("steep-edge", detail)).collect()
}

/// The longest wall and a count of the others, if there are any.
pub fn describe_walls(map: &Map) -> Option<String> {
    let walls = walls(map);
    let others = (walls.len() > 1).then(|| format!(", and {}", count(walls.len() - 1, "shorter wall")));
    Some(format!("{}{}", walls.first()?, others.unwrap_or_default()))
}

/// Each as `a wall of up to 72°, 3.1 m high, at (4, 6)`, the longest first.
fn walls(map: &Map) -> Vec<String> {
    let (shown, map) = (map, &map.view(View::Beneath));
    let Some(offsets) = map.sculpting() else { return Vec::new() };
    let (points, mut edge) = (map.grid_spec().points(), Marks::new(offsets.size()));
    let limit = LOWEST.max((Walker::default().grade() * points.step).round() as i32);
    for index in offsets.tiles.indices() {
        let part = index.rect().intersection(points.whole());
        if !is_all_edited(offsets, part.grown(1, points.size)) {
            let steep = part.samples().filter(|&point| drop_beside(map, offsets, point, limit).is_some());
            // A road or a pad over it hides it.
            let steep = steep.filter(|&point| drop_beside(shown, offsets, point, limit).is_some());
            steep.for_each(|(column, row)| edge.mark(column, row));
        }
    }
    // An edge that stands one height off the base all along was built so, as a block or a trench is.
    let is_uneven = |area: &Area| {
        let mut heights = area.samples().map(|(column, row)| offsets.get(column, row));
        heights.next().is_some_and(|first| heights.any(|other| other != first))
    };
    let to_text = |area: &Area| {
        let drops =
            area.samples().filter_map(|point| Some((drop_beside(map, offsets, point, limit)?, point)));
        let (height, (column, row)) = drops.max()?;
        Some(format!(
            "a wall of up to {}°, {} high, at {}",
            number(grade(f64::from(height) / points.step).degrees),
            format_metres(f64::from(height) / 1000.0),
            spot(points.position(column, row)),
        ))
    };
    areas(&edge, usize::MAX).0.iter().filter(|area| is_uneven(area)).filter_map(to_text).collect()
}

fn is_all_edited(offsets: &Grid, points: Rect) -> bool {
    points.rows().all(|row| offsets.row(row, points.columns()).all(|part| !part.contains(&UNTOUCHED)))
}

/// The largest step from an edited point to an untouched neighbour, if the edit makes it too steep to climb.
fn drop_beside(map: &Map, offsets: &Grid, (column, row): (usize, usize), limit: i32) -> Option<i32> {
    let offset = offsets.get(column, row).filter(|offset| offset.abs() > limit)?;
    let beside =
        [(column.wrapping_sub(1), row), (column + 1, row), (column, row.wrapping_sub(1)), (column, row + 1)];
    let beside = || beside.into_iter().filter(|&(column, row)| offsets.size().holds(column, row));
    // An edit that is much stronger just inside its edge was given a fade, and is as steep as was asked.
    let is_stronger = |inner: i32| inner.signum() == offset.signum() && inner.abs() / 3 > offset.abs() / 2;
    if beside().filter_map(|(column, row)| offsets.get(column, row)).any(is_stronger) {
        return None;
    }
    let untouched = beside().filter(|&(column, row)| offsets.get(column, row).is_none());
    let steps =
        untouched.map(|(other, line)| (map.composite(other, line) - map.composite(column, row)).abs());
    steps.max().filter(|&step| step > limit)
}
