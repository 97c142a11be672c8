use std::borrow::Borrow;

use spawnite_protocol::{Revision, drafts::Overlap};
use spawnite_terrain::WriteSet;

use crate::history::FILE_ACTOR;

/// All that some write sets cover. None if there are none.
pub fn union(write_sets: impl IntoIterator<Item = impl Borrow<WriteSet>>) -> Option<WriteSet> {
    let mut rest = write_sets.into_iter();
    let mut all: WriteSet = rest.next()?.borrow().clone();
    rest.for_each(|write_set| all.add(write_set.borrow()));
    Some(all)
}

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

    /// Attributes to the file the part of a write set that no actor here wrote.
    pub fn add_unexplained(&mut self, write_set: WriteSet) {
        let rest = self.0.iter().fold(write_set, |rest, (.., written)| rest.without(written));
        self.add(FILE_ACTOR, None, &rest);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn write_set(&self) -> Option<WriteSet> {
        union(self.0.iter().map(|(.., write_set)| write_set))
    }

    /// The part of each actor's work that `pick` gives, and the rest.
    pub fn split(&self, pick: impl Fn(&WriteSet) -> WriteSet) -> (Self, Self) {
        let (mut picked, mut rest) = <(Self, Self)>::default();
        for (actor, revision, write_set) in &self.0 {
            let part = pick(write_set);
            picked.add(actor, *revision, &part);
            rest.add(actor, *revision, &write_set.without(&part));
        }
        (picked, rest)
    }

    pub fn to_response(&self) -> Vec<Overlap> {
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
