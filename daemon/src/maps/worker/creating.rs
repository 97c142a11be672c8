//! Writing the first file of a map.

use spawnite_protocol::{Code, Problem, Revision};
use spawnite_terrain::{Change, MapFile};

use super::{MapWorker, Pending, WriteResult};
use crate::{history::commits::Origin, maps::deltas::CommitHeader};

impl MapWorker {
    pub fn create(&mut self, file: &MapFile, actor: &str) -> Result<(), Problem> {
        self.refresh();
        if self.now.file_state.stamp.is_some() {
            return Err(map_exists(self.now.name.as_ref()));
        }
        self.context.drafts.give_up_name(self.now.name.as_ref(), &self.now.branch)?;
        // A copy starts its own count.
        let at = |revision| match file.revision() {
            Some(own) if own != revision => file.rewritten(file.map(), revision),
            _ => Ok(file.clone()),
        };
        let change = self.now.map().map(|held| Change::between(held, file.map()));
        let change = change.map(|change| (!change.is_empty()).then_some(change));
        let revision = match change {
            Some(None) => self.now.revision,
            _ => self.revision_for(&at(Revision::default())?),
        };
        let header =
            CommitHeader { revision, actor: actor.into(), summary: format!("made {}", self.now.name) };
        let commits = change.flatten().map(|change| Pending::new(header, change, Origin::EDIT));
        if let WriteResult::Overtaken =
            self.save(at(revision)?, revision, commits.into_iter().collect(), &[])?
        {
            return Err(map_exists(self.now.name.as_ref()));
        }
        self.renew_baseline();
        Ok(())
    }
}

pub fn map_exists(name: &str) -> Problem {
    Problem::new(Code::MapExists, format!("the game already has a map {name}: choose another name"))
        .parameter("name")
}
