use std::io::Cursor;

use spawnite_protocol::{Code, Problem, exchange::ImportFormat, limits};
use tiff::{
    ColorType, TiffError,
    decoder::{Decoder, DecodingResult, Limits},
    encoder::{TiffEncoder, colortype::Gray32Float},
    tags::Tag,
};

use super::{Decoded, METRES_IN_A_DEGREE, Samples, check_claim, damaged, unwritten};

// GeoTIFF's keys, and the values of them that matter here.
const MODEL_TYPE: u16 = 1024;
const GEOGRAPHIC: u16 = 2;
const LINEAR_UNITS: u16 = 3076;
const VERTICAL_UNITS: u16 = 4099;
const FOOT: u16 = 9002;
const SURVEY_FOOT: u16 = 9003;

pub(super) fn read(bytes: &[u8]) -> Result<Decoded, Problem> {
    let mut decoder = Decoder::new(Cursor::new(bytes)).map_err(refusal)?;
    let ((width, height), colour) =
        (decoder.dimensions().map_err(refusal)?, decoder.colortype().map_err(refusal)?);
    let (channels, bits) = match colour {
        ColorType::Gray(bits @ 8..) => (1, bits),
        ColorType::GrayA(bits @ 8..) => (2, bits),
        ColorType::RGB(bits @ 8..) => (3, bits),
        ColorType::RGBA(bits @ 8..) => (4, bits),
        ColorType::Multiband { bit_depth: bits @ 8.., num_samples: bands @ 1..=4 } => (bands.into(), bits),
        other => return Err(unsupported(format!("its pixels are {other:?}"))),
    };
    let shape = check_claim(width.into(), height.into(), u64::from(bits) * channels as u64, bytes)?;
    let geography = Geography::read(&mut decoder);
    let mut room = Limits::default();
    (room.decoding_buffer_size, room.intermediate_buffer_size) = (limits::IMPORT_SAMPLES * 16, bytes.len());
    let pixels = decoder.with_limits(room).read_image().map_err(refusal)?;
    let samples = samples_of(pixels, shape.0 * shape.1, channels, &geography);
    let samples = samples.ok_or_else(|| unsupported("its channels lie in planes of their own"))?;
    Ok(Decoded { spacing: geography.spacing, ..Decoded::new(ImportFormat::Tiff, shape, bits, samples) })
}

/// Unsigned samples are levels from black to white, except in a GeoTIFF, where they are metres.
fn samples_of(
    pixels: DecodingResult,
    count: usize,
    channels: usize,
    geography: &Geography,
) -> Option<Samples> {
    fn metres<T: Copy>(
        values: &[T],
        count: usize,
        geography: &Geography,
        float: impl Fn(T) -> f32,
    ) -> Option<Samples> {
        let first_channel = values.iter().step_by((values.len() / count).max(1)).map(|&value| float(value));
        let height = |value: f32| {
            if Some(value) == geography.no_data { f32::NAN } else { value * geography.metres_in_a_unit }
        };
        Some(first_channel.map(height).collect::<Vec<_>>())
            .filter(|it| it.len() == count)
            .map(Samples::Metres)
    }
    let is_image = !geography.is_given || channels >= 3;
    match pixels {
        DecodingResult::U8(values) if is_image => (values.len() == count * channels)
            .then(|| Samples::of_pixels(count, channels, |at| u16::from(values[at]) * 257)),
        DecodingResult::U16(values) if is_image => {
            (values.len() == count * channels).then(|| Samples::of_pixels(count, channels, |at| values[at]))
        }
        DecodingResult::U8(values) => metres(&values, count, geography, f32::from),
        DecodingResult::U16(values) => metres(&values, count, geography, f32::from),
        DecodingResult::U32(values) => metres(&values, count, geography, |it| it as f32),
        DecodingResult::U64(values) => metres(&values, count, geography, |it| it as f32),
        DecodingResult::I8(values) => metres(&values, count, geography, f32::from),
        DecodingResult::I16(values) => metres(&values, count, geography, f32::from),
        DecodingResult::I32(values) => metres(&values, count, geography, |it| it as f32),
        DecodingResult::I64(values) => metres(&values, count, geography, |it| it as f32),
        DecodingResult::F16(values) => metres(&values, count, geography, f32::from),
        DecodingResult::F32(values) => metres(&values, count, geography, |it| it),
        DecodingResult::F64(values) => metres(&values, count, geography, |it| it as f32),
    }
}

/// What a GeoTIFF's tags say.
struct Geography {
    is_given: bool,
    spacing: Option<f64>,
    no_data: Option<f32>,
    metres_in_a_unit: f32,
}

impl Geography {
    fn read(decoder: &mut Decoder<Cursor<&[u8]>>) -> Self {
        let keys = decoder.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default();
        let key = |id| {
            keys.as_chunks::<4>().0.iter().skip(1).find(|entry| entry[..2] == [id, 0]).map(|entry| entry[3])
        };
        let unit = |id| match key(id) {
            Some(FOOT) => 0.3048,
            Some(SURVEY_FOOT) => 1200.0 / 3937.0,
            _ => 1.0,
        };
        let across =
            if key(MODEL_TYPE) == Some(GEOGRAPHIC) { METRES_IN_A_DEGREE } else { unit(LINEAR_UNITS) };
        let scale = decoder.get_tag_f64_vec(Tag::ModelPixelScaleTag).ok();
        let no_data = decoder.get_tag_ascii_string(Tag::GdalNodata).ok();
        Self {
            is_given: !keys.is_empty() || scale.is_some() || no_data.is_some(),
            spacing: scale.and_then(|scale| Some(scale.get(1)?.abs() * across)),
            no_data: no_data.and_then(|text| text.trim().parse().ok()),
            metres_in_a_unit: unit(VERTICAL_UNITS) as f32,
        }
    }
}

fn refusal(error: TiffError) -> Problem {
    match error {
        TiffError::UnsupportedError(cause) => unsupported(cause),
        error => damaged("a whole TIFF", error),
    }
}

fn unsupported(cause: impl std::fmt::Display) -> Problem {
    let detail = format!(
        "this kind of TIFF is not read ({cause}): save it in grey or RGB, plain or with LZW or Deflate"
    );
    Problem::new(Code::UnreadableImage, detail)
}

/// A square of 32-bit floats, uncompressed, since every program reads that.
pub fn write(width: usize, metres: &[f32]) -> Result<Vec<u8>, Problem> {
    let mut file = Cursor::new(Vec::new());
    let written = TiffEncoder::new(&mut file).and_then(|mut it| {
        it.write_image::<Gray32Float>(width as u32, (metres.len() / width) as u32, metres)
    });
    written.map_err(unwritten)?;
    Ok(file.into_inner())
}
