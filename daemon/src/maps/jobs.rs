//! The loop of a map's thread.

use std::{
    sync::{
        atomic::{AtomicBool, Ordering},
        mpsc::{Receiver, RecvTimeoutError},
    },
    time::Duration,
};

use spawnite_protocol::{Problem, edit::EditAnswer};
use tokio::sync::oneshot;

use super::{
    commit::{FileTarget, Submission, commit},
    worker::{Activity, MapWorker},
};
use crate::{running::guarded, thread_pools::run_isolated};

/// An idle queue looks at its file this often, in case the watcher missed a change.
const POLL: Duration = Duration::from_secs(1);

pub type Reply<T> = oneshot::Sender<Result<T, Problem>>;

pub enum Job {
    Edit(Box<Submission>, Reply<EditAnswer>),
    /// Anything that shares no write with its neighbours.
    Alone(Box<dyn FnOnce(&mut MapWorker) + Send>),
    Refresh(Option<oneshot::Sender<()>>),
    Stop,
}

impl Job {
    pub fn alone<T: Send + 'static>(
        reply: Reply<T>,
        job: impl FnOnce(&mut MapWorker) -> Result<T, Problem> + Send + 'static,
    ) -> Self {
        Self::Alone(Box::new(|worker| drop(reply.send(job(worker)))))
    }
}

pub fn serve(mut worker: MapWorker, mut waiting: Receiver<Job>, hinted: &AtomicBool) {
    let mut put_back = None;
    worker.renew_stale_baseline(Activity::Working);
    while worker.now.close_reason.is_none() {
        let (job, activity) = match put_back.take().map_or_else(|| waiting.recv_timeout(POLL), Ok) {
            Ok(Job::Stop) | Err(RecvTimeoutError::Disconnected) => {
                worker.restore_revision_file();
                worker.repair_history();
                worker.renew_stale_baseline(Activity::Stopping);
                break;
            }
            Ok(job) => (job, Activity::Working),
            Err(RecvTimeoutError::Timeout) => (Job::Refresh(None), Activity::Idle),
        };
        // Every job starts by looking at the file.
        hinted.store(false, Ordering::SeqCst);
        // A receiver can be sent to the pool's thread, but not shared with it.
        let waiting = &mut waiting;
        let work = || {
            match job {
                Job::Edit(first, reply) => {
                    let mut replies = vec![reply];
                    let more = || {
                        next_edit(waiting, &mut put_back).map(|(submission, reply)| {
                            replies.push(reply);
                            submission
                        })
                    };
                    let answers = commit(&mut worker, &mut FileTarget::default(), *first, more);
                    // A client that has gone needs no answer.
                    replies.into_iter().zip(answers).for_each(|(reply, answer)| drop(reply.send(answer)));
                }
                Job::Alone(job) => job(&mut worker),
                Job::Refresh(done) => {
                    done.iter().for_each(|_| worker.doubt_regions());
                    worker.refresh();
                    done.map(|done| done.send(()));
                }
                Job::Stop => {}
            }
            worker.replaced_file = None;
            worker.renew_stale_baseline(activity);
            Ok(())
        };
        let _ = guarded(|| run_isolated(work));
    }
    run_isolated(move || worker.cache_tiles());
}

/// The next waiting edit, unless another kind of job comes first. That job is left in `put_back`.
fn next_edit(
    waiting: &mut Receiver<Job>,
    put_back: &mut Option<Job>,
) -> Option<(Submission, Reply<EditAnswer>)> {
    // A commit looks at the file itself, so hints do not end its group.
    while matches!(put_back, None | Some(Job::Refresh(None))) {
        match waiting.try_recv().ok()? {
            Job::Edit(submission, reply) => return Some((*submission, reply)),
            other => *put_back = Some(other),
        }
    }
    None
}
