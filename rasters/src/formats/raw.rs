//! The formats that are samples and nothing else.

use std::io::Read;

use spawnite_protocol::{
    Code, Problem, RemedyAction,
    exchange::{ByteOrder, ImportFormat, ImportOptions},
    limits,
    wording::list,
};

use super::binary::{Layout, SampleType, Widened};
use crate::{
    error::{check_sides, damaged, read_failed, unreadable},
    geo::{crs::Crs, placement::Placement},
    source::InputFile,
    tile::{Body, Tile},
};

const ORDERS: [ByteOrder; 2] = [ByteOrder::Little, ByteOrder::Big];

pub(super) fn open_r8(file: InputFile, options: &ImportOptions) -> Result<Tile, Problem> {
    let size = size_of(file.length, 1, options)?;
    let reader = Layout::packed(SampleType::U8, ByteOrder::Little, 0, size[0]).open(file, size)?;
    Ok(Tile::new(ImportFormat::R8, size, 8, Body::Levels(Box::new(Widened(reader)))))
}

/// A `.raw` may hold 8 bits as well.
pub(super) fn open_r16(mut file: InputFile, options: &ImportOptions) -> Result<Tile, Problem> {
    let size = size_of(file.length, 2, options);
    let is_settled = size.is_ok() && options.width.is_some() == options.height.is_some();
    if !is_settled && options.format.is_none() && file.stem_and_extension().1 == "raw" {
        let is_exact = options.width.is_some() && options.height.is_some();
        if size_of(file.length, 1, options).is_ok() && (is_exact || looks_like_bytes(&file.head(1 << 22)?)) {
            return open_r8(file, options);
        }
    }
    let size = size?;
    // Read in the wrong order, ground is noise.
    let (mut roughness, mut last) = ([0; 2], None);
    let order = byte_order(&mut file, options, |block| {
        for &pair in block.as_chunks().0 {
            let levels = [u16::from_le_bytes(pair), u16::from_be_bytes(pair)];
            let before: [u16; 2] = last.replace(levels).unwrap_or(levels);
            (0..2).for_each(|order| roughness[order] += u64::from(levels[order].abs_diff(before[order])));
        }
        roughness[1] * 2 < roughness[0]
    })?;
    let reader = Layout::packed(SampleType::U16, order, 0, size[0]).open(file, size)?;
    Ok(Tile { byte_order: Some(order), ..Tile::new(ImportFormat::R16, size, 16, Body::Levels(reader)) })
}

pub(super) fn open_r32(mut file: InputFile, options: &ImportOptions) -> Result<Tile, Problem> {
    let (size, mut plausible) = (size_of(file.length, 4, options)?, [0_u64; 2]);
    let order = byte_order(&mut file, options, |block| {
        for &four in block.as_chunks().0 {
            let metres = [f32::from_le_bytes(four), f32::from_be_bytes(four)];
            (0..2)
                .for_each(|order| plausible[order] += u64::from((1e-5..1e5).contains(&metres[order].abs())));
        }
        plausible[1] > plausible[0]
    })?;
    let reader = Layout::packed(SampleType::F32, order, 0, size[0]).open(file, size)?;
    Ok(Tile { byte_order: Some(order), ..Tile::new(ImportFormat::R32, size, 32, Body::Heights(reader)) })
}

pub(super) fn open_hgt(file: InputFile, options: &ImportOptions) -> Result<Tile, Problem> {
    let side = (file.length / 2).isqrt();
    if side * side * 2 != file.length {
        let cause = format!("{} bytes are no square of 16-bit samples", file.length);
        return Err(damaged("a whole SRTM tile", cause));
    }
    // A tile spans a degree in whole minutes. A download cut at a round size often makes some other square.
    if side % 60 != 1 && options.width.map(u64::from) != Some(side) {
        return Err(unreadable(format!(
            "it holds {side} × {side} samples, where an SRTM tile has 1201 or 3601 a side: download it again, or if it \
             is whole, give its width"
        )));
    }
    let size = check_sides(side, side)?;
    let north_west = south_west_corner(&file.stem_and_extension().0).map(|[x, y]| [x, y + 1.0]);
    let placement =
        (side % 60 == 1 && side > 1).then(|| Placement::north_up(north_west, [1.0 / (side - 1) as f64; 2]));
    let reader = Layout::packed(SampleType::I16, ByteOrder::Big, 0, size[0]).open(file, size)?;
    let crs = Some(Ok(Crs::degrees().with_heights_in_metres()));
    Ok(Tile { placement, crs, ..Tile::new(ImportFormat::Hgt, size, 16, Body::Heights(reader)) })
}

