//! A map as it was at an earlier revision, by undoing every commit since.

use std::path::Path;

use rusqlite::{Connection, OpenFlags};
use spawnite_protocol::{Code, Problem, Revision};
use spawnite_terrain::Map;

use super::{FILE, Found, commits};

/// `map` is at the revision `now`. It has a connection of its own, so it never waits for the map's queue.
pub fn rewind(folder: &Path, map: &Map, now: Revision, to: Revision) -> Result<Map, Problem> {
    if to > now {
        let detail =
            format!("there is no revision {to}, since the map is at {now}: give that one or an earlier");
        return Err(Problem::new(Code::UnknownRevision, detail));
    }
    let (path, mut map, mut at) = (folder.join(FILE), map.clone(), now);
    let mut undo_all = || -> Found<()> {
        let mut db = Connection::open_with_flags(&path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        let db = db.transaction()?;
        while at > to
            && let Some(commit) = commits::find(&db, at)?.filter(|commit| commit.follows < at)
        {
            match commit.patch(&db)?.map(|patch| patch.undo(&map)) {
                Some(Ok(change)) => map = change.after().clone(),
                Some(Err(problem)) => {
                    return Ok(Err(problem.within(format!("the map before revision {at} cannot be remade"))));
                }
                None if commit.is_of_shared_materials() => {}
                None => break,
            }
            at = commit.follows;
        }
        Ok(Ok(()))
    };
    if to < now && path.exists() {
        let busy = |error| {
            Problem::new(Code::Busy, format!("the history cannot be read just now ({error}): try again"))
        };
        undo_all().map_err(busy)??;
    }
    if at > to {
        let detail = format!(
            "revision {to} has expired from the history, which goes back to {at}: give that one or a later"
        );
        return Err(Problem::new(Code::Expired, detail));
    }
    Ok(map)
}
