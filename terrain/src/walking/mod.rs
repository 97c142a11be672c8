//! Where a character can stand, and how it gets about. [`Walkability`] is the one rule: routes, statistics,
//! check and pictures all ask it.

mod approach;
mod breach;
mod cordon;
mod fall;
mod floor;
mod ford;
mod frontier;
mod narrows;
mod on_props;
mod opening;
mod reach;
mod relief;
mod search;
mod taut;
mod terrain_window;
mod trial;

use std::{collections::HashMap, sync::Arc};

pub use approach::{ends, stands};
pub use breach::{Breach, Crossing};
pub use cordon::{Cordon, Zone};
pub use fall::fall;
pub use floor::{DETOUR, Floor};
pub use narrows::{Narrows, narrows};
use on_props::{CellFloor, Cluster, Floors, Level};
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
    prop_mesh::PropMesh,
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
    /// Set for a boat: the least metres of water that it floats in.
    pub draught: Option<f64>,
}

impl Walker {
    pub fn new(max_slope: Option<f64>, wade: Option<f64>) -> Self {
        Self { max_slope: max_slope.unwrap_or(MAX_SLOPE), wade: wade.unwrap_or(WADE), draught: None }
    }

    /// Tells a cell's footing by its slope and its water alone.
    pub fn classifier(self) -> impl Fn(&TerrainWindow, Cell) -> Footing {
        let (steepest, deepest) = (slope_squared(self.max_slope), exact_millimetres(self.wade));
        let draught = self.draught.map(exact_millimetres);
        move |terrain_window, cell| match terrain_window.depth(cell) {
            depth if let Some(draught) = draught => {
                if depth >= draught {
                    Footing::Dry
                } else {
                    Footing::Shallow
                }
            }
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
    /// A solid prop stands on some part of it, or it cannot be walked to from the prop beside it.
    Prop,
    Hole,
    Avoided,
    /// A boat would run aground on it.
    Shallow,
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
    /// Each with its cluster's number, if it has triangles.
    solids: Arc<[(Body, Option<usize>)]>,
    clusters: Arc<[Cluster]>,
    level: Level,
    avoided: Vec<Outline>,
}

impl Walkability {
    pub fn new(map: &Map, walker: Walker) -> Self {
        let bodies = Body::all_on(map).into_iter().filter(|body| body.is_solid);
        let mut solids: Vec<(Body, Option<usize>)> = bodies.map(|body| (body, None)).collect();
        let mut by_name: HashMap<&str, &mut Option<usize>> =
            solids.iter_mut().map(|(body, cluster)| (&*body.name, cluster)).collect();
        let props = map.standing_props().into_iter().filter(|prop| by_name.contains_key(&*prop.name));
        let clusters = Cluster::all_of(props.filter_map(|prop| PropMesh::of(&prop, map)).collect(), map);
        for (number, cluster) in clusters.iter().enumerate() {
            for slot in cluster.props.iter().filter_map(|(prop, _)| by_name.remove(&*prop.name)) {
                *slot = Some(number);
            }
        }
        let (solids, clusters) = (solids.into(), clusters.into());
        Self {
            // A boat goes under the bridges.
            map: map.view(if walker.draught.is_some() { View::Shown } else { View::Walked }),
            walker,
            solids,
            clusters,
            level: Level::Upper,
            avoided: Vec::new(),
        }
    }

    /// The same, but under each prop that has been walked on so far and has room beneath. None if none has.
    pub fn underneath(&self) -> Option<Self> {
        let lower = || Self { level: Level::Lower, ..self.on(&self.map) };
        self.clusters.iter().any(Cluster::has_levels).then(lower)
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
        self.classify_with(terrain_window, self.walker.draught.is_none())
    }

    /// The same with each prop as its box, for ground to build on.
    pub fn classify_ground(&self, terrain_window: &TerrainWindow) -> Vec<Footing> {
        self.classify_with(terrain_window, false)
    }

    fn classify_with(&self, terrain_window: &TerrainWindow, enters_props: bool) -> Vec<Footing> {
        let (cells, lattice) = (terrain_window.cells, self.map.grid_spec().cells());
        if cells.is_empty() {
            return Vec::new();
        }
        let (footing_of, mut footings) = (self.walker.classifier(), Vec::with_capacity(cells.area()));
        for row in cells.rows() {
            footings.extend(cells.columns().map(|column| footing_of(terrain_window, (column, row))));
        }

        let mut set = |(column, row): Cell, footing: Footing| {
            let held = &mut footings[(row - cells.top) * cells.width() + column - cells.left];
            *held = if footing.is_walkable() { footing } else { footing.max(*held) };
        };
        let holes = self.map.grid(crate::document::Channel::Holes);
        for index in cells.tiles().filter(|&index| holes.is_some_and(|it| it.tiles.has(index))) {
            let (is_hole, part) = (self.map.holes(index), index.rect().intersection(cells));
            part.samples()
                .filter(|&(column, row)| is_hole(column, row))
                .for_each(|it| set(it, Footing::Hole));
        }
        let mut raised = HashMap::<Cell, f64>::new();
        for (floors, part) in self.floors_over(cells).take(if enters_props { usize::MAX } else { 0 }) {
            for (cell, floor) in part.samples().filter_map(|cell| Some((cell, *floors.cells.get(&cell)?))) {
                match floor {
                    CellFloor::Closed(_) => set(cell, Footing::Prop),
                    CellFloor::OnProp { height, is_wet } => {
                        raised.insert(cell, height);
                        set(cell, if is_wet { Footing::Wading } else { Footing::Dry });
                    }
                }
            }
        }
        let extent = lattice.extent_of(cells).grown(lattice.step);
        for (body, cluster) in self.solids.iter().filter(|(body, _)| body.outline.extent.overlaps(extent)) {
            if enters_props && self.floors_of(*cluster).is_some() {
                continue;
            }
            let height =
                |cell: Cell| raised.get(&cell).copied().unwrap_or_else(|| terrain_window.height(cell));
            let under = body.outline.cells_among(cells, &lattice);
            under.filter(|&cell| body.is_in_the_way(height(cell))).for_each(|it| set(it, Footing::Prop));
        }
        for outline in self.avoided.iter().filter(|outline| outline.extent.overlaps(extent)) {
            outline.cells_among(cells, &lattice).for_each(|cell| set(cell, Footing::Avoided));
        }
        footings
    }

    /// The props that keep a character off a cell.
    pub fn props_on(&self, cell: Cell) -> impl Iterator<Item = &str> {
        let (centre, step) = (self.centre(cell), self.map.grid_spec().cells().step);
        let (mut height, mut closing) = (self.map.height_at(centre), None);
        for (number, cluster) in
            self.clusters.iter().enumerate().filter(|(_, it)| !it.cells.intersection(alone(cell)).is_empty())
        {
            match self.floors_of(Some(number)).and_then(|floors| floors.cells.get(&cell)) {
                Some(&CellFloor::Closed(prop)) => closing = Some(&*cluster.props[prop].0.name),
                Some(&CellFloor::OnProp { height: own, .. }) => height = own,
                None => {}
            }
        }
        let on_it = move |(body, cluster): &&(Body, Option<usize>)| {
            body.outline.meets_square(centre, step)
                && body.is_in_the_way(height)
                && self.floors_of(*cluster).is_none()
        };
        closing.into_iter().chain(self.solids.iter().filter(on_it).map(|(body, _)| body.name.as_str()))
    }

    /// Lifts a rectangle of points' heights, whose rows are `stride` apart, to the props that are walked on there.
    pub fn raise(&self, points: Rect, heights: &mut [i32], stride: usize) {
        if self.walker.draught.is_some() {
            // All water counts as level, so that a voyage is measured over it and not along its bed.
            return (0..points.height()).for_each(|row| heights[row * stride..][..points.width()].fill(0));
        }
        let cells = Rect { left: points.left.saturating_sub(1), top: points.top.saturating_sub(1), ..points };
        for (floors, part) in self.floors_over(cells).filter(|(floors, _)| !floors.corners.is_empty()) {
            let corners =
                Rect { right: part.right + 1, bottom: part.bottom + 1, ..part }.intersection(points);
            for point @ (column, row) in corners.samples() {
                if let Some(&height) = floors.corners.get(&point) {
                    heights[(row - points.top) * stride + column - points.left] = height;
                }
            }
        }
    }

    fn floors_of(&self, cluster: Option<usize>) -> Option<&Floors> {
        self.clusters[cluster?].floors(&self.map, self.walker, self.level)
    }

    /// Each with the part of the rectangle that it bears on.
    fn floors_over(&self, cells: Rect) -> impl Iterator<Item = (&Floors, Rect)> {
        let parts = self.clusters.iter().map(move |cluster| cluster.cells.intersection(cells)).enumerate();
        parts
            .filter(|(_, part)| !part.is_empty())
            .filter_map(|(number, part)| Some((self.floors_of(Some(number))?, part)))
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
