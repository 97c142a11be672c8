//! Growing and cropping a map by its sides.

use serde_json::{Value, json};
use spawnite_protocol::{Code, NoticeCode, edit::OnBaseMove, map_file::Family};
use spawnite_terrain::{
    Change, Map, Patch, WriteSet,
    merge::{ConflictKind, Side},
};

use crate::{
    imports::import,
    merge::{branch, merge_files},
    support::*,
    undo::stored,
};

fn extend(sides: Value) -> Value {
    json!({"tool": "resize", "extend": sides})
}

/// 64 m of hills and woods, with a 60 m mountain that the east edge cuts through.
fn mountain(more: Value) -> Map {
    let fields = with(with(hilly(64, 1.0).fields(), json!({"scatter": densities(0.7), "sea": -30})), more);
    let work = json!({"edits": [
        {"tool": "layer", "action": "add", "name": "peak"},
        {"tool": "sculpt", "at": [32, 0], "radius": 30, "falloff": 1, "height": 60, "layer": "peak"},
        {"tool": "fill", "rect": [[-32, -32], [0, -20]], "material": "ice"},
        {"tool": "scatter", "at": [-10, 20], "radius": 8, "erase": true},
    ]});
    edit(&map_of(fields), work)
}

#[track_caller]
fn check_heights_stay(before: &Map, after: &Map, east: i32) {
    for (x, z) in (-32..=east).flat_map(|x| (-32..=32).map(move |z| (x, z))) {
        assert_eq!(height(after, x, z), height(before, x, z), "at {x}, {z}");
    }
}

#[test]
fn nothing_that_stays_changes_whichever_sides_move() {
    let before = mountain(json!({}));
    for sides in [
        json!({"east": 100}),
        json!({"west": 7, "north": 65}),
        json!({"north": 1, "east": 2, "south": 3, "west": 4}),
    ] {
        let after = edit(&before, extend(sides));
        check_heights_stay(&before, &after, 32);
        assert!(centres(&before).all(|(x, z)| look(&before, x, z) == look(&after, x, z)));
        let [old, new] = [&before, &after].map(|map| {
            let staying = standing(map, &Family::ALL)
                .into_iter()
                .filter(|it| it.spot.x.abs().max(it.spot.z.abs()) < 32.0);
            staying.map(|it| json!(it).to_string()).collect::<std::collections::BTreeSet<_>>()
        });
        assert!(old.len() > 100);
        assert_eq!(old.symmetric_difference(&new).next(), None);
    }
    let done = outcome(&before, extend(json!({"east": 256})));
    let fields = done.change.after().fields();
    assert_eq!([&fields["size"], &fields["center"]], [&json!([320, 64]), &json!([128, 0])]);
    check_says(&done.summary, &["added 256 m on the east", "from -32 to 288 m in x"]);
}

#[test]
fn sculpting_at_the_old_edge_eases_out_into_the_base() {
    let before = mountain(json!({"hills": null}));
    let steepest = (-32..32).map(|x| height(&before, x + 1, 0) - height(&before, x, 0)).fold(0.0, f64::max);
    assert!(steepest < 3.1);
    for request in [extend(json!({"east": 300, "south": 20})), json!({"tool": "resize", "size": [664, 104]})]
    {
        let after = edit(&before, request);
        assert_eq!(height(&after, 32, 0), 60.0);
        for (x, z) in (32..332).flat_map(|x| (-32..52).map(move |z| (x, z))) {
            let step = height(&after, x + 1, z) - height(&after, x, z);
            assert!(step.abs() < steepest, "{step} m at {x}, {z}");
        }
        assert!(height(&after, 50, 0) > 30.0 && offset(&after, 300, 0).is_none());
        assert_eq!(findings(&after, "steep-edge"), Vec::<String>::new());
    }
}

