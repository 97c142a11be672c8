//! After any edits of any tools, all that was kept up to date equals what is worked out afresh.

mod client;
mod requests;

use std::{cell::RefCell, collections::BTreeSet};

use client::Client;
use proptest::{collection::vec, prelude::*, sample::select};
pub use requests::{cell_tool, coast, layer_tool, mask, requests};
use requests::{landscape_tool, layered_request, request, two_layers};
use serde_json::{Value, json};
use spawnite_protocol::{Spot, edit::tools, map_file::Family};
use spawnite_terrain::{Change, Map, MapFile, reads};

use crate::{
    deltas::Mirror,
    random::{self, for_all},
    strokes::{begin, check_matches, line},
    support::*,
};

/// Moves a make-editable onto the tree nearest to its spot.
pub fn aimed(mut request: Value, map: &Map) -> Value {
    if request["tool"] == "make-editable" {
        let aim: Spot = serde_json::from_value(request["spot"].clone()).unwrap();
        let spots = standing(map, &[Family::Tree]).into_iter().map(|tree| tree.spot);
        request["spot"] =
            json!(spots.min_by_key(|it| (it.x - aim.x).hypot(it.z - aim.z) as u32).unwrap_or(aim));
    }
    request
}

/// The map from its bytes, sharing no cache with anything.
fn afresh(map: &Map) -> Map {
    load_in(map.library(), &map.to_json(usize::MAX).unwrap().to_string()).map().clone()
}

#[track_caller]
fn check_reads(file: &MapFile, client: &mut Client) {
    let fresh = load_in(file.map().library(), &text(file));
    check_same(file.map(), fresh.map());
    client.follow(file.map());
    let fresh_client = Client::of(fresh.map());
    client.check_same(&fresh_client);
    Client::of(file.map()).check_same(&fresh_client);
    let read =
        |file: &MapFile| json!([reads::describe(file.map(), source(), Vec::new()), reads::check(file)]);
    assert_eq!(read(file), read(&fresh));
}

#[test]
fn after_any_edits_every_read_and_every_client_agrees_with_the_file_loaded_afresh() {
    let frames = select(vec![(1, 9.0), (2, 1.0), (33, 0.3), (64, 1.0), (70, 0.5), (70, 1.5), (128, 1.0)]);
    let cases = frames.prop_flat_map(|(cells, cell): (usize, f64)| {
        (Just(coast(cells, cell)), requests(cells as f64 * cell, cell, 10..11), vec(0..12, 11))
    });
    let tools_run = RefCell::new(BTreeSet::new());
    for_all(80, cases, |(fields, requests, dice)| {
        let mut file = load(&format!("{fields:#}"));
        let (mut client, mut mirror, mut past) = (Client::of(file.map()), Mirror::of(file.map()), Vec::new());
        for (request, dice) in requests.into_iter().zip(dice) {
            let request = aimed(request, file.map());
            let Ok(done) = attempt(file.map(), &request) else { continue };
            if !done.change.is_empty() {
                let edits = request["edits"].as_array().cloned().unwrap_or(vec![request]);
                tools_run.borrow_mut().extend(edits.iter().map(|it| it["tool"].as_str().unwrap().to_owned()));
            }
            past.push(file.clone());
            mirror.follow(&done.change);
            file = saved(&file, done.change.after());
            if dice == 0 {
                // As git would, bring an older file back over the warm caches.
                let (older, map) = (text(&past[past.len() / 2]), file.map());
                let older = MapFile::parse("test.json", older.as_bytes(), map.library(), Some(map)).unwrap();
                mirror.follow(&Change::between(map, older.map()));
                file = older;
            } else if dice == 1 {
                let look = r#"{"materials": {"moss": {"from": "grass"}, "sand": {"cover": {}}}}"#;
                file = file.with_library(&game(look)).unwrap();
            }
            mirror.check(&text(&file));
            // A client may miss some edits, and then gets their sum.
            if dice < 9 {
                check_reads(&file, &mut client);
            }
        }
        check_reads(&file, &mut client);
    });
    let missed: Vec<&str> =
        tools().iter().map(|it| it.name).filter(|it| !tools_run.borrow().contains(*it)).collect();
    assert_eq!(missed, ["keep-heights", "move-with-ground"], "these two run only within fields");
}

fn worked_coast() -> Map {
    let edits = json!([
        {"tool": "fill", "rect": [[-30, -30], [-20, 0]], "material": "ice"},
        {"tool": "paint", "at": [25, 25], "radius": 9, "material": "sand"},
        {"tool": "fill", "rect": [[-30, -30], [-20, 0]], "clear": true},
        {"tool": "scatter", "along": [[-30, 20], [30, -20]], "radius": 9, "erase": true},
        {"tool": "scatter", "at": [20, 0], "radius": 15, "multiplier": 0.7},
        {"tool": "holes", "at": [-10, 10], "radius": 12},
        {"tool": "flatten", "at": [10, -20], "radius": 20, "level": 4},
        {"tool": "sculpt", "at": [10, -20], "radius": 8, "height": -3},
        {"tool": "lake", "at": [10, -20]},
    ]);
    edit(&map_of(coast(80, 1.0)), json!({"edits": edits}))
}

