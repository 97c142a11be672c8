//! Where a game's drafts are kept. They are users' work, so they stand apart from the history, which may
//! be dropped. A patch is written once; only a draft's small state changes.

mod copies;
mod database;
mod owner;
mod upgrade;

use std::collections::{BTreeMap, BTreeSet};

use copies::Copies;
use database::Row;
use owner::{Binned, Owner};
use parking_lot::Mutex;
use rusqlite::{Connection, OptionalExtension, params};
use spawnite_protocol::{Code, Problem};
use spawnite_terrain::{Patch, WriteSet};

use crate::{
    game::{Branch, Game},
    history::{Sql, answers::Receipt, from_json, to_json},
};

/// A patch as it is stored.
pub struct Packed {
    write_set: Vec<u8>,
    values: Vec<u8>,
}

impl Packed {
    pub fn of(patch: &Patch) -> Self {
        Self { write_set: patch.write_set().to_bytes(), values: patch.to_bytes() }
    }

    pub fn unpack(&self) -> Option<Patch> {
        Patch::from_bytes(WriteSet::from_bytes(&self.write_set)?, &self.values)
    }
}

/// A draft's new state.
pub struct Update<'a> {
    pub id: i64,
    pub branch: &'a Branch,
    pub state: String,
    pub new_patches: Vec<(u32, &'a Packed)>,
    /// All the patches that it still needs.
    pub kept_patches: BTreeSet<u32>,
}

pub struct DraftStore {
    game: Game,
    copies: Mutex<Copies>,
}

impl DraftStore {
    pub fn open(game: &Game) -> Self {
        let mut copies = Copies::new(game);
        upgrade::move_drafts_out_of_histories(game, &mut copies);
        let store = Self { game: game.clone(), copies: Mutex::new(copies) };
        store.maintain();
        store
    }

    /// Restores a copy that has been deleted.
    pub fn maintain(&self) {
        if let Err(error) = self.copies.lock().maintain() {
            tracing::debug!("the drafts could not be kept up: {error}");
        }
    }

    pub fn close(&self) {
        self.maintain();
        self.copies.lock().close();
    }

    pub fn warning(&self) -> Option<String> {
        self.copies.lock().warning.clone()
    }

    /// The ids of a map's drafts, each with a number that differs after any write of it.
    pub fn list(&self, map: &str) -> Result<BTreeMap<i64, i64>, Problem> {
        let owners = self.copies.lock().read(owners).map_err(unavailable)?;
        let own = owners.into_iter().filter(|(.., owner)| owner.is(map, || self.game.map_names()));
        Ok(own.map(|(id, writes, _)| (id, writes)).collect())
    }

    /// Whether a draft that is another map's now would be this one's, were that map's file to go.
    pub fn may_return_to(&self, map: &str) -> bool {
        let owners = self.copies.lock().read(owners).unwrap_or_default();
        let is_away = |owner: &Owner| {
            owner.names.iter().any(|name| name == map) && !owner.is(map, || self.game.map_names())
        };
        owners.iter().any(|(.., owner)| owner.binned.is_none() && is_away(owner))
    }

    /// A draft's state, and the answer to its latest request that had an id.
    pub fn state(&self, id: i64) -> Result<(String, Option<Receipt>), Problem> {
        let row = self.copies.lock().read(|db| database::row(db, id)).map_err(unavailable)?;
        let Row { state, receipt, .. } = row.ok_or_else(damaged)?;
        Ok((state, receipt.and_then(|receipt| from_json(&receipt).ok())))
    }

    pub fn patch(&self, id: i64, number: u32) -> Result<Patch, Problem> {
        let query = "SELECT touch, record FROM draft_records WHERE draft = ? AND number = ?";
        self.read_patch(query, id, number, |packed| packed.unpack())
    }

    pub fn write_set(&self, id: i64, number: u32) -> Result<WriteSet, Problem> {
        let query = "SELECT touch, x'' FROM draft_records WHERE draft = ? AND number = ?";
        self.read_patch(query, id, number, |packed| WriteSet::from_bytes(&packed.write_set))
    }

    /// Stores one of a map's drafts and removes others, all or nothing. Returns its number as [`Self::list`] has it.
    pub fn write(
        &self,
        map: &str,
        update: Option<Update>,
        removed: &[i64],
        receipt: Option<&Receipt>,
    ) -> Result<i64, Problem> {
        let mut copies = self.copies.lock();
        let row = update.as_ref().map(|it| self.next_row(&mut copies, map, it, receipt)).transpose()?;
        let written = copies.write(|db| {
            removed.iter().try_for_each(|&id| database::remove(db, id))?;
            row.as_ref().zip(update.as_ref()).map_or(Ok(()), |(row, update)| put(db, row, update))
        });
        written.map(|()| row.map_or(0, |row| row.writes)).map_err(unavailable)
    }

    /// To be called before a map's file takes a new name, so that no crash comes between the two.
    pub fn expect_rename(&self, old: &str, new: &str) -> Result<Vec<i64>, Problem> {
        let ids: Vec<i64> = self.list(old)?.into_keys().collect();
        self.change_owners(|id, owner| {
            if ids.contains(&id) {
                owner.allow(new);
            }
        })?;
        Ok(ids)
    }

    /// A parked draft keeps the old name first, since its own branch still has that.
    pub fn follow_rename(&self, ids: &[i64], new: &str, branch: &Branch) -> Result<(), Problem> {
        self.change_owners(|id, owner| {
            if ids.contains(&id) && branch.admits(&owner.branch) {
                owner.prefer(new);
            }
        })
    }

