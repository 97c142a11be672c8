//! What no outside test can arrange: a failure, or another program's write, at one exact step of a commit.

mod crashes;
mod journal;

use std::{
    fs, io,
    path::PathBuf,
    pin::Pin,
    sync::{Arc, mpsc},
    thread,
    time::Duration,
};

use axum::response::IntoResponse;
use futures_util::FutureExt;
use parking_lot::Mutex;
use serde_json::{Value, json};
use spawnite_protocol::{
    Code, Problem, Revision,
    edit::{EditAnswer, EditRequest},
    maps::NewMap,
};
use tempfile::TempDir;

use super::{GameContext, Maps, Queue, Work};
use crate::{
    disk::WriteStep::{self, *},
    game::{Game, GameLock},
    http::Refusal,
};

const FIELD: &str = "{\n    \"size\": 16,\n    \"sea\": 0\n}\n";
const UP_TO_THE_COMMIT: [WriteStep; 7] = [MakeFolders, Create, Write, SetPermissions, Sync, Compare, Rename];

type Action = Box<dyn FnOnce() -> io::Result<()> + Send>;
type Answer<'a> = Pin<Box<dyn Future<Output = Result<EditAnswer, Problem>> + 'a>>;

/// A game with the map `field`, whose writer follows a script.
struct Stage {
    maps: Maps,
    queue: Arc<Queue>,
    /// Each action runs once, in order, when its step is next reached.
    script: Arc<Mutex<Vec<(WriteStep, Action)>>>,
    folder: TempDir,
}

impl Stage {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        fs::create_dir_all(folder.path().join("src/maps")).unwrap();
        fs::write(folder.path().join("src/maps/field.json"), FIELD).unwrap();
        Self::over(folder)
    }

    fn over(folder: TempDir) -> Self {
        let game = Game::open(folder.path()).unwrap();
        let script = Arc::new(Mutex::new(Vec::<(WriteStep, Action)>::new()));
        let left = Arc::clone(&script);
        let checkpoint = Arc::new(move |step| {
            let is_due = left.lock().first().is_some_and(|(due, _)| *due == step);
            let action = is_due.then(|| left.lock().remove(0).1);
            action.map_or(Ok(()), |action| action())
        });
        let maps = Maps::new(GameContext::new(game.clone(), GameLock::take(&game).unwrap(), checkpoint));
        Self { queue: maps.find("field").unwrap(), maps, script, folder }
    }

    fn at(&self, step: WriteStep, action: impl FnOnce() -> io::Result<()> + Send + 'static) {
        self.script.lock().push((step, Box::new(action)));
    }

    fn fail(&self, step: WriteStep) {
        self.at(step, || Err(io::ErrorKind::StorageFull.into()));
    }

    /// Stops the queue inside the write of an edit, until the sender is dropped.
    fn hold(&self, step: WriteStep) -> (Answer<'_>, mpsc::Sender<()>) {
        let ((arrive, arrived), (release, released)) = (mpsc::channel(), mpsc::channel());
        self.at(step, move || {
            arrive.send(()).unwrap();
            let _ = released.recv();
            Ok(())
        });
        let held = self.raise(json!({}));
        arrived.recv_timeout(Duration::from_secs(60)).unwrap();
        (held, release)
    }

    /// Queues an edit that adds a metre at the centre.
    fn raise(&self, options: Value) -> Answer<'_> {
        let mut edit = json!({ "tool": "sculpt", "at": [0, 0], "height": 1 }).as_object().unwrap().clone();
        edit.extend(options.as_object().unwrap().clone());
        let EditRequest { edits, options, .. } = EditRequest::read(edit).unwrap();
        let mut answer =
            Box::pin(self.maps.submit(&self.queue, Work::Edits(edits, Default::default()), options, "test"));
        match (&mut answer).now_or_never() {
            Some(answered) => Box::pin(async { answered }),
            None => answer,
        }
    }

    fn path(&self) -> PathBuf {
        self.folder.path().join("src/maps/field.json")
    }

    fn text(&self) -> String {
        fs::read_to_string(self.path()).unwrap()
    }

    /// Memory matches the file, which is at this revision and height, and no temporary file is left.
    async fn assert_holds(&self, revision: u64, height: f64) {
        let now = self.queue.latest().await.unwrap();
        assert_eq!(now.writable().unwrap().pieces().concat(), self.text().as_bytes());
        let centre = spawnite_terrain::reads::query(now.map().unwrap(), Default::default()).unwrap();
        assert_eq!((now.revision, centre.height), (Revision(revision), height));
        assert!(
            now.deltas.since(now.revision, Default::default()).is_none(),
            "a delta that never landed is kept"
        );
        for folder in ["src/maps", ".spawnite/maps"] {
            let names =
                fs::read_dir(self.folder.path().join(folder)).unwrap().map(|it| it.unwrap().file_name());
            assert_eq!(names.filter(|name| name.to_string_lossy().contains("tmp")).count(), 0);
        }
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        self.maps.stop();
    }
}

