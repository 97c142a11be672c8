use std::sync::Arc;

use axum::{
    Error,
    extract::ws::{CloseFrame, Message, WebSocket, close_code},
};
use futures_util::SinkExt;
use spawnite_protocol::{
    Problem,
    edit::{EditAnswer, read_actor},
    socket::{ClientFrame, ClientMessage, ServerFrame, SocketOptions},
};
use spawnite_terrain::reads::{GroundFeed, GroundFrame};
use tokio::task::block_in_place;

use super::{follower::Follower, pen::Pen};
use crate::{
    http::Daemon,
    maps::{Edition, Fate, Queue, Snapshot, deltas::encode, guarded},
};

pub struct Session {
    daemon: Daemon,
    queue: Arc<Queue>,
    actor: String,
    follower: Follower,
    pen: Pen,
    /// None until the client asks for ground.
    ground: Option<GroundFeed>,
    /// The ground last sent.
    ground_at: Option<Edition>,
    /// The `ref` of the newest frame taken in.
    reference: Option<u64>,
}

impl Session {
    pub fn new(daemon: Daemon, queue: Arc<Queue>, options: SocketOptions) -> Result<Self, Problem> {
        let actor = options.actor.map_or(Ok("ws".into()), read_actor)?;
        let same_epoch = options.epoch == Some(daemon.maps.surroundings.claim.epoch());
        let follower = Follower::new(options.grids.unwrap_or_default(), options.since.filter(|_| same_epoch));
        Ok(Self {
            daemon,
            queue,
            actor,
            follower,
            pen: Pen::default(),
            ground: None,
            ground_at: None,
            reference: None,
        })
    }

    pub async fn run(mut self, mut socket: WebSocket) {
        let lifetime = Arc::clone(&self.daemon.lifetime);
        let _visit = lifetime.visit();
        let farewell = match self.converse(&mut socket).await {
            Ok(()) => CloseFrame {
                code: close_code::AWAY,
                reason: "the daemon is stopping, or the map has gone".into(),
            },
            Err(error) => {
                tracing::debug!("a socket ended: {error}");
                CloseFrame {
                    code: close_code::POLICY,
                    reason: "a frame was malformed, or over the limit of 16 MiB".into(),
                }
            }
        };
        let _ = socket.send(Message::Close(Some(farewell))).await;
    }

    async fn converse(&mut self, socket: &mut WebSocket) -> Result<(), Error> {
        let (mut snapshots, lifetime) = (self.queue.subscribe(), Arc::clone(&self.daemon.lifetime));
        self.queue.read().await.map_err(Error::new)?;
        let (mut reply, mut redraw) = (None, false);
        loop {
            snapshots.mark_unchanged();
            let now = self.queue.latest().await.map_err(Error::new)?;
            self.send_file(socket, &now).await?;
            self.send_ground(socket, &now, std::mem::take(&mut redraw)).await?;
            if let Some(reply) = reply.take() {
                socket.feed(Message::Text(encode(&reply))).await?;
            }
            if let Some(fate) = &now.fate {
                let renamed_to = if let Fate::Renamed(name) = fate { Some(name.to_string()) } else { None };
                return socket.send(Message::Text(encode(&ServerFrame::Gone { renamed_to }))).await;
            }
            socket.flush().await?;
            // The old snapshot must not be kept alive through a long silence.
            drop(now);

            let frame = tokio::select! {
                () = lifetime.stopped() => return Ok(()),
                changed = snapshots.changed() => if changed.is_ok() { continue } else { return Ok(()) },
                message = socket.recv() => match message.transpose()? {
                    Some(Message::Text(text)) => ClientFrame::read(&text),
                    Some(Message::Binary(_)) => Err((None, Problem::invalid("the daemon takes no binary frames: send JSON as text"))),
                    Some(Message::Ping(_) | Message::Pong(_)) => continue,
                    Some(Message::Close(_)) | None => return socket.close().await,
                },
            };
            let (reference, handled) = match frame {
                Ok(ClientFrame { reference, message }) => (reference, self.handle(message).await),
                Err((reference, problem)) => (reference, Err(problem)),
            };
            reply = match handled {
                Ok(answer) => {
                    (self.reference, redraw) = (reference.or(self.reference), true);
                    answer.map(|answer| ServerFrame::Answer { reference, answer })
                }
                Err(problem) => Some(ServerFrame::Error { reference, problem }),
            };
        }
    }

    async fn handle(&mut self, message: ClientMessage) -> Result<Option<EditAnswer>, Problem> {
        let now = match message {
            // Like any edit, it starts from the file as it is.
            ClientMessage::StrokeBegin { .. } => self.queue.read_from_disk().await?,
            _ => self.queue.latest().await?,
        };
        match message {
            ClientMessage::Edit { edit } => {
                return self.daemon.maps.edit(&self.queue, edit, &self.actor).await.map(Some);
            }
            ClientMessage::StrokeEnd => return self.pen.end(&self.queue, &self.actor).await.map(Some),
            ClientMessage::StrokeBegin { edit } => block_in_place(|| guarded(|| self.pen.begin(edit, &now)))?,
            ClientMessage::StrokeMove { points } => block_in_place(|| guarded(|| self.pen.draw(&points)))?,
            ClientMessage::StrokeCancel => self.pen.cancel(),
            ClientMessage::Ground { views } => {
                let frame = now.map().map(spawnite_terrain::Map::frame);
                self.ground.get_or_insert_default().watch(views, frame)?;
            }
        }
        Ok(None)
    }

    async fn send_file(&mut self, socket: &mut WebSocket, now: &Snapshot) -> Result<(), Error> {
        if let Some(deltas) = self.follower.deltas(now) {
            for frame in deltas {
                socket.feed(Message::Text(frame)).await?;
            }
        } else {
            let epoch = self.daemon.maps.surroundings.claim.epoch();
            let mut frames = block_in_place(|| self.follower.snapshot(now, &epoch));
            while let Some(frame) = block_in_place(|| frames.next()) {
                socket.send(Message::Text(frame)).await?;
            }
        }
        match self.follower.status(now.obstacle()) {
            Some(status) => socket.feed(Message::Text(encode(&status))).await,
            None => Ok(()),
        }
    }

    async fn send_ground(
        &mut self,
        socket: &mut WebSocket,
        now: &Snapshot,
        redraw: bool,
    ) -> Result<(), Error> {
        let (Some(feed), Some(map)) = (&mut self.ground, now.map()) else { return Ok(()) };
        if self.ground_at.replace(now.edition()) == Some(now.edition()) && !redraw {
            return Ok(());
        }
        let (sea, frames) =
            block_in_place(|| (map.sea(), feed.catch_up(&self.pen.laid_over(map, now.edition()))));
        for frame in frames {
            let message = match frame {
                GroundFrame::Text(frame) => Message::Text(encode(&frame)),
                GroundFrame::Binary(bytes) => Message::Binary(bytes.into()),
            };
            socket.feed(message).await?;
        }
        let close =
            ServerFrame::Ground { revision: now.revision, reference: self.reference, sea: sea.metres() };
        socket.feed(Message::Text(encode(&close))).await
    }
}
