//! What is solid over each of the small squares that the cells under some props are cut into.

use std::collections::HashMap;

use super::raster::rasterise;
use crate::{
    Map,
    geometry::mix,
    grid::{Rect, TileIndex},
    progress::checkpoint,
    prop_mesh::PropMesh,
    walking::{Cell, Footing, HEADROOM, STEP, TerrainWindow, Walker},
};

/// About a stair's tread.
const WIDEST_SQUARE: f64 = 250.0;
const MOST_ACROSS: usize = 41;
/// Past either of these, the props count as their boxes.
const MOST_SQUARES: usize = 6_000_000;
const MOST_WORK: usize = 40_000_000;
/// The lower parts of a prop are those that bear on a character who stands this far above the ground.
pub const LOW: f32 = 1000.0;
const NONE: u32 = u32::MAX;

/// Solid from one height to another, or with gaps too low to stand in.
#[derive(Clone, Copy)]
pub struct Span {
    low: f32,
    pub high: f32,
    /// The highest surface in it that is level enough to stand on.
    floor: f32,
    /// The next one up, or `NONE`.
    next: u32,
}

pub struct Ground {
    pub cell: Cell,
    /// By its slope, its water and its holes.
    pub footing: Footing,
    /// The numbers of the cells to the west, east, north and south.
    pub sides: [Option<usize>; 4],
    /// Whether it is in the ring round the props, and under none.
    pub is_clear: bool,
    /// The prop that rises highest over it, or else one beside it.
    pub prop: usize,
    /// Of the ground under that prop, or the least of those under several.
    pub highest_near: f32,
    top: f32,
    corners: [f64; 4],
    water: [f64; 4],
}

/// Square `s` is in cell `s / across²`, and a cell's squares go north row first.
pub struct Columns {
    pub grounds: Vec<Ground>,
    /// An odd number, so that one square is in a cell's middle.
    pub across: usize,
    /// The greatest step between two squares.
    pub climb: f32,
    pub spans: Vec<Span>,
    /// Each square's lowest span.
    firsts: Vec<u32>,
    numbers: HashMap<Cell, usize>,
    /// Of the ground under each prop.
    highest: Vec<f32>,
    walker: Walker,
    work: usize,
}

fn squares_across(map: &Map) -> usize {
    ((map.grid_spec().cells().step / WIDEST_SQUARE).ceil() as usize | 1).clamp(3, MOST_ACROSS)
}

impl Columns {
    pub fn would_fit(props: &[(PropMesh, Rect)], map: &Map) -> bool {
        let (each, whole) =
            props.iter().fold((0, props[0].1), |(sum, all), (_, it)| (sum + it.area(), all.union(*it)));
        each <= MOST_WORK && each.min(whole.area()) * squares_across(map).pow(2) <= MOST_SQUARES
    }

    pub fn of_ground(props: &[(PropMesh, Rect)], map: &Map, walker: Walker) -> Self {
        let (lattice, across, footing_of) =
            (map.grid_spec().cells(), squares_across(map), walker.classifier());
        let (mut grounds, mut numbers, mut highest) = (Vec::<Ground>::new(), HashMap::new(), Vec::new());
        for (prop, (mesh, cells)) in props.iter().enumerate() {
            let (window, under) =
                (TerrainWindow::of(map, *cells), lattice.within(mesh.extent.grown(lattice.step * 0.499)));
            let highest_near =
                cells.samples().flat_map(|cell| window.corners(cell)).max().unwrap_or(0) as f32;
            highest.push(highest_near);
            for cell @ (column, row) in cells.samples() {
                let number = *numbers.entry(cell).or_insert(grounds.len());
                if number == grounds.len() {
                    let is_a_hole = map.holes(TileIndex::holding(column, row))(column, row);
                    grounds.push(Ground {
                        cell,
                        footing: if is_a_hole { Footing::Hole } else { footing_of(&window, cell) },
                        sides: [None; 4],
                        is_clear: true,
                        prop,
                        highest_near,
                        top: f32::MIN,
                        corners: window.corners(cell).map(f64::from),
                        water: window.surface(cell),
                    });
                }
                let ground = &mut grounds[number];
                ground.is_clear &= !(under.columns().contains(&column) && under.rows().contains(&row));
                ground.highest_near = ground.highest_near.min(highest_near);
            }
        }
        for ground in &mut grounds {
            let (column, row) = ground.cell;
            let sides = [
                (column.wrapping_sub(1), row),
                (column + 1, row),
                (column, row.wrapping_sub(1)),
                (column, row + 1),
            ];
            ground.sides = sides.map(|side| numbers.get(&side).copied());
        }
        let climb = (STEP.max(walker.grade() * (lattice.step / across as f64).min(STEP)) + 1.0) as f32;
        let firsts = vec![NONE; grounds.len() * across * across];
        let mut columns =
            Self { grounds, across, climb, spans: Vec::new(), firsts, numbers, highest, walker, work: 0 };
        for square in 0..columns.firsts.len() {
            let height = columns.ground_height(square);
            if columns.ground_of(square).footing != Footing::Hole {
                columns.add(square, Span { low: f32::MIN, high: height, floor: height, next: NONE });
            }
        }
        columns
    }

