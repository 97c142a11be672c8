//! The merge of one file, as the driver and `resolve` both run and report it.

use std::{ffi::OsString, fs};

use spawnite_protocol::{text::to_utf8, wording::count};
use spawnite_terrain::merge::{self, Conflict, ConflictKind, Merged, Side, Sides};

use super::repository::{Repository, file_name, first_error_line};
use crate::{
    failure::{Failure, Outcome},
    local_file::io_failure,
};

pub struct FileMerge {
    pub bytes: Vec<u8>,
    pub conflicts: Vec<Conflict>,
    pub notes: Vec<String>,
    /// A version did not load, so git merged the lines.
    pub is_by_lines: bool,
}

impl FileMerge {
    /// With no side to keep, a conflict holds ours, or git's markers in a merge by lines.
    pub fn of(git: &Repository, path: &str, versions: Sides<&[u8]>, keep: Option<Side>) -> Outcome<Self> {
        match merge::merge(file_name(path), versions, keep.unwrap_or(Side::Ours)) {
            Ok(Merged { bytes, conflicts, notes }) => {
                Ok(Self { bytes, conflicts, notes, is_by_lines: false })
            }
            Err(problem) => {
                let (marked, clashes) = merge_lines(git, versions, None)?;
                let bytes =
                    if clashes > 0 && keep.is_some() { merge_lines(git, versions, keep)?.0 } else { marked };
                let text = format!("both sides changed the same lines, in {}", count(clashes, "place"));
                let conflict =
                    (clashes > 0).then_some(Conflict { kind: ConflictKind::Whole, bounds: None, text });
                let note = format!("merged line by line, as text, since a version does not load ({problem})");
                Ok(Self { bytes, conflicts: Vec::from_iter(conflict), notes: vec![note], is_by_lines: true })
            }
        }
    }

    pub fn is_whole(&self) -> bool {
        !self.is_by_lines && self.conflicts.iter().any(|conflict| conflict.kind == ConflictKind::Whole)
    }

    /// A heading, and under it each conflict and note.
    pub fn describe(&self, path: &str, keep: Option<Side>) -> String {
        let (conflicts, kept) = (count(self.conflicts.len(), "conflict"), keep.unwrap_or(Side::Ours));
        let heading = match keep {
            _ if self.conflicts.is_empty() => "merged".to_owned(),
            _ if self.is_whole() => {
                format!("conflicts as a whole, so the file is {kept} and has nothing of the other side")
            }
            None if self.is_by_lines => "conflicts as text".to_owned(),
            _ => format!("merged but for {conflicts}, where the file has {kept}"),
        };
        let lines = self.conflicts.iter().map(|conflict| &conflict.text).chain(&self.notes);
        lines.fold(format!("{path}: {heading}"), |all, line| format!("{all}\n  {line}"))
    }
}

/// What to do about conflicts that are left.
pub fn advice(git: &Repository) -> String {
    let ways = "Run `spawnited git resolve --ours` or `--theirs` to let that side win the conflicts, \
        or edit the map and `git add` it.";
    git.swapped_sides().map_or_else(|| ways.to_owned(), |swapped| format!("{ways}\n{swapped}"))
}

/// `git merge-file`'s text, and its count of conflicts.
fn merge_lines(git: &Repository, versions: Sides<&[u8]>, keep: Option<Side>) -> Outcome<(Vec<u8>, usize)> {
    let folder = tempfile::tempdir().map_err(|error| io_failure(&std::env::temp_dir(), &error))?;
    let mut words: Vec<OsString> = vec!["merge-file".into(), "--stdout".into()];
    words.extend(keep.filter(|&side| side != Side::Ancestor).map(|side| format!("--{side}").into()));
    for (label, bytes) in
        [("ours", versions.ours), ("ancestor", versions.ancestor), ("theirs", versions.theirs)]
    {
        let path = folder.path().join(label);
        fs::write(&path, to_utf8(bytes)).map_err(|error| io_failure(&path, &error))?;
        words.extend(["-L".into(), label.into(), path.into()]);
    }
    let output = git.attempt(words)?;
    match output.status.code() {
        Some(clashes @ 0..=127) => Ok((output.stdout, clashes as usize)),
        // Git refuses a binary file, so that is one conflict.
        _ if [versions.ancestor, versions.ours, versions.theirs].iter().any(|bytes| bytes.contains(&0)) => {
            Ok((versions.take(keep.unwrap_or(Side::Ours)).to_vec(), 1))
        }
        _ => Err(Failure::git(format!("`git merge-file` failed: {}", first_error_line(&output)))),
    }
}
