//! What sets one map's region files apart from another's, so that git takes none of them for a renamed one.

use std::fmt;

use xxhash_rust::xxh3::xxh3_64;

/// A hash of the name that the map had when its grids moved out. It stays through a rename, which git should follow.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Tag(u16);

impl Tag {
    pub fn of(name: &str) -> Self {
        Self(xxh3_64(name.strip_suffix(".json").unwrap_or(name).as_bytes()) as u16)
    }

    /// Parts some text from the tag that may end it.
    pub fn split(text: &str) -> (&str, Option<Self>) {
        let parts = text.rsplit_once(" #");
        let parts =
            parts.and_then(|(rest, tag)| Some((rest, Some(Self(u16::from_str_radix(tag, 16).ok()?)))));
        parts.unwrap_or((text, None))
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{:04x}", self.0)
    }
}
