//! A .glb or a .gltf. Whatever counts the file gives are held to limits before anything is made of them.

mod colours;
mod data;
mod faults;
mod materials;
mod primitive;
mod scene;
mod schema;
mod surfaces;

use std::panic::{AssertUnwindSafe, catch_unwind};

use data::Data;
pub use faults::{MOST_BYTES, MOST_TRIANGLES};
use faults::{broken, too_large};
use percent_encoding::percent_decode_str;
use schema::Root;
use spawnite_protocol::Problem;

use crate::{Appearance, Mesh};

/// Each value of the JSON takes far more memory than its text.
const MOST_VALUES: usize = 2_000_000;
const MOST_SIDE_FILES: usize = 1000;

/// Gives the file that a model names, by the path that [`SideFile`] has.
pub type ReadSideFile<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, Problem>;

/// A file that a model names.
#[derive(Clone, Debug, PartialEq)]
pub struct SideFile {
    /// From the model's folder, with no percent escapes.
    pub path: String,
    /// Whether it holds geometry, and not an image.
    pub is_buffer: bool,
}

pub struct Gltf<'a> {
    root: Root,
    json: &'a [u8],
    binary: Option<&'a [u8]>,
}

impl<'a> Gltf<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Problem> {
        if bytes.starts_with(b"version https://git-lfs") {
            return Err(Problem::invalid("it is a Git LFS pointer: fetch its content with `git lfs pull`"));
        } else if bytes.len() > MOST_BYTES {
            return Err(too_large(format!("{} MiB", MOST_BYTES >> 20)));
        }
        let (json, binary) = match bytes.strip_prefix(b"glTF") {
            Some(rest) => chunks(rest).ok_or_else(|| broken("it is cut short, or of another version"))?,
            None => (bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes), None),
        };
        if memchr::memchr3_iter(b',', b'[', b'{', json).count() > MOST_VALUES {
            return Err(too_large(format!("{MOST_VALUES} values in its JSON")));
        }
        let root: Root = serde_json::from_slice(json).map_err(|error| {
            broken(format!("its JSON is wrong at line {}, column {}", error.line(), error.column()))
        })?;
        if !root.asset.version.starts_with("2.") {
            return Err(broken("its asset.version is not 2"));
        }
        let gltf = Self { root, json, binary };
        match gltf.side_files().len() > MOST_SIDE_FILES {
            true => Err(too_large(format!("{MOST_SIDE_FILES} side files"))),
            false => Ok(gltf),
        }
    }

    /// Buffers first. One that is named twice is listed twice.
    pub fn side_files(&self) -> Vec<SideFile> {
        let buffers = self.root.buffers.iter().map(|it| (&it.uri, true));
        let all = buffers.chain(self.root.images.iter().map(|it| (&it.uri, false)));
        all.filter_map(|(uri, is_buffer)| Some(SideFile { path: path_in(uri.as_ref()?)?, is_buffer }))
            .collect()
    }

    /// With `coloured` it reads the images too. One that cannot be read counts as grey.
    pub fn mesh(&self, side_file: ReadSideFile, coloured: bool) -> Result<Mesh, Problem> {
        guarded(|| scene::flatten(&Data::read(self, side_file)?, coloured))
    }

    pub fn appearance(&self, side_file: ReadSideFile) -> Result<Appearance, Problem> {
        guarded(|| {
            let data = Data::read(self, side_file)?;
            materials::dress(&data, self.json, surfaces::read(&data)?)
        })
    }
}

/// The decoders are others' code, run on whatever a game holds.
fn guarded<T>(read: impl FnOnce() -> Result<T, Problem>) -> Result<T, Problem> {
    catch_unwind(AssertUnwindSafe(read)).unwrap_or_else(|_| Err(broken("its data cannot be decoded")))
}

/// The JSON and the binary chunk of what follows a .glb's first four bytes.
fn chunks(bytes: &[u8]) -> Option<(&[u8], Option<&[u8]>)> {
    fn chunk<'a>(bytes: &'a [u8], kind: &[u8]) -> Option<(&'a [u8], &'a [u8])> {
        let (length, rest) = bytes.split_first_chunk()?;
        rest.strip_prefix(kind)?.split_at_checked(u32::from_le_bytes(*length) as usize)
    }
    let (json, rest) = chunk(bytes.strip_prefix(&2_u32.to_le_bytes())?.get(4..)?, b"JSON")?;
    let has_binary = rest.get(4..8) == Some(b"BIN\0");
    Some((json, if has_binary { Some(chunk(rest, b"BIN\0")?.0) } else { None }))
}

/// None for a URI that holds its own data.
fn path_in(uri: &str) -> Option<String> {
    (!uri.starts_with("data:")).then(|| percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/"))
}

/// Where a side file is, in the folder that `model` is a path in. None if that is outside it, or on the web.
pub fn side_path(model: &str, side_file: &str) -> Option<String> {
    if side_file.contains(':') || side_file.starts_with("//") {
        return None;
    }
    let mut steps: Vec<&str> =
        if side_file.starts_with('/') { Vec::new() } else { model.split('/').collect() };
    steps.pop();
    for step in side_file.split('/') {
        match step {
            "" | "." => {}
            ".." => drop(steps.pop()?),
            _ => steps.push(step),
        }
    }
    Some(steps.join("/"))
}
