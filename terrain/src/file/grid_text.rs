//! A grid's text as it stands in the file, kept so that a commit formats only the rows it touched.

use std::{ops::Range, sync::Arc};

use bytes::Bytes;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_128;

use super::RowFormat;
use crate::grid::{Grid, Marks, TILE};

/// Few enough that a commit copies little, and enough that a file is a short list of pieces.
const BLOCK_ROWS: usize = 16;
/// Formatting fewer samples than this is not worth other threads.
const SAMPLES_WORTH_THREADS: usize = 200_000;

/// A run of the file's bytes, with its hash.
pub struct Piece {
    pub bytes: Bytes,
    pub hash: u128,
}

impl Piece {
    pub fn new(bytes: impl Into<Bytes>) -> Self {
        let bytes = bytes.into();
        Self { hash: xxh3_128(&bytes), bytes }
    }
}

/// Some rows, each with whatever stands before it: a comma, a line end, an indent, a comment.
struct Block {
    piece: Piece,
    /// Each row's string, quotes included.
    rows: Vec<Range<usize>>,
}

impl Block {
    fn row(&self, index: usize) -> (&[u8], &[u8]) {
        let gap_start = index.checked_sub(1).map_or(0, |previous| self.rows[previous].end);
        (&self.piece.bytes[gap_start..self.rows[index].start], &self.piece.bytes[self.rows[index].clone()])
    }
}

/// What stands before the first row, between rows, and after the last.
pub struct Gaps {
    pub first: String,
    pub between: String,
    pub last: String,
}

/// All between a grid's `[` and `]`.
#[derive(Clone)]
pub struct GridText {
    blocks: Vec<Arc<Block>>,
    tail: Arc<Piece>,
    /// Some rows share a line, which the next write to this grid mends.
    crowded: bool,
}

impl GridText {
    /// Cuts a grid out of a file. `inside` is between its brackets, and `rows` are its strings.
    pub fn cut(file: &Bytes, inside: Range<usize>, rows: &[Range<usize>]) -> Self {
        let start_of = |row: usize| row.checked_sub(1).map_or(inside.start, |previous| rows[previous].end);
        let block = |(number, own): (usize, &[Range<usize>])| {
            let (start, end) = (start_of(number * BLOCK_ROWS), start_of(number * BLOCK_ROWS + own.len()));
            let rows = own.iter().map(|row| row.start - start..row.end - start).collect();
            Arc::new(Block { piece: Piece::new(file.slice(start..end)), rows })
        };
        Self {
            blocks: rows.par_chunks(BLOCK_ROWS).enumerate().map(block).collect(),
            tail: Arc::new(Piece::new(file[start_of(rows.len())..inside.end].to_vec())),
            crowded: rows
                .iter()
                .enumerate()
                .any(|(row, string)| is_cramped(&file[start_of(row)..string.start])),
        }
    }

    pub fn new(grid: &Grid, format: RowFormat, gaps: &Gaps) -> Self {
        let block = |number| {
            let gap = |row| if row == 0 { gaps.first.as_bytes() } else { gaps.between.as_bytes() };
            write_block(grid, format, number, |row| (gap(row), None))
        };
        Self {
            blocks: (0..grid.size().rows.div_ceil(BLOCK_ROWS)).into_par_iter().map(block).collect(),
            tail: Arc::new(Piece::new(gaps.last.clone())),
            crowded: is_cramped(gaps.first.as_bytes()),
        }
    }

    /// The text with the rows that hold `changed` samples formatted anew. Every other row keeps its bytes.
    pub fn updated(&self, grid: &Grid, changed: &Marks, format: RowFormat, gaps: &Gaps) -> Self {
        let mut stale = vec![false; grid.size().rows.next_multiple_of(TILE)];
        for (index, marks) in changed.tiles.iter() {
            stale[index.rect().rows()].iter_mut().zip(marks.0).for_each(|(stale, bits)| *stale |= bits != 0);
        }
        // Rows that Prettier would gather onto one line are laid out again too.
        let crowded = is_cramped(gaps.first.as_bytes());
        let is_respaced = |gap: &[u8]| is_cramped(gap) || (crowded && !gap.contains(&b'/'));
        let respace = self.crowded || crowded;
        let block = |(number, old): (usize, &Arc<Block>)| {
            if !respace && !stale[number * BLOCK_ROWS..][..BLOCK_ROWS].contains(&true) {
                return Arc::clone(old);
            }
            write_block(grid, format, number, |row| {
                let (gap, string) = old.row(row % BLOCK_ROWS);
                let fresh_gap = if row == 0 { &gaps.first } else { &gaps.between };
                (if is_respaced(gap) { fresh_gap.as_bytes() } else { gap }, (!stale[row]).then_some(string))
            })
        };
        let blocks =
            if stale.iter().filter(|&&stale| stale).count() * grid.size().columns < SAMPLES_WORTH_THREADS {
                self.blocks.iter().enumerate().map(block).collect()
            } else {
                self.blocks.par_iter().enumerate().map(block).collect()
            };
        let keeps_tail = !respace || !is_respaced(&self.tail.bytes);
        let tail = if keeps_tail { Arc::clone(&self.tail) } else { Arc::new(Piece::new(gaps.last.clone())) };
        Self { blocks, tail, crowded }
    }

    /// Whether it has comments, and whether it has a trailing comma. No value holds a slash.
    pub fn liberties(&self) -> (bool, bool) {
        let has_comments = self.pieces().any(|piece| memchr::memchr(b'/', &piece.bytes).is_some());
        let list_end = format!("[0{}]", String::from_utf8_lossy(&self.tail.bytes));
        (has_comments, crate::text::syntax::liberties(&list_end).1)
    }

    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.blocks.iter().map(|block| &block.piece).chain([&*self.tail])
    }
}

/// A gap with no line end, and no comment to lose by replacing it.
fn is_cramped(gap: &[u8]) -> bool {
    !gap.iter().any(|byte| matches!(byte, b'\n' | b'\r' | b'/'))
}

/// `source` gives a row's gap, and its string unless that is to be formatted.
fn write_block<'a>(
    grid: &Grid,
    format: RowFormat,
    number: usize,
    source: impl Fn(usize) -> (&'a [u8], Option<&'a [u8]>),
) -> Arc<Block> {
    let (mut bytes, mut rows) = (Vec::new(), Vec::with_capacity(BLOCK_ROWS));
    for row in number * BLOCK_ROWS..grid.size().rows.min((number + 1) * BLOCK_ROWS) {
        let (gap, kept) = source(row);
        bytes.extend_from_slice(gap);
        let start = bytes.len();
        if let Some(string) = kept {
            bytes.extend_from_slice(string);
        } else {
            bytes.push(b'"');
            format.write(grid, row, 0..grid.size().columns, &mut bytes);
            bytes.push(b'"');
        }
        rows.push(start..bytes.len());
    }
    bytes.shrink_to_fit();
    Arc::new(Block { piece: Piece::new(bytes), rows })
}
