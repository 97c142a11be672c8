use std::{fs, io, path::PathBuf, sync::Arc, thread, time::Duration};

use spawnite_protocol::{Code, Problem, Revision, discovery::MAPS_FOLDER};
use spawnite_terrain::{Change, MapFile};
use tokio::sync::watch;

use super::{
    Fate, Surroundings, built_in,
    commit::write_problem,
    deltas::{Delta, DeltaLog, Heading},
    guarded,
    recording::Pending,
    snapshot::Snapshot,
};
use crate::{
    disk::{Ledger, Sighting, Stamp, WriteError, Writer},
    drafts::Drafts,
    game::MapName,
    history::{FILE_ACTOR, History, answers::Receipt, commits::Origin},
};

/// How long a save that truncates or unlinks first is given to finish, before the file counts as broken.
const SAVE_GRACE: Duration = Duration::from_millis(40);

/// What a write leaves to be done once its clients are answered.
pub struct Saved {
    pub warning: Option<String>,
    replaced: Option<fs::File>,
}

/// Freeing the old file's blocks takes about as long as a small commit, so the queue does not wait for it,
/// and it starts once the answer and the deltas have had the processor.
impl Drop for Saved {
    fn drop(&mut self) {
        if let Some(file) = self.replaced.take() {
            let _ = thread::Builder::new().spawn(move || {
                thread::sleep(Duration::from_millis(3));
                drop(file);
            });
        }
    }
}

/// Keeps one map's snapshot and its file in step. Only that map's queue thread has it.
pub struct Keeper {
    pub now: Snapshot,
    path: PathBuf,
    writer: Writer,
    pub ledger: Ledger,
    pub history: History,
    /// Whether pending commits landed, while the history has yet to be told.
    pub unsettled: Option<bool>,
    /// The generation of the history that holds the drafts.
    pub stored_in: u64,
    /// The epoch that the ledger was last written in.
    recorded_in: String,
    pub surroundings: Arc<Surroundings>,
    readers: watch::Sender<Option<Arc<Snapshot>>>,
}

impl Keeper {
    pub fn open(
        name: MapName,
        surroundings: Arc<Surroundings>,
        readers: watch::Sender<Option<Arc<Snapshot>>>,
    ) -> Self {
        let game = &surroundings.game;
        let (path, ledger) = (game.map_path(&name), Ledger::of(game, &name));
        let writer =
            Writer::new(path.clone(), game.state_folder().join("maps"), surroundings.checkpoint.clone());
        let history = History::new(&surroundings, &name, ledger.read().is_some() && !ledger.is_retired());
        let now = Snapshot {
            name,
            revision: Revision::default(),
            file: None,
            built_in: false,
            file_problem: None,
            sighting: Sighting { stamp: None, doubtful: true },
            deltas: DeltaLog::default(),
            stock: surroundings.shelf.current(),
            restocks: 0,
            branch: game.branch(),
            drafts: Drafts::default(),
            history_warning: None,
            fate: None,
        };
        let mut keeper = Self {
            now,
            path,
            writer,
            ledger,
            history,
            unsettled: None,
            stored_in: 0,
            recorded_in: String::new(),
            surroundings,
            readers,
        };
        keeper.refresh();
        keeper
    }

    /// Takes in whatever has happened to the file.
    pub fn refresh(&mut self) {
        self.record_if_lost();
        self.keep_history_up();
        self.restock();
        if self.now.sighting.still_holds(&self.path) {
            let branch = self.surroundings.game.branch();
            if std::mem::replace(&mut self.now.branch, branch) != self.now.branch {
                self.publish();
            }
            return;
        }
        let (mut sighting, mut loaded) = self.load();
        if loaded.is_err() && self.now.file.is_some() && self.now.file_problem.is_none() {
            thread::sleep(SAVE_GRACE);
            (sighting, loaded) = self.load();
        }
        let is_news = self.now.file.is_some() && matches!(loaded, Ok(Some(_)));
        let written = self
            .surroundings
            .game
            .repository()
            .zip(sighting.stamp.and_then(|stamp| stamp.modified).filter(|_| is_news));
        let by_git = written.is_some_and(|(repository, modified)| repository.wrote(modified));
        let old_branch = std::mem::replace(&mut self.now.branch, self.surroundings.game.branch());
        let by_value = by_git || old_branch != self.now.branch;
        self.now.sighting = sighting;
        self.now.built_in &= sighting.stamp.is_none();
        match loaded {
            Ok(file) => {
                self.now.file_problem = None;
                self.now.built_in = sighting.stamp.is_none() && (file.is_some() || self.now.built_in);
                file.into_iter().for_each(|file| self.adopt(file, by_value));
            }
            Err(problem) => {
                if self.now.file_problem.as_ref() != Some(&problem) {
                    tracing::warn!("{problem}");
                }
                self.now.file_problem = Some(problem);
            }
        }
        self.publish();
    }

