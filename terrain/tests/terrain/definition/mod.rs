//! The slow, obvious definition of the height tools, which every engine must match to the bit.

mod exact;
mod formula;
mod geometry;

use std::cell::Cell;

use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::{Value, json};
use spawnite_protocol::Code;
use spawnite_terrain::{Engine, Map, run};

use crate::{random, random::for_all, support::*};

/// Maps of one tile, of a tile and one point, and of several, with even and odd cells.
fn frames() -> impl Strategy<Value = (usize, f64)> {
    (select(vec![1, 5, 63, 64, 81, 130]), select(vec![1.0, 0.5, 0.3, 0.07, 2.5]))
}

fn engines() -> impl Iterator<Item = Engine> {
    Engine::available()
        .into_iter()
        .flat_map(|engine| [0, usize::MAX].map(|from| engine.with_threads_from(from)))
}

/// Returns the map after the edit, unless its place is off the map.
fn check_engines(map: &Map, request: &Value) -> Option<Map> {
    let edits = edits(request).unwrap();
    let mut expected = exact::Ground::of(map);
    expected.apply(&edits[0]);
    let mut after = None;
    for engine in engines() {
        match run(map, &edits, engine) {
            Ok(done) => after = Some(done.change.after().clone()),
            Err(problem) if problem.code != Code::OutsideMap => panic!("{problem}"),
            // A place off the map is refused even when inverted. The definition knows no refusals.
            Err(_) if request["invert"] == true => return None,
            Err(_) => {}
        }
        let found = offsets(after.as_ref().unwrap_or(map));
        let wrong =
            points(map).zip(found.iter().zip(&expected.offsets)).find(|(_, (one, other))| one != other);
        assert_eq!(wrong, None, "{engine:?} ran {request}");
    }
    after
}

/// The definition weighs a line once only at an even pressure. The brush's own tests vary it.
fn at_even_pressure_if_once(mut request: Value) -> Value {
    let once = request.get("height").is_some() || request["tool"] == "reset" || request["invert"] == true;
    if let Some(Value::Array(line)) = request.get_mut("along").filter(|_| once) {
        let pressure = line[0][2].clone();
        line.iter_mut().for_each(|point| point[2] = pressure.clone());
    }
    request
}

#[test]
fn every_engine_gives_the_definitions_bits() {
    let cases = frames().prop_flat_map(|(cells, cell)| {
        (
            Just((cells, cell)),
            vec(random::edit(cells as f64 * cell, cell).prop_map(at_even_pressure_if_once), 3),
        )
    });
    let moved = Cell::new(0);
    for_all(100, cases, |((cells, cell), requests)| {
        let mut map = hilly(cells, cell);
        for request in requests {
            let after = check_engines(&map, &request).unwrap_or(map.clone());
            moved.set(moved.get() + usize::from(heights(&after) != heights(&map)));
            map = after;
        }
    });
    assert!(moved.get() > 150, "only {} edits moved any ground", moved.get());
}

#[test]
fn every_engine_smooths_alike_at_any_reach_across_tiles_and_edges() {
    let map = edit(&hilly(130, 1.0), json!({"tool": "sculpt", "rect": [[-9, -70], [70, 3]], "height": 9000}));
    for reach in [1, 2, 3, 7, 8, 16, 31, 64, 65, 200] {
        for at in [[-1, -1], [63, 63], [-65, 62], [-58, -58]] {
            check_engines(&map, &json!({"tool": "smooth", "at": at, "radius": 7, "reach": reach})).unwrap();
        }
    }
    for reach in [1, 4] {
        check_engines(&map, &json!({"tool": "smooth", "all": true, "reach": reach, "strength": 0.7}))
            .unwrap();
    }
}

#[test]
fn every_engine_presses_alike_where_a_dab_covers_whole_tiles() {
    // With 191 cells the last tiles end on the map's edge, and with 190 just past it.
    for (cells, falloff) in [(190, 0.0), (191, 0.5), (190, 1.0)] {
        for tool in ["sculpt", "flatten", "smooth"] {
            let dab = json!({"tool": tool, "at": [11.3, 20.9], "radius": 120, "falloff": falloff});
            let dab = if tool == "smooth" { with(dab, json!({"reach": 1})) } else { dab };
            check_engines(&hilly(cells, 1.0), &dab).unwrap();
        }
    }
}

#[test]
fn the_portable_engine_is_always_among_those_tested() {
    assert_eq!(Engine::available()[0].name(), "Fallback");
    assert!(Engine::available().iter().any(|engine| engine.name() == Engine::default().name()));
}

#[test]
fn a_dab_of_the_definition_is_within_a_millimetre_of_the_plain_formula() {
    let cases = frames().prop_flat_map(|(cells, cell)| {
        let size = cells as f64 * cell;
        (Just((cells, cell)), random::tool(cell), random::brush(size, cell), random::spot(size * 0.9, cell))
    });
    for_all(200, cases, |((cells, cell), tool, brush, at)| {
        let at = at.map(|metres| metres.clamp(cells as f64 * cell / -2.0, cells as f64 * cell / 2.0));
        let at = at.map(|metres| (metres * 1000.0).round() / 1000.0);
        let (map, edits) =
            (hilly(cells, cell), edits(&with(random::fitted(with(tool, brush)), json!({"at": at}))).unwrap());
        let mut ground = exact::Ground::of(&map);
        ground.apply(&edits[0]);
        for (index, expected) in formula::heights_after_dab(&map, &edits[0]).into_iter().enumerate() {
            let found = f64::from(ground.height(index)) / 1000.0;
            assert!((found - expected).abs() <= 0.001, "point {index} is at {found}, not {expected}");
        }
    });
}
