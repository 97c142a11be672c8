//! An image of any depth as 8-bit RGB.

use std::io::Cursor;

use exr::{
    meta::MetaData,
    prelude::{ReadChannels, ReadLayers},
};
use image::{
    DynamicImage, ImageDecoder, RgbImage,
    codecs::{jpeg::JpegDecoder, png::PngDecoder},
};
use image_webp::WebPDecoder;
use spawnite_protocol::{Problem, limits};
use tiff::decoder::{Decoder as TiffDecoder, DecodingResult, Limits};

use super::TextureRole;
use crate::{
    error::{damaged, unreadable},
    formats::jpeg::check_end,
};

pub struct Decoded {
    pub pixels: RgbImage,
    /// The file's extension, if a browser reads these pixels from it as it is.
    pub ready_as: Option<&'static str>,
}

/// Interleaved channels, of which grey has one or two, and colour three or four.
enum Levels {
    Bytes(Vec<u8>),
    Words(Vec<u16>),
}

pub fn decode(bytes: &[u8], role: TextureRole) -> Result<Decoded, Problem> {
    let (extension, (size, levels)) = match bytes {
        [0x89, b'P', b'N', b'G', ..] => {
            (Some("png"), read_whole("a whole PNG", PngDecoder::new(Cursor::new(bytes)))?)
        }
        [0xff, 0xd8, ..] => {
            check_end(bytes)?;
            (Some("jpg"), read_whole("a whole JPEG", JpegDecoder::new(Cursor::new(bytes)))?)
        }
        [b'R', b'I', b'F', b'F', ..] => (Some("webp"), read_webp(bytes)?),
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => (None, read_tiff(bytes)?),
        [0x76, 0x2f, 0x31, 1, ..] => (None, read_exr(bytes, role)?),
        _ => {
            return Err(unreadable("it is no PNG, JPEG, WebP, TIFF or EXR image: download or save it again"));
        }
    };
    let area = size[0] as usize * size[1] as usize;
    let (is_deep, levels) = match levels {
        Levels::Bytes(levels) => (false, levels),
        Levels::Words(levels) => (true, narrowed(&levels, area, role)),
    };
    let channels = levels.len() / area;
    // A browser's canvas loses the colour of see-through pixels.
    let is_opaque =
        channels % 2 == 1 || levels.chunks(channels.max(1)).all(|pixel| pixel.last() == Some(&255));
    let rgb = match channels {
        1 | 2 => levels.chunks_exact(channels).flat_map(|pixel| [pixel[0]; 3]).collect(),
        4.. => levels.chunks_exact(channels).flat_map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect(),
        _ => levels,
    };
    let pixels = RgbImage::from_raw(size[0], size[1], rgb)
        .ok_or_else(|| damaged("a whole image", "it lacks pixels"))?;
    Ok(Decoded { pixels, ready_as: extension.filter(|_| !is_deep && is_opaque) })
}

/// Heights often use a sliver of their range, so they are stretched to fill the 8 bits.
fn narrowed(levels: &[u16], area: usize, role: TextureRole) -> Vec<u8> {
    let firsts = || levels.iter().step_by((levels.len() / area).max(1)).copied();
    let range = (role == TextureRole::Height).then(|| firsts().min().zip(firsts().max())).flatten();
    let (low, high) = range.filter(|(low, high)| low < high).unwrap_or((0, u16::MAX));
    let scale = 255.0 / f32::from(high - low);
    levels.iter().map(|level| (f32::from(level.saturating_sub(low)) * scale + 0.5) as u8).collect()
}

fn check_size(width: usize, height: usize) -> Result<[u32; 2], Problem> {
    let most = limits::TEXTURE_SOURCE_PIXELS;
    if width.max(height) > most as usize {
        return Err(Problem::limit(format!(
            "it is {width} × {height} pixels, over the limit of {most} × {most}: download the 2K set, or scale it down"
        )));
    }
    if width.min(height) == 0 {
        return Err(unreadable("it has no pixels: give another file"));
    }
    Ok([width as u32, height as u32])
}

fn read_whole(
    expected: &str,
    decoder: image::ImageResult<impl ImageDecoder>,
) -> Result<([u32; 2], Levels), Problem> {
    let refusal = |error| damaged(expected, error);
    let decoder = decoder.map_err(refusal)?;
    let size = check_size(decoder.dimensions().0 as usize, decoder.dimensions().1 as usize)?;
    let levels = match DynamicImage::from_decoder(decoder).map_err(refusal)? {
        DynamicImage::ImageLuma16(image) => Levels::Words(image.into_raw()),
        DynamicImage::ImageLumaA16(image) => Levels::Words(image.into_raw()),
        DynamicImage::ImageRgb16(image) => Levels::Words(image.into_raw()),
        DynamicImage::ImageRgba16(image) => Levels::Words(image.into_raw()),
        image => Levels::Bytes(image.into_bytes()),
    };
    Ok((size, levels))
}

