//! Progress and cancellation.
//!
//! Tools are handed a [`Progress`] and check it between passes. Reads are too many and too deep for that, so
//! the threads that work for a request share its `Progress`, and [`checkpoint`] unwinds them once it is
//! cancelled. That is safe because maps are immutable, and a cache keeps only finished tiles.

use std::{
    cell::OnceCell,
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc, PoisonError, RwLock,
        atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering::Relaxed},
    },
};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use spawnite_protocol::Problem;

/// How far a request has come, for another thread to watch and to stop it by. Clones share one state.
#[derive(Clone)]
pub struct Progress {
    shared: Arc<Shared>,
    /// The share of the whole at which this clone's part starts, and the share that the part is.
    part: (f32, f32),
}

#[derive(Default)]
struct Shared {
    /// The bits of an `f32` from 0 to 1, which sort as the number does.
    done: AtomicU32,
    cancelled: AtomicBool,
    /// Set while a [`Steps`] moves the bar, so that loops inside its loop do not.
    counting: AtomicBool,
}

/// The request that a pool's threads are working for.
type Current = Arc<RwLock<Option<Progress>>>;

thread_local! {
    static CURRENT: OnceCell<Current> = const { OnceCell::new() };
}

/// What a checkpoint unwinds with.
struct Cancelled;

impl Default for Progress {
    fn default() -> Self {
        Self { shared: Arc::default(), part: (0.0, 1.0) }
    }
}

impl Progress {
    /// Builds a pool on which [`Self::watch`] works. It must run one request at a time.
    pub fn pool(builder: ThreadPoolBuilder) -> Result<ThreadPool, ThreadPoolBuildError> {
        let current = Current::default();
        builder.start_handler(move |_| CURRENT.with(|cell| drop(cell.set(Arc::clone(&current))))).build()
    }

    /// Runs a job that reports here, and that stops at its next checkpoint once this is cancelled. Off a
    /// [`Self::pool`], the job just runs.
    pub fn watch<T>(&self, job: impl FnOnce() -> Result<T, Problem>) -> Result<T, Problem> {
        let Some(current) = CURRENT.with(|cell| cell.get().cloned()) else { return job() };
        let set = |to| std::mem::replace(&mut *current.write().unwrap_or_else(PoisonError::into_inner), to);
        let outer = set(Some(self.clone()));
        let outcome = panic::catch_unwind(AssertUnwindSafe(job));
        set(outer);
        match outcome {
            Ok(result) => result,
            Err(payload) if payload.is::<Cancelled>() => Err(Problem::cancelled()),
            Err(payload) => panic::resume_unwind(payload),
        }
    }

    /// From 0 to 1.
    pub fn done(&self) -> f32 {
        f32::from_bits(self.shared.done.load(Relaxed))
    }

    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }

    /// The nth of some equal parts of this one.
    pub fn part(&self, number: usize, of: usize) -> Self {
        let share = self.part.1 / of as f32;
        Self { shared: Arc::clone(&self.shared), part: (self.part.0 + share * number as f32, share) }
    }

    /// A clone that is cancelled with this one, and whose [`Steps`] leave the bar alone.
    #[must_use]
    pub fn muted(&self) -> Self {
        Self { shared: Arc::clone(&self.shared), part: (0.0, 0.0) }
    }

    /// The bar never goes back, so threads may report in any order.
    pub fn report(&self, done: f32) {
        self.shared.done.fetch_max((self.part.0 + self.part.1 * done).to_bits(), Relaxed);
    }

    /// Counts a loop that is the whole of this part.
    pub fn steps(&self, items: usize) -> Steps {
        let scale = Some((self.part.0, self.part.1 / items.max(1) as f32));
        Steps { progress: Some(self.clone()), scale, is_outermost: false, items, taken: AtomicUsize::new(0) }
    }

    pub fn check(&self) -> Result<(), Problem> {
        if self.shared.cancelled.load(Relaxed) { Err(Problem::cancelled()) } else { Ok(()) }
    }

    fn unwind_if_cancelled(&self) {
        if self.shared.cancelled.load(Relaxed) {
            // Unlike `panic!`, this prints nothing.
            panic::resume_unwind(Box::new(Cancelled));
        }
    }
}

fn with_current<T>(read: impl FnOnce(&Progress) -> T) -> Option<T> {
    CURRENT.with(|cell| cell.get()?.read().unwrap_or_else(PoisonError::into_inner).as_ref().map(read))
}

/// Unwinds to [`Progress::watch`] if this thread's request was cancelled. Call it for a tile or a row, not a sample.
pub(crate) fn checkpoint() {
    with_current(Progress::unwind_if_cancelled);
}

/// Counts a loop's items, from any thread. Each is a checkpoint, and the outermost loop moves the bar.
pub struct Steps {
    progress: Option<Progress>,
    /// Where the bar stood, and how far each item moves it. None inside another loop.
    scale: Option<(f32, f32)>,
    is_outermost: bool,
    items: usize,
    taken: AtomicUsize,
}

impl Steps {
    /// For a request's last long loop, which fills the rest of the bar.
    pub fn new(items: usize) -> Self {
        Self::filling(1.0, items)
    }

    /// For a loop that others may follow. It fills `share` of what is left of the bar.
    pub fn filling(share: f32, items: usize) -> Self {
        let progress = with_current(Progress::clone);
        let outermost =
            progress.as_ref().filter(|it| it.part.1 > 0.0 && !it.shared.counting.swap(true, Relaxed));
        let scale = outermost.map(|it| {
            let start = it.done().max(it.part.0);
            (start, (it.part.0 + it.part.1 - start).max(0.0) * share / items.max(1) as f32)
        });
        Self { progress, scale, is_outermost: scale.is_some(), items, taken: AtomicUsize::new(0) }
    }

    /// Call it as each item begins.
    pub fn advance(&self) {
        checkpoint();
        if let (Some(progress), Some((start, step))) = (&self.progress, self.scale) {
            let done = start + step * self.taken.fetch_add(1, Relaxed).min(self.items) as f32;
            progress.shared.done.fetch_max(done.min(1.0).to_bits(), Relaxed);
        }
    }
}

impl Drop for Steps {
    fn drop(&mut self) {
        if let Some(progress) = self.progress.as_ref().filter(|_| self.is_outermost) {
            progress.shared.counting.store(false, Relaxed);
        }
    }
}
