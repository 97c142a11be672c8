use std::{ops::Range, sync::Arc};

use super::{GridSize, Rect};

/// Samples along a tile's side: a row of marks is one `u64`, and a row of samples whole vectors.
pub const TILE: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    slots: Option<Arc<[Option<Arc<T>>]>>,
}

impl<T> Clone for Band<T> {
    fn clone(&self) -> Self {
        Self { columns: self.columns, slots: self.slots.clone() }
    }
}

impl<T: Blank> Band<T> {
    fn slots(&self) -> &[Option<Arc<T>>] {
        self.slots.as_deref().unwrap_or_default()
    }

    pub fn get(&self, column: usize) -> Option<&Arc<T>> {
        self.slots().get(column)?.as_ref()
    }

    pub fn slot(&mut self, column: usize) -> &mut Option<Arc<T>> {
        &mut Arc::make_mut(self.slots.get_or_insert_with(|| vec![None; self.columns].into()))[column]
    }

    /// The tile, made or copied if need be.
    pub fn tile_mut(&mut self, column: usize) -> &mut T {
        Arc::make_mut(self.slot(column).get_or_insert_with(|| Arc::new(T::BLANK)))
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
        self.bands.get(index.row)?.get(index.column)
    }

    pub fn tile_mut(&mut self, index: TileIndex) -> &mut T {
        self.bands[index.row].tile_mut(index.column)
    }

    pub fn set(&mut self, index: TileIndex, tile: Option<Arc<T>>) {
        *self.bands[index.row].slot(index.column) = tile;
    }

    pub fn bands_mut(&mut self, rows: Range<usize>) -> &mut [Band<T>] {
        &mut self.bands[rows]
    }

    pub fn iter(&self) -> impl Iterator<Item = (TileIndex, &Arc<T>)> {
        self.bands.iter().enumerate().flat_map(|(row, band)| {
            let slots = band.slots().iter().enumerate();
            slots.filter_map(move |(column, tile)| Some((TileIndex { row, column }, tile.as_ref()?)))
        })
    }

    /// Those that a rectangle of samples touches.
    pub fn within(&self, samples: Rect) -> impl Iterator<Item = (TileIndex, &Arc<T>)> {
        let span = samples.tile_span();
        let bands = self.bands.iter().enumerate().take(span.bottom).skip(span.top);
        bands.flat_map(move |(row, band)| {
            let slots = band.slots().iter().enumerate().take(span.right).skip(span.left);
            slots.filter_map(move |(column, tile)| Some((TileIndex { row, column }, tile.as_ref()?)))
        })
    }

    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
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
                let address = |band: &Band<T>, column| band.get(column).map(Arc::as_ptr);
                (0..ours.columns)
                    .filter(move |&column| address(ours, column) != address(theirs, column))
                    .map(move |column| TileIndex { row, column })
            })
    }
}
