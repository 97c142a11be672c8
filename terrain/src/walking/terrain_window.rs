use super::Cell;
use crate::{
    Map,
    document::Channel,
    grid::{Grid, Rect, UNTOUCHED},
};

/// The lie of the land over a rectangle of cells: its heights and its water, in millimetres.
pub struct TerrainWindow {
    pub cells: Rect,
    step: f64,
    /// At the cells' corners.
    heights: Vec<i32>,
    sea: f64,
    /// The lakes and rivers at the corners. Empty where none is near.
    waters: Vec<i32>,
}

impl TerrainWindow {
    pub fn of(map: &Map, cells: Rect) -> Self {
        let corners = Rect { right: cells.right + 1, bottom: cells.bottom + 1, ..cells };
        let waters = map.water_levels().filter(|it| corners.tiles().any(|index| it.tiles.has(index)));
        let rows = waters.iter().flat_map(|it| corners.rows().flat_map(|row| it.row(row, corners.columns())));
        Self {
            cells,
            step: map.grid_spec().cells().step,
            heights: map.heights(corners),
            sea: sea_over(map, corners),
            waters: rows.flatten().copied().collect(),
        }
    }

    /// With other heights at some of its corners. `raise` is given those points, their heights, and the stride.
    #[must_use]
    pub fn raised(mut self, raise: impl FnOnce(Rect, &mut [i32], usize)) -> Self {
        let corners = Rect { right: self.cells.right + 1, bottom: self.cells.bottom + 1, ..self.cells };
        raise(corners, &mut self.heights, corners.width());
        self
    }

    /// Only the cells where some columns and rows cross, without baking the ground between. The nth
    /// column or row is this one's 2nth, and those between mean nothing.
    pub fn of_scattered(map: &Map, columns: &[usize], rows: &[usize]) -> Self {
        let [columns, rows] =
            [columns, rows].map(|cells| cells.iter().flat_map(|&it| [it, it + 1]).collect::<Vec<_>>());
        let corners = || rows.iter().flat_map(|&row| columns.iter().map(move |&column| (column, row)));
        let levels =
            |grid: &Grid| corners().map(|(column, row)| grid.get(column, row).unwrap_or(UNTOUCHED)).collect();
        Self {
            cells: Rect::new(0..columns.len() - 1, 0..rows.len() - 1),
            step: map.grid_spec().cells().step,
            heights: map.sparse_heights(&columns, &rows),
            sea: sea_over(
                map,
                Rect::new(0..map.grid_spec().points().size.columns, rows[0]..rows[rows.len() - 1] + 1),
            ),
            waters: map.water_levels().map(levels).unwrap_or_default(),
        }
    }

    /// North-west, north-east, south-west, south-east.
    #[inline]
    pub fn corners(&self, cell: Cell) -> [i32; 4] {
        self.round(cell, &self.heights)
    }

    /// At the cell's centre.
    #[inline]
    pub fn height(&self, cell: Cell) -> f64 {
        mean(self.corners(cell))
    }

    /// The squared rise over run of the cell's steepest part, so that no step across it is steeper.
    #[inline]
    pub fn slope_squared(&self, cell: Cell) -> f64 {
        let [north_west, north_east, south_west, south_east] = self.corners(cell);
        let east = f64::from(north_east.abs_diff(north_west).max(south_east.abs_diff(south_west)));
        let south = f64::from(south_west.abs_diff(north_west).max(south_east.abs_diff(north_east)));
        (east * east + south * south) / (self.step * self.step)
    }

    /// Of the water over the cell's centre. 0 or less is dry.
    #[inline]
    pub fn depth(&self, cell: Cell) -> f64 {
        self.inland(cell).map_or(self.sea, |levels| mean(levels).max(self.sea)) - self.height(cell)
    }

    /// The height of the water at the cell's corners, which may be under the ground.
    pub fn surface(&self, cell: Cell) -> [f64; 4] {
        self.inland(cell).map_or([self.sea; 4], |levels| levels.map(|it| f64::from(it).max(self.sea)))
    }

    #[inline]
    fn inland(&self, cell: Cell) -> Option<[i32; 4]> {
        (!self.waters.is_empty())
            .then(|| self.round(cell, &self.waters))
            .filter(|it| !it.contains(&UNTOUCHED))
    }

    #[inline]
    fn round(&self, (column, row): Cell, samples: &[i32]) -> [i32; 4] {
        let stride = self.cells.width() + 1;
        let first = (row - self.cells.top) * stride + column - self.cells.left;
        [samples[first], samples[first + 1], samples[first + stride], samples[first + stride + 1]]
    }
}

#[inline]
fn mean([a, b, c, d]: [i32; 4]) -> f64 {
    (f64::from(a) + f64::from(b) + f64::from(c) + f64::from(d)) / 4.0
}

/// The default sea takes a whole bake to find, and lies under all ground that is not dug out by a metre.
fn sea_over(map: &Map, points: Rect) -> f64 {
    let edits = map.grid(Channel::Height);
    let mut tiles = points.tiles().filter_map(|index| edits?.tiles.get(index));
    let is_dug = |&offset: &i32| offset < -1000 && offset != UNTOUCHED;
    if map.document.sea.is_some() || tiles.any(|tile| tile.0.as_flattened().iter().any(is_dug)) {
        f64::from(map.sea().0)
    } else {
        f64::from(i32::MIN)
    }
}
