//! Telling where a map's grids are kept, and moving them.

use std::fs;

use spawnite_protocol::{
    Notice, NoticeCode, Problem,
    discovery::MAPS_FOLDER,
    maps::{SetStorage, Storage, StorageAnswer},
    reads::Finding,
    wording::{count, list, number},
};
use spawnite_terrain::{MapFile, RegionList};

use super::{
    Queue, Snapshot,
    commit::TRIES,
    worker::{MapWorker, WriteResult},
};
use crate::{
    disk::{WriteError, write_problem},
    game::{Game, MapName},
};

impl Queue {
    pub async fn set_storage(&self, request: SetStorage) -> Result<StorageAnswer, Problem> {
        if request.keep && request.storage == Storage::Regions {
            return Err(Problem::invalid("keep is for storage in one file: leave it out").parameter("keep"));
        }
        self.call(move |worker| convert(worker, &request)).await
    }
}

fn convert(worker: &mut MapWorker, request: &SetStorage) -> Result<StorageAnswer, Problem> {
    let mut mended = Vec::new();
    for _ in 0..TRIES {
        worker.wait_for_git();
        worker.doubt_regions();
        worker.refresh();
        mended.extend(worker.mend_regions()?);
        let held = worker.now.writable()?;
        let file = match request.storage {
            Storage::Regions => held.in_regions()?,
            Storage::File => held.in_one_file(request.keep)?,
        };
        let is_done = file.fingerprint() == held.fingerprint();
        if is_done
            || matches!(worker.save(file, worker.now.revision, Vec::new(), &[])?, WriteResult::Stored(_))
        {
            worker.renew_baseline();
            let mut answer = worker.now.storage()?;
            answer.text.extend(
                (!mended.is_empty())
                    .then(|| format!(" Wrote back {}, as last loaded.", list(&mended, "and"))),
            );
            return Ok(answer);
        }
    }
    Err(write_problem(&worker.shown_path(), WriteError::Overtaken))
}

impl Snapshot {
    pub fn storage(&self) -> Result<StorageAnswer, Problem> {
        let (file, name) = (self.readable()?, &self.name);
        let (regions, keep) = (file.regions().map_or(0, RegionList::count), file.is_kept_whole());
        let bytes = file.byte_count() + file.regions().map_or(0, RegionList::bytes);
        let size = format!("{} MiB", number((bytes as f64 / f64::from(1 << 20) * 10.0).ceil() / 10.0));
        let (storage, text) = match file.regions() {
            Some(_) => (
                Storage::Regions,
                format!(
                    "{name} keeps its grids in {}, as {} of about {size} in all.",
                    shown_folder(name),
                    count(regions, "region file")
                ),
            ),
            None => {
                let then = match keep {
                    true => " They stay there however large.",
                    false if file.is_outgrown() => {
                        " The next edit moves them to region files, unless you set this with keep."
                    }
                    false => "",
                };
                (
                    Storage::File,
                    format!("{name} keeps its grids in {MAPS_FOLDER}/{}, of {size}.{then}", name.file_name()),
                )
            }
        };
        let text = text
            + &self
                .file_problem
                .as_ref()
                .map(|it| format!(" That is as it last loaded: {it}"))
                .unwrap_or_default();
        Ok(StorageAnswer { map: name.to_string(), storage, keep, regions, bytes: bytes as u64, text })
    }
}

fn shown_folder(name: &MapName) -> String {
    format!("{MAPS_FOLDER}/{}/", MapFile::folder_name(name.as_ref()))
}

pub fn moved_to_regions(name: &MapName) -> Notice {
    NoticeCode::RegionFiles.notice(format!(
        "the map is large, so its grids have moved to {}, with a file for each edited region: add that folder to git",
        shown_folder(name)
    ))
}

/// Git leaves a new region's file behind when it puts the index back.
pub fn unlisted_regions(game: &Game, name: &MapName, file: &MapFile) -> Option<Finding> {
    let entries = fs::read_dir(game.regions_folder(name)).ok()?.flatten();
    let is_unlisted = |name: &String| file.regions().map_or(name.ends_with(".json"), |list| list.lacks(name));
    let mut names =
        Vec::from_iter(entries.filter_map(|it| it.file_name().into_string().ok()).filter(is_unlisted));
    names.sort();
    let others = names.split_off(names.len().min(8)).len();
    names.extend((others > 0).then(|| format!("{others} more")));
    let (why, way) = match file.regions() {
        Some(_) => ("its index.txt does not list them", "list them there"),
        None => ("the map's grids are in its own file", "restore the map's file as it was beside them"),
    };
    let detail = format!(
        "{} has {}, which the map ignores, since {why}: delete them, or {way}",
        shown_folder(name),
        list(&names, "and")
    );
    (!names.is_empty()).then(|| Finding::warning("unlisted-regions", detail))
}
