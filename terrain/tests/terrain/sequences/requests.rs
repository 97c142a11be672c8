//! A map with something of everything, and random edits of every tool for it.

use std::ops::Range;

use proptest::{collection::vec, option, prelude::*, sample::select};
use serde_json::{Value, json};

use crate::{random, support::*};

pub fn coast(cells: usize, cell: f64) -> Value {
    let size = cells as f64 * cell;
    let palm = json!({"model": "palm", "family": "tree", "where": {"material": "sand"}});
    json!({
        "seed": 11, "size": size, "cell": cell, "sea": -2,
        "hills": {"amplitude": 12, "wavelength": 40.0 * cell, "detail": 0.3},
        "regions": {
            "beach": {"center": [size / 5.0, 0], "radius": size / 6.0, "fade": 4, "material": "gravel",
                "scatter": {"palm": 1, "rockFlat": 1, "clearing": 2}},
        },
        "paths": {"road": {"points": [[-size, 3], [0, 0], [5, size]], "halfWidth": 1, "fade": 1}},
        "scatter": with(densities(0.6), json!({"palm": 0.8, "kinds": {"palm": palm}})),
        "ground": {"rules": [
            {"deeperThan": 1.5, "material": "deep-bed"},
            {"shoreWithin": 6.0 * cell, "material": "sand"},
            {"mask": "burnt", "material": "dirt"},
            {"above": 3, "noise": {"scale": 9}, "overlay": "snow", "blend": 0.4},
        ]},
        "materials": {"lava": {"from": "rock"}},
        "props": {"well": {"kind": "box", "position": [0, 0]}},
    })
}

fn material() -> impl Strategy<Value = &'static str> {
    select(vec!["grass", "sand", "sand", "dirt", "rock", "ice", "lava", "rock-2"])
}

pub fn mask(cell: f64) -> BoxedStrategy<Value> {
    let masks = vec![
        json!({"above": 0}),
        json!({"below": 1, "steeperThan": 12}),
        json!({"flatterThan": 20, "noise": {"scale": 7, "above": -0.2}}),
        json!({"shoreWithin": 9.0 * cell}),
        json!({"shallowerThan": 1}),
        json!({"material": "grass"}),
        json!({"material": "sand"}),
        json!({"region": "beach"}),
        json!({"above": [-2, 3, 1], "not": {"material": ["sand", "ice"]}}),
        json!({"any": [{"wetness": [0.3, 0.7]}, {"ridge": [0, 0.5]}]}),
    ];
    option::weighted(0.35, select(masks)).prop_map(|mask| json!({"where": mask})).boxed()
}

/// The tools that work on cells, without their place.
pub fn cell_tool() -> BoxedStrategy<Value> {
    let family = select(vec![json!("tree"), json!("tuft"), json!(["bush", "rock"]), Value::Null]);
    let kind = select(vec![json!("palm"), json!(["treeTall", "grassTuft"])]);
    let target = prop_oneof![
        2 => family.prop_map(|family| json!({"tool": "scatter", "family": family})),
        1 => kind.prop_map(|kind| json!({"tool": "scatter", "kind": kind})),
    ];
    let action = prop_oneof![
        3 => select(vec![0.0, 0.5, 1.3, 2.0]).prop_map(|multiplier| json!({"multiplier": multiplier})),
        3 => Just(json!({"erase": true})),
        1 => Just(json!({"clear": true})),
    ];
    prop_oneof![
        4 => material().prop_map(|material| json!({"tool": "paint", "material": material})),
        2 => material().prop_map(|material| json!({"tool": "fill", "material": material})),
        1 => select(vec!["paint", "fill"]).prop_map(|tool| json!({"tool": tool, "clear": true})),
        2 => (select(vec!["desert", "marsh"]), proptest::bool::weighted(0.2))
            .prop_map(|(name, clear)| json!({"tool": "biome", "name": name, "clear": clear})),
        2 => select(vec![0.0, 0.6, 1.0]).prop_map(|value| json!({"tool": "mask", "name": "burnt", "value": value})),
        2 => any::<bool>().prop_map(|clear| json!({"tool": "holes", "clear": clear})),
        1 => (-5.0..5.0).prop_map(|level: f64| json!({"tool": "fill", "level": level})),
        6 => (target, action).prop_map(|(target, it)| with(target, it)),
    ]
    .boxed()
}

