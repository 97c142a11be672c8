use std::{
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, SyncSender, TrySendError},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use spawnite_protocol::{Code, Problem, edit::EditAnswer};
use spawnite_terrain::MapFile;
use tokio::sync::{oneshot, watch};

use super::{
    CloseReason, GameContext, Presence,
    commit::Submission,
    jobs::{Job, Reply, serve},
    retire,
    snapshot::Snapshot,
    worker::MapWorker,
};
use crate::{
    disk::{FileState, Stamp},
    game::MapName,
    history,
    running::{self, Ticket, internal_fault},
    thread_pools::run_isolated,
};

const MOST_WAITING: usize = 4096;
/// How long a read waits for a changed file to load, before it takes the state that there is.
const READ_PATIENCE: Duration = Duration::from_millis(250);

/// One map's queue. A thread of its own takes the jobs in order, so maps never wait for one another.
pub struct Queue {
    pub presence: Presence,
    name: MapName,
    path: PathBuf,
    regions_folder: PathBuf,
    pub(super) context: Arc<GameContext>,
    jobs: SyncSender<Job>,
    /// A hint is waiting. A slow save makes thousands of events, which must not crowd edits out.
    hinted: Arc<AtomicBool>,
    snapshots: watch::Receiver<Option<Arc<Snapshot>>>,
    thread: Mutex<Option<JoinHandle<()>>>,
    last_used: Mutex<Instant>,
}

impl Queue {
    /// `earlier` is the thread that last had the map, which must close its files first.
    pub fn start(
        name: MapName,
        context: Arc<GameContext>,
        earlier: Option<JoinHandle<()>>,
    ) -> Result<Self, Problem> {
        let ((jobs, waiting), (readers, snapshots)) =
            (mpsc::sync_channel(MOST_WAITING), watch::channel(None));
        let (path, regions_folder) = (context.game.map_path(&name), context.game.regions_folder(&name));
        let thread = thread::Builder::new().name(format!("map {name}"));
        let hinted = Arc::new(AtomicBool::new(false));
        let (theirs, shared, own_name) = (Arc::clone(&hinted), Arc::clone(&context), name.clone());
        let thread = thread.spawn(move || {
            earlier.map(JoinHandle::join);
            serve(run_isolated(|| MapWorker::open(own_name, shared, readers)), waiting, &theirs)
        });
        let thread = thread.map_err(|error| {
            Problem::new(Code::Busy, format!("the map could not be opened ({error}): try again"))
        })?;
        Ok(Self {
            presence: Presence::default(),
            name,
            path,
            regions_folder,
            context,
            jobs,
            hinted,
            snapshots,
            thread: Mutex::new(Some(thread)),
            last_used: Mutex::new(Instant::now()),
        })
    }

    pub(super) fn mark_used(&self) {
        *self.last_used.lock() = Instant::now();
    }

    pub(super) fn unused_for(&self) -> Duration {
        self.last_used.lock().elapsed()
    }

    /// For a queue that is about to be dropped, which ends its thread once the jobs that wait are done.
    pub(super) fn hand_over_thread(&self) -> Option<JoinHandle<()>> {
        self.thread.lock().take()
    }

    /// The latest snapshot, unless the map is still loading.
    pub(super) fn loaded(&self) -> Option<Arc<Snapshot>> {
        self.snapshots.borrow().clone()
    }

    /// The latest snapshot, once the map has loaded.
    pub async fn latest(&self) -> Result<Arc<Snapshot>, Problem> {
        let mut snapshots = self.snapshots.clone();
        let loaded = async { snapshots.wait_for(Option::is_some).await.ok().and_then(|now| now.clone()) };
        running::unless_cancelled(loaded).await?.ok_or_else(internal_fault)
    }

    /// It has turned out to hold no map: its first write failed, or its file went without ever loading.
    pub fn is_vacant(&self) -> bool {
        self.snapshots.borrow().as_ref().is_some_and(|now| now.file.is_none() && now.file_problem.is_none())
    }

    /// The latest snapshot, with a moment's wait if the file has just been saved by someone else.
    pub async fn read(&self) -> Result<Arc<Snapshot>, Problem> {
        let latest = self.latest().await?;
        if self.has_same_context(&latest)
            && Stamp::at(&self.path).is_ok_and(|stamp| stamp == latest.file_state.stamp)
            && latest.folder_state.seems_to_hold(&self.regions_folder)
        {
            return Ok(latest);
        }
        match tokio::time::timeout(READ_PATIENCE, self.read_from_disk()).await {
            Ok(snapshot) => snapshot,
            Err(_) => self.latest().await,
        }
    }

