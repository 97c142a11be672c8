use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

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
        Self { format: 3, sources, maps: BTreeMap::new() }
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
