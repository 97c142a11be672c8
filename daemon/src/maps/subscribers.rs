use std::sync::Weak;

use parking_lot::Mutex;

use super::deltas::DeltaLog;

/// A socket that may take deltas straight from the map's thread.
pub trait Listener: Send + Sync {
    /// Sends those that it lacks, if it can without waiting.
    fn offer(&self, deltas: &DeltaLog);
}

/// The sockets of one map, oldest first. Writing to them in one loop is quicker than waking a task for each.
#[derive(Default)]
pub struct Subscribers(Mutex<Vec<Weak<dyn Listener>>>);

impl Subscribers {
    pub fn join(&self, listener: Weak<dyn Listener>) {
        let mut listeners = self.0.lock();
        listeners.retain(|listener| listener.strong_count() > 0);
        listeners.push(listener);
    }

    pub(super) fn offer(&self, deltas: &DeltaLog) {
        self.0.lock().iter().filter_map(Weak::upgrade).for_each(|listener| listener.offer(deltas));
    }
}
