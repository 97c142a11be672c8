use super::shore::squared_distances;
use crate::{
    geometry::{Extent, Position},
    grid::{Grid, Lattice, Rect, TileIndex},
    waters::level_at,
};

/// The ground at one point or one cell's centre, in millimetres.
#[derive(Clone, Default)]
pub struct Site {
    pub position: Position,
    pub height: f64,
    /// The rise over run toward the east and the south.
    pub gradient: Position,
    /// The squared rise over run.
    pub slope_squared: f64,
    /// Above 0 under water.
    pub depth: f64,
    /// To the nearest water, where that is within the reach asked for.
    pub shore: f64,
}

/// The sites of one tile.
pub struct Sites {
    /// The tile's samples that are on the map.
    pub part: Rect,
    lattice: Lattice,
    points: Lattice,
    window: Rect,
    heights: Vec<i32>,
    sea: f64,
    /// The lakes and rivers, if any come into the window.
    waters: Option<Grid>,
    /// Squared samples to the nearest wet one, for each sample of `part`. Empty with no water near.
    to_water: Vec<u32>,
    /// Each of `part`, where they lie too far apart to be worked out from one another.
    given: Vec<Site>,
}

impl Sites {
    /// The samples beyond a tile in which water within a reach may lie.
    pub fn halo(water_reach: Option<f64>, lattice: &Lattice) -> usize {
        water_reach.map_or(0, |reach| (reach / lattice.step + 0.5) as usize)
    }

    /// `water` is how far to look for water, and the level of the sea.
    pub fn over(
        points: Lattice,
        lattice: Lattice,
        index: TileIndex,
        water: Option<(f64, f64)>,
        waters: Option<&Grid>,
        heights: impl FnOnce(Rect) -> Vec<i32>,
    ) -> Self {
        let (part, halo) =
            (index.rect().intersection(lattice.whole()), Self::halo(water.map(|it| it.0), &lattice));
        let (window, sea) = (part.grown(halo + 1, points.size), water.map_or(f64::NEG_INFINITY, |it| it.1));
        let comes_near = |waters: &&Grid| window.tiles().any(|index| waters.tiles.has(index));
        let waters = water.and(waters).filter(comes_near).cloned();
        let mut sites = Self {
            part,
            lattice,
            points,
            window,
            heights: heights(window),
            sea,
            waters,
            to_water: Vec::new(),
            given: Vec::new(),
        };
        let is_wet = |height: &i32| f64::from(*height) < sea;
        let has_a_coast = || sites.heights.iter().any(is_wet) && !sites.heights.iter().all(is_wet);
        if halo > 0 && (sites.waters.is_some() || has_a_coast()) {
            sites.to_water = squared_distances(part, halo, lattice.size, |column, row| {
                sites.height(column, row) < sites.water_at(lattice.position(column, row))
            });
        }
        sites
    }

    /// Sites that have no ground between them.
    pub fn given(lattice: Lattice, part: Rect, given: Vec<Site>) -> Self {
        let (heights, waters, to_water) = Default::default();
        Self { part, lattice, points: lattice, window: part, heights, sea: 0.0, waters, to_water, given }
    }

    #[inline]
    pub fn site(&self, column: usize, row: usize) -> Site {
        let place = (row - self.part.top) * self.part.width() + column - self.part.left;
        if let Some(given) = self.given.get(place) {
            return given.clone();
        }
        let height = self.height(column, row);
        let to_water = self.to_water.get(place);
        // The waterline lies about half a sample short of the wet one.
        let shore =
            to_water.map_or(f64::INFINITY, |&squared| (f64::from(squared).sqrt() - 0.5) * self.lattice.step);
        let position = self.lattice.position(column, row);
        let gradient = if self.lattice.size == self.points.size {
            self.gradient_at(position)
        } else {
            let [north_west, north_east, south_west, south_east] = self.corners(column, row);
            let east = (north_east + south_east - north_west - south_west) / (2.0 * self.lattice.step);
            let south = (south_west + south_east - north_west - north_east) / (2.0 * self.lattice.step);
            Position { x: east, z: south }
        };
        let depth = self.water_at(position) - height;
        Site { position, height, gradient, slope_squared: gradient.dot(gradient), depth, shore }
    }

    /// The box round the sites.
    pub fn extent(&self) -> Extent {
        if self.part.is_empty() { self.lattice.map_extent } else { self.lattice.extent_of(self.part) }
    }

    /// Millimetres between sites.
    pub fn step(&self) -> f64 {
        self.lattice.step
    }

    /// The bilinear height anywhere on the tile.
    pub fn height_at(&self, position: Position) -> f64 {
        let around = self.points.around(position).into_iter().filter(|(_, share)| *share > 0.0);
        around.map(|((column, row), share)| self.point(column, row) * share).sum()
    }

    pub fn slope_squared_at(&self, position: Position) -> f64 {
        slope_squared_at(&self.points, position, |position| self.height_at(position))
    }

    /// The rise over run toward the east and the south.
    pub fn gradient_at(&self, position: Position) -> Position {
        gradient_at(&self.points, position, |position| self.height_at(position))
    }

    /// The surface of the sea, or of a lake or a river above it.
    #[inline]
    pub fn water_at(&self, position: Position) -> f64 {
        let inland = self.waters.as_ref().and_then(|waters| level_at(waters, &self.points, position));
        inland.map_or(self.sea, |level| level.max(self.sea))
    }

    /// A cell's corners: north-west, north-east, south-west, south-east.
    #[inline]
    pub fn corners(&self, column: usize, row: usize) -> [f64; 4] {
        [
            self.point(column, row),
            self.point(column + 1, row),
            self.point(column, row + 1),
            self.point(column + 1, row + 1),
        ]
    }

    #[inline]
    fn height(&self, column: usize, row: usize) -> f64 {
        if self.lattice.size == self.points.size {
            self.point(column, row)
        } else {
            self.corners(column, row).iter().sum::<f64>() / 4.0
        }
    }

    #[inline]
    fn point(&self, column: usize, row: usize) -> f64 {
        // Rounding can give a position on the tile's very edge a hair of the point beyond the window.
        let Rect { left, top, right, bottom } = self.window;
        f64::from(
            self.heights
                [(row.clamp(top, bottom - 1) - top) * (right - left) + column.clamp(left, right - 1) - left],
        )
    }
}

/// The squared rise over run, measured across one cell centred on a position.
pub fn slope_squared_at(points: &Lattice, position: Position, height_at: impl Fn(Position) -> f64) -> f64 {
    let gradient = gradient_at(points, position, height_at);
    gradient.dot(gradient)
}

fn gradient_at(points: &Lattice, position: Position, height_at: impl Fn(Position) -> f64) -> Position {
    let rise = |step: Position| {
        let (from, to) = (points.map_extent.clamp(position - step), points.map_extent.clamp(position + step));
        (height_at(to) - height_at(from)) / (to - from).chebyshev_length()
    };
    let half = points.step / 2.0;
    Position { x: rise(Position { x: half, z: 0.0 }), z: rise(Position { x: 0.0, z: half }) }
}
