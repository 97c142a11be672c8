//! Where the seeded scatter stands, and what multipliers do to it.

use serde_json::{Value, json};
use spawnite_protocol::{
    Code, Spot,
    map_file::{
        Family::{self, *},
        SCATTER_KINDS,
    },
    surface::Instance,
};
use spawnite_terrain::{Map, reads};

use crate::support::*;

pub fn wood(size: i32, more: Value) -> Map {
    map_of(with(json!({"seed": 3, "size": size, "scatter": densities(0.6)}), more))
}

fn all(map: &Map) -> Vec<Instance> {
    standing(map, &Family::ALL)
}

fn multiplied(map: &Map, multiplier: f64) -> Map {
    edit(map, json!({"tool": "scatter", "all": true, "multiplier": multiplier}))
}

/// Both lists run north to south, so a subset is a subsequence.
fn is_subset(part: &[Instance], whole: &[Instance]) -> bool {
    let mut whole = whole.iter();
    part.iter().all(|instance| whole.any(|it| it == instance))
}

fn apart(one: Spot, other: Spot) -> f64 {
    (one.x - other.x).hypot(one.z - other.z)
}

#[track_caller]
fn check_about(found: usize, expected: f64, tolerance: f64) {
    assert!((found as f64 / expected - 1.0).abs() < tolerance, "{found} is not about {expected}");
}

#[test]
fn half_the_way_to_two_is_one_and_a_half() {
    let request = json!({"tool": "scatter", "at": [0.5, 0.5], "radius": 4, "strength": 0.5, "family": "tree", "multiplier": 2});
    let map = edit(&flat(), request.clone());
    assert_eq!(
        json!(sample(&map, 0.5, 0.5).scatter),
        json!({"tree": 1.5, "bush": 1.0, "rock": 1.0, "tuft": 1.0})
    );
    assert!(block(&map)["scatter"].as_object().unwrap().keys().eq(["tree"]));
    check_says(block(&map)["scatter"]["tree"][32].as_str().unwrap(), &[". 1.25 1.5 1.5 1.5 1.5 1.5 1.25 ."]);
    assert_eq!(sample(&edit(&map, request), 0.5, 0.5).scatter[&Tree], 1.75);
}

#[test]
fn each_kind_stands_as_thick_as_its_own_density_and_in_its_family() {
    assert_eq!(all(&flat()), []);
    for (kind, family) in SCATTER_KINDS {
        let [half, full] = [0.5, 1.0].map(|density| all(&wood(320, json!({"scatter": {kind: density}}))));
        assert!(full.iter().all(|it| (&*it.kind, it.family) == (kind, family)) && is_subset(&half, &full));
        check_about(half.len(), full.len() as f64 / 2.0, 0.15);
    }
}

#[test]
fn the_seed_and_its_offset_move_the_scatter_and_the_size_and_cell_do_not() {
    let trees = |map: &Map| {
        reads::scatter(map, &[Tree], Some([Spot::new(-30.0, -30.0), Spot::new(30.0, 30.0)]), source())
            .unwrap()
            .instances
    };
    let usual = trees(&wood(64, json!({})));
    assert_eq!(trees(&wood(150, json!({"cell": 0.75}))), usual);
    for other in [json!({"seed": 4}), json!({"scatter": with(densities(0.6), json!({"seedOffset": 1}))})] {
        assert!(trees(&wood(64, other)).iter().all(|tree| !usual.contains(tree)));
    }
}

