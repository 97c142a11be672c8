//! Every tool tells how far it has come, and stops in the middle when it is cancelled.

use serde_json::{Value, json};
use spawnite_protocol::Code;
use spawnite_terrain::{Engine, Progress, run_watched};

use crate::support::*;

/// Cancels a request as soon as it shows any progress. Run to its end, each would take many seconds.
fn check_stops(request: Value) {
    let (map, progress) = (hilly(8192, 1.0), Progress::default());
    let (edits, pool) = (edits(&request).unwrap(), Progress::pool(rayon::ThreadPoolBuilder::new()).unwrap());
    let refusal = std::thread::scope(|scope| {
        let running =
            scope.spawn(|| pool.install(|| run_watched(&map, &edits, Engine::default(), &progress).err()));
        while progress.done() == 0.0 && !running.is_finished() {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        progress.cancel();
        running.join().unwrap()
    });
    assert_eq!(refusal.map(|it| it.code), Some(Code::Cancelled), "{request}");
    assert!(progress.done() < 0.5, "{request} ran on to {}", progress.done());
}

#[test]
fn a_tool_over_a_whole_map_stops_between_tiles() {
    let tools = [
        json!({"tool": "flatten", "level": 1}),
        json!({"tool": "flatten"}),
        json!({"tool": "terrace"}),
        json!({"tool": "stamp"}),
        json!({"tool": "hydro"}),
        json!({"tool": "paint", "material": "sand"}),
        json!({"tool": "fill", "material": "sand", "where": {"steeperThan": 5}}),
        json!({"tool": "scatter", "multiplier": 0}),
        json!({"tool": "holes"}),
    ];
    tools.into_iter().for_each(|tool| check_stops(with(tool, json!({"all": true}))));
}

#[test]
fn a_stroke_stops_between_dabs_and_a_batch_between_edits() {
    let to_and_fro = [[-4000, 0], [4000, 0]].repeat(100);
    check_stops(json!({"tool": "smooth", "along": to_and_fro, "radius": 200}));
    check_stops(json!({"edits": vec![json!({"tool": "noise", "at": [0, 0], "radius": 1000}); 1000]}));
}