    /// A snapshot that takes in the file as it is now, however long that takes.
    pub async fn read_from_disk(&self) -> Result<Arc<Snapshot>, Problem> {
        let latest = self.latest().await?;
        let on_disk = Stamp::at(&self.path).ok().map(|stamp| FileState { stamp, doubtful: false });
        let is_current = |now: &Snapshot| {
            self.has_same_context(now)
                && on_disk == Some(now.file_state)
                && now.folder_state.still_holds(&self.regions_folder)
        };
        if is_current(&latest) {
            return Ok(latest);
        }
        let (done, refreshed) = oneshot::channel();
        if self.send(Job::Refresh(Some(done))).is_ok() {
            // The change may be the queue's own rename, which it shows before it takes another job.
            let mut snapshots = self.snapshots.clone();
            tokio::select! {
                _ = refreshed => {}
                _ = snapshots.wait_for(|now| now.as_deref().is_some_and(is_current)) => {}
            }
        }
        self.latest().await
    }

    pub fn subscribe(&self) -> watch::Receiver<Option<Arc<Snapshot>>> {
        self.snapshots.clone()
    }

    /// Commits an edit to the file, in one write with any others that are waiting.
    pub(super) async fn commit_in_group(&self, submission: Submission) -> Result<EditAnswer, Problem> {
        self.ask(submission.ticket.clone(), |reply| Job::Edit(Box::new(submission), reply)).await
    }

    /// Has `commit` run a submission on the map's thread, in a write of its own.
    pub(super) async fn commit_alone<T: Send + 'static>(
        &self,
        submission: Submission,
        commit: impl FnOnce(&mut MapWorker, Submission) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        self.ask(submission.ticket.clone(), |reply| Job::alone(reply, |worker| commit(worker, submission)))
            .await
    }

    pub async fn create(&self, file: MapFile, actor: &str) -> Result<(), Problem> {
        let actor = actor.to_owned();
        self.call(move |worker| worker.create(&file, &actor)).await
    }

    /// Moves the map's file once the edits before it are in, and ends the queue.
    pub async fn retire(&self, close_reason: CloseReason) -> Result<(), Problem> {
        self.call(|worker| retire::move_file(worker, close_reason)).await
    }

    pub fn name(&self) -> &str {
        self.name.as_ref()
    }

    pub fn history_folder(&self) -> PathBuf {
        history::folder_of(&self.context.game, &self.name)
    }

    /// Reads the whole history, which sets it aside if it is damaged.
    pub async fn repair_history(&self) -> Result<(), Problem> {
        self.call(|worker| {
            worker.history.with(|db| history::commits::after(db, Default::default()).map(drop))?;
            worker.refresh();
            Ok(())
        })
        .await
    }

    /// Runs a job on the map's thread, after those that are waiting.
    pub(super) async fn call<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut MapWorker) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let ticket = Ticket::for_current_request();
        self.ask(ticket.clone(), |reply| {
            Job::alone(reply, move |worker| ticket.start().and_then(|_listed| job(worker)))
        })
        .await
    }

    /// Queues a job and waits for its reply, unless its ticket is withdrawn first.
    async fn ask<T>(&self, ticket: Ticket, job: impl FnOnce(Reply<T>) -> Job) -> Result<T, Problem> {
        let (reply, answer) = oneshot::channel();
        self.send(job(reply))?;
        ticket.wait(answer).await?.unwrap_or_else(|_| Err(self.unanswered()))
    }

    /// The file may have changed. A full queue needs no hint, since every edit looks first.
    pub fn hint(&self) {
        if !self.hinted.swap(true, Ordering::SeqCst) {
            let _ = self.jobs.try_send(Job::Refresh(None));
        }
    }

    /// Finishes what is queued, and blocks until then.
    pub fn stop(&self) {
        let thread = self.thread.lock().take();
        if let (Some(thread), Ok(())) = (thread, self.jobs.send(Job::Stop)) {
            let _ = thread.join();
        }
    }

    fn has_same_context(&self, snapshot: &Snapshot) -> bool {
        Arc::ptr_eq(&snapshot.assets, &self.context.asset_cache.current())
            && snapshot.branch == self.context.game.branch()
    }

    fn send(&self, job: Job) -> Result<(), Problem> {
        self.jobs.try_send(job).map_err(|error| match error {
            TrySendError::Full(_) => Problem::new(
                Code::Busy,
                format!("{MOST_WAITING} edits are waiting for this map: try again in a second"),
            ),
            TrySendError::Disconnected(_) => self.unanswered(),
        })
    }

    fn unanswered(&self) -> Problem {
        if let Some(now) = self.snapshots.borrow().as_ref() {
            match &now.close_reason {
                Some(CloseReason::Renamed(to)) => {
                    return Problem::new(
                        Code::UnknownMap,
                        format!("{} has just been renamed: use {to}", now.name),
                    );
                }
                Some(CloseReason::Binned(_)) => {
                    return Problem::new(
                        Code::UnknownMap,
                        format!("{} has just been deleted: choose another map", now.name),
                    );
                }
                None => {}
            }
        }
        if self.thread.lock().is_none() { stopping() } else { internal_fault() }
    }
}

pub fn stopping() -> Problem {
    Problem::new(Code::Busy, "the daemon is stopping, and did not run this: start it, and try again")
}