    /// A new epoch means a new state folder, which has no record of the revision being served.
    pub fn record_if_lost(&mut self) {
        if self.recorded_in != self.surroundings.claim.epoch() {
            self.record();
        }
    }

    /// Tells readers that the map has gone from this name.
    pub fn bow_out(&mut self, fate: Fate) {
        let _ = self.ledger.retire();
        self.now.fate = Some(fate);
        self.publish();
    }

    /// Takes in a change to the game's materials or models. The file is read again only if they
    /// break it, which that reading then gives a line for, or may have mended it.
    fn restock(&mut self) {
        let stock = self.surroundings.shelf.current();
        if Arc::ptr_eq(&stock, &self.now.stock) {
            return;
        }
        let restocked = self.now.file.as_ref().and_then(|file| file.with_library(&stock.library).ok());
        let is_whole = restocked.is_some() && self.now.file_problem.is_none();
        self.now.file = restocked.or(self.now.file.take());
        self.move_drafts();
        (self.now.stock, self.now.restocks) = (stock, self.now.restocks + 1);
        if is_whole { self.publish() } else { self.now.sighting.doubtful = true }
    }

    /// Puts a file in place, and shows its commits to readers. None if someone else changed the file first.
    pub fn save(
        &mut self,
        file: MapFile,
        revision: Revision,
        commits: Vec<Pending>,
        receipts: &[Receipt],
    ) -> Result<Option<Saved>, Problem> {
        let shown_path = self.shown_path();
        self.surroundings
            .claim
            .hold()
            .map_err(|error| write_problem(&shown_path, WriteError::Failed(error.into())))?;
        self.stage(&commits, receipts, file.fingerprint())?;
        // Made now, so that between the commit and its subscribers there is only the sending.
        let deltas = self.deltas_of(&commits);
        let (now, path) = (&self.now, &self.path);
        let is_unchanged = || {
            let same_contents = || {
                now.file.as_ref().zip(fs::read(path).ok()).is_some_and(|(file, bytes)| holds(file, &bytes))
            };
            (!now.sighting.doubtful || same_contents())
                && Stamp::at(path).is_ok_and(|stamp| stamp == now.sighting.stamp)
        };
        let written = match self.writer.write(&file.pieces(), &is_unchanged) {
            Ok(written) => written,
            Err(error) => {
                self.settle(false);
                return if matches!(error, WriteError::Overtaken) {
                    Ok(None)
                } else {
                    Err(write_problem(&shown_path, error))
                };
            }
        };

        let (is_first, saved_draft) =
            (self.now.file.is_none(), commits.iter().find_map(|commit| commit.origin.draft));
        commits.iter().zip(deltas).for_each(|(commit, delta)| self.log(commit, delta));
        self.now.revision = revision;
        self.now.file = Some(file);
        self.now.sighting = written.sighting;
        (self.now.built_in, self.now.file_problem) = (false, None);
        if is_first {
            self.load_drafts()
        } else {
            self.move_drafts()
        }
        saved_draft.into_iter().for_each(|id| self.mark_saved(id));
        // Subscribers need not wait for the bookkeeping. The client does, so that its next request finds it done.
        self.publish();
        self.record();
        self.settle(true);
        Ok(Some(Saved { warning: written.warning, replaced: written.replaced }))
    }

    /// The revision of a file that arrives whole. It never goes back, even across a restart.
    pub fn revision_for(&mut self, file: &MapFile) -> Revision {
        if self.now.file.is_some() {
            file.revision().unwrap_or_default().max(self.now.revision.next())
        } else {
            self.recover(file)
        }
    }

    pub fn shown_path(&self) -> String {
        format!("{MAPS_FOLDER}/{}", self.now.name.file_name())
    }

