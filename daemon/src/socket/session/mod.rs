//! Reads one client's frames and answers them.

mod sending;

use std::{pin::pin, sync::Arc, time::Duration};

use axum::{
    Error,
    extract::ws::{CloseFrame, Message, WebSocket, close_code},
};
use spawnite_protocol::{
    Problem,
    drafts::Draft,
    edit::{EditAnswer, EditRequest, read_name},
    presence::Peer,
    requests::RequestList,
    socket::{ClientFrame, ClientMessage, ServerFrame, SocketOptions},
    work::WorkEntry,
};
use spawnite_terrain::reads::GroundFeed;
use tokio::{
    sync::{mpsc, watch},
    time,
};

use super::{
    active_stroke::ActiveStroke,
    connection::{Connection, Disconnect},
    follower::Follower,
    map_view::MapView,
    preview::Preview,
};
use crate::{
    maps::{CloseReason, PresenceGuard, Queue, Snapshot, deltas::encode},
    running::Job,
    state::Daemon,
};

/// Quicker work is finished even if its socket has closed, so a client may send an edit and leave.
const LONG_WORK: Duration = Duration::from_secs(1);

pub struct Session {
    daemon: Daemon,
    queue: Arc<Queue>,
    actor: String,
    follower: Follower,
    active_stroke: ActiveStroke,
    preview: Option<Preview>,
    /// None until the client asks for ground.
    ground: Option<GroundFeed>,
    /// The ground last sent.
    ground_at: Option<MapView>,
    draft: Option<String>,
    /// The state of the draft last sent, and what it was read from.
    draft_sent: Option<(MapView, Option<Box<Draft>>)>,
    presence_guard: PresenceGuard,
    /// None until the client asks who else is here.
    peers: Option<watch::Receiver<Vec<Peer>>>,
    /// For an editor: the requests, and the frames meant for it alone.
    as_editor: Option<EditorFeeds>,
    /// The `ref` of the newest frame taken in.
    reference: Option<u64>,
}

type EditorFeeds = (watch::Receiver<Arc<RequestList>>, mpsc::Receiver<ServerFrame>);

/// What a session that had nothing to do is woken by.
enum Event {
    End,
    Snapshot,
    Peers(Vec<Peer>),
    Send(Box<ServerFrame>),
    Heard(Result<Option<Message>, Disconnect>),
}

impl Session {
    pub fn new(daemon: Daemon, queue: Arc<Queue>, options: SocketOptions) -> Result<Self, Problem> {
        let actor = options.actor.map_or(Ok("ws".into()), |name| read_name("actor", name))?;
        let draft = options.draft.map(|name| read_name("draft", name)).transpose()?;
        let same_epoch = options.epoch == Some(daemon.maps.context.lock.epoch());
        let follower = Follower::new(options.grids.unwrap_or_default(), options.since.filter(|_| same_epoch));
        Ok(Self {
            presence_guard: queue.presence.join(&actor, draft.clone()),
            peers: options.presence.filter(|wanted| *wanted).map(|_| queue.presence.listen()),
            as_editor: (options.editor == Some(true))
                .then(|| (daemon.requests().listen(), daemon.editors.join(&actor, queue.name()))),
            draft,
            draft_sent: None,
            daemon,
            queue,
            actor,
            follower,
            active_stroke: ActiveStroke::default(),
            preview: None,
            ground: None,
            ground_at: None,
            reference: None,
        })
    }

    pub async fn run(mut self, socket: WebSocket) {
        let mut connection = Connection::new(socket);
        let lifetime = Arc::clone(&self.daemon.lifetime);
        let _visit = lifetime.visit();
        let farewell = match self.converse(&mut connection).await {
            Ok(()) => CloseFrame {
                code: close_code::AWAY,
                reason: "the daemon is stopping, or the map has gone".into(),
            },
            Err(Disconnect::Silent) => {
                return tracing::debug!("a socket was given up, since its peer had gone silent");
            }
            Err(Disconnect::Failed(error)) => {
                tracing::debug!("a socket ended: {error}");
                CloseFrame {
                    code: close_code::POLICY,
                    reason: "a frame was malformed, or over the limit of 16 MiB".into(),
                }
            }
        };
        let _ = connection.send(Message::Close(Some(farewell))).await;
    }

