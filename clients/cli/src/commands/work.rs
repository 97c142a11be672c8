//! `work`: the requests that the daemon is working on. It starts no daemon.

use clap::{Arg, Command};
use spawnite_protocol::{Code, Problem, work::WorkList};

use super::context::Context;
use crate::{
    failure::Outcome,
    requests::{Report, game},
};

pub const NAME: &str = "work";

pub fn command() -> Command {
    let id = Arg::new("id").value_name("ID").required(true).help("The id that `work` lists");
    Command::new(NAME)
        .about("List the requests that the daemon is working on, with their progress")
        .subcommand(Command::new("cancel").about("Cancel a running request").arg(id))
}

pub fn list(context: &Context) -> Outcome<Report> {
    match context.target.find()? {
        Some(daemon) => game::work(&daemon.connection),
        None => {
            let json = serde_json::json!(WorkList { work: Vec::new() }).to_string();
            Ok(Report::new("no daemon runs, so no request does".into(), json))
        }
    }
}

pub fn cancel(context: &Context) -> Outcome<Report> {
    let none = || Problem::new(Code::NotFound, "no daemon runs, so there is nothing to cancel");
    let (daemon, id) = (context.target.find()?.ok_or_else(none)?, context.matches.get_one::<String>("id"));
    game::cancel(&daemon.connection, id.map_or("", String::as_str))
}
