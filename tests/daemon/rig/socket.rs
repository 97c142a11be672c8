use std::{collections::BTreeMap, net::TcpStream};

use serde_json::{Value, json};
use tungstenite::{Error, HandshakeError, Message, WebSocket, client::IntoClientRequest};

use super::{Daemon, Game, MIB, Mirror, Reply, Surface, values, with};

/// A client that takes in every frame that it reads.
pub struct Socket {
    pub wire: WebSocket<TcpStream>,
    pub mirror: Mirror,
    /// Every text frame so far.
    pub frames: Vec<Value>,
    /// Each level's heights, north row first. Those never sent are NaN.
    pub ground: BTreeMap<u8, Vec<f32>>,
    pub heights_received: usize,
    pub surface: Surface,
    cells: usize,
    last_ref: u64,
}

impl Socket {
    pub fn open(daemon: &Daemon, path: &str) -> Self {
        Self::try_open(daemon, path, &[]).unwrap_or_else(|reply| panic!("refused: {}", reply.text()))
    }

    pub fn try_open(
        daemon: &Daemon,
        path: &str,
        headers: &[(&'static str, &str)],
    ) -> Result<Self, Box<Reply>> {
        let mut request = format!("ws://{}{path}", daemon.host).into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        match tungstenite::client(request, daemon.connect()) {
            Ok((wire, _)) => Ok(Self {
                wire,
                mirror: Mirror::default(),
                frames: Vec::new(),
                ground: BTreeMap::new(),
                heights_received: 0,
                surface: Surface::default(),
                cells: 0,
                last_ref: 0,
            }),
            Err(HandshakeError::Failure(Error::Http(response))) => {
                let (head, body) = response.into_parts();
                Err(Reply { status: head.status.as_u16(), headers: head.headers, body: body.unwrap() }.into())
            }
            Err(error) => panic!("{error}"),
        }
    }

    /// Comes back to `field` with an earlier socket's mirror.
    pub fn resume(daemon: &Daemon, mirror: &Mirror) -> Self {
        let path = format!("/maps/field/ws?since={}&epoch={}", mirror.revision, mirror.epoch);
        Self { mirror: mirror.clone(), ..Self::open(daemon, &path) }
    }

    /// Returns the `ref` that it gave the frame.
    pub fn send(&mut self, frame: Value) -> u64 {
        self.last_ref += 1;
        self.wire.send(Message::text(with(frame, json!({ "ref": self.last_ref })).to_string())).unwrap();
        self.last_ref
    }

    /// Sends a frame, and reads on to the reply of a type. Another reply fails the test.
    #[track_caller]
    pub fn ask(&mut self, frame: Value, kind: &str) -> Value {
        let reference = self.send(frame);
        let reply = self.until(|it| it["ref"] == reference && (it["type"] == kind || it["type"] != "ground"));
        assert_eq!(reply["type"], kind, "{reply}");
        reply
    }

    /// Reads all that the daemon has for this socket now: the error for a frame of no type comes after it.
    pub fn catch_up(&mut self) -> &mut Self {
        self.ask(json!({}), "error");
        self.frames.pop();
        self
    }

    /// Subscribes to the whole ground, on every channel.
    pub fn watch_all(&mut self, level: u8) -> &mut Self {
        let view = json!({ "level": level, "channels": ["heights", "materials", "scatter", "props"] });
        self.ask(json!({ "type": "ground", "views": [view] }), "ground");
        self
    }

    pub fn next(&mut self, kind: &str) -> Value {
        self.until(|frame| frame["type"] == kind)
    }

    pub fn until(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.wire.read().expect("the frame never came");
            assert!(message.len() <= MIB, "a frame of {} bytes", message.len());
            match message {
                Message::Binary(bytes) if bytes[0] == 1 => self.take_heights(&bytes),
                Message::Binary(bytes) => self.surface.take_binary(&bytes),
                Message::Text(text) => {
                    let frame: Value = serde_json::from_str(&text).unwrap();
                    self.take(&frame);
                    if is_wanted(&frame) {
                        return frame;
                    }
                }
                _ => {}
            }
        }
    }

    pub fn seen(&self, kind: &str) -> Vec<&Value> {
        self.frames.iter().filter(|frame| frame["type"] == kind).collect()
    }

    pub fn revisions_seen(&self) -> Vec<u64> {
        let whole = self.seen("delta").into_iter().filter(|delta| delta["more"] != true);
        whole.map(|delta| delta["revision"].as_u64().unwrap()).collect()
    }

    #[track_caller]
    pub fn assert_mirrors(&mut self, daemon: &Daemon, game: &Game) {
        // Check waits for a changed file to load, however long that takes.
        let revision = daemon.get("/maps/field/check").ok()["revision"].clone();
        let Mirror { map, revision: held, is_partial, .. } = &self.catch_up().mirror;
        assert!(revision == *held && !is_partial, "the mirror is at {held}, and the map at {revision}");
        let (map, file) = match game.json("field") {
            file if file["regionFiles"] == true => (super::by_name(map.clone()), game.assembled()),
            file => (values(map.clone()), values(file)),
        };
        assert!(
            map == file,
            "the mirror\n{:.2000}\nis not the file\n{:.2000}",
            map.to_string(),
            file.to_string()
        );
    }

    fn take(&mut self, frame: &Value) {
        match frame["type"].as_str().unwrap() {
            "snapshot" | "delta" => self.mirror.apply(frame),
            "ground-grid" => {
                (self.cells, self.ground) = (frame["cells"].as_u64().unwrap() as usize, BTreeMap::new())
            }
            _ => {}
        }
        self.surface.take_text(frame);
        self.frames.push(frame.clone());
    }

    fn take_heights(&mut self, bytes: &[u8]) {
        let [left, top, width, height] =
            [4, 6, 8, 10].map(|at| usize::from(u16::from_le_bytes([bytes[at], bytes[at + 1]])));
        assert_eq!(bytes.len(), 12 + width * height * 4);
        let side = self.cells.div_ceil(1 << bytes[1]) + 1;
        assert!(left + width <= side && top + height <= side);
        let level = self.ground.entry(bytes[1]).or_insert_with(|| vec![f32::NAN; side * side]);
        for (index, sample) in bytes[12..].chunks(4).enumerate() {
            level[(top + index / width) * side + left + index % width] =
                f32::from_le_bytes(sample.try_into().unwrap());
        }
        self.heights_received += width * height;
    }
}
