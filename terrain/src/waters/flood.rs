//! Water spreading from a spot, over every point that it can reach without climbing past its level.

use std::{cmp::Reverse, collections::BinaryHeap, sync::Arc};

use crate::{
    Millimetres,
    base::Heightfield,
    geometry::Position,
    grid::{Grid, GridSize, Marks, Rect, TILE, Tile, TileIndex, Tiles},
};

type Point = (usize, usize);

/// How many points from its spot a lake may reach, on a map too vast to flood.
const VAST_REACH: usize = 2048;

/// A lake as it lies on some ground.
pub struct Flood {
    /// Its own level, or the brim's if that is lower.
    pub level: Millimetres,
    /// Where it runs out, if it does.
    pub spill: Option<Position>,
    /// The level, at each point under water and each beside one.
    pub levels: Grid,
    pub wet_points: usize,
    /// The edits in the tiles that were looked at.
    read: Vec<(TileIndex, Option<Arc<Tile>>)>,
}

/// The lowest way from a spot to the map's edge, at its highest point.
pub struct Brim {
    pub height: Millimetres,
    pub position: Position,
}

impl Flood {
    pub fn from(field: Heightfield, at: Position, level: Millimetres) -> Self {
        let (points, mut ground) = (field.points, Ground::of(field, at));
        let (start, mut level, mut spill) = (points.nearest(at), level, None);
        let mut filled = ground.fill(start, level.0);
        if filled.is_none() {
            let brim = ground.brim(start);
            (level, spill) = (brim.height, Some(brim.position));
            filled = ground.fill(start, level.0);
        }
        let (levels, wet_points) = filled.unwrap_or_else(|| (Grid::new(points.size), 0));
        let read = ground.heights.iter().map(|(index, _)| (index, edits(field, index).cloned())).collect();
        Self { level, spill, levels, wet_points, read }
    }

    /// Whether another snapshot on the same base would flood alike.
    pub fn holds_for(&self, field: Heightfield) -> bool {
        self.read
            .iter()
            .all(|(index, then)| edits(field, *index).map(Arc::as_ptr) == then.as_ref().map(Arc::as_ptr))
    }
}

fn edits(field: Heightfield<'_>, index: TileIndex) -> Option<&Arc<Tile>> {
    field.offsets?.tiles.get(index)
}

pub fn brim(field: Heightfield, at: Position) -> Brim {
    Ground::of(field, at).brim(field.points.nearest(at))
}

/// Where a ball let go at a position comes to rest.
pub fn pit_below(field: Heightfield, at: Position) -> Position {
    let (points, mut ground) = (field.points, Ground::of(field, at));
    let mut here = points.nearest(at);
    loop {
        let lowest = ground.around(here).samples().min_by_key(|&point| (ground.height(point), point != here));
        match lowest {
            Some(lower) if lower != here => here = lower,
            _ => return points.position(here.0, here.1),
        }
    }
}

/// A map's heights, read a tile at a time as the water comes to them.
struct Ground<'a> {
    field: Heightfield<'a>,
    size: GridSize,
    heights: Tiles<Tile>,
    /// Water that reaches the edge of these points has run out: all of them, or on a vast map those round its spot.
    bounds: Rect,
}

impl<'a> Ground<'a> {
    fn of(field: Heightfield<'a>, at: Position) -> Self {
        let (size, (column, row)) = (field.points.size, field.points.nearest(at));
        let near = || Rect::new(column..column + 1, row..row + 1).grown(VAST_REACH, size);
        let bounds = if size.whole().is_too_much() { near() } else { size.whole() };
        Self { field, size, heights: Tiles::new(size), bounds }
    }

    fn height(&mut self, (column, row): Point) -> i32 {
        let index = TileIndex::holding(column, row);
        if let Some(tile) = self.heights.get(index) {
            return tile.0[row % TILE][column % TILE];
        }
        let (part, tile) = (index.rect().intersection(self.size.whole()), self.heights.tile_mut(index));
        self.field.read_heights(part, tile.0.as_flattened_mut(), TILE);
        tile.0[row % TILE][column % TILE]
    }

    /// A point and its eight neighbours.
    fn around(&self, (column, row): Point) -> Rect {
        Rect::new(column..column + 1, row..row + 1).grown(1, self.size)
    }

    fn to_the_edge(&self, (column, row): Point) -> usize {
        let Rect { left, top, right, bottom } = self.bounds;
        (column - left).min(row - top).min(right - 1 - column).min(bottom - 1 - row)
    }

    /// The surface and the count of points under it, or None if the water reaches the map's edge.
    fn fill(&mut self, start: Point, level: i32) -> Option<(Grid, usize)> {
        let (mut levels, mut wet_points) = (Grid::new(self.size), 0);
        let mut waiting = Vec::from_iter((self.height(start) < level).then_some(start));
        waiting.iter().for_each(|&(column, row)| levels.set(column, row, Some(level)));
        while let Some(point) = waiting.pop() {
            if self.to_the_edge(point) == 0 {
                return None;
            }
            wet_points += 1;
            for (column, row) in self.around(point).samples() {
                if levels.get(column, row).is_none() {
                    levels.set(column, row, Some(level));
                    waiting.extend((self.height((column, row)) < level).then_some((column, row)));
                }
            }
        }
        Some((levels, wet_points))
    }

    /// Raises the water until it gets out. Among ways that are equally low, it heads for the nearest edge.
    fn brim(&mut self, start: Point) -> Brim {
        let (mut seen, mut top) = (Marks::new(self.size), (self.height(start), start));
        let mut shore = BinaryHeap::from([Reverse((top.0, self.to_the_edge(start), start))]);
        seen.mark(start.0, start.1);
        while let Some(Reverse((height, to_the_edge, point))) = shore.pop() {
            if height > top.0 {
                top = (height, point);
            }
            if to_the_edge == 0 {
                break;
            }
            for next in self.around(point).samples() {
                if !seen.holds(next.0, next.1) {
                    seen.mark(next.0, next.1);
                    shore.push(Reverse((self.height(next).max(top.0), self.to_the_edge(next), next)));
                }
            }
        }
        Brim { height: Millimetres(top.0), position: self.field.points.position(top.1.0, top.1.1) }
    }
}
