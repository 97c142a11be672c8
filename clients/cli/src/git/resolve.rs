//! `git resolve`: the driver's merge, from the three versions in git's index.

use std::collections::{BTreeMap, BTreeSet};

use clap::{Arg, ArgAction, ArgMatches, Command};
use serde_json::{Value, json};
use spawnite_protocol::discovery::MAPS_FOLDER;
use spawnite_terrain::{
    Library,
    merge::{self, Conflict, ConflictKind, Side, Sides},
};

use super::{
    file_merge::{FileMerge, advice},
    lfs, removed_materials,
    repository::{Repository, file_name, map_of, map_of_region},
    whole_merge,
};
use crate::{
    daemon::Target,
    failure::Outcome,
    local_file::{read_if_there, replace},
    requests::Report,
};

pub fn command() -> Command {
    let side = |name: &'static str, help: &'static str| {
        Arg::new(name).long(name).action(ArgAction::SetTrue).help(help)
    };
    Command::new("resolve")
        .about("Merge the maps that git has left unmerged, and stage each that is settled")
        .args([
            side(
                "ours",
                "Let ours win each conflict: your branch in a merge, the one rebased onto in a rebase",
            )
            .conflicts_with("theirs"),
            side(
                "theirs",
                "Let theirs win each conflict: the other branch in a merge, your commit in a rebase",
            ),
            Arg::new("map")
                .long("map")
                .value_name("NAME")
                .help("The map, or materials [default: every unmerged one]"),
        ])
}

/// What became of one file.
struct Resolved {
    text: String,
    conflicts: Vec<Conflict>,
    notes: Vec<String>,
    is_staged: bool,
}

pub fn run(target: &Target, matches: &ArgMatches) -> Outcome<Report> {
    let git = Repository::of_game(target)?;
    let keep = [Side::Ours, Side::Theirs].into_iter().find(|side| matches.get_flag(&side.to_string()));
    let only = matches.get_one::<String>("map").map(|map| format!("{map}.json"));

    // materials.json goes first, since the maps are checked against it.
    let mut unmerged = BTreeMap::<(bool, String), Vec<String>>::new();
    for (stage, name) in git.list_maps(&["ls-files", "--unmerged", "-z"])? {
        if only
            .as_ref()
            .is_none_or(|only| *only == name || only.strip_suffix(".json") == map_of_region(&name))
        {
            unmerged.entry((name != Library::MATERIALS_FILE, name)).or_default().push(stage);
        }
    }
    let (mut lines, mut files, mut ok) = (Vec::new(), Vec::<Value>::new(), true);
    let mut merged_whole = BTreeSet::new();
    let mut resolved = Vec::new();
    for ((_, name), stages) in &unmerged {
        let (path, map) = (format!("{MAPS_FOLDER}/{name}"), map_of(name));
        if !merged_whole.contains(map)
            && needs_whole(&git, &path, stages)?
            && let Some(merged) = whole_merge::resolve(&git, map, keep)?
        {
            let (path, is_staged) =
                (format!("{MAPS_FOLDER}/{map}.json"), keep.is_some() || merged.conflicts.is_empty());
            let text = merged.describe(&path, keep);
            resolved
                .push((path, Resolved { text, conflicts: merged.conflicts, notes: merged.notes, is_staged }));
            merged_whole.insert(map);
        }
    }
    for ((_, name), stages) in unmerged.iter().filter(|((_, name), _)| !merged_whole.contains(map_of(name))) {
        let path = format!("{MAPS_FOLDER}/{name}");
        // Git asks about a region that one side began or reset while the other renamed the map.
        let is_own_unmerged = |map: &str| unmerged.contains_key(&(true, format!("{map}.json")));
        let follows_a_rename = map_of_region(name).is_some_and(|map| !is_own_unmerged(map));
        resolved.push((path.clone(), resolve(&git, &path, stages, keep, follows_a_rename)?));
    }
    for (path, Resolved { text, conflicts, notes, is_staged }) in resolved {
        lines.push(text);
        files.push(json!({ "file": path, "staged": is_staged, "conflicts": conflicts, "notes": notes }));
        ok &= is_staged;
    }
    lines.extend(match (unmerged.is_empty(), ok) {
        (true, _) => {
            Some(format!("git has no unmerged {} in {MAPS_FOLDER}", only.as_deref().unwrap_or("map")))
        }
        (_, true) => {
            Some("Staged: go on with `git commit`, or with the `--continue` that `git status` names.".into())
        }
        (_, false) => keep.is_none().then(|| advice(&git)),
    });
    Ok(Report { ok, ..Report::new(lines.join("\n"), json!({ "ok": ok, "files": files }).to_string()) })
}

/// Whether a file is part of a map with region files, and cannot be merged alone.
fn needs_whole(git: &Repository, path: &str, stages: &[String]) -> Outcome<bool> {
    let is_a_region = map_of_region(file_name(path)).is_some();
    let read = |stage: &str| {
        stages.iter().any(|it| it == stage).then(|| lfs::read(git, &format!(":{stage}"), path)).transpose()
    };
    let (ancestor, ours, theirs) = (read("1")?.unwrap_or_default(), read("2")?, read("3")?);
    let has_regions =
        is_a_region || ours.iter().chain(&theirs).chain([&ancestor]).any(|bytes| merge::has_regions(bytes));
    let (Some(ours), Some(theirs)) = (ours, theirs) else { return Ok(has_regions) };
    let versions = Sides { ancestor: &ancestor[..], ours: &ours, theirs: &theirs };
    Ok(has_regions && FileMerge::of(git, path, versions, None)?.is_whole())
}

