//! Telling from a repository's files whether a git command is at work in it.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant, SystemTime},
};

use super::Repository;
use crate::disk::Identity;

const LOCKS: [&str; 3] = ["index.lock", "HEAD.lock", "reftable/tables.list.lock"];
/// A lock older than this may belong to a commit editor or a dead git, and is not waited for.
const LOCK_PATIENCE: Duration = Duration::from_secs(2);
/// An older one is a dead git's for certain.
const OLDEST_LIVE_LOCK: Duration = Duration::from_secs(600);
/// The longest wait, for a git that keeps taking new locks, or is reading the files into a stash.
const PATIENCE: Duration = Duration::from_secs(10);
/// A merge and a stash hold no lock between their steps. Each writes one of these first, and the log of HEAD last.
const FIRST_WRITTEN: [&str; 2] = ["ORIG_HEAD", "logs/refs/stash"];
/// A rebase, or a series of cherry-picks, has one of these folders until it ends.
const SEQUENCES: [&str; 3] = ["rebase-merge", "rebase-apply", "sequencer"];
const LONGEST_STEP: Duration = Duration::from_secs(1);
/// Other commands pause between their steps too, so git counts as done once its folder has been still this long.
const STILL: Duration = Duration::from_millis(100);
/// An editor that runs `git status` all the time may never leave it still.
const STILLNESS_PATIENCE: Duration = Duration::from_millis(500);
/// git lets go of the index a moment before it moves HEAD.
const HEAD_FOLLOWS_WITHIN: Duration = Duration::from_millis(60);

/// The state of git's folder when a wait ended.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct GitStamp(Option<SystemTime>);

/// One git command's lock on the index. If the command succeeds, that file becomes the index.
pub struct IndexLock {
    path: PathBuf,
    identity: Option<Identity>,
    /// Another name for it, by which even the next daemon can tell what became of it.
    link: PathBuf,
    /// In case there can be no link. Not on Windows, where git could not replace a file that is open.
    file: Option<File>,
}

impl IndexLock {
    pub fn is_held(&self) -> bool {
        Identity::at(&self.path) == self.identity
    }

    /// Git writes the index after the files that it checks out.
    pub fn was_written_since(&self, time: SystemTime) -> bool {
        let metadata = self.file.as_ref().map_or_else(|| fs::metadata(&self.link), File::metadata);
        metadata.is_ok_and(|it| it.len() > 0 && it.modified().is_ok_and(|written| written >= time))
    }

    pub fn forget(self) {
        let _ = fs::remove_file(self.link);
    }
}

impl Repository {
    /// Blocks while git is at work, within the bounds above.
    pub fn wait(&self) -> GitStamp {
        let started = Instant::now();
        loop {
            let (stamp, waited) = (GitStamp(self.modified("")), started.elapsed());
            let has_changed_within = |time| stamp.0.is_some_and(|changed| age(changed) < time);
            let is_busy = has_changed_within(PATIENCE) && (self.is_locked() || self.is_between_steps());
            let is_stirring = waited < STILLNESS_PATIENCE && has_changed_within(STILL);
            if waited >= PATIENCE || !(is_busy || is_stirring) {
                return stamp;
            }
            thread::sleep(Duration::from_millis(5));
        }
    }

    pub fn has_changed_since(&self, stamp: GitStamp) -> bool {
        GitStamp(self.modified("")) != stamp
    }

    /// The lock that stands now, which is remembered as the file `link` until it is forgotten.
    pub fn follow_index_lock(&self, link: &Path) -> Option<IndexLock> {
        self.modified(LOCKS[0]).filter(|&taken| age(taken) < OLDEST_LIVE_LOCK)?;
        let path = self.git_folder.join(LOCKS[0]);
        let file = File::open(&path).ok()?;
        let _ = link.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::hard_link(&path, link));
        Some(IndexLock {
            path,
            identity: Identity::of_open(&file),
            link: link.into(),
            file: cfg!(unix).then_some(file),
        })
    }

    pub fn remembered_index_lock(&self, link: PathBuf) -> IndexLock {
        IndexLock { path: self.git_folder.join(LOCKS[0]), identity: Identity::at(&link), link, file: None }
    }

    /// Whether git wrote a file that was modified at this time. If it is still at work, this waits
    /// for it, because a checkout writes the files first and moves HEAD last.
    pub fn wrote(&self, modified: SystemTime) -> bool {
        // A lock that a crashed git left behind is not waited for again and again.
        let is_busy = || self.has_lock_younger_than(30 * LOCK_PATIENCE);
        let (started, was_busy) = (Instant::now(), is_busy());
        while is_busy() && started.elapsed() < LOCK_PATIENCE {
            thread::sleep(Duration::from_millis(5));
        }
        let indexed = self.modified("index").filter(|indexed| was_busy || *indexed >= modified);
        if indexed.is_some_and(|indexed| age(indexed) <= HEAD_FOLLOWS_WITHIN) {
            thread::sleep(HEAD_FOLLOWS_WITHIN);
        }
        indexed.is_some()
    }

    fn is_locked(&self) -> bool {
        let entries = fs::read_dir(&self.git_folder).into_iter().flatten().flatten();
        let mut names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let is_stashing = |name: String| {
            name.starts_with("index.stash.") && self.modified(&name).is_some_and(|it| age(it) < PATIENCE)
        };
        self.has_lock_younger_than(LOCK_PATIENCE) || names.any(is_stashing)
    }

    fn is_between_steps(&self) -> bool {
        let started = FIRST_WRITTEN.iter().filter_map(|file| self.modified(file)).max();
        let is_recent = |time: Option<SystemTime>| time.is_some_and(|it| age(it) < LONGEST_STEP);
        (is_recent(started) && started > self.modified("logs/HEAD"))
            || (is_recent(self.modified("")) && SEQUENCES.iter().any(|it| self.git_folder.join(it).exists()))
    }

    fn has_lock_younger_than(&self, most: Duration) -> bool {
        LOCKS.iter().filter_map(|lock| self.modified(lock)).any(|taken| age(taken) < most)
    }

    fn modified(&self, file: &str) -> Option<SystemTime> {
        fs::metadata(self.git_folder.join(file)).and_then(|metadata| metadata.modified()).ok()
    }
}

/// A file server's clock may be ahead of ours.
fn age(time: SystemTime) -> Duration {
    time.elapsed().unwrap_or_else(|ahead| ahead.duration())
}
