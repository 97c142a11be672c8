//! A kill at one exact step of a commit. What it would leave on disk is a copy of the game taken then.

use std::path::Path;

use spawnite_protocol::edit::EditOptions;

use super::*;
use crate::{
    history::answers::{self, Receipt},
    undo::Undo,
};

pub fn copy(from: &Path, to: &Path) {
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

fn copy_at(stage: &Stage, step: WriteStep, left: &TempDir) {
    let (from, to) = (stage.folder.path().to_owned(), left.path().to_owned());
    stage.at(step, move || {
        copy(&from, &to);
        Ok(())
    });
}

/// A game killed in its second edit, whose id is `cut`, and the answer that never left.
async fn killed_at(step: WriteStep) -> (TempDir, EditAnswer) {
    let (stage, left) = (Stage::new(), TempDir::new().unwrap());
    stage.raise(json!({})).await.unwrap();
    copy_at(&stage, step, &left);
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
        stage.maps.submit(&stage.queue, undo, EditOptions::default(), "test").await.unwrap();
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

/// Each run of it makes one more material.
async fn copy_rock(stage: &Stage) -> Result<EditAnswer, Problem> {
    let edit = json!({ "tool": "material", "name": "rock", "duplicate": true, "game": true, "id": "cut" });
    stage
        .maps
        .edit(&stage.queue, EditRequest::read(edit.as_object().unwrap().clone())?, "test")
        .await
        .map(|it| it.answer)
}

fn shared_materials(game: &Path) -> Vec<String> {
    let text = fs::read_to_string(game.join("src/maps/materials.json")).unwrap_or("{}".into());
    let shared: Value = serde_json::from_str(&text).unwrap();
    shared["materials"].as_object().into_iter().flat_map(|entries| entries.keys().cloned()).collect()
}

#[tokio::test]
async fn an_edit_of_the_shared_materials_killed_at_any_step_and_retried_is_applied_once_and_can_be_undone() {
    let steps = UP_TO_THE_COMMIT.into_iter().chain([SyncFolder]);
    for (step, is_edited_by_hand) in steps.flat_map(|step| [(step, false), (step, true)]) {
        let (stage, left) = (Stage::new(), TempDir::new().unwrap());
        copy_at(&stage, step, &left);
        let first = copy_rock(&stage).await.unwrap();
        assert_eq!(shared_materials(left.path()).len(), usize::from(step == SyncFolder));
        if is_edited_by_hand {
            let path = left.path().join("src/maps/materials.json");
            let text = fs::read_to_string(&path).unwrap_or("{ \"materials\": {} }".into());
            fs::write(path, text.replacen('{', "{ \"set\": \"flat\",", 1)).unwrap();
        }

        let stage = Stage::over(left);
        for _ in 0..2 {
            assert_eq!(json!(copy_rock(&stage).await.unwrap()), json!(first), "{step:?}");
            assert_eq!(shared_materials(stage.folder.path()), ["rock-2"], "{step:?}");
        }
        let undo = Undo { is_redo: false, revisions: None, force: false };
        stage.maps.submit(&stage.queue, Work::Undo(undo), EditOptions::default(), "test").await.unwrap();
        assert_eq!(shared_materials(stage.folder.path()), [""; 0]);
        stage.assert_holds(2, 0.0).await;
    }
}

#[tokio::test]
async fn an_edit_of_the_shared_materials_whose_write_failed_takes_no_revision_and_is_run_by_its_retry() {
    let stage = Stage::new();
    stage.fail(Rename);
    assert_eq!(copy_rock(&stage).await.unwrap_err().code, Code::WriteFailed);
    assert_eq!(copy_rock(&stage).await.unwrap().revision, Revision(1));
    assert_eq!(shared_materials(stage.folder.path()), ["rock-2"]);
}

#[tokio::test]
async fn a_history_of_the_first_schema_keeps_its_commits_and_its_answers() {
    let (left, first) = killed_at(SyncFolder).await;
    let path = left.path().join(".spawnite/history/field/history.sqlite");
    let old_path = path.with_file_name("old.sqlite");
    let old = rusqlite::Connection::open(&old_path).unwrap();
    old.execute_batch(include_str!("../../history/schema/1.sql")).unwrap();
    old.execute("ATTACH ? AS new", [path.to_str()]).unwrap();
    for table in ["commits", "state", "answers"] {
        let query = "SELECT group_concat(name) FROM pragma_table_info(?, 'main')";
        let columns: String = old.query_one(query, [table], |row| row.get(0)).unwrap();
        let copy =
            format!("DELETE FROM main.{table}; INSERT INTO main.{table} SELECT {columns} FROM new.{table}");
        old.execute_batch(&copy).unwrap();
    }
    drop(old);
    fs::rename(old_path, path).unwrap();

    let stage = Stage::over(left);
    assert_eq!(json!(stage.raise(json!({ "id": "cut" })).await.unwrap()), json!(first));
    let undo = Undo { is_redo: false, revisions: Some(vec![Revision(1), Revision(2)]), force: false };
    stage.maps.submit(&stage.queue, Work::Undo(undo), EditOptions::default(), "test").await.unwrap();
    stage.assert_holds(3, 0.0).await;
    assert_eq!(stage.queue.latest().await.unwrap().history_warning, None);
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
    let recalled = stage.queue.call(move |worker| {
        let options = EditOptions { id: Some("cut".into()), ..EditOptions::default() };
        let receipt = Receipt::of(&options, &EditAnswer { revision: Revision(2), ..answer });
        worker.history.with(|db| {
            db.execute("UPDATE state SET pending_from = 2", [])?;
            answers::keep(db, &receipt)
        })?;
        worker.pending_result = Some(false);
        worker.find_receipt(&options)
    });
    assert!(recalled.await.unwrap().is_none());
}
