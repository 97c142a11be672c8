//! Takes surveys out of the zip and gzip files that they are downloaded in.

use std::io::Read;

use flate2::read::MultiGzDecoder;
use spawnite_protocol::{Problem, exchange::ImportFormat, limits};
use zip::ZipArchive;

use crate::{
    error::{damaged, unreadable},
    formats::detect,
    source::InputFile,
};

/// For all the archives of one import together, since what they hold is kept in memory.
const MAX_UNPACKED_BYTES: u64 = 256 << 20;

/// Replaces each archive with its contents.
pub fn unpack(files: Vec<InputFile>) -> Result<Vec<InputFile>, Problem> {
    let (mut unpacked, mut room) = (Vec::new(), MAX_UNPACKED_BYTES);
    for mut file in files {
        let (label, (_, extension)) = (file.label(), file.stem_and_extension());
        // A file with no header may begin with any bytes.
        let is_headerless = detect::by_extension(&extension).is_some_and(detect::is_headerless);
        let contents = match file.head(4)?[..] {
            _ if is_headerless => Ok(vec![file]),
            [b'P', b'K', 3, 4] => unzip(file, &mut room),
            [0x1f, 0x8b, 8, _] => gunzip(file, &mut room).map(|file| vec![file]),
            _ => Ok(vec![file]),
        };
        unpacked.extend(contents.map_err(|problem| problem.within(label))?);
    }
    Ok(unpacked)
}

fn unzip(file: InputFile, room: &mut u64) -> Result<Vec<InputFile>, Problem> {
    let refusal = |error| damaged("a whole zip file", error);
    let mut archive = ZipArchive::new(file.source).map_err(refusal)?;
    let mut entries = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(refusal)?;
        let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        let named = InputFile::from_bytes(Some(name.clone()), Vec::new());
        let format = detect::by_extension(&named.stem_and_extension().1);
        let is_hidden = name.split('/').any(|part| part.starts_with('.') || part == "__MACOSX");
        if !is_hidden && (format.is_some() || named.is_sidecar()) {
            entries.push((index, name, format, entry.size()));
        }
    }
    // Beside a survey, a picture is its thumbnail.
    let is_extra = |format| matches!(format, ImportFormat::Png | ImportFormat::Jpeg | ImportFormat::Webp);
    if entries.iter().filter_map(|entry| entry.2).any(|format| !is_extra(format)) {
        entries.retain(|entry| !entry.2.is_some_and(is_extra));
    }
    if entries.iter().all(|entry| entry.2.is_none()) {
        return Err(unreadable("it holds no file of a known format: unpack it, and import the heightmap"));
    }
    if entries.len() > limits::IMPORT_FILES
        || entries.iter().fold(0, |sum, it| it.3.saturating_add(sum)) > *room
    {
        return Err(too_large());
    }
    let extract = |(index, name, _, _)| {
        let bytes = inflate(&mut archive.by_index(index).map_err(refusal)?, room)?;
        Ok(InputFile { is_from_archive: true, ..InputFile::from_bytes(Some(name), bytes) })
    };
    entries.into_iter().map(extract).collect()
}

fn gunzip(mut file: InputFile, room: &mut u64) -> Result<InputFile, Problem> {
    let bytes = inflate(&mut MultiGzDecoder::new(file.at(0)?), room)?;
    let name = file.name.map(|name| name.trim_end_matches(".gz").trim_end_matches(".GZ").into());
    Ok(InputFile::from_bytes(name, bytes))
}

fn inflate(packed: &mut dyn Read, room: &mut u64) -> Result<Vec<u8>, Problem> {
    let (mut bytes, refusal) = (Vec::new(), |error| damaged("a whole archive", error));
    (&mut *packed).take(*room).read_to_end(&mut bytes).map_err(refusal)?;
    if packed.read(&mut [0]).map_err(refusal)? > 0 {
        return Err(too_large());
    }
    *room -= bytes.len() as u64;
    Ok(bytes)
}

fn too_large() -> Problem {
    let (mebibytes, files) = (MAX_UNPACKED_BYTES >> 20, limits::IMPORT_FILES);
    Problem::limit(format!("it unpacks to over {mebibytes} MiB or {files} files: unpack it first"))
}
