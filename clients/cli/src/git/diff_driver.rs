//! The diff driver: what `git diff` prints for a map, in place of its rows.

use std::{
    ffi::OsString,
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

use clap::{Arg, ArgMatches, Command, builder::OsStringValueParser};
use spawnite_protocol::wording::printable;
use spawnite_terrain::merge::changes;

use super::{
    lfs,
    repository::{Repository, file_name},
};
use crate::{failure::Outcome, local_file::read_if_there};

pub const NAME: &str = "diff-driver";
/// Git's word, on every system, for a version that is not there.
const ABSENT: &str = "/dev/null";

pub fn command() -> Command {
    let given = Arg::new("given").num_args(1..).required(true).value_parser(OsStringValueParser::new());
    Command::new(NAME).hide(true).about("Compare two versions of a map for git").arg(given)
}

/// Always succeeds, because git gives up on every later file if a driver fails.
pub fn run(matches: &ArgMatches) -> ExitCode {
    let given: Vec<&OsString> = matches.get_many("given").into_iter().flatten().collect();
    let text = describe(&given).unwrap_or_else(|failure| format!("error: {}\n", failure.detail()));
    // A pager that was closed has seen enough.
    let _ = io::stdout().write_all(printable(&text).as_bytes());
    ExitCode::SUCCESS
}

/// Git gives the path alone if it is unmerged. Otherwise each version's file, id and mode follow,
/// and then the new path if it was renamed.
fn describe(given: &[&OsString]) -> Outcome<String> {
    let path = given.first().map(|path| path.to_string_lossy()).unwrap_or_default();
    let [_, old, _, old_mode, new, _, new_mode, ref renamed @ ..] = *given else {
        return Ok(format!("{path} is unmerged: run `spawnited git resolve` to see its conflicts\n"));
    };
    let new_path = renamed.first().map_or(path.clone(), |path| path.to_string_lossy());
    let mut text = format!("diff --spawnite a/{path} b/{new_path}\n");
    if old_mode != new_mode && old != ABSENT && new != ABSENT {
        text += &format!("  changed the file's mode from {} to {}\n", old_mode.display(), new_mode.display());
    }
    let read = |file: &OsString| {
        let bytes = if file == ABSENT { None } else { read_if_there(Path::new(file))? };
        bytes.map(|bytes| lfs::content(&Repository::here(), &new_path, bytes)).transpose()
    };
    let (before, after) = (read(old)?, read(new)?);
    match changes(file_name(&new_path), before.as_deref(), after.as_deref()) {
        _ if before == after => {}
        Ok(sentences) if sentences.is_empty() => {
            text += "  changed only the file's layout, revision or palette order\n"
        }
        Ok(sentences) => text.extend(sentences.iter().map(|sentence| format!("  {sentence}\n"))),
        Err(problem) => {
            text += &format!("  compared as text, since a version does not load ({problem})\n");
            let words = ["diff", "--no-index", "--no-ext-diff", "--no-color", "--"].map(OsString::from);
            let lines = Repository::here().attempt(words.iter().chain([old, new]))?.stdout;
            let lines = String::from_utf8_lossy(&lines);
            text.extend(lines.split_inclusive('\n').skip_while(|line| !line.starts_with("@@")));
        }
    }
    Ok(text)
}
