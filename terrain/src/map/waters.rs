//! The lakes and rivers over one snapshot's ground.

use super::Map;
use crate::{
    geometry::Position,
    grid::{Grid, TILE, TileIndex},
    waters::{Wet, level_at},
};

impl Map {
    /// None on a map with no lake or river.
    pub(crate) fn wet(&self) -> Option<&Wet> {
        let waters = &self.evaluator.waters;
        (!waters.0.is_empty()).then(|| self.wet.get_or_init(|| waters.over(self.heightfield())))
    }

    pub(crate) fn water_levels(&self) -> Option<&Grid> {
        self.wet().map(|wet| &wet.levels)
    }

    /// Tells whether a cell of a tile lies under a lake or a river.
    pub(crate) fn flooded(&self, index: TileIndex) -> impl Fn(usize, usize) -> bool + '_ {
        let (spec, corner) = (self.grid_spec(), index.rect());
        let levels = self.water_levels().filter(|levels| levels.tiles.get(index).is_some());
        move |column, row| {
            levels.is_some_and(|levels| {
                let centre = spec.cells().position(corner.left + column % TILE, corner.top + row % TILE);
                level_at(levels, &spec.points(), centre).is_some_and(|level| level > self.height_at(centre))
            })
        }
    }

    /// The name and the surface of the highest lake or river that stands over the ground at a position.
    pub(crate) fn water_at(&self, position: Position) -> Option<(&str, f64)> {
        let (wet, points) = (self.wet()?, self.grid_spec().points());
        let surfaces = self.evaluator.waters.0.iter().zip(&wet.bodies);
        surfaces
            .filter_map(|((name, _), (surface, _))| {
                Some((name.as_str(), level_at(surface, &points, position)?))
            })
            .max_by(|one, other| one.1.total_cmp(&other.1))
            .filter(|(_, level)| *level > self.height_at(position))
    }
}