    /// Another map is about to have this name, so drafts must not return to it by the name alone.
    pub fn give_up_name(&self, name: &str, branch: &Branch) -> Result<(), Problem> {
        let own = self.list(name)?;
        self.change_owners(|id, owner| match &mut owner.binned {
            Some(binned) => binned.is_name_reused |= owner.names[0] == name,
            None if !own.contains_key(&id) && branch.admits(&owner.branch) => owner.forget(name),
            None => {}
        })
    }

    /// Puts away the drafts of a deleted map, which is now `file` in the bin.
    pub fn bin(&self, ids: &[i64], map: &str, file: &str, fingerprint: Option<u128>) -> Result<(), Problem> {
        let fingerprint = fingerprint.map(|it| format!("{it:x}"));
        let binned = Binned { file: file.into(), fingerprint, is_name_reused: false };
        self.change_owners(|id, owner| {
            if ids.contains(&id) {
                (owner.names, owner.binned) = (vec![map.into()], Some(binned.clone()));
            }
        })
    }

    /// Gives a file that has appeared its drafts back, if it is a deleted map.
    pub fn restore(&self, map: &str, fingerprint: u128) -> Result<(), Problem> {
        let fingerprint = Some(format!("{fingerprint:x}"));
        self.change_owners(|_, owner| {
            let Some(binned) = &owner.binned else { return };
            let has_left = || !self.game.state_folder().join("bin").join(&binned.file).exists();
            let is_back = match (owner.names[0] == map, &binned.fingerprint) {
                (true, _) if !binned.is_name_reused || binned.fingerprint == fingerprint => true,
                (true, None) => has_left(),
                _ => binned.fingerprint == fingerprint && has_left(),
            };
            if is_back {
                (owner.names, owner.binned) = (vec![map.into()], None);
            }
        })
    }

    fn next_row(
        &self,
        copies: &mut Copies,
        map: &str,
        update: &Update,
        receipt: Option<&Receipt>,
    ) -> Result<Row, Problem> {
        let last = copies.read(|db| database::row(db, update.id)).map_err(unavailable)?;
        let owner = last.as_ref().and_then(|last| from_json(&last.owner).ok());
        let mut owner: Owner = owner.unwrap_or_else(|| Owner::new(map, Branch::default()));
        if !owner.is(map, || self.game.map_names()) {
            let detail = format!("the draft has followed {map} to another name: open that map");
            return Err(Problem::new(Code::UnknownDraft, detail));
        }
        owner.prefer(map);
        owner.branch.clone_from(update.branch);
        Ok(Row {
            id: update.id,
            writes: last.as_ref().map_or(0, |last| last.writes) + 1,
            owner: to_json(&owner),
            receipt: receipt.map(to_json).or_else(|| last?.receipt),
            state: update.state.clone(),
        })
    }

    fn change_owners(&self, change: impl Fn(i64, &mut Owner)) -> Result<(), Problem> {
        let mut copies = self.copies.lock();
        let mut changed = copies.read(owners).map_err(unavailable)?;
        changed.retain_mut(|(id, _, owner)| {
            let before = owner.clone();
            change(*id, owner);
            *owner != before
        });
        if changed.is_empty() {
            return Ok(());
        }
        let written = copies.write(|db| {
            let mut update = db.prepare("UPDATE drafts SET writes = ?, owner = ? WHERE id = ?")?;
            changed.iter().try_for_each(|(id, writes, owner)| {
                update.execute(params![writes + 1, to_json(owner), id]).map(drop)
            })
        });
        written.map_err(unavailable)
    }

    fn read_patch<T>(
        &self,
        query: &str,
        id: i64,
        number: u32,
        unpack: impl Fn(Packed) -> Option<T>,
    ) -> Result<T, Problem> {
        let read = |db: &Connection| {
            let packed = |row: &rusqlite::Row| Ok(Packed { write_set: row.get(0)?, values: row.get(1)? });
            db.prepare_cached(query)?.query_one(params![id, number], packed).optional()
        };
        let packed = self.copies.lock().read(read).map_err(unavailable)?;
        let from_backup = || self.copies.lock().read_backup(read);
        packed.and_then(&unpack).or_else(|| from_backup().and_then(&unpack)).ok_or_else(damaged)
    }
}

fn owners(db: &Connection) -> Sql<Vec<(i64, i64, Owner)>> {
    let read = |row: &rusqlite::Row| Ok((row.get(0)?, row.get(1)?, from_json(&row.get::<_, String>(2)?)?));
    db.prepare_cached("SELECT id, writes, owner FROM drafts")?.query_map([], read)?.collect()
}

fn put(db: &Connection, row: &Row, Update { id, new_patches, kept_patches, .. }: &Update) -> Sql<()> {
    database::put(db, row)?;
    let mut numbers = db.prepare_cached("SELECT number FROM draft_records WHERE draft = ?")?;
    let stored: Vec<u32> = numbers.query_map([id], |row| row.get(0))?.collect::<Sql<_>>()?;
    for number in stored.iter().filter(|number| !kept_patches.contains(number)) {
        db.prepare_cached("DELETE FROM draft_records WHERE draft = ? AND number = ?")?
            .execute(params![id, number])?;
    }
    new_patches
        .iter()
        .try_for_each(|(number, it)| database::put_patch(db, *id, *number, &it.write_set, &it.values))
}

fn unavailable(error: rusqlite::Error) -> Problem {
    let fix = "check the disk's free space and the permissions of .spawnite, and try again";
    let detail =
        format!("the drafts in .spawnite/drafts cannot be used ({error}), and nothing was changed: {fix}");
    Problem::new(Code::WriteFailed, detail)
}

pub fn damaged() -> Problem {
    Problem::new(
        Code::FileInvalid,
        "a draft in .spawnite/drafts is damaged: restore that folder from a backup",
    )
}
