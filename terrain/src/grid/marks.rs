use super::{Blank, GridSize, Rect, TILE, TileIndex, Tiles};

/// A bit for each sample of a tile: bit `column` of word `row`.
#[derive(Clone, Debug, PartialEq)]
pub struct TileMarks(pub [u64; TILE]);

impl Blank for TileMarks {
    const BLANK: Self = Self([0; TILE]);
}

impl TileMarks {
    pub fn row_where(holds: impl Fn(usize) -> bool) -> u64 {
        (0..TILE).fold(0, |bits, column| bits | u64::from(holds(column)) << column)
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, bits| any | bits) == 0
    }

    /// Takes a sample by its place in the whole grid, or in this tile.
    pub fn holds(&self, column: usize, row: usize) -> bool {
        self.0[row % TILE] >> (column % TILE) & 1 == 1
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|bits| bits.count_ones() as usize).sum()
    }

    pub fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(ours, theirs)| *ours |= theirs);
    }

    /// Each marked sample as (column, row), counted from the tile's corner.
    pub fn samples(&self) -> impl Iterator<Item = (usize, usize)> {
        self.0.iter().enumerate().flat_map(|(row, &bits)| {
            let remaining = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
            remaining.take_while(|&bits| bits != 0).map(move |bits| (bits.trailing_zeros() as usize, row))
        })
    }

    fn bounds(&self, index: TileIndex) -> Rect {
        let columns = self.0.iter().fold(0, |any, bits| any | bits);
        let marked = |bits: &u64| *bits != 0;
        let (Some(first), Some(last)) = (self.0.iter().position(marked), self.0.iter().rposition(marked))
        else {
            return Rect::default();
        };
        let Rect { left, top, right, .. } = index.rect();
        Rect::new(
            left + columns.trailing_zeros() as usize..right - columns.leading_zeros() as usize,
            top + first..top + last + 1,
        )
    }
}

/// A set of one grid's samples.
#[derive(Clone, Debug)]
pub struct Marks {
    pub tiles: Tiles<TileMarks>,
}

impl Marks {
    pub fn new(size: GridSize) -> Self {
        Self { tiles: Tiles::new(size) }
    }

    pub fn add(&mut self, index: TileIndex, marks: &TileMarks) {
        if !marks.is_empty() {
            self.tiles.tile_mut(index).add(marks);
        }
    }

    pub fn add_all(&mut self, other: &Self) {
        for (index, marks) in other.tiles.iter() {
            self.add(index, marks);
        }
    }

    /// The samples that another set has too, and those that it lacks.
    pub fn split(&self, by: &Self, size: GridSize) -> (Self, Self) {
        let (mut inside, mut outside) = (Self::new(size), Self::new(size));
        for (index, own) in self.tiles.iter() {
            let other = |row: usize| by.tiles.get(index).map_or(0, |tile| tile.0[row]);
            inside.add(index, &TileMarks(std::array::from_fn(|row| own.0[row] & other(row))));
            outside.add(index, &TileMarks(std::array::from_fn(|row| own.0[row] & !other(row))));
        }
        (inside, outside)
    }

    pub fn holds(&self, column: usize, row: usize) -> bool {
        self.tiles.get(TileIndex::holding(column, row)).is_some_and(|marks| marks.holds(column, row))
    }

    pub fn mark(&mut self, column: usize, row: usize) {
        self.tiles.tile_mut(TileIndex::holding(column, row)).0[row % TILE] |= 1 << (column % TILE);
    }

    pub fn is_empty(&self) -> bool {
        self.tiles.iter().all(|(_, marks)| marks.is_empty())
    }

    pub fn count(&self) -> usize {
        self.tiles.iter().map(|(_, marks)| marks.count()).sum()
    }

    pub fn bounds(&self) -> Rect {
        self.tiles.iter().map(|(index, marks)| marks.bounds(index)).fold(Rect::default(), Rect::union)
    }

    /// Each marked sample as (column, row), a tile at a time.
    pub fn samples(&self) -> impl Iterator<Item = (usize, usize)> {
        self.tiles.iter().flat_map(|(index, marks)| {
            let corner = index.rect();
            marks.samples().map(move |(column, row)| (corner.left + column, corner.top + row))
        })
    }

    /// Rectangles that cover the marks closely: one for each run of neighbouring tiles in a band.
    pub fn rects(&self) -> Vec<Rect> {
        let mut rects: Vec<Rect> = Vec::new();
        let mut next_in_run = None;
        for (index, marks) in self.tiles.iter().filter(|(_, marks)| !marks.is_empty()) {
            match rects.last_mut() {
                Some(run) if next_in_run == Some(index) => *run = run.union(marks.bounds(index)),
                _ => rects.push(marks.bounds(index)),
            }
            next_in_run = Some(TileIndex { column: index.column + 1, ..index });
        }
        rects
    }
}
