use spawnite_protocol::{Revision, drafts::Overlap};
use spawnite_terrain::WriteSet;

/// Who a change is put down to when only the values show it.
pub const FILE_ACTOR: &str = "file";

/// Who has written over a piece of work, and where. One entry for each actor.
#[derive(Clone, Default)]
pub struct Overlaps(Vec<(String, Option<Revision>, WriteSet)>);

impl Overlaps {
    pub fn add(&mut self, actor: &str, revision: Option<Revision>, write_set: &WriteSet) {
        match self.0.iter_mut().find(|(held, ..)| held == actor) {
            _ if write_set.is_empty() => {}
            Some((_, latest, all)) => {
                *latest = revision.max(*latest);
                all.add(write_set);
            }
            None => self.0.push((actor.into(), revision, write_set.clone())),
        }
    }

    pub fn add_all(&mut self, others: &Self) {
        others.0.iter().for_each(|(actor, revision, write_set)| self.add(actor, *revision, write_set));
    }

    pub fn forget(&mut self, write_set: &WriteSet) {
        self.0.iter_mut().for_each(|(.., written)| *written = written.without(write_set));
        self.0.retain(|(.., written)| !written.is_empty());
    }

    /// Puts the part of a touch that none of them wrote down to the file.
    pub fn add_unexplained(&mut self, write_set: WriteSet) {
        let rest = self.0.iter().fold(write_set, |rest, (.., written)| rest.without(written));
        self.add(FILE_ACTOR, None, &rest);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn told(&self) -> Vec<Overlap> {
        self.0
            .iter()
            .map(|(actor, revision, write_set)| Overlap {
                actor: actor.clone(),
                revision: *revision,
                footprint: write_set.footprint(),
            })
            .collect()
    }
}
