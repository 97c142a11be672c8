//! A line of x, y and height for each point of a grid, in any order.

use std::{
    collections::HashMap,
    io::{self, BufRead},
};

use spawnite_protocol::{
    Problem,
    exchange::{DecimalMark, ImportFormat, ImportOptions},
    limits,
};

use super::numbers::Numbers;
use crate::{
    error::{check_sides, damaged, read_failed, unreadable},
    geo::placement::Placement,
    source::InputFile,
    tile::{Body, Reader, Tile},
    window::{Sink, Window},
};

const NO_DATA: f32 = -9999.0;
const MAX_LINE_BYTES: usize = 4096;
/// Titles and headings that may come before the first point.
const MAX_HEADING_LINES: usize = 50;
/// A grid with data at fewer than one in this many points is a cloud of points.
const SPARSEST: usize = 20;
/// How headings begin for x, y and the height.
const HEADINGS: [&[&str]; 3] =
    [&["x", "east", "lon", "rechts"], &["y", "north", "lat", "hoch"], &["z", "elev", "height", "alt"]];

/// Reads the file once to find its grid.
pub(super) fn open(mut file: InputFile, options: &ImportOptions) -> Result<Tile, Problem> {
    let (mut counts, mut points, mut last) = ([HashMap::new(), HashMap::new()], 0, [0.0; 2]);
    for_each_point(&mut file, options.decimal, &mut |position, _| {
        for (counts, coordinate) in counts.iter_mut().zip(position) {
            *counts.entry((coordinate + 0.0).to_bits()).or_insert(0_usize) += 1;
        }
        (points, last) = (points + 1, position);
        if counts.iter().any(|counts| counts.len() > limits::SURVEY_SIDE) { Err(scattered()) } else { Ok(()) }
    })?;
    let (Some(x), Some(y)) = (Axis::of(&counts[0])?, Axis::of(&counts[1])?) else {
        return Err(unreadable(
            "it has no grid of 2 × 2 points or more: write x, y and z on each line, as plain numbers",
        ));
    };
    let size @ [width, height] = check_sides(x.count as u64, y.count as u64)?;
    if points * SPARSEST < width * height {
        return Err(scattered());
    }
    if points > width * height {
        return Err(unreadable(format!(
            "it has {points} points on a grid of {width} × {height}: remove those given twice"
        )));
    }
    // Points may be left out, but a grid that is whole up to the middle of its last line was cut there.
    let is_cut = |along: &Axis, axis: usize| {
        let in_last_line = counts[1 - axis].get(&(last[1 - axis] + 0.0).to_bits()).copied().unwrap_or(0);
        let (missing, index) = (width * height - points, along.index(last[axis]));
        missing > 0
            && in_last_line + missing == along.count
            && [index + 1, along.count - index].contains(&in_last_line)
    };
    if is_cut(&x, 0) || is_cut(&y, 1) {
        return Err(damaged("a whole XYZ grid", "its last row stops part of the way"));
    }
    let north = y.first + y.step * (height - 1) as f64;
    let placement = Some(Placement::north_up(Some([x.first, north]), [x.step, y.step]));
    let reader = Box::new(XyzReader { file, x, y, decimal: options.decimal });
    Ok(Tile {
        placement,
        no_data: Some(NO_DATA),
        ..Tile::new(ImportFormat::Xyz, size, 32, Body::Heights(reader))
    })
}

fn scattered() -> Problem {
    unreadable("its points do not lie on an even grid: make one of them with `gdal_grid`")
}

struct Axis {
    first: f64,
    step: f64,
    count: usize,
}

impl Axis {
    /// None if there are fewer than two coordinates.
    fn of(counts: &HashMap<u64, usize>) -> Result<Option<Self>, Problem> {
        let mut values: Vec<f64> = counts.keys().map(|&bits| f64::from_bits(bits)).collect();
        values.sort_by(f64::total_cmp);
        let [first, .., last] = values[..] else { return Ok(None) };
        let gaps = || values.windows(2).map(|pair| pair[1] - pair[0]);
        let least = gaps().fold(f64::MAX, f64::min);
        // Gap by gap, since coordinates are rounded and the least gap is not quite the step.
        let steps: f64 = gaps().map(|gap| (gap / least).round()).sum();
        let step = (last - first) / steps;
        let is_on_grid =
            |value: &f64| ((value - first) / step - ((value - first) / step).round()).abs() < 0.2;
        if steps < limits::SURVEY_SIDE as f64 && values.iter().all(is_on_grid) {
            Ok(Some(Self { first, step, count: steps as usize + 1 }))
        } else {
            Err(scattered())
        }
    }

    fn index(&self, coordinate: f64) -> usize {
        (((coordinate - self.first) / self.step).round() as usize).min(self.count - 1)
    }
}

struct XyzReader {
    file: InputFile,
    x: Axis,
    y: Axis,
    decimal: Option<DecimalMark>,
}

