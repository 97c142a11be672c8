use std::{
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use spawnite_protocol::{
    Code, Problem,
    edit::{EditAnswer, EditOptions},
};
use spawnite_terrain::MapFile;
use tokio::sync::{oneshot, watch};

use super::{
    CloseReason, DraftAction, GameContext, Presence, Work,
    commit::{self, Submission, guarded},
    drafting, retire,
    snapshot::Snapshot,
    worker::{MapWorker, Pace},
};
use crate::{
    disk::{FileState, Stamp},
    game::MapName,
    history,
    running::{self, Ticket, internal_fault},
    thread_pools::run_isolated,
};

const MOST_WAITING: usize = 4096;
/// An idle queue looks at its file this often, in case the watcher missed a change.
const POLL: Duration = Duration::from_secs(1);
/// How long a read waits for a changed file to load, before it takes the state that there is.
const READ_PATIENCE: Duration = Duration::from_millis(250);

enum Job {
    Edit(Box<Submission>),
    /// Anything that shares no write with its neighbours.
    Alone(Box<dyn FnOnce(&mut MapWorker) + Send>),
    Refresh(Option<oneshot::Sender<()>>),
    Stop,
}

/// One map's queue. A thread of its own takes the jobs in order, so maps never wait for one another.
pub struct Queue {
    pub presence: Presence,
    name: MapName,
    path: PathBuf,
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
        let path = context.game.map_path(&name);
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
            context,
            jobs,
            hinted,
            snapshots,
            thread: Mutex::new(Some(thread)),
            last_used: Mutex::new(Instant::now()),
        })
    }

    pub(super) fn write_set(&self) {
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
        if self.has_same_context(&latest) && on_disk == Some(latest.file_state) {
            return Ok(latest);
        }
        let (done, refreshed) = oneshot::channel();
        if self.send(Job::Refresh(Some(done))).is_ok() {
            // The change may be the queue's own rename, which it shows before it takes another job.
            let mut snapshots = self.snapshots.clone();
            tokio::select! {
                _ = refreshed => {}
                _ = snapshots.wait_for(|now| now.as_ref().is_some_and(|now| Some(now.file_state) == on_disk && self.has_same_context(now))) => {}
            }
        }
        self.latest().await
    }

    pub fn subscribe(&self) -> watch::Receiver<Option<Arc<Snapshot>>> {
        self.snapshots.clone()
    }

    /// Answers once the file holds the work. `actor` stands unless the options name another.
    pub async fn submit(&self, work: Work, options: EditOptions, actor: &str) -> Result<EditAnswer, Problem> {
        let actor = options.actor.clone().unwrap_or_else(|| actor.into());
        match self.context.requests.held_by(&actor, self.name()) {
            Some(held) if !matches!(work, Work::Undo(_) | Work::Save { .. }) => {
                self.submit_for(held, work, options, &actor).await
            }
            _ => self.enqueue(work, options, &actor).await,
        }
    }

    /// As `submit`, whatever request the actor holds.
    pub(super) async fn enqueue(
        &self,
        work: Work,
        options: EditOptions,
        actor: &str,
    ) -> Result<EditAnswer, Problem> {
        if options.draft.is_some() && !matches!(work, Work::Save { .. }) {
            return self.draft(DraftAction::Work(work), options, actor).await;
        }
        let (reply, answer) = oneshot::channel();
        let actor = options.actor.clone().unwrap_or_else(|| actor.into());
        // An undo and a save are judged against the commits before them, which must be in place by then.
        let shares_a_write = work.is_an_edit();
        running::label(&options);
        let ticket = Ticket::for_current_request();
        let submission = Submission { work, options, actor, reply, ticket: ticket.clone() };
        let alone = |submission| Job::Alone(Box::new(|worker| commit::commit(worker, submission, || None)));
        self.send(if shares_a_write { Job::Edit(Box::new(submission)) } else { alone(submission) })?;
        ticket
            .wait(answer)
            .await?
            .unwrap_or_else(|_| Err(self.unanswered()))
            .inspect(|_| running::note_written())
    }

    /// Acts on the draft that the options name.
    pub async fn draft(
        &self,
        action: DraftAction,
        options: EditOptions,
        actor: &str,
    ) -> Result<EditAnswer, Problem> {
        let actor = options.actor.clone().unwrap_or_else(|| actor.into());
        running::label(&options);
        let answer = self.call(move |worker| drafting::act(worker, &action, &options, &actor)).await;
        answer.inspect(|_| running::note_written())
    }

    pub async fn create(&self, file: MapFile, actor: &str) -> Result<(), Problem> {
        let actor = actor.to_owned();
        self.call(move |worker| commit::create(worker, &file, &actor)).await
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
    pub async fn mend_history(&self) -> Result<(), Problem> {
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
        let (reply, answer) = oneshot::channel();
        let ticket = Ticket::for_current_request();
        let theirs = ticket.clone();
        let job = move |worker: &mut MapWorker| theirs.start().and_then(|_listed| job(worker));
        self.send(Job::Alone(Box::new(|worker| drop(reply.send(job(worker))))))?;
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

fn serve(mut worker: MapWorker, mut waiting: Receiver<Job>, hinted: &AtomicBool) {
    let mut put_back = None;
    worker.keep_baseline_up(Pace::Working);
    while worker.now.close_reason.is_none() {
        let (job, pace) = match put_back.take().map_or_else(|| waiting.recv_timeout(POLL), Ok) {
            Ok(Job::Stop) | Err(RecvTimeoutError::Disconnected) => {
                worker.record_if_lost();
                worker.keep_history_up();
                return worker.keep_baseline_up(Pace::Stopping);
            }
            Ok(job) => (job, Pace::Working),
            Err(RecvTimeoutError::Timeout) => (Job::Refresh(None), Pace::Idle),
        };
        // Every job starts by looking at the file.
        hinted.store(false, Ordering::SeqCst);
        // A commit looks at the file itself, so hints do not end its group.
        let (waiting, put_back) = (&mut waiting, &mut put_back);
        let more = move || {
            while !matches!(put_back, Some(Job::Alone(_) | Job::Refresh(Some(_)) | Job::Stop)) {
                match waiting.try_recv().ok()? {
                    Job::Edit(submission) => return Some(*submission),
                    other => *put_back = Some(other),
                }
            }
            None
        };
        let work = || {
            match job {
                Job::Edit(first) => commit::commit(&mut worker, *first, more),
                Job::Alone(job) => job(&mut worker),
                Job::Refresh(done) => {
                    worker.refresh();
                    done.map(|done| done.send(()));
                }
                Job::Stop => {}
            }
            worker.keep_baseline_up(pace);
            Ok(())
        };
        let _ = guarded(|| run_isolated(work));
    }
}
