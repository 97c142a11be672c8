//! A kill at one exact step of a commit. What it would leave on disk is a copy of the game taken then.

use std::path::Path;

use spawnite_protocol::edit::EditOptions;

use super::*;
use crate::history::{
    answers::{self, Receipt},
    undo::Undo,
};

fn copy(from: &Path, to: &Path) {
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            fs::create_dir(&to).unwrap();
            copy(&from, &to);
        } else {
            fs::copy(from, to).unwrap();
        }
    }
}

/// A game killed in its second edit, whose id is `cut`, and the answer that never left.
async fn killed_at(step: WriteStep) -> (TempDir, EditAnswer) {
    let (stage, left) = (Stage::new(), TempDir::new().unwrap());
    stage.raise(json!({})).await.unwrap();
    let (from, to) = (stage.folder.path().to_owned(), left.path().to_owned());
    stage.at(step, move || {
        copy(&from, &to);
        Ok(())
    });
    (left, stage.raise(json!({ "id": "cut" })).await.unwrap())
}

#[tokio::test]
async fn an_edit_killed_at_any_step_and_retried_is_applied_once_and_can_be_undone() {
    for step in UP_TO_THE_COMMIT.into_iter().chain([SyncFolder]) {
        let (left, first) = killed_at(step).await;
        let stage = Stage::over(left);
        let landed = if step == SyncFolder { 2 } else { 1 };
        assert_eq!(stage.queue.latest().await.unwrap().revision, Revision(landed), "{step:?}");
        for _ in 0..2 {
            assert_eq!(json!(stage.raise(json!({ "id": "cut" })).await.unwrap()), json!(first));
            stage.assert_holds(2, 2.0).await;
        }
        let undo = Work::Undo(Undo { is_redo: false, revisions: None, force: false });
        stage.queue.submit(undo, EditOptions::default(), "test").await.unwrap();
        stage.assert_holds(3, 1.0).await;
    }
}

#[tokio::test]
async fn a_hand_edit_between_the_kill_and_the_retry_neither_doubles_nor_drops_the_edit() {
    for step in [Rename, SyncFolder] {
        let (left, _) = killed_at(step).await;
        let path = left.path().join("src/maps/field.json");
        fs::write(&path, fs::read_to_string(&path).unwrap().replace("\"sea\": 0", "\"sea\": 5")).unwrap();
        let stage = Stage::over(left);
        stage.raise(json!({ "id": "cut" })).await.unwrap();
        stage.assert_holds(3, 2.0).await;
    }
}

#[tokio::test]
async fn an_edit_whose_write_failed_is_run_by_its_retry() {
    let stage = Stage::new();
    stage.fail(Rename);
    assert_eq!(stage.raise(json!({ "id": "cut" })).await.unwrap_err().code, Code::WriteFailed);
    stage.raise(json!({ "id": "cut" })).await.unwrap();
    stage.assert_holds(1, 1.0).await;
}

#[tokio::test]
async fn an_answer_that_a_full_disk_kept_from_being_withdrawn_is_never_given() {
    let stage = Stage::new();
    let answer = stage.raise(json!({})).await.unwrap();
    let recalled = stage.queue.call(move |keeper| {
        let options = EditOptions { id: Some("cut".into()), ..EditOptions::default() };
        let receipt = Receipt::of(&options, &EditAnswer { revision: Revision(2), ..answer });
        keeper.history.with(|db| {
            db.execute("UPDATE state SET pending_from = 2", [])?;
            answers::keep(db, &receipt)
        })?;
        keeper.unsettled = Some(false);
        keeper.recall(&options)
    });
    assert!(recalled.await.unwrap().is_none());
}