/// Every action, on layers that may or may not be there.
pub fn layer_tool() -> BoxedStrategy<Value> {
    let plain = ["add", "add", "remove", "duplicate", "clear", "collapse", "show", "hide", "lock", "unlock"];
    let mut actions: Vec<Value> = plain.map(|action| json!({"action": action})).into();
    actions.extend([
        json!({"action": "move", "order": 1}),
        json!({"action": "move", "order": 2}),
        json!({"action": "rename", "newName": "c"}),
        json!({"action": "set", "heightAlpha": -0.35, "paintAlpha": 0.6}),
        json!({"action": "set", "heightAlpha": 1, "paintAlpha": 0}),
    ]);
    let name = select(vec!["a", "a", "b", "b", "c", "bottom"]);
    (select(actions), name).prop_map(|(it, name)| with(json!({"tool": "layer", "name": name}), it)).boxed()
}

/// Two layers that hold heights and paint, the upper one faded, made as one batch.
pub fn two_layers(size: f64) -> Value {
    let on = |layer, x: f64, material| {
        let place = json!({"at": [x * size, 0], "radius": size / 3.0, "layer": layer});
        [json!({"tool": "sculpt", "height": 2.345}), json!({"tool": "paint", "material": material})]
            .map(|tool| with(tool, place.clone()))
    };
    let added = [
        json!({"tool": "layer", "action": "add", "name": "a"}),
        json!({"tool": "layer", "action": "add", "name": "b", "heightAlpha": 0.5, "paintAlpha": 0.7}),
    ];
    json!({"edits": ([added, on("a", 0.1, "sand"), on("b", 0.3, "ice")].concat())})
}

/// Any edit of a map that began with [`two_layers`].
pub fn layered_request(size: f64, cell: f64) -> BoxedStrategy<Value> {
    let on_layer = |(mut request, layer): (Value, Option<&str>)| {
        let first = if request["edits"].is_null() { &mut request } else { &mut request["edits"][0] };
        *first = random::fitted(with(first.take(), json!({"layer": layer})));
        request
    };
    let work = (request(size, cell), option::weighted(0.6, select(vec!["a", "b"]))).prop_map(on_layer);
    prop_oneof![2 => work, 1 => layer_tool()].boxed()
}

/// Edits of a map with no layers, or as often of one with some.
pub fn requests(size: f64, cell: f64, count: Range<usize>) -> BoxedStrategy<Vec<Value>> {
    let layered = vec(layered_request(size, cell), count.clone());
    let layered = layered.prop_map(move |rest| [vec![two_layers(size)], rest].concat());
    prop_oneof![vec(request(size, cell), count), layered].boxed()
}

/// The tools that shape land in any place, without their place.
pub fn landscape_tool(size: f64, cell: f64) -> BoxedStrategy<Value> {
    let plain = vec![
        json!({"tool": "erode", "talus": 9}),
        json!({"tool": "hydro", "passes": 2}),
        json!({"tool": "noise", "scale": 5.0 * cell}),
        json!({"tool": "terrace", "step": 1.5}),
        json!({"tool": "scale", "factor": 1.3}),
        json!({"tool": "stamp", "stamp": "crater"}),
        json!({"tool": "stamp", "stamp": "mesa", "mode": "max", "yaw": 30}),
        json!({"tool": "sculpt", "clay": true, "height": 1}),
    ];
    let copy = (random::spot(size, cell), select(vec![0, 90, 33]), any::<bool>());
    prop_oneof![
        7 => select(plain),
        2 => copy.prop_map(|(to, yaw, mirror)| json!({"tool": "copy", "to": to, "yaw": yaw, "mirror": mirror})),
    ]
    .boxed()
}

/// Ramps, roads, rivers and lakes.
fn earthwork(size: f64, cell: f64) -> BoxedStrategy<Value> {
    let tool = select(vec![
        json!({"tool": "ramp"}),
        json!({"tool": "road", "maxGrade": 40}),
        json!({"tool": "river"}),
        json!({"tool": "road", "maxGrade": 40, "bake": true}),
        json!({"tool": "river", "bake": true}),
    ]);
    let along_a_line = (tool, vec(random::spot(size, cell), 2..4), 1.0..7.0);
    prop_oneof![
        3 => crate::features::request(size, cell),
        1 => Just(json!({"tool": "drainage", "rivers": 2, "lakes": 1})),
        4 => along_a_line.prop_map(move |(tool, along, cells): (_, _, f64)| with(tool, json!({"along": along, "radius": cells * cell}))),
        2 => random::spot(size * 0.6, cell).prop_map(move |at| json!({"edits": [
            {"tool": "flatten", "at": at, "radius": 14.0 * cell, "level": 3},
            {"tool": "sculpt", "at": at, "radius": 7.0 * cell, "height": -4},
            {"tool": "lake", "at": at},
        ]})),
    ]
    .boxed()
}

