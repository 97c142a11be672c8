//! The daemon is killed under load, again and again. `SPAWNITE_CRASHES=1000` asks for a longer run.

use std::{io::Write, net::TcpStream, thread, time::Duration};

use serde_json::{Value, json};

use crate::{
    rig::{CORNER, Game, Reply},
    undo::undo,
};

/// Adds a millimetre to two points of its own with each edit, so that their heights count its edits.
struct Client {
    x: usize,
    /// Of the map, in x and z.
    middle: i32,
    answers: Vec<Value>,
}

impl Client {
    /// None if the daemon died first.
    fn send(&self, stream: &mut TcpStream, host: &str, number: usize) -> Option<Value> {
        let (x, z) = (self.x, self.middle);
        let rect = [z - 1, z].map(|z| [self.middle + x as i32 - 2, z]);
        let edit = json!({ "tool": "sculpt", "rect": [[f64::from(rect[0][0]) - 0.1, rect[0][1]], rect[1]], "height": 0.001,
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
        let [north, south] = [31, 32].map(|row| {
            let sample =
                file["terrain"]["height"][row].as_str().and_then(|row| row.split(' ').nth(30 + self.x));
            sample
                .and_then(|metres| metres.parse::<f64>().ok())
                .map_or(0, |it| (it * 1000.0).round() as usize)
        });
        assert_eq!(north, south, "half of an edit landed");
        north
    }
}

#[test]
fn killed_at_random_moments_it_loses_no_answered_edit_and_doubles_no_retried_one() {
    kill_again_and_again(&Game::flat(), 0);
}

#[test]
fn nor_does_it_land_half_of_an_edit_that_writes_several_region_files() {
    kill_again_and_again(&Game::across_regions(), CORNER);
}

fn kill_again_and_again(game: &Game, middle: i32) {
    let wanted: usize = std::env::var("SPAWNITE_CRASHES").map_or(50, |text| text.parse().unwrap());
    let mut clients = [0, 1, 2, 3].map(|x| Client { x, middle, answers: Vec::new() });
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
        // The next daemon finishes a commit that had yet to be moved into place.
        if game.path("src/maps/.field.commit").exists() {
            drop(game.start());
        }
        let file = game.assembled();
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
        assert_eq!(client.edits_in(&game.assembled()), client.answers.len());
        undo(&daemon, &client.x.to_string()).ok();
        assert_eq!(client.edits_in(&game.assembled()), client.answers.len() - 1);
    }
    println!("{crashes} kills, {} edits, {landed_unanswered} saved but not answered", revisions.len());
}
