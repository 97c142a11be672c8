//! The game's maps: a queue for each, opened on first use and let go when idle.

mod built_in;
mod commit;
pub mod deltas;
mod edit;
mod idle;
mod importing;
mod jobs;
mod listing;
mod material_users;
mod moving;
pub mod pictures;
mod presence;
mod queue;
mod request_undo;
mod retire;
mod snapshot;
mod storage;
#[cfg(test)]
mod tests;
mod texture_import;
mod worker;

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread::JoinHandle,
};

pub use commit::{DraftAction, DraftChoice, SaveOptions, Work, answer_to, check_revision};
use dashmap::DashMap;
use parking_lot::Mutex;
pub use presence::{Presence, PresenceGuard};
pub use queue::Queue;
pub use retire::CloseReason;
pub use snapshot::Snapshot;
use spawnite_protocol::{
    Code, Problem,
    maps::{MapEntry, NewMap},
    wording::unknown,
};
use spawnite_system::names::composed;
use spawnite_terrain::{Compiler, MapFile};

use crate::{
    disk::{Checkpoint, Journal},
    drafts::DraftStore,
    game::{AssetCache, Game, GameLock, MapName},
    requests::Requests,
};

/// What every map's queue works within.
pub struct GameContext {
    pub game: Game,
    pub lock: Arc<GameLock>,
    pub asset_cache: AssetCache,
    pub drafts: DraftStore,
    pub requests: Requests,
    pub checkpoint: Checkpoint,
    /// HeldRequest while materials.json is edited, as a map's queue is while its file is.
    shared_materials_lock: tokio::sync::Mutex<()>,
}

impl GameContext {
    pub fn new(game: Game, lock: GameLock, checkpoint: Checkpoint) -> Self {
        // Git and the list of maps read files that no queue has opened.
        for map in Journal::unfinished(&game.maps_folder()) {
            let finished = Journal::new(game.maps_folder(), &map, Arc::clone(&checkpoint)).finish();
            finished.unwrap_or_else(|error| {
                tracing::warn!("the last edit of {map} could not be finished: {error}")
            });
        }
        Self {
            asset_cache: AssetCache::new(&game),
            drafts: DraftStore::open(&game),
            requests: Requests::open(&game),
            game,
            lock: Arc::new(lock),
            checkpoint,
            shared_materials_lock: Default::default(),
        }
    }
}

pub struct Maps {
    pub context: Arc<GameContext>,
    /// It keeps the chunks of the map that was last exported as glTF.
    pub compiler: Mutex<Compiler>,
    queues: DashMap<MapName, Arc<Queue>>,
    /// The threads of maps that were let go, and may not have finished.
    closing: DashMap<MapName, JoinHandle<()>>,
    stopping: AtomicBool,
}

impl Maps {
    pub fn new(context: GameContext) -> Self {
        Self {
            context: Arc::new(context),
            compiler: Mutex::default(),
            queues: DashMap::new(),
            closing: DashMap::new(),
            stopping: AtomicBool::new(false),
        }
    }

    /// The queue of a map that has a file, had one while this daemon ran, or is built in.
    pub fn find(&self, name: &str) -> Result<Arc<Queue>, Problem> {
        if let Some(queue) = MapName::new(name).ok().and_then(|name| self.queues.get(&name))
            && !queue.is_vacant()
        {
            queue.mark_used();
            return Ok(Arc::clone(&queue));
        }
        // Matched against the folder's own spelling, so that a case-insensitive filesystem gives no map two queues.
        let names = self.names();
        let known = names.iter().find(|known| known.as_ref() == name);
        let known = known.or_else(|| names.iter().find(|known| composed(known.as_ref()) == composed(name)));
        self.open(known.ok_or_else(|| Problem::new(Code::UnknownMap, unknown("map", name, &names)))?)
    }

    pub async fn create(&self, request: &NewMap, actor: &str) -> Result<MapEntry, Problem> {
        let name = MapName::portable(&request.name)?;
        self.check_name_is_free(&name, None)?;
        let file = match &request.from {
            None => MapFile::fresh(request, &self.context.asset_cache.current().library)?,
            Some(source) => {
                let snapshot = self.find(source)?.read_from_disk().await?;
                // A map whose file is gone can be written back. One whose file is broken is not copied.
                let is_gone = snapshot.file_state.stamp.is_none();
                if is_gone { snapshot.readable() } else { snapshot.writable() }?.clone().named(name.as_ref())
            }
        };
        let spec = file.map().grid_spec();
        let facts = Some(spawnite_terrain::reads::facts(spec));
        if request.dry_run {
            let (name, size, cell) = (name.to_string(), Some(spec.size()), Some(spec.cell()));
            return Ok(MapEntry {
                name,
                revision: Default::default(),
                size,
                center: spec.center(),
                cell,
                built_in: false,
                problem: None,
                facts,
            });
        }
        let queue = self.open(&name)?;
        queue.create(file, actor).await?;
        Ok(MapEntry { facts, ..queue.latest().await?.entry() })
    }

