//! Numbers laid out so that gzip makes them small, and a loop in any language reads them back.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};

/// Each height less west + north − north-west, which is exact on any even slope.
pub fn heights(heights: &[i32], width: usize) -> Vec<u8> {
    let rise = |at: usize| heights[at] - at.checked_sub(width).map_or(0, |north| heights[north]);
    let residual = |at: usize| rise(at) - if at.is_multiple_of(width) { 0 } else { rise(at - 1) };
    planes(&Vec::from_iter((0..heights.len()).map(residual)))
}

/// The count of rows, and then each column as its first value and the steps between its values.
pub fn table<const COLUMNS: usize>(rows: &[[i64; COLUMNS]]) -> Option<Vec<u8>> {
    let (first, mut bytes) = (rows.first()?, (rows.len() as u32).to_le_bytes().to_vec());
    for column in 0..COLUMNS {
        let pairs = rows.iter().zip([first].into_iter().chain(rows));
        bytes.extend((first[column] as f64).to_le_bytes());
        bytes.extend(planes(&Vec::from_iter(pairs.map(|(row, last)| (row[column] - last[column]) as i32))));
    }
    Some(bytes)
}

/// Zigzagged, with the lowest bytes first, so that small numbers leave long runs of zeros.
fn planes(values: &[i32]) -> Vec<u8> {
    let plane = |byte: usize| values.iter().map(move |&it| ((it << 1) ^ (it >> 31)).to_le_bytes()[byte]);
    (0..4).flat_map(plane).collect()
}

/// Compressed here, since static hosts leave a file of unknown type as it is.
pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::new(6));
    packed.write_all(bytes).and_then(|()| packed.finish()).expect("memory takes every write")
}