fn strokes() -> impl Strategy<Value = (Value, Vec<[f64; 3]>)> {
    let tool = (
        prop_oneof![1 => random::tool(1.0), 3 => cell_tool(), 3 => landscape_tool(80.0, 1.0)],
        random::brush(40.0, 1.0),
        mask(1.0),
    );
    let tool = tool.prop_map(|(tool, brush, mask)| random::fitted(with(with(tool, brush), mask)));
    (
        tool.prop_filter("it may be refused as it begins", |it| {
            it["material"] != "rock-2" && it["tool"] != "copy"
        }),
        random::line(80.0, 1.0),
    )
}

#[test]
fn any_tool_streamed_with_any_mask_gives_the_bytes_of_the_edit_sent_whole() {
    let layered = edit(&worked_coast(), two_layers(80.0));
    let starts = [map_of(coast(80, 1.0)), worked_coast(), layered.clone(), layered.clone(), layered];
    for_all(500, (strokes(), 0..starts.len()), |((tool, points), start)| {
        let tool =
            random::fitted(with(tool, json!({"layer": ([None, None, None, Some("a"), Some("b")][start])})));
        let mut stroke = begin(&starts[start], with(tool.clone(), json!({"at": points[0]})));
        points[1..].iter().for_each(|point| stroke.extend(&line(json!([point]))).unwrap());
        check_matches(&stroke, &starts[start], with(tool, json!({"along": points})));
    });
}

#[test]
fn any_stroke_moved_over_any_commits_is_the_stroke_drawn_after_them_and_is_shown_so() {
    check_moved_strokes(80, &worked_coast(), &request(80.0, 1.0), None);
    let layered = edit(&worked_coast(), two_layers(80.0));
    for layer in [None, Some("a"), Some("b")] {
        check_moved_strokes(30, &layered, &layered_request(80.0, 1.0), layer);
    }
}

fn check_moved_strokes(cases: u32, start: &Map, commit: &BoxedStrategy<Value>, layer: Option<&str>) {
    for_all(cases, (strokes(), vec(commit, 5)), |((tool, points), commits)| {
        let tool = random::fitted(with(tool, json!({"layer": layer})));
        let (mut map, mut client) = (start.clone(), Client::of(start));
        let mut stroke = begin(&map, with(tool.clone(), json!({"at": points[0]})));
        for (point, commit) in points[1..].iter().zip(commits) {
            client.follow(stroke.preview());
            if let Ok(done) = attempt(&map, &commit)
                && stroke.rebase(done.change.after()).is_ok()
            {
                map = done.change.after().clone();
            }
            stroke.extend(&line(json!([point]))).unwrap();
        }
        let whole = with(tool, json!({"along": points}));
        check_matches(&stroke, &map, whole.clone());
        if let Ok(done) = attempt(&map, &whole) {
            client.follow(stroke.preview());
            client.check_same(&Client::of(&afresh(done.change.after())));
        }
    });
}

#[test]
fn a_client_holds_what_query_and_the_list_of_scatter_say() {
    let map = worked_coast();
    let client = Client::of(&map);
    for (index, cell) in cells(&map).iter().enumerate() {
        let names = [&*cell.material, cell.overlay.as_ref().unwrap_or(&cell.material)];
        let cover = if cell.hole { 2.55 } else { cell.cover };
        assert_eq!(client.cell(index % 80, index / 80), (names, [cell.blend, cover]));
        let over: Vec<f32> =
            client.water(index % 80, index / 80).into_iter().filter(|&it| it > cell.height as f32).collect();
        assert_eq!(over.len(), usize::from(cell.water.is_some()), "{}", cell.text);
        assert!(over.iter().all(|&level| (f64::from(level) - cell.height - cell.depth).abs() < 0.002));
    }
    assert!(cells(&map).iter().filter(|cell| cell.water.is_some()).count() > 50);
    assert_eq!(client.instances(), standing(&map, &Family::ALL).len());
}

#[test]
fn a_client_is_sent_only_the_ground_that_can_have_changed() {
    let map = edit(&map_of(coast(150, 1.0)), json!({"tool": "fill", "at": [-60, -60], "material": "ice"}));
    let whole = Client::of(&flat()).follow(&map);
    for (request, most) in [
        (json!({"tool": "paint", "at": [20, 20], "radius": 3, "material": "ice"}), whole / 100),
        (json!({"tool": "sculpt", "at": [20, 20], "radius": 3}), whole / 8),
        (json!({"tool": "place", "props": [{"kind": "box", "at": [0, 0]}]}), 0),
    ] {
        let sent = Client::of(&map).follow(&edit(&map, request.clone()));
        assert!(sent <= most, "{request}: {sent} of {whole} bytes");
    }
}
