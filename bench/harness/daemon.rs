use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::{Child, Command},
    thread,
    time::{Duration, Instant, SystemTime},
};

use serde_json::Value;
use spawnite_protocol::discovery::{Address, MAPS_FOLDER};
use tempfile::TempDir;
use ureq::{Agent, Body, http::Response};

use super::{Result, machine, scratch_folder};

const START_PATIENCE: Duration = Duration::from_secs(30);

/// The real binary, serving a game of one map. It ends when dropped.
pub struct Daemon {
    process: Child,
    game: TempDir,
}

impl Daemon {
    /// The map is named `map`.
    pub fn start(map: &[u8]) -> Result<Self> {
        Self::start_logging(map, "info")
    }

    pub fn start_logging(map: &[u8], filter: &str) -> Result<Self> {
        let game = scratch_folder()?;
        fs::create_dir_all(game.path().join(MAPS_FOLDER))?;
        fs::write(game.path().join(MAPS_FOLDER).join("map.json"), map)?;
        Ok(Self { process: spawn(game.path(), filter)?, game })
    }

    /// Kills it, and keeps its game.
    pub fn end(&mut self) -> Result<()> {
        self.process.kill()?;
        Ok(self.process.wait().map(drop)?)
    }

    /// Kills it, and starts another on the same game.
    pub fn restart(&mut self) -> Result<()> {
        self.end()?;
        self.process = spawn(self.game.path(), "info")?;
        Ok(())
    }

    /// The same, but it is asked to stop, and so closes its map.
    pub fn restart_cleanly(&mut self) -> Result<()> {
        Command::new(env!("CARGO_BIN_EXE_spawnite")).arg("stop").current_dir(self.game.path()).output()?;
        self.process.wait()?;
        self.process = spawn(self.game.path(), "info")?;
        Ok(())
    }

    /// Runs `spawnite map import` in its game.
    pub fn import_by_command(&self, file: &Path, flags: &[&str]) -> Result<Value> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_spawnite"));
        command.args(["map", "import", "--json"]).arg(file).args(flags).current_dir(self.game.path());
        let output = command.output()?;
        if !output.status.success() {
            return Err(String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into());
        }
        Ok(serde_json::from_slice(&output.stdout)?)
    }

    /// Waits until it listens.
    pub fn client(&self) -> Result<Client> {
        let started = Instant::now();
        while started.elapsed() < START_PATIENCE {
            match Address::read(self.game.path()).filter(|address| address.pid == self.process.id()) {
                Some(address) => return Ok(Client::new(&address.url)),
                None => thread::sleep(Duration::from_millis(10)),
            }
        }
        Err(format!("the daemon did not start: {}", fs::read_to_string(self.game.path().join("log"))?).into())
    }

    /// When its last commit's file was synced and in place.
    pub fn committed_at(&self) -> Result<SystemTime> {
        let log = fs::read_to_string(self.game.path().join("log"))?;
        let micros = log.lines().rev().find_map(|line| line.split_once("committed micros=")?.1.parse().ok());
        Ok(SystemTime::UNIX_EPOCH + Duration::from_micros(micros.ok_or("the log tells of no commit")?))
    }

    /// All the time that its log says transactions took.
    pub fn time_in_history(&self) -> Result<Duration> {
        let log = fs::read_to_string(self.game.path().join("log"))?;
        let micros =
            log.lines().filter_map(|line| line.split_once("transaction micros=")?.1.parse::<u64>().ok());
        Ok(Duration::from_micros(micros.sum()))
    }

    pub fn folder(&self) -> &Path {
        self.game.path()
    }

    pub fn map_path(&self) -> PathBuf {
        self.game.path().join(MAPS_FOLDER).join("map.json")
    }

    /// The most memory that it has held. None where the system does not say.
    pub fn peak_mebibytes(&self) -> Option<f64> {
        let peak = machine::proc_field(&format!("{}/status", self.process.id()), "VmHWM")?;
        Some(peak.strip_suffix(" kB")?.parse::<f64>().ok()? / 1024.0)
    }
}

fn spawn(game: &Path, filter: &str) -> Result<Child> {
    let log = File::create(game.join("log"))?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_spawnited"));
    command.args(["start", "--port", "0", "--game"]).arg(game).env("SPAWNITE_LOG", filter);
    Ok(command.stdout(log.try_clone()?).stderr(log).spawn()?)
}

impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// One kept-alive connection to a server's map, the daemon's or a baseline's.
pub struct Client {
    agent: Agent,
    pub map_url: String,
}

impl Client {
    pub fn new(url: &str) -> Self {
        let agent = Agent::config_builder().proxy(None).http_status_as_error(false).build().into();
        Self { agent, map_url: format!("{url}/maps/map") }
    }

    pub fn edit(&self, edit: &str) -> Result<Value> {
        answer(self.agent.post(format!("{}/terrain", self.map_url)).send(edit)?)
    }

    pub fn post(&self, path: &str) -> Result<Value> {
        answer(self.agent.post(format!("{}/{path}", self.map_url)).send("{}")?)
    }

    pub fn import(&self, query: &str, file: &[u8]) -> Result<Value> {
        answer(self.agent.post(format!("{}/import?{query}", self.map_url)).send(file)?)
    }

    pub fn query(&self, spot: &str) -> Result<Value> {
        answer(self.agent.get(format!("{}/query?at={spot}", self.map_url)).call()?)
    }

    pub fn describe(&self) -> Result<Value> {
        answer(self.agent.get(&self.map_url).call()?)
    }
}

fn answer(mut response: Response<Body>) -> Result<Value> {
    let text = response.body_mut().read_to_string()?;
    if response.status().is_success() { Ok(serde_json::from_str(&text)?) } else { Err(text.into()) }
}
