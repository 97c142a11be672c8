//! The formats that are samples and nothing else.

use spawnite_protocol::{
    Code, Problem, RemedyAction,
    exchange::{ByteOrder, ImportFormat, ImportOptions},
    wording::list,
};

use super::{Decoded, METRES_IN_A_DEGREE, Samples, check_claim, damaged};

const HGT_VOID: i16 = i16::MIN;
/// The sides of SRTM's tiles at 30, 3 and 1 seconds of arc. Each spans a degree.
const HGT_SIDES: [usize; 3] = [121, 1201, 3601];

pub(super) fn read_r16(bytes: &[u8], options: &ImportOptions) -> Result<Decoded, Problem> {
    let (shape, pairs) = (shape_of(bytes, 2, options)?, bytes.as_chunks().0);
    let levels = |order| {
        pairs.iter().map(move |&pair| {
            if order == ByteOrder::Big { u16::from_be_bytes(pair) } else { u16::from_le_bytes(pair) }
        })
    };
    // Read in the wrong order, ground is noise.
    let roughness = |order| {
        levels(order).zip(levels(order).skip(1)).map(|(one, next)| u64::from(one.abs_diff(next))).sum::<u64>()
    };
    let order = options
        .byte_order
        .unwrap_or_else(|| big_if(roughness(ByteOrder::Big) * 2 < roughness(ByteOrder::Little)));
    let samples = Samples::Levels(levels(order).collect());
    Ok(Decoded { byte_order: Some(order), ..Decoded::new(ImportFormat::R16, shape, 16, samples) })
}

pub(super) fn read_r32(bytes: &[u8], options: &ImportOptions) -> Result<Decoded, Problem> {
    let (shape, fours) = (shape_of(bytes, 4, options)?, bytes.as_chunks().0);
    let metres = |order| {
        fours.iter().map(move |&four| {
            if order == ByteOrder::Big { f32::from_be_bytes(four) } else { f32::from_le_bytes(four) }
        })
    };
    let plausible = |order| metres(order).filter(|it| (1e-5..1e5).contains(&it.abs())).count();
    let order = options
        .byte_order
        .unwrap_or_else(|| big_if(plausible(ByteOrder::Big) > plausible(ByteOrder::Little)));
    let samples = Samples::Metres(metres(order).collect());
    Ok(Decoded { byte_order: Some(order), ..Decoded::new(ImportFormat::R32, shape, 32, samples) })
}

pub(super) fn read_hgt(bytes: &[u8], options: &ImportOptions) -> Result<Decoded, Problem> {
    let side = (bytes.len() / 2).isqrt();
    if side * side * 2 != bytes.len() {
        return Err(damaged(
            "a whole SRTM tile",
            format!("{} bytes are no square of 16-bit samples", bytes.len()),
        ));
    }
    // A tile spans a degree in whole minutes. A download cut at a round size often makes some other square.
    if side % 60 != 1 && options.width.map(|width| width as usize) != Some(side) {
        let detail = format!(
            "it holds {side} × {side} samples, where an SRTM tile has 1201 or 3601 a side: download it again, or if it \
             is whole, give its width"
        );
        return Err(Problem::new(Code::UnreadableImage, detail));
    }
    let shape = check_claim(side as u64, side as u64, 16, bytes)?;
    let whole = bytes.as_chunks().0.iter().map(|&pair| i16::from_be_bytes(pair));
    let samples =
        Samples::Metres(whole.map(|it| if it == HGT_VOID { f32::NAN } else { it.into() }).collect());
    let spacing = HGT_SIDES.contains(&side).then(|| METRES_IN_A_DEGREE / (side - 1) as f64);
    Ok(Decoded { spacing, ..Decoded::new(ImportFormat::Hgt, shape, 16, samples) })
}

fn big_if(is_big: bool) -> ByteOrder {
    if is_big { ByteOrder::Big } else { ByteOrder::Little }
}

fn shape_of(bytes: &[u8], sample_bytes: usize, options: &ImportOptions) -> Result<(usize, usize), Problem> {
    let (count, bits) = ((bytes.len() / sample_bytes) as u64, sample_bytes as u64 * 8);
    if !bytes.len().is_multiple_of(sample_bytes) {
        return Err(damaged(
            &format!("a whole file of {bits}-bit samples"),
            format!("it has {} bytes", bytes.len()),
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
        return check_claim(width, height, bits, bytes);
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
    let floats =
        if is_a_square_of_floats { ", or if it holds 32-bit floats, give the format r32" } else { "" };
    let fix: String = match guesses.is_empty() {
        true => "give its width and height, or if it was cut short, save it again".into(),
        false => format!("give its width and height, such as {}", list(&guesses, "or")),
    };
    let mut problem =
        Problem::new(Code::NeedsSize, format!("it holds {count} samples of {bits} bits, {cause}"));
    problem.fault.sizes = sizes;
    Err(problem.remedy_for(RemedyAction::SetParameter, "width", &format!("{fix}{floats}")))
}
