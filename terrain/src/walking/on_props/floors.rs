//! One floor for each cell. Routes take any two open cells that share a side to be joined, so where a character
//! could not go between two, as over a rail or off a deck's edge, one of them is closed.

use std::collections::HashMap;

use super::{
    Level,
    reached::{Reached, Stand},
};
use crate::walking::Cell;

/// A surface this close above the ground is the ground.
const FLUSH: f32 = 10.0;

/// What the props make of a cell.
#[derive(Clone, Copy)]
pub enum CellFloor {
    /// By the prop of this number in its cluster.
    Closed(usize),
    OnProp {
        height: f64,
        is_wet: bool,
    },
}

pub struct Floors {
    /// Any other cell is as the ground has it.
    pub cells: HashMap<Cell, CellFloor>,
    /// The height of each corner of a cell that is on a prop.
    pub corners: HashMap<Cell, i32>,
    /// Whether some cell has one floor over another.
    pub has_levels: bool,
}

/// Why a cell is open. Where two are not joined, the earlier stays.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Claim {
    /// Its middle is on a prop.
    Deck,
    /// Nothing is in the way on any part of its ground.
    Clear,
    /// Its middle is open ground, next to a deck: the end of a rail must not close the way on.
    Approach,
    /// Only its edge is on a prop, which may be narrower than a cell.
    Verge,
}

struct Chooser<'a> {
    reached: &'a Reached<'a>,
    level: Level,
    open: Vec<Option<(Claim, Stand)>>,
}

impl Floors {
    pub fn choose(reached: &Reached, level: Level) -> Self {
        let (columns, count) = (reached.columns, reached.columns.grounds.len());
        let mut chooser = Chooser { reached, level, open: vec![None; count] };
        let mut decks: Vec<Stand> =
            (0..count).filter_map(|cell| chooser.on_prop(chooser.middle(cell))).collect();
        // Stairs come before the floor beside them.
        decks.sort_by(|one, other| reached.height(*other).total_cmp(&reached.height(*one)));
        decks.into_iter().for_each(|stand| chooser.offer(Claim::Deck, stand));
        chooser.offer_narrow_bridges();
        for claim in [Claim::Clear, Claim::Approach, Claim::Verge] {
            for cell in 0..count {
                if let Some(stand) =
                    chooser.open[cell].is_none().then(|| chooser.stand_for(claim, cell)).flatten()
                {
                    chooser.offer(claim, stand);
                }
            }
        }
        (0..count).for_each(|cell| chooser.trim(cell));

        let (mut cells, mut sums) = (HashMap::new(), HashMap::<Cell, (f32, f32, bool)>::new());
        for (cell, ground) in columns.grounds.iter().enumerate() {
            let Some((claim, stand)) = chooser.open[cell] else {
                let is_in_the_way = |square| {
                    columns.stack(square).next().is_some_and(|span| !columns.is_at_ground(square, span))
                };
                if ground.footing.is_walkable() || reached.squares_of(cell).any(is_in_the_way) {
                    cells.insert(ground.cell, CellFloor::Closed(ground.prop));
                }
                continue;
            };
            let (height, is_on_prop) = (reached.height(stand), matches!(claim, Claim::Deck | Claim::Verge));
            if is_on_prop {
                let is_wet = columns.depth(stand.square, stand.span) > 0.0;
                cells.insert(ground.cell, CellFloor::OnProp { height: height.into(), is_wet });
            }
            for (east, south) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                let sum = sums.entry((ground.cell.0 + east, ground.cell.1 + south)).or_default();
                *sum = (sum.0 + height, sum.1 + 1.0, sum.2 || is_on_prop);
            }
        }
        let raised = sums.into_iter().filter(|(_, sum)| sum.2);
        let corners =
            raised.map(|(corner, (sum, count, _))| (corner, (sum / count).round() as i32)).collect();
        let has_levels = (0..count).any(|cell| chooser.floors(chooser.middle(cell)).count() > 1);
        Self { cells, corners, has_levels }
    }
}

