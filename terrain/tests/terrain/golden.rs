//! Stored offsets depend on the bake, and erased spots on the placement. If a hash here changes, so does
//! the ground of every map: give the new output a new `generator`, and keep the old one.

use serde_json::{Value, json};
use spawnite_protocol::map_file::Family;

use crate::support::*;

/// FNV-1a.
fn hash(numbers: impl IntoIterator<Item = i32>) -> String {
    let bytes = numbers.into_iter().flat_map(i32::to_le_bytes);
    let hash = bytes
        .fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    format!("{hash:016x}")
}

/// Each adds one stage to the last.
fn stages() -> [Value; 4] {
    let hills = json!({"seed": -139, "size": 135, "cell": 1.5, "hills": {"amplitude": 14, "wavelength": 37, "detail": 0.4}});
    let regions = with(
        hills.clone(),
        json!({"regions": {
            "green": {"center": [5, -8], "radius": 20, "fade": 12, "hills": {"amplitude": 1},
                "scatter": with(densities(0.3), json!({"seedOffset": 1, "clearing": 8}))},
            "crag": {"center": [30, -25], "radius": 9, "fade": 15, "hills": {"amplitude": 25, "wavelength": 18, "detail": 1}},
        }}),
    );
    let paths = with(
        regions.clone(),
        json!({"paths": {
            "road": {"points": [[-70, 3], [0, 0], [12, -30], [40, 40]], "halfWidth": 1.6, "fade": 3},
            "ring": {"points": [[-40, 20], [-20, 25], [-30, 45], [-40, 20]], "halfWidth": 2, "fade": 1},
        }}),
    );
    [hills, regions, paths.clone(), with(paths, json!({"rim": 9}))]
}

#[test]
fn generator_1_bakes_the_same_base_for_ever() {
    assert_eq!(
        stages().map(|fields| hash(heights(&map_of(fields)))),
        ["640aeb9c6013dd11", "f55d5b0a1ab74fc2", "7af0f29abdfb4434", "a2504a909626b5ff"]
    );
}

#[test]
fn generator_1_places_the_same_scatter_for_ever() {
    let palm = json!({"model": "palm", "family": "tree", "scale": [1, 2], "where": {"noise": {"scale": 20}}});
    let scatter = with(densities(0.7), json!({"seedOffset": 2, "palm": 0.5, "kinds": {"palm": palm}}));
    let fields = with(stages()[3].clone(), json!({"sea": -3, "scatter": scatter}));
    let doubled = edit(&map_of(fields.clone()), json!({"tool": "scatter", "all": true, "multiplier": 2}));
    let found = [map_of(fields.clone()), doubled, map_of(with(fields, json!({"cell": 9})))].map(|map| {
        let instances = standing(&map, &Family::ALL);
        let numbers = instances.iter().flat_map(|it| {
            let measures =
                [it.spot.x, it.spot.z, it.y, it.yaw, it.scale].map(|it| (it * 1000.0).round() as i32);
            measures.into_iter().chain(it.kind.bytes().map(i32::from))
        });
        format!("{} {}", instances.len(), hash(numbers))
    });
    assert_eq!(found, ["2410 c04a097be2979efc", "4872 590301f78d846a78", "577 77ebd339bb15c40e"]);
}

#[test]
fn generator_1_bakes_the_same_recipes_for_ever() {
    let baked = crate::recipes::STYLES.map(|style| {
        let landscape = json!({"style": style, "seed": 104_729, "relief": 35, "featureSize": 60, "center": [4, -9], "clearing": {}});
        hash(heights(&map_of(with(stages()[3].clone(), json!({"landscape": landscape})))))
    });
    assert_eq!(baked, ["8703bfce86c04e41", "ac42992cb833e782", "0a3474b57f82aa6c", "f2badcffb1d690c0"]);
}

#[test]
fn generator_2_bakes_the_same_recipes_for_ever() {
    let styles = ["mountains", "valley", "coast", "canyon", "dunes", "archipelago"];
    let baked = |landscape: serde_json::Value| {
        let sized =
            json!({"seed": 104_729, "relief": 35, "featureSize": 60, "center": [4, -9], "clearing": {}});
        hash(heights(&map_of(
            json!({"size": 200, "cell": 2, "generator": 2, "landscape": with(sized, landscape)}),
        )))
    };
    let mut found: Vec<_> =
        crate::recipes::STYLES.iter().chain(&styles).map(|style| baked(json!({"style": style}))).collect();
    found.push(baked(json!({"featureSize": 900, "extent": [2000, 100], "sketch": [
        {"kind": "range", "along": [[-500, 0], [0, 90]]}, {"kind": "valley", "along": [[50, -900], [0, 900]]},
        {"kind": "plain", "polygon": [[0, 0], [90, 0], [0, -90]]}, {"kind": "sea", "side": "east"},
    ]})));
    assert_eq!(
        found,
        [
            "820bb1bdccfc0cfe",
            "2734192529d4a762",
            "53f2c583bdd124f7",
            "5c66d31cc4a736ed",
            "7c1d6da3f105233b",
            "dfe9b4dca3ec43f6",
            "f823c6c74afa6418",
            "8fc2bb91321b87fe",
            "dfd6c8f83a8c2897",
            "f1a65701291c841b",
            "99439f2699961c83"
        ]
    );
}
