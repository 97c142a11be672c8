//! The requests that are being worked on, so that they can be listed and cancelled.
//!
//! A request is entered where it comes in, over HTTP or a socket, and its handler runs in [`Job::scope`]. The
//! code below that finds the job by itself: `compute` and the tools heed its [`Progress`], and a map's queue
//! gives it a [`Ticket`].

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc, OnceLock, Weak,
        atomic::{AtomicBool, AtomicU64, Ordering},
    },
    time::Instant,
};

use parking_lot::Mutex;
use spawnite_protocol::{Code, Problem, edit::EditOptions, wording::quoted, work::WorkEntry};
use spawnite_terrain::Progress;
use tokio::sync::watch;

use crate::thread_pools;

tokio::task_local! {
    static CURRENT: Arc<Job>;
}

#[derive(Default)]
pub struct Running {
    /// A job is listed for as long as anything works on it, which may be a moment longer than its client waits.
    jobs: Mutex<Vec<Weak<Job>>>,
    count: AtomicU64,
    is_closed: AtomicBool,
}

pub struct Job {
    entry: Mutex<WorkEntry>,
    began: Instant,
    pub progress: Progress,
    cancelled: watch::Sender<bool>,
    /// Part of it has been written, so the rest is not withdrawn from a queue.
    has_written: AtomicBool,
    /// Its client asked not to wait for the map's requirements.
    pub skips_requirements: AtomicBool,
}

/// Cancels its job when it is dropped, as it is when the client hangs up.
pub struct CancelOnDrop(pub Arc<Job>);

impl Running {
    /// Lists a request, under an id that is made up for it.
    pub fn enter(&self, entry: WorkEntry) -> Arc<Job> {
        let id = format!("work-{}", self.count.fetch_add(1, Ordering::Relaxed) + 1);
        let job = Arc::new(Job {
            entry: Mutex::new(WorkEntry { id, ..entry }),
            began: Instant::now(),
            progress: Progress::default(),
            cancelled: watch::Sender::new(false),
            has_written: AtomicBool::new(false),
            skips_requirements: AtomicBool::new(false),
        });
        let mut jobs = self.jobs.lock();
        if jobs.len() == jobs.capacity() {
            jobs.retain(|job| job.strong_count() > 0);
        }
        jobs.push(Arc::downgrade(&job));
        if self.is_closed.load(Ordering::SeqCst) {
            job.cancel();
        }
        job
    }

    pub fn list(&self) -> Vec<WorkEntry> {
        self.jobs().iter().map(|job| job.entry()).collect()
    }

    /// Cancels the requests with an id, and gives them as they stood.
    pub fn cancel(&self, id: &str) -> Result<Vec<WorkEntry>, Problem> {
        let mut found = self.jobs();
        found.retain(|job| job.entry.lock().id == id);
        if found.is_empty() {
            let detail = format!(
                "no request with the id {} is running: it may have ended, so list the work",
                quoted(id)
            );
            return Err(Problem::new(Code::NotFound, detail));
        }
        found.iter().for_each(|job| job.cancel());
        Ok(found.iter().map(|job| job.entry()).collect())
    }

    /// Cancels every request, and any that comes later.
    pub fn close(&self) {
        self.is_closed.store(true, Ordering::SeqCst);
        self.jobs().iter().for_each(|job| job.cancel());
    }

    pub fn is_idle(&self) -> bool {
        self.jobs().is_empty()
    }

    fn jobs(&self) -> Vec<Arc<Job>> {
        self.jobs.lock().iter().filter_map(Weak::upgrade).collect()
    }
}

impl Job {
    pub fn scope<F: Future>(self: &Arc<Self>, work: F) -> impl Future<Output = F::Output> + use<F> {
        CURRENT.scope(Arc::clone(self), work)
    }

    pub fn cancel(&self) {
        self.progress.cancel();
        self.cancelled.send_replace(true);
    }

    pub async fn cancelled(&self) {
        let _ = self.cancelled.subscribe().wait_for(|cancelled| *cancelled).await;
    }