#[test]
fn a_region_blends_toward_its_own_densities_and_nothing_stands_in_its_clearing() {
    let region =
        json!({"center": [0, 0], "radius": 30, "fade": 20, "scatter": {"rockFlat": 1, "clearing": 15}});
    let [plain, found] = [json!({}), json!({"regions": {"scree": region}})].map(|more| all(&wood(128, more)));
    let ring = |list: &[Instance], from: f64, to: f64| -> Vec<Instance> {
        list.iter().filter(|it| (from..to).contains(&apart(it.spot, Spot::default()))).cloned().collect()
    };
    assert_eq!(ring(&found, 0.0, 15.0), []);
    assert!(
        ring(&found, 15.0, 30.0).len() > 5 && ring(&found, 15.0, 30.0).iter().all(|it| it.kind == "rockFlat")
    );
    check_about(ring(&found, 36.0, 44.0).len(), ring(&plain, 36.0, 44.0).len() as f64 / 2.0, 0.25);
    assert_eq!(ring(&found, 50.0, 99.0), ring(&plain, 50.0, 99.0));
}

#[test]
fn nothing_stands_on_a_path_even_at_double_density() {
    let road = json!({"points": [[-99, 0], [99, 0]], "halfWidth": 3, "fade": 2});
    let [plain, found] =
        [json!({}), json!({"paths": {"road": road}})].map(|more| all(&multiplied(&wood(128, more), 2.0)));
    assert!(found.iter().all(|it| it.spot.z.abs() >= 4.0));
    assert!(
        plain.iter().filter(|it| it.spot.z.abs() > 5.0).eq(found.iter().filter(|it| it.spot.z.abs() > 5.0))
    );
}

#[test]
fn all_stands_on_the_ground_and_no_tree_or_bush_where_it_is_steep() {
    let hills = json!({"amplitude": 16, "wavelength": 30, "detail": 0.5});
    let map = edit(
        &wood(128, json!({"hills": hills, "ground": {"steepAbove": 25}})),
        json!({"tool": "sculpt", "at": [0, 0], "radius": 20, "height": 9}),
    );
    let mut on_steep = Vec::new();
    for instance in all(&map) {
        let ground = sample(&map, instance.spot.x, instance.spot.z);
        assert!((ground.height - instance.y).abs() < 0.0011);
        on_steep.extend((ground.slope > 25.0 || ground.material == "rock").then_some(instance.family));
    }
    assert_eq!(Family::ALL.map(|family| on_steep.contains(&family)), [false, false, true, true]);
}

#[test]
fn scatter_thins_over_four_metres_toward_the_water_and_none_stands_under_it() {
    let shore = by_hand(&shaped(256, |x, _| x / 50.0), json!({"scatter": densities(1.0)}));
    let [dry, wet] = [-9, 0].map(|level| all(&edit(&shore, json!({"tool": "sea", "level": level}))));
    let band = |list: &[Instance], from: f64, to: f64| {
        list.iter().filter(|it| (from..to).contains(&it.spot.x)).count()
    };
    assert!(is_subset(&wet, &dry));
    assert_eq!([band(&wet, -128.0, 0.0), band(&wet, 4.0, 128.0)], [0, band(&dry, 4.0, 128.0)]);
    check_about(band(&wet, 0.0, 2.0), band(&dry, 0.0, 2.0) as f64 / 4.0, 0.4);
    check_about(band(&wet, 2.0, 4.0), band(&dry, 2.0, 4.0) as f64 * 0.75, 0.15);
}

#[test]
fn thinning_keeps_a_subset_and_more_adds_to_all_that_stood() {
    let map = wood(256, json!({}));
    for family in Family::ALL {
        let (usual, mut fewer) = (standing(&map, &[family]), Vec::new());
        for multiplier in [0.0, 0.25, 0.5, 1.0, 1.5, 2.0] {
            let found = standing(&multiplied(&map, multiplier), &[family]);
            assert!(is_subset(&fewer, &found) && (multiplier != 1.0 || found == usual));
            assert!((found.len() as f64 / usual.len() as f64 - multiplier).abs() <= 0.15 * multiplier);
            fewer = found;
        }
    }
}

