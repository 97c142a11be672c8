//! What build.rs makes of `clients/ts`. Only the two mains depend on this, so no other crate waits for npm,
//! or is built again when the TypeScript changes.

use include_dir::{Dir, include_dir};

static EDITOR: Dir = include_dir!("$OUT_DIR/web/editor/dist");

/// `@spawnite/runtime`, as `npm pack` gives it, but for the built-in textures.
pub static RUNTIME_PACKAGE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/bare-runtime.tgz"));

/// A file of the editor's page, such as `index.html`.
pub fn editor_file(path: &str) -> Option<&'static [u8]> {
    EDITOR.get_file(path).map(|file| file.contents())
}
