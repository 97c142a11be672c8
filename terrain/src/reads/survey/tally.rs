//! What one tile adds to a survey. Tallies are kept, so a survey after an edit reads only what the
//! edit could have changed.

use std::{collections::BTreeMap, sync::Arc};

use spawnite_protocol::map_file::Family;

use crate::{
    Map,
    document::Channel,
    geometry::Position,
    grid::{Blank, Rect, TILE, Tile, TileIndex, TileMarks, UNTOUCHED},
    materials::MaterialId,
    surface::Sites,
};

/// The least and the most of some samples.
#[derive(Clone, Copy)]
pub struct Span(pub i32, pub i32);

impl Span {
    pub const EMPTY: Self = Self(i32::MAX, i32::MIN);

    pub fn of(values: impl IntoIterator<Item = i32>) -> Self {
        values.into_iter().fold(Self::EMPTY, |span, value| span.with(Self(value, value)))
    }

    pub fn of_marked(tile: &Tile, marks: &TileMarks) -> Self {
        Self::of(marks.samples().map(|(column, row)| tile.0[row][column]))
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }
}

/// A grid's touched samples in one tile, and the span of their values.
pub struct Touched {
    pub marks: Arc<TileMarks>,
    pub span: Span,
}

/// A painted cell's sort: the material that was painted in, and whether the rules give it anyway.
pub type PaintSort = (MaterialId, bool);

pub struct Tally {
    pub heights: Span,
    pub touched: Vec<(Channel, Touched)>,
    /// Cells whose four corners are edited and equally high.
    pub level: Option<Arc<TileMarks>>,
    pub painted: Vec<(PaintSort, Arc<TileMarks>)>,
    pub holes: Option<Arc<TileMarks>>,
    /// Hundredths of a cell that each material shows on.
    pub shares: Vec<(MaterialId, u64)>,
    pub covered_cells: u64,
    /// Hundredths.
    pub cover: u64,
    pub wet_cells: u64,
    /// Cells' widths.
    pub shoreline: f64,
    /// Instances by family, erased or not.
    pub sown: [usize; 4],
}

impl Tally {
    pub fn of(map: &Map, index: TileIndex) -> Self {
        let touched = |channel| {
            let grid = if channel == Channel::Height { map.sculpting() } else { map.grid(channel) };
            let tile = grid?.tiles.get(index)?;
            let marks = TileMarks(std::array::from_fn(|row| {
                TileMarks::row_where(|column| tile.0[row][column] != UNTOUCHED)
            }));
            Some((channel, Touched { span: Span::of_marked(tile, &marks), marks: Arc::new(marks) }))
        };
        let mut tally = Self {
            heights: Span::of(map.heights(index.rect().intersection(map.grid_spec().points().whole()))),
            touched: [Channel::Height]
                .into_iter()
                .chain(Family::ALL.map(Channel::Scatter))
                .chain(map.evaluator.scatter.planting.kinds.iter().filter_map(|kind| kind.channel))
                .filter_map(touched)
                .collect(),
            level: None,
            painted: Vec::new(),
            holes: None,
            shares: Vec::new(),
            covered_cells: 0,
            cover: 0,
            wet_cells: 0,
            shoreline: 0.0,
            sown: map.sown(index).each_ref().map(Vec::len),
        };
        let sites = map.sites(map.grid_spec().cells(), index, None);
        tally.count_water(map, index, &sites);
        tally.count_materials(map, index, sites.part);
        tally
    }

    pub fn touched(&self, channel: Channel) -> Option<&Touched> {
        self.touched.iter().find(|(held, _)| *held == channel).map(|(_, touched)| touched)
    }

    fn count_water(&mut self, map: &Map, index: TileIndex, sites: &Sites) {
        let (sea, edits) =
            (f64::from(map.sea().0), map.sculpting().filter(|grid| grid.tiles.get(index).is_some()));
        let mut level = TileMarks::BLANK;
        for (column, row) in sites.part.samples() {
            let corners = sites.corners(column, row);
            self.wet_cells += u64::from(corners.iter().sum::<f64>() / 4.0 < sea);
            self.shoreline += waterline(corners.map(|height| height - sea));
            let is_edited = || {
                edits.is_some_and(|grid| {
                    Rect::new(column..column + 2, row..row + 2)
                        .samples()
                        .all(|(x, z)| grid.get(x, z).is_some())
                })
            };
            level.0[row % TILE] |= u64::from(corners == [corners[0]; 4] && is_edited()) << (column % TILE);
        }
        self.level = (!level.is_empty()).then(|| Arc::new(level));
    }

    fn count_materials(&mut self, map: &Map, index: TileIndex, part: Rect) {
        let (ruled, shown, is_painted) = (map.ruled(index), map.shown(index), map.painted(index));
        let (cover, mut shares, mut painted) = (map.cover(index, &shown), [0_u64; 256], BTreeMap::new());
        let (is_hole, mut holes) = (map.holes(index), TileMarks::BLANK);
        for (column, row) in part.within(index).samples() {
            let (cell, thickness) = (shown[row][column], cover(column, row));
            if is_hole(column, row) {
                holes.0[row] |= 1 << column;
            } else {
                shares[usize::from(cell.material.0)] += 100 - u64::from(cell.blend);
                shares[usize::from(cell.overlay.0)] += u64::from(cell.blend);
            }
            (self.covered_cells, self.cover) =
                (self.covered_cells + u64::from(thickness > 0), self.cover + u64::from(thickness));
            if is_painted(column, row) {
                // Grass with a little dirt, where the rules give grass, was painted dirt.
                let unpainted = ruled.shown[row][column].material;
                let material = if cell.material == unpainted { cell.overlay } else { cell.material };
                painted.entry((material, material == unpainted)).or_insert(TileMarks::BLANK).0[row] |=
                    1 << column;
            }
        }
        self.holes = (!holes.is_empty()).then(|| Arc::new(holes));
        self.shares = (0..=u8::MAX).map(MaterialId).zip(shares).filter(|(_, share)| *share > 0).collect();
        self.painted = painted.into_iter().map(|(sort, marks)| (sort, Arc::new(marks))).collect();
    }
}

/// The length of the waterline across a cell, in cells, from its corners' heights over the sea.
fn waterline([north_west, north_east, south_west, south_east]: [f64; 4]) -> f64 {
    let at = |x, z| Position { x, z };
    let ring = [
        (at(0.0, 0.0), north_west),
        (at(1.0, 0.0), north_east),
        (at(1.0, 1.0), south_east),
        (at(0.0, 1.0), south_west),
    ];
    if ring.iter().all(|(_, height)| (*height < 0.0) == (north_west < 0.0)) {
        return 0.0;
    }
    let crossing = |side: usize| {
        let ((from, one), (to, other)) = (ring[side], ring[(side + 1) % 4]);
        ((one < 0.0) != (other < 0.0)).then(|| from + (to - from) * (one / (one - other)))
    };
    let crossings: Vec<Position> = (0..4).filter_map(crossing).collect();
    crossings.chunks_exact(2).map(|ends| (ends[1] - ends[0]).length()).sum()
}
