use parking_lot::Mutex;
use spawnite_protocol::socket::ServerFrame;
use tokio::sync::mpsc;

/// The editors that are open on any of the game's maps, oldest first.
#[derive(Default)]
pub struct Editors(Mutex<Vec<Editor>>);

#[derive(Clone)]
pub struct Editor {
    pub actor: String,
    pub map: String,
    frames: mpsc::Sender<ServerFrame>,
}

impl Editors {
    /// It is on the list until what this gives is dropped.
    pub fn join(&self, actor: &str, map: &str) -> mpsc::Receiver<ServerFrame> {
        let (frames, heard) = mpsc::channel(8);
        let mut editors = self.0.lock();
        editors.retain(|editor| !editor.frames.is_closed());
        editors.push(Editor { actor: actor.into(), map: map.into(), frames });
        heard
    }

    /// The newest on a map, or else the newest of all.
    pub fn choose(&self, map: Option<&str>) -> Option<Editor> {
        let editors = self.0.lock();
        let open = editors.iter().filter(|editor| !editor.frames.is_closed());
        open.max_by_key(|editor| Some(&*editor.map) == map).cloned()
    }
}

impl Editor {
    /// False if it has gone, or is not listening.
    pub fn send(&self, frame: ServerFrame) -> bool {
        self.frames.try_send(frame).is_ok()
    }
}
