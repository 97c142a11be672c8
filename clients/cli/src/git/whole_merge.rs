//! Merges a map together with its region files, from the commits that git is merging. It is for what no one file can
//! settle, such as a side that moved the grids between the map's own file and its folder.

use std::{collections::BTreeSet, fs};

use spawnite_terrain::{
    RegionList, RegionSource,
    merge::{self, Conflict, ConflictKind, MergedWhole, Side, Sides, Version},
};

use super::{
    file_merge::FileMerge,
    repository::Repository,
    versions::{StoredMap, list, paths_of},
};
use crate::{
    failure::Outcome,
    local_file::{io_failure, read_if_there, replace},
};

/// What became of it, with no bytes. None if the commits cannot be told, or a version does not load.
pub fn resolve(git: &Repository, map: &str, keep: Option<Side>) -> Outcome<Option<FileMerge>> {
    let Some(stored) = versions(git, map)? else { return Ok(None) };
    let (Some(ours), Some(theirs)) = (stored.ours.version(), stored.theirs.version()) else {
        return resolve_removal(git, map, &stored, keep);
    };
    let ancestor = stored.ancestor.version().unwrap_or(Version { main: &[], regions: &stored.ancestor });
    let merged = merge::merge_whole(
        &format!("{map}.json"),
        Sides { ancestor, ours, theirs },
        keep.unwrap_or(Side::Ours),
    );
    let Ok(MergedWhole { file, conflicts, mut notes }) = merged else { return Ok(None) };
    let names = file.regions().map(RegionList::names).unwrap_or_default();
    let text =
        |name: Option<&str>| Ok(name.map_or_else(|| Some(file.pieces().concat()), |it| file.region_file(it)));
    notes.extend(write(git, map, (&stored, &names), text, keep.is_some() || conflicts.is_empty())?);
    Ok(Some(FileMerge { bytes: Vec::new(), conflicts, notes, is_by_lines: false }))
}

/// Git has already deleted the files that the other side did not change, so the side that is kept is written whole.
fn resolve_removal(
    git: &Repository,
    map: &str,
    stored: &Sides<StoredMap>,
    keep: Option<Side>,
) -> Outcome<Option<FileMerge>> {
    let text = match stored.as_ref().map(|it| it.main.is_some()) {
        Sides { ancestor: true, ours: true, .. } => "ours has work in this map, and theirs deleted it",
        Sides { ancestor: true, theirs: true, .. } => "theirs has work in this map, and ours deleted it",
        _ => return Ok(None),
    };
    let kept = stored.as_ref().take(keep.unwrap_or(Side::Ours));
    let read = |name: Option<&str>| name.map_or_else(|| Ok(kept.main.clone()), |it| Ok(kept.read(it)?));
    let notes = keep.map(|_| write(git, map, (stored, &[]), read, true)).transpose()?.unwrap_or_default();
    let conflicts = vec![Conflict { kind: ConflictKind::Whole, bounds: None, text: text.into() }];
    Ok(Some(FileMerge { bytes: Vec::new(), conflicts, notes, is_by_lines: false }))
}

/// Replaces every file that a version has, and any `names` besides. `text` gives a region's, or with None the map's own.
fn write(
    git: &Repository,
    map: &str,
    (stored, names): (&Sides<StoredMap>, &[String]),
    text: impl Fn(Option<&str>) -> Outcome<Option<Vec<u8>>>,
    stages: bool,
) -> Outcome<Vec<String>> {
    let ([main, folder], mut notes) = (paths_of(map), Vec::new());
    let mut paths = BTreeSet::from_iter(names.iter().map(|name| format!("{folder}/{name}")));
    paths.extend(
        [&stored.ancestor, &stored.ours, &stored.theirs]
            .into_iter()
            .flat_map(|side| side.ids.keys().cloned()),
    );
    let edited = String::from_utf8_lossy(&git.ask(&[
        "diff",
        "--name-only",
        "--relative",
        "-z",
        "--",
        &main,
        &folder,
    ])?)
    .into_owned();
    for path in &paths {
        let (new, at) = (text(path.strip_prefix(&format!("{folder}/")))?, git.folder.join(path));
        let old = read_if_there(&at)?;
        if old == new {
            continue;
        }
        if old.is_some() && edited.split('\0').any(|own| own == path) {
            let id = git.line(&["hash-object", "-w", "--no-filters", "--", path])?;
            let is_known = [&stored.ours, &stored.theirs].iter().any(|side| side.ids.get(path) == Some(&id));
            notes.extend((!is_known).then(|| {
                format!("if you had edited {path} since the conflict, `git show {id}` prints it as it was")
            }));
        }
        new.map_or_else(
            || fs::remove_file(&at).map_err(|error| io_failure(&at, &error)),
            |bytes| replace(&at, &bytes),
        )?;
    }
    let _ = fs::remove_dir(git.folder.join(&folder));
    if stages {
        for some in Vec::from_iter(paths.iter().map(String::as_str)).chunks(100) {
            git.ask(&[&["update-index", "--add", "--remove", "--"], some].concat())?;
        }
    }
    Ok(notes)
}

/// Git names the commits differently for each command, so each set is tried against the versions in the index.
/// Where it has taken one region for another that was renamed, only the ancestor's are as a commit has them.
fn versions<'a>(git: &'a Repository, map: &str) -> Outcome<Option<Sides<StoredMap<'a>>>> {
    let unmerged = list(git, &["ls-files", "--unmerged"], map)?;
    let base = git.line(&["merge-base", "HEAD", "MERGE_HEAD"]).unwrap_or_default();
    let candidates = [
        [&base, "MERGE_HEAD"],
        ["CHERRY_PICK_HEAD^", "CHERRY_PICK_HEAD"],
        ["REBASE_HEAD^", "REBASE_HEAD"],
        ["REVERT_HEAD", "REVERT_HEAD^"],
        ["refs/stash^", "refs/stash"],
    ];
    let mut renamed = None;
    for [ancestor, theirs] in candidates {
        let [Some(ancestor), Some(ours), Some(theirs)] = [ancestor, "HEAD", theirs].map(|it| git.commit(it))
        else {
            continue;
        };
        let ours = StoredMap::in_commit(git, &ours, map)?;
        let [ancestor, theirs] = [ancestor, theirs]
            .map(|commit| StoredMap::in_commit(git, &commit, map).map(|it| it.after(&ours)));
        let stored = Sides { ancestor: ancestor?, ours, theirs: theirs? };
        let agrees = |(facts, path): &(Vec<String>, String)| {
            let side = [&stored.ancestor, &stored.ours, &stored.theirs].into_iter().zip(["1", "2", "3"]);
            side.into_iter().any(|(side, stage)| {
                facts.get(2).is_some_and(|it| it == stage) && side.ids.get(path) == facts.get(1)
            })
        };
        if unmerged.iter().all(agrees) {
            return Ok(Some(stored));
        }
        let ancestors =
            Vec::from_iter(unmerged.iter().filter(|(facts, _)| facts.get(2).is_some_and(|it| it == "1")));
        let is_known = |(facts, _): &&(Vec<String>, String)| {
            stored.ancestor.ids.values().any(|id| Some(id) == facts.get(1))
        };
        renamed = renamed.or((!ancestors.is_empty() && ancestors.iter().all(is_known)).then_some(stored));
    }
    Ok(renamed)
}