impl Reader for XyzReader {
    fn read(&mut self, window: &Window, sink: &mut Sink) -> Result<(), Problem> {
        for_each_point(&mut self.file, self.decimal, &mut |[x, y], height| {
            let (column, row) = (self.x.index(x), self.y.count - 1 - self.y.index(y));
            if window.columns.contains(&column) && window.rows.contains(&row) {
                sink(column, row, &mut [height as f32]);
            }
            Ok(())
        })
    }
}

fn for_each_point(
    file: &mut InputFile,
    decimal: Option<DecimalMark>,
    visit: &mut dyn FnMut([f64; 2], f64) -> Result<(), Problem>,
) -> Result<(), Problem> {
    let (mut text, mut bytes, mut numbers) = (file.text()?, Vec::new(), Numbers::new(decimal));
    // The fields that hold x, y and the height, and the count of fields that the first point had.
    let (mut order, mut field_count) = (None, None);
    for line in 1.. {
        if !read_line(&mut text, &mut bytes).map_err(read_failed)? {
            break;
        }
        let fields = fields(&bytes);
        if fields.iter().all(|field| field.is_empty()) || fields[0].starts_with(b"#") {
            continue;
        }
        if field_count.is_none() && line <= MAX_HEADING_LINES {
            let numeric = fields.iter().filter(|field| numbers.clone().parse(field, line).is_ok()).count();
            // A point with a bad height is no heading.
            if numeric < 2 || (numeric == 2 && order.is_none() && fields.len() != 3) {
                order = order_of(&fields).or(order);
                continue;
            }
        }
        let expected = *field_count.get_or_insert(fields.len());
        let order = order.or((expected == 3).then_some([0, 1, 2])).ok_or_else(|| {
            unreadable(format!(
                "line {line} has {expected} fields: keep only x, y and z, or name them in a first line"
            ))
        })?;
        if fields.len() != expected || order.iter().any(|&index| index >= expected) {
            let cause =
                format!("line {line} has {} fields, and the first point has {expected}", fields.len());
            return Err(damaged("a whole XYZ grid", cause));
        }
        let position = [numbers.parse(fields[order[0]], line)?, numbers.parse(fields[order[1]], line)?];
        if !position.iter().all(|coordinate| coordinate.is_finite()) {
            return Err(unreadable(format!("line {line} has no position: remove it")));
        }
        let height = fields[order[2]];
        visit(position, if height.is_empty() { f64::NAN } else { numbers.parse(height, line)? })?;
    }
    numbers.finish()
}

/// A line ends in LF, CRLF or CR, and loses what is past the limit. False at the end of the text.
fn read_line(text: &mut dyn BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    line.clear();
    loop {
        let bytes = text.fill_buf()?;
        let end = memchr::memchr2(b'\n', b'\r', bytes);
        let length = end.unwrap_or(bytes.len());
        line.extend(&bytes[..length.min(MAX_LINE_BYTES - line.len())]);
        let (is_last, is_cr) = (bytes.is_empty(), end.is_some_and(|at| bytes[at] == b'\r'));
        text.consume(length + usize::from(end.is_some()));
        if is_cr && text.fill_buf()?.starts_with(b"\n") {
            text.consume(1);
        }
        if is_last || end.is_some() {
            return Ok(!is_last || !line.is_empty());
        }
    }
}

/// Commas part the fields only where nothing else does, since they may be decimal marks.
fn fields(line: &[u8]) -> Vec<&[u8]> {
    let split =
        |separator: u8| -> Vec<&[u8]> { line.split(|byte| *byte == separator).map(unquoted).collect() };
    let words: Vec<&[u8]> = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).collect();
    let mut fields = if line.contains(&b';') {
        split(b';')
    } else if words.len() >= 3 && !words.iter().any(|word| word.ends_with(b",")) {
        words.into_iter().map(unquoted).collect()
    } else {
        split(b',')
    };
    while fields.len() > 3 && fields.last().is_some_and(|field| field.is_empty()) {
        fields.pop();
    }
    fields
}

fn unquoted(field: &[u8]) -> &[u8] {
    match field.trim_ascii() {
        [b'"', inner @ .., b'"'] => inner,
        field => field,
    }
}

fn order_of(headings: &[&[u8]]) -> Option<[usize; 3]> {
    let [x, y, z] = HEADINGS.map(|starts| {
        headings.iter().position(|heading| {
            let heading = heading.to_ascii_lowercase();
            let word = heading.split(|byte| !byte.is_ascii_alphabetic()).next().unwrap_or_default();
            starts.iter().any(|start| {
                word == start.as_bytes() || (start.len() > 1 && word.starts_with(start.as_bytes()))
            })
        })
    });
    // Of three fields, the height is the one that is left.
    let (x, y) = (x?, y?);
    Some([x, y, z.or((headings.len() == 3).then(|| 3 - x - y))?])
}