    /// The file's new state, or None if that is the state already held.
    fn load(&self) -> (Sighting, Result<Option<MapFile>, Problem>) {
        let Snapshot { name, file: held, built_in, stock, .. } = &self.now;
        let unreadable = |error: io::Error| {
            Problem::new(
                Code::FileInvalid,
                format!("{} cannot be read ({error}): check its permissions", self.shown_path()),
            )
        };
        let parse = |bytes: &[u8]| {
            guarded(|| MapFile::parse(&name.file_name(), bytes, &stock.library, self.now.map()))
                .map(Some)
                .map_err(|mut problem| {
                    // A material may be unknown only because the file that defines it is broken.
                    problem.detail.extend(stock.look_problem.iter().map(|look| format!(". Also, {look}")));
                    problem
                })
        };
        let sighting = match Sighting::take(&self.path) {
            Ok(sighting) => sighting,
            Err(error) => return (Sighting { stamp: None, doubtful: true }, Err(unreadable(error))),
        };
        let bytes = sighting.stamp.map(|_| fs::read(&self.path));
        let loaded = match (bytes, held) {
            (Some(Ok(bytes)), Some(held))
                if Arc::ptr_eq(held.map().library(), &stock.library) && holds(held, &bytes) =>
            {
                Ok(None)
            }
            (Some(Ok(bytes)), _) => parse(&bytes),
            (Some(Err(error)), _) => Err(unreadable(error)),
            (None, None) => built_in::text(name).map_or(Ok(None), |text| parse(text.as_bytes())),
            (None, Some(_)) if *built_in => Ok(None),
            (None, Some(_)) => Err(Problem::new(
                Code::FileMissing,
                format!(
                    "{} is gone: restore it, or write back the map as it last was with `spawnite add map {name} --from {name}`",
                    self.shown_path()
                ),
            )),
        };
        (sighting, loaded)
    }

    /// An outside edit becomes a commit by `file`. One that changed only the layout takes no revision.
    fn adopt(&mut self, file: MapFile, by_value: bool) {
        let revision = self.revision_for(&file);
        // This may bake the base twice. It is done once, here, so that no socket does it on an async thread.
        file.map().obstacle();
        let is_first = self.now.file.is_none();
        match self.now.map().map(|held| Change::between(held, file.map())) {
            Some(change) if change.is_empty() && file.revision().unwrap_or_default() <= self.now.revision => {
            }
            Some(change) => {
                let summary = format!(
                    "{} was changed {}",
                    self.now.name.file_name(),
                    if by_value { "by git" } else { "on disk" }
                );
                let heading = Heading { revision, actor: FILE_ACTOR.into(), summary };
                let commit = [Pending::new(heading, change, Origin { by_value, ..Origin::EDIT })];
                match self.stage(&commit, &[], file.fingerprint()) {
                    Ok(()) => self.settle(true),
                    Err(problem) => tracing::warn!("{problem}"),
                }
                commit
                    .iter()
                    .zip(self.deltas_of(&commit))
                    .for_each(|(commit, delta)| self.log(commit, delta));
            }
            None => self.now.revision = revision,
        }
        self.now.file = Some(file);
        if is_first {
            self.load_drafts()
        } else {
            self.move_drafts()
        }
        self.record();
    }

    fn deltas_of(&self, commits: &[Pending]) -> Vec<Delta> {
        let follows =
            [self.now.revision].into_iter().chain(commits.iter().map(|commit| commit.heading.revision));
        commits
            .iter()
            .zip(follows)
            .map(|(commit, follows)| Delta::new(follows, commit.heading.clone(), &commit.change))
            .collect()
    }

    fn log(&mut self, Pending { heading, change, record, origin }: &Pending, delta: Delta) {
        let Heading { revision, actor, summary } = heading;
        tracing::info!("{} {revision} by {actor}: {summary}", self.now.name);
        if !origin.by_value {
            self.now.drafts.note_commit(
                actor,
                *revision,
                record.touch(),
                &self.now.branch,
                origin.draft,
                change.after(),
            );
        }
        self.now.revision = *revision;
        self.now.deltas.push(delta);
    }

    fn move_drafts(&mut self) {
        if let Some(file) = &self.now.file {
            self.now.drafts.move_onto(file.map());
        }
    }

    fn record(&mut self) {
        self.recorded_in = self.surroundings.claim.epoch();
        if let Some(file) = &self.now.file
            && let Err(error) = self.ledger.record(self.now.revision, file.fingerprint())
        {
            tracing::warn!("the revision of {} could not be recorded: {error}", self.now.name);
        }
    }

    pub fn publish(&mut self) {
        self.now.history_warning.clone_from(&self.history.warning);
        self.readers.send_replace(Some(Arc::new(self.now.clone())));
    }
}

fn holds(file: &MapFile, bytes: &[u8]) -> bool {
    file.pieces().into_iter().try_fold(bytes, <[u8]>::strip_prefix).is_some_and(<[u8]>::is_empty)
}
