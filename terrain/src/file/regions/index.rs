//! The list of a map's regions, by which a missing file is told from untouched ground.
//!
//! Git merges two changes with no driver if an unchanged line lies between them. So each region that a map could have
//! has a blank line, before which its name goes.

use std::collections::BTreeSet;

use spawnite_protocol::{Problem, wording::quoted};

use super::id::RegionId;
use crate::text::syntax::{self, ParseError};

const HEADING: &str =
    "# The regions that have a file. The blank lines keep a place for each of the others.\n";
/// Tells a whole list from one that was cut short.
const END: &str = "end";

/// The regions that it names, in order.
pub fn parse(name: &str, bytes: &[u8]) -> Result<Vec<RegionId>, Problem> {
    let text = syntax::decode(name, bytes)?.content;
    let invalid = |at, what: &str| {
        ParseError::new(at, format!("{what}: mend it, or restore the file from git"))
            .into_problem(name, text.as_bytes())
    };
    let (mut ids, mut at, mut has_ended) = (BTreeSet::new(), 0, false);
    for line in text.split_inclusive(['\n', '\r']) {
        match line.trim() {
            END => has_ended = true,
            word if word.is_empty() || word.starts_with('#') => {}
            word => {
                let unknown = || invalid(at, &format!("{} is not the name of a region's file", quoted(word)));
                ids.insert(RegionId::named(word).ok_or_else(unknown)?);
            }
        }
        at += line.len();
    }
    if has_ended {
        Ok(Vec::from_iter(ids))
    } else {
        Err(invalid(at, "the list lacks its last line, which is \"end\""))
    }
}

/// For a map whose first and last regions are given.
pub fn text([first, last]: [RegionId; 2], has: impl Fn(RegionId) -> bool) -> Vec<u8> {
    let mut text = String::from(HEADING);
    for z in first.z..=last.z {
        text += &format!("# z{z}\n");
        for id in (first.x..=last.x).map(|x| RegionId { x, z }) {
            text.extend(has(id).then(|| id.name() + "\n"));
            text.push('\n');
        }
    }
    (text + END + "\n").into_bytes()
}
