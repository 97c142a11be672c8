//! Version 0.1 kept a map's drafts in its history's database. This moves them out.

use std::{fs, path::Path};

use rusqlite::{Connection, OpenFlags};
use serde::Deserialize;

use super::{
    copies::Copies,
    database::{self, Row},
    owner::{Binned, Owner},
};
use crate::{
    game::{Branch, Game},
    history::{self, Sql, from_json, to_json},
};

pub fn move_drafts_out_of_histories(game: &Game, copies: &mut Copies) {
    let folders = ["history", "bin"].map(|folder| fs::read_dir(game.state_folder().join(folder)));
    for folder in folders.into_iter().flatten().flatten().flatten() {
        let path = folder.path().join(history::FILE);
        if let Some(owner) = owner_of(&folder.path()).filter(|_| path.exists())
            && let Err(error) = move_drafts(&path, &owner, copies)
        {
            tracing::warn!("{} could not be searched for drafts: {error}", path.display());
        }
    }
}

/// From `history/MAP` or `bin/TIME-MAP.json.history`.
fn owner_of(folder: &Path) -> Option<Owner> {
    let name = folder.file_name()?.to_str().filter(|name| !name.starts_with('.'))?;
    if folder.parent()?.ends_with("history") {
        return Some(Owner::new(name, Branch::default()));
    }
    let file = name.strip_suffix(".history")?;
    let binned = Binned { file: file.into(), fingerprint: None, is_name_reused: true };
    let map = file.split_once('-')?.1.strip_suffix(".json")?;
    Some(Owner { binned: Some(binned), ..Owner::new(map, Branch::default()) })
}

fn move_drafts(path: &Path, owner: &Owner, copies: &mut Copies) -> Sql<()> {
    #[derive(Deserialize)]
    struct State {
        branch: Branch,
    }
    let old = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    let drafts: Vec<(i64, String)> = old
        .prepare("SELECT id, state FROM drafts")?
        .query_map([], |row| row.try_into())?
        .collect::<Sql<_>>()?;
    for (id, state) in drafts {
        let owner = Owner { branch: from_json::<State>(&state)?.branch, ..owner.clone() };
        let new = copies.alone()?;
        if database::row(&new.connection, id)?.is_none() {
            new.copy(&old, &Row { id, writes: 0, owner: to_json(&owner), receipt: None, state })?;
            // On the disk for certain, before the old one goes.
            new.connection.execute_batch("PRAGMA wal_checkpoint")?;
        }
        database::remove(&old, id)?;
    }
    Ok(())
}
