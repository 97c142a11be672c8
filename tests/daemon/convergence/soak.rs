//! The same crowd for a long time, with checkouts: `cargo test --test daemon soak -- --ignored --nocapture`.

use std::{
    fs, thread,
    time::{Duration, Instant},
};

use serde_json::json;

use super::{Dice, TURNS_IN_A_ROUND, edit_by_hand, gather};
use crate::rig::{Daemon, Game};

const ROUNDS_BETWEEN_CHECKOUTS: usize = 10;
/// The daemon's bounded logs and caches fill in the first half, and then it may grow by this share.
const MOST_GROWTH: f64 = 1.1;

fn resident_mebibytes(daemon: &Daemon) -> f64 {
    let status = fs::read_to_string(format!("/proc/{}/status", daemon.pid())).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
    line.split_whitespace().next().unwrap().parse::<f64>().unwrap() / 1024.0
}

#[test]
#[ignore = "takes 20 minutes, or SOAK_MINUTES"]
fn memory_stays_flat_and_mirrors_equal_through_a_long_soak() {
    let minutes = std::env::var("SOAK_MINUTES").map_or(20.0, |minutes| minutes.parse().unwrap());
    let (game, mut dice, started) = (Game::flat(), Dice(2, 0), Instant::now());
    let daemon = &game.start();
    let (mut clients, mut witness, mut memory) = (gather(daemon, &mut dice), daemon.follow(), Vec::new());
    game.commit();
    game.git("branch other");
    while started.elapsed().as_secs_f64() < minutes * 60.0 {
        thread::scope(|scope| {
            for client in &mut clients {
                scope.spawn(|| (0..TURNS_IN_A_ROUND).for_each(|_| client.take_a_turn(daemon)));
            }
        });
        for socket in clients.iter_mut().map(|client| client.socket(daemon)).chain([&mut witness]) {
            socket.assert_mirrors(daemon, &game);
            socket.watch_all(0).frames.clear();
        }
        if memory.len() % ROUNDS_BETWEEN_CHECKOUTS == 0 {
            for branch in ["other", "main"] {
                game.git("commit -q -a --allow-empty -m work");
                game.git(&format!("checkout -q {branch}"));
                witness.assert_mirrors(daemon, &game);
                daemon.edit(json!({ "tool": "smooth", "at": [0, 0] })).ok();
            }
        }
        edit_by_hand(&game, &mut dice);
        memory.push(resident_mebibytes(daemon));
        thread::sleep(Duration::from_millis(500));
    }
    clients.iter_mut().for_each(|client| client.socket(daemon).assert_mirrors(daemon, &game));
    let eighths: Vec<f64> = memory
        .chunks_exact(memory.len() / 8)
        .map(|part| part.iter().sum::<f64>() / part.len() as f64)
        .collect();
    println!("{} rounds to revision {}. MiB in each eighth: {eighths:.1?}", memory.len(), daemon.revision());
    assert!(eighths[7] < eighths[3] * MOST_GROWTH);
}
