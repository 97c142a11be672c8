//! Which format a file is in.

use spawnite_protocol::{
    Problem, RemedyAction,
    exchange::{ImportFormat, ImportOptions},
};

use crate::{
    error::unreadable,
    formats::{asc, web_tiles},
    source::InputFile,
};

pub fn by_extension(extension: &str) -> Option<ImportFormat> {
    Some(match extension {
        "png" => ImportFormat::Png,
        "jpg" | "jpeg" => ImportFormat::Jpeg,
        "webp" => ImportFormat::Webp,
        "tif" | "tiff" => ImportFormat::Tiff,
        "exr" => ImportFormat::Exr,
        "r8" => ImportFormat::R8,
        "raw" | "r16" => ImportFormat::R16,
        "r32" => ImportFormat::R32,
        "hgt" => ImportFormat::Hgt,
        "asc" => ImportFormat::Asc,
        "xyz" => ImportFormat::Xyz,
        "bil" | "bip" | "bsq" | "flt" => ImportFormat::Bil,
        "bt" => ImportFormat::Bt,
        "ter" => ImportFormat::Terragen,
        _ => return None,
    })
}

pub fn is_headerless(format: ImportFormat) -> bool {
    use ImportFormat::*;
    matches!(format, R8 | R16 | R32 | Hgt | Bil)
}

/// The option outranks a header, and a header outranks a name.
pub fn format_of(
    file: &mut InputFile,
    has_hdr: bool,
    options: &ImportOptions,
) -> Result<ImportFormat, Problem> {
    let (head, (_, extension)) = (file.head(64)?, file.stem_and_extension());
    if head.is_empty() {
        let problem = unreadable("it is empty");
        return Err(problem.remedy_for(RemedyAction::SetParameter, "file", "send the image's bytes"));
    }
    let by_name = by_extension(&extension)
        .or((extension == "csv").then_some(ImportFormat::Xyz))
        .or(has_hdr.then_some(ImportFormat::Bil));
    let by_header = match head[..] {
        [0x89, b'P', b'N', b'G', ..] => Some(ImportFormat::Png),
        [0x76, 0x2f, 0x31, 0x01, ..] => Some(ImportFormat::Exr),
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Some(ImportFormat::Tiff),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some(ImportFormat::Webp),
        // Three bytes are too few to tell a JPEG from a RAW file's first samples.
        [0xff, 0xd8, 0xff, ..] if !by_name.is_some_and(is_headerless) => Some(ImportFormat::Jpeg),
        _ if head.starts_with(b"binterr") => Some(ImportFormat::Bt),
        _ if head.starts_with(b"TERRAGENTERRAIN ") => Some(ImportFormat::Terragen),
        _ if head.starts_with(b"version https://git-lfs") => {
            return Err(unreadable("it is a Git LFS pointer: run `git lfs pull`"));
        }
        _ => asc::has_header(&file.short_text(1024)?).then_some(ImportFormat::Asc),
    };
    let named = options.format.filter(|format| !web_tiles::is_one(*format));
    named.or(by_header).or(by_name).or(options.format).ok_or_else(|| {
        let advice = "save it as PNG, EXR or TIFF, or give format as r8, r16, r32, hgt or xyz";
        unreadable("its format is not known").remedy_for(RemedyAction::SetParameter, "format", advice)
    })
}
