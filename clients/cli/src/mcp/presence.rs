//! Telling the daemon that an agent is connected, so that the editor can say so.

use std::{
    sync::{Mutex, PoisonError},
    time::Duration,
};

use rmcp::{
    Peer, RoleServer,
    model::{PingRequest, ServerRequest},
    service::RequestContext,
};
use tokio::{
    task::{JoinHandle, spawn_blocking},
    time::{sleep, timeout},
};

use super::caller::{is_over_http, is_stateless};
use crate::{daemon::Target, requests::inbox};

/// Well inside the minute that the daemon remembers an agent for, since the daemon may start after the agent.
const HEARTBEAT: Duration = Duration::from_secs(10);

/// One connection's announcements, which end with it.
#[derive(Default)]
pub struct Presence(Mutex<Option<JoinHandle<()>>>);

impl Presence {
    /// Call it at each sign of life.
    pub fn renew(&self, target: &Target, actor: &str, context: &RequestContext<RoleServer>) {
        let (target, actor) = (target.clone(), actor.to_owned());
        if is_over_http(context) && is_stateless(context) {
            return drop(tokio::spawn(announce(target, actor)));
        }
        // A session outlives a client that leaves without a word, as a process on stdio does not.
        let doubted = is_over_http(context).then(|| context.peer.clone());
        let mut task = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if task.as_ref().is_none_or(JoinHandle::is_finished) {
            *task = Some(tokio::spawn(keep_announcing(target, actor, doubted)));
        }
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        self.0.get_mut().into_iter().flatten().for_each(|task| task.abort());
    }
}

/// It starts no daemon: with none, there is no editor to tell.
async fn announce(target: Target, actor: String) {
    let _ = spawn_blocking(move || inbox::announce(&target.find().ok()??.connection, &actor).ok()).await;
}

/// A `doubted` client must answer a ping each time.
async fn keep_announcing(target: Target, actor: String, doubted: Option<Peer<RoleServer>>) {
    loop {
        announce(target.clone(), actor.clone()).await;
        sleep(HEARTBEAT).await;
        if let Some(client) = &doubted {
            let ping = client.send_request(ServerRequest::PingRequest(PingRequest::default()));
            if !matches!(timeout(HEARTBEAT, ping).await, Ok(Ok(_))) {
                return;
            }
        }
    }
}
