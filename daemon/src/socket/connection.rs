use std::{collections::VecDeque, sync::LazyLock, time::Duration};

use axum::{
    Error,
    extract::ws::{Message, WebSocket},
};
use futures_util::SinkExt;
use spawnite_protocol::limits;
use tokio::time::{self, Instant, Interval, MissedTickBehavior};

/// A peer is given up after this many pings with no answer, or as long with no room for a frame.
const PINGS_UNANSWERED: u32 = 3;

static PING_EVERY: LazyLock<Duration> = LazyLock::new(|| {
    let asked = std::env::var("SPAWNITE_PING_SECONDS").ok().and_then(|text| text.parse::<f64>().ok());
    Duration::from_secs_f64(asked.filter(|seconds| (0.001..=86_400.0).contains(seconds)).unwrap_or(20.0))
});

/// Why a socket can carry no more.
pub enum Disconnect {
    /// The peer has vanished, or stopped reading.
    Silent,
    Failed(Error),
}

/// A session's socket, which gives up on a peer that has gone silent.
pub struct Connection {
    socket: WebSocket,
    pings: Interval,
    unanswered: u32,
    /// Frames that came in during long work.
    unread: VecDeque<Message>,
}

impl Connection {
    pub fn new(socket: WebSocket) -> Self {
        let mut pings = time::interval_at(Instant::now() + *PING_EVERY, *PING_EVERY);
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        Self { socket, pings, unanswered: 0, unread: VecDeque::new() }
    }

    pub async fn feed(&mut self, message: Message) -> Result<(), Disconnect> {
        unless_silent(self.socket.feed(message)).await
    }

    pub async fn flush(&mut self) -> Result<(), Disconnect> {
        unless_silent(self.socket.flush()).await
    }

    pub async fn send(&mut self, message: Message) -> Result<(), Disconnect> {
        self.feed(message).await?;
        self.flush().await
    }

    pub async fn close(&mut self) -> Result<(), Disconnect> {
        unless_silent(self.socket.close()).await
    }

    /// The peer's next message, or None when it is time to [`Self::ping`] it.
    pub async fn listen(&mut self) -> Result<Option<Message>, Disconnect> {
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

    async fn receive(&mut self) -> Result<Option<Message>, Disconnect> {
        tokio::select! {
            biased;
            message = self.socket.recv() => {
                self.unanswered = 0;
                message.unwrap_or(Ok(Message::Close(None))).map(Some).map_err(Disconnect::Failed)
            }
            _ = self.pings.tick() => Ok(None),
        }
    }

    pub async fn ping(&mut self) -> Result<(), Disconnect> {
        if self.unanswered == PINGS_UNANSWERED {
            return Err(Disconnect::Silent);
        }
        self.unanswered += 1;
        self.feed(Message::Ping(Default::default())).await
    }
}

async fn unless_silent(sending: impl Future<Output = Result<(), Error>>) -> Result<(), Disconnect> {
    let sent = time::timeout(*PING_EVERY * PINGS_UNANSWERED, sending).await;
    sent.map_err(|_| Disconnect::Silent)?.map_err(Disconnect::Failed)
}
