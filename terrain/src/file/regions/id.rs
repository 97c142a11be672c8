//! Where each region lies. They are counted from the origin, so that moving a map's edges renames none.

use serde::{Deserialize, Serialize};

use crate::{
    geometry::Position,
    grid::{GridSize, GridSpec, Rect},
};

/// Samples along a region's side.
pub const SIDE: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RegionId {
    pub z: i32,
    pub x: i32,
}

/// The column and the row at which region 0 begins.
fn first(spec: GridSpec) -> [i64; 2] {
    spec.points().origin().map(|index| index - SIDE as i64 / 2)
}

impl RegionId {
    pub fn name(self) -> String {
        format!("x{}_z{}.json", self.x, self.z)
    }

    pub fn named(name: &str) -> Option<Self> {
        let (x, z) = name.strip_prefix('x')?.strip_suffix(".json")?.split_once("_z")?;
        Some(Self { x: x.parse().ok()?, z: z.parse().ok()? }).filter(|id| id.name() == name)
    }

    pub fn holding(spec: GridSpec, column: usize, row: usize) -> Self {
        let [left, top] = first(spec);
        let [x, z] = [column as i64 - left, row as i64 - top].map(|it| it.div_euclid(SIDE as i64) as i32);
        Self { x, z }
    }

    /// Those that a rectangle of samples touches.
    pub fn over(spec: GridSpec, rect: Rect) -> impl Iterator<Item = Self> {
        let (from, to) =
            (Self::holding(spec, rect.left, rect.top), Self::holding(spec, rect.right - 1, rect.bottom - 1));
        (from.z..=to.z).flat_map(move |z| (from.x..=to.x).map(move |x| Self { x, z }))
    }

    /// The column and the row of its first sample, which may lie off the map.
    pub fn start(self, spec: GridSpec) -> [i64; 2] {
        let [left, top] = first(spec);
        [left + i64::from(self.x) * SIDE as i64, top + i64::from(self.z) * SIDE as i64]
    }

    /// Its north-west point.
    pub fn corner(self, spec: GridSpec) -> Position {
        let ([column, row], points) = (self.start(spec), spec.points());
        points.position(0, 0) + Position { x: column as f64, z: row as f64 } * points.step
    }
}

/// What a region that starts at a column and a row has in common with a grid: in the grid's samples, and in its own.
pub fn overlap([left, top]: [i64; 2], size: GridSize) -> (Rect, Rect) {
    let within = |start: i64, count: usize| {
        let [from, to] = [start, start + SIDE as i64].map(|it| it.clamp(0, count as i64));
        (from as usize..to as usize, (from - start).max(0) as usize..(to - start).max(0) as usize)
    };
    let (columns, rows) = (within(left, size.columns), within(top, size.rows));
    let on_grid = Rect::new(columns.0, rows.0);
    if on_grid.is_empty() { Default::default() } else { (on_grid, Rect::new(columns.1, rows.1)) }
}
