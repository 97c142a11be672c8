//! What every command works with: its flags, and the way to the daemon.

use clap::{Arg, ArgMatches, builder::NonEmptyStringValueParser};
use spawnite_protocol::VERSION;

use crate::{
    daemon::{Connection, Target},
    failure::Outcome,
    requests::{self, Report},
    terminal::{self, with_spinner},
};

pub struct Context<'a> {
    pub matches: &'a ArgMatches,
    pub target: Target,
}

/// For the commands that call [`Context::on_map`].
pub fn map_flag() -> Arg {
    Arg::new("map")
        .long("map")
        .value_name("NAME")
        .value_parser(NonEmptyStringValueParser::new())
        .help("The map [default: the game's only one]")
}

impl<'a> Context<'a> {
    pub fn new(matches: &'a ArgMatches) -> Self {
        let target = Target { game: matches.get_one("game").cloned(), url: matches.get_one("url").cloned() };
        Self { matches, target }
    }

    pub fn actor(&self) -> Option<String> {
        self.matches.get_one("actor").cloned()
    }

    pub fn named_map(&self) -> Option<&str> {
        self.matches.get_one::<String>("map").map(String::as_str)
    }

    pub fn on_game(&self, doing: &str, work: impl FnOnce(&Connection) -> Outcome<Report>) -> Outcome<Report> {
        let daemon = with_spinner("starting the daemon", || self.target.find_or_start())?;
        if daemon.started_by_us && terminal::is_watched() {
            let (game, url) = (&daemon.health.game, daemon.connection.url());
            terminal::note(&format!("started a daemon for {game}; its editor is at {url}"));
        }
        if daemon.health.version != VERSION {
            terminal::note(&format!(
                "warning: the daemon is version {} and this command {VERSION}: run `spawnited stop`, and the next command starts a new one",
                daemon.health.version
            ));
        }
        with_spinner(doing, || work(&daemon.connection))
    }

    pub fn on_map(
        &self,
        doing: &str,
        work: impl FnOnce(&Connection, &str) -> Outcome<Report>,
    ) -> Outcome<Report> {
        self.on_game(doing, |daemon| work(daemon, &requests::choose_map(daemon, self.named_map(), "--map")?))
    }
}
