use std::sync::Arc;

use super::{Blank, GridSize, Marks, Rect, Slot, TILE, TileIndex, TileMarks, Tiles};

/// A sample that no brush has touched: `.` in the file.
pub const UNTOUCHED: i32 = i32::MIN;

/// What a height sample adds to the ground beneath it.
pub fn offset_of(sample: i32) -> i32 {
    if sample == UNTOUCHED { 0 } else { sample }
}

#[derive(Clone, Debug, PartialEq)]
#[repr(align(64))]
pub struct Tile(pub [[i32; TILE]; TILE]);

impl Blank for Tile {
    const BLANK: Self = Self([[UNTOUCHED; TILE]; TILE]);
}

static BLANK: Tile = Tile::BLANK;

impl Tile {
    /// The tile, or an untouched one.
    pub fn or_blank(tile: Option<&Arc<Self>>) -> &Self {
        tile.map_or(&BLANK, |tile| tile)
    }

    pub fn to_bytes(&self) -> [u8; size_of::<Self>()] {
        let mut bytes = [0; size_of::<Self>()];
        let samples = bytes.as_chunks_mut().0.iter_mut().zip(self.0.as_flattened());
        samples.for_each(|(bytes, sample)| *bytes = sample.to_le_bytes());
        bytes
    }

    /// Whether two tiles hold the same samples in a part.
    pub fn agree(one: Option<&Arc<Self>>, other: Option<&Arc<Self>>, part: Rect) -> bool {
        let (one, other) = (Self::or_blank(one), Self::or_blank(other));
        part.rows().all(|row| one.0[row][part.columns()] == other.0[row][part.columns()])
    }
}

impl Slot<Tile> {
    /// No touched sample is farther from 0. It loads no tile.
    pub fn magnitude(&self) -> i32 {
        match self {
            // This leaves UNTOUCHED below 0.
            Self::Held(tile) => tile.0.as_flattened().iter().fold(0, |most, it| most.max(it.wrapping_abs())),
            Self::Lazy(lazy) => lazy.magnitude,
        }
    }
}

/// One channel's samples, in that channel's whole units. Untouched tiles take no memory.
#[derive(Clone, Debug)]
pub struct Grid {
    size: GridSize,
    pub tiles: Tiles<Tile>,
}

impl Grid {
    pub fn new(size: GridSize) -> Self {
        Self { size, tiles: Tiles::new(size) }
    }

    pub fn size(&self) -> GridSize {
        self.size
    }

    pub fn tile(&self, index: TileIndex) -> &Tile {
        Tile::or_blank(self.tiles.get(index))
    }

    pub fn get(&self, column: usize, row: usize) -> Option<i32> {
        let sample = self.tile(TileIndex::holding(column, row)).0[row % TILE][column % TILE];
        (sample != UNTOUCHED).then_some(sample)
    }

    pub fn set(&mut self, column: usize, row: usize, sample: Option<i32>) {
        if self.get(column, row) != sample {
            let tile = self.tiles.tile_mut(TileIndex::holding(column, row));
            tile.0[row % TILE][column % TILE] = sample.unwrap_or(UNTOUCHED);
        }
    }

    /// Part of a row, a tile's worth at a time.
    pub fn row(&self, row: usize, columns: std::ops::Range<usize>) -> impl Iterator<Item = &[i32]> {
        let part = Rect::new(columns, row..row + 1);
        part.tiles().map(move |index| &self.tile(index).0[row % TILE][part.within(index).columns()])
    }

    /// The samples that a brush has touched.
    pub fn touched(&self) -> Marks {
        self.differences(&Self::new(self.size))
    }

    pub fn count_touched(&self) -> usize {
        let count = |tile: &Tile| tile.0.as_flattened().iter().filter(|&&sample| sample != UNTOUCHED).count();
        self.tiles.iter().map(|(_, tile)| count(tile)).sum()
    }

    /// The samples that a brush has touched in either of two grids of one size.
    pub fn touched_with(&self, other: &Self) -> Marks {
        let mut marks = self.touched();
        marks.add_all(&other.touched());
        marks
    }

    /// The samples whose values differ in two grids of one size.
    pub fn differences(&self, other: &Self) -> Marks {
        let mut marks = Marks::new(self.size);
        for index in self.tiles.unshared(&other.tiles) {
            let (ours, theirs) = (self.tile(index), other.tile(index));
            let differing = |row: usize| {
                let (ours, theirs) = (&ours.0[row], &theirs.0[row]);
                if ours == theirs { 0 } else { TileMarks::row_where(|column| ours[column] != theirs[column]) }
            };
            marks.add(index, &TileMarks(std::array::from_fn(differing)));
        }
        marks
    }

    /// Rectangles round the samples that differ, where a missing grid is an untouched one.
    pub fn changed_rects(old: Option<&Self>, new: Option<&Self>) -> Vec<Rect> {
        match (old, new) {
            (Some(old), Some(new)) => old.differences(new).rects(),
            (old, new) => old.or(new).map(|grid| grid.touched().rects()).unwrap_or_default(),
        }
    }

    /// Takes the marked samples from another grid of this size.
    pub fn copy_from(&mut self, source: &Self, marks: &Marks) {
        for (index, marked) in marks.tiles.iter() {
            let (from, to) = (source.tile(index), self.tiles.tile_mut(index));
            for (column, row) in marked.samples() {
                to.0[row][column] = from.0[row][column];
            }
        }
    }

    /// Lets go of the marked tiles that hold no edit any more.
    pub fn prune(&mut self, marks: &Marks) {
        marks.tiles.iter().for_each(|(index, _)| self.prune_tile(index));
    }

    pub fn prune_tile(&mut self, index: TileIndex) {
        if self.tiles.get(index).is_some_and(|tile| **tile == BLANK) {
            self.tiles.set(index, None);
        }
    }
}
