//! Letting go of maps that nobody is using. One opens again as after a restart.

use std::{sync::Arc, time::Duration};

use spawnite_terrain::Compiler;

use super::{Maps, Queue};
use crate::game::MapName;

/// However many maps a client walks through, these bound the idle ones' files, threads and memory.
const MOST_IDLE_MAPS: usize = 16;
const MOST_IDLE_CELLS: usize = 8192 * 8192;

impl Maps {
    /// Closes the maps that have been idle for `patience`, and the least recent of those over the bounds.
    pub fn let_idle_maps_go(&self, patience: Duration) {
        let mut idle: Vec<(Duration, usize, MapName)> = self
            .queues
            .iter()
            .filter_map(|queue| idleness(&queue).map(|(time, cells)| (time, cells, queue.key().clone())))
            .collect();
        idle.sort();
        let mut held = 0;
        for (rank, (time, cells, name)) in idle.into_iter().enumerate() {
            held += cells;
            if time >= patience || rank >= MOST_IDLE_MAPS || held > MOST_IDLE_CELLS {
                // Under the name's lock, so that whoever opens it next finds the thread to wait for.
                self.queues.remove_if(&name, |_, queue| {
                    let thread = idleness(queue).and_then(|_| queue.hand_over_thread());
                    thread.map(|thread| self.closing.insert(name.clone(), thread)).is_some()
                });
            }
        }
        if !self.closing.is_empty() {
            *self.compiler.lock() = Compiler::default();
            self.closing.retain(|_, thread| !thread.is_finished());
        }
    }

    /// Blocks until a map that was let go has closed its files.
    pub(super) fn wait_until_closed(&self, name: &MapName) {
        if let Some((_, thread)) = self.closing.remove(name) {
            let _ = thread.join();
        }
    }
}

/// How long a map has gone unused, and its cells. None while a request or a socket holds it, and while the
/// daemon has the only good copy of it, or git may be about to overwrite its edits.
fn idleness(queue: &Arc<Queue>) -> Option<(Duration, usize)> {
    if Arc::strong_count(queue) > 1 {
        queue.mark_used();
        return None;
    }
    let now =
        queue.loaded().filter(|now| now.file.is_none() || (now.file_problem.is_none() && !now.is_at_risk))?;
    Some((
        queue.unused_for(),
        now.map().map_or(0, |map| map.grid_spec().cell_count().area().min(MOST_IDLE_CELLS)),
    ))
}
