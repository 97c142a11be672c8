//! Paint and fill, the palette that they index, and the cover that follows.

use serde_json::{Value, json};
use spawnite_protocol::Code;
use spawnite_terrain::Map;

use crate::support::*;

fn dab(material: &str, strength: f64) -> Value {
    json!({"tool": "paint", "at": [0.5, 0.5], "radius": 4, "strength": strength, "material": material})
}

/// Fills the cell east of x on row 0, or clears it.
fn fill(x: i32, material: Option<&str>) -> Value {
    json!({"tool": "fill", "rect": [[x, 0], [x + 1, 1]], "material": material, "clear": material.is_none()})
}

fn after(map: Map, requests: impl IntoIterator<Item = Value>) -> Map {
    requests.into_iter().fold(map, |map, request| edit(&map, request))
}

#[test]
fn filling_four_metres_by_three_paints_twelve_cells_and_writes_no_overlay() {
    let done = outcome(&flat(), json!({"tool": "fill", "rect": [[0, 0], [4, 3]], "material": "sand"}));
    assert_eq!((done.change.changed().cells, done.change.changed().points), (12, 0));
    assert_eq!(done.summary, "painted 12 cells sand near (2, 1.5)");
    let block = block(done.change.after());
    assert!(block.as_object().unwrap().keys().eq(["size", "cell", "base", "palette", "paint"]));
    assert_eq!(block["paint"][34], format!("{}0 0 0 0{}", ". ".repeat(32), " .".repeat(28)));
}

#[test]
fn three_tenths_of_dirt_reads_as_grass_with_dirt_and_thins_the_cover() {
    let cell = sample(&edit(&flat(), dab("dirt", 0.3)), 0.5, 0.5);
    assert_eq!((cell.cover, cell.painted, cell.edited), (0.7, true, false));
    check_says(&cell.text, &["grass (dirt 30%) · 0 m · slope 0°", "grass 0.7"]);
}

#[test]
fn paint_scales_the_shares_and_keeps_the_two_largest() {
    let cases = [
        (vec![("dirt", 1.0)], "dirt"),
        (vec![("dirt", 0.7)], "dirt (grass 30%)"),
        (vec![("dirt", 0.3), ("dirt", 0.3)], "dirt (grass 49%)"),
        (vec![("dirt", 0.4), ("grass", 0.5)], "grass (dirt 20%)"),
        (vec![("dirt", 0.2), ("sand", 0.6)], "sand (grass 35%)"),
        (vec![("dirt", 0.4), ("sand", 0.1)], "grass (dirt 30%)"),
    ];
    for (dabs, expected) in cases {
        assert_eq!(look(&after(flat(), dabs.iter().map(|&(name, it)| dab(name, it))), 0.5, 0.5), expected);
    }
}

#[test]
fn paint_mixes_with_what_the_rules_show_and_follows_the_brushs_weight() {
    let ruled = map_of(json!({"size": 64, "ground": {"rules": [{"overlay": "snow", "blend": 0.4}]}}));
    assert_eq!(look(&edit(&ruled, dab("snow", 0.5)), 0.5, 0.5), "snow (grass 30%)");
    let map = edit(&flat(), with(dab("dirt", 0.8), json!({"radius": 8})));
    assert_eq!(
        [4.5, 6.5, 8.5].map(|x| look(&map, x, 0.5)),
        ["dirt (grass 20%)", "grass (dirt 40%)", "grass"]
    );
    assert!(!sample(&map, 8.5, 0.5).painted);
}

#[test]
fn a_stroke_takes_each_cell_once_and_a_tiny_dab_takes_the_nearest() {
    let scribble = json!({"at": null, "along": [[-9, 0], [9, 0], [9, 0], [-9, 1]]});
    assert_eq!(look(&edit(&flat(), with(dab("dirt", 0.3), scribble)), 0.5, 0.5), "grass (dirt 30%)");
    let tiny = outcome(&flat(), with(dab("dirt", 1.0), json!({"at": [0.9, -0.1], "radius": 0.1})));
    assert_eq!((tiny.change.changed().cells, look(tiny.change.after(), 0.5, -0.5)), (1, "dirt".into()));
}

#[test]
fn fill_takes_a_region_where_its_weight_is_over_a_half() {
    let map = map_of(json!({"size": 32, "regions": {"beach": {"center": [0, 0], "radius": 5, "fade": 6}}}));
    let filled = edit(&map, json!({"tool": "fill", "region": "beach", "material": "sand"}));
    for ((x, z), cell) in centres(&map).zip(cells(&filled)) {
        assert_eq!(look_of(&cell), if x.hypot(z) < 8.0 { "sand" } else { "grass" });
    }
    let [by_fill, by_flatten] =
        ["fill", "flatten"].map(|tool| edit(&map, json!({"tool": tool, "region": "beach", "level": 2})));
    check_same(&by_fill, &by_flatten);
}

