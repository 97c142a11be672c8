//! Bare samples that an .hdr file describes: ESRI's BIL, BIP, BSQ and FLT, and ENVI's.

use spawnite_protocol::{
    Problem, RemedyAction,
    exchange::{ByteOrder, ImportFormat, ImportOptions},
    wording::quoted,
};

use super::binary::{Layout, SampleType};
use crate::{
    error::{ambiguous, check_sides, unreadable},
    geo::{
        crs::{Crs, Projection},
        placement::Placement,
        units::{Length, METRE},
    },
    source::InputFile,
    tile::{Body, Tile},
};

const MAX_BANDS: u64 = 64;

/// Keys and values, in lower case.
struct Header(Vec<(String, String)>);

impl Header {
    fn parse(text: &str) -> Self {
        let (mut entries, mut entry) = (Vec::new(), String::new());
        for line in text.to_lowercase().lines() {
            entry += line;
            // ENVI's values in braces run over several lines.
            if entry.contains('{') && !line.contains('}') {
                continue;
            }
            let pair = entry.split_once('=').or_else(|| entry.trim().split_once(char::is_whitespace));
            let tidy = |part: &str| part.trim().trim_matches(['{', '}']).trim().to_owned();
            entries.extend(pair.map(|(key, value)| (tidy(key), tidy(value))));
            entry.clear();
        }
        Self(entries)
    }

    fn text(&self, keys: &[&str]) -> Option<&str> {
        self.0.iter().find(|(key, _)| keys.contains(&&**key)).map(|(_, value)| &**value)
    }

    fn number(&self, keys: &[&str]) -> Result<Option<f64>, Problem> {
        let parse = |text: &str| {
            let first = text.split_whitespace().next().unwrap_or_default().trim_end_matches(',');
            first.replace(',', ".").parse().map_err(|_| invalid(keys[0], text))
        };
        self.text(keys).map(parse).transpose()
    }

    fn whole(&self, keys: &[&str]) -> Result<Option<u64>, Problem> {
        match self.number(keys)? {
            Some(number) if number < 0.0 || number.fract() != 0.0 => {
                Err(invalid(keys[0], &number.to_string()))
            }
            number => Ok(number.map(|number| number as u64)),
        }
    }
}

fn invalid(key: &str, value: &str) -> Problem {
    unreadable(format!("its .hdr has {} for {key}, which is not read: mend it", quoted(value)))
}

/// Reads the first band.
pub(super) fn open(file: InputFile, header: Option<&str>, options: &ImportOptions) -> Result<Tile, Problem> {
    let header = Header::parse(header.ok_or_else(|| {
        let problem = unreadable("its size and its type are in an .hdr file, which is missing");
        problem.remedy_for(RemedyAction::SetParameter, "file", "put the .hdr of the same name with it")
    })?);
    let side = |keys: &[&str]| {
        header.whole(keys)?.ok_or_else(|| unreadable(format!("its .hdr does not give {}: mend it", keys[0])))
    };
    let size = check_sides(side(&["ncols", "samples"])?, side(&["nrows", "lines"])?)?;
    let bands = header.whole(&["nbands", "bands"])?.unwrap_or(1);
    if !(1..=MAX_BANDS).contains(&bands) {
        return Err(invalid("nbands", &bands.to_string()));
    }
    let (start, (_, extension)) =
        (header.whole(&["skipbytes", "header offset"])?.unwrap_or(0), file.stem_and_extension());
    let bytes_each = file.length.saturating_sub(start) / (size[0] as u64 * size[1] as u64 * bands);
    let sample = sample_type(&header, extension == "flt", bytes_each)?;
    let order = match header.text(&["byteorder", "byte order", "byte_order"]).and_then(|it| it.chars().next())
    {
        Some('m' | '1') => ByteOrder::Big,
        Some('i' | 'l' | '0') => ByteOrder::Little,
        _ if sample.bytes() == 1 => ByteOrder::Little,
        _ => options
            .byte_order
            .ok_or_else(|| ambiguous("its .hdr gives no byte order", "byteOrder", "give byteOrder"))?,
    };
    let packed = Layout::packed(sample, order, start, size[0]);
    let band_row = header.whole(&["bandrowbytes"])?.unwrap_or(packed.row_stride);
    let total_row = header.whole(&["totalrowbytes"])?;
    let layout = match header.text(&["layout", "interleave"]).unwrap_or(&extension) {
        "bsq" => packed,
        "bip" => Layout {
            sample_stride: sample.bytes() * bands as usize,
            row_stride: total_row.unwrap_or(packed.row_stride * bands),
            ..packed
        },
        _ => Layout { row_stride: total_row.unwrap_or(band_row.saturating_mul(bands)), ..packed },
    };
    if layout.row_stride < (layout.sample_stride * size[0]) as u64 {
        return Err(invalid("totalrowbytes", &layout.row_stride.to_string()));
    }
    let (placement, crs) = match header.text(&["map info"]) {
        Some(info) => envi_placement(info)
            .map(|(placement, crs)| (Some(placement), Some(crs)))
            .ok_or_else(|| invalid("map info", info))?,
        None => (esri_placement(&header, size[1])?, None),
    };
    let crs = header.text(&["coordinate system string"]).and_then(Crs::from_wkt).or(crs);
    Ok(Tile {
        byte_order: Some(order),
        no_data: header.number(&["nodata", "nodata_value", "data ignore value"])?.map(|it| it as f32),
        scale: header.number(&["data gain values"])?.unwrap_or(1.0),
        offset: header.number(&["data offset values"])?.unwrap_or(0.0),
        placement,
        crs: crs.map(Ok),
        ..Tile::new(ImportFormat::Bil, size, sample.bits(), Body::Heights(layout.open(file, size)?))
    })
}

