//! `map import`, `map export` and `build`.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, Command, ValueHint, value_parser};
use spawnite_protocol::{edit::EditOptions, exchange::BuildAnswer, fields::Field, json::Object};
use spawnite_system::paths;

use super::context::{Context, map_flag, view_flags};
use crate::{
    failure::{Failure, Outcome},
    flags,
    requests::{Report, exchange},
    terminal,
};

/// A longer build says beforehand what it will take.
const LONG_BUILD_SECONDS: f64 = 10.0;

fn path_argument(id: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(id)
        .value_name(value)
        .value_hint(ValueHint::AnyPath)
        .value_parser(value_parser!(PathBuf))
        .help(help)
}

fn import_fields() -> Vec<Field> {
    let options = EditOptions::fields().iter().filter(|field| !["actor", "picture"].contains(&&*field.name));
    exchange::import_fields().into_iter().chain(options.cloned()).collect()
}

pub fn map_commands() -> [Command; 2] {
    let file = path_argument(
        "file",
        "FILE",
        "PNG, JPEG, WebP, RAW, EXR, TIFF or GeoTIFF, .hgt, .asc, .xyz, .bil, .bt or .ter, or a zip of one. \
         Give several adjacent tiles to join them",
    );
    let out = path_argument(
        "out",
        "FILE",
        "The file to write. Heights: .png, .r16 or .raw in 16 bits, and .r32, .exr or .tif in metres. \
         Materials: .splat.png, or .control.exr for Terrain3D. The whole level: .glb. Scatter and props: .json",
    );
    let force = Arg::new("force").long("force").action(ArgAction::SetTrue).help("Replace files that exist");
    [
        Command::new("export")
            .about("Write a map's heights, materials, mesh or objects to a file")
            .args([out.long("out").required(true), force])
            .args(exchange::export_fields().iter().map(|field| flags::flag("export", field)))
            .args(view_flags()),
        Command::new("import")
            .about("Make a heightmap a map's base, or paint it from an image")
            .args([
                file.required(true).num_args(1..),
                map_flag().help("The map, which is made if need be [default: the game's only one]"),
            ])
            .args(import_fields().iter().map(|field| flags::flag("import", field))),
    ]
}

pub fn build_command() -> Command {
    let out = path_argument("out", "DIR", "A folder inside the game [default: its public/terrain]");
    Command::new("build")
        .about("Publish every map as files that a game loads with no daemon")
        .arg(out.long("out"))
        .arg(
            Arg::new("dry-run")
                .long("dry-run")
                .action(ArgAction::SetTrue)
                .help("Estimate the files, the bytes and the time, and write nothing"),
        )
}

fn path<'a>(context: &'a Context, id: &str) -> &'a Path {
    context.matches.get_one::<PathBuf>(id).map_or(Path::new(""), PathBuf::as_path)
}

pub fn import(context: &Context) -> Outcome<Report> {
    let options = context.with_actor(flags::given(&import_fields(), context.matches));
    let paths: Vec<PathBuf> = context.matches.get_many("file").into_iter().flatten().cloned().collect();
    context.writing("importing", |daemon, map| exchange::import(daemon, map, &paths, options))
}

pub fn export(context: &Context) -> Outcome<Report> {
    let (out, options) = (path(context, "out"), flags::given(&exchange::export_fields(), context.matches));
    exchange::export_format(out, &options)?;
    context.viewing("exporting", |daemon, map| {
        exchange::export(daemon, map, out, options, context.matches.get_flag("force"))
    })
}

pub fn build(context: &Context) -> Outcome<Report> {
    let daemon = context.temporary_daemon()?;
    let out = context
        .matches
        .get_one::<PathBuf>("out")
        .map(|out| from_root(Path::new(&daemon.health.game), out))
        .transpose();
    let report = out.and_then(|out| {
        let build = |dry_run| exchange::build(&daemon.connection, out.as_deref(), dry_run);
        let estimate = terminal::with_spinner("estimating", || build(true))?;
        if context.matches.get_flag("dry-run") {
            return Ok(estimate);
        }
        if serde_json::from_str::<BuildAnswer>(&estimate.json)
            .is_ok_and(|it| it.seconds > Some(LONG_BUILD_SECONDS))
        {
            terminal::note(&estimate.text);
        }
        terminal::with_progress("building", || daemon.connection.progress(), || build(false))
    });
    // A bundler or CI wants nothing left running.
    if daemon.started_by_us && daemon.connection.send("/stop", Object::new()).is_ok() {
        super::lifecycle::wait_until_gone(&daemon)?;
    }
    report
}

/// A folder as the daemon names it. A relative one that is not inside the game from here is taken from the game's root.
fn from_root(game: &Path, out: &Path) -> Outcome<String> {
    let (real, root) = (paths::resolved(out).ok(), paths::resolved(game).unwrap_or_else(|_| game.into()));
    let inside =
        real.as_deref().and_then(|real| real.strip_prefix(&root).ok()).or(out.is_relative().then_some(out));
    let steps = inside.ok_or_else(|| {
        Failure::usage(format!(
            "{} is outside the game: name a folder inside {}",
            out.display(),
            game.display()
        ))
    })?;
    Ok(steps.iter().map(|step| step.to_string_lossy()).collect::<Vec<_>>().join("/"))
}
