use std::path::Path;

use rusqlite::{Connection, OpenFlags, params};
use spawnite_protocol::{
    Problem, Revision,
    history::{Commit, HistoryQuery},
};

use super::{
    FILE, Sql,
    commits::{StoredCommit, number},
};

const MOST: usize = 1000;

/// Commits, newest first, and where the next page starts.
type Page = (Vec<Commit>, Option<Revision>);

/// Reads commits up to a revision. It has a connection of its own, so it never waits for the map's queue.
pub fn read_page(folder: &Path, up_to: Revision, query: &HistoryQuery) -> Result<Sql<Page>, Problem> {
    let limit = query.limit.unwrap_or(50);
    if !(1..=MOST).contains(&limit) {
        return Err(Problem::invalid(format!("limit is {limit}: give a number from 1 to {MOST}")));
    }
    let before = query.before.map_or(up_to.next(), |before| Revision(before).min(up_to.next()));
    let read = || {
        let db = Connection::open_with_flags(folder.join(FILE), OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        let columns = StoredCommit::COLUMNS.replace("touch, look", "NULL, NULL");
        let mut page = db.prepare(&format!("SELECT {columns} FROM commits WHERE revision < ? AND actor = coalesce(?, actor) ORDER BY revision DESC LIMIT ?"))?;
        let rows = page.query_map(params![number(before), query.actor, limit as i64 + 1], |row| {
            Ok(StoredCommit::read(row)?.commit)
        })?;
        let mut commits: Vec<Commit> = rows.collect::<Sql<_>>()?;
        let next = (commits.len() > limit).then(|| commits[limit - 1].revision);
        commits.truncate(limit);
        Ok((commits, next))
    };
    Ok(read())
}
