use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::watch;

/// Knows whether the daemon has clients, and whether it has been told to stop.
pub struct Lifetime {
    stopping: watch::Sender<bool>,
    clients: Mutex<Clients>,
}

struct Clients {
    present: usize,
    last_left: Instant,
}

/// Counts as a client until it is dropped.
pub struct Visit<'a>(&'a Lifetime);

impl Lifetime {
    pub fn new() -> Self {
        Self {
            stopping: watch::Sender::new(false),
            clients: Mutex::new(Clients { present: 0, last_left: Instant::now() }),
        }
    }

    pub fn stop(&self) {
        self.stopping.send_replace(true);
    }

    pub fn is_stopping(&self) -> bool {
        *self.stopping.borrow()
    }

    pub async fn stopped(&self) {
        let _ = self.stopping.subscribe().wait_for(|stopping| *stopping).await;
    }

    pub fn visit(&self) -> Visit<'_> {
        self.clients.lock().present += 1;
        Visit(self)
    }

    /// How long there has been no client, or None while there is one.
    pub fn idle_for(&self) -> Option<Duration> {
        let clients = self.clients.lock();
        (clients.present == 0).then(|| clients.last_left.elapsed())
    }
}

impl Drop for Visit<'_> {
    fn drop(&mut self) {
        let mut clients = self.0.clients.lock();
        *clients = Clients { present: clients.present - 1, last_left: Instant::now() };
    }
}
