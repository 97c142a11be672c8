//! A map in brief.

use serde_json::{Value, json};
use spawnite_protocol::{
    map_file::Family,
    reads::{AreaKind, Description},
};
use spawnite_terrain::{Map, reads};

use crate::{scatter::wood, support::*};

fn told(map: &Map) -> Description {
    reads::describe(map, source(), Vec::new())
}

fn areas(map: &Map, edits: Value) -> Vec<String> {
    told(&edit(map, json!({"edits": edits}))).areas.into_iter().map(|area| area.text).collect()
}

#[test]
fn each_sort_of_edit_is_told_in_its_own_words_largest_first() {
    let edits = json!([
        {"tool": "fill", "rect": [[11.1, -5], [27.9, -3]], "material": "stone"},
        {"tool": "flatten", "rect": [[-6, -6], [6, 6]], "level": 2},
        {"tool": "scatter", "rect": [[-14, -14], [14, 14]], "family": "tree", "multiplier": 0.9},
        {"tool": "scatter", "rect": [[0, 0], [1, 1]], "family": "tree", "multiplier": 0.5},
    ]);
    let expected = [
        "tree painted ×0.5 to ×0.9 over 784 cells near (0, 0)",
        "a 12 m square flattened to 2 m at 0,0",
        "34 cells painted stone near 19.5,-4",
    ];
    assert_eq!(areas(&hilly(64, 1.0), edits.clone()), expected);
    assert_eq!(areas(&flat(), edits), expected);
}

#[test]
fn erased_instances_are_counted_by_family_with_their_extent() {
    let map = wood(64, json!({"scatter": {"grassTuft": 1}}));
    let erase = json!({"tool": "scatter", "rect": [[-28, 2], [-20, 14]], "erase": true});
    assert_eq!(areas(&map, json!([erase])), ["tuft erased 24 between (-28, 3) and (-20, 14)"]);
}

#[test]
fn one_dab_of_a_round_brush_is_one_area_however_level_its_top() {
    for (map, tool) in
        [(flat(), json!({"tool": "sculpt"})), (hilly(64, 1.0), json!({"tool": "flatten", "level": 20}))]
    {
        for (radius, at) in
            (8..60).flat_map(|it| [[0.0, 0.0], [0.5, 0.5], [0.3, 0.1]].map(|at| (f64::from(it) / 4.0, at)))
        {
            let found = told(&edit(&map, with(tool.clone(), json!({"at": at, "radius": radius})))).areas;
            assert!(found.len() == 1 && found[0].kind == AreaKind::Height, "{radius} m at {at:?}: {found:?}");
        }
    }
}

#[test]
fn a_pad_is_told_apart_from_the_hill_that_it_is_cut_into() {
    let found = areas(
        &flat(),
        json!([
            {"tool": "sculpt", "at": [0, 0], "radius": 25, "height": 6, "falloff": 1},
            {"tool": "flatten", "rect": [[4, 0], [16, 8]], "level": 2},
            {"tool": "flatten", "rect": [[28, 28], [30, 30]], "level": -0.5},
        ]),
    );
    check_says(&found[0], &["raised by up to 6 m near 0,0"]);
    assert_eq!(
        found[1..],
        ["a 12 by 8 m rectangle flattened to 2 m at 10,4", "a 2 m square flattened to -0.5 m at 29,29"]
    );
}

#[test]
fn a_soft_dab_of_paint_is_one_area_of_what_was_painted() {
    for strength in [0.3, 1.0] {
        let found = areas(
            &flat(),
            json!([{"tool": "paint", "at": [20, -4], "radius": 9, "strength": strength, "material": "dirt"}]),
        );
        assert_eq!(found.len(), 1, "{found:?}");
        check_says(&found[0], &["cells painted dirt near 20,-4"]);
    }
}

