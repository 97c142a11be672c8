use serde_json::{Value, json};
use tungstenite::Message;

use super::{
    Result,
    daemon::Client,
    socket::{self, Socket},
};

const HEADER_BYTES: usize = 12;

/// A socket that holds the whole ground in full detail, on every channel.
pub struct Subscriber {
    socket: Socket,
    /// The channel and the samples of each binary frame since the first ground was whole.
    pub updates: Vec<(u8, Vec<u8>)>,
}

impl Subscriber {
    pub fn views() -> Value {
        json!([{ "level": 0, "channels": ["heights", "materials", "scatter", "props"] }])
    }

    pub fn open(client: &Client) -> Result<Self> {
        Self::open_with(client, "", Self::views())
    }

    /// `options` go on the end of the query string.
    pub fn open_with(client: &Client, options: &str, views: Value) -> Result<Self> {
        let socket = socket::open(&format!("{}/ws?grids=none{options}", client.map_url))?;
        let mut subscriber = Self { socket, updates: Vec::new() };
        subscriber.ask(json!({ "type": "ground", "views": views }), "ground")?;
        subscriber.updates.clear();
        Ok(subscriber)
    }

    /// Returns at the answer, which follows the synced file, the delta and the ground.
    pub fn edit(&mut self, edit: Value) -> Result<()> {
        let reply = self.ask(json!({ "type": "edit", "edit": edit }), "answer")?;
        match reply["answer"]["summary"].as_str() {
            Some(summary) if !summary.starts_with("changed nothing") => Ok(()),
            _ => Err(format!("an edit did no work: {reply}").into()),
        }
    }

    pub fn ask(&mut self, frame: Value, wanted: &str) -> Result<Value> {
        self.socket.send(Message::text(frame.to_string()))?;
        loop {
            match self.socket.read()? {
                Message::Binary(bytes) => self.updates.push((bytes[0], bytes[HEADER_BYTES..].to_vec())),
                Message::Text(text) => match serde_json::from_str::<Value>(&text)? {
                    reply if reply["type"] == wanted => return Ok(reply),
                    reply if reply["type"] == "error" => return Err(reply.to_string().into()),
                    _ => {}
                },
                _ => {}
            }
        }
    }
}
