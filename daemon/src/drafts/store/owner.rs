//! Which map a draft belongs to. A map may have another name on another git branch, and may come back from
//! the bin, so this is worked out from the files that are there.

use serde::{Deserialize, Serialize};

use crate::game::{Branch, MapName};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Owner {
    /// The names that its map has had, likeliest first.
    pub names: Vec<String>,
    pub branch: Branch,
    pub binned: Option<Binned>,
}

/// The deleted map that a draft waits for.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Binned {
    /// Its file in the bin.
    pub file: String,
    pub fingerprint: Option<String>,
    /// Another map has been given its name since.
    pub is_name_reused: bool,
}

impl Owner {
    pub fn new(name: &str, branch: Branch) -> Self {
        Self { names: vec![name.into()], branch, binned: None }
    }

    /// Whether that is the first of its names to have a file, or with no such name, the first of all.
    pub fn is(&self, map: &str, files: impl FnOnce() -> Vec<MapName>) -> bool {
        if self.binned.is_some() || !self.names.iter().any(|name| name == map) {
            return false;
        }
        let files = if self.names.len() > 1 { files() } else { Vec::new() };
        let with_file = self.names.iter().find(|name| files.iter().any(|file| file.as_ref() == *name));
        with_file.unwrap_or(&self.names[0]) == map
    }

    pub fn prefer(&mut self, name: &str) {
        self.forget(name);
        self.names.insert(0, name.into());
    }

    pub fn allow(&mut self, name: &str) {
        if !self.names.iter().any(|held| held == name) {
            self.names.push(name.into());
        }
    }

    pub fn forget(&mut self, name: &str) {
        self.names.retain(|held| held != name);
    }
}
