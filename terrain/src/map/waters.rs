//! The lakes and rivers over one snapshot's ground.

use super::Map;
use crate::{
    geometry::Position,
    grid::{Grid, TILE, TileIndex},
    waters::{Wet, level_at},
};

impl Map {
    /// The lakes, and the rivers that are no features. None on a map with neither.
    pub(crate) fn wet(&self) -> Option<&Wet> {
        let waters = &self.evaluator.waters;
        (!waters.0.is_empty()).then(|| match self.fit() {
            Some(fit) => &fit.lakes,
            None => self.wet.get_or_init(|| waters.over(self.heightfield())),
        })
    }

    pub(crate) fn water_levels(&self) -> Option<&Grid> {
        match self.fit().filter(|fit| !fit.rivers.works.is_empty()) {
            Some(fit) => Some(&fit.ground().water),
            None => self.wet().map(|wet| &wet.levels),
        }
    }

    /// Tells whether a cell of a tile lies under a lake or a river.
    pub(crate) fn flooded(&self, index: TileIndex) -> impl Fn(usize, usize) -> bool + '_ {
        let (spec, corner) = (self.grid_spec(), index.rect());
        let levels = self.water_levels().filter(|levels| levels.tiles.has(index));
        move |column, row| {
            levels.is_some_and(|levels| {
                let centre = spec.cells().position(corner.left + column % TILE, corner.top + row % TILE);
                level_at(levels, &spec.points(), centre).is_some_and(|level| level > self.height_at(centre))
            })
        }
    }

    /// The name and the surface of the highest lake or river that stands over the ground at a position.
    pub(crate) fn water_at(&self, position: Position) -> Option<(&str, f64)> {
        let (points, ground) = (self.grid_spec().points(), self.height_at(position));
        let level = level_at(self.water_levels()?, &points, position).filter(|&level| level > ground)?;
        let bodies = self.wet().into_iter().flat_map(|wet| self.evaluator.waters.0.iter().zip(&wet.bodies));
        let bodies = bodies.filter_map(|((name, _), (surface, _))| {
            Some((name.as_str(), level_at(surface, &points, position)?))
        });
        let highest = bodies.max_by(|one, other| one.1.total_cmp(&other.1)).filter(|it| it.1 > ground);
        let mut rivers = self.fit().into_iter().flat_map(|fit| &fit.rivers.works);
        let mut river = || rivers.find(|river| river.level_at(position, 2.0 * points.step).is_some());
        // A river that passes through a lake is part of the lake there.
        (highest.filter(|it| it.1 > level - 1.0))
            .or_else(|| Some((river()?.layout.name.as_str(), level)))
            .or(highest)
    }
}
