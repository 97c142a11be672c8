//! The files of `clients/ts/built-in`. The daemon, the glTF export and `init` all read this one copy.

use include_dir::{Dir, include_dir};

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/../clients/ts/built-in");

/// Lists all the other files.
pub const INDEX: &str = "index.json";

/// A file's path, with forward slashes, and its bytes.
pub type File = (&'static str, &'static [u8]);

/// By a path such as `models/treeRound.glb`.
pub fn file(path: &str) -> Option<&'static [u8]> {
    FOLDER.get_file(path).map(|file| file.contents())
}

pub fn files() -> Vec<File> {
    files_in(&FOLDER)
}

/// Those of a folder and of all below it, in the order of their paths. Hidden ones, which a desktop leaves, are left out.
pub fn files_in(folder: &Dir<'static>) -> Vec<File> {
    let own = folder.files().filter_map(|file| Some((file.path().to_str()?, file.contents())));
    let mut all: Vec<File> = own.chain(folder.dirs().flat_map(files_in)).collect();
    all.retain(|(path, _)| !path.split('/').any(|step| step.starts_with('.')));
    all.sort_by_key(|(path, _)| *path);
    all
}
