//! Which daemon a command goes to.

use std::{
    env,
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use spawnite_protocol::discovery::{Address, Health, find_game};
use spawnite_system::paths;

use super::{Connection, Link, launch::launch};
use crate::failure::{Failure, Outcome};

/// How long to give another daemon that holds the game's lock to start listening, or to finish leaving.
const LOCK_TIMEOUT: Duration = Duration::from_secs(2);

/// How long a daemon that is stopping may take over its last write.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(120);

/// Half a second apart.
const RESTART_POLLS: usize = 20;

/// What `--game` and `--url` said.
#[derive(Clone)]
pub struct Target {
    pub game: Option<PathBuf>,
    pub url: Option<Link>,
}

/// A daemon that has just answered, and is the one that was asked for.
pub struct Daemon {
    pub connection: Connection,
    pub health: Health,
    pub started_by_us: bool,
    /// How to find it again.
    pub(super) target: Target,
}

impl Target {
    /// The game's folder, with symbolic links resolved.
    pub fn game(&self) -> Outcome<PathBuf> {
        let folder = match &self.game {
            Some(folder) => folder.clone(),
            None => find_game(&env::current_dir().map_err(|error| {
                Failure::file(format!(
                    "the current folder cannot be read ({error}): name the game with --game"
                ))
            })?),
        };
        let not_a_game = |cause: String| {
            Failure::file(format!(
                "{} is no game ({cause}): give --game an existing folder",
                folder.display()
            ))
        };
        match folder.canonicalize() {
            Ok(game) if game.is_dir() => Ok(paths::plain(&game).into()),
            Ok(_) => Err(not_a_game("it is a file".into())),
            Err(error) => Err(not_a_game(error.to_string())),
        }
    }

    /// The daemon, if one runs.
    pub fn find(&self) -> Outcome<Option<Daemon>> {
        match &self.url {
            Some(url) => self.at_url(url).map(Some),
            None => Ok(self.running_in(&self.game()?)),
        }
    }

    /// The daemon, started if none runs.
    pub fn find_or_start(&self) -> Outcome<Daemon> {
        let give_up = Instant::now() + SHUTDOWN_TIMEOUT;
        while let Some(daemon) = self.find()? {
            // One that is stopping holds the game's lock until it has gone.
            if !daemon.health.stopping || self.url.is_some() || Instant::now() > give_up {
                return Ok(daemon);
            }
            thread::sleep(LOCK_TIMEOUT / 100);
        }
        let game = self.game()?;
        let give_up = Instant::now() + LOCK_TIMEOUT;
        loop {
            let refusal = launch(&game)?;
            if let Some(daemon) = self.running_in(&game) {
                return Ok(Daemon { started_by_us: refusal.is_none(), ..daemon });
            }
            if Instant::now() > give_up {
                let cause = refusal
                    .unwrap_or_else(|| "the one started is silent, so see .spawnite/daemon.log".into());
                return Err(Failure::no_daemon(format!("no daemon answers for this game: {cause}")));
            }
            thread::sleep(LOCK_TIMEOUT / 10);
        }
    }

    fn at_url(&self, link: &Link) -> Outcome<Daemon> {
        let (url, own) = (&link.url, self.game().ok().and_then(|game| Address::read(&game)));
        let daemon = self.handshake(link.clone().or_token_of(own))?;
        if self.game.is_some() {
            let game = self.game()?;
            if !daemon.owns(&game) {
                return Err(Failure::no_daemon(format!(
                    "the daemon at {url} serves {}, not {}: leave out --url or --game",
                    daemon.health.game,
                    game.display()
                )));
            }
        }
        Ok(daemon)
    }

    /// A stale or copied address may lead to another game's daemon, which must never get the request.
    fn running_in(&self, game: &Path) -> Option<Daemon> {
        self.handshake(Address::read(game)?.into()).ok().filter(|daemon| daemon.owns(game))
    }

    fn handshake(&self, link: Link) -> Outcome<Daemon> {
        let connection = Connection::new(link);
        Ok(Daemon { health: connection.health()?, connection, started_by_us: false, target: self.clone() })
    }
}

impl Daemon {
    /// Names who reads, so that an agent sees the draft of the request that it holds.
    #[must_use]
    pub fn acting_as(mut self, actor: &str) -> Self {
        self.connection.actor = Some(actor.into());
        self
    }

    /// The game's daemon, if it is started again soon. None is started, since it may have been stopped on purpose.
    pub fn once_back(&self) -> Option<Self> {
        (0..RESTART_POLLS).find_map(|_| {
            thread::sleep(LOCK_TIMEOUT / 4);
            self.target
                .find()
                .ok()?
                .filter(|again| again.health.game == self.health.game && !again.health.stopping)
        })
    }

    fn owns(&self, game: &Path) -> bool {
        self.health.game == game.to_string_lossy()
    }

    /// The game's folder, if this daemon was found through it and so shares its disk.
    pub fn local_game(&self) -> Option<PathBuf> {
        self.game().ok().filter(|game| self.target.url.is_none() && self.owns(game))
    }

    /// The game's folder on this machine, which a daemon on another has no say in.
    pub fn game(&self) -> Outcome<PathBuf> {
        self.target.game()
    }
}
