//! Binary Terrain: a header of 256 bytes, then columns from the west, each from the south.

use spawnite_protocol::{
    Problem,
    exchange::{ByteOrder, ImportFormat},
};

use super::binary::{Layout, SampleType};
use crate::{
    error::{check_sides, damaged, unreadable},
    geo::{
        crs::{Crs, Projection},
        placement::Placement,
        units::{FOOT, METRE, US_FOOT},
    },
    source::InputFile,
    tile::{Body, Tile},
};

const HEADER_BYTES: u64 = 256;

pub(super) fn open(mut file: InputFile, projection: Option<&str>) -> Result<Tile, Problem> {
    let header = file.head(HEADER_BYTES)?;
    if header.len() < HEADER_BYTES as usize || !header.starts_with(b"binterr1.") {
        return Err(damaged("a whole BT file", "it has no header"));
    }
    if header[9] == b'0' {
        return Err(unreadable(
            "version 1.0 of BT is not read: convert it with `gdal_translate in.bt out.tif`",
        ));
    }
    let short = |at| i16::from_le_bytes(field(&header, at));
    let [columns, rows] = [10, 14].map(|at| u64::from(u32::from_le_bytes(field(&header, at))));
    let [columns, rows] = check_sides(columns, rows)?;
    let sample = match (short(18), short(20)) {
        (2, _) => SampleType::I16,
        (4, 0) => SampleType::I32,
        (4, _) => SampleType::F32,
        (bytes, _) => return Err(damaged("a whole BT file", format!("its samples are {bytes} bytes long"))),
    };
    let own = match short(22) {
        0 => Crs::degrees(),
        2 => Crs::new(Projection::Planar, FOOT),
        3 => Crs::new(Projection::Planar, US_FOOT),
        _ => Crs::new(Projection::Planar, METRE),
    };
    // GDAL says metres in the header whatever the system is, and leaves the truth to a .prj.
    let external = projection.map(Crs::from_prj);
    let crs = external.unwrap_or_else(|| Ok(Crs { name: format!("zone {}", short(24)), ..own }));
    let is_in_degrees = crs.as_ref().is_ok_and(|crs| matches!(crs.projection, Projection::Geographic(_)));
    let [west, east, south, north] = [28, 36, 44, 52].map(|at| f64::from_le_bytes(field(&header, at)));
    // GDAL's extents are the outer edges of the samples, and terrain editors' are the samples themselves. The
    // reading that gives a round spacing is the writer's.
    let is_round = |cells: usize| {
        let thousandths = (east - west) / cells as f64 * if is_in_degrees { 3_600_000.0 } else { 1000.0 };
        (thousandths - thousandths.round()).abs() < 1e-4
    };
    let margin = if columns.min(rows) > 1 && is_round(columns - 1) && !is_round(columns) { 0.0 } else { 0.5 };
    let step = |extent: f64, samples: usize| extent / (samples as f64 - 1.0 + 2.0 * margin);
    let (x, y) = (step(east - west, columns), step(north - south, rows));
    let placement =
        Placement { origin: Some([west + margin * x, south + margin * y]), across: [0.0, y], down: [x, 0.0] };
    let scale = f32::from_le_bytes(field(&header, 62));
    let reader = Layout::packed(sample, ByteOrder::Little, HEADER_BYTES, rows).open(file, [rows, columns])?;
    Ok(Tile {
        scale: if scale == 0.0 || header[9] < b'3' { 1.0 } else { scale.into() },
        placement: Some(placement),
        crs: Some(crs.map(Crs::with_heights_in_metres)),
        ..Tile::new(ImportFormat::Bt, [rows, columns], sample.bits(), Body::Heights(reader))
    })
}

fn field<const N: usize>(header: &[u8], at: usize) -> [u8; N] {
    std::array::from_fn(|byte| header[at + byte])
}
