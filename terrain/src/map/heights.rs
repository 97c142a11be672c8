//! The composite: the base with the edits on top.

use spawnite_protocol::{Problem, limits};

use super::{Map, View};
use crate::{
    Millimetres,
    base::Heightfield,
    document::Channel,
    geometry::Position,
    grid::{Point, Rect, TileIndex},
    progress::checkpoint,
};

impl Map {
    /// The ground's height at a point, or None off the map.
    pub fn height(&self, point: Point) -> Option<Millimetres> {
        self.grid_spec()
            .points()
            .size
            .holds(point.column, point.row)
            .then(|| Millimetres(self.composite(point.column, point.row)))
    }

    /// What the visible layers add to the base at a point, or None where no brush has touched it.
    pub fn offset(&self, point: Point) -> Option<Millimetres> {
        self.sculpting()?.get(point.column, point.row).map(Millimetres)
    }

    pub(crate) fn composite(&self, column: usize, row: usize) -> i32 {
        let offset = self.grid(Channel::Height).and_then(|grid| grid.get(column, row));
        self.evaluator.base.height(column, row).0 + offset.unwrap_or(0)
    }

    /// Millimetres, bilinear between points. Off the map it is the edge's height.
    pub(crate) fn height_at(&self, position: Position) -> f64 {
        let around = self.grid_spec().points().around(position);
        around.iter().map(|&((column, row), share)| f64::from(self.composite(column, row)) * share).sum()
    }

    pub(crate) fn heightfield(&self) -> Heightfield<'_> {
        Heightfield {
            base: &self.evaluator.base,
            offsets: self.grid(Channel::Height),
            points: self.grid_spec().points(),
        }
    }

    /// Writes a rectangle's heights in millimetres, its rows `stride` apart.
    #[inline(always)]
    pub(crate) fn read_heights(&self, rect: Rect, heights: &mut [i32], stride: usize) {
        self.heightfield().read_heights(rect, heights, stride);
    }

    /// A rectangle's heights in millimetres, north row first.
    pub(crate) fn heights(&self, rect: Rect) -> Vec<i32> {
        self.heightfield().heights(rect)
    }

    /// Millimetres where some columns and rows cross, north row first, without baking the ground between.
    pub(crate) fn sparse_heights(&self, columns: &[usize], rows: &[usize]) -> Vec<i32> {
        checkpoint();
        let mut heights = self.evaluator.base.sparse(columns, rows);
        if let Some(edits) = self.grid(Channel::Height) {
            let points = rows.iter().flat_map(|&row| columns.iter().map(move |&column| (column, row)));
            heights
                .iter_mut()
                .zip(points)
                .for_each(|(height, (column, row))| *height += edits.get(column, row).unwrap_or(0));
        }
        heights
    }

    /// Refuses ground that has passed the limit in some tiles.
    pub(crate) fn check_heights(&self, tiles: impl Iterator<Item = TileIndex>) -> Result<(), Problem> {
        let Some((point, height)) = self.height_past_limit(tiles) else { return Ok(()) };
        Err(Problem::limit(format!(
            "the ground at {} would reach {height}, and heights stay within ±{} m: move it less",
            self.grid_spec().points().position(point.column, point.row).spot(),
            limits::HEIGHT_METRES,
        )))
    }

    /// The first edited point in some tiles whose ground lies past the limit.
    pub(crate) fn height_past_limit(
        &self,
        tiles: impl Iterator<Item = TileIndex>,
    ) -> Option<(Point, Millimetres)> {
        // Features keep to the limit by themselves.
        let beneath = self.view(View::Beneath);
        let grid = beneath.grid(Channel::Height)?;
        let always_safe = Millimetres::LIMIT.0 - self.evaluator.base.bound().0;
        let is_doubtful =
            |&index: &TileIndex| grid.tiles.slot(index).is_some_and(|it| it.magnitude() > always_safe);
        let points = tiles.filter(is_doubtful).flat_map(|index| index.rect().samples());
        let mut heights = points.filter_map(|(column, row)| {
            Some((Point { column, row }, beneath.height(Point { column, row })?))
        });
        heights.find(|(_, height)| height.0.abs() > Millimetres::LIMIT.0)
    }
}
