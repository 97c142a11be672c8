//! A* over the grid's points, by distance over the ground.
//!
//! A shortest walk bends only at the corners of blocked cells, so the search runs on points and not on
//! cells. With sixteen moves, a level way is at most 2.8% longer than the straight line.

use std::f32::consts::SQRT_2;

use super::{
    Floor, Relief,
    frontier::{Frontier, Point},
};
use crate::{
    geometry::{Extent, Position},
    grid::{Rect, TILE, TileIndex},
    progress::Steps,
};

/// How far a move goes, and so how far past a tile its ground is read.
const REACH: usize = 2;
const SPAN: usize = TILE + 2 * REACH;
const SQRT_5: f32 = 2.236_068;
/// Leans the search toward the goal, for this much of the length at worst.
const EAGERNESS: f32 = 1.02;
/// The cost of a point that is settled, and the mark of one.
const SETTLED: f32 = -1.0;
const IS_SETTLED: u8 = 0x80;
/// Came from the start itself.
const FIRST: u8 = 16;
/// Points settled between two sweeps of the tiles that the search has left behind.
const SWEEP: usize = 1 << 20;

struct Move {
    east: isize,
    south: isize,
    length: f32,
    /// The cells that it crosses or runs between, as bits of the 4 × 4 round the point.
    cells: u16,
    /// Along a line of the grid, one open side is enough.
    needs_all: bool,
    /// Where it ends and the two points that it passes between, as offsets among a patch's heights.
    offsets: [isize; 3],
}

const fn step(east: isize, south: isize, length: f32) -> Move {
    const fn covered(run: isize) -> u16 {
        [0b0011, 0b0010, 0b0110, 0b0100, 0b1100][(run + 2) as usize]
    }
    let (columns, rows, span) = (covered(east), covered(south), SPAN as isize);
    let cells = columns * (rows & 1 | (rows & 2) << 3 | (rows & 4) << 6 | (rows & 8) << 9);
    let (end, near) = (south * span + east, south / 2 * span + east / 2);
    let offsets = [end, near, end - near];
    Move { east, south, length, cells, needs_all: east != 0 && south != 0, offsets }
}

#[rustfmt::skip]
const MOVES: [Move; 16] = [
    step(1, 0, 1.0), step(0, 1, 1.0), step(-1, 0, 1.0), step(0, -1, 1.0),
    step(1, 1, SQRT_2), step(-1, 1, SQRT_2), step(-1, -1, SQRT_2), step(1, -1, SQRT_2),
    step(2, 1, SQRT_5), step(1, 2, SQRT_5), step(-1, 2, SQRT_5), step(-2, 1, SQRT_5),
    step(-2, -1, SQRT_5), step(-1, -2, SQRT_5), step(1, -2, SQRT_5), step(2, -1, SQRT_5),
];

/// A tile's ground with a margin. Heights are in cells.
struct Patch {
    heights: Vec<f32>,
    open: [u128; SPAN],
}

impl Patch {
    fn read(floor: &mut Floor, index: TileIndex) -> Box<Self> {
        let Rect { left, top, .. } = index.rect();
        let window = index.rect().grown(REACH, floor.points.size);
        let mut heights = vec![0; SPAN * SPAN];
        let first = (window.top + REACH - top) * SPAN + window.left + REACH - left;
        floor.walkability.map.read_heights(window, &mut heights[first..], SPAN);
        floor.walkability.raise(window, &mut heights[first..], SPAN);
        let (level, step) = (heights[first], floor.points.step as f32);
        let open = std::array::from_fn(|line| {
            let Some(row) = (top + line).checked_sub(REACH) else { return 0 };
            let [west, own, east] = [index.column.wrapping_sub(1), index.column, index.column + 1]
                .map(|column| u128::from(floor.tile(TileIndex { row: row / TILE, column }).0[row % TILE]));
            west >> (TILE - REACH) | own << REACH | east << (TILE + REACH)
        });
        Box::new(Self { heights: heights.iter().map(|it| (it - level) as f32 / step).collect(), open })
    }

