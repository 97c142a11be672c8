//! What one tile adds to a survey. Tallies are kept, so a survey after an edit reads only what the
//! edit could have changed.

use std::{collections::BTreeMap, sync::Arc};

use spawnite_protocol::map_file::Family;

use super::sums::{Span, Sums, waterline};
use crate::{
    Map,
    document::Channel,
    grid::{Blank, Rect, TILE, TileIndex, TileMarks, UNTOUCHED},
    materials::MaterialId,
    surface::Sites,
};

/// A grid's touched samples in one tile, and the span of their values.
pub struct Touched {
    pub marks: Arc<TileMarks>,
    pub span: Span,
}

/// A painted cell's sort: the material that was painted in, and whether the rules give it anyway.
pub type PaintSort = (MaterialId, bool);

pub struct Tally {
    pub sums: Sums,
    pub touched: Vec<(Channel, Touched)>,
    /// Cells whose four corners are edited and equally high.
    pub level: Option<Arc<TileMarks>>,
    pub painted: Vec<(PaintSort, Arc<TileMarks>)>,
    pub holes: Option<Arc<TileMarks>>,
}

impl Tally {
    /// Without `counts_all`, its sums have the span of the heights alone.
    pub fn of(map: &Map, index: TileIndex, counts_all: bool) -> Self {
        let touched = |channel| {
            let grid = if channel == Channel::Height { map.sculpting() } else { map.grid(channel) };
            let tile = grid?.tiles.get(index)?;
            let marks = TileMarks(std::array::from_fn(|row| {
                TileMarks::row_where(|column| tile.0[row][column] != UNTOUCHED)
            }));
            Some((channel, Touched { span: Span::of_marked(tile, &marks), marks: Arc::new(marks) }))
        };
        let heights = Span::of(map.heights(index.rect().intersection(map.grid_spec().points().whole())));
        let mut tally = Self {
            sums: Sums { heights, ..Sums::default() },
            touched: [Channel::Height]
                .into_iter()
                .chain(Family::ALL.map(Channel::Scatter))
                .chain(map.evaluator.scatter.planting.kinds.iter().filter_map(|kind| kind.channel))
                .filter_map(touched)
                .collect(),
            level: None,
            painted: Vec::new(),
            holes: None,
        };
        let sites = map.sites(map.grid_spec().cells(), index, None);
        tally.find_level(map, index, &sites);
        tally.find_paint(map, index, sites.part);
        if counts_all {
            tally.count_all(map, index, &sites);
        }
        tally
    }

    pub fn bytes(&self) -> usize {
        let marks = self.touched.len() + self.painted.len() + self.level.iter().chain(&self.holes).count();
        size_of::<Self>() + marks * size_of::<TileMarks>()
    }

    pub fn touched(&self, channel: Channel) -> Option<&Touched> {
        self.touched.iter().find(|(held, _)| *held == channel).map(|(_, touched)| touched)
    }

    fn count_all(&mut self, map: &Map, index: TileIndex, sites: &Sites) {
        let (sums, sea, shown) = (&mut self.sums, f64::from(map.sea().0), map.shown(index));
        for (column, row) in sites.part.samples() {
            let corners = sites.corners(column, row);
            sums.wet_cells += u64::from(corners.iter().sum::<f64>() / 4.0 < sea);
            sums.shoreline += waterline(corners.map(|height| height - sea));
        }
        let (cover, is_hole) = (map.cover(index, &shown), map.holes(index));
        let cell = |(column, row): (usize, usize)| {
            ((!is_hole(column, row)).then_some(shown[row][column]), cover(column, row))
        };
        sums.count_cells(sites.part.within(index).samples().map(cell));
        sums.sown = map.sown(index).each_ref().map(Vec::len);
    }

    fn find_level(&mut self, map: &Map, index: TileIndex, sites: &Sites) {
        let Some(edits) = map.sculpting().filter(|grid| grid.tiles.has(index)) else { return };
        let mut level = TileMarks::BLANK;
        for (column, row) in sites.part.samples() {
            let corners = sites.corners(column, row);
            let is_edited = || {
                Rect::new(column..column + 2, row..row + 2).samples().all(|(x, z)| edits.get(x, z).is_some())
            };
            level.0[row % TILE] |= u64::from(corners == [corners[0]; 4] && is_edited()) << (column % TILE);
        }
        self.level = (!level.is_empty()).then(|| Arc::new(level));
    }

    fn find_paint(&mut self, map: &Map, index: TileIndex, part: Rect) {
        let (part, is_hole) = (part.within(index), map.holes(index));
        let cut = |row| {
            TileMarks::row_where(|column| column < part.right && row < part.bottom && is_hole(column, row))
        };
        let has_holes = map.grid(Channel::Holes).is_some_and(|grid| grid.tiles.has(index));
        self.holes = has_holes
            .then(|| Arc::new(TileMarks(std::array::from_fn(cut))))
            .filter(|holes| !holes.is_empty());
        if map.layer_paints(index).next().is_none() {
            return;
        }
        let (ruled, shown, is_painted) = (map.ruled(index), map.shown(index), map.painted(index));
        let mut painted = BTreeMap::new();
        for (column, row) in part.samples().filter(|&(column, row)| is_painted(column, row)) {
            // Grass with a little dirt, where the rules give grass, was painted dirt.
            let (cell, unpainted) = (shown[row][column], ruled.shown[row][column].material);
            let material = if cell.material == unpainted { cell.overlay } else { cell.material };
            painted.entry((material, material == unpainted)).or_insert(TileMarks::BLANK).0[row] |=
                1 << column;
        }
        self.painted = painted.into_iter().map(|(sort, marks)| (sort, Arc::new(marks))).collect();
    }
}
