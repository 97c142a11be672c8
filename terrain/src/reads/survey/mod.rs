//! A whole map summed up.

pub mod areas;
mod edits;
mod tally;

use std::sync::Arc;

use indexmap::IndexMap;
use rayon::prelude::*;
use spawnite_protocol::{
    map_file::Family,
    reads::{CoverShare, EditedArea, Water},
};
use tally::{Span, Tally};

use crate::{
    Map, Millimetres,
    document::Channel,
    evaluator::Memo,
    grid::{GridSize, Marks, TileIndex, TileMarks},
    progress::Steps,
};

pub struct Survey {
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

/// Every tile's tally, row by row.
struct Tallies {
    size: GridSize,
    all: Vec<(TileIndex, Arc<Tally>)>,
}

impl Tallies {
    fn iter(&self) -> impl Iterator<Item = (TileIndex, &Tally)> {
        self.all.iter().map(|(index, tally)| (*index, &**tally))
    }

    fn get(&self, index: TileIndex) -> &Tally {
        &self.all[index.row * self.size.in_tiles().columns + index.column].1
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
        let memo = evaluator.tallies.get_or_make(|| Memo::new(evaluator.dependencies(), spec.points().size));
        let inputs = map.inputs(&memo.dependencies);
        let tiles: Vec<TileIndex> = spec.points().whole().tiles().collect();
        let steps = Steps::filling(0.8, tiles.len());
        let tally = |&index: &TileIndex| {
            steps.advance();
            (index, memo.get(&inputs, index, || Tally::of(map, index)))
        };
        let tallies =
            Tallies { size: spec.points().size, all: tiles.par_iter().with_min_len(4).map(tally).collect() };
        drop(steps);

        let cells = spec.cells().whole().area() as f64;
        let share = |amount: u64, of: f64| {
            if amount == 0 { 0.0 } else { ((amount as f64 / of * 1e4).round() / 1e4).max(1e-4) }
        };
        let mut shares: Vec<(&str, u64)> =
            evaluator.catalogue.iter().map(|(_, material)| (&*material.name, 0)).collect();
        tallies
            .iter()
            .flat_map(|(_, tally)| &tally.shares)
            .for_each(|(id, amount)| shares[usize::from(id.0)].1 += amount);
        shares.retain(|(_, amount)| *amount > 0);
        shares.sort_by_key(|(_, amount)| std::cmp::Reverse(*amount));

        let heights = tallies.iter().fold(Span::EMPTY, |all, (_, tally)| all.with(tally.heights));
        let (covered, (areas, area_count)) =
            (tallies.sum(|tally| tally.covered_cells), edits::edited_areas(map, &tallies));
        Self {
            lowest: Millimetres(heights.0),
            highest: Millimetres(heights.1),
            water: Water {
                share: share(tallies.sum(|tally| tally.wet_cells), cells),
                shoreline: (tallies.sum(|tally| tally.shoreline) * spec.cell() * 10.0).round() / 10.0,
            },
            materials: shares
                .into_iter()
                .map(|(name, amount)| (name.into(), share(amount, 100.0 * cells)))
                .collect(),
            cover: CoverShare {
                share: share(covered, cells),
                density: (tallies.sum(|tally| tally.cover) as f64 / covered.max(1) as f64).round() / 100.0,
            },
            scatter: Family::ALL
                .map(|family| {
                    (family, tallies.sum(|tally| tally.sown[family as usize]) - map.erased_count(family))
                })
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
