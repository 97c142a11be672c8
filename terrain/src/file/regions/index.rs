//! The list of a map's regions, by which a missing file is told from untouched ground.
//!
//! Git merges two changes with no driver if an unchanged line lies between them. So each region that a map could have
//! has a blank line, before which its name goes.

use std::collections::BTreeSet;

use spawnite_protocol::{Problem, limits, wording::quoted};

use super::{
    Tag,
    id::{RegionId, SIDE},
};
use crate::text::syntax::{self, ParseError};

const HEADING: &str = "# The regions that have a file. A blank line keeps a place for each ";
/// Tells a whole list from one that was cut short.
const END: &str = "end";

#[derive(Default)]
pub struct Index {
    pub ids: BTreeSet<RegionId>,
    /// The map's first and last regions. It says only where the blank lines go.
    pub span: Option<[RegionId; 2]>,
    pub tag: Option<Tag>,
}

impl Index {
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let text = syntax::decode(name, bytes)?.content;
        let invalid = |at, what: &str| {
            ParseError::new(at, format!("{what}: mend it, or restore the file from git"))
                .into_problem(name, text.as_bytes())
        };
        let (mut index, mut at, mut has_ended) = (Self::default(), 0, false);
        for line in text.split_inclusive(['\n', '\r']) {
            let (words, tag) = Tag::split(line.trim());
            match words {
                END => (has_ended, index.tag) = (true, tag),
                words if words.is_empty() || words.starts_with('#') => {
                    index.span = index.span.or(span_in(words))
                }
                word => {
                    let unknown =
                        || invalid(at, &format!("{} is not the name of a region's file", quoted(word)));
                    index.ids.insert(RegionId::named(word).ok_or_else(unknown)?);
                }
            }
            at += line.len();
        }
        if has_ended { Ok(index) } else { Err(invalid(at, "the list lacks its last line, which is \"end\"")) }
    }

    pub fn text(&self) -> Vec<u8> {
        let (mut text, mut unplaced) = (String::new(), self.ids.clone());
        if let Some([first, last]) = self.span.filter(fits_a_map) {
            text += &format!("{HEADING}from {} to {}\n", first.name(), last.name());
            for z in first.z..=last.z {
                text += &format!("# z{z}\n");
                for x in first.x..=last.x {
                    text.extend(unplaced.take(&RegionId { x, z }).map(|id| id.name() + "\n"));
                    text.push('\n');
                }
            }
        }
        text.extend(unplaced.into_iter().map(|id| id.name() + "\n"));
        (text + END + &self.tag.map(|tag| format!(" {tag}")).unwrap_or_default() + "\n").into_bytes()
    }
}

fn span_in(line: &str) -> Option<[RegionId; 2]> {
    let (first, last) = line.strip_prefix(HEADING)?.strip_prefix("from ")?.split_once(" to ")?;
    Some([RegionId::named(first)?, RegionId::named(last)?])
}

fn fits_a_map([first, last]: &[RegionId; 2]) -> bool {
    first.x.abs_diff(last.x).max(first.z.abs_diff(last.z)) as usize <= limits::CELLS_PER_SIDE / SIDE + 1
}
