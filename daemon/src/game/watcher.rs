use std::path::PathBuf;

use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use spawnite_terrain::Library;

use super::MapName;
use crate::disk::Identity;

/// Hints that a map's file may have changed. Nothing depends on it for safety: queues look at their
/// file before each edit, and every second.
pub struct Watcher {
    folder: PathBuf,
    watcher: Option<RecommendedWatcher>,
    watching: Option<Identity>,
}

impl Watcher {
    /// `hint` is given the map, or None when any may have changed.
    pub fn new(folder: PathBuf, hint: impl Fn(Option<MapName>) + Send + 'static) -> Self {
        let bears_on_all = [folder.clone(), folder.join(Library::MATERIALS_FILE)];
        let on_event = move |event: notify::Result<Event>| match event {
            Ok(event) if matches!(event.kind, EventKind::Access(_)) => {}
            Ok(event)
                if !event.need_rescan() && !event.paths.iter().any(|path| bears_on_all.contains(path)) =>
            {
                event
                    .paths
                    .iter()
                    .filter_map(|path| MapName::of_file(path))
                    .for_each(|name| hint(Some(name)));
            }
            _ => hint(None),
        };
        let watcher = notify::recommended_watcher(on_event).inspect_err(|error| {
            tracing::warn!("files cannot be watched ({error}), so changes show within a second")
        });
        let mut watcher = Self { folder, watcher: watcher.ok(), watching: None };
        watcher.follow_folder();
        watcher
    }

    /// Watches the folder, not its files, since a save by rename replaces the file. The folder itself
    /// may come and go, so this is called again and again. True if it is another than last time.
    pub fn follow_folder(&mut self) -> bool {
        let present = Identity::at(&self.folder);
        if present == self.watching {
            return false;
        }
        self.watching = present;
        if let Some(watcher) = &mut self.watcher {
            let _ = watcher.unwatch(&self.folder);
            if let (Some(_), Err(error)) = (present, watcher.watch(&self.folder, RecursiveMode::NonRecursive))
            {
                tracing::warn!(
                    "the maps folder cannot be watched ({error}), so changes show within a second"
                );
            }
        }
        true
    }
}
