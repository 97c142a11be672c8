//! The files of an import as a multipart form, read from the disk as they are sent.

use std::{
    collections::VecDeque,
    fs::{self, File},
    io::{self, Cursor, Read},
    path::{Path, PathBuf},
};

use spawnite_protocol::{
    Code, Problem,
    discovery::STATE_FOLDER,
    exchange::{LINKED_PART, LINKS_FOLDER, SIDECAR_EXTENSIONS},
    limits,
};
use tempfile::TempPath;
use uuid::Uuid;

use crate::failure::{Failure, Outcome};

/// A smaller file is simply sent.
const LEAST_LINKED_BYTES: u64 = 16 << 20;

/// The files that were named, and the side-cars that lie beside them.
pub fn with_sidecars(named: &[PathBuf]) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for path in named {
        let extensions = SIDECAR_EXTENSIONS.iter().flat_map(|it| [it.to_string(), it.to_uppercase()]);
        let beside = extensions.flat_map(|it| [path.with_extension(&it), path.with_added_extension(&it)]);
        for path in [path.clone()].into_iter().chain(beside.filter(|it| it.is_file())) {
            if !paths.contains(&path) {
                paths.push(path);
            }
        }
    }
    paths
}

enum Piece {
    Open(Box<dyn Read>),
    /// Opened in its turn, since a process may hold few files open.
    Unopened(PathBuf),
}

pub struct Form {
    boundary: String,
    pieces: VecDeque<Piece>,
    /// Removed when the form is dropped, if the daemon has not taken them.
    links: Vec<TempPath>,
}

impl Form {
    /// `game` is the daemon's folder, if that is on this machine. A large file is then linked into it, not copied.
    pub fn new(paths: &[PathBuf], game: Option<&Path>) -> Outcome<Self> {
        Self::of_named(paths.iter().map(|path| (name_of(path), path.clone())), game)
    }

    /// The same, with the name that each file is sent under.
    pub fn of_named(files: impl Iterator<Item = (String, PathBuf)>, game: Option<&Path>) -> Outcome<Self> {
        let mut form =
            Self { boundary: Uuid::new_v4().to_string(), pieces: VecDeque::new(), links: Vec::new() };
        let mut sent_bytes = 0;
        for (name, ref path) in files {
            let length = length_of(path).map_err(|error| {
                Failure::file(format!("{} cannot be read ({error}): check the path", path.display()))
            })?;
            let link =
                game.filter(|_| length >= LEAST_LINKED_BYTES).and_then(|game| form.link(path, game).ok());
            let part = if link.is_some() { LINKED_PART } else { "file" };
            let name = name.replace('"', "%22").replace(char::is_control, " ");
            form.push(format!(
                "--{}\r\nContent-Disposition: form-data; name=\"{part}\"; filename=\"{name}\"\r\n\r\n",
                form.boundary
            ));
            match link {
                Some(link) => form.push(link),
                None => {
                    sent_bytes += length;
                    form.pieces.push_back(Piece::Unopened(path.clone()));
                }
            }
            form.push("\r\n".into());
        }
        if sent_bytes > limits::UPLOAD_BYTES {
            let most = limits::UPLOAD_BYTES >> 30;
            let detail = format!(
                "the files are over the limit of {most} GiB: move them to the game's disk, or give fewer"
            );
            return Err(Problem::new(Code::TooLarge, detail).into());
        }
        form.push(format!("--{}--\r\n", form.boundary));
        Ok(form)
    }

    pub fn content_type(&self) -> String {
        format!("multipart/form-data; boundary={}", self.boundary)
    }

    fn push(&mut self, text: String) {
        self.pieces.push_back(Piece::Open(Box::new(Cursor::new(text))));
    }

    /// Fails where the file is on another disk.
    fn link(&mut self, path: &Path, game: &Path) -> io::Result<String> {
        let (folder, name) = (game.join(STATE_FOLDER).join(LINKS_FOLDER), Uuid::new_v4().to_string());
        fs::create_dir_all(&folder)?;
        fs::hard_link(path.canonicalize()?, folder.join(&name))?;
        self.links.push(TempPath::try_from_path(folder.join(&name))?);
        Ok(name)
    }
}

impl Read for Form {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while let Some(piece) = self.pieces.front_mut() {
            match piece {
                Piece::Unopened(path) => *piece = Piece::Open(Box::new(File::open(path)?)),
                Piece::Open(source) => match source.read(out)? {
                    0 if !out.is_empty() => drop(self.pieces.pop_front()),
                    count => return Ok(count),
                },
            }
        }
        Ok(0)
    }
}

fn length_of(path: &Path) -> io::Result<u64> {
    match fs::metadata(path)? {
        facts if facts.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        facts if facts.is_file() => File::open(path).map(|_| facts.len()),
        facts => Ok(facts.len()),
    }
}

/// A web tile is saved as `zoom/column/row.png`, so those two folders are part of its name.
fn name_of(path: &Path) -> String {
    let parts: Vec<_> = path.iter().rev().take(3).map(|part| part.to_string_lossy()).collect();
    let is_number = |text: &str| text.split(['.', '@']).next().is_some_and(|it| it.parse::<u32>().is_ok());
    match &parts[..] {
        [row, column, zoom] if parts.iter().all(|part| is_number(part)) => format!("{zoom}/{column}/{row}"),
        _ => path.file_name().unwrap_or_default().to_string_lossy().into(),
    }
}
