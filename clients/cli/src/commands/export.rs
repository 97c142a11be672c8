//! `map export`.

use std::{
    io::{self, Read},
    path::{Path, PathBuf},
};

use clap::{
    Arg, ArgAction, Command,
    builder::{PathBufValueParser, TypedValueParser},
};
use serde_json::json;

use super::context::{Context, view_flags};
use crate::{
    failure::{Failure, Outcome},
    requests::{Report, map_path},
};

pub fn command() -> Command {
    let r32 = |path: PathBuf| match path.extension() {
        Some(extension) if extension.eq_ignore_ascii_case("r32") => Ok(path),
        _ => Err("the file's extension chooses the format: end it in .r32"),
    };
    let out = Arg::new("out")
        .long("out")
        .value_name("FILE.r32")
        .required(true)
        .value_hint(clap::ValueHint::FilePath)
        .value_parser(PathBufValueParser::new().try_map(r32))
        .help("The file to write: heights as little-endian 32-bit floats in metres, the north row first");
    let force =
        Arg::new("force").long("force").action(ArgAction::SetTrue).help("Replace the file if it exists");
    Command::new("export").about("Write a map's heights to a file").args([out, force]).args(view_flags())
}

pub fn run(context: &Context) -> Outcome<Report> {
    let path =
        context.matches.get_one::<PathBuf>("out").ok_or_else(|| Failure::usage("give --out".into()))?;
    let (shown, force) = (path.display().to_string(), context.matches.get_flag("force"));
    if !force && path.symlink_metadata().is_ok() {
        return Err(Failure::file(format!(
            "{shown} exists: add --force to replace it, or name another file"
        )));
    }
    context.viewing("exporting", |daemon, map| {
        let (heights, problem) = daemon.download(&map_path(map, "/export/r32"))?;
        let bytes = write_whole(path, heights, force).map_err(|error| {
            Failure::file(match error.kind() {
                io::ErrorKind::NotFound => format!("the folder of {shown} does not exist: make it first"),
                _ => format!(
                    "{shown} was not written ({error}): check that its folder can be written and has room"
                ),
            })
        })?;
        let side = (bytes / size_of::<f32>() as u64).isqrt();
        let warning = problem.map(|code| {
            format!("the file of {map} does not load ({code}), so these are the heights as it last did: run `map check`")
        });
        let mut answer = json!({ "map": map, "file": shown, "format": "r32", "side": side, "bytes": bytes });
        let warnings: Vec<String> = warning.into_iter().collect();
        answer["warnings"] = json!(warnings);
        let report = Report::new(
            format!("wrote {shown}: the {side} × {side} heights of {map}, as 32-bit floats in metres"),
            answer.to_string(),
        );
        Ok(Report { warnings, ..report })
    })
}

/// An export that breaks off leaves no half file, and harms no earlier one.
fn write_whole(path: &Path, mut contents: impl Read, replace: bool) -> io::Result<u64> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    // Opened by hand for the usual permissions: a temporary file's own are private.
    let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    let bytes = io::copy(&mut contents, &mut file)?;
    if replace { file.persist(&path) } else { file.persist_noclobber(&path) }?;
    Ok(bytes)
}
