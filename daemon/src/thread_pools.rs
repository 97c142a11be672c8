//! Threads for parallel work. A pool finishes the job that it is on before it looks at another, so jobs
//! that run at once get a pool each, and the system shares the processor between them.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
};

use parking_lot::Mutex;
use rayon::{ThreadPool, ThreadPoolBuilder};
use spawnite_protocol::{Code, Problem};
use spawnite_terrain::Progress;
use tokio::sync::oneshot;

/// Further jobs share the global pool, or get one thread each if they must be cancellable.
const MOST_POOLS: usize = 16;

/// HeldRequest by the job that has the global pool, which costs it no change of thread.
static FIRST: Mutex<()> = Mutex::new(());
static SPARE: Mutex<Vec<Arc<ThreadPool>>> = Mutex::new(Vec::new());
static MADE: AtomicUsize = AtomicUsize::new(0);

/// Gives its pool back, even after a panic.
struct PoolGuard {
    pool: Arc<ThreadPool>,
    is_kept: bool,
}

impl PoolGuard {
    fn spare() -> Option<Self> {
        let spare = SPARE.lock().pop();
        let pool = spare.or_else(|| {
            let one_more = |made| (made < MOST_POOLS).then_some(made + 1);
            MADE.fetch_update(Ordering::Relaxed, Ordering::Relaxed, one_more).ok()?;
            new_pool(ThreadPoolBuilder::new())
        })?;
        Some(Self { pool, is_kept: true })
    }

    /// A pool that no other job shares, since a cancel unwinds whatever runs on it.
    fn exclusive() -> Result<Self, Problem> {
        let single =
            || Some(Self { pool: new_pool(ThreadPoolBuilder::new().num_threads(1))?, is_kept: false });
        let busy = || Problem::new(Code::Busy, "the daemon could not start another thread: try again");
        Self::spare().or_else(single).ok_or_else(busy)
    }
}

impl Drop for PoolGuard {
    fn drop(&mut self) {
        if self.is_kept {
            SPARE.lock().push(Arc::clone(&self.pool));
        }
    }
}

fn new_pool(builder: ThreadPoolBuilder) -> Option<Arc<ThreadPool>> {
    Progress::pool(builder.thread_name(|_| "pool".into())).ok().map(Arc::new)
}

/// Runs a job so that its parallel parts wait for no other job's.
pub fn run_isolated<T: Send>(job: impl FnOnce() -> T + Send) -> T {
    if let Some(_first) = FIRST.try_lock() {
        return job();
    }
    match PoolGuard::spare() {
        Some(guard) => guard.pool.install(job),
        None => job(),
    }
}

/// As [`run_isolated`], from async code that keeps its borrows.
pub fn in_place<T: Send>(job: impl FnOnce() -> T + Send) -> T {
    tokio::task::block_in_place(|| run_isolated(job))
}

/// As [`run_isolated`], for a job that stops when `progress` is cancelled.
pub fn watched<T: Send>(
    progress: &Progress,
    job: impl FnOnce() -> Result<T, Problem> + Send,
) -> Result<T, Problem> {
    let guard = PoolGuard::exclusive()?;
    guard.pool.install(|| progress.watch(job))
}

/// As [`watched`], from async code. The outer error is a panic.
pub async fn spawn_watched<T: Send + 'static>(
    progress: Progress,
    job: impl FnOnce() -> Result<T, Problem> + Send + 'static,
) -> thread::Result<Result<T, Problem>> {
    let (reply, answer) = oneshot::channel();
    match PoolGuard::exclusive() {
        Ok(guard) => Arc::clone(&guard.pool).spawn(move || {
            let outcome = panic::catch_unwind(AssertUnwindSafe(|| progress.watch(job)));
            // Given back first, so that the client's next request finds these threads awake.
            drop(guard);
            drop(reply.send(outcome));
        }),
        Err(problem) => return Ok(Err(problem)),
    }
    answer.await.unwrap_or_else(|lost| Err(Box::new(lost)))
}
