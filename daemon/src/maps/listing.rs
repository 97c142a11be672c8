//! The list of maps, which opens none of them.

use std::{
    fs::{self, File},
    io::{self, Read},
    sync::Arc,
};

use spawnite_protocol::{Code, Problem, Revision, discovery::MAPS_FOLDER, maps::MapEntry};
use spawnite_terrain::{GridSpec, Library, MapFile};

use super::{GameContext, Maps, built_in};
use crate::{game::MapName, history::RevisionFile, running::compute};

/// A smaller file is read whole, which also finds what is wrong with it.
const HEAD_BYTES: u64 = 256 << 10;

impl Maps {
    /// The game's maps, then the built-in ones.
    pub async fn list(&self) -> Result<Vec<MapEntry>, Problem> {
        let (open, closed) = self.survey().await?;
        let existing = open.iter().filter(|now| now.file.is_some() || now.file_problem.is_some());
        let context = Arc::clone(&self.context);
        let glanced = move || {
            let library = Arc::new(context.asset_cache.current().library.without_images());
            Ok(closed.iter().filter_map(|name| glance(&context, &library, name)).collect())
        };
        let mut entries: Vec<MapEntry> = compute(glanced).await?;
        entries.extend(existing.map(|now| now.entry()));
        let built_in_order = |entry: &MapEntry| {
            built_in::names().position(|name| entry.built_in && name.as_ref() == entry.name)
        };
        entries.sort_by_cached_key(|entry| (built_in_order(entry), entry.name.clone()));
        Ok(entries)
    }
}

/// None if the map has gone since its name was read.
fn glance(context: &GameContext, library: &Arc<Library>, name: &MapName) -> Option<MapEntry> {
    let (path, last) = (context.game.map_path(name), RevisionFile::of(&context.game, name).read());
    let parse = |bytes: &[u8]| {
        let file = MapFile::parse(&name.file_name(), bytes, library, None)?;
        let since = last.map(|last| {
            // Region files are not read for a list, so it cannot tell whether they have changed.
            if last.fingerprint == file.fingerprint() || file.regions().is_some() {
                last.revision
            } else {
                last.revision.next()
            }
        });
        Ok((file.map().grid_spec(), file.revision().max(since).unwrap_or_default()))
    };
    let read = || -> io::Result<Result<(GridSpec, Revision), Problem>> {
        let mut head = Vec::new();
        if File::open(&path)?.take(HEAD_BYTES).read_to_end(&mut head)? < HEAD_BYTES as usize {
            return Ok(parse(&head));
        }
        match MapFile::glance(&head) {
            Some((spec, own)) => Ok(Ok((spec, last.map_or(own, |last| own.max(last.revision))))),
            None => Ok(parse(&fs::read(&path)?)),
        }
    };
    let built_in = !path.is_file();
    let found = match built_in {
        true => parse(built_in::text(name)?.as_bytes()),
        false => read().unwrap_or_else(|error| {
            let detail =
                format!("{MAPS_FOLDER}/{} cannot be read ({error}): check its permissions", name.file_name());
            Err(Problem::new(Code::FileInvalid, detail))
        }),
    };
    let (spec, revision) = found.as_ref().ok().copied().unzip();
    Some(MapEntry {
        name: name.to_string(),
        revision: revision.unwrap_or_default(),
        size: spec.map(GridSpec::size),
        center: spec.and_then(GridSpec::center),
        cell: spec.map(GridSpec::cell),
        built_in,
        problem: found.err(),
        facts: None,
    })
}