#[test]
fn no_two_of_a_family_overlap_even_at_double_density() {
    let palm = json!({"palm": 1, "kinds": {"palm": {"model": "palm", "family": "tree"}}});
    let map = multiplied(&wood(150, json!({"scatter": with(densities(1.0), palm)})), 2.0);
    for family in [Tree, Bush, Rock] {
        let found = standing(&map, &[family]);
        for (index, one) in found.iter().enumerate() {
            assert_eq!(
                found[..index].iter().find(|other| apart(one.spot, other.spot) < 1.5),
                None,
                "{one:?}"
            );
        }
    }
}

#[test]
fn no_rows_show_at_any_spacing() {
    let map = wood(400, json!({"scatter": densities(1.0)}));
    for family in Family::ALL {
        let found = standing(&map, &[family]);
        for (period, (east, south)) in
            (4..=48).flat_map(|it| [(1.0, 0.0), (0.0, 1.0), (1.0, 1.0)].map(|way| (f64::from(it) / 4.0, way)))
        {
            // Rows would put the instances in step with a wave: 1 for a grid, 1/√n for pure chance.
            let phases = found
                .iter()
                .map(|it| (it.spot.x * east + it.spot.z * south) / period * std::f64::consts::TAU);
            let (x, y) = phases.fold((0.0, 0.0), |(x, y), phase| (x + phase.cos(), y + phase.sin()));
            assert!(f64::hypot(x, y) < 3.5 * (found.len() as f64).sqrt(), "{family:?} every {period} m");
        }
    }
}

#[test]
fn a_games_own_kind_keeps_to_its_mask_and_its_scale_and_moves_nothing_else() {
    let palm = json!({"model": "palm", "family": "tree", "scale": [2, 3], "where": {"material": "sand"}});
    let map = edit(
        &wood(128, json!({})),
        json!({"tool": "fields", "set": {"scatter": {"palm": 1, "kinds": {"palm": palm}}}}),
    );
    let usual = all(&wood(128, json!({})));
    assert_eq!(all(&map), usual);
    let sandy = edit(&map, json!({"tool": "fill", "rect": [[0, -64], [64, 64]], "material": "sand"}));
    let (palms, others): (Vec<_>, Vec<_>) = all(&sandy).into_iter().partition(|it| it.kind == "palm");
    assert!(others == usual && palms.len() > 50);
    assert!(palms.iter().all(|it| it.spot.x >= 0.0 && it.family == Tree && (2.0..=3.0).contains(&it.scale)));
    assert_eq!(standing(&multiplied(&sandy, 0.0), &[Tree]), []);
    assert_eq!(findings(&sandy, "unknown-key"), [""; 0]);
}

#[test]
fn a_wrong_kind_or_density_is_refused() {
    let kind =
        |name: &str, more| json!({"kinds": {name: with(json!({"model": "palm", "family": "tree"}), more)}});
    for (scatter, code, words) in [
        (
            kind("palm", json!({"model": "plam"})),
            Code::UnknownModel,
            "did you mean \"palm\"? The choices are villager",
        ),
        (kind("palm", json!({"family": "trees"})), Code::InvalidRequest, "did you mean \"tree\""),
        (kind("palm", json!({"scale": [2, 1]})), Code::InvalidRequest, "the least and then the most"),
        (kind("palm", json!({"where": {"material": "snad"}})), Code::UnknownMaterial, "\"sand\""),
        (kind("treeTall", json!({})), Code::InvalidRequest, "built in"),
        (with(kind("palm", json!({})), json!({"palm": 2})), Code::InvalidRequest, "0 to 1"),
        (json!({"treeRund": 1}), Code::InvalidRequest, "did you mean \"treeRound\""),
    ] {
        check_refused(&flat(), json!({"tool": "fields", "set": {"scatter": scatter}}), code, &[words]);
    }
}

#[test]
fn a_list_of_over_a_hundred_thousand_asks_for_a_smaller_rect() {
    let problem =
        reads::scatter(&wood(700, json!({"scatter": {"grassTuft": 1}})), &Family::ALL, None, source())
            .unwrap_err();
    check_says(&problem.detail, &["100000", "smaller rect"]);
}
