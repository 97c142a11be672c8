//! Drafts, so that they outlive the daemon. A record is written once; only the small state changes.

use std::{collections::BTreeMap, sync::Arc};

use rusqlite::{Connection, params};
use spawnite_terrain::{Record, Touch};

use super::{Sql, damage, from_json, to_json};
use crate::drafts::Draft;

pub fn store(db: &Connection, draft: &Draft) -> Sql<()> {
    db.prepare_cached("INSERT OR REPLACE INTO drafts VALUES (?, ?)")?
        .execute(params![draft.id, to_json(&draft.state)])?;
    let mut numbers =
        db.prepare_cached("SELECT number FROM draft_records WHERE draft = ? ORDER BY number")?;
    let stored: Vec<u32> = numbers.query_map([draft.id], |row| row.get(0))?.collect::<Sql<_>>()?;
    for number in stored.iter().filter(|number| !draft.records.contains_key(number)) {
        db.prepare_cached("DELETE FROM draft_records WHERE draft = ? AND number = ?")?
            .execute(params![draft.id, number])?;
    }
    for (number, record) in draft.records.iter().filter(|(number, _)| stored.binary_search(number).is_err()) {
        let mut insert = db.prepare_cached("INSERT INTO draft_records VALUES (?, ?, ?, ?)")?;
        insert.execute(params![draft.id, number, record.touch().to_bytes(), record.to_bytes()])?;
    }
    Ok(())
}

pub fn remove(db: &Connection, id: i64) -> Sql<()> {
    db.execute("DELETE FROM drafts WHERE id = ?", [id])?;
    db.execute("DELETE FROM draft_records WHERE draft = ?", [id]).map(drop)
}

pub fn load_all(db: &Connection) -> Sql<Vec<Draft>> {
    let states: Vec<(i64, String)> = db
        .prepare("SELECT id, state FROM drafts")?
        .query_map([], |row| row.try_into())?
        .collect::<Sql<_>>()?;
    let mut records_of = db.prepare("SELECT number, touch, record FROM draft_records WHERE draft = ?")?;
    let read = |row: &rusqlite::Row| {
        let (number, touch, values): (u32, Vec<u8>, Vec<u8>) = row.try_into()?;
        let record = Touch::from_bytes(&touch).and_then(|touch| Record::from_bytes(touch, &values));
        Ok((number, Arc::new(record.ok_or_else(|| damage("a draft's change is damaged"))?)))
    };
    let load = |(id, state): (i64, String)| {
        let records: BTreeMap<u32, Arc<Record>> = records_of.query_map([id], read)?.collect::<Sql<_>>()?;
        Draft::restored(id, from_json(&state)?, records)
            .ok_or_else(|| damage("a draft lacks some of its changes"))
    };
    states.into_iter().map(load).collect()
}
