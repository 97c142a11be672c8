use std::{ops::Range, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{GridSize, Rect, Slot};

/// Samples along a tile's side: a row of marks is one `u64`, and a row of samples whole vectors.
pub const TILE: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TileIndex {
    pub row: usize,
    pub column: usize,
}

impl TileIndex {
    pub fn holding(column: usize, row: usize) -> Self {
        Self { row: row / TILE, column: column / TILE }
    }

    /// Its samples, some of which may lie past the grid's edge.
    pub fn rect(self) -> Rect {
        Rect::new(self.column * TILE..(self.column + 1) * TILE, self.row * TILE..(self.row + 1) * TILE)
    }
}

/// What a tile holds before anything is written to it.
pub trait Blank: Clone {
    const BLANK: Self;
}

/// One row of tiles. Threads take a band each.
#[derive(Debug)]
pub struct Band<T> {
    columns: usize,
    /// None until one is written, so that a vast grid costs only the bands that are touched.
    slots: Option<Arc<[Option<Slot<T>>]>>,
}

impl<T> Clone for Band<T> {
    fn clone(&self) -> Self {
        Self { columns: self.columns, slots: self.slots.clone() }
    }
}

impl<T: Blank> Band<T> {
    fn slots(&self) -> &[Option<Slot<T>>] {
        self.slots.as_deref().unwrap_or_default()
    }

    fn slot(&self, column: usize) -> Option<&Slot<T>> {
        self.slots().get(column)?.as_ref()
    }

    fn slot_mut(&mut self, column: usize) -> &mut Option<Slot<T>> {
        &mut Arc::make_mut(self.slots.get_or_insert_with(|| vec![None; self.columns].into()))[column]
    }

    /// The tile, made or copied if need be.
    pub fn tile_mut(&mut self, column: usize) -> &mut T {
        self.slot_mut(column).get_or_insert_with(|| Slot::Held(Arc::new(T::BLANK))).tile_mut()
    }
}

/// A sparse grid of tiles. A clone shares all of them; a write copies one band's pointers and one tile.
#[derive(Clone, Debug)]
pub struct Tiles<T> {
    bands: Vec<Band<T>>,
}

impl<T: Blank> Tiles<T> {
    /// With room for so many samples.
    pub fn new(size: GridSize) -> Self {
        let GridSize { columns, rows } = size.in_tiles();
        Self { bands: vec![Band { columns, slots: None }; rows] }
    }

    pub fn get(&self, index: TileIndex) -> Option<&Arc<T>> {
        self.slot(index).map(Slot::tile)
    }

    /// Unlike [`Self::get`], it loads no tile.
    pub fn slot(&self, index: TileIndex) -> Option<&Slot<T>> {
        self.bands.get(index.row)?.slot(index.column)
    }

    pub fn has(&self, index: TileIndex) -> bool {
        self.slot(index).is_some()
    }

    pub fn tile_mut(&mut self, index: TileIndex) -> &mut T {
        self.bands[index.row].tile_mut(index.column)
    }

    pub fn set(&mut self, index: TileIndex, tile: Option<Arc<T>>) {
        self.set_slot(index, tile.map(Slot::Held));
    }

    pub fn set_slot(&mut self, index: TileIndex, slot: Option<Slot<T>>) {
        *self.bands[index.row].slot_mut(index.column) = slot;
    }

    pub fn bands_mut(&mut self, rows: Range<usize>) -> &mut [Band<T>] {
        &mut self.bands[rows]
    }

    pub fn iter(&self) -> impl Iterator<Item = (TileIndex, &Arc<T>)> {
        self.slots().map(|(index, slot)| (index, slot.tile()))
    }

    pub fn indices(&self) -> impl Iterator<Item = TileIndex> {
        self.slots().map(|(index, _)| index)
    }

    pub fn slots(&self) -> impl Iterator<Item = (TileIndex, &Slot<T>)> {
        self.bands.iter().enumerate().flat_map(|(row, band)| {
            let slots = band.slots().iter().enumerate();
            slots.filter_map(move |(column, slot)| Some((TileIndex { row, column }, slot.as_ref()?)))
        })
    }

    /// Those that a rectangle of samples touches.
    pub fn within(&self, samples: Rect) -> impl Iterator<Item = (TileIndex, &Arc<T>)> {
        let span = samples.tile_span();
        let bands = self.bands.iter().enumerate().take(span.bottom).skip(span.top);
        bands.flat_map(move |(row, band)| {
            let slots = band.slots().iter().enumerate().take(span.right).skip(span.left);
            slots.filter_map(move |(column, slot)| Some((TileIndex { row, column }, slot.as_ref()?.tile())))
        })
    }

    pub fn is_empty(&self) -> bool {
        self.slots().next().is_none()
    }

    /// The tiles that the two do not share. Only these can differ.
    pub fn unshared<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = TileIndex> + 'a {
        let bands = self.bands.iter().zip(&other.bands).enumerate();
        bands
            .filter(|(_, (ours, theirs))| {
                !std::ptr::eq(ours.slots(), theirs.slots())
                    && (ours.slots.is_some() || theirs.slots.is_some())
            })
            .flat_map(|(row, (ours, theirs))| {
                let differs = move |&column: &usize| match (ours.slot(column), theirs.slot(column)) {
                    (Some(ours), Some(theirs)) => !ours.is_shared_with(theirs),
                    (ours, theirs) => ours.or(theirs).is_some(),
                };
                (0..ours.columns).filter(differs).map(move |column| TileIndex { row, column })
            })
    }
}
