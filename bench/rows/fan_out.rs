//! A delta's way to its subscribers, from the commit until the last of them has it.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde_json::json;
use tungstenite::Message;

use super::commit::EDIT;
use crate::harness::{
    Result,
    daemon::Daemon,
    maps,
    node::{self, Node},
    rounds::{Contender, Rounds},
    socket::{self, Socket},
    table::Row,
};

pub fn deltas() -> Result<Vec<Row>> {
    node::install_packages()?;
    let rows = [1, 16, 100].into_iter().map(to_subscribers).collect::<Result<Vec<_>>>()?;
    Ok(rows.into_iter().flatten().collect())
}

fn to_subscribers(count: usize) -> Result<[Row; 2]> {
    let daemon = Daemon::start_logging(
        &maps::bytes(&maps::untouched(256)?),
        "info,spawnite_daemon::maps::worker=debug",
    )?;
    let client = daemon.client()?;
    // The first edit also writes the block's header.
    client.edit(EDIT)?;
    let mut ours = Audience::gather(&format!("{}/ws", client.map_url), count, true)?;
    client.edit(EDIT)?;
    let delta = ours.hear()?.1;

    let commit = Box::new(|| {
        let (heard, answer) = std::thread::scope(|scope| {
            let answer = scope.spawn(|| client.edit(EDIT).map_err(|error| error.to_string()));
            (ours.hear(), answer.join())
        });
        answer.map_err(|_| "the edit panicked")??;
        Ok(heard?.0.duration_since(daemon.committed_at()?)?)
    });
    let sides = vec![commit, baseline("relay", count, delta.clone())?, baseline("yjs", count, delta)?];
    let times = Rounds { count: 30, runs: 5 }.interleave(sides)?;
    let [ours, relay, yjs] = [0, 1, 2].map(|side| times[side].median());
    let work = format!("a delta to {count} subscriber{}", if count == 1 { "" } else { "s" });
    Ok([
        Row::cost(&work, ours, ("ws relay", relay)).target(1.25),
        Row::speed(&work, ours, ("y-websocket", yjs)).target(1.0),
    ])
}

fn baseline<'a>(server: &str, count: usize, delta: Message) -> Result<Contender<'a>> {
    let mut node = Node::start("fan-out.mjs")?;
    let url = node.call(server, json!(null))?.as_str().ok_or("Node gave no address")?.to_owned();
    let mut audience = Audience::gather(&format!("{url}/map"), count, server == "yjs")?;
    let mut sender = socket::open(&format!("{url}/sender"))?;
    Ok(Box::new(move || {
        // As long as a commit takes, so that the subscribers are as soundly asleep as the daemon's.
        std::thread::sleep(Duration::from_millis(1));
        sender.send(delta.clone())?;
        let (heard, message) = audience.hear()?;
        if message.len() < delta.len() {
            return Err("a baseline sent less than the delta holds".into());
        }
        let committed = node.call("committedAt", json!(null))?.as_f64().ok_or("Node gave no time")?;
        Ok(heard.duration_since(UNIX_EPOCH + Duration::from_secs_f64(committed / 1000.0))?)
    }))
}

struct Audience(Vec<Socket>);

impl Audience {
    fn gather(url: &str, count: usize, is_greeted: bool) -> Result<Self> {
        let mut audience = Self((0..count).map(|_| socket::open(url)).collect::<Result<_>>()?);
        if is_greeted {
            audience.hear()?;
        }
        Ok(audience)
    }

    /// Reads a frame from each socket, and says when the last had come.
    fn hear(&mut self) -> Result<(SystemTime, Message)> {
        let mut messages = self.0.iter_mut().map(socket::next_frame).collect::<Result<Vec<_>>>()?;
        let heard = SystemTime::now();
        messages.dedup();
        let [message] = messages.try_into().map_err(|_| "the subscribers were sent different frames")?;
        Ok((heard, message))
    }
}
