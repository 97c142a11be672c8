//! A map that is renamed onto a name keeps that name's commits from other git branches, where the name is
//! still another map's.

use std::path::Path;

use rusqlite::{Connection, OpenFlags, params_from_iter, types::Value};
use spawnite_protocol::{Problem, Revision};

use super::{FILE, History, Sql, commits, migrate};
use crate::game::Branch;

/// Each is renumbered, and from now on is judged by its values alone.
const PARKED: &str = "SELECT revision + ?1, follows + ?1, time, actor, branch, kind,
        (SELECT json_group_array(value + ?1) FROM json_each(reverses)), undone_by + ?1, NULL, 1,
        summary, changed, commits.bytes, touch, record, look
    FROM commits, state WHERE branch != ?2 AND (pending_from IS NULL OR revision < pending_from)";

impl History {
    /// Adds them after the revision `now`, and gives the last one's.
    pub fn adopt_parked(
        &mut self,
        from: &Path,
        now: Revision,
        branch: &Branch,
    ) -> Result<Option<Revision>, Problem> {
        let opened = Connection::open_with_flags(from.join(FILE), OpenFlags::SQLITE_OPEN_READ_WRITE);
        // One that is damaged must not be taken for damage to this one.
        let is_whole = |other: &mut Connection| {
            migrate(other).is_ok()
                && other
                    .query_one("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0))
                    .is_ok_and(|it| it == "ok")
        };
        let Some(other) = opened.ok().and_then(|mut other| is_whole(&mut other).then_some(other)) else {
            return Ok(None);
        };
        self.with(|db| copy(&other, db, commits::number(now) + 1, branch))
    }
}

fn copy(from: &Connection, to: &Connection, offset: i64, branch: &Branch) -> Sql<Option<Revision>> {
    let (mut query, mut last) = (from.prepare(PARKED)?, None);
    let columns = query.column_count();
    let mut insert =
        to.prepare(&format!("INSERT INTO commits VALUES ({})", vec!["?"; columns].join(", ")))?;
    let mut rows = query.query((offset, &branch.0))?;
    while let Some(row) = rows.next()? {
        insert.execute(params_from_iter((0..columns).map(|it| row.get(it)).collect::<Sql<Vec<Value>>>()?))?;
        to.execute("UPDATE state SET bytes = bytes + ?", [row.get::<_, i64>("bytes")?])?;
        last = last.max(Some(commits::revision(row.get(0)?)));
    }
    Ok(last)
}
