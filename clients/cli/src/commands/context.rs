//! What every command works with: its flags, and the way to the daemon.

use clap::{Arg, ArgMatches, builder::NonEmptyStringValueParser};
use spawnite_protocol::{VERSION, json::Object};

use crate::{
    daemon::{Connection, Daemon, Link, Target},
    failure::Outcome,
    flags,
    requests::{self, Report, drafts},
    terminal::{self, with_progress, with_spinner},
};

const DEFAULT_ACTOR: &str = "cli";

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

/// For the commands that call [`Context::viewing`].
pub fn view_flags() -> [Arg; 2] {
    [map_flag(), flags::flag("read", &drafts::view_field())]
}

impl<'a> Context<'a> {
    pub fn new(matches: &'a ArgMatches) -> Outcome<Self> {
        // Not left to clap, whose refusal would repeat the token.
        let url = matches.get_one::<String>("url").map(|text| Link::read(text)).transpose()?;
        Ok(Self { matches, target: Target { game: matches.get_one("game").cloned(), url } })
    }

    pub fn actor(&self) -> Option<String> {
        self.matches.get_one("actor").cloned()
    }

    pub fn acting(&self) -> String {
        self.actor().unwrap_or_else(|| DEFAULT_ACTOR.into())
    }

    /// Names the actor: `--actor`, or else the request's own, or else the default.
    pub fn with_actor(&self, mut request: Object) -> Object {
        request.extend(self.actor().map(|actor| ("actor".to_owned(), actor.into())));
        request.entry("actor").or_insert(DEFAULT_ACTOR.into());
        request
    }

    pub fn named_map(&self) -> Option<&str> {
        self.matches.get_one::<String>("map").map(String::as_str)
    }

    pub fn on_game(&self, doing: &str, work: impl FnOnce(&Connection) -> Outcome<Report>) -> Outcome<Report> {
        self.on_daemon(doing, |daemon| work(&daemon.connection))
    }

    pub fn on_daemon(&self, doing: &str, work: impl FnOnce(&Daemon) -> Outcome<Report>) -> Outcome<Report> {
        let daemon = self.daemon()?;
        with_progress(doing, || daemon.connection.progress(), || work(&daemon))
    }

    pub fn daemon(&self) -> Outcome<Daemon> {
        let daemon = self.temporary_daemon()?;
        if daemon.started_by_us && terminal::is_watched() {
            let (game, url) = (&daemon.health.game, daemon.connection.url());
            terminal::note(&format!("started a daemon for {game}; its editor is at {url}"));
        }
        Ok(daemon)
    }

    /// For a command that stops a daemon that it had to start.
    pub fn temporary_daemon(&self) -> Outcome<Daemon> {
        let daemon = with_spinner("starting the daemon", || self.target.find_or_start())?;
        if daemon.health.version != VERSION {
            terminal::note(&format!(
                "warning: the daemon is version {} and this command {VERSION}: run `spawnited stop`, and the next command starts a new one",
                daemon.health.version
            ));
        }
        Ok(daemon.acting_as(&self.acting()))
    }

    pub fn on_map(
        &self,
        doing: &str,
        work: impl FnOnce(&Connection, &str) -> Outcome<Report>,
    ) -> Outcome<Report> {
        self.writing(doing, |daemon, map| work(&daemon.connection, map))
    }

    /// As [`Self::on_map`], with `--draft` laid over the map.
    pub fn viewing(
        &self,
        doing: &str,
        work: impl FnOnce(&Connection, &str) -> Outcome<Report>,
    ) -> Outcome<Report> {
        let asked = flags::given(&[drafts::view_field()], self.matches);
        let draft = asked.get("draft").and_then(|name| name.as_str());
        self.on_map(doing, |daemon, map| work(&daemon.with_draft(draft), map))
    }

    /// As [`Self::on_map`], for work that may have to find the daemon again.
    pub fn writing(
        &self,
        doing: &str,
        work: impl FnOnce(&Daemon, &str) -> Outcome<Report>,
    ) -> Outcome<Report> {
        self.on_daemon(doing, |daemon| {
            work(daemon, &requests::choose_map(&daemon.connection, self.named_map(), "--map")?)
        })
    }
}
