//! Keeps two copies of the drafts alike: one in `.spawnite/`, and a backup in git's own folder, which
//! `git clean` leaves alone. Either one restores the other.

use std::path::{Path, PathBuf};

use rusqlite::{Connection, ffi};

use super::database::Database;
use crate::{
    game::{Game, GameLock},
    history::{Sql, failure, is_damage},
};

pub struct Copies {
    game: Game,
    /// Neither is made until there is a draft.
    own: Option<Database>,
    backup: Option<Database>,
    /// Says that drafts may have been lost.
    pub warning: Option<String>,
}

impl Copies {
    pub fn new(game: &Game) -> Self {
        Self { game: game.clone(), own: None, backup: None, warning: None }
    }

    /// Opens what there is, and makes again whichever copy has gone.
    pub fn maintain(&mut self) -> Sql<()> {
        let is_stored = || {
            [Some(self.own_folder()), self.backup_folder()].iter().flatten().any(|it| Database::exists_in(it))
        };
        if self.own.is_some() || is_stored() { self.own().map(drop) } else { Ok(()) }
    }

    /// The default while there are no drafts.
    pub fn read<T: Default>(&mut self, query: impl Fn(&Connection) -> Sql<T>) -> Sql<T> {
        if self.own.is_none() {
            self.maintain()?;
        }
        self.mending(|copies| copies.own.as_ref().map_or(Ok(T::default()), |own| query(&own.connection)))
    }

    /// What the backup gives, for bytes that read back wrongly from the other copy.
    pub fn read_backup<T>(&self, query: impl Fn(&Connection) -> Sql<Option<T>>) -> Option<T> {
        query(&self.backup.as_ref()?.connection).ok()?
    }

    /// Runs one transaction on each copy. A backup that misses it is brought up to date later.
    pub fn write(&mut self, work: impl Fn(&Connection) -> Sql<()>) -> Sql<()> {
        let run = |database: &mut Database| {
            let transaction = database.connection.transaction()?;
            work(&transaction).and_then(|()| transaction.commit())
        };
        self.mending(|copies| run(copies.own()?))?;
        if let Some(Err(error)) = self.backup.as_mut().map(run) {
            tracing::warn!("the backup of the drafts could not be written: {error}");
            if let Some(Database { connection, folder, .. }) =
                self.backup.take().filter(|_| is_damage(&error))
            {
                drop(connection);
                Database::set_aside(&folder);
            }
        }
        Ok(())
    }

    /// For a write that goes to the backup with the next [`Self::maintain`].
    pub fn alone(&mut self) -> Sql<&mut Database> {
        self.own()?;
        self.backup = None;
        self.own.as_mut().ok_or(rusqlite::Error::InvalidQuery)
    }

    pub fn close(&mut self) {
        (self.own, self.backup) = (None, None);
    }

    fn own(&mut self) -> Sql<&mut Database> {
        let mut own = match self.own.take() {
            Some(own) if !own.is_gone() => own,
            Some(gone) => {
                let remade = self.make_state_folder().and_then(|()| gone.remade());
                // Until it has been copied, it may be all that there is.
                remade.inspect_err(|_| self.own = Some(gone))?
            }
            None => self.make_state_folder().and_then(|()| self.open(&self.own_folder()))?,
        };
        let wanted = self.backup_folder();
        self.backup.take_if(|backup| Some(&backup.folder) != wanted.as_ref() || backup.is_gone());
        if let Some(folder) = wanted.filter(|_| self.backup.is_none()) {
            let paired = self.open(&folder).and_then(|mut backup| {
                let taken = own.take_from(&backup.connection);
                backup.take_from(&own.connection).and(taken).map(|()| backup)
            });
            self.backup =
                paired.inspect_err(|error| tracing::debug!("the drafts have no backup: {error}")).ok();
        }
        Ok(self.own.insert(own))
    }

    /// If the work meets damage, it is run again on a new copy.
    fn mending<T>(&mut self, work: impl Fn(&mut Self) -> Sql<T>) -> Sql<T> {
        work(self).or_else(|error| {
            if !is_damage(&error) {
                return Err(error);
            }
            self.close();
            self.own = Some(self.replace_damaged(&self.own_folder(), error)?);
            self.own()?;
            work(self)
        })
    }

    fn open(&mut self, folder: &Path) -> Sql<Database> {
        Database::open(folder)
            .or_else(|error| if is_damage(&error) { self.replace_damaged(folder, error) } else { Err(error) })
    }

    /// A new copy, with whatever can still be read from the old.
    fn replace_damaged(&mut self, folder: &Path, error: rusqlite::Error) -> Sql<Database> {
        let Some(aside) = Database::set_aside(folder) else { return Err(error) };
        let mut new = Database::open(folder)?;
        let other =
            [Some(self.own_folder()), self.backup_folder()].into_iter().flatten().find(|it| it != folder);
        let mut take = |folder: &Path| {
            Database::exists_in(folder)
                && Database::open(folder).and_then(|it| new.take_from(&it.connection)).is_ok()
        };
        let is_restored = other.is_some_and(|other| take(&other));
        let is_salvaged = take(&aside);
        let warning = format!("the drafts were damaged ({error}), and are set aside in {}", aside.display());
        tracing::warn!("{warning}");
        if !is_restored && !is_salvaged {
            self.warning = Some(format!("{warning}. Those that could not be read are missing"));
        }
        Ok(new)
    }

    fn make_state_folder(&self) -> Sql<()> {
        GameLock::make_state_folder(&self.game)
            .map_err(|error| failure(ffi::SQLITE_CANTOPEN, &error.to_string()))
    }

    fn own_folder(&self) -> PathBuf {
        self.game.state_folder().join("drafts")
    }

    fn backup_folder(&self) -> Option<PathBuf> {
        self.game.repository()?.private_folder(self.game.root())
    }
}
