//! The shape of the code itself.
#![allow(clippy::unwrap_used)]

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

/// For each of a crate's top modules, those that it names.
type Uses = BTreeMap<String, BTreeSet<String>>;

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        _ if path.file_stem().unwrap() == "tests" => Vec::new(),
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().is_some_and(|it| it == "rs").then(|| path.into())),
    }
}

/// The first name of each path that follows `prefix`, alone or in braces.
fn names_after(prefix: &str, code: &str) -> Vec<String> {
    let name =
        |text: &str| text.trim_start().chars().take_while(|it| it.is_alphanumeric() || *it == '_').collect();
    let mut names = Vec::new();
    for rest in code.split(prefix).skip(1) {
        names.push(name(rest));
        let mut depth = 0;
        for (at, letter) in rest.char_indices() {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            match (depth, letter) {
                (..=0, _) => break,
                (1, '{' | ',') => names.push(name(&rest[at + 1..])),
                _ => {}
            }
        }
    }
    names.retain(|name: &String| !name.is_empty());
    names
}

fn uses_in(root: &Path) -> Uses {
    let code = |path: &Path| {
        let text = fs::read_to_string(path).unwrap();
        text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
    };
    let tops = fs::read_dir(root).unwrap().map(|entry| entry.unwrap().path());
    let tops: BTreeMap<String, PathBuf> =
        tops.map(|path| (path.file_stem().unwrap().to_str().unwrap().into(), path)).collect();
    let lib = code(&root.join("lib.rs"));
    let is_in = |module: &String, name: &String| {
        module == name || names_after(&format!("pub use {module}::"), &lib).contains(name)
    };
    let used_by = |module: &String, path: &Path| {
        let names = sources(path).into_iter().flat_map(|file| names_after("crate::", &code(&file)));
        let used = names.filter_map(|name| tops.keys().find(|other| is_in(other, &name)));
        used.filter(|other| *other != module).cloned().collect()
    };
    tops.iter().map(|(module, path)| (module.clone(), used_by(module, path))).collect()
}

/// What is left once the modules that use nothing that is left have been taken away.
fn stuck_on_a_cycle(mut uses: Uses) -> Uses {
    while let Some(leaf) = uses.iter().find(|(_, used)| used.is_empty()).map(|(leaf, _)| leaf.clone()) {
        uses.remove(&leaf);
        uses.values_mut().for_each(|used| used.retain(|it| *it != leaf));
    }
    uses
}

#[test]
fn no_crates_modules_form_a_cycle() {
    for name in ["protocol", "models", "rasters", "system", "terrain", "daemon", "clients/cli"] {
        let uses = uses_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join(name).join("src"));
        assert_eq!(stuck_on_a_cycle(uses), Uses::new(), "in {name}");
    }
}

#[test]
fn a_cycle_is_found_through_braces_and_through_the_crates_root() {
    let root = tempfile::tempdir().unwrap();
    let files = [
        ("lib.rs", "pub use two::Two;"),
        ("one.rs", "use crate::{leaf::{two}, Two};"),
        ("two.rs", "fn f() { crate::one::g() }"),
        ("leaf.rs", "// crate::one"),
    ];
    files.into_iter().for_each(|(file, code)| fs::write(root.path().join(file), code).unwrap());
    assert_eq!(Vec::from_iter(stuck_on_a_cycle(uses_in(root.path())).into_keys()), ["one", "two"]);
}
