//! Which agents are connected.

use std::{
    collections::BTreeMap,
    sync::Arc,
    time::{Duration, Instant},
};

use spawnite_protocol::requests::Agent;

use super::Requests;

/// An agent that is not waiting counts as connected for this long after it was last heard.
const REMEMBERED: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct Agents(BTreeMap<String, Contact>);

struct Contact {
    heard: Instant,
    waits: usize,
}

/// An agent waits until this is dropped, as it is when the agent hangs up.
pub struct Waiting<'a>(&'a Requests, &'a str);

impl Requests {
    pub fn hear_from(&self, actor: &str) {
        self.contact(actor, |_| {});
    }

    pub fn forget_silent_agents(&self) {
        let mut agents = self.agents.lock();
        agents.0.retain(|_, contact| contact.waits > 0 || contact.heard.elapsed() < REMEMBERED);
        self.publish_agents(&agents);
    }

    pub(super) fn waiting<'a>(&'a self, actor: &'a str) -> Waiting<'a> {
        self.contact(actor, |contact| contact.waits += 1);
        Waiting(self, actor)
    }

    fn contact(&self, actor: &str, change: impl FnOnce(&mut Contact)) {
        let (mut agents, heard) = (self.agents.lock(), Instant::now());
        let contact = agents.0.entry(actor.into()).or_insert(Contact { heard, waits: 0 });
        contact.heard = heard;
        change(contact);
        self.publish_agents(&agents);
    }

    fn publish_agents(&self, Agents(agents): &Agents) {
        let now: Vec<Agent> =
            agents.iter().map(|(actor, it)| Agent { actor: actor.clone(), waiting: it.waits > 0 }).collect();
        self.published.send_if_modified(|published| {
            let differs = published.agents != now;
            if differs {
                Arc::make_mut(published).agents = now;
            }
            differs
        });
    }
}

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        self.0.contact(self.1, |contact| contact.waits -= 1);
    }
}
