use std::{
    collections::VecDeque,
    future::poll_fn,
    sync::{Arc, LazyLock},
    task::{Context, Poll, Waker},
    time::Duration,
};

use axum::{
    Error,
    extract::ws::{Message, WebSocket},
};
use futures_util::{SinkExt, StreamExt};
use parking_lot::Mutex;
use spawnite_protocol::{Revision, limits, socket::Grids};
use tokio::time::{self, Instant, Interval, MissedTickBehavior};

use crate::maps::{Listener, Subscribers, deltas::DeltaLog};

/// A peer is given up after this many pings with no answer, or as long with no room for a frame.
const PINGS_UNANSWERED: u32 = 3;
/// A larger delta is left to the session, so that copying it for each socket does not hold up the map.
const MOST_OFFERED: usize = 32 << 10;

static PING_EVERY: LazyLock<Duration> = LazyLock::new(|| {
    let asked = std::env::var("SPAWNITE_PING_SECONDS").ok().and_then(|text| text.parse::<f64>().ok());
    Duration::from_secs_f64(asked.filter(|seconds| (0.001..=86_400.0).contains(seconds)).unwrap_or(20.0))
});

/// Why a socket can carry no more.
pub enum Cut {
    /// The peer has vanished, or stopped reading.
    Silent,
    Failed(Error),
}

/// A session's socket. While the session has nothing to do, the map's thread may write deltas to it.
pub struct Connection {
    wire: Arc<Mutex<Wire>>,
    pings: Interval,
    unanswered: u32,
    /// Frames that came in during long work.
    unread: VecDeque<Message>,
}

struct Wire {
    socket: WebSocket,
    lent: Option<Loan>,
}

struct Loan {
    /// The revision that the client holds.
    held: Revision,
    grids: Grids,
    /// The socket took no more, so the rest is for the session to wait for.
    is_full: bool,
}

impl Connection {
    pub fn new(socket: WebSocket, subscribers: &Subscribers) -> Self {
        let wire = Arc::new(Mutex::new(Wire { socket, lent: None }));
        subscribers.join(Arc::downgrade(&wire) as _);
        let mut pings = time::interval_at(Instant::now() + *PING_EVERY, *PING_EVERY);
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        Self { wire, pings, unanswered: 0, unread: VecDeque::new() }
    }

    /// Nothing may be sent until it is taken back.
    pub fn lend(&self, held: Revision, grids: Grids) {
        self.wire.lock().lent = Some(Loan { held, grids, is_full: false });
    }

    /// The revision that the client holds now, if the socket was lent.
    pub fn take_back(&self) -> Option<Revision> {
        self.wire.lock().lent.take().map(|loan| loan.held)
    }

    pub async fn feed(&self, message: Message) -> Result<(), Cut> {
        self.wait(WebSocket::poll_ready_unpin).await?;
        self.wire.lock().socket.start_send_unpin(message).map_err(Cut::Failed)
    }

    pub async fn flush(&self) -> Result<(), Cut> {
        self.wait(WebSocket::poll_flush_unpin).await
    }

    pub async fn send(&self, message: Message) -> Result<(), Cut> {
        self.feed(message).await?;
        self.flush().await
    }

    pub async fn close(&self) -> Result<(), Cut> {
        self.wait(WebSocket::poll_close_unpin).await
    }

    /// The peer's next message, or None when it is time to [`Self::ping`] it.
    pub async fn listen(&mut self) -> Result<Option<Message>, Cut> {
        match self.unread.pop_front() {
            Some(message) => Ok(Some(message)),
            None => self.receive().await,
        }
    }

    /// Resolves when the peer hangs up or goes silent. What it sends until then is kept for [`Self::listen`].
    pub async fn hung_up(&mut self) {
        let size = |message: &Message| {
            size_of::<Message>() + message.to_text().map_or(limits::REQUEST_BYTES, str::len)
        };
        let mut held: usize = self.unread.iter().map(size).sum();
        while held < limits::REQUEST_BYTES {
            match self.receive().await {
                Ok(Some(Message::Close(_))) | Err(_) => return,
                Ok(Some(message)) => {
                    held += size(&message);
                    self.unread.push_back(message);
                }
                Ok(None) if self.ping().await.is_err() || self.flush().await.is_err() => return,
                Ok(None) => {}
            }
        }
        std::future::pending().await
    }

    async fn receive(&mut self) -> Result<Option<Message>, Cut> {
        tokio::select! {
            biased;
            message = poll_fn(|context| self.wire.lock().socket.poll_next_unpin(context)) => {
                self.unanswered = 0;
                message.unwrap_or(Ok(Message::Close(None))).map(Some).map_err(Cut::Failed)
            }
            _ = self.pings.tick() => Ok(None),
        }
    }

    pub async fn ping(&mut self) -> Result<(), Cut> {
        if self.unanswered == PINGS_UNANSWERED {
            return Err(Cut::Silent);
        }
        self.unanswered += 1;
        self.feed(Message::Ping(Default::default())).await
    }

    async fn wait(
        &self,
        step: fn(&mut WebSocket, &mut Context) -> Poll<Result<(), Error>>,
    ) -> Result<(), Cut> {
        let done = poll_fn(|context| step(&mut self.wire.lock().socket, context));
        time::timeout(*PING_EVERY * PINGS_UNANSWERED, done)
            .await
            .map_err(|_| Cut::Silent)?
            .map_err(Cut::Failed)
    }
}

/// It never waits, and needs no waker: the session is woken next, and sends whatever this could not.
impl Listener for Mutex<Wire> {
    fn offer(&self, deltas: &DeltaLog) {
        let Some(mut wire) = self.try_lock() else { return };
        let Wire { socket, lent: Some(loan @ Loan { is_full: false, .. }) } = &mut *wire else { return };
        let (context, mut room) = (&mut Context::from_waker(Waker::noop()), MOST_OFFERED);
        while let Some((revision, [frame])) = deltas.next_after(loan.held, loan.grids)
            && frame.len() <= room
            && matches!(socket.poll_ready_unpin(context), Poll::Ready(Ok(())))
            && socket.start_send_unpin(Message::Text(frame.clone())).is_ok()
        {
            (loan.held, room) = (revision, room - frame.len());
        }
        loan.is_full = !matches!(socket.poll_flush_unpin(context), Poll::Ready(Ok(())));
    }
}
