//! `map diff`: the maps on disk against a commit, in sentences.

use std::{collections::BTreeSet, fs};

use clap::{Arg, ArgMatches, Command};
use serde_json::json;
use spawnite_protocol::{
    Code, Problem,
    discovery::MAPS_FOLDER,
    wording::{quoted, unknown},
};
use spawnite_system::names::composed;
use spawnite_terrain::merge::{changes, changes_to_whole};

use super::{
    repository::{Repository, is_map_file},
    versions::{StoredMap, paths_of},
};
use crate::{
    daemon::Target,
    failure::{Failure, Outcome},
    requests::Report,
};

const LATEST: &str = "HEAD";

pub fn command() -> Command {
    Command::new("diff").about("Say what changed in the maps since a git commit").args([
        Arg::new("commit").value_name("REV").default_value(LATEST).help("A commit, branch or tag"),
        Arg::new("map").long("map").value_name("NAME").help("The map, or materials [default: all of them]"),
    ])
}

pub fn run(target: &Target, matches: &ArgMatches) -> Outcome<Report> {
    let git = Repository::of_game(target)?;
    let revision = matches.get_one::<String>("commit").map_or(LATEST, String::as_str);
    // Before the first commit, every map is new.
    let commit = git.commit(revision);
    if commit.is_none() && revision != LATEST {
        let detail =
            format!("git knows no commit {}: give a commit, branch or tag, such as HEAD~1", quoted(revision));
        return Err(Failure::git(detail));
    }
    let listed = commit.as_ref().map(|commit| git.list_maps(&["ls-tree", "-z", commit])).transpose()?;
    let committed: BTreeSet<String> = listed.into_iter().flatten().map(|(_, name)| name).collect();

    let (mut lines, mut maps, mut ok) = (Vec::new(), Vec::new(), true);
    for map in chosen(&git, &committed, matches.get_one("map"))? {
        match compare(&git, commit.as_deref().filter(|_| committed.contains(&format!("{map}.json"))), &map)? {
            Some(Ok(sentences)) if !sentences.is_empty() => {
                lines.push(format!("{map}, since {revision}:\n  {}", sentences.join("\n  ")));
                maps.push(json!({ "map": map, "changes": sentences }));
            }
            Some(Err(problem)) => {
                lines.push(format!("{map} cannot be compared, since a version does not load: {problem}"));
                maps.push(json!({ "map": map, "changes": [], "problem": problem }));
                ok = false;
            }
            _ => {}
        }
    }
    let text =
        if lines.is_empty() { format!("nothing has changed since {revision}") } else { lines.join("\n") };
    Ok(Report { ok, ..Report::new(text, json!({ "commit": commit, "maps": maps }).to_string()) })
}

/// None if no file of it differs.
fn compare(
    git: &Repository,
    commit: Option<&str>,
    map: &str,
) -> Outcome<Option<Result<Vec<String>, Problem>>> {
    let (name, after) = (format!("{map}.json"), StoredMap::on_disk(git, map)?);
    let before = commit.map(|commit| StoredMap::in_commit(git, commit, map)).transpose()?;
    let [main, folder] = paths_of(map);
    let own = before.as_ref().and_then(|it| it.main.clone());
    if before.as_ref().is_none_or(|it| it.ids.keys().all(|path| *path == main))
        && !git.folder.join(&folder).is_dir()
    {
        return Ok((own != after.main).then(|| changes(&name, own.as_deref(), after.main.as_deref())));
    }
    let before = before.map(StoredMap::beside_the_disk).transpose()?;
    if own == after.main
        && before.as_ref().is_some_and(|it| it.ids.len() > 1 && it.unchanged.len() == it.ids.len())
    {
        return Ok(None);
    }
    Ok(Some(changes_to_whole(&name, before.as_ref().and_then(StoredMap::version), after.version())))
}

/// The names of their files, with materials.json.
pub fn maps_on_disk(git: &Repository) -> impl Iterator<Item = String> {
    let entries = fs::read_dir(git.folder.join(MAPS_FOLDER)).into_iter().flatten().flatten();
    // Of a symbolic link git holds only where it leads.
    let files = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
    let names = files.filter_map(|file| file.file_name().into_string().ok()).filter(|name| is_map_file(name));
    let as_git_spells_it = |name: String| if cfg!(target_os = "macos") { composed(&name) } else { name };
    BTreeSet::from_iter(names.map(as_git_spells_it)).into_iter()
}

/// The names of the maps in the commit or on disk, or the one that was asked for.
fn chosen(git: &Repository, committed: &BTreeSet<String>, only: Option<&String>) -> Outcome<Vec<String>> {
    let names: BTreeSet<String> = maps_on_disk(git).chain(committed.iter().cloned()).collect();
    let maps: Vec<String> =
        names.iter().filter_map(|name| name.strip_suffix(".json")).map(Into::into).collect();
    match only {
        None => Ok(maps),
        Some(map) if maps.contains(map) => Ok(vec![map.clone()]),
        Some(map) => Err(Problem::new(Code::UnknownMap, unknown("map", map, &maps)).into()),
    }
}