    /// Adds either the props' lower parts or the rest. None if a mesh cannot be had, or there is too much.
    pub fn add_props(&mut self, props: &[(PropMesh, Rect)], map: &Map, upper: bool) -> Option<()> {
        let (points, across, grade) = (map.grid_spec().points(), self.across, self.walker.grade());
        let (origin, side) = (points.position(0, 0), points.step / across as f64);
        for (number, (prop, cells)) in props.iter().enumerate() {
            checkpoint();
            let (mesh, ceiling) =
                (prop.mesh(map)?, f64::from(self.highest[number] + LOW + self.climb) + HEADROOM);
            let placed: Vec<_> = mesh.points.iter().map(|it| prop.place.apply(it.map(f64::from))).collect();
            let within = Rect::new(
                cells.left * across..cells.right * across,
                cells.top * across..cells.bottom * across,
            );
            self.work += mesh.triangles.len() / 16;
            for corners in mesh.triangles.iter().map(|corners| corners.map(|it| placed[it as usize])) {
                if corners.iter().all(|it| it[1] > ceiling) != upper {
                    continue;
                }
                let [one, other] =
                    [1, 2].map(|to| [0, 1, 2].map(|axis| corners[to][axis] - corners[0][axis]));
                let normal @ [east, up, south] =
                    [(1, 2), (2, 0), (0, 1)].map(|(a, b)| one[a] * other[b] - one[b] * other[a]);
                let is_level = up != 0.0 && east * east + south * south <= (grade * up).powi(2) * 1.001;
                let in_squares = corners.map(|[x, y, z]| [(x - origin.x) / side, y, (z - origin.z) / side]);
                rasterise(in_squares, normal, within, |column, row, heights| {
                    let [low, high] = heights.map(|it| it as f32);
                    let Some(&cell) = self.numbers.get(&(column / across, row / across)) else { return };
                    let ground = &mut self.grounds[cell];
                    if high > ground.top {
                        (ground.top, ground.prop) = (high, number);
                    }
                    let span = Span { low, high, floor: if is_level { high } else { f32::MIN }, next: NONE };
                    self.add((cell * across + row % across) * across + column % across, span);
                });
                if self.work > MOST_WORK || self.spans.len() > 3 * MOST_SQUARES {
                    return None;
                }
            }
        }
        Some(())
    }

    pub fn squares(&self) -> usize {
        self.firsts.len()
    }

    pub fn cell_of(&self, square: usize) -> usize {
        square / (self.across * self.across)
    }

    pub fn ground_of(&self, square: usize) -> &Ground {
        &self.grounds[self.cell_of(square)]
    }

    pub fn ground_height(&self, square: usize) -> f32 {
        self.within_cell(square, self.ground_of(square).corners)
    }

    /// Of the water over a span's top. 0 or less is dry.
    pub fn depth(&self, square: usize, span: usize) -> f32 {
        self.within_cell(square, self.ground_of(square).water) - self.spans[span].high
    }

    pub fn is_wadeable(&self, square: usize, span: usize) -> bool {
        f64::from(self.depth(square, span)) <= self.walker.wade * 1000.0
    }

    /// A square's spans, lowest first.
    pub fn stack(&self, square: usize) -> impl Iterator<Item = usize> {
        let real = |index: u32| (index != NONE).then_some(index as usize);
        std::iter::successors(real(self.firsts[square]), move |&span| real(self.spans[span].next))
    }

    /// Whether a span's top is level, or something low to step over.
    pub fn can_stand_on(&self, span: usize) -> bool {
        self.spans[span].high - self.spans[span].floor <= STEP as f32
    }

    /// Whether a span's top is the ground, or within a step of it.
    pub fn is_at_ground(&self, square: usize, span: usize) -> bool {
        self.spans[span].low == f32::MIN && self.spans[span].high <= self.ground_height(square) + STEP as f32
    }

    /// Whether a character can go from one span's top to another's in the next square.
    pub fn joins(&self, one: usize, other: usize) -> bool {
        let roof = |span: usize| self.spans.get(self.spans[span].next as usize).map_or(f32::MAX, |it| it.low);
        let [here, there] = [one, other].map(|it| self.spans[it].high);
        (here - there).abs() <= self.climb && roof(one).min(roof(other)) - here.max(there) >= HEADROOM as f32
    }

    /// The squares to the west, east, north and south.
    pub fn beside(&self, square: usize) -> impl Iterator<Item = usize> + use<> {
        let (across, last, sides) = (self.across, self.across - 1, self.ground_of(square).sides);
        let (own, column, row) = (Some(self.cell_of(square)), square % across, square / across % across);
        let places = [
            if column > 0 { (own, column - 1, row) } else { (sides[0], last, row) },
            if column < last { (own, column + 1, row) } else { (sides[1], 0, row) },
            if row > 0 { (own, column, row - 1) } else { (sides[2], column, last) },
            if row < last { (own, column, row + 1) } else { (sides[3], column, 0) },
        ];
        places
            .into_iter()
            .filter_map(move |(cell, column, row)| Some((cell? * across + row) * across + column))
    }

    fn within_cell(&self, square: usize, [a, b, c, d]: [f64; 4]) -> f32 {
        let [east, south] =
            [square, square / self.across].map(|it| ((it % self.across) as f64 + 0.5) / self.across as f64);
        mix(mix(a, b, east), mix(c, d, east), south) as f32
    }

    /// Joins it to each span that it leaves no headroom from.
    fn add(&mut self, square: usize, mut span: Span) {
        let (room, mut below, mut at, mut spare) = (HEADROOM as f32, None, self.firsts[square], None);
        while let Some(&held) = self.spans.get(at as usize).filter(|held| held.low - room < span.high) {
            if held.high + room <= span.low {
                below = Some(at as usize);
            } else {
                (span.low, span.high) = (span.low.min(held.low), span.high.max(held.high));
                (span.floor, spare) = (span.floor.max(held.floor), Some(at as usize));
            }
            (at, self.work) = (held.next, self.work + 1);
        }
        span.next = at;
        let index = spare.unwrap_or(self.spans.len());
        match spare {
            Some(spare) => self.spans[spare] = span,
            None => self.spans.push(span),
        }
        *below.map_or(&mut self.firsts[square], |below| &mut self.spans[below].next) = index as u32;
    }
}
