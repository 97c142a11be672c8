//! Seeded properties, and the random edits that they draw on.

use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    test_runner::{Config, RngAlgorithm, TestRng, TestRunner},
};
use serde_json::{Value, json};
use spawnite_protocol::edit::tools;

use crate::support::with;

/// Runs the same cases every time. Set `PROPTEST_CASES` for a longer hunt.
#[track_caller]
pub fn for_all<S: Strategy>(cases: u32, strategy: S, property: impl Fn(S::Value)) {
    let cases = if std::env::var_os("PROPTEST_CASES").is_some() { Config::default().cases } else { cases };
    let config = Config {
        cases,
        failure_persistence: None,
        max_shrink_iters: 200,
        max_shrink_time: 20_000,
        ..Config::default()
    };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let result = runner.run(&strategy, |value| {
        property(value);
        Ok(())
    });
    if let Err(failure) = result {
        panic!("{failure}");
    }
}

/// Up to `most` metres, to the millimetre. It is often whole cells, where rims fall exactly on points.
fn length(most: f64, cell: f64) -> BoxedStrategy<f64> {
    let rounded = move |(metres, whole): (f64, bool)| {
        let metres = if whole { (metres / cell).round() * cell } else { metres };
        (metres * 1000.0).round() / 1000.0
    };
    (0.0..most, any::<bool>()).prop_map(rounded).boxed()
}

/// On the map, or a little off it.
pub fn spot(size: f64, cell: f64) -> BoxedStrategy<[f64; 2]> {
    let coordinate = (length(size * 0.55, cell), select(vec![-1.0, 1.0])).prop_map(|(far, sign)| far * sign);
    [coordinate.clone(), coordinate].boxed()
}

pub fn brush(size: f64, cell: f64) -> BoxedStrategy<Value> {
    let radius =
        prop_oneof![1 => length(cell, cell), 3 => length(cell * 9.0, cell), 1 => length(size / 2.0, cell)];
    let strength = prop_oneof![Just(1.0), Just(0.5), 0.01..1.0];
    let falloff = prop_oneof![Just(0.0), Just(0.5), Just(1.0), 0.01..1.0];
    (radius, strength, falloff, select(vec!["circle", "square"]))
        .prop_map(move |(radius, strength, falloff, shape)| {
            json!({"radius": radius.max(cell / 4.0), "strength": strength, "falloff": falloff, "shape": shape})
        })
        .boxed()
}

/// A wandering line, with some points given twice and some pen pressure.
pub fn line(size: f64, cell: f64) -> BoxedStrategy<Vec<[f64; 3]>> {
    let step = prop_oneof![1 => Just([0.0, 0.0]), 4 => spot(size.min(cell * 30.0), cell)];
    let steps = vec((step, prop_oneof![Just(1.0), 0.0..=1.0]), 1..6);
    let walk = |(mut at, steps): ([f64; 2], Vec<([f64; 2], f64)>)| {
        let advance = |(step, pressure): ([f64; 2], f64)| {
            at = [0, 1].map(|axis| ((at[axis] + step[axis]) * 1000.0).round() / 1000.0);
            [at[0], at[1], pressure]
        };
        steps.into_iter().map(advance).collect()
    };
    (spot(size, cell), steps).prop_map(walk).boxed()
}

/// Every height tool, with and without its parameters.
pub fn tool(cell: f64) -> BoxedStrategy<Value> {
    let direction = select(vec!["both", "raise", "lower"]);
    prop_oneof![
        2 => any::<bool>().prop_map(|lower| json!({"tool": "sculpt", "lower": lower})),
        2 => (-40.0..40.0).prop_map(|height: f64| json!({"tool": "sculpt", "height": height})),
        1 => Just(json!({"tool": "smooth"})),
        2 => (0.1..7.0).prop_map(move |cells: f64| json!({"tool": "smooth", "reach": cells * cell})),
        3 => (proptest::option::of(-40.0..40.0), direction).prop_map(|(level, direction): (Option<f64>, _)| {
            json!({"tool": "flatten", "level": level, "direction": direction})
        }),
        1 => Just(json!({"tool": "reset"})),
    ]
    .boxed()
}

/// Any place but a region.
pub fn place(size: f64, cell: f64) -> BoxedStrategy<Value> {
    let (spot, fade) = (spot(size, cell), prop_oneof![Just(0.0), length(cell * 9.0, cell)]);
    let figure = prop_oneof![
        3 => spot.clone().prop_map(|at| json!({"at": at})),
        4 => line(size, cell).prop_map(|line| json!({"along": line})),
        2 => (vec(spot.clone(), 2), fade.clone()).prop_map(|(rect, fade)| json!({"rect": rect, "fade": fade})),
        2 => (vec(spot, 3..7), fade).prop_map(|(polygon, fade)| json!({"polygon": polygon, "fade": fade})),
        1 => Just(json!({"all": true})),
    ];
    (figure, brush(size, cell), proptest::bool::weighted(0.15))
        .prop_map(|(figure, brush, invert)| fitted(with(with(figure, brush), json!({"invert": invert}))))
        .boxed()
}

pub fn edit(size: f64, cell: f64) -> BoxedStrategy<Value> {
    let join = |(mut tool, place): (Value, Value)| {
        let is_stroke =
            (place.get("at").is_some() || place.get("along").is_some()) && place["invert"] == false;
        if tool["tool"] == "sculpt" && !is_stroke {
            tool["height"] = tool["height"].as_f64().unwrap_or(2.5).into();
        }
        fitted(with(tool, place))
    };
    (tool(cell), place(size, cell)).prop_map(join).boxed()
}

/// A request without the settings of the brush, or the layer, that its tool or its place would refuse.
pub fn fitted(mut request: Value) -> Value {
    let has = |key: &str| !matches!(request[key], Value::Null | Value::Bool(false));
    let tool = request["tool"].as_str().unwrap_or_default();
    let takes_all = tool == "reset" || has("erase") || (has("clear") && ["paint", "scatter"].contains(&tool));
    let takes_whole = takes_all || tool == "holes" || (tool == "fill" && !has("level"));
    let is_an_area = has("rect") || has("polygon") || has("all");
    let unused = [
        ("strength", takes_whole),
        ("falloff", is_an_area || (takes_all && !has("invert"))),
        ("radius", is_an_area && (tool != "smooth" || has("reach"))),
        ("shape", is_an_area),
        ("layer", tools().iter().any(|it| it.name == tool && !it.takes_layer)),
    ];
    request.as_object_mut().unwrap().retain(|key, _| !unused.contains(&(key, true)));
    request
}
