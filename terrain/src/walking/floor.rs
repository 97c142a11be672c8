use super::{Cell, Walkability};
use crate::{
    geometry::{Extent, Position},
    grid::{Blank, GridSize, Lattice, Rect, TILE, TileIndex, TileMarks},
};

/// A position this near a line of the grid, in cells, is on it.
const HAIR: f64 = 1e-7;
/// Cells.
pub const DETOUR: usize = 1024;

/// The walkable cells as bits, worked out a tile at a time as they are asked for.
pub struct Floor<'a> {
    pub walkability: &'a Walkability,
    pub points: Lattice,
    pub cells: Lattice,
    tile_count: GridSize,
    tiles: Vec<Option<Box<TileMarks>>>,
    /// The tiles that may be walked on.
    open: Rect,
    /// Cells across the character.
    width: usize,
    /// For a wide character, the floor of one with no width.
    bare: Option<Box<Self>>,
}

impl<'a> Floor<'a> {
    pub fn new(walkability: &'a Walkability) -> Self {
        let (points, cells) = (walkability.map.grid_spec().points(), walkability.map.grid_spec().cells());
        let tile_count = cells.size.in_tiles();
        Self {
            walkability,
            points,
            cells,
            tile_count,
            tiles: vec![None; tile_count.area()],
            open: tile_count.whole(),
            width: 1,
            bare: None,
        }
    }

    /// For walks within an extent. Where the map is too vast to flood, they stray from it by [`DETOUR`] at most.
    pub fn near(walkability: &'a Walkability, extent: Extent) -> Self {
        let floor = Self::new(walkability);
        let [(left, top), (right, bottom)] =
            [extent.min, extent.max].map(|corner| floor.cells.nearest(corner));
        let cells = Rect::new(left..right + 1, top..bottom + 1);
        match floor.cells.whole().is_too_much() {
            true => Self { open: cells.grown(DETOUR, floor.cells.size).tile_span(), ..floor },
            false => floor,
        }
    }

    /// For a character some cells across, up to [`TILE`]: a cell is open only if a disc that wide fits there.
    #[must_use]
    pub fn widened(mut self, width: usize) -> Self {
        let bare = self.bare.take().map_or(self, |bare| *bare);
        match width {
            ..=1 => bare,
            _ => Self { open: bare.open, width, ..Self::new(bare.walkability) }.over(bare),
        }
    }

    fn over(self, bare: Self) -> Self {
        Self { bare: Some(Box::new(bare)), ..self }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// The floor of a character with no width.
    pub fn bare(&mut self) -> &mut Self {
        match self.bare {
            Some(ref mut bare) => bare,
            None => self,
        }
    }

    /// The cells that may be walked on.
    pub fn bounds(&self) -> Rect {
        let Rect { left, top, right, bottom } = self.open;
        Rect::new(left * TILE..right * TILE, top * TILE..bottom * TILE).intersection(self.cells.whole())
    }

    /// Nothing is walkable past the map's edge.
    pub fn tile(&mut self, index: TileIndex) -> &TileMarks {
        if !(self.open.columns().contains(&index.column) && self.open.rows().contains(&index.row)) {
            return &TileMarks::BLANK;
        }
        self.tiles[index.row * self.tile_count.columns + index.column].get_or_insert_with(|| {
            if let Some(bare) = &mut self.bare {
                return Box::new(with_room(bare, index, self.width));
            }
            let (part, mut marks) = (index.rect().intersection(self.cells.whole()), TileMarks::BLANK);
            for (bits, row) in marks.0.iter_mut().zip(self.walkability.over(part).chunks(part.width())) {
                *bits =
                    row.iter().rev().fold(0, |bits, footing| bits << 1 | u64::from(footing.is_walkable()));
            }
            Box::new(marks)
        })
    }

    pub fn is_open(&mut self, (column, row): Cell) -> bool {
        self.tile(TileIndex::holding(column, row)).holds(column, row)
    }

    /// The cell that holds a position on the map, or the two or four that meet there.
    pub fn touching(&self, position: Position) -> Rect {
        let [columns, rows] =
            self.points.indices(position).map(|it| (it - HAIR) as usize..(it + HAIR + 1.0) as usize);
        Rect::new(columns, rows).intersection(self.cells.whole())
    }

    /// The cells that a character at a position can be standing on.
    pub fn footholds(&mut self, position: Position) -> Vec<Cell> {
        self.touching(position).samples().filter(|&cell| self.is_open(cell)).collect()
    }

    /// Whether two blocked cells meet corner to corner at a position, between two open ones.
    pub fn is_pinched(&mut self, position: Position) -> bool {
        let Rect { left, top, right, bottom } = self.touching(position);
        right - left == 2 && bottom - top == 2 && {
            let [a, b, c, d] = [(0, 0), (1, 0), (0, 1), (1, 1)]
                .map(|(east, south)| self.is_open((left + east, top + south)));
            a == d && b == c && a != b
        }
    }

    /// Whether a character can walk straight from one position to another. It may brush a blocked cell.
    pub fn is_clear(&mut self, from: Position, to: Position) -> bool {
        let (run, points) = (to - from, self.points);
        let slack = HAIR * points.step / run.length();
        // For each axis, the share of the way at which the next line of the grid comes, and between lines.
        let [column, row] = points.indices(from);
        let mut lines = [(column, run.x), (row, run.z)].map(|(index, run)| {
            let cells = run / points.step;
            let ahead = if cells > 0.0 { index.floor() + 1.0 - index } else { index - (index.ceil() - 1.0) };
            (ahead / cells.abs(), 1.0 / cells.abs())
        });
        let mut behind = 0.0;
        while behind < 1.0 {
            let line = if lines[0].0 <= lines[1].0 { &mut lines[0] } else { &mut lines[1] };
            let ahead = line.0.min(1.0);
            line.0 += line.1;
            if ahead - behind > slack || ahead - behind == 1.0 {
                let middle = self.touching(from + run * ((behind + ahead) / 2.0));
                if !middle.samples().any(|cell| self.is_open(cell))
                    || (ahead < 1.0 - slack && self.is_pinched(from + run * ahead))
                {
                    return false;
                }
            }
            behind = ahead;
        }
        true
    }
}

/// The cells of a tile round which a disc of open cells fits. One of an even width lies on the cell's south-east corner.
fn with_room(bare: &mut Floor, index: TileIndex, width: usize) -> TileMarks {
    const MARGIN: usize = TILE / 2;
    let lines: Vec<u128> = (0..TILE + 2 * MARGIN)
        .map(|line| {
            let Some(row) = (index.rect().top + line).checked_sub(MARGIN) else { return 0 };
            let [west, own, east] = [index.column.wrapping_sub(1), index.column, index.column + 1]
                .map(|column| u128::from(bare.tile(TileIndex { row: row / TILE, column }).0[row % TILE]));
            west >> (TILE - MARGIN) | own << MARGIN | east << (TILE + MARGIN)
        })
        .collect();
    // In half cells from the disc's middle.
    let (first, away) = (MARGIN - (width - 1) / 2, |step: usize| (2 * step + 1).abs_diff(width));
    let disc =
        Rect::square(width).samples().filter(|&(x, z)| away(x).pow(2) + away(z).pow(2) <= width * width);
    let mut marks = TileMarks([u64::MAX; TILE]);
    for (east, south) in disc {
        let covered = &lines[first + south..];
        marks.0.iter_mut().zip(covered).for_each(|(bits, line)| *bits &= (line >> (first + east)) as u64);
    }
    marks
}
