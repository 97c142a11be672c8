use std::{
    fs,
    io::Write,
    net::TcpStream,
    process::{Child, Command, ExitStatus, Stdio},
    thread,
};

use serde_json::Value;
use tempfile::NamedTempFile;
use ureq::{Agent, http::Request};

use super::{Game, PATIENCE, Reply, Socket, eventually};

pub const SPAWNITED: &str = env!("CARGO_BIN_EXE_spawnited");

/// A running daemon, which is killed when this is dropped.
pub struct Daemon {
    process: Child,
    output: NamedTempFile,
    agent: Agent,
    /// Such as `127.0.0.1:40123`.
    pub host: String,
}

impl Daemon {
    pub fn start(game: &Game, command: Command) -> Self {
        let mut daemon = Self::spawn(command);
        eventually("the daemon listens", || {
            assert_eq!(daemon.process.try_wait().unwrap(), None);
            let address = game.address();
            daemon.host = address["url"].as_str().unwrap_or_default().replace("http://", "");
            address["pid"] == daemon.pid()
        });
        daemon
    }

    /// Does not wait for it to listen.
    pub fn spawn(mut command: Command) -> Self {
        let output = NamedTempFile::new().unwrap();
        let log = || output.as_file().try_clone().unwrap();
        let process = command.stdin(Stdio::null()).stdout(log()).stderr(log()).spawn().unwrap();
        let config = Agent::config_builder().proxy(None).http_status_as_error(false);
        let agent = config.timeout_global(Some(PATIENCE)).build().new_agent();
        Self { process, output, agent, host: String::new() }
    }

    pub fn pid(&self) -> u32 {
        self.process.id()
    }

    /// All that it has printed and logged.
    pub fn output(&self) -> String {
        fs::read_to_string(self.output.path()).unwrap()
    }

    pub fn signal(&self, name: &str) {
        let kill = Command::new("sh").arg("-c").arg(format!("kill -s {name} {}", self.pid())).status();
        assert!(kill.unwrap().success());
    }

    pub fn has_exited(&mut self) -> bool {
        self.process.try_wait().unwrap().is_some()
    }

    #[track_caller]
    pub fn exit(&mut self) -> ExitStatus {
        eventually("the daemon exits", || self.has_exited());
        self.process.wait().unwrap()
    }

    #[track_caller]
    pub fn stop(mut self) {
        self.signal("TERM");
        assert!(self.exit().success());
    }

    pub fn request(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &str) -> Reply {
        let request = Request::builder().method(method).uri(format!("http://{}{path}", self.host));
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        let response = match body {
            "" if method != "POST" => self.agent.run(request.body(()).unwrap()),
            body => self.agent.run(request.body(body).unwrap()),
        };
        response.unwrap().into()
    }

    pub fn get(&self, path: &str) -> Reply {
        self.request("GET", path, &[], "")
    }

    pub fn post(&self, path: &str, body: impl ToString) -> Reply {
        self.request("POST", path, &[], &body.to_string())
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        stream
    }

    /// Sends a POST just as it is given, and leaves its reply to be read. `rest` follows the Host line.
    pub fn send(&self, path: &str, rest: &str) -> TcpStream {
        let mut stream = self.connect();
        stream
            .write_all(format!("POST {path} HTTP/1.1\r\nHost: {}\r\n{rest}", self.host).as_bytes())
            .unwrap();
        stream
    }

    /// Sends an edit to `field`.
    pub fn edit(&self, edit: Value) -> Reply {
        self.post("/maps/field/terrain", edit)
    }

    #[track_caller]
    pub fn describe(&self) -> Value {
        self.get("/maps/field").ok()
    }

    #[track_caller]
    pub fn revision(&self) -> u64 {
        self.describe()["revision"].as_u64().unwrap()
    }

    #[track_caller]
    pub fn height(&self, x: i32, z: i32) -> f64 {
        self.get(&format!("/maps/field/query?at={x},{z}")).ok()["height"].as_f64().unwrap()
    }

    /// A read of `field`, such as `scatter?family=tree`.
    #[track_caller]
    pub fn read(&self, what: &str) -> Value {
        self.get(&format!("/maps/field/{what}")).ok()
    }

    /// A material's settings on a map, or null.
    #[track_caller]
    pub fn material(&self, map: &str, name: &str) -> Value {
        let list = self.get(&format!("/maps/{map}/materials")).ok();
        list["materials"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["name"] == name)
            .cloned()
            .unwrap_or_default()
    }

    /// What check finds in `field`, each as `severity code: detail`.
    #[track_caller]
    pub fn findings(&self) -> Vec<String> {
        let line = |it: &Value| {
            let [severity, code, detail] =
                ["severity", "code", "detail"].map(|key| it[key].as_str().unwrap());
            format!("{severity} {code}: {detail}")
        };
        self.read("check")["problems"].as_array().unwrap().iter().map(line).collect()
    }

    /// The export of `field`.
    pub fn heights(&self) -> Vec<f32> {
        let export = self.get("/maps/field/export/r32");
        assert_eq!(export.status, 200);
        export.body.chunks(4).map(|bytes| f32::from_le_bytes(bytes.try_into().unwrap())).collect()
    }

    /// A socket on `field` that has had its snapshot.
    pub fn follow(&self) -> Socket {
        let mut socket = Socket::open(self, "/maps/field/ws");
        socket.next("snapshot");
        socket
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
        if thread::panicking() {
            let output = self.output();
            output
                .lines()
                .skip(output.lines().count().saturating_sub(20))
                .for_each(|line| eprintln!("| {line}"));
        }
    }
}
