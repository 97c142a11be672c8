//! Writes the game's maps as files that need no daemon.

mod estimate;
mod folder;
mod manifest;
mod models;

use std::{collections::BTreeMap, fs, sync::Arc};

use estimate::Estimate;
use folder::Folder;
use manifest::{Manifest, checksum};
use models::UsedModels;
use serde_json::json;
use spawnite_protocol::{
    NoticeCode, Problem, RemedyAction,
    discovery::MAPS_FOLDER,
    exchange::{BUILD_FOLDER, BuildAnswer, BuildRequest},
    wording::{count, list, number},
};
use spawnite_terrain::{
    Library, MapFile, Progress, RegionList,
    reads::{self, BuildPlan},
};
use tokio::sync::Mutex;

use crate::{
    game::{Game, ModelSet},
    maps::{Maps, Snapshot},
    running::{self, compute},
};

/// Two builds at once could each remove the other's files.
static TURN: Mutex<()> = Mutex::const_new(());

pub async fn build(maps: &Maps, request: BuildRequest) -> Result<BuildAnswer, Problem> {
    let (turn, game) = (running::unless_cancelled(TURN.lock()).await?, maps.context.game.clone());
    let folder = Folder::open(&game, request.out.as_deref().unwrap_or(BUILD_FOLDER))?;
    // Summed before they are read, so that a change in between makes the build stale and not wrong.
    let shared =
        [format!("{MAPS_FOLDER}/{}", Library::MATERIALS_FILE), format!("src/{}", Library::MODELS_FILE)];
    let mut sources = BTreeMap::from_iter(shared.into_iter().filter_map(|path| summed(&game, path)));
    let (summing, dry_run) = (game.clone(), request.dry_run);
    let mut regions =
        compute(move || Ok(if dry_run { BTreeMap::new() } else { summed_regions(&summing) })).await?;
    let context = Arc::clone(&maps.context);
    let models = compute(move || context.asset_cache.refreshed_model_set()).await?;
    let mut snapshots = Vec::new();
    for name in game.map_names() {
        snapshots.push(running::unless_cancelled(maps.find(name.as_ref())?.read_from_disk()).await??);
    }
    // A file that no index lists is no part of its map, and another checkout may lack it.
    for now in &snapshots {
        let names = now.writable().ok().and_then(|file| file.regions().map(RegionList::names));
        let paths = names.into_iter().flatten().map(|name| region_path(now.name.as_ref(), &name));
        sources.extend(paths.filter_map(|path| regions.remove_entry(&path)));
    }
    let progress = running::progress();
    compute(move || {
        let _turn = turn;
        let plans = plans_of(&snapshots)?;
        match dry_run {
            true => estimate(&folder, &snapshots, &plans, &progress),
            false => write(&game, &folder, &snapshots, &plans, sources, &models, &progress),
        }
    })
    .await
}

/// Refuses any map that cannot be built, before time is spent on the others.
fn plans_of(snapshots: &[Arc<Snapshot>]) -> Result<Vec<BuildPlan<'_>>, Problem> {
    if snapshots.is_empty() {
        let cause = "the game has no map of its own, and built-in ones are not built";
        return Err(Problem::invalid(cause).remedy(RemedyAction::AddMap, "add one"));
    }
    let plans = snapshots.iter().map(|now| {
        now.assets.materials_problem.clone().map_or(Ok(()), Err)?;
        BuildPlan::new(now.writable()?.map()).map_err(|problem| problem.within(&now.name))
    });
    plans.collect()
}

fn estimate(
    folder: &Folder,
    snapshots: &[Arc<Snapshot>],
    plans: &[BuildPlan],
    progress: &Progress,
) -> Result<BuildAnswer, Problem> {
    let mut estimate = Estimate::default();
    for (number, plan) in plans.iter().enumerate() {
        progress.part(number, plans.len()).watch(|| {
            estimate.add(plan);
            Ok(())
        })?;
    }
    Ok(BuildAnswer {
        files: estimate.files.round() as usize,
        bytes: estimate.bytes as u64,
        seconds: Some((estimate.seconds * 10.0).ceil() / 10.0),
        ..answer(folder, snapshots, plans, "to build", &estimate.text())
    })
}

/// What a build and its dry run both say.
fn answer(
    folder: &Folder,
    snapshots: &[Arc<Snapshot>],
    plans: &[BuildPlan],
    verb: &str,
    cost: &str,
) -> BuildAnswer {
    let detail: BTreeMap<String, f64> =
        snapshots.iter().zip(plans).map(|(now, plan)| (now.name.to_string(), plan.detail)).collect();
    let maps: Vec<String> = detail.keys().cloned().collect();
    let names = if maps.len() > 6 { count(maps.len(), "map") } else { list(&maps, "and") };
    let mut text = format!("{verb} {names} into {}: {cost}", folder.shown);
    for (name, share) in detail.iter().filter(|(_, share)| **share < 1.0) {
        let percent = number((share * 100.0).max(0.001));
        text += &format!("\n{name} has {percent}% of its area in full detail, and the rest is coarse");
    }
    BuildAnswer { out: folder.shown.clone(), maps, detail, text, ..BuildAnswer::default() }
}