#[tokio::test]
async fn a_failure_at_each_step_up_to_the_rename_changes_nothing_and_the_next_edit_lands() {
    let stage = Stage::new();
    for (landed, step) in (0_u32..).zip(UP_TO_THE_COMMIT) {
        let before = stage.text();
        stage.fail(step);
        assert_eq!(stage.raise(json!({})).await.unwrap_err().code, Code::WriteFailed, "{step:?}");
        assert_eq!(stage.text(), before, "{step:?}");
        stage.assert_holds(landed.into(), landed.into()).await;
        assert_eq!(stage.raise(json!({})).await.unwrap().revision, Revision(u64::from(landed) + 1));
    }
}

#[tokio::test]
async fn a_file_that_another_program_holds_for_a_moment_is_written_once_it_lets_go() {
    let stage = Stage::new();
    (0..3).for_each(|_| stage.at(Rename, || Err(io::ErrorKind::ResourceBusy.into())));
    stage.raise(json!({})).await.unwrap();
    stage.assert_holds(1, 1.0).await;
}

#[tokio::test]
async fn what_a_program_saves_while_it_holds_the_file_is_not_overwritten() {
    let stage = Stage::new();
    let path = stage.path();
    stage.at(Rename, move || {
        fs::write(path, FIELD.replace("\"sea\": 0", "\"sea\": -12"))?;
        Err(io::ErrorKind::ResourceBusy.into())
    });
    assert_eq!(stage.raise(json!({})).await.unwrap().warnings, []);
    assert!(stage.text().contains("\"sea\": -12"));
    stage.assert_holds(2, 1.0).await;
}

#[tokio::test]
async fn a_file_that_stays_held_fails_the_edit_and_says_what_to_close() {
    let stage = Stage::new();
    (0..1000).for_each(|_| stage.at(Rename, || Err(io::ErrorKind::ResourceBusy.into())));
    let problem = stage.raise(json!({})).await.unwrap_err();
    assert!(problem.code == Code::WriteFailed && problem.detail.contains("has it open"), "{problem}");
    stage.assert_holds(0, 0.0).await;
}

#[tokio::test]
async fn a_failure_after_the_rename_is_a_commit_with_a_warning() {
    let stage = Stage::new();
    stage.fail(SyncFolder);
    assert!(stage.raise(json!({})).await.unwrap().warnings[0].message.contains("power cut"));
    stage.assert_holds(1, 1.0).await;
}

#[tokio::test]
async fn a_first_write_that_fails_leaves_no_map_behind() {
    let stage = Stage::new();
    let new = |name| NewMap::read(json!({ "name": name, "size": 8 }).as_object().unwrap().clone()).unwrap();
    for step in UP_TO_THE_COMMIT {
        for name in ["isle", "meadow"] {
            stage.fail(step);
            assert_eq!(stage.maps.create(&new(name), "test").await.unwrap_err().code, Code::WriteFailed);
        }
        assert_eq!(stage.maps.find("isle").err().map(|problem| problem.code), Some(Code::UnknownMap));
        assert!(stage.maps.find("meadow").unwrap().latest().await.unwrap().built_in);
        stage.assert_holds(0, 0.0).await;
    }
    stage.maps.create(&new("isle"), "test").await.unwrap();
}