    /// The open cells among the 4 × 4 round a point of the tile.
    #[inline]
    fn round(&self, column: usize, row: usize) -> u16 {
        (0..4).fold(0, |bits, line| bits | ((self.open[row + line] >> column) as u16 & 15) << (4 * line))
    }
}

/// What is known of each point. Only the tiles at the front of the search keep their costs.
struct SearchState {
    across: usize,
    costs: Vec<Option<Box<[f32; TILE * TILE]>>>,
    /// The move that came to each point.
    moves: Vec<Option<Box<[u8; TILE * TILE]>>>,
    frontier: Frontier,
    goal: (f32, f32),
}

impl SearchState {
    #[inline]
    fn place(&self, point: Point) -> (usize, usize) {
        place_of(point, self.across)
    }

    #[inline]
    fn next(&mut self) -> Option<(f32, Point)> {
        self.frontier.pop(|point| {
            let (tile, index) = place_of(point, self.across);
            self.moves[tile].as_ref().is_none_or(|moves| moves[index] & IS_SETTLED == 0)
        })
    }

    #[inline]
    fn cost(&mut self, point: Point) -> &mut f32 {
        let (tile, index) = self.place(point);
        let moves = &mut self.moves[tile];
        &mut self.costs[tile].get_or_insert_with(|| Self::reopen(moves))[index]
    }

    /// A bit for each move that may better the cost where it ends. Most cannot, and a branch for each would be
    /// guessed wrong too often.
    #[inline]
    fn promising(&self, point @ (column, row): Point, cost: f32) -> u16 {
        let (tile, index) = self.place(point);
        let is_inside = [column, row].iter().all(|line| (REACH..TILE - REACH).contains(&(line % TILE)));
        let Some(costs) = self.costs[tile].as_ref().filter(|_| is_inside) else { return u16::MAX };
        MOVES.iter().enumerate().fold(0, |bits, (number, it)| {
            let end = index.wrapping_add_signed(it.south * TILE as isize + it.east) % costs.len();
            bits | u16::from(cost + it.length < costs[end]) << number
        })
    }

    #[cold]
    fn reopen(moves: &mut Option<Box<[u8; TILE * TILE]>>) -> Box<[f32; TILE * TILE]> {
        let moves = moves.get_or_insert_with(|| Box::new([0; TILE * TILE]));
        Box::new(moves.map(|it| if it & IS_SETTLED == 0 { f32::INFINITY } else { SETTLED }))
    }

    #[inline]
    fn came(&mut self, point: Point) -> &mut u8 {
        let (tile, index) = self.place(point);
        &mut self.moves[tile].get_or_insert_with(|| Box::new([0; TILE * TILE]))[index]
    }

    #[inline]
    fn offer(&mut self, point: Point, cost: f32, came: u8) {
        let held = self.cost(point);
        if cost < *held {
            (*held, *self.came(point)) = (cost, came);
            let (east, south) = ((point.0 as f32 - self.goal.0).abs(), (point.1 as f32 - self.goal.1).abs());
            let (long, short) = (east.max(south), east.min(south));
            // The length of the best moves there, on level ground with nothing in the way.
            let left = (long + (SQRT_5 - 2.0) * short)
                .max((SQRT_5 - SQRT_2) * long + (2.0 * SQRT_2 - SQRT_5) * short);
            self.frontier.push(cost + EAGERNESS * left, point);
        }
    }

    fn sweep(&mut self, patches: &mut [Option<Box<Patch>>]) {
        let mut is_in_front = vec![false; patches.len()];
        self.frontier.points().for_each(|point| is_in_front[self.place(point).0] = true);
        for tile in (0..patches.len()).filter(|&tile| !is_in_front[tile]) {
            (patches[tile], self.costs[tile]) = (None, None);
        }
    }
}

/// A point's tile, and its place in that.
#[inline]
fn place_of((column, row): Point, across: usize) -> (usize, usize) {
    (row / TILE * across + column / TILE, row % TILE * TILE + column % TILE)
}