/// The longitude and the latitude in a name such as `n44w072`.
fn south_west_corner(name: &str) -> Option<[f64; 2]> {
    let degrees = |part: &[u8], [plus, minus]: [u8; 2]| {
        let digits =
            str::from_utf8(&part[1..]).ok().filter(|it| it.bytes().all(|byte| byte.is_ascii_digit()))?;
        let sign = [(plus, 1.0), (minus, -1.0)].into_iter().find(|it| it.0 == part[0])?.1;
        Some(sign * digits.parse::<f64>().ok()?)
    };
    name.as_bytes()
        .windows(7)
        .rev()
        .find_map(|it| Some([degrees(&it[3..], *b"ew")?, degrees(&it[..3], *b"ns")?]))
}

/// Shows `is_big` the file a block at a time, as far as any map's image could reach, and takes its last answer.
fn byte_order(
    file: &mut InputFile,
    options: &ImportOptions,
    mut is_big: impl FnMut(&[u8]) -> bool,
) -> Result<ByteOrder, Problem> {
    if let Some(order) = options.byte_order {
        return Ok(order);
    }
    let (mut rest, mut block, mut order) =
        (file.at(0)?.take(4 * limits::IMPORT_SAMPLES as u64), Vec::new(), ORDERS[0]);
    while (&mut rest).take(1 << 18).read_to_end(&mut block).map_err(read_failed)? > 0 {
        order = ORDERS[usize::from(is_big(&block))];
        block.clear();
    }
    Ok(order)
}

/// In 8-bit ground each byte is most like the next. In wider samples it is most like the one two or four on, or
/// else it is repeated.
fn looks_like_bytes(bytes: &[u8]) -> bool {
    let roughness = |lag: usize, step: usize| -> u64 {
        let pairs = bytes.windows(5).step_by(step);
        pairs.map(|window| u64::from(window[0].abs_diff(window[lag]))).sum()
    };
    let is_doubled = bytes.len().is_multiple_of(2) && roughness(1, 2) == 0;
    !is_doubled && roughness(1, 1) <= roughness(2, 1).min(roughness(4, 1)) * 5 / 4
}

fn size_of(length: u64, sample_bytes: u64, options: &ImportOptions) -> Result<[usize; 2], Problem> {
    let (count, bits) = (length / sample_bytes, sample_bytes * 8);
    if !length.is_multiple_of(sample_bytes) {
        return Err(damaged(
            &format!("a whole file of {bits}-bit samples"),
            format!("it has {length} bytes"),
        ));
    }
    let given = [options.width, options.height].map(|side| side.map(|side| u64::from(side).max(1)));
    let (width, height) = match given {
        [Some(width), Some(height)] => (width, height),
        [Some(width), None] => (width, count / width),
        [None, Some(height)] => (count / height, height),
        [None, None] => (count.isqrt(), count.isqrt()),
    };
    if width * height == count {
        return check_sides(width, height);
    }
    let squarest =
        (count.isqrt().div_ceil(2)..=count.isqrt()).rev().filter(|&short| count.is_multiple_of(short));
    let sizes: Vec<[u64; 2]> = squarest.take(3).map(|short| [count / short, short]).collect();
    let guesses: Vec<String> = sizes.iter().map(|[long, short]| format!("{long} × {short}")).collect();
    let cause = if given == [None, None] {
        "which make no square".into()
    } else {
        format!("not {width} × {height}")
    };
    let is_a_square_of_floats = sample_bytes == 2 && (count / 2).isqrt().pow(2) * 2 == count;
    let floats = if is_a_square_of_floats {
        ", or if it holds 32-bit floats or 8-bit levels, give the format r32 or r8"
    } else {
        ""
    };
    let fix: String = match guesses.is_empty() {
        true => "give its width and height, or if it was cut short, save it again".into(),
        false => format!("give its width and height, such as {}", list(&guesses, "or")),
    };
    let mut problem =
        Problem::new(Code::NeedsSize, format!("it holds {count} samples of {bits} bits, {cause}"));
    problem.fault.sizes = sizes;
    Err(problem.remedy_for(RemedyAction::SetParameter, "width", &format!("{fix}{floats}")))
}