#[test]
fn a_rim_a_default_sea_and_an_image_stay_where_they_were() {
    let rimmed = mountain(json!({"rim": 12}));
    let done = outcome(&rimmed, extend(json!({"west": 40, "south": 5})));
    check_heights_stay(&rimmed, done.change.after(), 32);
    assert_eq!(done.warnings[0].code, NoticeCode::RimKept);
    let cropped = edit(&rimmed, with(extend(json!({"east": -10})), json!({"crop": true})));
    check_heights_stay(&rimmed, &cropped, 22);

    let pit = edit(&hilly(64, 1.0), json!({"tool": "flatten", "at": [0, 0], "radius": 9, "level": -40}));
    let grown = outcome(&pit, extend(json!({"east": 500, "south": 500})));
    assert_eq!((grown.change.after().sea(), grown.warnings[0].code), (pit.sea(), NoticeCode::SeaKept));

    let samples: Vec<u8> =
        (0..65 * 65).flat_map(|it| ((it % 65 + it / 65 * 2) as f32).to_le_bytes()).collect();
    let image = import(None, &samples, json!({"format": "r32"})).unwrap().map;
    let image = edit(&image, json!({"tool": "sculpt", "at": [0, 0]}));
    let twice = edit(&edit(&image, extend(json!({"west": 9}))), extend(json!({"north": 30})));
    check_heights_stay(&image, &twice, 32);
}

#[test]
fn cropping_waits_for_crop_only_if_edits_would_go_and_wrong_amounts_name_the_fix() {
    let map = mountain(json!({}));
    check_refused(
        &map,
        extend(json!({"east": -8})),
        Code::WouldCrop,
        &["edited points", "-32 to 24 in x", "crop"],
    );
    assert_eq!(edit(&map, extend(json!({"south": -1}))).fields()["size"], json!([64, 63]));
    check_refused(&map, extend(json!({"east": 2.4})), Code::InvalidRequest, &["extend.east", "such as 2"]);
    check_refused(&map, extend(json!({"east": -40, "west": -24})), Code::InvalidRequest, &["crop all"]);
    check_refused(&map, extend(json!({"east": 1e300})), Code::Limit, &[]);
    check_refused(&map, extend(json!({"est": 1})), Code::InvalidRequest, &["east"]);
    check_refused(
        &map,
        with(extend(json!({"east": 1})), json!({"cell": 2})),
        Code::InvalidRequest,
        &["two edits"],
    );
}

#[test]
fn cropping_the_new_ground_off_again_leaves_no_trace() {
    let before = mountain(json!({"rim": 6}));
    let grown = edit(&before, extend(json!({"west": 33})));
    check_same(&edit(&grown, with(extend(json!({"west": -33})), json!({"crop": true}))), &before);
}

#[test]
fn work_on_the_ground_that_stays_is_undone_and_saved_across_an_extension() {
    let start = mountain(json!({}));
    let dab = |x: i32| json!({"tool": "sculpt", "at": [x, 10], "radius": 4, "height": 3});
    let earlier = outcome(&start, dab(-20)).change;
    let grown = outcome(earlier.after(), extend(json!({"west": 37, "north": 3}))).change;
    let later = outcome(grown.after(), dab(-5)).change;
    let (sets, now) = ([&earlier, &grown, &later].map(WriteSet::of), later.after());
    assert!(sets[0].meeting(&sets[1]).is_empty() && sets[1].meeting(&sets[2]).is_empty());

    assert!(stored(&earlier).written_values_changed(now).is_empty());
    check_heights_stay(&edit(&start, dab(-5)), stored(&earlier).undo(now).unwrap().after(), 32);

    let shrunk = stored(&grown).undo(now).unwrap();
    assert!(sets[2].displaced_by(&shrunk).is_empty());
    check_same(shrunk.after(), &edit(earlier.after(), dab(-5)));
    let on_new_ground = WriteSet::of(&outcome(now, dab(-50)).change);
    assert!(!on_new_ground.displaced_by(&shrunk).is_empty());

    let unsaved = outcome(&start, dab(5)).change;
    let draft = Patch::over(&start, unsaved.after(), WriteSet::of(&unsaved));
    assert!(
        !draft.needs_resampling(now)
            && draft.covered_values_changed(now).is_empty()
            && draft.base_moved(now).is_empty()
    );
    check_same(draft.apply_to(now, OnBaseMove::MoveWithGround).unwrap().after(), &edit(now, dab(5)));
}

