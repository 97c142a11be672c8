//! `requests <action>`: what creators send to agents.

use std::{fs, io::Write, path::PathBuf, time::Duration};

use clap::{Arg, ArgAction, Command, ValueHint, value_parser};
use spawnite_protocol::{
    fields::{Field, fields_of},
    requests::{NewRequest, UndoOfRequest},
};

use super::{
    context::{Context, map_flag},
    group,
};
use crate::{
    failure::{Failure, Outcome},
    flags,
    requests::{Report, inbox},
};

pub fn command() -> Command {
    let on_one = |name: &'static str, about: &'static str| {
        let id = Arg::new("id").value_name("ID").required(true).value_parser(value_parser!(u64));
        Command::new(name).about(about).arg(id.help("The request's number"))
    };
    let text = |help: &'static str| Arg::new("text").value_name("TEXT").required(true).help(help);
    let only_map = || map_flag().help("Only requests about this map");
    let timeout = Arg::new("timeout").long("timeout").value_name("SECONDS").value_parser(value_parser!(u32));
    let declined = Arg::new("declined").long("declined").action(ArgAction::SetTrue);
    let picture = Arg::new("picture").long("picture").value_name("FILE").value_hint(ValueHint::FilePath);
    group("requests", "Take and answer what the creator sends to an agent from the editor").subcommands([
        Command::new("list").about("List the requests, and the agents that are connected").arg(only_map()),
        Command::new("send")
            .about("Send a request, as the editor's Send to agent does")
            .args([text("What you want"), map_flag()])
            .args(send_fields().iter().map(|field| flags::flag("send", field))),
        on_one("show", "Show a request, with what was done for it").arg(
            picture
                .value_parser(value_parser!(PathBuf))
                .help("Copy its picture, a PNG or a JPEG, to this new file"),
        ),
        on_one("take", "Take a request. Until you answer, your work on its map is done for it"),
        Command::new("wait")
            .about("Wait for the next request, and take it")
            .args([only_map(), timeout.help("Give up after this long, and exit 1 [default: never]")]),
        on_one("answer", "Tell the creator what you did, and let the request go")
            .args([text("What you did"), declined.help("You could not do it, and the text says why")]),
        on_one("undo", "Undo all that was done for a request, and spare later work")
            .args(undo_fields().iter().map(|field| flags::flag("undo", field))),
        on_one("redo", "Make an undone request's edits again, and spare later work")
            .args(undo_fields().iter().map(|field| flags::flag("redo", field))),
        on_one("reopen", "Have a request wait for an agent again"),
        on_one("cancel", "Cancel a request, and stop its agent's edits"),
        on_one("dismiss", "Take a request off the list"),
    ])
}

pub fn run(context: &Context, action: &str) -> Outcome<Report> {
    let (matches, actor) = (context.matches, context.acting());
    let id = || matches.get_one::<u64>("id").copied().unwrap_or_default();
    let text = || matches.get_one::<String>("text").cloned().unwrap_or_default();
    match action {
        "list" => context.on_game("listing", |daemon| inbox::list(daemon, context.named_map())),
        "send" => context.on_map("sending", |daemon, map| {
            let mut request = context.with_actor(flags::given(&send_fields(), matches));
            request.extend([("words".to_owned(), text().into()), ("map".to_owned(), map.into())]);
            inbox::send(daemon, request)
        }),
        "show" => context.on_daemon("reading", |daemon| {
            if let Some(path) = matches.get_one::<PathBuf>("picture") {
                let picture = inbox::picture(&daemon.connection, id())?;
                fs::File::create_new(path).and_then(|mut file| file.write_all(&picture)).map_err(
                    |error| {
                        Failure::file(format!(
                            "{} was not written ({error}): name a new file",
                            path.display()
                        ))
                    },
                )?;
            }
            inbox::show(daemon, id())
        }),
        "take" => context.on_daemon("taking", |daemon| inbox::take(daemon, id(), &actor)),
        "wait" => context.on_daemon("waiting for a request", |daemon| {
            let patience =
                matches.get_one::<u32>("timeout").map(|&seconds| Duration::from_secs(seconds.into()));
            inbox::wait(daemon, &actor, context.named_map(), patience)
        }),
        "answer" => context.on_game("answering", |daemon| {
            inbox::answer(daemon, id(), &actor, &text(), matches.get_flag("declined"))
        }),
        "undo" | "redo" => context.on_game(&format!("{action}ing"), |daemon| {
            inbox::reverse(daemon, id(), action, context.with_actor(flags::given(&undo_fields(), matches)))
        }),
        "dismiss" => context.on_game("dismissing", |daemon| inbox::dismiss(daemon, id())),
        verb => context.on_game("working on the request", |daemon| inbox::act(daemon, id(), verb)),
    }
}

fn send_fields() -> Vec<Field> {
    fields_of::<NewRequest>().into_iter().filter(|it| ["at", "prop", "draft"].contains(&&*it.name)).collect()
}

fn undo_fields() -> Vec<Field> {
    fields_of::<UndoOfRequest>().into_iter().filter(|field| field.name != "actor").collect()
}