#[test]
fn shares_cover_and_counts_are_the_sums_of_the_cells_and_the_instances() {
    let edits = json!([
        {"tool": "paint", "at": [9, 9], "radius": 20, "strength": 0.6, "material": "dirt"},
        {"tool": "scatter", "at": [-9, 9], "radius": 20, "multiplier": 2},
        {"tool": "scatter", "at": [0, -20], "radius": 9, "erase": true},
    ]);
    let map = edit(&map_of(crate::sequences::coast(70, 1.0)), json!({"edits": edits}));
    let (told, cells) = (told(&map), cells(&map));
    let check_mean = |found: f64, of: &dyn Fn(&spawnite_protocol::reads::Sample) -> f64| {
        assert!((cells.iter().map(of).sum::<f64>() / 4900.0 - found).abs() < 0.004, "{found}");
    };
    for (name, &share) in &told.materials {
        check_mean(share, &|it| {
            f64::from(it.material == *name) * (1.0 - it.blend)
                + f64::from(it.overlay.as_ref() == Some(name)) * it.blend
        });
    }
    assert!(
        (told.materials.values().sum::<f64>() - 1.0).abs() < 0.001
            && told.materials.values().rev().is_sorted()
    );
    check_mean(told.cover.share, &|it| f64::from(it.cover > 0.0));
    check_mean(told.cover.share * told.cover.density, &|it| it.cover);
    check_mean(told.water.share, &|it| f64::from(it.depth > 0.0));
    assert_eq!(told.painted_cells, cells.iter().filter(|it| it.painted).count());
    assert_eq!(Family::ALL.map(|it| told.scatter[&it]), Family::ALL.map(|it| standing(&map, &[it]).len()));
}

#[test]
fn the_sea_is_told_with_its_share_and_its_shoreline() {
    check_says(
        &told(&flat()).text,
        &["revision 3", "default of -1 m", "no ground is under it", "Nothing is edited"],
    );
    let bowl = by_hand(&shaped(100, |x, z| x.hypot(z) / 10.0), json!({"sea": 2}));
    check_says(
        &told(&bowl).text,
        &["The sea is at 2 m: 13% of the map is under it, with 126 m of shoreline"],
    );
    check_says(&told(&bowl).text, &[&reads::sea(&bowl).text]);
}

#[test]
fn the_text_stays_under_3000_characters_however_much_is_edited() {
    let long = |number: i32| format!("{}{number}", "long".repeat(24));
    let named =
        |count: i32, value: Value| (0..count).map(|number| (long(number), value.clone())).collect::<Value>();
    let map = map_of(json!({
        "size": 128, "materials": named(14, json!({"from": "ice"})),
        "regions": named(40, json!({"center": [0, 0], "radius": 1})),
        "paths": named(40, json!({"points": [], "halfWidth": 1})),
        "props": named(40, json!({"kind": "box", "at": [0, 0]})),
    }));
    let speckle = |tool| with(json!({"all": true, "where": {"noise": {"scale": 2, "above": 0.5}}}), tool);
    let mut edits = vec![
        speckle(json!({"tool": "sculpt", "height": 0.1})),
        speckle(json!({"tool": "scatter", "multiplier": 0})),
    ];
    edits.extend(
        (0..13).map(|it| json!({"tool": "fill", "at": [it * 9 - 60, 0], "radius": 5, "material": long(it)})),
    );
    let map = edit(&map, json!({"edits": edits}));
    let told = reads::describe(
        &map,
        spawnite_protocol::surface::Source {
            warnings: vec![spawnite_protocol::NoticeCode::Other.notice(long(0).repeat(9)); 3],
            ..source()
        },
        Vec::new(),
    );
    assert!(told.text.len() < 3000 && told.text.ends_with(" smaller"), "{}", told.text);
    assert!(told.areas.iter().rev().map(|area| area.count).is_sorted());
    check_says(&told.text, &[&told.areas[0].text]);
}

#[test]
fn a_painted_area_stays_one_when_the_rules_beneath_it_change() {
    let painted = edit(&flat(), json!({"tool": "fill", "rect": [[-10, -10], [10, 10]], "material": "grass"}));
    let steep = edit(&painted, json!({"tool": "sculpt", "at": [0, 0], "radius": 3, "height": 5}));
    check_says(&reads::describe(&steep, source(), Vec::new()).text, &["400 cells painted grass near 0,0"]);
}
