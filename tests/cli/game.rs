//! A game in a temporary folder, and the commands run in it.

use std::{
    fs,
    io::Write,
    net::TcpStream,
    path::{Path, PathBuf},
    process::{Command, Output, Stdio},
    time::Duration,
};

use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::WebSocket;

pub const SPAWNITE: &str = env!("CARGO_BIN_EXE_spawnite");
pub const SPAWNITED: &str = env!("CARGO_BIN_EXE_spawnited");

/// Stops its daemon when dropped.
pub struct Game(TempDir);

impl Game {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With one map, `field`: 64 m, flat at 0.
    pub fn flat() -> Self {
        let game = Self::empty();
        game.write("src/maps/field.json", "{\n    \"size\": 64\n}\n");
        game
    }

    pub fn path(&self) -> PathBuf {
        self.0.path().canonicalize().unwrap()
    }

    pub fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        let path = self.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path().join(file)).unwrap()
    }

    pub fn has(&self, file: &str) -> bool {
        self.path().join(file).exists()
    }

    /// `line` is split at spaces.
    pub fn command(&self, program: impl AsRef<Path>, line: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(line.split_whitespace()).current_dir(self.0.path()).env("SPAWNITE_PORT", "0");
        command.env_remove("SPAWNITE_TOKEN");
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        Ran::of(&mut self.command(SPAWNITE, line))
    }

    pub fn run_with_input(&self, line: &str, input: &str) -> Ran {
        let mut command = self.command(SPAWNITE, line);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap().into()
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        self.run(&format!("{line} --json")).exits(0).json()
    }

    #[track_caller]
    pub fn height(&self, at: &str) -> f64 {
        self.json(&format!("map query --at {at}"))["height"].as_f64().unwrap()
    }

    /// Starts the daemon if need be.
    pub fn url(&self) -> String {
        self.run("map list").exits(0);
        self.json("status")["url"].as_str().unwrap().to_owned()
    }

    pub fn follow(&self, map: &str) -> Follower {
        let address = self.url().replace("http://", "");
        let stream = TcpStream::connect(&address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        let (socket, _) = tungstenite::client(format!("ws://{address}/maps/{map}/ws"), stream).unwrap();
        let mut follower = Follower(socket);
        follower.next("snapshot");
        follower
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        let _ = self.command(SPAWNITE, "stop --game .").output();
    }
}

/// Another client, which sees each commit.
pub struct Follower(WebSocket<TcpStream>);

impl Follower {
    #[track_caller]
    pub fn edit(&mut self, edit: &Value) {
        self.send(&json!({ "type": "edit", "edit": edit }));
        self.next("answer");
    }

    pub fn send(&mut self, frame: &Value) {
        self.0.send(frame.to_string().into()).unwrap();
    }

    pub fn next(&mut self, kind: &str) -> Value {
        loop {
            let frame: Value =
                serde_json::from_slice(&self.0.read().unwrap().into_data()).unwrap_or_default();
            assert_ne!(frame["type"], "error", "{frame}");
            if frame["type"] == kind {
                return frame;
            }
        }
    }
}

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{self:#?}");
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no {text:?} on stdout of {self:#?}");
        self
    }

    #[track_caller]
    pub fn complains(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} on stderr of {self:#?}");
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}