#[test]
fn a_branch_that_extended_the_map_merges_with_one_that_sculpted_it() {
    for rim in [0, 8] {
        let ancestor = load(&format!("{:#}", mountain(json!({"rim": rim})).to_json(usize::MAX).unwrap()));
        let far = json!({"tool": "sculpt", "at": [-90, 0], "radius": 5, "height": 4});
        let extending = [extend(json!({"west": 70})), far];
        let sculpting = [
            json!({"tool": "sculpt", "at": [-32, 20], "radius": 6, "height": 3}),
            extend(json!({"south": 5})),
        ];
        let [one, other] = [&extending, &sculpting].map(|edits| branch(&ancestor, edits));
        for sides in [[&ancestor, &one, &other], [&ancestor, &other, &one]] {
            let (file, merged) = merge_files(sides, Side::Ours);
            assert_eq!(merged.conflicts, []);
            assert_eq!(file.map().fields()["size"], json!([134, 69]));
            check_heights_stay(other.map(), file.map(), 32);
            assert_eq!(height(file.map(), -90, 0), height(one.map(), -90, 0));
            assert!(
                (offset(file.map(), -33, 20).unwrap() - offset(file.map(), -32, 20).unwrap()).abs() < 0.5
            );
        }
    }
}

#[test]
fn a_merge_never_crops_off_what_the_other_side_edited() {
    let ancestor = load("{\n    \"size\": 64\n}\n");
    let cropping = branch(&ancestor, &[extend(json!({"east": -20}))]);
    let sculpted = |x: i32| branch(&ancestor, &[json!({"tool": "sculpt", "at": [x, 0], "radius": 3})]);
    let (_, merged) = merge_files([&ancestor, &cropping, &sculpted(25)], Side::Ours);
    assert_eq!(merged.conflicts[0].kind, ConflictKind::Whole);
    check_says(&merged.conflicts[0].text, &["ours cropped off", "theirs edited"]);
    let (file, merged) = merge_files([&ancestor, &cropping, &sculpted(0)], Side::Ours);
    assert_eq!(
        (merged.conflicts, Change::between(cropping.map(), file.map()).changed().points),
        (vec![], 25)
    );
}

#[test]
fn a_draft_or_an_undo_from_before_the_map_grew_leaves_no_wall_at_the_old_edge() {
    let hill = outcome(&flat(), json!({"tool": "sculpt", "at": [32, 0], "radius": 20, "height": 30})).change;
    let [bare, sculpted] = [hill.before(), hill.after()].map(|map| edit(map, extend(json!({"east": 64}))));
    let draft = Patch::over(hill.before(), hill.after(), WriteSet::of(&hill));
    let saved = draft.apply_to(&bare, OnBaseMove::MoveWithGround).unwrap();
    assert!(height(&sculpted, 33, 0) > 29.0 && heights(saved.after()) == heights(&sculpted));
    check_same(stored(&hill).undo(&sculpted).unwrap().after(), &bare);
}

#[test]
fn a_diff_sees_through_an_extension() {
    let before = mountain(json!({}));
    let grown = edit(&before, extend(json!({"east": 64})));
    let after = edit(&grown, json!({"tool": "flatten", "rect": [[-20, 20], [-18, 22]], "level": 50}));
    let [old, new] = [&before, &after].map(|map| map.to_json(usize::MAX).unwrap().to_string());
    let lines =
        spawnite_terrain::merge::changes("a.json", Some(old.as_bytes()), Some(new.as_bytes())).unwrap();
    check_says(&lines.join("\n"), &["9 points", "changed size"]);
    assert_eq!(lines.iter().filter(|line| line.contains("points")).count(), 1, "{lines:?}");
}

#[test]
fn sculpting_on_new_ground_rides_on_what_the_other_branch_eases_out_over_it() {
    let ancestor = load("{\n    \"size\": 64\n}\n");
    let bump = json!({"tool": "sculpt", "at": [38, 0], "radius": 5, "height": 1});
    let hill = json!({"tool": "sculpt", "at": [28, 0], "radius": 8, "height": 10});
    let grow = extend(json!({"east": 64}));
    let sides =
        [branch(&ancestor, &[grow.clone(), bump.clone()]), branch(&ancestor, std::slice::from_ref(&hill))];
    let (file, merged) = merge_files([&ancestor, &sides[0], &sides[1]], Side::Ours);
    assert_eq!(merged.conflicts, []);
    assert!(heights(file.map()) == heights(branch(&ancestor, &[hill, grow, bump]).map()));
}

#[test]
fn on_a_survey_s_cells_round_numbers_go_to_the_nearest_whole_cell() {
    let survey = map_of(json!({"size": [662.75, 1325.5], "cell": 66.275}));
    let grown = outcome(&survey, extend(json!({"east": 1000})));
    check_says(&grown.summary, &["added 994.125 m on the east"]);
    let finer = edit(&survey, json!({"tool": "resize", "cell": 50}));
    assert_eq!(finer.fields()["size"], json!([650, 1350]));
}
