use rusqlite::Connection;
use spawnite_protocol::{history::CommitKind, requests::RequestEdit};

use crate::history::{
    Sql,
    commits::{self, StoredCommit},
};

/// A commit, its undo, the redo of that, and so on. Reversing the last undoes or redoes the first.
pub struct Chain(pub Vec<StoredCommit>);

impl Chain {
    /// None if a link is missing.
    pub fn starting_at(db: &Connection, first: StoredCommit) -> Sql<Option<Self>> {
        let mut links = vec![first];
        while let Some((last, by)) =
            links.last().and_then(|it| Some((it.commit.revision, it.commit.undone_by?)))
        {
            let Some(next) = commits::find(db, by)?.filter(|_| by > last) else { return Ok(None) };
            links.push(next);
        }
        Ok(Some(Self(links)))
    }

    /// None if the edit's commit has expired, and empty if it made none.
    pub fn of_edit(db: &Connection, edit: &RequestEdit) -> Sql<Option<Self>> {
        let Some(revision) = edit.revision else { return Ok(Some(Self(Vec::new()))) };
        let Some(first) = commits::find(db, revision)? else { return Ok(None) };
        // The revision may be another's: a lost history restarts the count.
        if first.commit.actor != edit.actor || first.commit.kind != CommitKind::Edit {
            return Ok(Some(Self(Vec::new())));
        }
        Self::starting_at(db, first)
    }

    pub fn is_undone(&self) -> bool {
        self.0.len().is_multiple_of(2)
    }
}
