use std::sync::atomic::{AtomicUsize, Ordering};

use std::sync::Mutex;

use fearless_simd::Level;
use rayon::prelude::*;

use crate::progress::checkpoint;

/// Below this many samples, waking other threads costs more than they save.
const SAMPLES_WORTH_THREADS: usize = 100_000;

/// How tools use the processor. Every engine gives the same bits.
#[derive(Clone, Copy, Debug)]
pub struct Engine {
    pub(crate) level: Level,
    /// Work on at least this many samples is shared among threads.
    threads_from: usize,
}

impl Default for Engine {
    /// The widest vectors that this processor has, and threads for large footprints.
    fn default() -> Self {
        Self { level: Level::new(), threads_from: SAMPLES_WORTH_THREADS }
    }
}

impl Engine {
    /// One engine for each instruction set that this processor runs, the portable one first.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = {
            use fearless_simd::Simd;
            [
                best.as_sse2().map(Simd::level),
                best.as_sse4_2().map(Simd::level),
                best.as_avx2().map(Simd::level),
                best.as_avx512().map(Simd::level),
            ]
        };
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let levels = [Some(best).filter(|best| !best.is_fallback())];
        let levels = std::iter::once(Level::fallback()).chain(levels.into_iter().flatten());
        levels.map(|level| Self { level, ..Self::default() }).collect()
    }

    /// Shares work among threads from this many samples up. `usize::MAX` keeps to one thread.
    #[must_use]
    pub fn with_threads_from(self, samples: usize) -> Self {
        Self { threads_from: samples, ..self }
    }

    /// The instruction set, such as `Avx2`.
    pub fn name(self) -> String {
        format!("{:?}", self.level).chars().take_while(|&letter| letter != '(').collect()
    }

    pub(crate) fn uses_threads_for(self, samples: usize) -> bool {
        samples >= self.threads_from
    }

    /// Runs `work` on each part with its number, on several threads if `samples` is worth it.
    pub(crate) fn each<T: Send>(
        self,
        parts: impl Iterator<Item = T>,
        samples: usize,
        work: impl Fn(usize, T) + Sync,
    ) {
        // Small work ends soon, and is too frequent to check.
        let work = |number, part| {
            if samples >= SAMPLES_WORTH_THREADS {
                checkpoint();
            }
            work(number, part);
        };
        if self.uses_threads_for(samples) {
            let parts: Vec<_> = parts.map(|part| Mutex::new(Some(part))).collect();
            for_each_in_parallel(parts.len(), &|number| {
                let part = parts[number].lock().ok().and_then(|mut part| part.take());
                part.into_iter().for_each(|part| work(number, part));
            });
        } else {
            parts.enumerate().for_each(|(number, part)| work(number, part));
        }
    }
}

/// Not generic, since rayon is slow to compile and each kernel would have a copy.
fn for_each_in_parallel(count: usize, work: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().for_each(work);
}

/// Maps items on every core, from inside a `OnceLock`. A thread that waits on rayon there may be handed a job that
/// asks for the same lock, so this starts threads of its own. A few items are not worth one.
pub fn map_on_own_threads<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let take = || {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        numbers.map_while(|number| Some((number, work(items.get(number)?)))).collect::<Vec<_>>()
    };
    let mut done = std::thread::scope(|scope| {
        let start = |_| std::thread::Builder::new().spawn_scoped(scope, take).ok();
        let helpers: Vec<_> =
            (1..rayon::current_num_threads().min(items.len() / 8)).filter_map(start).collect();
        let mut done = take();
        for helper in helpers {
            done.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        done
    });
    done.sort_by_key(|(number, _)| *number);
    done.into_iter().map(|(_, result)| result).collect()
}
