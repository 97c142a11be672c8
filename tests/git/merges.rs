//! What `git merge` and `git rebase` do once the driver is installed.

use std::fs;

use serde_json::json;

use crate::repository::{FIELD, LOOK, Repository};

#[test]
fn two_branches_that_edited_the_same_rows_merge_with_no_daemon() {
    let game = Repository::new();
    let work = |x, level, material| {
        game.level(x, x + 1, level);
        game.fill(x, material);
        game.edit(json!({"tool": "place", "props": [{"kind": "box", "position": [x, 0]}]}));
    };
    game.diverge(|| work(0, 1, "sand"), || work(4, 2, "rock"));
    game.git("merge side").exits(0).says("theirs is now \"box-2\"");
    assert!(!game.game.join(".spawnite").exists());
    assert_eq!(game.profile(), [1, 1, 0, 0, 2, 2]);
    assert_eq!(game.json(FIELD)["revision"], 4);
    assert_eq!(game.json(FIELD)["props"]["box-2"]["position"], json!([4, 0]));
    assert_eq!(game.spawnite("map query --at 4.5,0.5 --json").json()["material"], "rock");
    assert_eq!(game.git("status --short").stdout, "");
}

#[test]
fn a_conflict_holds_ours_and_fails_check_until_it_is_staged() {
    let game = Repository::new();
    game.write("src/maps/other.json", "{\"size\": 8}");
    game.commit();
    game.diverge(|| game.level(0, 3, 1), || game.level(2, 5, 2));
    game.git("merge side").exits(1).says("both sides changed the height of 6 points from (2, 0) to (3, 2)");
    assert_eq!(game.profile(), [1, 1, 1, 1, 2, 2]);
    assert_eq!(game.json(FIELD)["revision"], 2);

    let report = game.spawnite("map check --map field --json").exits(1).json();
    assert_eq!(
        (&report["problems"][0]["code"], &report["problems"][0]["severity"]),
        (&json!("unmerged"), &json!("error"))
    );
    game.spawnite("map check --map other").exits(0);
    game.git("add --all").exits(0);
    game.spawnite("map check --map field").exits(0);
}

#[test]
fn a_map_that_both_branches_added_merges() {
    let game = Repository::new();
    let blank = game.read(FIELD);
    game.git(&format!("rm {FIELD}")).exits(0);
    game.commit();
    let add = |x, level| {
        game.write(FIELD, &blank);
        game.level(x, x + 1, level);
    };
    game.diverge(|| add(0, 1), || add(4, 2));
    game.git("merge side").exits(0);
    assert_eq!(game.profile(), [1, 1, 0, 0, 2, 2]);
}

#[test]
fn branches_that_each_settled_a_conflict_their_own_way_conflict_again() {
    let game = Repository::new();
    game.diverge(|| game.level(0, 3, 1), || game.level(2, 5, 2));
    game.git("tag first").exits(0);
    for (branch, other) in [("main", "side"), ("side", "first")] {
        game.git(&format!("switch {branch}")).exits(0);
        game.git(&format!("merge {other}")).exits(1);
        game.commit();
    }
    game.level(0, 0, 7);
    game.commit();
    game.git("switch main").exits(0);
    game.git("merge side").exits(1).says("6 points from (2, 0) to (3, 2)");
    game.spawnite("git resolve --theirs").exits(0);
    assert_eq!(game.profile(), [7, 1, 2, 2, 2, 2]);
}

#[test]
fn a_rebase_says_whose_side_is_whose() {
    let game = Repository::new();
    game.diverge(|| game.level(0, 3, 1), || game.level(2, 5, 2));
    game.git("rebase side").exits(1).says("theirs is your own commit");
    assert_eq!(game.profile(), [1, 1, 2, 2, 2, 2]);
    game.spawnite("git resolve --theirs").exits(0);
    game.git("rebase --continue").exits(0);
    assert_eq!(game.profile(), [1, 1, 1, 1, 2, 2]);
}

#[test]
fn each_branch_may_paint_with_a_material_that_it_added_to_the_game() {
    let game = Repository::new();
    game.write(LOOK, "{}\n");
    game.commit();
    let work = |x, name: &str| {
        game.write(LOOK, json!({"materials": {name: {"from": "rock"}}}).to_string());
        game.fill(x, name);
    };
    game.diverge(|| work(0, "lava"), || work(4, "ash"));
    game.git("merge side").exits(0);
    assert_eq!(game.json(LOOK), json!({"materials": {"lava": {"from": "rock"}, "ash": {"from": "rock"}}}));
    assert_eq!(game.spawnite("map query --at 4.5,0.5 --json").json()["material"], "ash");
}