#[tokio::test]
async fn edits_that_share_a_write_fail_together() {
    // A busy machine may split the group, so this tries until it has seen a whole one.
    for _ in 0..20 {
        let stage = Stage::new();
        let (first, release) = stage.hold(Rename);
        stage.fail(Sync);
        let group = [(); 4].map(|()| stage.raise(json!({})));
        drop(release);
        first.await.unwrap();
        let mut landed = 1_u32;
        for answer in group {
            match answer.await {
                Ok(_) => landed += 1,
                Err(problem) => assert_eq!(problem.code, Code::WriteFailed),
            }
        }
        stage.assert_holds(landed.into(), landed.into()).await;
        if landed == 1 {
            return;
        }
    }
    panic!("the waiting edits never shared a write");
}

#[tokio::test]
async fn a_hand_edit_at_each_step_before_the_rename_is_kept_and_the_edit_runs_again_on_top() {
    let stage = Stage::new();
    for (sea, step) in (1_u32..).zip(UP_TO_THE_COMMIT.into_iter().filter(|&step| step != Rename)) {
        let (path, edited) = (stage.path(), format!("\"sea\": {sea}"));
        let text = stage.text().replace(&format!("\"sea\": {}", sea - 1), &edited);
        stage.at(step, move || fs::write(path, text));
        assert_eq!(stage.raise(json!({})).await.unwrap().revision, Revision(u64::from(sea) * 2), "{step:?}");
        assert!(stage.text().contains(&edited), "{step:?}");
        stage.assert_holds(u64::from(sea) * 2, sea.into()).await;
    }
}

#[tokio::test]
async fn a_save_that_slips_in_after_the_last_look_is_kept_and_the_edit_runs_again_on_top() {
    for is_by_rename in [false, true] {
        let stage = Stage::new();
        let path = stage.path();
        stage.at(Rename, move || {
            let written = if is_by_rename { path.with_extension("new") } else { path.clone() };
            fs::write(&written, FIELD.replace('0', "-12")).and_then(|()| fs::rename(written, path))
        });
        assert_eq!(stage.raise(json!({})).await.unwrap().warnings, []);
        assert!(stage.text().contains("\"sea\": -12"));
        stage.assert_holds(2, 1.0).await;
    }
}

#[tokio::test]
async fn a_file_that_appears_after_the_last_look_is_not_replaced_by_a_new_map() {
    let stage = Stage::new();
    let path = stage.path().with_file_name("isle.json");
    let written = path.clone();
    stage.at(Rename, move || fs::write(written, FIELD));
    let new = NewMap::read(json!({ "name": "isle", "size": 8 }).as_object().unwrap().clone()).unwrap();
    assert_eq!(stage.maps.create(&new, "test").await.unwrap_err().code, Code::MapExists);
    assert_eq!(fs::read_to_string(path).unwrap(), FIELD);
}

#[tokio::test]
async fn a_save_through_a_handle_on_the_replaced_file_is_kept_aside_with_a_warning() {
    let stage = Stage::new();
    let (mut file, saved) =
        (fs::File::options().write(true).open(stage.path()).unwrap(), FIELD.replace('0', "12"));
    let text = saved.clone();
    stage.at(SyncFolder, move || io::Write::write_all(&mut file, text.as_bytes()));
    let warning = stage.raise(json!({})).await.unwrap().warnings.remove(0).message;
    assert_eq!(fs::read_to_string(warning.split_once("take it from ").unwrap().1).unwrap(), saved);
    assert_eq!(stage.raise(json!({})).await.unwrap().warnings.len(), 0);
    stage.assert_holds(2, 2.0).await;
}

#[tokio::test]
async fn an_edit_that_is_overtaken_is_judged_afresh() {
    let cases = [
        (Some(FIELD.replace('0', "1")), json!({ "revision": 0 }), Code::StaleRevision),
        (Some("{ half".into()), json!({}), Code::FileInvalid),
        (None, json!({}), Code::FileMissing),
    ];
    for (text, options, code) in cases {
        let stage = Stage::new();
        let (path, saved) = (stage.path(), text.clone());
        stage
            .at(Compare, move || saved.map_or_else(|| fs::remove_file(&path), |text| fs::write(&path, text)));
        assert_eq!(stage.raise(options).await.unwrap_err().code, code);
        assert_eq!(fs::read_to_string(stage.path()).ok(), text);
    }
}

