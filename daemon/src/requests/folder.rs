//! `.spawnite/requests`: the list, and a folder for each request with its picture and its draft edits.

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
};

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::{Deserialize, Serialize};
use spawnite_protocol::{Code, Problem, discovery::STATE_FOLDER, limits, requests::AgentRequest};
use spawnite_terrain::{Patch, WriteSet};

use crate::game::{Game, GameLock};

const FOLDER: &str = "requests";
const LIST: &str = "list.json";
/// Each format's first bytes, file and media type.
const FORMATS: [(&[u8], &str, &str); 2] =
    [(b"\x89PNG\r\n\x1a\n", "picture.png", "image/png"), (b"\xff\xd8\xff", "picture.jpg", "image/jpeg")];

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Stored {
    /// The last id given. None is given twice.
    pub numbered: u64,
    pub requests: Vec<AgentRequest>,
}

pub struct Picture {
    pub bytes: Vec<u8>,
    pub media_type: &'static str,
    file: &'static str,
}

impl Picture {
    pub fn from_base64(text: &str) -> Result<Self, Problem> {
        if text.len() > limits::PICTURE_BYTES.div_ceil(3) * 4 {
            let most = limits::PICTURE_BYTES >> 20;
            return Err(Problem::limit(format!(
                "the picture is over the limit of {most} MiB: send a smaller one"
            )));
        }
        let picture = BASE64_STANDARD.decode(text).ok().and_then(Self::of);
        picture.ok_or_else(|| {
            Problem::invalid("picture must be a PNG or a JPEG in base64, with no data: before it")
        })
    }

    fn of(bytes: Vec<u8>) -> Option<Self> {
        let (_, file, media_type) = FORMATS.into_iter().find(|(start, ..)| bytes.starts_with(start))?;
        Some(Self { bytes, media_type, file })
    }
}

pub struct Folder(Game);

impl Folder {
    pub fn of(game: &Game) -> Self {
        Self(game.clone())
    }

    /// A list that cannot be read is set aside.
    pub fn load(&self) -> Stored {
        let path = self.path(LIST);
        let Ok(bytes) = fs::read(&path) else { return Stored::default() };
        serde_json::from_slice(&bytes).unwrap_or_else(|error| {
            let aside = path.with_extension("damaged");
            tracing::warn!("the requests cannot be read ({error}), and are set aside as {}", aside.display());
            let _ = fs::rename(path, aside);
            Stored::default()
        })
    }

    pub fn store(&self, now: &Stored, before: &Stored) -> Result<(), Problem> {
        self.write(LIST, &serde_json::to_vec_pretty(now).unwrap_or_default())?;
        for gone in before.requests.iter().filter(|old| now.requests.iter().all(|it| it.id != old.id)) {
            let _ = fs::remove_dir_all(self.path(&gone.id.to_string()));
        }
        Ok(())
    }

    /// Gives its path from the game's folder.
    pub fn write_picture(&self, id: u64, picture: &Picture) -> Result<String, Problem> {
        let file = format!("{id}/{}", picture.file);
        self.write(&file, &picture.bytes).map(|()| format!("{STATE_FOLDER}/{FOLDER}/{file}"))
    }

    pub fn read_picture(&self, id: u64) -> Option<Picture> {
        FORMATS
            .iter()
            .find_map(|(_, file, _)| Picture::of(fs::read(self.path(&format!("{id}/{file}"))).ok()?))
    }

    /// A draft's own patches last only as long as its undo list, which a request may outlive.
    pub fn write_patch(&self, id: u64, index: usize, patch: &Patch) -> Result<(), Problem> {
        let write_set = patch.write_set().to_bytes();
        let bytes = [&(write_set.len() as u64).to_le_bytes()[..], &write_set, &patch.to_bytes()].concat();
        self.write(&format!("{id}/{index}.edit"), &bytes)
    }

    pub fn read_patch(&self, id: u64, index: usize) -> Option<Patch> {
        let (write_set, values) = self.read_write_set(id, index)?;
        Patch::from_bytes(write_set, &values)
    }

    /// With the bytes of its patch's values.
    pub fn read_write_set(&self, id: u64, index: usize) -> Option<(WriteSet, Vec<u8>)> {
        let bytes = fs::read(self.path(&format!("{id}/{index}.edit"))).ok()?;
        let (length, rest) = bytes.split_first_chunk()?;
        let (write_set, values) = rest.split_at_checked(u64::from_le_bytes(*length).try_into().ok()?)?;
        Some((WriteSet::from_bytes(write_set)?, values.into()))
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.state_folder().join(FOLDER).join(file)
    }

    fn write(&self, file: &str, bytes: &[u8]) -> Result<(), Problem> {
        let path = self.path(file);
        let write = || -> io::Result<()> {
            GameLock::make_state_folder(&self.0)?;
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let temporary = path.with_extension("tmp");
            let mut written = fs::File::create(&temporary)?;
            written.write_all(bytes)?;
            written.sync_all()?;
            fs::rename(temporary, &path)
        };
        write().map_err(|error| {
            let fix = "check the disk's free space and the folder's permissions, and try again";
            Problem::new(
                Code::WriteFailed,
                format!("{STATE_FOLDER}/{FOLDER} could not be written ({error}): {fix}"),
            )
        })
    }
}
