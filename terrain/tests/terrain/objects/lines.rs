use std::sync::Arc;

use spawnite_protocol::{Code, map_file::Family};
use spawnite_terrain::{Library, reads};

use super::*;

fn line(own: Value) -> Value {
    with(json!({"tool": "line", "name": "pen"}), own)
}

fn of_kind(map: &Map, kind: &str) -> Vec<StandingProp> {
    props(map).into_iter().filter(|it| it.kind.as_deref() == Some(kind)).collect()
}

#[test]
fn a_bare_line_touches_nothing_and_follows_the_ground() {
    let map = edit(&wood(), line(json!({"along": [[-20, 0], [0, 0], [0, 15]], "height": 2})));
    assert!(
        heights(&map) == heights(&wood()) && standing(&map, &Family::ALL) == standing(&wood(), &Family::ALL)
    );
    let route = &reads::features(&map, source()).features[0];
    assert_eq!((route.length, route.copies, look(&map, -5, 0)), (35.0, None, look(&wood(), -5, 0)));
    check_near(route.centerline[10], [0.0, height(&map, 0, 0) + 2.0, 0.0]);
}

#[test]
fn a_fence_runs_end_to_end_on_the_ground_with_a_post_at_each_joint() {
    let corners = [[-20.0, -9.0], [7.3, -9.0], [1.0, 14.0], [-20.0, -9.0]];
    let map = edit(&slope(), line(json!({"along": corners, "kind": "fence"})));
    let (pieces, posts) = (of_kind(&map, "fence"), of_kind(&map, "fencePost"));
    assert_eq!([pieces.len(), posts.len()], [14 + 12 + 16; 2]);
    for (number, piece) in pieces.iter().enumerate() {
        let [x, y, z] = point_of(piece, [1.0, 0.0, 0.0]);
        check_near([x, y, z], point_of(&pieces[(number + 1) % pieces.len()], [-1.0, 0.0, 0.0]));
        check_near([x, y, z], [x, rise(x, z), z]);
        check_near(posts[number].position, point_of(piece, [-1.0, 0.0, 0.0]));
    }
    assert!(reads::props(&map, source()).props.is_empty());
    assert_eq!(
        of_kind(&edit(&slope(), line(json!({"along": corners[..3], "kind": "wall"}))), "wallPost").len(),
        3
    );
}

#[test]
fn a_games_model_is_joined_by_its_longer_side_unless_the_spacing_leaves_gaps() {
    let manifest = br#"{"hedge": {"path": "a.glb", "bounds": {"min": [-0.2, 0, 1], "max": [0.2, 1, 4]}}}"#;
    let game = Arc::new(Library::default().with_manifest(&Library::read_manifest(manifest).unwrap()));
    let (land, own) =
        (slope().with_library(&game).unwrap(), json!({"along": [[0, 0], [12, 0]], "model": "hedge"}));
    let joined = props(&edit(&land, line(own.clone())));
    assert_eq!(joined.len(), 4);
    check_near(point_of(&joined[0], [0.0, 0.0, 1.0]), [0.0; 3]);
    check_near(point_of(&joined[3], [0.0, 0.0, 4.0]), [12.0, 2.4, 0.0]);

    let apart = props(&edit(&land, line(with(own, json!({"spacing": 6})))));
    assert_eq!(
        apart.iter().map(|it| it.position).collect::<Vec<_>>(),
        [[0.0; 3], [6.0, 1.2, 0.0], [12.0, 2.4, 0.0]]
    );
    assert!(apart.iter().all(|it| (it.pitch, it.roll, it.scales()) == (0.0, 0.0, [1.0; 3])));
}

#[test]
fn a_wall_keeps_scatter_out_and_bars_the_way_until_it_goes() {
    let map = edit(&wood(), line(json!({"along": [[-48, 0.3], [48, 0.3]], "kind": "wall"})));
    let near =
        |map: &Map| standing(map, &Family::ALL).iter().filter(|it| (it.spot.z - 0.3).abs() < 0.3).count();
    assert!(near(&wood()) > 5 && near(&map) == 0);
    assert!(heights(&map) == heights(&wood()));
    let walk = |map: &Map| {
        let asked = serde_json::from_value(json!({"from": [0, -9], "to": [0, 9]})).unwrap();
        spawnite_terrain::questions::route(map, &asked, source()).unwrap().reachable
    };
    assert!(walk(&wood()) && !walk(&map));
    assert!(
        objects(&edit(&map, json!({"tool": "feature", "name": "pen", "remove": true}))) == objects(&wood())
    );
}

