//! Undoing commits that changed materials.json. Other maps' commits and hand edits change that file too,
//! and are not in this history, so only its values tell of those.

use rusqlite::Connection;
use spawnite_protocol::{Notice, Problem, history::Commit};
use spawnite_terrain::SharedMaterialsChange;

use super::{
    History, Overlaps, Sql,
    commits::{self, Origin, Stored},
    targets::{Found, moved_on},
    undo::{Undo, tell},
};
use crate::game::Branch;

/// What materials.json is to become, and why.
pub struct SharedMaterialsPlan {
    /// None for no file.
    pub bytes: Option<Vec<u8>>,
    pub summary: String,
    pub warnings: Vec<Notice>,
    pub names: Vec<String>,
    pub origin: Origin,
}

/// A commit to reverse, and the later ones of this map that wrote over it.
type Target = (Commit, SharedMaterialsChange, Overlaps);

impl Undo {
    /// Whether it would reverse a change to materials.json.
    pub fn is_of_shared_materials(&self, db: &Connection, branch: &Branch, actor: &str) -> Sql<bool> {
        Ok(self
            .targets(db, branch, actor)?
            .is_ok_and(|targets| targets.iter().any(Stored::is_of_shared_materials)))
    }

    pub fn plan_shared_materials(
        &self,
        history: &mut History,
        branch: &Branch,
        actor: &str,
        now: Option<&[u8]>,
    ) -> Result<SharedMaterialsPlan, Problem> {
        let targets = history.with(|db| self.gather_looks(db, branch, actor))??;
        let (mut bytes, mut overlaps) = (now.map(Vec::from), Overlaps::default());
        for (_, change, known) in &targets {
            overlaps.add_all(known);
            let changed = change.written_values_changed(bytes.as_deref())?;
            overlaps.add_unexplained(changed);
            bytes = change.undo(bytes.as_deref())?;
        }
        let warnings = self.judge(&overlaps)?;
        let (summary, origin) = tell(&targets.iter().map(|(commit, ..)| commit).collect::<Vec<_>>());
        Ok(SharedMaterialsPlan { bytes, summary, warnings, names: Vec::new(), origin })
    }

    fn gather_looks(&self, db: &Connection, branch: &Branch, actor: &str) -> Found<Vec<Target>> {
        let targets = match self.targets(db, branch, actor)? {
            Ok(targets) => targets,
            Err(problem) => return Ok(Err(problem)),
        };
        let Some(oldest) = targets.last() else { return Ok(Ok(Vec::new())) };
        let since = commits::after(db, oldest.commit.revision)?;
        let going: Vec<_> = targets.iter().map(|target| target.commit.revision).collect();
        let mut gathered = Vec::new();
        for target in &targets {
            let Some(change) = target.look()? else { return Ok(Err(moved_on())) };
            let (write_set, mut overlaps) = (change.write_set(), Overlaps::default());
            for later in Self::rivals(&target.commit, &since, &going, branch) {
                if let Some(theirs) = later.look()? {
                    let Commit { actor, revision, .. } = &later.commit;
                    overlaps.add(actor, Some(*revision), &write_set.meeting(&theirs.write_set()));
                }
            }
            gathered.push((target.commit.clone(), change, overlaps));
        }
        Ok(Ok(gathered))
    }
}
