//! The merge driver. Git gives it three temporary files, and takes the result from ours'.

use std::{fs, path::Path, process::ExitCode};

use clap::{Arg, ArgAction, ArgMatches, Command};
use spawnite_terrain::merge::{Side, Sides};

use super::{
    file_merge::{FileMerge, advice},
    lfs, removed_materials,
    repository::Repository,
};
use crate::{
    failure::{Failure, Outcome},
    local_file::{io_failure, replace},
    terminal::note,
};

pub const NAME: &str = "merge-driver";
/// A git before 2.44 passes the last three, its labels, as they are written here.
pub const PLACEHOLDERS: &str = "%O %A %B %P %S %X %Y";
/// For when git merges several ancestors into one, to merge over.
pub const ANCESTORS_FLAG: &str = "ancestors";

pub fn command() -> Command {
    Command::new(NAME).hide(true).about("Merge one map for git").args([
        Arg::new(ANCESTORS_FLAG).long(ANCESTORS_FLAG).action(ArgAction::SetTrue),
        Arg::new("given")
            .value_name(PLACEHOLDERS)
            .num_args(4..=7)
            .required(true)
            .value_parser(clap::builder::OsStringValueParser::new()),
    ])
}

/// Speaks on stderr alone, since stdout may be git's own answer.
pub fn run(matches: &ArgMatches) -> ExitCode {
    let given = matches.get_many::<std::ffi::OsString>("given").into_iter().flatten();
    let given: Vec<_> = given.map(|word| word.to_string_lossy()).collect();
    let given: Vec<&str> = given.iter().map(AsRef::as_ref).collect();
    let is_clean = merge(&given, matches.get_flag(ANCESTORS_FLAG)).unwrap_or_else(|failure| {
        note(&format!("error: the map was not merged, and is left as ours: {}", failure.detail()));
        false
    });
    u8::from(!is_clean).into()
}

fn merge(given: &[&str], is_of_ancestors: bool) -> Outcome<bool> {
    let [ancestor, ours, theirs, path, ref labels @ ..] = *given else {
        return Err(Failure::usage(format!("give {PLACEHOLDERS}")));
    };
    let read = |file: &str| fs::read(file).map_err(|error| io_failure(Path::new(file), &error));
    let stored = Sides { ancestor: read(ancestor)?, ours: read(ours)?, theirs: read(theirs)? };
    let (git, is_in_lfs) = (Repository::here(), lfs::holds_merge_of(stored.as_ref().map(Vec::as_slice)));
    let versions = stored.map(|version| lfs::content(&git, path, version));
    let versions = Sides { ancestor: versions.ancestor?, ours: versions.ours?, theirs: versions.theirs? };

    // Were a disputed sample to take ours' value here, the real merge would see only theirs change
    // it, and drop ours without a word. With the older value, both are seen to have changed it.
    let keep = is_of_ancestors.then_some(Side::Ancestor);
    let merged = FileMerge::of(&git, path, versions.as_ref().map(Vec::as_slice), keep)?;
    let pointer = is_in_lfs.then(|| lfs::pointer(&git, path, &merged.bytes)).transpose()?;
    replace(Path::new(ours), pointer.as_ref().unwrap_or(&merged.bytes))?;
    if is_of_ancestors {
        return Ok(merged.conflicts.is_empty());
    }

    let shared_materials = match *labels {
        [ancestor, ours, theirs] => {
            removed_materials::merged_shared_materials(&git, path, Sides { ancestor, ours, theirs })
        }
        _ => None,
    };
    let invalid = shared_materials
        .and_then(|shared_materials| removed_materials::invalid(path, &merged, Some(&shared_materials)));
    if !merged.conflicts.is_empty() || !merged.notes.is_empty() {
        note(&merged.describe(path, None));
    }
    if !merged.conflicts.is_empty() {
        note(&advice(&git));
    }
    invalid.iter().for_each(|invalid| note(&format!("{path}: {invalid}")));
    Ok(merged.conflicts.is_empty() && invalid.is_none())
}
