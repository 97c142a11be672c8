//! The folders of imported textures, under `public/textures`.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::PathBuf,
};

use spawnite_protocol::Problem;
use spawnite_system::sync;

use super::Game;
use crate::disk::write_problem;

pub const TEXTURES_FOLDER: &str = "textures";

/// A file's name, and its bytes.
pub type NamedBytes<'a> = (String, &'a [u8]);

#[derive(Clone, Copy, PartialEq)]
pub enum FolderState {
    Absent,
    /// It holds these very files.
    Alike,
    Taken,
}

impl Game {
    fn textures_folder(&self) -> PathBuf {
        self.public().0.join(TEXTURES_FOLDER)
    }

    pub fn texture_folder_state(&self, folder: &str, files: &[NamedBytes]) -> FolderState {
        let holds = |(name, bytes): &NamedBytes| {
            let found = self.public().find(&format!("{TEXTURES_FOLDER}/{folder}/{name}")).ok().flatten();
            let found =
                found.filter(|path| fs::metadata(path).is_ok_and(|it| it.len() == bytes.len() as u64));
            found.is_some_and(|path| fs::read(path).is_ok_and(|held| held == *bytes))
        };
        match fs::symlink_metadata(self.textures_folder().join(folder)) {
            Err(_) => FolderState::Absent,
            Ok(_) if files.iter().all(holds) => FolderState::Alike,
            Ok(_) => FolderState::Taken,
        }
    }

    /// Makes a new folder of files, all or none. It fails if the folder exists, so nothing is ever replaced.
    pub fn add_texture_folder(&self, folder: &str, files: &[NamedBytes]) -> Result<(), Problem> {
        let refusal =
            |error: io::Error| write_problem(&format!("public/{TEXTURES_FOLDER}/{folder}"), error.into());
        let parent = self.textures_folder();
        let real = fs::create_dir_all(&parent).and_then(|()| parent.canonicalize()).map_err(refusal)?;
        if !real.starts_with(self.public().0.canonicalize().map_err(refusal)?) {
            return Err(Problem::invalid(format!(
                "public/{TEXTURES_FOLDER} leads out of the game's public folder: make it a folder, and not a link"
            )));
        }
        let path = real.join(folder);
        fs::create_dir(&path).map_err(refusal)?;
        let written = files.iter().try_for_each(|(name, bytes)| {
            let mut file = File::create_new(path.join(name))?;
            file.write_all(bytes).and_then(|()| sync::file(&file))
        });
        // As for a map's file, a disk that cannot sync a folder is no reason to refuse.
        let _ = sync::folder(&path).and_then(|()| sync::folder(&real));
        written.map_err(refusal).inspect_err(|_| self.remove_texture_folder(folder))
    }

    /// Takes back a folder that [`Self::add_texture_folder`] has just made.
    pub fn remove_texture_folder(&self, folder: &str) {
        if let Err(error) = fs::remove_dir_all(self.textures_folder().join(folder)) {
            tracing::warn!("public/{TEXTURES_FOLDER}/{folder} could not be removed: {error}");
        }
    }
}