fn sample_type(header: &Header, is_flt: bool, bytes_each: u64) -> Result<SampleType, Problem> {
    use SampleType::*;
    if let Some(code) = header.whole(&["data type"])? {
        let known =
            [(1, U8), (2, I16), (3, I32), (4, F32), (5, F64), (12, U16), (13, U32), (14, I64), (15, U64)];
        return known
            .iter()
            .find(|it| it.0 == code)
            .map(|it| it.1)
            .ok_or_else(|| invalid("data type", &code.to_string()));
    }
    let bits =
        header.whole(&["nbits"])?.unwrap_or(if is_flt { 32 } else { bytes_each.max(1).saturating_mul(8) });
    let kind = header.text(&["pixeltype"]).and_then(|it| it.chars().next()).or(is_flt.then_some('f'));
    // With no type, 16 bits are signed: no ground is 32,768 high, and surveys mark voids with negative numbers.
    Ok(match (bits, kind) {
        (8, Some('s')) => I8,
        (8, _) => U8,
        (16, Some('u')) => U16,
        (16, _) => I16,
        (32, Some('f')) => F32,
        (32, Some('u')) => U32,
        (32, Some('s')) => I32,
        (32, _) => {
            return Err(unreadable(
                "its .hdr does not say what its 32 bits are: add PIXELTYPE FLOAT or SIGNEDINT",
            ));
        }
        (64, Some('f')) => F64,
        _ => return Err(invalid("nbits", &bits.to_string())),
    })
}

fn esri_placement(header: &Header, rows: usize) -> Result<Option<Placement>, Problem> {
    let Some(east) = header.number(&["xdim", "cellsize"])? else { return Ok(None) };
    let south = header.number(&["ydim", "cellsize"])?.unwrap_or(east);
    let x =
        header.number(&["ulxmap", "xllcenter"])?.or(header.number(&["xllcorner"])?.map(|x| x + east / 2.0));
    let bottom = header.number(&["yllcenter"])?.or(header.number(&["yllcorner"])?.map(|y| y + south / 2.0));
    let y = header.number(&["ulymap"])?.or(bottom.map(|y| y + south * (rows - 1) as f64));
    Ok(Some(Placement::north_up(x.zip(y).map(Into::into), [east, south])))
}

/// The projection's name, a pixel counted from 1 at the corner, its position, the spacing, and then keys.
fn envi_placement(info: &str) -> Option<(Placement, Crs)> {
    let parts: Vec<&str> = info.split(',').map(str::trim).collect();
    let numbers = parts.get(1..7)?.iter().map(|part| part.parse().ok()).collect::<Option<Vec<f64>>>()?;
    let [column, row, x, y, east, south] = numbers[..] else { return None };
    let value = |key| parts.iter().find_map(|part| part.strip_prefix(key)?.trim_start().strip_prefix('='));
    let degrees = value("rotation").map_or(Some(0.0), |it| it.trim().parse::<f64>().ok())?;
    let (sine, cosine) = libm::sincos(degrees.to_radians());
    let tied = Placement {
        origin: Some([x, y]),
        across: [east * cosine, east * sine],
        down: [south * sine, -south * cosine],
    };
    let crs = match parts[0].starts_with("geographic") {
        true => Crs::degrees(),
        false => Crs::new(Projection::Planar, value("units").map_or(Some(METRE), Length::from_name)?),
    };
    Some((Placement { origin: tied.position([1.5 - column, 1.5 - row]), ..tied }, crs))
}
