//! A whole map summed up.

pub mod areas;
mod edits;
mod sums;
mod tally;

use std::{collections::BTreeSet, sync::Arc};

use indexmap::IndexMap;
use rayon::prelude::*;
use spawnite_protocol::{
    map_file::Family,
    reads::{CoverShare, EditedArea, Water},
};
use sums::Sums;
use tally::Tally;

use crate::{
    Map, Millimetres,
    document::Channel,
    evaluator::Memo,
    grid::{GridSize, Marks, TileIndex, TileMarks},
    progress::Steps,
};

/// Enough for the tallies of a map that is edited all over 8192 × 8192 cells.
const TALLY_BYTES: usize = 64 << 20;

pub struct Survey {
    /// Whether the figures of the whole ground come from a sample of it. Those of the edits never do.
    pub is_estimated: bool,
    pub lowest: Millimetres,
    pub highest: Millimetres,
    pub water: Water,
    /// Largest first.
    pub materials: IndexMap<String, f64>,
    pub cover: CoverShare,
    pub scatter: IndexMap<Family, usize>,
    pub edited_points: usize,
    pub painted_cells: usize,
    pub hole_cells: usize,
    pub areas: Vec<EditedArea>,
    pub area_count: usize,
}

/// Tallies, row by row: every tile's, or on a large map the edited ones'.
struct Tallies {
    size: GridSize,
    all: Vec<(TileIndex, Arc<Tally>)>,
}

impl Tallies {
    fn iter(&self) -> impl Iterator<Item = (TileIndex, &Tally)> {
        self.all.iter().map(|(index, tally)| (*index, &**tally))
    }

    fn get(&self, index: TileIndex) -> Option<&Tally> {
        Some(&self.all[self.all.binary_search_by_key(&index, |it| it.0).ok()?].1)
    }

    fn sum<T: std::iter::Sum>(&self, of: impl Fn(&Tally) -> T) -> T {
        self.iter().map(|(_, tally)| of(tally)).sum()
    }

    fn marks(&self, of: impl Fn(&Tally) -> Option<&Arc<TileMarks>>) -> Marks {
        let mut marks = Marks::new(self.size);
        self.iter()
            .filter_map(|(index, tally)| Some((index, of(tally)?)))
            .for_each(|(index, tile)| marks.tiles.set(index, Some(Arc::clone(tile))));
        marks
    }
}

impl Survey {
    pub fn of(map: &Map) -> &Self {
        map.survey.get_or_make(|| Self::take(map))
    }

    fn take(map: &Map) -> Self {
        let (spec, evaluator) = (map.grid_spec(), &map.evaluator);
        let memo = (evaluator.tallies).get_or_make(|| {
            Memo::within(TALLY_BYTES, Tally::bytes, evaluator.dependencies(), spec.points().size)
        });
        let (inputs, is_estimated) = (map.inputs(&memo.dependencies), spec.cell_count().is_large());
        let tiles: Vec<TileIndex> = if is_estimated {
            let grids = map.grids.values().filter(|_| map.grid_mismatch().is_none());
            BTreeSet::from_iter(grids.flat_map(|grid| grid.tiles.indices())).into_iter().collect()
        } else {
            spec.points().whole().tiles().collect()
        };
        let steps = Steps::filling(0.8, tiles.len());
        let tally = |&index: &TileIndex| {
            steps.advance();
            (index, memo.get(&inputs, index, || Tally::of(map, index, !is_estimated)))
        };
        let tallies =
            Tallies { size: spec.points().size, all: tiles.par_iter().with_min_len(4).map(tally).collect() };
        drop(steps);

        let mut sums = if is_estimated { Sums::estimated(map) } else { Sums::default() };
        tallies.iter().for_each(|(_, tally)| sums.add(&tally.sums));
        let share = |amount: u64, of: u64| {
            if amount == 0 { 0.0 } else { ((amount as f64 / of as f64 * 1e4).round() / 1e4).max(1e-4) }
        };
        let name = |id| evaluator.catalogue.get(id).name.clone();
        let mut shares = Vec::from_iter(sums.shares.iter().map(|(&id, &amount)| (name(id), amount)));
        shares.sort_by_key(|(_, amount)| std::cmp::Reverse(*amount));
        let (areas, area_count) = edits::edited_areas(map, &tallies);
        Self {
            is_estimated,
            lowest: Millimetres(sums.heights.0),
            highest: Millimetres(sums.heights.1),
            water: Water {
                share: share(sums.wet_cells, sums.cells),
                shoreline: (sums.shoreline * spec.cell() * 10.0).round() / 10.0,
            },
            materials: shares
                .into_iter()
                .map(|(name, amount)| (name, share(amount, 100 * sums.cells)))
                .collect(),
            cover: CoverShare {
                share: share(sums.covered_cells, sums.cells),
                density: (sums.cover as f64 / sums.covered_cells.max(1) as f64).round() / 100.0,
            },
            scatter: Family::ALL
                .map(|family| (family, sums.sown[family as usize].saturating_sub(map.erased_count(family))))
                .into(),
            edited_points: tallies
                .sum(|tally| tally.touched(Channel::Height).map_or(0, |touched| touched.marks.count())),
            painted_cells: tallies
                .sum(|tally| tally.painted.iter().map(|(_, marks)| marks.count()).sum::<usize>()),
            hole_cells: tallies.marks(|tally| tally.holes.as_ref()).count(),
            areas,
            area_count,
        }
    }
}
