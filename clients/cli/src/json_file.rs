//! JSON from a file or from stdin, for what is too long for a command line.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use serde_json::Value;
use spawnite_protocol::{Code, Problem, limits, text::Text};

use crate::failure::{Failure, Outcome};

pub const STDIN: &str = "-";

pub fn name(path: &Path) -> String {
    if path == STDIN { "stdin".into() } else { path.display().to_string() }
}

/// `wanted` says what the file should hold, such as "an edit".
pub fn read(path: &Path, wanted: &str) -> Outcome<Value> {
    let bytes = read_bytes(path).map_err(|error| {
        Failure::file(format!("{} cannot be read ({error}): name a JSON file, or - for stdin", name(path)))
    })?;
    Ok(parse(&bytes, wanted).map_err(|problem| problem.within(name(path)))?)
}

/// Stops just past the limit, so that an endless stream is refused too.
fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if path == STDIN { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(limits::REQUEST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn parse(bytes: &[u8], wanted: &str) -> Result<Value, Problem> {
    if bytes.len() > limits::REQUEST_BYTES {
        let most = limits::REQUEST_BYTES >> 20;
        return Err(Problem::new(Code::TooLarge, format!("it is over the limit of {most} MiB: split it")));
    }
    let text = Text::decode(bytes).map_err(|error| Problem::invalid(format!("{error}: save it as UTF-8")))?;
    serde_json::from_str(&text.content).map_err(|error| {
        let cause = if text.content.trim().is_empty() { "it is empty".into() } else { error.to_string() };
        Problem::invalid(format!("{cause}: write {wanted} as JSON"))
    })
}
