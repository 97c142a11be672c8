//! ESRI's ASCII grid: a few keys with their numbers, then every height.

use std::io::BufRead;

use spawnite_protocol::{
    Problem,
    exchange::{ImportFormat, ImportOptions},
};

use super::numbers::Numbers;
use crate::{
    error::{check_sides, damaged, read_failed},
    geo::placement::Placement,
    source::InputFile,
    tile::{Body, Reader, Tile},
    window::{Sink, Window},
};

const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];
/// The format's own, where the header names none.
const NO_DATA: f64 = -9999.0;
/// Longer than any number, even the lowest float written out in full.
const MAX_WORD_BYTES: usize = 512;

fn key_of(word: &[u8]) -> Option<&'static str> {
    KEYS.into_iter().find(|key| key.as_bytes().eq_ignore_ascii_case(word))
}

pub fn has_header(start: &str) -> bool {
    start
        .split_whitespace()
        .next()
        .and_then(|word| key_of(word.as_bytes()))
        .is_some_and(|key| key.starts_with('n'))
}

pub(super) fn open(mut file: InputFile, options: &ImportOptions) -> Result<Tile, Problem> {
    let (mut numbers, mut header, mut pending) = (Numbers::new(options.decimal), Vec::new(), None);
    for_each_word(&mut file.text()?, |word, line| {
        let Some(key) = pending.take() else {
            pending = key_of(word);
            return Ok(pending.is_some());
        };
        header.push((key, numbers.parse(word, line)?));
        Ok(header.len() < KEYS.len())
    })?;
    let value = |key| header.iter().find(|(held, _)| *held == key).map(|(_, value)| *value);
    let side = |key| {
        let side = value(key).filter(|side| side.fract() == 0.0 && *side >= 0.0);
        side.map(|side| side as u64)
            .ok_or_else(|| damaged("an ESRI grid", format!("its header gives no whole {key}")))
    };
    let size @ [width, height] = check_sides(side("ncols")?, side("nrows")?)?;
    // Each height takes a digit and a space.
    if file.length < 2 * width as u64 * height as u64 {
        let cause = format!("it claims {width} × {height} heights in {} bytes", file.length);
        return Err(damaged("a whole ESRI grid", cause));
    }
    let spacing = value("cellsize").or(value("dx")).zip(value("cellsize").or(value("dy")));
    let placement = spacing.map(|(east, south)| {
        let x = value("xllcenter").or(value("xllcorner").map(|x| x + east / 2.0));
        let y = value("yllcenter").or(value("yllcorner").map(|y| y + south / 2.0));
        Placement::north_up(x.zip(y).map(|(x, y)| [x, y + south * (height - 1) as f64]), [east, south])
    });
    let no_data = Some(value("nodata_value").unwrap_or(NO_DATA) as f32);
    let reader = AscReader { file, size, header_words: 2 * header.len(), numbers };
    Ok(Tile { placement, no_data, ..Tile::new(ImportFormat::Asc, size, 32, Body::Heights(Box::new(reader))) })
}

struct AscReader {
    file: InputFile,
    size: [usize; 2],
    header_words: usize,
    numbers: Numbers,
}

impl Reader for AscReader {
    /// Counts every word, since one too few or too many would shift all that follow.
    fn read(&mut self, window: &Window, sink: &mut Sink) -> Result<(), Problem> {
        let ([width, height], mut header_words) = (self.size, self.header_words);
        let (mut column, mut row, mut run) = (0, 0, Vec::new());
        for_each_word(&mut self.file.text()?, |word, line| {
            if header_words > 0 {
                header_words -= 1;
                return Ok(true);
            }
            if window.rows.contains(&row) && window.columns.contains(&column) {
                run.push(self.numbers.parse(word, line)? as f32);
            }
            column += 1;
            if column == width {
                if !run.is_empty() {
                    sink(window.columns.start, row, &mut run);
                    run.clear();
                }
                (column, row) = (0, row + 1);
            }
            Ok(true)
        })?;
        if (column, row) != (0, height) {
            let cause =
                format!("it has {} heights, and its header says {width} × {height}", row * width + column);
            return Err(damaged("a whole ESRI grid", cause));
        }
        self.numbers.finish()
    }
}

/// Visits each word with its line, until the visitor returns false.
fn for_each_word(
    text: &mut dyn BufRead,
    mut visit: impl FnMut(&[u8], usize) -> Result<bool, Problem>,
) -> Result<(), Problem> {
    let (mut word, mut line) = (Vec::new(), 1);
    loop {
        let bytes = text.fill_buf().map_err(read_failed)?;
        if bytes.is_empty() {
            return if word.is_empty() { Ok(()) } else { visit(&word, line).map(drop) };
        }
        for &byte in bytes {
            if !byte.is_ascii_whitespace() && word.len() < MAX_WORD_BYTES {
                word.push(byte);
            } else if !byte.is_ascii_whitespace() {
                return Err(damaged(
                    "an ESRI grid",
                    format!("line {line} has no spaces between its numbers"),
                ));
            } else if !word.is_empty() {
                if !visit(&word, line)? {
                    return Ok(());
                }
                word.clear();
            }
            line += usize::from(byte == b'\n');
        }
        let length = bytes.len();
        text.consume(length);
    }
}
