use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

use fs2::FileExt;
use parking_lot::Mutex;
use spawnite_protocol::discovery::{ADDRESS_FILE, Address};
use spawnite_system::held;

use super::Game;
use crate::disk::Identity;

const LOCK_FILE: &str = "daemon.lock";
const EPOCH_FILE: &str = "epoch";

#[derive(Debug)]
pub enum LockError {
    /// Another daemon has the game.
    Taken,
    Io(io::Error),
}

impl From<io::Error> for LockError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<LockError> for io::Error {
    fn from(error: LockError) -> Self {
        match error {
            LockError::Taken => Self::other("another daemon has taken this game over"),
            LockError::Io(error) => error,
        }
    }
}

/// What makes this the game's only daemon: the lock on `.spawnite/`. The system frees a dead
/// daemon's lock, so a successor simply takes it.
pub struct GameLock {
    game: Game,
    held: Mutex<HeldRequest>,
}

struct HeldRequest {
    lock: File,
    epoch: String,
    address: Option<Address>,
}

impl GameLock {
    pub fn take(game: &Game) -> Result<Self, LockError> {
        let lock = lock(game)?;
        let held = HeldRequest { lock, epoch: read_or_make_epoch(game)?, address: None };
        // Whatever is there was left by a daemon that died.
        let _ = fs::remove_file(game.state_folder().join(ADDRESS_FILE));
        Ok(Self { game: game.clone(), held: Mutex::new(held) })
    }

    /// Makes the state folder, which ignores itself. A game that has been deleted is not made again.
    pub fn make_state_folder(game: &Game) -> io::Result<()> {
        let folder = game.state_folder();
        fs::create_dir(&folder).or_else(|error| if folder.is_dir() { Ok(()) } else { Err(error) })?;
        let ignore = folder.join(".gitignore");
        if ignore.exists() { Ok(()) } else { fs::write(ignore, "*\n") }
    }

    /// Revisions are comparable only within one epoch. It is new whenever the state folder is.
    pub fn epoch(&self) -> String {
        self.held.lock().epoch.clone()
    }

    /// Tells clients where the daemon listens.
    pub fn announce(&self, address: Address) -> io::Result<()> {
        self.held.lock().address = Some(address.clone());
        write_address(&self.game, &address)
    }

    /// Takes the lock again if its file has gone, as it does with `git clean`.
    pub fn hold(&self) -> Result<(), LockError> {
        let mut held = self.held.lock();
        if !self.is_locked_by(&held) {
            held.lock = lock(&self.game)?;
            held.epoch = read_or_make_epoch(&self.game)?;
            held.address.as_ref().map_or(Ok(()), |address| write_address(&self.game, address))?;
        }
        Ok(())
    }

    /// As `hold`, and puts back the address and the ignore file if they alone have gone.
    pub fn maintain(&self) -> Result<(), LockError> {
        self.hold()?;
        Self::make_state_folder(&self.game)?;
        match &self.held.lock().address {
            Some(address) if !self.game.state_folder().join(ADDRESS_FILE).exists() => {
                Ok(write_address(&self.game, address)?)
            }
            _ => Ok(()),
        }
    }

    /// Lets go. The address goes last, so that whoever waits for that can start a daemon at once.
    pub fn release(&self) {
        let mut held = self.held.lock();
        let ours = held.address.take();
        let _ = FileExt::unlock(&held.lock);
        if ours.is_some() && Address::read(self.game.root()) == ours {
            let _ = held::remove_file(&self.game.state_folder().join(ADDRESS_FILE));
        }
    }

    fn is_locked_by(&self, held: &HeldRequest) -> bool {
        let on_disk = Identity::at(&self.game.state_folder().join(LOCK_FILE));
        on_disk.is_some() && on_disk == Identity::of_open(&held.lock)
    }
}

fn lock(game: &Game) -> Result<File, LockError> {
    GameLock::make_state_folder(game)?;
    let file =
        File::options().create(true).truncate(false).write(true).open(game.state_folder().join(LOCK_FILE))?;
    match FileExt::try_lock_exclusive(&file) {
        Ok(()) => Ok(file),
        Err(error) if error.raw_os_error() == fs2::lock_contended_error().raw_os_error() => {
            Err(LockError::Taken)
        }
        Err(error) => Err(error.into()),
    }
}

fn read_or_make_epoch(game: &Game) -> io::Result<String> {
    let path = game.state_folder().join(EPOCH_FILE);
    match fs::read_to_string(&path) {
        Ok(epoch) if epoch.len() == 16 && u64::from_str_radix(&epoch, 16).is_ok() => Ok(epoch),
        _ => {
            let epoch =
                format!("{:016x}", getrandom::u64().map_err(|error| io::Error::other(error.to_string()))?);
            fs::write(path, &epoch).map(|()| epoch)
        }
    }
}

fn write_address(game: &Game, address: &Address) -> io::Result<()> {
    write_privately(&game.state_folder().join(ADDRESS_FILE), &(serde_json::to_string_pretty(address)? + "\n"))
}

/// For its owner's eyes alone, since it may hold the token, and by way of a rename, so that no client
/// reads half of it.
pub fn write_privately(path: &Path, text: &str) -> io::Result<()> {
    let temporary = path.with_extension("tmp");
    let _ = fs::remove_file(&temporary);
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(&temporary)?.write_all(text.as_bytes())?;
    held::rename(&temporary, path)
}
