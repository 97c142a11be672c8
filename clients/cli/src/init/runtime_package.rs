//! The runtime's npm package. The program carries it without the built-in textures, which it holds once for all uses.

use std::io;

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use tar::{Archive, Builder, Header};

/// The package with its textures. The same program always gives the same bytes.
pub fn completed(package: &[u8]) -> io::Result<Vec<u8>> {
    let mut whole = Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
    let mut bare = Archive::new(GzDecoder::new(package));
    for entry in bare.entries()?.raw(true) {
        let entry = entry?;
        whole.append(&entry.header().clone(), entry)?;
    }
    for (path, bytes) in spawnite_built_in::files() {
        let Some((_, name)) = path.strip_prefix("textures/").and_then(|it| it.split_once('/')) else {
            continue;
        };
        let mut header = Header::new_ustar();
        header.set_size(bytes.len() as u64);
        header.set_mode(0o644);
        whole.append_data(&mut header, format!("package/dist/textures/{name}"), bytes)?;
    }
    whole.into_inner()?.finish()
}
