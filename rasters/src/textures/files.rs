//! The images among some files and inside their zips. Only those that are asked for are unpacked, one at a time.

use std::io::Read;

use spawnite_protocol::{Problem, limits};
use zip::ZipArchive;

use super::names::{EXTENSIONS, extension};
use crate::{InputFile, Source, error::damaged};

/// For all the zips of one import together.
const MAX_UNPACKED_BYTES: u64 = 2 << 30;

enum Place {
    Loose(InputFile),
    Zipped { archive: usize, entry: usize },
}

pub struct Files {
    images: Vec<(String, Place)>,
    archives: Vec<(String, ZipArchive<Box<dyn Source>>)>,
    room: u64,
}

impl Files {
    pub fn list(given: Vec<InputFile>) -> Result<Self, Problem> {
        let mut files = Self { images: Vec::new(), archives: Vec::new(), room: MAX_UNPACKED_BYTES };
        for mut file in given {
            let (label, name) = (file.label(), file.name.clone().unwrap_or_default());
            if is_hidden(&name) {
                continue;
            }
            if extension(&name) == "zip" || file.head(4)? == b"PK\x03\x04" {
                files.list_zip(name, file).map_err(|problem| problem.within(label))?;
            } else if name.is_empty() {
                files.images.push(("texture".into(), Place::Loose(file)));
            } else if is_image(&name) {
                files.images.push((name, Place::Loose(file)));
            }
        }
        Ok(files)
    }

    fn list_zip(&mut self, name: String, file: InputFile) -> Result<(), Problem> {
        let refusal = |error| damaged("a whole zip file", error);
        let mut archive = ZipArchive::new(file.source).map_err(refusal)?;
        if archive.len() + self.images.len() > limits::IMPORT_FILES {
            let most = limits::IMPORT_FILES;
            return Err(Problem::limit(format!("it holds over {most} files: unpack it, and bring one set")));
        }
        for entry in 0..archive.len() {
            let name = String::from_utf8_lossy(archive.by_index_raw(entry).map_err(refusal)?.name_raw())
                .into_owned();
            if is_image(&name) && !is_hidden(&name) {
                self.images.push((name, Place::Zipped { archive: self.archives.len(), entry }));
            }
        }
        self.archives.push((name, archive));
        Ok(())
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.images.iter().map(|(name, _)| name.as_str())
    }

    pub fn name(&self, index: usize) -> &str {
        &self.images[index].0
    }

    pub fn archive_name(&self, index: usize) -> Option<&str> {
        match self.images[index].1 {
            Place::Loose(_) => None,
            Place::Zipped { archive, .. } => Some(&self.archives[archive].0),
        }
    }

    pub fn read(&mut self, index: usize) -> Result<Vec<u8>, Problem> {
        let most = self.room.min(limits::IMPORT_BYTES as u64);
        let too_large = || {
            let (each, all) = (limits::IMPORT_BYTES >> 20, MAX_UNPACKED_BYTES >> 30);
            Problem::limit(format!(
                "it is over the limit of {each} MiB for a texture, or {all} GiB for all that is unpacked: download the 2K set"
            ))
        };
        match &mut self.images[index].1 {
            Place::Loose(file) if file.length > limits::IMPORT_BYTES as u64 => Err(too_large()),
            Place::Loose(file) => file.all_bytes(),
            Place::Zipped { archive, entry } => {
                let entry = self.archives[*archive].1.by_index(*entry);
                let entry = entry.map_err(|error| damaged("readable from its zip", error))?;
                let (stated, mut bytes) = (entry.size(), Vec::new());
                if stated > most {
                    return Err(too_large());
                }
                // The stated size may be a lie.
                let read = entry.take(stated + 1).read_to_end(&mut bytes);
                if read.map_err(|error| damaged("whole in its zip", error))? as u64 > stated {
                    return Err(damaged("whole in its zip", "it is longer than the zip says"));
                }
                self.room -= stated;
                Ok(bytes)
            }
        }
    }
}

fn is_image(name: &str) -> bool {
    EXTENSIONS.contains(&&*extension(name))
}

/// macOS adds a `._` file of the same name for each that it zips.
fn is_hidden(name: &str) -> bool {
    name.split(['/', '\\'])
        .any(|step| step == "__MACOSX" || (step.starts_with('.') && !matches!(step, "." | "..")))
}