fn write(
    game: &Game,
    folder: &Folder,
    snapshots: &[Arc<Snapshot>],
    plans: &[BuildPlan],
    sources: BTreeMap<String, String>,
    models: &ModelSet,
    progress: &Progress,
) -> Result<BuildAnswer, Problem> {
    let maps: Vec<_> = snapshots.iter().filter_map(|now| now.map()).collect();
    let UsedModels { models, sources: model_files, mut warnings } =
        UsedModels::publish(&maps, models, folder).inspect_err(|_| folder.take_back())?;
    let mut manifest = Manifest::new(sources);
    manifest.sources.extend(model_files.into_iter().filter_map(|path| summed(game, path)));
    let written = snapshots.iter().enumerate().try_for_each(|(number, now)| {
        let file = now.writable()?;
        let keep = |name: &str, bytes: &[u8]| progress.check().and_then(|()| folder.keep(name, bytes));
        // The file's own revision, since the daemon's count is not the same in another checkout.
        let heading = json!({ "name": now.name.as_ref(), "revision": file.revision().unwrap_or_default() });
        // Watched here, so that a cancelled build still takes its files back.
        let publish = || reads::publish(&plans[number], heading, &models, keep);
        let index = progress
            .part(number, snapshots.len())
            .watch(publish)
            .map_err(|problem| problem.within(&now.name))?;
        manifest.maps.insert(now.name.to_string(), index);
        manifest
            .sources
            .insert(format!("{MAPS_FOLDER}/{}", now.name.file_name()), checksum(&file.pieces().concat()));
        let image = file.map().json()["heightmap"]["file"].as_str();
        manifest.sources.extend(image.and_then(|image| summed(game, format!("{MAPS_FOLDER}/{image}"))));
        let stamps = file.map().json()["features"].members().filter_map(|(_, it)| it["stamp"].as_str());
        let paths = stamps.filter_map(|name| game.find_stamp(name).ok());
        let paths =
            paths.filter_map(|path| Some(path.strip_prefix(game.root()).ok()?.to_str()?.replace('\\', "/")));
        manifest.sources.extend(paths.filter_map(|path| summed(game, path)));
        let has_unsaved =
            now.drafts.iter().any(|view| !view.is_parked(&now.branch) && !view.draft.is_saved());
        warnings.extend(has_unsaved.then(|| {
            let message =
                format!("{} has unsaved edits, which are not in the build: save them first", now.name);
            NoticeCode::UnsavedWork.notice(message).names([&now.name])
        }));
        let missing =
            reads::textures(file.map()).filter(|(_, path)| !matches!(game.public().find(path), Ok(Some(_))));
        warnings.extend(missing.map(|(material, path)| {
            let message = format!(
                "{}: material {material}: public/{path} does not exist: put the texture there",
                now.name
            );
            NoticeCode::MissingTexture.notice(message).names([path])
        }));
        Ok(())
    });
    let counts = written
        .and_then(|()| progress.check())
        .and_then(|()| folder.commit(&manifest))
        .inspect_err(|_| folder.take_back())?;
    let folder::BuildCounts { files, bytes, written, removed } = counts;
    let cost =
        format!("{} of {} KiB in all, {written} of them new", count(files, "file"), bytes.div_ceil(1024));
    Ok(BuildAnswer {
        files,
        bytes,
        written,
        removed,
        warnings,
        ..answer(folder, snapshots, plans, "built", &cost)
    })
}

fn region_path(map: &str, file: &str) -> String {
    format!("{MAPS_FOLDER}/{}/{file}", MapFile::folder_name(map))
}

fn summed_regions(game: &Game) -> BTreeMap<String, String> {
    let mut sums = BTreeMap::new();
    for map in game.map_names() {
        let entries = fs::read_dir(game.regions_folder(&map)).into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let names = names.filter(|name| name.ends_with(".json") || name == RegionList::INDEX);
        let paths = names.map(|name| region_path(map.as_ref(), &name));
        sums.extend(paths.filter_map(|path| summed(game, path)));
    }
    sums
}

fn summed(game: &Game, path: String) -> Option<(String, String)> {
    let bytes = fs::read(game.root().join(&path)).ok()?;
    Some((path, checksum(&bytes)))
}
