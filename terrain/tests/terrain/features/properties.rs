use proptest::{collection::vec, prelude::*};
use serde_json::{Value, json};
use spawnite_protocol::map_file::Family;
use spawnite_terrain::Map;

use super::{changed, features, request};
use crate::{random, support::*};

/// Three tiles a side, with a sea and scatter.
fn land() -> Map {
    let hills = json!({"amplitude": 16, "wavelength": 70, "detail": 0.4});
    map_of(json!({"size": 132, "seed": 3, "hills": hills, "sea": -5, "scatter": {"treeRound": 0.5}}))
}

fn work() -> impl Strategy<Value = Vec<Value>> {
    let sculpt = (random::spot(132.0, 1.0), -6.0..6.0).prop_map(
        |(at, height): (_, f64)| json!({"tool": "sculpt", "at": at, "radius": 12, "height": height}),
    );
    let lake = random::spot(100.0, 1.0).prop_map(|at| json!({"tool": "lake", "at": at}));
    vec(prop_oneof![6 => request(132.0, 1.0), 2 => sculpt, 1 => lake], 4..10)
}

/// Those that are refused are left out.
fn after(work: &[Value]) -> Map {
    work.iter().fold(land(), |map, it| attempt(&map, it).map_or(map, |done| done.change.after().clone()))
}

fn reloaded(map: &Map) -> Map {
    map_of(map.to_json(usize::MAX).unwrap())
}

#[track_caller]
fn check_alike(one: &Map, other: &Map) {
    assert!(heights(one) == heights(other), "the heights differ");
    assert!(standing(one, &[Family::Tree]) == standing(other, &[Family::Tree]), "the trees differ");
    for (x, z) in centres(one).step_by(37) {
        assert_eq!(sample(one, x, z).text, sample(other, x, z).text);
    }
}

#[test]
fn after_any_edits_the_ground_is_that_of_a_fresh_load() {
    random::for_all(16, work(), |work| {
        let mut map = land();
        for request in &work {
            map = attempt(&map, request).map_or(map, |done| done.change.after().clone());
            assert!(heights(&map) == heights(&reloaded(&map)), "after {request}");
        }
        check_alike(&map, &reloaded(&map));
        assert_eq!(features(&map), features(&reloaded(&map)));
    });
}

#[test]
fn the_ground_is_the_same_on_any_number_of_threads() {
    let work = json!({"edits": [
        {"tool": "stamp", "name": "peak", "at": [0, 0], "radius": 190, "height": 30},
        {"tool": "road", "along": [[-150, -90], [0, -120], [160, -60]]},
    ]});
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| heights(&edit(&map_of(json!({"size": 384})), work.clone())))
    };
    assert!(on(1) == on(3));
}

#[test]
fn removing_every_feature_leaves_the_map_as_it_would_be_without_them() {
    random::for_all(8, vec(request(132.0, 1.0), 3..7), |mut work| {
        work.retain(|it| it["bake"].is_null());
        let map = after(&work);
        let bare =
            features(&map).iter().fold(map, |map, it| changed(&map, &it.name, json!({"remove": true})));
        check_alike(&bare, &land());
        assert_eq!(bare.fields(), land().fields());
    });
}

#[test]
fn a_moved_feature_is_one_that_was_made_there() {
    let made = |east: f64| {
        [
            json!({"tool": "road", "along": [[east - 40.0, -9], [east, 20], [east + 30.0, 0]], "maxGrade": 30}),
            json!({"tool": "river", "along": [[east - 40.0, -9], [east, 20], [east + 30.0, 0]]}),
            json!({"tool": "pad", "polygon": [[east, 0], [east + 20.0, 3], [east, 14]]}),
            json!({"tool": "stamp", "at": [east, 5], "radius": 30, "mode": "max"}),
        ]
        .map(|it| edit(&land(), with(it, json!({"name": "it"}))))
    };
    for (here, there) in made(0.0).iter().zip(made(12.25)) {
        let moved = changed(here, "it", json!({"move": [12.25, 0]}));
        assert!(heights(here) != heights(&moved));
        assert_eq!(moved.fields(), there.fields());
        check_alike(&moved, &there);
    }
}

#[test]
fn baking_changes_no_height() {
    random::for_all(10, work(), |work| {
        let map = after(&work);
        for it in features(&map) {
            match attempt(&map, &json!({"tool": "feature", "name": it.name, "bake": true})) {
                Ok(done) => {
                    let baked = reloaded(done.change.after());
                    assert!(heights(&baked) == heights(&map), "{}", it.name);
                    assert!(features(&baked).iter().all(|left| left.name != it.name));
                }
                Err(problem) => {
                    assert!(["drain a lake", "lose a bridge"].iter().any(|it| problem.detail.contains(it)))
                }
            }
        }
    });
}
