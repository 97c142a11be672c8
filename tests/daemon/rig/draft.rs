use serde_json::{Value, json};

use super::{Daemon, Reply, Socket, with};

/// A draft on `field`, worked on by the actor of the same name.
#[derive(Clone, Copy)]
pub struct Draft<'a>(pub &'a Daemon, pub &'a str);

impl Draft<'_> {
    pub fn try_edit(self, edit: Value) -> Reply {
        self.0.edit(with(edit, json!({ "draft": self.1, "actor": self.1 })))
    }

    #[track_caller]
    pub fn edit(self, edit: Value) -> Value {
        self.try_edit(edit).ok()
    }

    /// `action` is save, undo, redo, reset, reload or take.
    pub fn ask(self, action: &str, options: Value) -> Reply {
        let path = format!("/maps/field/drafts/{}/{action}", self.1);
        self.0.post(&path, with(json!({ "actor": self.1 }), options))
    }

    #[track_caller]
    pub fn run(self, action: &str) -> Value {
        self.ask(action, json!({})).ok()
    }

    pub fn save(self) -> Reply {
        self.ask("save", json!({}))
    }

    #[track_caller]
    pub fn state(self) -> Value {
        self.0.read(&format!("drafts/{}", self.1))
    }

    #[track_caller]
    pub fn query(self, x: i32, z: i32) -> Value {
        self.0.read(&format!("query?at={x},{z}&draft={}", self.1))
    }

    #[track_caller]
    pub fn height(self, x: i32, z: i32) -> f64 {
        self.query(x, z)["height"].as_f64().unwrap()
    }

    /// The actors that it conflicts with.
    #[track_caller]
    pub fn rivals(self) -> Value {
        self.state()["conflicts"].as_array().unwrap().iter().map(|it| it["actor"].clone()).collect()
    }

    pub fn open(self) -> Socket {
        let mut socket = Socket::open(self.0, &format!("/maps/field/ws?draft={0}&actor={0}", self.1));
        socket.next("snapshot");
        socket
    }
}

pub fn by(actor: &str, edit: Value) -> Value {
    with(edit, json!({ "actor": actor }))
}

pub fn fill(x: i32, z: i32, material: &str) -> Value {
    json!({ "tool": "fill", "rect": [[x, z], [x + 2, z + 2]], "material": material })
}
