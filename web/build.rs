//! Builds the editor's page and the runtime's package, so that the binary needs no Node and no files beside it.
//!
//! The sources are copied to OUT_DIR first, since `cargo install` must not write to its checkout.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    process::{Command, ExitCode},
    thread,
};

const NOT_SOURCES: [&str; 6] = ["node_modules", "dist", "test", "tests", "test-results", "playwright-report"];
const LOCK_FILE: &str = "package-lock.json";
const PACKAGE: &str = "bare-runtime.tgz";

fn main() -> ExitCode {
    match build() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            println!("cargo::error=the editor or the runtime could not be built: {error}");
            ExitCode::FAILURE
        }
    }
}

fn build() -> io::Result<()> {
    let folder =
        |name| env::var_os(name).map(PathBuf::from).ok_or_else(|| io::Error::other("run this through cargo"));
    let (sources, copy) =
        (folder("CARGO_MANIFEST_DIR")?.join("../clients/ts"), folder("OUT_DIR")?.join("web"));
    let (package, mut changed) = (folder("OUT_DIR")?.join(PACKAGE), Vec::new());
    // A lint run makes no program, so it needs only something for the macros to read.
    if cfg!(clippy) {
        println!("cargo::rerun-if-changed=build.rs");
        return fs::create_dir_all(copy.join("editor/dist")).and_then(|()| fs::write(package, ""));
    }
    mirror(&sources, &copy, &mut changed)?;
    // Removed now, so that a build that fails cannot leave an outdated one for the next.
    if package.exists() && changed.iter().any(|file| !file.starts_with(copy.join("editor"))) {
        fs::remove_file(&package)?;
    }

    let (lock, installed_from) = (fs::read(copy.join(LOCK_FILE))?, copy.join("node_modules/.installed-from"));
    if fs::read(&installed_from).ok().as_ref() != Some(&lock) {
        npm(
            &copy,
            &["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"],
        )?;
        fs::write(installed_from, lock)?;
    }
    thread::scope(|scope| {
        let packing = scope.spawn(|| if package.exists() { Ok(()) } else { pack(&copy, &package) });
        npm(&copy, &["run", "build"])?;
        // The daemon serves these at the same paths, from its one copy.
        fs::remove_dir_all(copy.join("editor/dist/built-in"))?;
        packing.join().map_err(|_| io::Error::other("packing panicked"))?
    })
}

fn pack(workspace: &Path, package: &Path) -> io::Result<()> {
    // Run apart, since a user's npm may be set to ignore the scripts that it would run by itself.
    npm(workspace, &["run", "prepack", "--workspace", "runtime"])?;
    // `init` puts the images back, from the program's one copy.
    for entry in fs::read_dir(workspace.join("runtime/dist/textures"))? {
        let path = entry?.path();
        if path.is_file() {
            fs::remove_file(path)?;
        }
    }
    npm(workspace, &["pack", "--workspace", "runtime", "--ignore-scripts"])?;
    fs::rename(workspace.join(concat!("spawnite-runtime-", env!("CARGO_PKG_VERSION"), ".tgz")), package)
}

/// Makes `to` hold the sources of `from` and no others, and lists what that altered.
fn mirror(from: &Path, to: &Path, changed: &mut Vec<PathBuf>) -> io::Result<()> {
    fs::create_dir_all(to)?;
    let sources = |folder: &Path| -> io::Result<Vec<fs::DirEntry>> {
        let entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
        Ok(entries
            .into_iter()
            .filter(|entry| !NOT_SOURCES.iter().any(|name| entry.file_name() == *name))
            .collect())
    };
    for stale in sources(to)?.iter().filter(|entry| !from.join(entry.file_name()).exists()) {
        changed.push(stale.path());
        if stale.path().is_dir() { fs::remove_dir_all(stale.path())? } else { fs::remove_file(stale.path())? }
    }
    for entry in sources(from)? {
        let (source, target) = (entry.path(), to.join(entry.file_name()));
        if source.is_dir() {
            mirror(&source, &target, changed)?;
        } else {
            println!("cargo::rerun-if-changed={}", source.display());
            let bytes = fs::read(source)?;
            if fs::read(&target).ok().as_ref() != Some(&bytes) {
                fs::write(&target, bytes)?;
                changed.push(target);
            }
        }
    }
    Ok(())
}

fn npm(folder: &Path, arguments: &[&str]) -> io::Result<()> {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let output = Command::new(program).args(arguments).current_dir(folder).output().map_err(|error| {
        io::Error::other(format!(
            "npm did not start ({error}). Install Node.js 22.12 or later, and build again"
        ))
    })?;
    if output.status.success() {
        return Ok(());
    }
    eprintln!("{}{}", String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    Err(io::Error::other(format!(
        "`npm {}` failed. It needs Node.js 20.19, or 22.12 or later",
        arguments.join(" ")
    )))
}
