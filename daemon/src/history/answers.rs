//! The first answer to each request that had an id, so that a retry is not run twice.

use rusqlite::{Connection, OptionalExtension, params};
use spawnite_protocol::{
    Code, Problem,
    edit::{EditAnswer, EditOptions},
    wording::quoted,
};

use super::{Sql, commits::number, from_json, to_json};

/// A retry comes within seconds. An id older than this many is forgotten.
const KEPT: i64 = 100_000;

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Receipt {
    pub id: String,
    digest: u64,
    answer: EditAnswer,
}

impl Receipt {
    /// None for a request with no id. A dry run changes nothing, and leaves no receipt either.
    pub fn of(options: &EditOptions, answer: &EditAnswer) -> Option<Self> {
        Some(Self { id: id_of(options)?.into(), digest: options.digest, answer: answer.clone() })
    }

    /// The first answer again, if this is the request that it was given to.
    pub fn replay(self, options: &EditOptions) -> Result<EditAnswer, Problem> {
        if self.digest == options.digest {
            return Ok(self.answer);
        }
        let detail = format!(
            "the id {} was used for another request, which {}: give this one a new id",
            quoted(&self.id),
            self.answer.summary
        );
        Err(Problem::new(Code::IdReused, detail))
    }
}

pub fn id_of(options: &EditOptions) -> Option<&str> {
    options.id.as_deref().filter(|_| !options.dry_run)
}

pub fn find_receipt(db: &Connection, id: &str) -> Sql<Option<Receipt>> {
    let read = |row: &rusqlite::Row| {
        Ok(Receipt {
            id: id.into(),
            digest: row.get::<_, i64>(0)? as u64,
            answer: from_json(&row.get::<_, String>(1)?)?,
        })
    };
    db.prepare_cached("SELECT digest, answer FROM answers WHERE id = ?")?.query_one([id], read).optional()
}

pub fn keep<'a>(db: &Connection, receipts: impl IntoIterator<Item = &'a Receipt>) -> Sql<()> {
    for Receipt { id, digest, answer } in receipts {
        let mut insert = db.prepare_cached("INSERT OR REPLACE INTO answers VALUES (NULL, ?, ?, ?, ?)")?;
        let newest = insert.insert(params![id, *digest as i64, number(answer.revision), to_json(answer)])?;
        db.prepare_cached("DELETE FROM answers WHERE number <= ?")?.execute([newest - KEPT])?;
    }
    Ok(())
}
