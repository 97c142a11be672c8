//! The default sea. It takes a whole bake to find, and covers only ground that is dug over a metre deep.

use super::Map;
use crate::{
    Millimetres,
    document::Channel,
    geometry::Position,
    grid::{Rect, TILE, TileIndex, UNTOUCHED},
};

/// How far it lies below the lowest point of the base, in millimetres.
const DEPTH: i32 = 1000;
/// Points along a side that are sampled for a first guess at it.
const GUESSES: usize = 16;

impl Map {
    /// The sea, unless it is the default one and cannot show at some points.
    pub(crate) fn sea_near(&self, points: Rect) -> Option<Millimetres> {
        let may_show = self.document.sea.is_some() || points.tiles().any(|index| self.is_dug(index));
        may_show.then(|| self.sea())
    }

    /// Where the default sea shows, if it showed nowhere on an earlier snapshot. It costs the tiles that
    /// differ, unless some point in them has gone under.
    pub(crate) fn newly_under_the_sea(&self, before: &Self) -> Option<Position> {
        let offsets = self.grid(Channel::Height).filter(|_| self.document.sea.is_none())?;
        let has_same_base = std::sync::Arc::ptr_eq(&self.evaluator.base, &before.evaluator.base);
        let changed: Vec<TileIndex> = match before.grid(Channel::Height).filter(|_| has_same_base) {
            Some(old) => offsets.tiles.unshared(&old.tiles).collect(),
            None => offsets.tiles.indices().collect(),
        };
        let (lowest, position) =
            changed.iter().filter_map(|&index| self.lowest_dug(index)).min_by_key(|it| it.0)?;
        if before.document.sea.is_some() || lowest >= self.highest_default_sea() || lowest >= self.sea().0 {
            return None;
        }
        let edited = before.grid(Channel::Height).into_iter().flat_map(|grid| grid.tiles.indices());
        // Those that changed come first, since most digging goes on where the last was.
        let mut tiles = changed.into_iter().filter(|_| has_same_base).chain(edited);
        let showed = tiles.any(|index| before.lowest_dug(index).is_some_and(|it| it.0 < before.sea().0));
        (!showed).then_some(position)
    }

    /// Whether the map has the default sea, and some ground is dug down into it.
    pub(crate) fn shows_default_sea(&self) -> bool {
        let mut edited = self.grid(Channel::Height).into_iter().flat_map(|grid| grid.tiles.indices());
        self.document.sea.is_none()
            && edited.any(|index| self.lowest_dug(index).is_some_and(|it| it.0 < self.sea().0))
    }

    fn is_dug(&self, index: TileIndex) -> bool {
        let offsets = self.tile(Channel::Height, index).0.as_flattened().iter();
        offsets.fold(false, |any, &offset| any | ((offset < -DEPTH) & (offset != UNTOUCHED)))
    }

    /// The lowest point of a tile that is dug deep enough to meet the default sea.
    fn lowest_dug(&self, index: TileIndex) -> Option<(i32, Position)> {
        let points = self.grid_spec().points();
        let part = self.is_dug(index).then(|| index.rect().intersection(points.whole()))?;
        let mut heights = [i32::MAX; TILE * TILE];
        self.read_heights(part, &mut heights, TILE);
        let lowest = heights.iter().copied().min()?;
        let at = heights.iter().position(|&height| height == lowest)?;
        Some((lowest, points.position(part.left + at % TILE, part.top + at / TILE)))
    }

    /// No default sea lies above this. It spares the bake for a pit on high ground.
    fn highest_default_sea(&self) -> i32 {
        let size = self.grid_spec().points().size;
        let lines = |count: usize| Vec::from_iter((0..count).step_by(count.div_ceil(GUESSES)));
        self.evaluator.base.sparse(&lines(size.columns), &lines(size.rows)).into_iter().min().unwrap_or(0)
            - DEPTH
    }
}
