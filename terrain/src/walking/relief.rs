use std::{cell::RefCell, collections::BTreeMap};

use super::{Cell, TerrainWindow, Walkability};
use crate::{
    Map,
    geometry::{Position, Segment, mix},
    grid::{Lattice, TileIndex},
    surface::slope_squared_at,
};

const TILES_KEPT: usize = 512;

/// Reads heights along lines, in millimetres. It keeps the tiles that it has read, which makes it
/// far quicker than asking the map for each.
pub struct Relief<'a> {
    map: &'a Map,
    /// If it reads the props that are walked on as ground.
    walkability: Option<&'a Walkability>,
    cells: Lattice,
    tiles: BTreeMap<TileIndex, TerrainWindow>,
}

impl<'a> Relief<'a> {
    pub fn new(map: &'a Map) -> Self {
        Self { map, walkability: None, cells: map.grid_spec().cells(), tiles: BTreeMap::new() }
    }

    /// The heights under a character's feet.
    pub fn underfoot(walkability: &'a Walkability) -> Self {
        Self { walkability: Some(walkability), ..Self::new(&walkability.map) }
    }

    /// The ground of the tile that holds a cell.
    pub fn terrain_window(&mut self, (column, row): Cell) -> &TerrainWindow {
        if self.tiles.len() > TILES_KEPT {
            self.tiles.clear();
        }
        let index = TileIndex::holding(column, row);
        let read = || {
            TerrainWindow::of(self.map, index.rect().intersection(self.cells.whole())).raised(
                |points, heights, stride| {
                    self.walkability.into_iter().for_each(|it| it.raise(points, heights, stride))
                },
            )
        };
        self.tiles.entry(index).or_insert_with(read)
    }

    pub fn height(&mut self, position: Position) -> f64 {
        self.between(position, |terrain_window, cell| terrain_window.corners(cell).map(f64::from))
    }

    /// Of the water over a position. 0 or less is dry.
    pub fn depth(&mut self, position: Position) -> f64 {
        self.between(position, TerrainWindow::surface) - self.height(position)
    }

    /// The squared rise over run, as a query measures it.
    pub fn slope_squared(&mut self, position: Position) -> f64 {
        let (points, relief) = (self.map.grid_spec().points(), RefCell::new(self));
        slope_squared_at(&points, position, |position| relief.borrow_mut().height(position))
    }

    fn between(&mut self, position: Position, corners: impl Fn(&TerrainWindow, Cell) -> [f64; 4]) -> f64 {
        let cell @ (column, row) = self.cells.nearest(position);
        let [across, down] = self.cells.indices(position);
        let (east, south) = (across - column as f64 + 0.5, down - row as f64 + 0.5);
        let [a, b, c, d] = corners(self.terrain_window(cell), cell);
        mix(mix(a, b, east), mix(c, d, east), south)
    }

    /// Even steps of at most half a cell along a segment, both ends included, each with its height.
    fn along(&mut self, segment: Segment) -> impl Iterator<Item = (Position, f64)> {
        let steps = (2.0 * segment.length() / self.cells.step).ceil().max(1.0);
        (0..=steps as usize).map(move |step| {
            let position = segment.at(step as f64 / steps);
            (position, self.height(position))
        })
    }

    /// The distance over the ground.
    pub fn length(&mut self, from: Position, to: Position) -> f64 {
        let (mut length, mut last) = (0.0, None);
        for (position, height) in self.along(Segment { from, to }) {
            if let Some((behind, below)) = last.replace((position, height)) {
                let (run, rise) = (position - behind, height - below);
                length += (run.dot(run) + rise * rise).sqrt();
            }
        }
        length
    }
}