impl Chooser<'_> {
    fn middle(&self, cell: usize) -> usize {
        let squares = self.reached.squares_of(cell);
        squares.start + squares.len() / 2
    }

    fn is_on_prop(&self, stand: Stand) -> bool {
        let columns = self.reached.columns;
        !columns.is_at_ground(stand.square, stand.span)
            || self.reached.height(stand) > columns.ground_height(stand.square) + FLUSH
    }

    /// Where a character can be over a square, lowest first.
    fn floors(&self, square: usize) -> impl Iterator<Item = Stand> {
        let columns = self.reached.columns;
        self.reached.stands(square).filter(move |&it| match self.is_on_prop(it) {
            true => columns.is_wadeable(square, it.span),
            false => columns.ground_of(square).footing.is_walkable(),
        })
    }

    fn on_prop(&self, square: usize) -> Option<Stand> {
        let chosen =
            if self.level == Level::Upper { self.floors(square).last() } else { self.floors(square).next() };
        chosen.filter(|&it| self.is_on_prop(it))
    }

    fn stand_for(&self, claim: Claim, cell: usize) -> Option<Stand> {
        let (columns, middle) = (self.reached.columns, self.middle(cell));
        let at_ground =
            |square| self.reached.stands(square).next().filter(|it| columns.is_at_ground(square, it.span));
        let own = || at_ground(middle).filter(|_| columns.grounds[cell].footing.is_walkable());
        match claim {
            Claim::Deck => self.on_prop(middle),
            Claim::Clear => own().filter(|_| self.reached.squares_of(cell).all(|it| at_ground(it).is_some())),
            Claim::Approach => {
                own().filter(|_| self.ring(cell).iter().any(|&it| self.claim_of(it) == Some(Claim::Deck)))
            }
            Claim::Verge => {
                let across = columns.across;
                let off_middle = |it: &Stand| {
                    [it.square, it.square / across].map(|it| (it % across).abs_diff(across / 2).pow(2))
                };
                let stands = self.reached.squares_of(cell).filter_map(|square| self.on_prop(square));
                // Something low on open ground, such as a root, opens no cell of its own.
                let is_low = |it: &Stand| {
                    columns.grounds[cell].footing.is_walkable() && columns.is_at_ground(it.square, it.span)
                };
                let is_by_a_deck = self.ring(cell).iter().any(|&it| self.claim_of(it) == Some(Claim::Deck));
                let is_narrow = across > 5;
                stands
                    .filter(|it| is_by_a_deck || is_narrow || !is_low(it))
                    .min_by_key(|it| off_middle(it).iter().sum::<usize>())
            }
        }
    }

    /// A bridge may miss the middle of every coarse cell. The ground beside its ends must not close it.
    fn offer_narrow_bridges(&mut self) {
        let grounds = &self.reached.columns.grounds;
        let is_missed = |cell: &usize| {
            self.open[*cell].is_none()
                && self.stand_for(Claim::Clear, *cell).is_none()
                && self.ring(*cell).iter().all(|&it| self.claim_of(it) != Some(Claim::Deck))
        };
        let verges = (0..grounds.len()).filter(is_missed);
        let verges: Vec<_> =
            verges.filter_map(|cell| Some((cell, self.stand_for(Claim::Verge, cell)?))).collect();
        if verges.iter().any(|&(cell, _)| !grounds[cell].footing.is_walkable()) {
            verges.into_iter().for_each(|(_, stand)| self.offer(Claim::Verge, stand));
        }
    }

    fn offer(&mut self, claim: Claim, stand: Stand) {
        let cell = self.reached.columns.cell_of(stand.square);
        let mut beside =
            self.reached.columns.grounds[cell].sides.into_iter().filter_map(|side| self.open[side?]);
        if beside.all(|(other, there)| {
            [claim, other] == [Claim::Clear; 2] || self.reached.are_joined(stand, there)
        }) {
            self.open[cell] = Some((claim, stand));
        }
    }

    /// Closes a verge that only widens a deck, or routes would hang over its side.
    fn trim(&mut self, cell: usize) {
        let ring = self.ring(cell).map(|it| self.claim_of(it));
        let is_open = |at: usize| ring[at % 8].is_some();
        // Its open sides, less those that are joined to the next round the corner.
        let apart =
            (0..8).step_by(2).filter(|&at| is_open(at) && !(is_open(at + 1) && is_open(at + 2))).count();
        if self.claim_of(Some(cell)) == Some(Claim::Verge) && ring.contains(&Some(Claim::Deck)) && apart <= 1
        {
            self.open[cell] = None;
        }
    }

    fn claim_of(&self, cell: Option<usize>) -> Option<Claim> {
        Some(self.open[cell?]?.0)
    }

    /// The eight cells round one, in turn from its west side.
    fn ring(&self, cell: usize) -> [Option<usize>; 8] {
        let side = |cell: Option<usize>, way: usize| self.reached.columns.grounds[cell?].sides[way];
        let [west, east, north, south] = [0, 1, 2, 3].map(|way| side(Some(cell), way));
        [west, side(west, 2), north, side(north, 1), east, side(east, 3), south, side(south, 0)]
    }
}
