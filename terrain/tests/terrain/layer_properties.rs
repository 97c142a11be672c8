//! Layers against the slow definition of the composite, worked out from the file's text.

use std::cell::Cell;

use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::{Value, json};
use spawnite_terrain::Map;

use crate::{
    jsonc::samples,
    layers::{act, after, listed},
    random::{self, for_all},
    sequences::{cell_tool, layer_tool},
    support::*,
};

/// More than one tile across.
const SIZE: usize = 70;

/// A material and its overlay, with the overlay's share in hundredths.
type Look = (String, Option<(String, i64)>);

/// Work on three layers, with their settings changed on the way.
fn histories() -> impl Strategy<Value = Vec<Value>> {
    let size = SIZE as f64;
    let paint = (select(vec!["sand", "dirt", "ice"]), random::place(size, 1.0))
        .prop_map(|(material, place)| with(json!({"tool": "paint", "material": material}), place));
    // A biome is not layered.
    let layered = cell_tool().prop_filter("a biome", |tool| tool["tool"] != "biome");
    let on_cells = (layered, random::place(size, 1.0)).prop_map(|(tool, place)| with(tool, place));
    let work = prop_oneof![3 => random::edit(size, 1.0), 3 => paint, 1 => on_cells];
    let work = (work, select(vec!["bottom", "a", "b", "c"]))
        .prop_map(|(it, name)| random::fitted(with(it, json!({"layer": name}))));
    let alphas = (select(vec!["a", "b", "c"]), -1.0..1.0, 0.0..1.0).prop_map(
        |(name, height, paint): (_, f64, f64)| {
            with(act("set", name), json!({"heightAlpha": height, "paintAlpha": paint}))
        },
    );
    vec(prop_oneof![8 => work, 2 => alphas, 1 => layer_tool()], 6..16)
}

fn worked(history: Vec<Value>) -> Map {
    let start = after(&hilly(SIZE, 1.0), ["a", "b", "c"].map(|name| act("add", name)));
    history.iter().fold(start, |map, it| attempt(&map, it).map_or(map, |done| done.change.after().clone()))
}

/// The visible layers as the file has them, lowest first.
fn stack(block: &Value) -> Vec<&Value> {
    let mut upper: Vec<(&String, &Value)> = block["layers"].as_object().into_iter().flatten().collect();
    upper.sort_by(|one, other| {
        (one.1["order"].as_f64(), one.0).partial_cmp(&(other.1["order"].as_f64(), other.0)).unwrap()
    });
    [block].into_iter().chain(upper.into_iter().map(|it| it.1)).filter(|it| it["visible"] != false).collect()
}

fn thousandths(number: f64) -> i64 {
    (number * 1000.0).round() as i64
}

/// In thousandths.
fn grid(layer: &Value, key: &str, length: usize) -> Vec<Option<i64>> {
    let Some(rows) = layer[key].as_array() else { return vec![None; length] };
    let words = rows.iter().flat_map(|row| samples(row.as_str().unwrap()).unwrap());
    words.map(|word| word.parse().ok().map(thousandths)).collect()
}

fn divided_half_to_even(dividend: i64, divisor: i64) -> i64 {
    let (floor, twice_the_rest) = (dividend.div_euclid(divisor), 2 * dividend.rem_euclid(divisor));
    floor + i64::from(twice_the_rest > divisor || (twice_the_rest == divisor && floor % 2 != 0))
}

fn defined_heights(block: &Value) -> Vec<i32> {
    let mut heights = heights(&hilly(SIZE, 1.0));
    for layer in stack(block) {
        let (alpha, offsets) =
            (thousandths(layer["heightAlpha"].as_f64().unwrap_or(1.0)), grid(layer, "height", heights.len()));
        for (height, offset) in heights.iter_mut().zip(offsets) {
            *height += divided_half_to_even(alpha * offset.unwrap_or(0), 1000) as i32;
        }
    }
    heights
}

fn looks(map: &Map) -> Vec<Look> {
    cells(map)
        .into_iter()
        .map(|it| (it.material, it.overlay.map(|name| (name, thousandths(it.blend) / 10))))
        .collect()
}