#[test]
fn the_palette_reuses_a_free_slot_drops_trailing_ones_and_is_never_renumbered() {
    let map =
        after(flat(), [fill(0, Some("sand")), fill(1, Some("ice")), fill(2, Some("mud")), fill(0, None)]);
    assert_eq!(block(&map)["palette"], json!(["sand", "ice", "mud"]));
    check_says(block(&map)["paint"][32].as_str().unwrap(), &[". 1 2 ."]);
    let reused = edit(&map, fill(3, Some("snow")));
    assert_eq!(block(&reused)["palette"], json!(["snow", "ice", "mud"]));
    check_says(block(&reused)["paint"][32].as_str().unwrap(), &[". 1 2 0 ."]);
    assert_eq!(block(&after(reused, [fill(1, None), fill(2, None)]))["palette"], json!(["snow"]));
}

#[test]
fn a_slot_that_only_an_overlay_uses_is_not_free() {
    let map = after(flat(), [dab("dirt", 0.3), fill(20, Some("ice"))]);
    assert_eq!([look(&map, 0.5, 0.5), look(&map, 20.5, 0.5)], ["grass (dirt 30%)", "ice"]);
}

#[test]
fn clear_and_reset_take_a_cells_paint_overlay_and_blend_together() {
    let painted = edit(&flat(), dab("dirt", 0.3));
    for tool in [
        json!({"tool": "paint", "clear": true}),
        json!({"tool": "fill", "clear": true}),
        json!({"tool": "reset"}),
    ] {
        assert_eq!(block(&edit(&painted, with(tool.clone(), json!({"all": true})))), Value::Null);
        assert!(outcome(&flat(), with(tool, json!({"all": true}))).change.is_empty());
    }
    let covered = block(&edit(&painted, json!({"tool": "fill", "all": true, "material": "grass"})));
    assert_eq!((covered.get("overlay"), covered.get("blend")), (None, None));
}

#[test]
fn cover_is_each_materials_share_times_the_tuft_multiplier_up_to_two() {
    let materials = json!({"dirt": {"cover": {"density": 0.5}}, "ice": {"cover": {}}, "snow": {"cover": {"density": 2}},
        "dry-grass": {"cover": {"density": 0}}});
    let map = map_of(json!({"size": 16, "materials": materials}));
    let cover = |request, family: &str, multiplier: f64| {
        let scatter = json!({"tool": "scatter", "all": true, "family": family, "multiplier": multiplier});
        sample(&after(map.clone(), [request, scatter]), 0.5, 0.5).cover
    };
    assert_eq!(["ice", "dry-grass", "sand"].map(|name| cover(dab(name, 1.0), "tree", 0.5)), [1.0, 0.0, 0.0]);
    assert_eq!(
        [1.0, 0.5, 2.0].map(|multiplier| cover(dab("dirt", 0.4), "tuft", multiplier)),
        [0.8, 0.4, 1.6]
    );
    assert_eq!(cover(dab("snow", 1.0), "tuft", 2.0), 2.0);
    check_says(&sample(&edit(&map, dab("sand", 1.0)), 0.5, 0.5).text, &["bare"]);
}

#[test]
fn an_unknown_name_gets_the_nearest_and_the_choices() {
    let map = map_of(crate::sequences::coast(16, 1.0));
    let words = ["unknown material \"snad\": did you mean \"sand\"?", "dry-grass", "lava"];
    check_refused(&map, dab("snad", 1.0), Code::UnknownMaterial, &words);
    check_refused(
        &map,
        with(dab("ice", 1.0), json!({"where": {"material": "snad"}})),
        Code::UnknownMaterial,
        &words,
    );
    check_refused(
        &map,
        with(dab("ice", 1.0), json!({"where": {"region": "bech"}})),
        Code::UnknownRegion,
        &["\"beach\""],
    );
    check_refused(
        &map,
        json!({"tool": "fill", "region": "bech", "clear": true}),
        Code::UnknownRegion,
        &["\"beach\""],
    );
}

#[test]
fn paint_too_faint_to_show_says_so() {
    let summary = |strength: f64| {
        let dab = json!({"tool": "paint", "at": [0, 0], "material": "dirt", "strength": strength});
        crate::support::outcome(&flat(), dab).summary
    };
    assert!(summary(0.004).contains("too faintly") && !summary(0.3).contains("too faintly"));
}

#[test]
fn weak_paint_and_weak_scatter_get_all_the_way_with_enough_dabs() {
    let repeated = |map: &Map, request: Value| edit(map, json!({"edits": vec![request; 300]}));
    for start in [flat(), edit(&flat(), dab("dirt", 0.4)), edit(&flat(), dab("dirt", 0.5))] {
        for strength in [0.01, 0.05] {
            assert_eq!(look(&repeated(&start, dab("sand", strength)), 0.5, 0.5), "sand");
        }
    }
    for multiplier in [0.0, 2.0] {
        let weak = json!({"tool": "scatter", "at": [0, 0], "family": "tuft", "multiplier": multiplier, "strength": 0.05});
        assert_eq!(sample(&repeated(&flat(), weak), 0.5, 0.5).cover, multiplier);
    }
}