    fn entry(&self) -> WorkEntry {
        let seconds = (self.began.elapsed().as_secs_f32() * 10.0).round() / 10.0;
        WorkEntry { done: self.progress.done(), seconds, ..self.entry.lock().clone() }
    }
}

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// The request that this task works for.
pub fn current() -> Option<Arc<Job>> {
    CURRENT.try_with(Arc::clone).ok()
}

/// The current request's progress. Outside a request, it is one that nobody cancels.
pub fn progress() -> Progress {
    current().map(|job| job.progress.clone()).unwrap_or_default()
}

/// Runs a read off the async threads. If its request is cancelled, it unwinds out of whatever `terrain` is doing.
pub async fn compute<T: Send + 'static>(
    read: impl FnOnce() -> Result<T, Problem> + Send + 'static,
) -> Result<T, Problem> {
    let job = current();
    let read = move || {
        // The request stays listed until the work has really stopped.
        let _listed = job;
        read()
    };
    thread_pools::spawn_watched(progress(), read).await.unwrap_or_else(|_| Err(internal_fault()))
}

/// Runs a job so that a panic in it costs that job alone.
pub fn guarded<T>(job: impl FnOnce() -> Result<T, Problem>) -> Result<T, Problem> {
    panic::catch_unwind(AssertUnwindSafe(job)).unwrap_or_else(|_| Err(internal_fault()))
}

pub fn internal_fault() -> Problem {
    Problem::new(
        Code::Internal,
        "the daemon hit a fault of its own, and its log has the details: please report it",
    )
}

/// Lists the current request under the id and the actor that its body gives.
pub fn label(EditOptions { id, actor, .. }: &EditOptions) {
    let Some(job) = current() else { return };
    let mut entry = job.entry.lock();
    id.iter().for_each(|id| entry.id.clone_from(id));
    actor.iter().for_each(|actor| entry.actor.clone_from(actor));
}

/// Notes that the current request has changed something, after which it cannot be refused as a whole.
pub fn note_written() {
    current().inspect(|job| job.has_written.store(true, Ordering::Relaxed));
}

/// Waits for something that changes nothing, unless the current request is cancelled first.
pub async fn unless_cancelled<T>(waiting: impl Future<Output = T>) -> Result<T, Problem> {
    let Some(job) = current() else { return Ok(waiting.await) };
    tokio::select! {
        biased;
        value = waiting => Ok(value),
        () = job.cancelled() => Err(Problem::cancelled()),
    }
}

/// A request's place in a map's queue. Either the map's thread starts the work or a cancel withdraws it, never
/// both, so `cancelled` is never the answer to work that landed.
#[derive(Clone)]
pub struct Ticket {
    /// Weak, so that a withdrawn request leaves the list before the queue gets to it.
    job: Option<Weak<Job>>,
    is_started: Arc<OnceLock<bool>>,
}

impl Ticket {
    pub fn for_current_request() -> Self {
        let job = current().filter(|job| !job.has_written.load(Ordering::Relaxed));
        Self { job: job.as_ref().map(Arc::downgrade), is_started: Arc::default() }
    }

    /// For the map's thread. The request stays listed while the result is held.
    pub fn start(&self) -> Result<Option<Arc<Job>>, Problem> {
        let job = self.job.as_ref().and_then(Weak::upgrade);
        let is_wanted = || self.job.is_none() || job.as_ref().is_some_and(|job| job.progress.check().is_ok());
        if *self.is_started.get_or_init(is_wanted) { Ok(job) } else { Err(Problem::cancelled()) }
    }

    /// Waits for the work's answer. A cancel ends the wait only if the work has not started.
    pub async fn wait<T>(&self, answer: impl Future<Output = T>) -> Result<T, Problem> {
        let mut answer = std::pin::pin!(answer);
        match unless_cancelled(&mut answer).await {
            Err(_) if self.job.is_none() || *self.is_started.get_or_init(|| false) => Ok(answer.await),
            outcome => outcome,
        }
    }
}

pub fn skips_requirements() -> bool {
    CURRENT.try_with(|job| job.skips_requirements.load(Ordering::Relaxed)).unwrap_or(false)
}
