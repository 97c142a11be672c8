//! Where a character can stand, and how it gets about. [`Walkability`] is the one rule: routes, statistics,
//! check and pictures all ask it.

mod breach;
mod fall;
mod floor;
mod ford;
mod frontier;
mod opening;
mod reach;
mod relief;
mod search;
mod taut;
mod terrain_window;
mod trial;

pub use breach::{Breach, Crossing};
pub use fall::fall;
pub use floor::Floor;
pub use opening::opening;
pub use reach::{Meeting, Reach, meet};
pub use relief::Relief;
use spawnite_protocol::questions::{MAX_SLOPE, WADE};
pub use taut::shortest_walk;
pub use terrain_window::TerrainWindow;
pub use trial::{trial, trial_of_features};

use crate::{
    Map,
    geometry::Position,
    grid::Rect,
    map::View,
    solids::{Body, Outline},
    surface::slope_squared,
    units::exact_millimetres,
};

/// A character steps over anything lower than this many millimetres, and walks under anything higher than that.
const STEP: f64 = 300.0;
const HEADROOM: f64 = 1800.0;

/// A cell, as (column, row).
pub type Cell = (usize, usize);

/// What a character can manage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Walker {
    /// Degrees.
    pub max_slope: f64,
    /// Metres.
    pub wade: f64,
}

impl Walker {
    pub fn new(max_slope: Option<f64>, wade: Option<f64>) -> Self {
        Self { max_slope: max_slope.unwrap_or(MAX_SLOPE), wade: wade.unwrap_or(WADE) }
    }

    /// Tells a cell's footing by its slope and its water alone.
    pub fn classifier(self) -> impl Fn(&TerrainWindow, Cell) -> Footing {
        let (steepest, deepest) = (slope_squared(self.max_slope), exact_millimetres(self.wade));
        move |terrain_window, cell| match terrain_window.depth(cell) {
            depth if depth > deepest => Footing::Deep,
            _ if terrain_window.slope_squared(cell) > steepest => Footing::Steep,
            depth if depth > 0.0 => Footing::Wading,
            _ => Footing::Dry,
        }
    }

    /// The steepest rise over run.
    pub fn grade(self) -> f64 {
        slope_squared(self.max_slope).sqrt()
    }
}

impl Default for Walker {
    fn default() -> Self {
        Self::new(None, None)
    }
}

/// Whether a character can stand on a cell, and if not, why. Where several hold, it is the last of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Footing {
    Dry,
    /// Under water that can be waded.
    Wading,
    /// Some part of the cell is steeper than the walker can climb.
    Steep,
    /// Its centre is under more water than the walker can wade.
    Deep,
    /// A solid prop stands on some part of it.
    Prop,
    Hole,
    Avoided,
}

impl Footing {
    pub fn is_walkable(self) -> bool {
        self <= Self::Wading
    }
}

/// A map as one walker finds it.
#[derive(Clone)]
pub struct Walkability {
    pub map: Map,
    pub walker: Walker,
    solids: Vec<Body>,
    avoided: Vec<Outline>,
}

impl Walkability {
    pub fn new(map: &Map, walker: Walker) -> Self {
        let solids = Body::all_on(map).into_iter().filter(|body| body.is_solid).collect();
        Self { map: map.view(View::Walked), walker, solids, avoided: Vec::new() }
    }

    #[must_use]
    pub fn avoiding(self, avoided: Vec<Outline>) -> Self {
        Self { avoided, ..self }
    }

    /// The same walker on another state of the map.
    #[must_use]
    pub fn on(&self, map: &Map) -> Self {
        Self::new(map, self.walker).avoiding(self.avoided.clone())
    }

    /// The footing of a rectangle of cells on the map, north row first.
    pub fn over(&self, cells: Rect) -> Vec<Footing> {
        self.classify(&TerrainWindow::of(&self.map, cells))
    }

    /// As [`Self::over`], for ground that has been read already.
    pub fn classify(&self, terrain_window: &TerrainWindow) -> Vec<Footing> {
        let (cells, lattice) = (terrain_window.cells, self.map.grid_spec().cells());
        if cells.is_empty() {
            return Vec::new();
        }
        let (footing_of, mut footings) = (self.walker.classifier(), Vec::with_capacity(cells.area()));
        for row in cells.rows() {
            footings.extend(cells.columns().map(|column| footing_of(terrain_window, (column, row))));
        }

        let mut set = |(column, row): Cell, footing| {
            footings[(row - cells.top) * cells.width() + column - cells.left] = footing;
        };
        let extent = lattice.extent_of(cells).grown(lattice.step);
        for body in self.solids.iter().filter(|body| body.outline.extent.overlaps(extent)) {
            let under = body.outline.cells_among(cells, &lattice);
            under
                .filter(|&cell| body.is_in_the_way(terrain_window.height(cell)))
                .for_each(|it| set(it, Footing::Prop));
        }
        let holes = self.map.grid(crate::document::Channel::Holes);
        for index in cells.tiles().filter(|&index| holes.is_some_and(|it| it.tiles.get(index).is_some())) {
            let (is_hole, part) = (self.map.holes(index), index.rect().intersection(cells));
            part.samples()
                .filter(|&(column, row)| is_hole(column, row))
                .for_each(|it| set(it, Footing::Hole));
        }
        for outline in self.avoided.iter().filter(|outline| outline.extent.overlaps(extent)) {
            outline.cells_among(cells, &lattice).for_each(|cell| set(cell, Footing::Avoided));
        }
        footings
    }

    /// The props that keep a character off a cell.
    pub fn props_on(&self, cell: Cell) -> impl Iterator<Item = &str> {
        let (centre, step) = (self.centre(cell), self.map.grid_spec().cells().step);
        let ground = self.map.height_at(centre);
        let on_it = move |body: &&Body| body.outline.meets_square(centre, step) && body.is_in_the_way(ground);
        self.solids.iter().filter(on_it).map(|body| body.name.as_str())
    }

    pub fn centre(&self, (column, row): Cell) -> Position {
        self.map.grid_spec().cells().position(column, row)
    }
}

/// One cell as a rectangle.
pub fn alone((column, row): Cell) -> Rect {
    Rect::new(column..column + 1, row..row + 1)
}

impl Body {
    /// Whether it stops a character who stands at a height within its outline.
    pub fn is_in_the_way(&self, ground: f64) -> bool {
        self.top > ground + STEP && self.bottom < ground + HEADROOM
    }
}
