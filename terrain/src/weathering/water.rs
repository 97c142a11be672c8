//! Standing water, which rain neither falls through nor cuts below.

use super::Window;
use crate::{
    Map,
    grid::{Grid, GridSize, Rect},
};

/// The surface of the sea, the lakes and the rivers over some points.
pub struct Water {
    /// Millimetres.
    sea: i32,
    inland: Option<Grid>,
}

impl Water {
    /// None if there can be no water there.
    pub fn near(map: &Map, points: Rect) -> Option<Self> {
        let comes_near = |levels: &&Grid| points.tiles().any(|index| levels.tiles.has(index));
        let (sea, inland) = (map.sea_near(points), map.water_levels().filter(comes_near).cloned());
        (sea.is_some() || inland.is_some()).then(|| Self { sea: sea.map_or(i32::MIN, |sea| sea.0), inland })
    }

    fn surface(&self, column: usize, row: usize) -> f32 {
        let inland = self.inland.as_ref().and_then(|levels| levels.get(column, row));
        inland.map_or(self.sea, |level| level.max(self.sea)) as f32
    }
}

impl Window {
    /// Stands the water's surface in for the ground beneath it, with no weight, so that streams end at the
    /// shore. Returns the surface at each value.
    pub fn flood(&mut self, water: &Water, size: GridSize) -> Vec<f32> {
        let surface = |index| {
            let (column, row) = self.nearest_point(index, size);
            water.surface(column, row)
        };
        let surfaces: Vec<f32> = (0..self.heights.len()).map(surface).collect();
        for ((height, weight), &surface) in self.heights.iter_mut().zip(&mut self.weights).zip(&surfaces) {
            if *height < surface {
                (*height, *weight) = (surface, 0.0);
            }
        }
        surfaces
    }

    pub fn has_weight(&self, column: usize, row: usize) -> bool {
        let Rect { left, top, .. } = self.rect;
        self.rect.columns().contains(&column)
            && self.rect.rows().contains(&row)
            && self.weights[(row - top + 1) * self.stride + column - left + 1] > 0.0
    }
}
