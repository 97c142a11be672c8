use spawnite_protocol::{Revision, drafts::Overlap};
use spawnite_terrain::Touch;

/// Who a change is put down to when only the values show it.
pub const FILE_ACTOR: &str = "file";

/// Who has written over a piece of work, and where. One entry for each actor.
#[derive(Clone, Default)]
pub struct Overlaps(Vec<(String, Option<Revision>, Touch)>);

impl Overlaps {
    pub fn add(&mut self, actor: &str, revision: Option<Revision>, touch: &Touch) {
        match self.0.iter_mut().find(|(held, ..)| held == actor) {
            _ if touch.is_empty() => {}
            Some((_, latest, all)) => {
                *latest = revision.max(*latest);
                all.add(touch);
            }
            None => self.0.push((actor.into(), revision, touch.clone())),
        }
    }

    pub fn add_all(&mut self, others: &Self) {
        others.0.iter().for_each(|(actor, revision, touch)| self.add(actor, *revision, touch));
    }

    pub fn forget(&mut self, touch: &Touch) {
        self.0.iter_mut().for_each(|(.., written)| *written = written.without(touch));
        self.0.retain(|(.., written)| !written.is_empty());
    }

    /// Puts the part of a touch that none of them wrote down to the file.
    pub fn add_unexplained(&mut self, touch: Touch) {
        let rest = self.0.iter().fold(touch, |rest, (.., written)| rest.without(written));
        self.add(FILE_ACTOR, None, &rest);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn told(&self) -> Vec<Overlap> {
        self.0
            .iter()
            .map(|(actor, revision, touch)| Overlap {
                actor: actor.clone(),
                revision: *revision,
                footprint: touch.footprint(),
            })
            .collect()
    }
}
