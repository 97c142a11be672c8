//! `map terrain batch`: edits written as JSON.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use clap::{Arg, Command, value_parser};
use serde_json::Value;
use spawnite_protocol::{Code, Problem, json::Object, limits};

use super::{context::Context, terrain};
use crate::{
    failure::{Failure, Outcome},
    requests::Report,
};

pub const NAME: &str = "batch";
const STDIN: &str = "-";

pub fn command() -> Command {
    let file = Arg::new("file").value_name("FILE").required(true).value_parser(value_parser!(PathBuf));
    let help = "JSON as the API takes it: one edit, { \"edits\": […] }, or just the list. - reads stdin";
    let about = "Run edits written as JSON, as one revision: all of them or none";
    terrain::with_edit_flags(Command::new(NAME).about(about).arg(file.help(help)))
}

pub fn run(context: &Context) -> Outcome<Report> {
    let path = context.matches.get_one::<PathBuf>("file").map_or(Path::new(STDIN), PathBuf::as_path);
    let name = if path == STDIN { "stdin".into() } else { path.display().to_string() };
    let bytes = read(path).map_err(|error| {
        Failure::file(format!("{name} cannot be read ({error}): name a JSON file, or - for stdin"))
    })?;
    terrain::send(context, parse(&bytes).map_err(|problem| problem.within(name))?)
}

/// Stops just past the limit, so that an endless stream is refused too.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if path == STDIN { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(limits::REQUEST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn parse(bytes: &[u8]) -> Result<Object, Problem> {
    if bytes.len() > limits::REQUEST_BYTES {
        let most = limits::REQUEST_BYTES >> 20;
        return Err(Problem::new(Code::TooLarge, format!("it is over the limit of {most} MiB: split it")));
    }
    if matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
        return Err(Problem::invalid("it is UTF-16 text: save it as UTF-8"));
    }
    let wanted = "write an edit, or a list of edits, as JSON";
    match serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)) {
        Ok(Value::Object(edit)) => Ok(edit),
        Ok(edits @ Value::Array(_)) => Ok(Object::from_iter([("edits".to_owned(), edits)])),
        Ok(_) => Err(Problem::invalid(format!("it holds no edit: {wanted}"))),
        Err(_) if bytes.trim_ascii().is_empty() => Err(Problem::invalid(format!("it is empty: {wanted}"))),
        Err(error) => Err(Problem::invalid(format!("{error}: {wanted}"))),
    }
}