fn laid(beneath: &Look, top: &Look, alpha: i64) -> Look {
    let mut shares: Vec<(&String, i64)> = Vec::new();
    for ((material, overlay), amount) in [(top, alpha), (beneath, 1000 - alpha)] {
        let blend = overlay.as_ref().map_or(0, |it| it.1);
        for (name, share) in
            [(material, 100 - blend)].into_iter().chain(overlay.as_ref().map(|it| (&it.0, blend)))
        {
            match shares.iter_mut().find(|held| held.0 == name) {
                Some(held) => held.1 += share * amount,
                None => shares.push((name, share * amount)),
            }
        }
    }
    shares.sort_by_key(|share| -share.1);
    let overlay =
        shares.get(1).map(|it| (it.0.clone(), divided_half_to_even(100 * it.1, it.1 + shares[0].1)));
    (shares[0].0.clone(), overlay.filter(|it| it.1 > 0))
}

fn defined_looks(block: &Value, heights: &[i32]) -> Vec<Look> {
    let index = |metres: f64| (metres + SIZE as f64 / 2.0) as usize;
    let mut looks =
        looks(&shaped(SIZE as i32, |x, z| f64::from(heights[index(z) * (SIZE + 1) + index(x)]) / 1000.0));
    let name = |slot: i64| block["palette"][slot as usize / 1000].as_str().unwrap().to_owned();
    for layer in stack(block) {
        let alpha = thousandths(layer["paintAlpha"].as_f64().unwrap_or(1.0));
        let [paint, overlay, blend] = ["paint", "overlay", "blend"].map(|key| grid(layer, key, SIZE * SIZE));
        for (cell, look) in looks.iter_mut().enumerate() {
            let Some(slot) = paint[cell].filter(|_| alpha > 0) else { continue };
            let own = (name(slot), overlay[cell].map(name).zip(blend[cell].map(|it| it / 10)));
            *look = if alpha == 1000 { own } else { laid(look, &own, alpha) };
        }
    }
    looks
}

#[track_caller]
fn check_equal<T: PartialEq + std::fmt::Debug>(found: &[T], expected: &[T]) {
    assert_eq!(found.iter().zip(expected).enumerate().find(|(_, (found, expected))| found != expected), None);
}

#[test]
fn the_ground_is_the_base_and_the_rules_with_each_visible_layer_laid_on_by_its_alphas() {
    let faded = Cell::new(0);
    for_all(40, histories(), |history| {
        let map = worked(history);
        let (block, expected) = (block(&map), defined_heights(&block(&map)));
        check_equal(&heights(&map), &expected);
        check_equal(&looks(&map), &defined_looks(&block, &expected));
        let is_faded = listed(&map).iter().any(|it| it.paint_alpha < 1.0 && it.cells > 0 && it.points > 0);
        faded.update(|count| count + usize::from(is_faded));
    });
    assert!(faded.get() >= 8, "{faded:?}");
}

#[test]
fn collapsing_layers_in_any_order_keeps_every_height_and_what_every_cell_shows() {
    for_all(30, (histories(), any::<usize>()), |(history, dice)| {
        let mut map = worked(history);
        for layer in &listed(&map)[1..] {
            map = after(&map, ["show", "unlock"].map(|action| act(action, &layer.name)));
        }
        let expected = (heights(&map), looks(&map));
        while let upper @ [_, ..] = &listed(&map)[1..] {
            map = edit(&map, act("collapse", &upper[dice % upper.len()].name));
            check_equal(&heights(&map), &expected.0);
            check_equal(&looks(&map), &expected.1);
        }
        assert_eq!(block(&map)["layers"], Value::Null);
    });
}

#[test]
fn a_height_tool_does_on_any_layer_what_it_does_on_the_same_ground_with_no_layers() {
    let moves = random::edit(SIZE as f64, 1.0).prop_filter("reset is by layer", |it| it["tool"] != "reset");
    for_all(60, (histories(), moves, 1..4_usize), |(history, request, order)| {
        let map = worked(history);
        let map = edit(&map, with(act("add", "new"), json!({"order": order.min(listed(&map).len())})));
        let spell =
            |offset: &Option<i32>| offset.map_or(".".into(), |it| (f64::from(it) / 1000.0).to_string());
        let rows: Vec<String> = offsets(&map)
            .chunks(SIZE + 1)
            .map(|row| row.iter().map(spell).collect::<Vec<_>>().join(" "))
            .collect();
        let Ok(plain) = attempt(&by_hand(&map, json!({"terrain": {"height": rows}})), &request) else {
            return;
        };
        for layer in ["bottom", "new"] {
            let done = edit(&map, with(request.clone(), json!({"layer": layer})));
            check_offsets(&done, &offsets(plain.change.after()));
            let others = |map: &Map| heights(&edit(map, act("clear", layer)));
            check_equal(&others(&done), &others(&map));
        }
    });
}
