//! Terragen's terrain: a few tagged chunks, then 16-bit rows from the south.

use spawnite_protocol::{
    Problem,
    exchange::{ByteOrder, ImportFormat},
};

use super::binary::{Layout, SampleType};
use crate::{
    error::{check_sides, damaged},
    geo::{
        crs::{Crs, Projection},
        placement::Placement,
        units::METRE,
    },
    source::InputFile,
    tile::{Body, Tile},
};

const SIGNATURE: &[u8] = b"TERRAGENTERRAIN ";
/// Metres in a terrain unit, where the file does not say.
const DEFAULT_SCALE: f64 = 30.0;

pub(super) fn open(mut file: InputFile) -> Result<Tile, Problem> {
    let head = file.head(256)?;
    let refusal = |cause| damaged("a whole Terragen terrain", cause);
    let rest = head.strip_prefix(SIGNATURE).ok_or_else(|| refusal("it has no header"))?;
    let mut words = rest.as_chunks::<4>().0.iter().copied();
    let (mut side, mut sides, mut metres) = (0, [None; 2], [DEFAULT_SCALE; 3]);
    let [height_scale, base_height] = loop {
        let mut next = || words.next().ok_or_else(|| refusal("it has no heights"));
        let (tag, value) = (next()?, next()?);
        let short = u64::from(u16::from_le_bytes([value[0], value[1]]));
        match &tag {
            b"SIZE" => side = short + 1,
            b"XPTS" => sides[0] = Some(short),
            b"YPTS" => sides[1] = Some(short),
            b"SCAL" => metres = [value, next()?, next()?].map(|bytes| f32::from_le_bytes(bytes).into()),
            b"CRAD" | b"CRVM" => {}
            b"ALTW" => break [0, 2].map(|at| f64::from(i16::from_le_bytes([value[at], value[at + 1]]))),
            _ => return Err(refusal("its header has an unknown chunk")),
        }
    };
    let size = check_sides(sides[0].unwrap_or(side), sides[1].unwrap_or(side))?;
    let start = SIGNATURE.len() + rest.len() / 4 * 4 - words.len() * 4;
    let reader =
        Layout::packed(SampleType::I16, ByteOrder::Little, start as u64, size[0]).open(file, size)?;
    Ok(Tile {
        scale: height_scale / 65536.0 * metres[2],
        offset: base_height * metres[2],
        has_void_marks: false,
        placement: Some(Placement::north_up(None, [metres[0], -metres[1]])),
        crs: Some(Ok(Crs::new(Projection::Planar, METRE).with_heights_in_metres())),
        ..Tile::new(ImportFormat::Terragen, size, 16, Body::Heights(reader))
    })
}