/// The points near a position that can be walked to straight from it, each with the distance in cells.
fn doorsteps(floor: &mut Floor, relief: &mut Relief, position: Position) -> Vec<(Point, f32)> {
    let points = floor.points;
    let near = points.within(Extent::at(position).grown(REACH as f64 * points.step));
    let doorstep = |(column, row)| {
        let point = points.position(column, row);
        (floor.is_clear(position, point) && !floor.is_pinched(point))
            .then(|| ((column, row), (relief.length(position, point) / points.step) as f32))
    };
    near.samples().filter_map(doorstep).collect()
}

/// The points of a short way between two positions, with the two at its ends.
pub fn search(floor: &mut Floor, relief: &mut Relief, from: Position, to: Position) -> Option<Vec<Position>> {
    let (points, exits) = (floor.points, doorsteps(floor, relief, to));
    let (across, tiles) = (points.size.in_tiles().columns, points.size.in_tiles().area());
    let goal = points.indices(to).map(|index| index as f32).into();
    let (costs, moves) = (vec![None; tiles], vec![None; tiles]);
    let mut state = SearchState { across, costs, moves, frontier: Frontier::default(), goal };
    let mut patches: Vec<Option<Box<Patch>>> = (0..tiles).map(|_| None).collect();
    for (point, cost) in doorsteps(floor, relief, from) {
        state.offer(point, cost, FIRST);
    }

    let (mut best, mut settled): (Option<(Point, f32)>, usize) = (None, 0);
    // At worst, the search reads every tile.
    let steps = Steps::new(patches.len());
    while let Some((estimate, point @ (column, row))) = state.next() {
        if best.is_some_and(|(_, whole)| estimate >= whole) {
            break;
        }
        let cost = std::mem::replace(state.cost(point), SETTLED);
        if cost == SETTLED {
            continue;
        }
        *state.came(point) |= IS_SETTLED;
        if (column as f32 - goal.0).abs().max((row as f32 - goal.1).abs()) < 3.0
            && let Some((_, rest)) = exits.iter().find(|(exit, _)| *exit == point)
            && best.is_none_or(|(_, whole)| cost + rest < whole)
        {
            best = Some((point, cost + rest));
        }
        let patch = patches[state.place(point).0].get_or_insert_with(|| {
            steps.advance();
            Patch::read(floor, TileIndex::holding(column, row))
        });
        spread(&mut state, patch, point, cost);
        settled += 1;
        if settled % SWEEP == 0 {
            state.sweep(&mut patches);
        }
    }

    let behind = |&(column, row): &Point| {
        let Move { east, south, .. } = MOVES.get(usize::from(*state.came((column, row)) & !IS_SETTLED))?;
        Some((column.wrapping_add_signed(-east), row.wrapping_add_signed(-south)))
    };
    let way = std::iter::successors(Some(best?.0), behind).map(|(column, row)| points.position(column, row));
    let mut way: Vec<Position> = [to].into_iter().chain(way).chain([from]).collect();
    way.reverse();
    way.dedup();
    Some(way)
}

#[inline]
fn spread(state: &mut SearchState, patch: &Patch, (column, row): Point, cost: f32) {
    let open = patch.round(column % TILE, row % TILE);
    // Two blocked cells meet corner to corner here.
    if matches!(open & 0x0660, 0x0420 | 0x0240) {
        return;
    }
    let here = (row % TILE + REACH) * SPAN + column % TILE + REACH;
    let rise = |offset| patch.heights[here.wrapping_add_signed(offset)] - patch.heights[here];
    let mut promising = state.promising((column, row), cost);
    while promising != 0 {
        let number = promising.trailing_zeros() as usize;
        promising &= promising - 1;
        let it = &MOVES[number];
        let free = open & it.cells;
        if free != it.cells && (it.needs_all || free == 0) {
            continue;
        }
        let next = (column.wrapping_add_signed(it.east), row.wrapping_add_signed(it.south));
        if cost + it.length >= *state.cost(next) {
            continue;
        }
        let [whole, one, other] = it.offsets.map(rise);
        let (halfway, half) = ((one + other) / 2.0, it.length * it.length / 4.0);
        let length =
            (half + halfway * halfway).sqrt() + (half + (whole - halfway) * (whole - halfway)).sqrt();
        state.offer(next, cost + length, number as u8);
    }
}
