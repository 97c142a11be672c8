//! Brings a client up to date: the map's file, its draft and its ground.

use axum::extract::ws::Message;
use spawnite_protocol::socket::ServerFrame;
use spawnite_terrain::reads::GroundFrame;

use super::Session;
use crate::{
    maps::{Snapshot, deltas::encode},
    socket::{
        connection::{Connection, Disconnect},
        map_view::MapView,
    },
    thread_pools::in_place,
};

impl Session {
    pub(super) async fn send_draft(
        &mut self,
        connection: &mut Connection,
        now: &Snapshot,
    ) -> Result<(), Disconnect> {
        let map_view = MapView::of(now, self.draft.as_deref());
        if self.draft.is_none() || self.draft_sent.as_ref().is_some_and(|(sent_for, _)| *sent_for == map_view)
        {
            return Ok(());
        }
        let draft = map_view
            .draft
            .as_ref()
            .map(|view| in_place(|| Box::new(now.draft_response(view, &self.queue.presence))));
        match self.draft_sent.replace((map_view, draft.clone())) {
            Some((_, sent)) if sent == draft => Ok(()),
            _ => connection.feed(Message::Text(encode(&ServerFrame::Draft { draft }))).await,
        }
    }

    pub(super) async fn send_file(
        &mut self,
        connection: &mut Connection,
        now: &Snapshot,
    ) -> Result<(), Disconnect> {
        if let Some(deltas) = self.follower.deltas(now) {
            for frame in deltas {
                connection.feed(Message::Text(frame)).await?;
            }
        } else {
            let epoch = self.daemon.maps.context.lock.epoch();
            let mut frames = in_place(|| self.follower.snapshot(now, &epoch));
            while let Some(frame) = in_place(|| frames.next()) {
                connection.send(Message::Text(frame)).await?;
            }
        }
        match self.follower.status(now.obstacle()) {
            Some(status) => connection.feed(Message::Text(encode(&status))).await,
            None => Ok(()),
        }
    }

    pub(super) async fn send_ground(
        &mut self,
        connection: &mut Connection,
        now: &Snapshot,
        redraw: bool,
    ) -> Result<(), Disconnect> {
        let (Some(feed), Some(map)) = (&mut self.ground, now.map()) else { return Ok(()) };
        let map_view = MapView::of(now, self.active_stroke.draft().unwrap_or(self.draft.as_deref()));
        if self.ground_at.replace(map_view.clone()).as_ref() == Some(&map_view) && !redraw {
            return Ok(());
        }
        let is_drawing = self.active_stroke.draft().is_some();
        let (shown, sea, heights) = in_place(|| {
            // A draft that no longer fits the map shows the map alone, and its frame says why.
            let map = map_view.map(map).unwrap_or(map);
            let shown = match &self.preview {
                Some(preview) => preview.shown.as_ref().unwrap_or(map).clone(),
                None => self.active_stroke.applied_to(map, &map_view),
            };
            let (sea, heights) =
                (shown.sea().metres(), is_drawing.then(|| feed.heights_ahead(&shown)).flatten());
            (shown, sea, heights)
        });
        let close = |reference, more| ServerFrame::Ground { revision: now.revision, reference, sea, more };
        if let Some(heights) = heights {
            feed_ground(connection, heights, close(None, true)).await?;
            connection.flush().await?;
        }
        feed_ground(connection, in_place(|| feed.catch_up(&shown)), close(self.reference, false)).await
    }
}

async fn feed_ground(
    connection: &mut Connection,
    frames: Vec<GroundFrame>,
    close: ServerFrame,
) -> Result<(), Disconnect> {
    for frame in frames {
        let message = match frame {
            GroundFrame::Text(frame) => Message::Text(encode(&frame)),
            GroundFrame::Binary(bytes) => Message::Binary(bytes.into()),
        };
        connection.feed(message).await?;
    }
    connection.feed(Message::Text(encode(&close))).await
}
