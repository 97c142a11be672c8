//! Adds the runtime and its plugin to a Vite project.

use std::{
    fs,
    hash::{DefaultHasher, Hasher},
    path::{Path, PathBuf},
};

use spawnite_protocol::{VERSION, text::Text};

use super::{Changes, first_map, package_json::PackageJson, runtime_package, vite_config};
use crate::{
    failure::{Failure, Outcome},
    local_file::{io_failure, read_if_there, replace},
};

const RUNTIME: &str = "@spawnite/runtime";
/// How the package's path in the game begins.
const ARCHIVE_STEM: &str = "vendor/spawnite-runtime-";
const THREE: &str = "^0.188.0";
/// In the order that Vite looks for them.
const CONFIG_ENDINGS: [&str; 6] = ["js", "mjs", "ts", "cjs", "mts", "cts"];

pub fn is_project(game: &Path) -> bool {
    PackageJson::read(game).is_ok_and(|it| config_in(game).is_some() || it.version_of("vite").is_some())
}

fn config_in(game: &Path) -> Option<PathBuf> {
    CONFIG_ENDINGS.iter().map(|it| game.join(format!("vite.config.{it}"))).find(|it| it.exists())
}

/// `package` is the runtime as the program carries it.
pub fn install(game: &Path, package: &[u8], changes: &mut Changes) -> Outcome<()> {
    let (mut manifest, config) = (PackageJson::read(game)?, config_in(game));
    if config.is_none() && manifest.version_of("vite").is_none() {
        return Err(Failure::file(format!(
            "{} has no Vite in its package.json, and no vite.config: run `npm install -D vite` first",
            game.display()
        )));
    }
    let package = runtime_package::completed(package).map_err(|error| io_failure(game, &error))?;
    let outdated = add_runtime(game, &package, &mut manifest, changes)?;
    add_three(&mut manifest, changes);
    manifest.save()?;
    if let Some(outdated) = outdated {
        // One that is left does no harm.
        let _ = fs::remove_file(outdated);
    }
    add_plugin(game, config, &manifest, changes)?;
    changes.next.extend(next_steps(game));
    Ok(())
}

/// Gives the older package that this one replaces.
fn add_runtime(
    game: &Path,
    package: &[u8],
    manifest: &mut PackageJson,
    changes: &mut Changes,
) -> Outcome<Option<PathBuf>> {
    let old = manifest.version_of(RUNTIME).map(str::to_owned);
    let old_archive = old.as_deref().and_then(|old| old.strip_prefix("file:")).filter(|it| is_archive(it));
    if let (Some(old), None) = (&old, old_archive) {
        let fix = "remove it from package.json to use this program's";
        changes.warnings.push(format!("{RUNTIME} stays at {old}: {fix}"));
        return Ok(None);
    }
    // Named by its content, since npm refuses other bytes under a name that its lock file knows.
    let mut hasher = DefaultHasher::new();
    hasher.write(package);
    let archive = format!("{ARCHIVE_STEM}{VERSION}-{:08x}.tgz", hasher.finish() as u32);
    if read_if_there(&game.join(&archive))?.as_deref() != Some(package) {
        replace(&game.join(&archive), package)?;
        changes.done.push(format!("wrote {archive}: commit it with the game"));
    }
    if old_archive == Some(&archive) {
        return Ok(None);
    }
    manifest.set("dependencies", RUNTIME, &format!("file:{archive}"));
    changes.done.push(format!("{} {RUNTIME} in package.json", if old.is_some() { "updated" } else { "put" }));
    Ok(old_archive.map(|old| game.join(old)))
}

fn is_archive(path: &str) -> bool {
    path.strip_prefix(ARCHIVE_STEM).is_some_and(|rest| rest.ends_with(".tgz") && !rest.contains(['/', '\\']))
}

fn add_three(manifest: &mut PackageJson, changes: &mut Changes) {
    let release = THREE.trim_start_matches('^').trim_end_matches(".0");
    match manifest.version_of("three") {
        Some(own) if own.contains(release) => {}
        Some(own) => {
            let fix = format!("run `npm install three@{release}` unless that is the same");
            return changes
                .warnings
                .push(format!("the runtime needs three {THREE}, and the game has {own}: {fix}"));
        }
        None => {
            manifest.set("dependencies", "three", THREE);
            changes.done.push("put three in package.json".into());
        }
    }
    if manifest.version_of("typescript").is_some() && manifest.version_of("@types/three").is_none() {
        manifest.set("devDependencies", "@types/three", THREE);
        changes.done.push("put @types/three in package.json".into());
    }
}

fn add_plugin(
    game: &Path,
    config: Option<PathBuf>,
    manifest: &PackageJson,
    changes: &mut Changes,
) -> Outcome<()> {
    let Some(config) = config else {
        let module = if manifest.is_module() { "" } else { "m" };
        let language = if manifest.version_of("typescript").is_some() { "ts" } else { "js" };
        let name = format!("vite.config.{module}{language}");
        replace(&game.join(&name), vite_config::fresh().as_bytes())?;
        changes.done.push(format!("wrote {name}"));
        return Ok(());
    };
    let name = config.file_name().unwrap_or_default().display();
    let bytes = read_if_there(&config)?.unwrap_or_default();
    let text = Text::decode(&bytes).ok();
    if text.as_ref().is_some_and(|text| text.content.contains(vite_config::PLUGIN_MODULE)) {
        return Ok(());
    }
    match text.and_then(|text| Some(text.encode(&vite_config::with_plugin(&text.content)?))) {
        Some(bytes) => {
            replace(&config, &bytes)?;
            changes.done.push(format!("put the plugin in {name}"));
        }
        None => changes.warnings.push(format!(
            "{name} was left as it is, since it does not start with a plain list of plugins: add `{}` to it, and `spawnite()` to its plugins",
            vite_config::import('"')
        )),
    }
    Ok(())
}

fn next_steps(game: &Path) -> Vec<String> {
    let locks = [("pnpm-lock.yaml", "pnpm"), ("yarn.lock", "yarn"), ("bun.lock", "bun")];
    let manager =
        locks.iter().find(|(lock, _)| game.join(lock).exists()).map_or("npm", |(_, manager)| manager);
    let map = first_map(game);
    let steps = [
        Some(format!("{manager} install")),
        map.is_none().then(|| "spawnite add map island --from meadow".into()),
        Some(format!("{manager} run dev, which also prints the editor's address")),
        Some(format!(
            "in the game: import {{ openMap, Terrain }} from \"{RUNTIME}\", and scene.add(new Terrain(await openMap(\"{}\")))",
            map.as_deref().unwrap_or("island")
        )),
        Some("the rest is in spawnited's docs/guide/threejs.md, and a game in its examples/walk".into()),
    ];
    steps.into_iter().flatten().collect()
}
