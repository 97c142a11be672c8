use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use spawnite_protocol::presence::{Cursor, Peer};
use tokio::sync::watch;

/// The sockets that are open on one map. Listeners see only its latest state, so a fast cursor costs
/// a slow listener nothing.
#[derive(Clone, Default)]
pub struct Presence {
    peers: watch::Sender<Vec<Peer>>,
    joined: Arc<AtomicU64>,
}

/// One socket's entry in the map's presence, until this is dropped.
pub struct PresenceGuard {
    pub id: u64,
    peers: watch::Sender<Vec<Peer>>,
}

impl Presence {
    pub fn join(&self, actor: &str, draft: Option<String>) -> PresenceGuard {
        let id = self.joined.fetch_add(1, Ordering::Relaxed) + 1;
        self.peers.send_modify(|peers| {
            peers.push(Peer { id, actor: actor.into(), draft, cursor: Cursor::default() })
        });
        PresenceGuard { id, peers: self.peers.clone() }
    }

    pub fn peers(&self) -> Vec<Peer> {
        self.peers.borrow().clone()
    }

    pub fn has_open(&self, draft: &str) -> bool {
        self.peers.borrow().iter().any(|peer| peer.draft.as_deref() == Some(draft))
    }

    /// The listener starts out marked as changed.
    pub fn listen(&self) -> watch::Receiver<Vec<Peer>> {
        let mut listener = self.peers.subscribe();
        listener.mark_changed();
        listener
    }
}

impl PresenceGuard {
    pub fn point(&self, cursor: Cursor) {
        self.peers.send_if_modified(|peers| {
            let own = peers.iter_mut().find(|peer| peer.id == self.id && peer.cursor != cursor);
            own.map(|peer| peer.cursor = cursor).is_some()
        });
    }
}

impl Drop for PresenceGuard {
    fn drop(&mut self) {
        self.peers.send_modify(|peers| peers.retain(|peer| peer.id != self.id));
    }
}
