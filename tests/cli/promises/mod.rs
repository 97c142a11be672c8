//! What each release stored and answered, which every later version must still open and answer.
//!
//! A folder of tests/promises has a game, and conversations (`*.jsonl`) that each begin with a copy of it.
//! A line has what to `send`, what to `get`, and perhaps pointers to parts of the answer to `omit`.
//! `corrections.json` has the right answer wherever an earlier release recorded one that broke its own manual, or that
//! has changed with an upgrade step.
//! `RECORD_PROMISES=1` writes this version's game from `making.txt`, and fills in its answers.

mod clients;
mod coverage;

use std::{
    fs,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use serde_json::{Value, json};

use self::clients::Clients;
use crate::game::Game;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// Sentences may be reworded, and the rest differ from run to run.
const NOT_PROMISED: [&str; 16] = [
    "text", "summary", "detail", "title", "warnings", "header", "time", "sent", "updated", "began", "epoch",
    "pid", "url", "game", "version", "bin",
];
/// The state folder ignores itself, so git holds it under another name.
const STATE: [&str; 2] = ["state", ".spawnite"];

/// This version's folder. It is recorded here, so that no test reads it half written.
static THIS_RELEASE: LazyLock<PathBuf> = LazyLock::new(|| {
    let release = Path::new(ROOT).join("tests/promises").join(env!("CARGO_PKG_VERSION"));
    if std::env::var_os("RECORD_PROMISES").is_some() {
        make_game(&release);
        for conversation in files(&release, "jsonl") {
            record(&conversation);
        }
    }
    release
});

#[test]
fn each_release_s_game_opens_and_its_conversations_get_their_answers() {
    let (all, mut broken) = (THIS_RELEASE.parent().unwrap(), Vec::new());
    let corrections: Value =
        serde_json::from_slice(&fs::read(THIS_RELEASE.join("corrections.json")).unwrap()).unwrap();
    for release in fs::read_dir(all).unwrap() {
        let conversations = files(&release.unwrap().path(), "jsonl");
        assert!(!conversations.is_empty());
        for path in conversations {
            replay(&path, |line, mut exchange, now| {
                let place =
                    format!("{}:{line}", path.strip_prefix(all).unwrap().display()).replace('\\', "/");
                let was = &mut exchange["get"];
                for (pointer, value) in corrections[&place]["set"].as_object().into_iter().flatten() {
                    *was.pointer_mut(pointer).unwrap() = value.clone();
                }
                broken.extend((!holds(&now, was)).then(|| format!("{place}\nwas {was}\nnow {now}")));
            });
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

#[test]
fn an_answer_may_gain_keys_and_items_but_not_lose_or_reorder_them() {
    let then = json!({ "list": [{ "id": 1 }, { "id": 2 }, { "id": 2 }] });
    let list =
        |ids: &[u8]| json!({ "list": Vec::from_iter(ids.iter().map(|id| json!({ "id": id, "new": 0 }))) });
    assert!(holds(&list(&[0, 1, 3, 2, 2, 4]), &then));
    for ids in [&[1, 2][..], &[2, 1, 2], &[1, 2, 3], &[]] {
        assert!(!holds(&list(ids), &then), "{ids:?}");
    }
}

fn record(conversation: &Path) {
    let mut recorded = String::new();
    replay(conversation, |_, mut exchange, answer| {
        exchange["get"] = answer;
        recorded += &format!("{exchange}\n");
    });
    fs::write(conversation, recorded).unwrap();
}

/// Gives `heard` each line's number, its exchange, and what is answered now.
fn replay(conversation: &Path, mut heard: impl FnMut(usize, Value, Value)) {
    let game = Game::empty();
    copy(&conversation.with_file_name("game"), &game.path(), STATE);
    let mut clients = Clients::new(&game);
    for (index, exchange) in exchanges(conversation).into_iter().enumerate() {
        let mut answer = promised_part(clients.ask(&exchange["send"]));
        for pointer in exchange["omit"].as_array().into_iter().flatten() {
            omit(&mut answer, &pointer.as_str().unwrap().split('/').skip(1).collect::<Vec<_>>());
        }
        heard(index + 1, exchange, answer);
    }
}

fn exchanges(conversation: &Path) -> Vec<Value> {
    fs::read_to_string(conversation)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|it| it == extension)).collect()
}

/// A step of `*` is every key or item. An item becomes null, so that the others keep their places.
fn omit(value: &mut Value, steps: &[&str]) {
    let Some((&step, rest)) = steps.split_first() else {
        *value = Value::Null;
        return;
    };
    let is_meant = |key: &str| step == "*" || step == key;
    match value {
        Value::Object(object) if rest.is_empty() => object.retain(|key, _| !is_meant(key)),
        Value::Object(object) => {
            object.iter_mut().filter(|(key, _)| is_meant(key)).for_each(|(_, value)| omit(value, rest));
        }
        Value::Array(items) => {
            let meant = items.iter_mut().enumerate().filter(|(index, _)| is_meant(&index.to_string()));
            meant.for_each(|(_, item)| omit(item, rest));
        }
        _ => {}
    }
}

/// A later version may add keys to an object, and items to a list.
fn holds(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| holds(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            let mut rest = now.iter();
            then.iter().all(|then| rest.any(|now| holds(now, then)))
        }
        _ => now == then || now.as_f64().is_some_and(|now| Some(now) == then.as_f64()),
    }
}

fn promised_part(value: Value) -> Value {
    match value {
        Value::Object(object) => {
            let kept = |(key, value): (String, Value)| {
                let value = if NOT_PROMISED.contains(&&*key) && !value.is_object() {
                    json!(!value.is_null())
                } else {
                    promised_part(value)
                };
                (key, value)
            };
            object.into_iter().map(kept).collect()
        }
        Value::Array(items) => items.into_iter().map(promised_part).collect(),
        other => other,
    }
}

/// Each line is a command, or `FILE < TEXT` to write a file.
fn make_game(release: &Path) {
    let game = Game::empty();
    for line in fs::read_to_string(release.join("making.txt")).unwrap().lines() {
        match line.split_once(" < ") {
            Some((file, text)) => game.write(file, text),
            None => drop(game.run(line).exits(0)),
        }
    }
    game.run("stop").exits(0);
    let _ = fs::remove_dir_all(release.join("game"));
    copy(&game.path(), &release.join("game"), [STATE[1], STATE[0]]);
}

fn copy(from: &Path, to: &Path, [old, new]: [&str; 2]) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            copy(&entry.path(), &to.join(if name == old { new } else { &name }), [old, new]);
        } else if ![".gitignore", "daemon.lock", "daemon.log"].contains(&&*name) {
            fs::copy(entry.path(), to.join(name)).unwrap();
        }
    }
}