fn read_webp(bytes: &[u8]) -> Result<([u32; 2], Levels), Problem> {
    let refusal = |error| damaged("a whole WebP", error);
    let mut decoder = WebPDecoder::new(Cursor::new(bytes)).map_err(refusal)?;
    let size = check_size(decoder.dimensions().0 as usize, decoder.dimensions().1 as usize)?;
    let mut levels = vec![0; decoder.output_buffer_size().unwrap_or_default()];
    decoder.read_image(&mut levels).map_err(refusal)?;
    Ok((size, Levels::Bytes(levels)))
}

fn read_tiff(bytes: &[u8]) -> Result<([u32; 2], Levels), Problem> {
    use tiff::ColorType::{Gray, GrayA, RGB, RGBA};
    let refusal = |error| damaged("a whole TIFF", error);
    let unusual = || unreadable("it is no grey or RGB TIFF of 8 or 16 bits: save it as a PNG");
    let mut room = Limits::default();
    room.decoding_buffer_size = limits::IMPORT_BYTES;
    let mut decoder = TiffDecoder::new(Cursor::new(bytes)).map_err(refusal)?.with_limits(room);
    let (width, height) = decoder.dimensions().map_err(refusal)?;
    let size = check_size(width as usize, height as usize)?;
    let is_planar =
        decoder.find_tag_unsigned(tiff::tags::Tag::PlanarConfiguration).map_err(refusal)? == Some(2_u16);
    match decoder.colortype().map_err(refusal)? {
        Gray(8 | 16) => {}
        GrayA(8 | 16) | RGB(8 | 16) | RGBA(8 | 16) if !is_planar => {}
        _ => return Err(unusual()),
    }
    match decoder.read_image().map_err(refusal)? {
        DecodingResult::U8(levels) => Ok((size, Levels::Bytes(levels))),
        DecodingResult::U16(levels) => Ok((size, Levels::Words(levels))),
        _ => Err(unusual()),
    }
}

fn read_exr(bytes: &[u8], role: TextureRole) -> Result<([u32; 2], Levels), Problem> {
    let refusal = |error| damaged("a whole EXR", error);
    for header in MetaData::read_from_buffered(bytes, false).map_err(refusal)?.headers {
        let [width, height] = check_size(header.layer_size.0, header.layer_size.1)?;
        let unpacked = u64::from(width * height) * header.channels.bytes_per_pixel as u64;
        if unpacked > 2 * limits::IMPORT_BYTES as u64 {
            return Err(Problem::limit("it unpacks to over 1 GiB: download the 2K set, or scale it down"));
        }
    }
    let reader = exr::prelude::read().no_deep_data().largest_resolution_level().all_channels();
    let image =
        reader.first_valid_layer().all_attributes().from_buffered(Cursor::new(bytes)).map_err(refusal)?;
    let (size, mut all) = (image.layer_data.size, image.layer_data.channel_data.list);
    all.retain(|channel| channel.sample_data.len() == size.area());
    let named = |name| all.iter().find(|channel| channel.name.to_string().rsplit('.').next() == Some(name));
    let grey = named("Y")
        .or(named("R"))
        .or(all.last())
        .ok_or_else(|| damaged("a whole EXR", "it has no channel"))?;
    let rgb: Option<Vec<_>> = ["R", "G", "B"].into_iter().map(named).collect();
    let channels = rgb.filter(|_| role != TextureRole::Height).unwrap_or(vec![grey]);

    let values = || channels.iter().flat_map(|it| it.sample_data.values_as_f32()).filter(|it| it.is_finite());
    let (least, most) =
        values().fold((f32::MAX, f32::MIN), |(least, most), it| (least.min(it), most.max(it)));
    let encoded = |value: f32| match role {
        // An EXR's colour is linear.
        TextureRole::Colour if value <= 0.003_130_8 => value * 12.92,
        TextureRole::Colour => 1.055 * libm::powf(value, 1.0 / 2.4) - 0.055,
        // Some hold the normals themselves. Lossy packing takes the others only a little under 0.
        TextureRole::Normal if least < -0.1 => 0.5 + 0.5 * value,
        TextureRole::Height if least < most => (value - least) / (most - least),
        _ => value,
    };
    let mut levels = vec![0; size.area() * channels.len()];
    for (first, channel) in channels.iter().enumerate() {
        let slots = levels.iter_mut().skip(first).step_by(channels.len());
        slots
            .zip(channel.sample_data.values_as_f32())
            .for_each(|(level, it)| *level = (encoded(it) * 65535.0) as u16);
    }
    Ok((check_size(size.0, size.1)?, Levels::Words(levels)))
}