/// `may_follow` lets a side that alone added or removed the file have its way.
fn resolve(
    git: &Repository,
    path: &str,
    stages: &[String],
    keep: Option<Side>,
    may_follow: bool,
) -> Outcome<Resolved> {
    let read =
        |stage: &str| stages.iter().any(|it| it == stage).then(|| lfs::read(git, &format!(":{stage}"), path));
    let staged = Sides {
        ancestor: read("1").transpose()?,
        ours: read("2").transpose()?,
        theirs: read("3").transpose()?,
    };
    let staged = staged.as_ref().map(Option::as_deref);
    let Sides { ancestor, ours: Some(ours), theirs: Some(theirs) } = staged else {
        let changer = [(Side::Ours, staged.theirs), (Side::Theirs, staged.ours)].into_iter();
        return match changer.filter(|_| may_follow).find(|(_, other)| *other == staged.ancestor) {
            Some((side, _)) => resolve_removal(git, path, staged, Some(side)).map(|it| Resolved {
                text: format!("{path}: merged"),
                conflicts: Vec::new(),
                ..it
            }),
            None => resolve_removal(git, path, staged, keep),
        };
    };
    let versions = Sides { ancestor: ancestor.unwrap_or_default(), ours, theirs };
    let mut merged = FileMerge::of(git, path, versions, keep)?;
    let drivers = keep.map(|_| FileMerge::of(git, path, versions, None)).transpose()?;
    let known = [ours, theirs, &merged.bytes, &drivers.as_ref().unwrap_or(&merged).bytes];
    // Listing the conflicts must not undo the work of someone who is mending them.
    let is_mended = |bytes: &Vec<u8>| {
        !known.contains(&&bytes[..])
            && !bytes.split(|&byte| byte == b'\n').any(|line| line.starts_with(b"<<<<<<<"))
    };
    let is_left = keep.is_none()
        && !merged.conflicts.is_empty()
        && read_if_there(&git.folder.join(path))?.as_ref().is_some_and(is_mended);
    let saved = if is_left {
        Some("the file has been edited since the conflict, and is left as it is".into())
    } else {
        let saved = save_if_edited(git, path, &known)?;
        replace(&git.folder.join(path), &merged.bytes)?;
        saved
    };

    let shared_materials = read_if_there(&git.folder.join(MAPS_FOLDER).join(Library::MATERIALS_FILE))?;
    let invalid = removed_materials::invalid(path, &merged, shared_materials.as_deref());
    let is_staged = invalid.is_none() && (keep.is_some() || merged.conflicts.is_empty());
    if is_staged {
        git.ask(&["add", "--", path])?;
    }
    merged.notes.extend(saved.into_iter().chain(invalid));
    Ok(Resolved {
        text: merged.describe(path, keep),
        conflicts: merged.conflicts,
        notes: merged.notes,
        is_staged,
    })
}

/// A side has no such file: it deleted or renamed it.
fn resolve_removal(
    git: &Repository,
    path: &str,
    staged: Sides<Option<&[u8]>>,
    keep: Option<Side>,
) -> Outcome<Resolved> {
    let reason = match (staged.ours, staged.theirs) {
        (Some(_), _) => "ours has work in this file, and theirs has no such file",
        (_, Some(_)) => "theirs has work in this file, and ours has no such file",
        _ => "both sides moved this file away",
    };
    let known: Vec<&[u8]> = [staged.ours, staged.theirs].into_iter().flatten().collect();
    let notes = Vec::from_iter(keep.map(|_| save_if_edited(git, path, &known)).transpose()?.flatten());
    let heading = match keep.map(|side| (side, staged.take(side))) {
        None => "conflicts as a whole".to_owned(),
        Some((side, Some(bytes))) => {
            replace(&git.folder.join(path), bytes)?;
            git.ask(&["add", "--", path])?;
            format!("kept, as {side} has it")
        }
        Some((side, None)) => {
            git.ask(&["rm", "--quiet", "--force", "--", path])?;
            format!("removed, as in {side}")
        }
    };
    Ok(Resolved {
        text: notes
            .iter()
            .fold(format!("{path}: {heading}\n  {reason}"), |all, note| format!("{all}\n  {note}")),
        conflicts: vec![Conflict { kind: ConflictKind::Whole, bounds: None, text: reason.into() }],
        notes,
        is_staged: keep.is_some(),
    })
}

/// The file may hold work done since the conflict. If it is none of the `known`, git keeps a copy.
fn save_if_edited(git: &Repository, path: &str, known: &[&[u8]]) -> Outcome<Option<String>> {
    if read_if_there(&git.folder.join(path))?.is_none_or(|bytes| known.contains(&&bytes[..])) {
        return Ok(None);
    }
    let id = git.line(&["hash-object", "-w", "--no-filters", "--", path])?;
    Ok(Some(format!("if you had edited the file since the conflict, `git show {id}` prints it as it was")))
}
