use std::{fmt, path::Path};

use spawnite_protocol::{Problem, wording::quoted};
use spawnite_system::names;

const LONGEST_BYTES: usize = 200;

/// The name of a map, which can only ever name a file directly inside `src/maps`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MapName(String);

impl MapName {
    pub fn new(name: &str) -> Result<Self, Problem> {
        let fault = if name.is_empty() || name.len() > LONGEST_BYTES {
            format!("it must be 1 to {LONGEST_BYTES} bytes long")
        } else if name.starts_with('.') || name.contains(['/', '\\', ':']) || name.contains(char::is_control)
        {
            "it is a name and no path, so it cannot start with a dot or hold a slash, a colon or a control character".into()
        } else if name.eq_ignore_ascii_case("materials") {
            "materials.json holds the game's shared look".into()
        } else {
            return Ok(Self(name.into()));
        };
        Err(refusal(name, &fault))
    }

    /// A name for a new map, which teammates on every system must be able to check out.
    pub fn portable(name: &str) -> Result<Self, Problem> {
        let valid = Self::new(name)?;
        if name.trim() != name {
            Err(refusal(name, "it starts or ends with a space"))
        } else if !names::suits_windows(name) {
            Err(refusal(name, "Windows cannot hold a file of that name"))
        } else if name.ends_with(".json") {
            Err(refusal(name, "the file gets its .json by itself"))
        } else {
            Ok(valid)
        }
    }

    /// Whether the two are one file on Windows or macOS.
    pub fn is_same_file_as(&self, other: &Self) -> bool {
        names::are_namesakes(&self.0, &other.0)
    }

    pub fn of_file(path: &Path) -> Option<Self> {
        Self::new(path.file_name()?.to_str()?.strip_suffix(".json")?).ok()
    }

    pub fn file_name(&self) -> String {
        format!("{}.json", self.0)
    }
}

fn refusal(name: &str, fault: &str) -> Problem {
    Problem::invalid(format!("{} cannot name a map, since {fault}: choose another name", quoted(name)))
        .parameter("name")
}

impl AsRef<str> for MapName {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for MapName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}
