//! What a new grid does to the edits and the lakes.

use serde_json::{Value, json};
use spawnite_protocol::Code;
use spawnite_terrain::Map;

use crate::support::*;

fn resized(map: &Map, grid: Value) -> Map {
    edit(map, with(json!({"tool": "resize"}), grid))
}

#[test]
fn a_peak_keeps_its_height_on_a_grid_whose_points_lie_between_the_old_ones() {
    let peak = json!({"tool": "set-heights", "origin": [0, 0], "heights": [[10]]});
    let map = edit(
        &flat(),
        json!({"edits": [peak, {"tool": "fill", "rect": [[0, 0], [1, 1]], "material": "ice"}]}),
    );
    for grid in [json!({"size": 65}), json!({"size": 63}), json!({"size": 64.5, "cell": 0.5})] {
        let after = resized(&map, grid.clone());
        assert_eq!(heights(&after).into_iter().max(), Some(10_000), "{grid}");
        let back = resized(&after, json!({"size": 64, "cell": 1}));
        assert_eq!((height(&back, 0, 0), &block(&back)["paint"]), (10.0, &block(&map)["paint"]), "{grid}");
    }
    let done = outcome(&map, json!({"tool": "resize", "size": 65}));
    let after = done.change.after();
    assert_eq!((edited(after), height(after, 0.5, 0.5), look(after, 1, 1)), (1, 10.0, "ice".into()));
    check_says(&done.warnings[0].message, &["0.5 m east and south"]);
}

#[test]
fn a_pad_on_a_hill_stays_level_on_any_layer_and_going_back_restores_it() {
    for layer in ["bottom", "a"] {
        let pad = json!({"tool": "flatten", "rect": [[-6, -6], [6, 6]], "level": 2, "layer": layer});
        let map =
            edit(&hilly(64, 1.0), json!({"edits": [{"tool": "layer", "action": "add", "name": "a"}, pad]}));
        let odd = resized(&map, json!({"size": 65}));
        assert_eq!(
            points(&odd).filter(|&it| odd.height(it).unwrap().0 == 2000 && odd.offset(it).is_some()).count(),
            169
        );
        check_offsets(&resized(&odd, json!({"size": 64})), &offsets(&map));
    }
}

#[test]
fn an_edit_that_the_shift_takes_off_the_map_counts_as_cropped() {
    let point = |x: f64| {
        edit(
            &map_of(json!({"size": 9})),
            json!({"tool": "set-heights", "origin": [x, 0.5], "heights": [[1]]}),
        )
    };
    check_refused(&point(-4.5), json!({"tool": "resize", "size": 8}), Code::WouldCrop, &["1 edited point"]);
    assert_eq!(height(&resized(&point(4.5), json!({"size": 8})), 4, 0), 1.0);
}

#[test]
fn a_resize_that_would_drain_a_lake_waits_for_crop_and_then_names_it() {
    let basin =
        map_of(json!({"size": 128, "landscape": {"style": "basin", "relief": 40, "featureSize": 60}}));
    let map = edit(&basin, json!({"tool": "lake", "at": [0, 0], "name": "tarn"}));
    check_refused(&map, json!({"tool": "resize", "size": 16}), Code::WouldCrop, &["drain \"tarn\"", "crop"]);
    let told = outcome(&map, json!({"tool": "resize", "size": 16, "crop": true})).warnings.messages();
    check_says(&told, &["\"tarn\""]);
    let by_hand = outcome(
        &by_hand(&edit(&map, json!({"tool": "holes", "at": [0, 0]})), json!({"size": 16})),
        json!({"tool": "resample"}),
    );
    check_says(&by_hand.warnings.messages(), &["\"tarn\" runs off the map"]);
    assert_eq!(outcome(&map, json!({"tool": "resize", "size": 160})).warnings, []);
}