#[test]
fn a_line_beside_a_road_goes_where_it_goes_and_opens_for_another() {
    let road = json!({"tool": "road", "name": "lane", "along": [[-20, 0], [20, 0]], "width": 4});
    let map = all(&flat(), json!([road, line(json!({"beside": "lane", "kind": "fence"}))]));
    let sides = |map: &Map| {
        let mut sides: Vec<f64> = of_kind(map, "fence").iter().map(|it| it.position[2]).collect();
        sides.dedup();
        sides
    };
    let change = |map: &Map, name, own| edit(map, with(json!({"tool": "feature", "name": name}), own));
    assert_eq!(sides(&map), [2.5]);
    let map = change(&map, "pen", json!({"set": {"side": "both", "offset": 1}}));
    let map = change(&map, "lane", json!({"move": [0, 10], "newName": "way"}));
    assert_eq!(sides(&map), [13.0, 7.0]);

    let copied =
        edit(&map, json!({"tool": "transform", "features": ["way"], "duplicate": true, "move": [0, -25]}));
    assert_eq!(sides(&copied), [13.0, 7.0, -12.0, -18.0]);
    let alone = json!({"tool": "transform", "features": ["pen"], "move": [2, 0]});
    check_refused(&map, alone, Code::InvalidRequest, &["follows the road \"way\""]);

    let crossed = edit(&map, json!({"tool": "road", "along": [[1, -20], [1, 25]], "width": 4}));
    assert!(
        props(&crossed).iter().all(|it| (it.position[0] - 1.0).abs() > 2.0)
            && of_kind(&crossed, "fence").len() > 30
    );
    assert_eq!(props(&edit(&map, json!({"tool": "group", "features": ["way"], "hidden": true}))), []);
    for ending in [json!({"remove": true}), json!({"bake": true})] {
        assert_eq!(sides(&change(&map, "way", ending)), [13.0, 7.0]);
    }
}

#[test]
fn a_bad_line_is_refused_with_its_cause() {
    let (map, along) =
        (edit(&flat(), json!({"tool": "pad", "name": "yard", "at": [0, 0]})), json!([[0, 0], [9, 0]]));
    for (own, code, words) in [
        (json!({"along": [[1, 1], [1, 1]]}), Code::InvalidRequest, "no length"),
        (json!({"along": [], "smooth": true}), Code::InvalidRequest, "no length"),
        (json!({"along": along, "kind": "fense"}), Code::UnknownKind, "did you mean \"fence\""),
        (json!({"along": along, "spacing": 2}), Code::InvalidRequest, "no model or kind"),
        (json!({"beside": "yard"}), Code::InvalidRequest, "give beside a road"),
        (json!({"beside": "lane"}), Code::UnknownFeature, "yard"),
        (json!({"along": [[0, 0], [9000, 0]], "kind": "box", "spacing": 0.1}), Code::Limit, "20000"),
        (json!({"along": [[900, 0], [909, 0]]}), Code::OutsideMap, "line"),
    ] {
        check_refused(&map, line(own), code, &[words]);
    }
    let lost =
        by_hand(&map, json!({"features": {"pen": {"tool": "line", "beside": "lane", "kind": "fence"}}}));
    assert_eq!((props(&lost).len(), findings(&lost, "unknown-feature").len()), (0, 1));
}

#[test]
fn a_games_own_kind_named_fence_stays_its_own() {
    let map = by_hand(&flat(), json!({"scatter": {"kinds": {"fence": {"model": "palm", "family": "rock"}}}}));
    assert_eq!(
        of_kind(&edit(&map, line(json!({"along": [[0, 0], [9, 0]], "kind": "fence"}))), "fencePost"),
        []
    );
}
