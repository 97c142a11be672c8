use std::io::Cursor;

use exr::{meta::MetaData, prelude::*};
use spawnite_protocol::{Problem, exchange::ImportFormat};

use crate::{
    error::{check_whole, damaged, unwritten},
    samples::Samples,
    tile::{Body, Tile},
};

pub(super) fn read(bytes: &[u8]) -> std::result::Result<Tile, Problem> {
    let refusal = |error| damaged("a whole EXR", error);
    for header in MetaData::read_from_buffered(bytes, false).map_err(refusal)?.headers {
        let (Vec2(width, height), bits) = (header.layer_size, header.channels.bytes_per_pixel * 8);
        check_whole(width as u64, height as u64, bits as u64, bytes.len() as u64)?;
    }
    let reader = exr::prelude::read()
        .no_deep_data()
        .largest_resolution_level()
        .all_channels()
        .first_valid_layer()
        .all_attributes();
    let layer = reader.from_buffered(Cursor::new(bytes)).map_err(refusal)?.layer_data;
    let rank = |channel: &AnyChannel<FlatSamples>| {
        let name = channel.name.to_string();
        ["Y", "R", "Z", "V"]
            .iter()
            .position(|known| name.rsplit('.').next() == Some(known))
            .unwrap_or(if name == "A" { 5 } else { 4 })
    };
    let full =
        layer.channel_data.list.into_iter().filter(|channel| channel.sample_data.len() == layer.size.area());
    let (bits, metres) = match full.min_by_key(rank).map(|channel| channel.sample_data) {
        Some(FlatSamples::F32(metres)) => (32, metres),
        Some(FlatSamples::F16(metres)) => (16, metres.into_iter().map(f16::to_f32).collect()),
        Some(FlatSamples::U32(metres)) => (32, metres.into_iter().map(|whole| whole as f32).collect()),
        None => return Err(damaged("a whole EXR", "no channel has a sample for each pixel")),
    };
    Ok(Tile::new(
        ImportFormat::Exr,
        [layer.size.0, layer.size.1],
        bits,
        Body::Decoded(Samples::Heights(metres)),
    ))
}

/// The same 32-bit floats in each of the channels named.
pub fn write(width: usize, metres: &[f32], channels: &[&str]) -> std::result::Result<Vec<u8>, Problem> {
    let channels = channels.iter().map(|&name| AnyChannel::new(name, FlatSamples::F32(metres.into())));
    // In order, so that the same heights give the same bytes.
    let encoding = Encoding {
        compression: Compression::ZIP16,
        blocks: Blocks::ScanLines,
        line_order: LineOrder::Increasing,
    };
    let image = Image::from_encoded_channels(
        (width, metres.len() / width),
        encoding,
        AnyChannels::sort(channels.collect()),
    );
    let mut file = Cursor::new(Vec::new());
    image.write().to_buffered(&mut file).map_err(unwritten)?;
    Ok(file.into_inner())
}