#[tokio::test]
async fn a_file_that_never_stops_changing_is_left_to_its_writer() {
    let stage = Stage::new();
    for sea in 1..100 {
        let path = stage.path();
        stage.at(Sync, move || fs::write(path, FIELD.replace('0', &sea.to_string())));
    }
    assert_eq!(stage.raise(json!({})).await.unwrap_err().code, Code::Busy);
    assert!(!stage.text().contains("terrain"));
}

#[tokio::test]
async fn a_temporary_file_that_is_swept_away_is_written_again() {
    let stage = Stage::new();
    let state = stage.folder.path().join(".spawnite");
    stage.at(Rename, move || fs::remove_dir_all(state));
    stage.raise(json!({})).await.unwrap();
    stage.assert_holds(1, 1.0).await;
}

#[tokio::test]
async fn readers_and_other_maps_do_not_wait_for_a_write() {
    for step in [Sync, SyncFolder] {
        let stage = Stage::new();
        let (held, release) = stage.hold(step);
        assert_eq!(stage.queue.read().await.unwrap().revision, Revision(0));
        let copy = NewMap::read(json!({ "name": "lawn", "from": "grid" }).as_object().unwrap().clone());
        stage.maps.create(&copy.unwrap(), "test").await.unwrap();
        drop(release);
        held.await.unwrap();
    }
}

#[tokio::test]
async fn a_read_that_meets_the_daemons_own_rename_does_not_wait_behind_later_edits() {
    let stage = Stage::new();
    let (first, release_first) = stage.hold(SyncFolder);
    let (release_second, released) = mpsc::channel::<()>();
    stage.at(Sync, move || released.recv().or(Ok(())));
    let second = stage.raise(json!({}));
    let mut read = Box::pin(stage.queue.read_from_disk());
    assert!((&mut read).now_or_never().is_none());
    drop(release_first);
    let read = tokio::time::timeout(Duration::from_secs(30), read).await;
    drop(release_second);
    assert_eq!(read.unwrap().unwrap().revision, Revision(1));
    assert!(first.await.is_ok() && second.await.is_ok());
}

#[tokio::test]
async fn a_full_queue_says_busy_and_a_flood_of_file_events_does_not_fill_it() {
    let stage = Stage::new();
    let (held, release) = stage.hold(Sync);
    (0..10_000).for_each(|_| stage.queue.hint());
    let dry = || stage.raise(json!({ "dryRun": true }));
    let waiting: Vec<Answer> = (0..4000).map(|_| dry()).collect();
    let overflow: Vec<Answer> = (0..100).map(|_| dry()).collect();
    let refused = Refusal(dry().now_or_never().unwrap().unwrap_err()).into_response();
    assert!(refused.status() == 503 && refused.headers().contains_key("retry-after"));
    drop((release, overflow));
    for answer in [held].into_iter().chain(waiting) {
        answer.await.unwrap();
    }
}

#[tokio::test]
async fn stopping_finishes_every_queued_edit_and_takes_no_more() {
    let stage = Stage::new();
    let (held, release) = stage.hold(Sync);
    let waiting: Vec<Answer> = (0..20).map(|_| stage.raise(json!({}))).collect();
    thread::scope(|scope| {
        scope.spawn(|| stage.maps.stop());
        drop(release);
    });
    stage.assert_holds(21, 21.0).await;
    for answer in [held].into_iter().chain(waiting) {
        answer.await.unwrap();
    }
    assert_eq!(stage.raise(json!({})).await.unwrap_err().code, Code::Busy);
}

#[tokio::test]
async fn a_panic_in_a_tool_costs_its_own_request_and_not_those_that_share_its_write() {
    let stage = Stage::new();
    for (round, draft) in [(1_u32, None), (2, Some("mine".into()))] {
        let (first, release) = stage.hold(Rename);
        let before = stage.raise(json!({}));
        let options = spawnite_protocol::edit::EditOptions { draft, ..Default::default() };
        let mut faulty = Box::pin(stage.maps.submit(&stage.queue, Work::Panic, options, "test"));
        assert!((&mut faulty).now_or_never().is_none());
        let after = stage.raise(json!({}));
        drop(release);
        assert_eq!(faulty.await.unwrap_err().code, Code::Internal);
        assert!(first.await.is_ok() && before.await.is_ok() && after.await.is_ok());
        stage.assert_holds((3 * round).into(), (3 * round).into()).await;
    }
}
