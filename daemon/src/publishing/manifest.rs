use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use spawnite_terrain::GridSpec;

/// The one file of a build that changes. It names the others, and what they were made from.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    format: u32,
    /// Checksums by path, from which a machine with no daemon tells a stale build.
    pub sources: BTreeMap<String, String>,
    pub maps: BTreeMap<String, String>,
}

impl Manifest {
    pub const FILE: &str = "manifest.json";

    pub fn new(sources: BTreeMap<String, String>) -> Self {
        Self { format: 1, sources, maps: BTreeMap::new() }
    }

    /// Format 2 has maps that are no square round the origin, which a runtime that knows only 1 must refuse.
    pub fn add(&mut self, name: &str, index: String, spec: GridSpec) {
        self.format = self.format.max(if spec.size().is_square() && spec.center().is_none() { 1 } else { 2 });
        self.maps.insert(name.into(), index);
    }
}

/// SHA-256 with each CR LF as LF, so that a checkout on Windows agrees.
pub fn checksum(bytes: &[u8]) -> String {
    let mut hasher = Sha256::new();
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        match line.strip_suffix(b"\r\n") {
            Some(text) => [text, b"\n"].iter().for_each(|part| hasher.update(part)),
            None => hasher.update(line),
        }
    }
    hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}