    /// A map's file may have changed, or with None, any map's.
    pub fn hint(&self, name: Option<MapName>) {
        match name {
            Some(name) => self.queues.get(&name).into_iter().for_each(|queue| queue.hint()),
            None => self.queues.iter().for_each(|queue| queue.hint()),
        }
    }

    /// Finishes every queued write, and blocks until then.
    pub fn stop(&self) {
        self.stopping.store(true, Ordering::SeqCst);
        let queues: Vec<Arc<Queue>> = self.queues.iter().map(|queue| Arc::clone(&queue)).collect();
        queues.iter().for_each(|queue| queue.stop());
        let closing: Vec<MapName> = self.closing.iter().map(|thread| thread.key().clone()).collect();
        closing.iter().for_each(|name| self.wait_until_closed(name));
        self.context.drafts.close();
    }

    /// The snapshots of the maps that are open, and the names of the others.
    async fn survey(&self) -> Result<(Vec<Arc<Snapshot>>, Vec<MapName>), Problem> {
        let (mut open, mut closed) = (Vec::new(), Vec::new());
        for name in self.names() {
            match self.queues.get(&name).filter(|queue| queue.loaded().is_some()) {
                Some(queue) => open.push(Arc::clone(&queue)),
                None => closed.push(name),
            }
        }
        Ok((futures_util::future::try_join_all(open.iter().map(|queue| queue.read())).await?, closed))
    }

    /// Names that differ in case alone are one file on Windows and macOS.
    fn check_name_is_free(&self, name: &MapName, except: Option<&MapName>) -> Result<(), Problem> {
        let is_taken_by = |other: &&MapName| Some(*other) != except && other.is_same_file_as(name);
        // A map with no file may be written under its own name, and under no other spelling of it.
        let mut taken = self.context.game.map_names();
        taken.extend(self.names().into_iter().filter(|other| other != name));
        taken.iter().find(is_taken_by).map_or(Ok(()), |taken| Err(worker::map_exists(taken.as_ref())))
    }

    fn names(&self) -> Vec<MapName> {
        let files = self.context.game.map_names();
        let mut names = files.clone();
        let is_built_in = |name: &MapName| built_in::text(name).is_some();
        let held = self.queues.iter().filter(|queue| !queue.is_vacant());
        names.extend(held.map(|queue| queue.key().clone()).filter(|name| !is_built_in(name)));
        names.sort();
        names.dedup();
        let missing: Vec<MapName> = built_in::names().filter(|name| !names.contains(name)).collect();
        [names, missing].concat().into_iter().filter(|name| !is_other_spelling(name, &files)).collect()
    }

    /// Ends the queue of a map whose file now has this spelling, since it would go on finding that file.
    fn stop_same_file_queues(&self, name: &MapName) {
        let open = self.queues.iter().map(|queue| queue.key().clone());
        for other in open.filter(|other| other != name && other.is_same_file_as(name)).collect::<Vec<_>>() {
            if is_other_spelling(&other, &self.context.game.map_names()) {
                self.queues.remove(&other).into_iter().for_each(|(_, queue)| queue.stop());
            }
        }
    }

    fn open(&self, name: &MapName) -> Result<Arc<Queue>, Problem> {
        if !self.queues.contains_key(name) {
            self.stop_same_file_queues(name);
        }
        let start = || {
            if self.stopping.load(Ordering::SeqCst) {
                return Err(queue::stopping());
            }
            let earlier = self.closing.remove(name).map(|(_, thread)| thread);
            Queue::start(name.clone(), Arc::clone(&self.context), earlier).map(Arc::new)
        };
        Ok(Arc::clone(&*self.queues.entry(name.clone()).or_try_insert_with(start)?))
    }
}

/// It has no file, and on Windows or macOS would be given another map's. `files` is in order.
fn is_other_spelling(name: &MapName, files: &[MapName]) -> bool {
    files.binary_search(name).is_err() && files.iter().any(|file| file.is_same_file_as(name))
}