// Before 2.44, git does not tell a driver which commits it is merging.
#[needs::git("2.44")]
#[test]
fn a_material_taken_from_the_game_while_the_other_side_used_it_is_a_conflict() {
    let (game, lava) = (Repository::new(), r#"{"materials": {"lava": {"from": "rock"}}}"#);
    game.write(LOOK, lava);
    game.commit();
    let remove = || {
        game.write(LOOK, "{}");
        game.level(0, 1, 1);
    };
    game.diverge(|| game.fill(4, "lava"), remove);
    for command in ["rebase", "merge"] {
        game.git("rebase --abort");
        game.git(&format!("{command} side")).exits(1).says("materials.json lacks").says("lava");
    }
    game.spawnite("git resolve --ours").exits(1).says("materials.json lacks");
    game.write(LOOK, lava);
    game.spawnite("git resolve").exits(0);
    assert_eq!(game.profile(), [1, 1, 0, 0, 0, 0]);
}

#[test]
fn a_file_that_is_no_map_merges_as_text() {
    let (game, notes) = (Repository::new(), "src/maps/notes.json");
    game.write(notes, "[\n1,\n2,\n3,\n4\n]\n");
    game.commit();
    game.diverge(
        || game.write(notes, "[\n0,\n2,\n3,\n4\n]\n"),
        || game.write(notes, "[\n1,\n2,\n3,\n5\n]\n"),
    );
    game.git("merge side").exits(0).says("line by line");
    assert_eq!(game.json(notes), json!([0, 2, 3, 5]));
}

#[test]
fn a_side_that_does_not_parse_leaves_both_sides_between_markers() {
    let game = Repository::new();
    game.diverge(|| game.level(0, 1, 1), || game.write(FIELD, "{\n    \"size\": 64 oops\n}\n"));
    game.git("merge side").exits(1).says("theirs: field.json, line 2");
    let text = game.read(FIELD);
    assert!(
        ["<<<<<<< ours", "\"height\"", "oops", ">>>>>>> theirs"].iter().all(|part| text.contains(part)),
        "{text}"
    );
}

#[test]
fn a_side_saved_as_utf_16_merges_as_any_other() {
    let game = Repository::new();
    let widen = || {
        game.level(4, 5, 2);
        let text = format!("\u{feff}{}", fs::read_to_string(game.game.join(FIELD)).unwrap());
        game.write(FIELD, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    };
    game.diverge(|| game.level(0, 1, 1), widen);
    game.git("merge side").exits(0);
    assert_eq!(game.profile(), [1, 1, 0, 0, 2, 2]);
}

#[test]
fn a_binary_side_conflicts_and_either_side_can_be_kept() {
    let game = Repository::new();
    let binary = b"\x89PNG\0";
    game.diverge(|| game.level(0, 1, 1), || game.write(FIELD, binary));
    game.git("merge side").exits(1).says("not UTF-8");
    assert_eq!(game.profile(), [1, 1, 0, 0, 0, 0]);
    game.spawnite("git resolve --theirs").exits(0);
    assert_eq!(fs::read(game.game.join(FIELD)).unwrap(), binary);
}

#[test]
fn layers_of_one_name_from_two_branches_both_come_through_a_rebase() {
    let game = Repository::new();
    let raise = |x: i32, height: i32| {
        game.edit(
            json!({"tool": "sculpt", "rect": [[x, 0], [x + 1, 2]], "height": height, "layer": "roads"}),
        );
    };
    let begin = |x, height| {
        game.edit(json!({"tool": "layer", "action": "add", "name": "roads"}));
        raise(x, height);
    };
    let in_two_commits = || {
        begin(0, 1);
        game.commit();
        raise(4, 3);
    };
    game.diverge(in_two_commits, || begin(1, 2));
    game.git("rebase side").exits(0);
    game.spawnite("map layers").exits(0).says("2: roads-2 (12 points)\n1: roads (6 points)");
    assert_eq!(game.spawnite("map query --at 1,1 --json").json()["height"], 3.0);
}

#[test]
fn edits_over_one_heightmap_merge_and_a_new_one_under_the_others_edits_conflicts() {
    let game = Repository::new();
    let import = |metres: f32| {
        game.write("level.r32", [metres; 4].map(f32::to_le_bytes).concat());
        game.spawnite("map import level.r32 --on-base-move move-with-ground").exits(0);
    };
    let raise =
        |x| drop(game.spawnite(&format!("map terrain sculpt --at {x},0 --radius 0.1 --height 1")).exits(0));
    import(5.0);
    game.commit();
    game.diverge(|| raise(0), || raise(2));
    game.git("merge side").exits(0);
    assert_eq!(
        [0, 1, 2].map(|x| game.spawnite(&format!("map query --at {x},0 --json")).json()["height"].clone()),
        [6.0, 5.0, 6.0]
    );
    game.git("branch -D side").exits(0);
    game.diverge(|| raise(4), || import(7.0));
    game.git("merge side").exits(1).says("moved the base under 1 point");
}
