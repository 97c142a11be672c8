//! `mcp install`: adds the server to each MCP client's settings in the game's folder.

mod json;
mod toml;

use std::{env, path::Path};

use clap::{Arg, ArgAction, ArgMatches, Command, builder::PossibleValuesParser};
use serde_json::json;
use spawnite_protocol::text::Text;

use crate::{
    daemon::Target,
    failure::{Failure, Outcome},
    local_file::{read_if_there, replace},
    requests::Report,
};

const PROGRAM: &str = "spawnited";
/// The second is for a game whose engine has a server called by the first.
const SERVER_NAMES: [&str; 2] = ["spawnite", "spawnited"];

struct Client {
    name: &'static str,
    title: &'static str,
    file: &'static str,
    /// The key that holds its servers.
    key: &'static str,
    /// Whether a server must say that it speaks stdio.
    needs_type: bool,
    /// What stands for the project's folder, where the client may start a server elsewhere.
    folder: Option<&'static str>,
    /// One that is not is set up only if it is named, or its folder is there.
    is_common: bool,
}

const CLAUDE: Client = Client {
    name: "claude",
    title: "Claude Code",
    file: ".mcp.json",
    key: "mcpServers",
    needs_type: false,
    folder: None,
    is_common: true,
};

const CLIENTS: [Client; 6] = [
    CLAUDE,
    Client {
        name: "cursor",
        title: "Cursor",
        file: ".cursor/mcp.json",
        folder: Some("${workspaceFolder}"),
        ..CLAUDE
    },
    Client {
        name: "vscode",
        title: "VS Code",
        file: ".vscode/mcp.json",
        key: "servers",
        needs_type: true,
        ..CLAUDE
    },
    Client { name: "codex", title: "Codex", file: ".codex/config.toml", key: "mcp_servers", ..CLAUDE },
    Client { name: "gemini", title: "Gemini CLI", file: ".gemini/settings.json", ..CLAUDE },
    Client {
        name: "zed",
        title: "Zed",
        file: ".zed/settings.json",
        key: "context_servers",
        is_common: false,
        ..CLAUDE
    },
];

/// A client's settings, open to be added to. An error is what is wrong with the file.
trait Settings: ToString + Sized {
    fn parse(text: &str, key: &str) -> Result<Self, String>;
    /// Each server's name and command.
    fn servers(&self) -> Vec<(String, String)>;
    fn add(&mut self, name: &str, words: &[(&str, &str)], args: &[&str]);
}

pub fn command() -> Command {
    let clients = Arg::new("client")
        .long("client")
        .value_name("NAME,…")
        .value_delimiter(',')
        .action(ArgAction::Append)
        .value_parser(PossibleValuesParser::new(CLIENTS.map(|client| client.name)))
        .help("Only these clients [default: all, but zed only if the game has a .zed folder]");
    let dry_run =
        Arg::new("dry-run").long("dry-run").action(ArgAction::SetTrue).help("Say what would be written");
    Command::new("install")
        .about("Add the server to the game's settings for the common MCP clients, keeping what is there")
        .args([clients, dry_run])
}

pub fn run(target: &Target, actor: Option<String>, matches: &ArgMatches) -> Outcome<Report> {
    if target.url.is_some() {
        return Err(Failure::usage("the settings name the game's own daemon: leave out --url".into()));
    }
    let (game, dry_run) = (target.game()?, matches.get_flag("dry-run"));
    let named: Vec<&String> = matches.get_many("client").into_iter().flatten().collect();
    let is_wanted = |client: &&Client| match named.is_empty() {
        true => client.is_common || game.join(client.file).parent().is_some_and(Path::is_dir),
        false => named.iter().any(|name| *name == client.name),
    };
    // Every file is read before any is written, so that a refusal leaves them all as they were.
    let planned = CLIENTS.iter().filter(is_wanted).map(|it| Ok((it, it.plan(&game, actor.as_deref())?)));
    let planned: Vec<(&Client, Option<Vec<u8>>)> = planned.collect::<Outcome<_>>()?;
    let (mut lines, mut files) = (Vec::new(), Vec::new());
    for (Client { name, title, file, .. }, text) in &planned {
        let done = match text {
            None => "already in",
            Some(_) if dry_run => "would be added to",
            Some(text) => replace(&game.join(file), text).map(|()| "added to")?,
        };
        lines.push(format!("{title}: {done} {file}"));
        files.push(json!({ "client": name, "file": file, "changed": text.is_some() }));
    }
    if !dry_run && planned.iter().any(|(_, text)| text.is_some()) {
        lines.push(format!(
            "Start the client afresh in {}, and trust the server when it asks.",
            game.display()
        ));
    }
    let warnings = Vec::from_iter((!is_on_path()).then(|| {
        format!("{PROGRAM} is not on the PATH, where a client looks for it: add its folder to the PATH")
    }));
    let answer = json!({ "files": files, "warnings": warnings });
    Ok(Report { warnings, ..Report::new(lines.join("\n"), answer.to_string()) })
}

impl Client {
    /// The file's new bytes, or None if it has the server already.
    fn plan(&self, game: &Path, actor: Option<&str>) -> Outcome<Option<Vec<u8>>> {
        let refuse = |cause: String| {
            let file = self.file;
            Failure::file(format!(
                "{file} cannot be added to ({cause}), so nothing was written: mend it, or choose others with --client"
            ))
        };
        let bytes = read_if_there(&game.join(self.file))?.unwrap_or_default();
        let text = Text::decode(&bytes).map_err(|error| refuse(error.to_string()))?;
        let added = match self.file.ends_with(".toml") {
            true => self.add_to::<toml::Toml>(&text.content, actor),
            false => self.add_to::<json::Json>(&text.content, actor),
        };
        Ok(added.map_err(refuse)?.map(|added| text.encode(&added)))
    }

    fn add_to<S: Settings>(&self, text: &str, actor: Option<&str>) -> Result<Option<String>, String> {
        let mut settings = S::parse(text, self.key)?;
        let servers = settings.servers();
        if servers.iter().any(|(_, command)| Path::new(command).file_stem().is_some_and(|it| it == PROGRAM)) {
            return Ok(None);
        }
        let name = SERVER_NAMES.into_iter().find(|name| servers.iter().all(|(taken, _)| taken != name));
        let name = name.ok_or_else(|| format!("other servers are called {}", SERVER_NAMES.join(" and ")))?;
        let kind = self.needs_type.then_some(("type", "stdio"));
        let words: Vec<(&str, &str)> = kind.into_iter().chain([("command", PROGRAM)]).collect();
        let flags = [self.folder.map(|folder| ["--game", folder]), actor.map(|name| ["--actor", name])];
        let args: Vec<&str> = ["mcp"].into_iter().chain(flags.into_iter().flatten().flatten()).collect();
        settings.add(name, &words, &args);
        Ok(Some(settings.to_string()))
    }
}

fn is_on_path() -> bool {
    let name = format!("{PROGRAM}{}", env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(|folder| folder.join(&name).is_file())
}