    async fn converse(&mut self, connection: &mut Connection) -> Result<(), Disconnect> {
        let (mut snapshots, lifetime) = (self.queue.subscribe(), Arc::clone(&self.daemon.lifetime));
        self.queue.read().await.map_err(failed)?;
        let (mut reply, mut redraw) = (None, false);
        loop {
            snapshots.mark_unchanged();
            let now = self.queue.latest().await.map_err(failed)?;
            self.send_file(connection, &now).await?;
            self.move_preview(connection, &now).await?;
            self.send_ground(connection, &now, std::mem::take(&mut redraw)).await?;
            self.send_draft(connection, &now).await?;
            if let Some(reply) = reply.take() {
                connection.feed(Message::Text(encode(&reply))).await?;
            }
            if let Some(close_reason) = &now.close_reason {
                let renamed_to =
                    if let CloseReason::Renamed(name) = close_reason { Some(name.to_string()) } else { None };
                return connection.send(Message::Text(encode(&ServerFrame::Gone { renamed_to }))).await;
            }
            connection.flush().await?;
            // The old snapshot must not be kept alive through a long silence.
            drop(now);

            let event = tokio::select! {
                () = lifetime.stopped() => Event::End,
                changed = snapshots.changed() => changed.map_or(Event::End, |()| Event::Snapshot),
                Some(peers) = next_peers(&mut self.peers) => Event::Peers(peers),
                Some(frame) = next_for_editor(&mut self.as_editor) => Event::Send(Box::new(frame)),
                heard = connection.listen() => Event::Heard(heard),
            };
            let heard = match event {
                Event::End => return Ok(()),
                Event::Snapshot => continue,
                Event::Peers(peers) => {
                    connection
                        .feed(Message::Text(encode(&ServerFrame::Presence {
                            you: self.presence_guard.id,
                            peers,
                        })))
                        .await?;
                    continue;
                }
                Event::Send(frame) => {
                    connection.feed(Message::Text(encode(&frame))).await?;
                    continue;
                }
                Event::Heard(heard) => heard?,
            };
            let frame = match heard {
                Some(Message::Text(text)) => ClientFrame::read(&text),
                Some(Message::Binary(_)) => {
                    Err((None, Problem::invalid("the daemon takes no binary frames: send JSON as text")))
                }
                Some(Message::Ping(_) | Message::Pong(_)) => continue,
                Some(Message::Close(_)) => return connection.close().await,
                None => {
                    connection.ping().await?;
                    continue;
                }
            };
            let (reference, handled) = match frame {
                // A cursor changes no ground, and so is not answered by any.
                Ok(ClientFrame { message: ClientMessage::Cursor(cursor), .. }) => {
                    self.presence_guard.point(cursor);
                    self.peers.get_or_insert_with(|| self.queue.presence.listen());
                    continue;
                }
                Ok(ClientFrame { reference, message: message @ ClientMessage::StrokeEnd }) => {
                    // What a person has drawn is saved whether or not they stay.
                    (reference, self.enter("Save a stroke").scope(self.handle(message)).await)
                }
                Ok(ClientFrame { reference, message }) => {
                    let job = self.enter(summary(&message));
                    (reference, attend(connection, &job, self.handle(message)).await?)
                }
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
        if let ClientMessage::StrokeBegin { edit }
        | ClientMessage::StrokeSwitch { edit }
        | ClientMessage::Preview { edit: Some(edit) } = &message
            && edit.picture.is_some()
        {
            return Err(Problem::invalid("only an edit frame is answered with a picture: leave picture out"));
        }
        let ends_a_preview = matches!(
            message,
            ClientMessage::Edit { .. } | ClientMessage::StrokeBegin { .. } | ClientMessage::Preview { .. }
        );
        if ends_a_preview && self.preview.take().is_some() {
            // The ground is drawn again even if this frame is refused.
            self.ground_at = None;
        }
        match message {
            ClientMessage::Edit { edit } => {
                return self
                    .daemon
                    .maps
                    .edit(&self.queue, self.in_own_draft(edit), &self.actor)
                    .await
                    .map(|written| Some(written.answer));
            }
            ClientMessage::StrokeEnd => {
                return self.active_stroke.end(&self.daemon.maps, &self.queue, &self.actor).await.map(Some);
            }
            ClientMessage::StrokeBegin { edit } => {
                let edit = self.daemon.maps.with_game_files(self.in_own_draft(edit)).await?;
                self.active_stroke.begin(edit, &now).await?
            }
            ClientMessage::StrokeSwitch { edit } => {
                let edit = self.daemon.maps.with_game_files(edit).await?;
                self.active_stroke.switch(edit).await?
            }
            ClientMessage::Preview { edit: None } => {}
            ClientMessage::Preview { .. } if self.active_stroke.draft().is_some() => {
                return Err(Problem::invalid(
                    "a stroke is open: send stroke-end or stroke-cancel before a preview",
                ));
            }
            ClientMessage::Preview { edit: Some(edit) } => {
                let edit = self.daemon.maps.with_game_files(edit).await?;
                let (preview, answer) = Preview::new(edit, &now, self.draft.as_deref()).await?;
                self.preview = Some(preview);
                return Ok(Some(answer));
            }
            ClientMessage::StrokeMove { points } => self.active_stroke.draw(points).await?,
            ClientMessage::Cursor(cursor) => self.presence_guard.point(cursor),
            ClientMessage::StrokeCancel => self.active_stroke.cancel(),
            ClientMessage::Ground { views } => {
                let spec = now.map().map(spawnite_terrain::Map::grid_spec);
                self.ground.get_or_insert_default().watch(views, spec)?;
            }
        }
        Ok(None)
    }

    fn enter(&self, what: &str) -> Arc<Job> {
        let (what, map, actor) = (what.into(), self.queue.name().into(), self.actor.clone());
        self.daemon.running.enter(WorkEntry { what, map, actor, ..WorkEntry::default() })
    }

    /// Runs a preview again if the ground under it has changed.
    async fn move_preview(
        &mut self,
        connection: &mut Connection,
        now: &Arc<Snapshot>,
    ) -> Result<(), Disconnect> {
        let map_view = MapView::of(now, self.draft.as_deref());
        if self.ground.is_none() || self.preview.as_ref().is_none_or(|preview| preview.is_over(&map_view)) {
            return Ok(());
        }
        let job = self.enter(PREVIEWING);
        match &mut self.preview {
            Some(preview) => attend(connection, &job, preview.move_to(now, map_view)).await,
            None => Ok(()),
        }
    }

    fn in_own_draft(&self, mut edit: EditRequest) -> EditRequest {
        edit.options.draft = edit.options.draft.or_else(|| self.draft.clone());
        edit
    }
}

const PREVIEWING: &str = "Preview an edit";

fn summary(message: &ClientMessage) -> &'static str {
    match message {
        ClientMessage::Edit { .. } => "Edit the ground",
        ClientMessage::Preview { .. } => PREVIEWING,
        ClientMessage::Ground { .. } => "Watch the ground",
        _ => "Draw a stroke",
    }
}

/// Does a frame's work, and cancels it if it is long and the peer hangs up.
async fn attend<T>(
    connection: &mut Connection,
    job: &Arc<Job>,
    work: impl Future<Output = T>,
) -> Result<T, Disconnect> {
    let mut work = pin!(job.scope(work));
    if let Ok(done) = time::timeout(LONG_WORK, &mut work).await {
        return Ok(done);
    }
    tokio::select! {
        done = &mut work => return Ok(done),
        () = connection.hung_up() => job.cancel(),
    }
    work.await;
    Err(Disconnect::Silent)
}

/// Waits for the presence to change. None at once for a client that has not asked for it.
async fn next_peers(peers: &mut Option<watch::Receiver<Vec<Peer>>>) -> Option<Vec<Peer>> {
    let peers = peers.as_mut()?;
    peers.changed().await.ok()?;
    Some(peers.borrow_and_update().clone())
}

/// None at once for a client that is no editor.
async fn next_for_editor(feeds: &mut Option<EditorFeeds>) -> Option<ServerFrame> {
    let (list, frames) = feeds.as_mut()?;
    tokio::select! {
        Ok(()) = list.changed() => {
            let RequestList { requests, agents } = RequestList::clone(&list.borrow_and_update());
            Some(ServerFrame::Requests { requests, agents })
        }
        frame = frames.recv() => frame,
    }
}

fn failed(problem: Problem) -> Disconnect {
    Disconnect::Failed(Error::new(problem))
}
