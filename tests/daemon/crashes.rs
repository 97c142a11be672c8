//! The daemon is killed under load, again and again. `SPAWNITE_CRASHES=1000` asks for a longer run.

use std::{io::Write, net::TcpStream, thread, time::Duration};

use serde_json::{Value, json};

use crate::{
    rig::{Game, Reply},
    undo::undo,
};

/// Adds a millimetre to a point of its own with each edit, so that the height counts its edits.
struct Client {
    x: usize,
    answers: Vec<Value>,
}

impl Client {
    /// None if the daemon died first.
    fn send(&self, stream: &mut TcpStream, host: &str, number: usize) -> Option<Value> {
        let Self { x, .. } = self;
        let edit = json!({ "tool": "sculpt", "at": [x, 0], "radius": 0.5, "height": 0.001,
            "id": format!("{x}-{number}"), "actor": x.to_string() })
        .to_string();
        let head =
            format!("POST /maps/field/terrain HTTP/1.1\r\nHost: {host}\r\nContent-Length: {}", edit.len());
        stream.write_all(format!("{head}\r\n\r\n{edit}").as_bytes()).ok()?;
        Some(Reply::read(stream.try_clone().unwrap())?.ok())
    }

    /// Repeats its last answered edit, retries the one that was cut off, and goes on.
    fn work(&mut self, mut stream: TcpStream, host: &str, most: usize) {
        if let Some(first) = self.answers.last() {
            let Some(again) = self.send(&mut stream, host, self.answers.len() - 1) else { return };
            assert_eq!(&again, first);
        }
        for _ in 0..most {
            let Some(answer) = self.send(&mut stream, host, self.answers.len()) else { return };
            self.answers.push(answer);
        }
    }

    fn edits_in(&self, file: &Value) -> usize {
        let sample = file["terrain"]["height"][32].as_str().and_then(|row| row.split(' ').nth(32 + self.x));
        sample.and_then(|metres| metres.parse::<f64>().ok()).map_or(0, |it| (it * 1000.0).round() as usize)
    }
}

#[test]
fn killed_at_random_moments_it_loses_no_answered_edit_and_doubles_no_retried_one() {
    let wanted: usize = std::env::var("SPAWNITE_CRASHES").map_or(50, |text| text.parse().unwrap());
    let game = Game::flat();
    let mut clients = [0, 1, 2, 3].map(|x| Client { x, answers: Vec::new() });
    let (mut crashes, mut landed_unanswered, mut seed) = (0, 0, 7_u64);
    // The run must have cut an edit off between its write and its answer.
    while crashes < wanted || landed_unanswered == 0 {
        assert!(crashes < wanted + 500, "no kill fell between a write and its answer");
        let daemon = game.start();
        // Every fifth kill may fall in the recovery from the one before.
        if crashes % 5 != 0 {
            daemon.revision();
        }
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        let host = &daemon.host.clone();
        thread::scope(|scope| {
            for client in &mut clients {
                let stream = daemon.connect();
                scope.spawn(move || client.work(stream, host, usize::MAX));
            }
            thread::sleep(Duration::from_micros((seed >> 33) % 120_000));
            drop(daemon);
        });
        crashes += 1;
        let file = game.json("field");
        for client in &clients {
            let (answered, landed) = (client.answers.len(), client.edits_in(&file));
            assert!(
                landed == answered || landed == answered + 1,
                "{answered} answered, {landed} in the file"
            );
            landed_unanswered += landed - answered;
        }
    }

    let daemon = game.start();
    clients.iter_mut().for_each(|client| client.work(daemon.connect(), &daemon.host, 1));
    let answers = clients.iter().flat_map(|client| &client.answers);
    let mut revisions: Vec<u64> = answers.map(|answer| answer["revision"].as_u64().unwrap()).collect();
    revisions.sort_unstable();
    assert!(revisions.iter().copied().eq(1..=daemon.revision()), "a revision was skipped or given twice");
    assert_eq!(daemon.read("history")["warnings"], json!([]));
    assert_eq!(daemon.read("history?actor=file")["commits"], json!([]));
    for client in &clients {
        assert_eq!(client.edits_in(&game.json("field")), client.answers.len());
        undo(&daemon, &client.x.to_string()).ok();
        assert_eq!(client.edits_in(&game.json("field")), client.answers.len() - 1);
    }
    println!("{crashes} kills, {} edits, {landed_unanswered} saved but not answered", revisions.len());
}