fn fields(size: f64, cell: f64) -> BoxedStrategy<Value> {
    let patches = vec![
        json!({"seed": 12}),
        json!({"rim": 4}),
        json!({"hills": {"amplitude": 5}}),
        json!({"scatter": {"seedOffset": 3}}),
        json!({"scatter": {"treeTall": 0.1, "kinds": {"palm": {"where": {"material": null, "shoreWithin": 2}}}}}),
        json!({"scatter": {"kinds": {"rockFlat": {"spacing": 5.0 * cell, "align": 1, "sink": 0.2, "where": {"above": -1}}}}}),
        json!({"ground": {"steepAbove": 15, "base": "dry-grass"}}),
        json!({"ground": {"rules": null}}),
        json!({"ground": {"biome": "tundra", "rules": [{"flow": [0.1, 0.6], "biome": "marsh"}]}}),
        json!({"ground": {"rules": [{"shoreWithin": 30.0 * cell, "material": "mud"}]}}),
        json!({"regions": {"beach": {"radius": size / 3.0, "material": "lava"}}}),
        json!({"regions": {"camp": {"center": [0, 0], "radius": 5, "hills": {}, "scatter": {}}}}),
        json!({"paths": {"road": null}}),
        json!({"materials": {"ash": {"from": "dirt"}, "lava": null}}),
    ];
    let frames = vec![json!({"size": size + 6.0 * cell}), json!({"cell": size / 3.0}), json!({"cell": cell})];
    let settle = option::weighted(0.8, select(vec!["keep-heights", "move-with-ground"]));
    prop_oneof![
        6 => (select(patches), settle).prop_map(|(set, it)| json!({"tool": "fields", "set": set, "onBaseMove": it})),
        1 => select(frames).prop_map(|set| json!({"edits": [{"tool": "fields", "set": set}, {"tool": "resample"}]})),
    ]
    .boxed()
}

fn of_the_map(size: f64, cell: f64) -> BoxedStrategy<Value> {
    let (spot, corner) = (random::spot(size * 0.9, cell), -size / 2.0);
    let refinements = vec![
        json!({"cover": {"density": 1.7}}),
        json!({"tint": "#f80"}),
        json!({"duplicate": true}),
        json!({"reset": true}),
        json!({"remove": true, "replaceWith": "stone"}),
    ];
    prop_oneof![
        3 => option::weighted(0.8, -7.0..3.0).prop_map(|level: Option<f64>| {
            json!({"tool": "sea", "level": level, "clear": level.is_none()})
        }),
        3 => (material(), select(refinements)).prop_map(|(name, it)| with(json!({"tool": "material", "name": name}), it)),
        1 => spot.clone().prop_map(|at| json!({"tool": "place", "props": [{"model": "villager", "at": at}]})),
        1 => Just(json!({"tool": "place", "remove": ["well"]})),
        2 => spot.prop_map(|spot| json!({"tool": "make-editable", "family": "tree", "spot": spot})),
        1 => vec(vec(-9.0..9.0, 2), 2).prop_map(move |heights: Vec<Vec<f64>>| {
            json!({"tool": "set-heights", "origin": [corner, corner], "heights": heights})
        }),
        4 => fields(size, cell),
        1 => select(crate::recipes::STYLES.to_vec()).prop_map(|style| json!({"tool": "generate", "style": style})),
        1 => select(vec![json!({"tool": "regenerate"}), json!({"tool": "resize", "size": size + 4.0 * cell, "crop": true})]),
        1 => [-2..5, -2..5, -2..5, -2..5].prop_map(move |cells: [i32; 4]| {
            let [north, east, south, west] = cells.map(|cells| f64::from(cells) * cell);
            json!({"tool": "resize", "extend": {"north": north, "east": east, "south": south, "west": west}, "crop": true})
        }),
    ]
    .boxed()
}

/// Any edit, and now and then a batch.
pub fn request(size: f64, cell: f64) -> BoxedStrategy<Value> {
    let on_cells =
        (prop_oneof![3 => cell_tool(), 2 => landscape_tool(size, cell)], random::place(size, cell))
            .prop_map(|(tool, place)| random::fitted(with(tool, place)));
    let in_a_place = (prop_oneof![2 => random::edit(size, cell), 5 => on_cells], mask(cell))
        .prop_map(|(edit, mask)| with(edit, mask))
        .boxed();
    prop_oneof![
        7 => in_a_place.clone(),
        2 => earthwork(size, cell),
        2 => crate::objects::request(size, cell),
        4 => of_the_map(size, cell),
        1 => vec(in_a_place, 2..4).prop_map(|edits| json!({"edits": edits})),
    ]
    .boxed()
}
