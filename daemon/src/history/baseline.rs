//! A copy of the map's file at some revision. With the commits since, it gives back the map as a daemon
//! last had it, which is what a hand edit made while none ran is undone to. So no commit has to copy the map.

use std::{fs, sync::Arc};

use rusqlite::{Connection, params};
use spawnite_protocol::{Problem, Revision};
use spawnite_terrain::{Library, MapFile, RegionList};

use super::{
    History, Sql,
    commits::{self, MOST_BYTES},
};
use crate::disk::{read_map, write_copy};

const FILE: &str = "baseline.json";

impl History {
    /// A file that would take over half of the history's room is not copied. The copy is not synced: one
    /// that a power cut has torn fails the fingerprint.
    pub fn keep_baseline(&mut self, revision: Revision, file: &MapFile) -> Result<(), Problem> {
        let (path, bytes) = (
            self.folder.join(FILE),
            (file.byte_count() + file.regions().map_or(0, RegionList::bytes)) as i64,
        );
        let fingerprint = format!("{:x}", file.fingerprint());
        let is_held = self.with(|db| {
            db.prepare("SELECT 1 FROM state WHERE baseline_fingerprint = ?")?.exists([&fingerprint])
        })? && fs::metadata(&path).is_ok_and(|held| held.len() == file.byte_count() as u64);
        let held = self.baseline_regions.take().filter(|_| path.is_file());
        let copy = || {
            let copied = write_copy(&path, file, held.as_ref());
            copied
                .inspect_err(|error| tracing::warn!("{} could not be written: {error}", path.display()))
                .is_ok()
        };
        let is_kept = bytes <= *MOST_BYTES / 2 && (is_held || copy());
        if !is_kept {
            let _ = fs::remove_file(&path);
            let _ = fs::remove_dir_all(path.with_extension("regions"));
        }
        self.baseline_regions = file.regions().filter(|_| is_kept).cloned();
        self.with(|db| {
            let query = "UPDATE state SET bytes = bytes - baseline_bytes + ?1, baseline_bytes = ?1,
                baseline_revision = ?2, baseline_fingerprint = ?3 RETURNING bytes";
            let (revision, fingerprint) =
                is_kept.then_some((commits::number(revision), &fingerprint)).unzip();
            let values = params![if is_kept { bytes } else { 0 }, revision, fingerprint];
            commits::expire(db, db.query_one(query, values, |row| row.get(0))?)
        })
    }

    /// The file as the newest commit left it. It must have that file's fingerprint, so nothing is guessed.
    pub fn rebuild(&mut self, fingerprint: u128, library: &Arc<Library>) -> Option<MapFile> {
        let baseline = read_map(&self.folder.join(FILE), library)?;
        self.with(|db| replay(db, baseline.clone())).ok()?.filter(|file| file.fingerprint() == fingerprint)
    }
}

fn replay(db: &Connection, mut file: MapFile) -> Sql<Option<MapFile>> {
    let since: Option<i64> = db.query_one("SELECT baseline_revision FROM state", [], |row| row.get(0))?;
    let Some(since) = since else { return Ok(None) };
    for stored in commits::after(db, commits::revision(since))? {
        let Some(patch) = stored.patch(db)? else { continue };
        let redone = patch.reversed().undo(file.map());
        match redone.and_then(|change| file.rewritten(change.after(), stored.commit.revision)) {
            Ok(next) => file = next,
            Err(_) => return Ok(None),
        }
    }
    Ok(Some(file))
}
