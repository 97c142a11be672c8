//! Merging and comparing a map whose grids are in region files.

use serde_json::json;
use spawnite_terrain::Point;

use crate::repository::{FIELD, REGIONS, Repository};

/// 600 m, with a level strip in the region at the origin.
fn stored(game: Repository, has_regions: bool) -> Repository {
    game.write(FIELD, "{\n    \"size\": 600\n}\n");
    game.level(20, 21, 9);
    if has_regions {
        game.store(&game.field().in_regions().unwrap());
    }
    game.commit();
    game
}

fn game() -> Repository {
    stored(Repository::new(), true)
}

/// Metres along z = 0.
fn heights<const N: usize>(game: &Repository, xs: [i32; N]) -> [i32; N] {
    let file = game.field();
    xs.map(|x| file.map().height(Point { column: (300 + x) as usize, row: 300 }).unwrap().0 / 1000)
}

fn material(game: &Repository, x: i32) -> serde_json::Value {
    game.spawnite(&format!("map query --at={x}.5,0.5 --json")).exits(0).json()["material"].clone()
}

#[test]
fn work_in_different_regions_merges_with_no_driver_at_all() {
    let game = stored(Repository::without_driver(), true);
    let theirs = || {
        game.edit(json!({"tool": "fill", "rect": [[0, 200], [1, 201]], "material": "ice"}));
        game.edit(json!({"tool": "place", "props": [{"kind": "box", "position": [0, 0]}]}));
    };
    let ours = || {
        game.level(0, 1, 1);
        game.fill(200, "sand");
    };
    game.diverge(ours, theirs);
    game.git("merge side").exits(0);
    assert_eq!(heights(&game, [0, 20]), [1, 9]);
    assert_eq!(material(&game, 200), "sand");
    assert_eq!(game.spawnite("map query --at 0.5,200.5 --json").json()["material"], "ice");
}

#[test]
fn regions_that_two_branches_begin_or_reset_side_by_side_merge_on_a_host_that_reads_no_attributes() {
    let game = Repository::without_driver();
    game.write("../.git/info/attributes", "* !merge\n");
    game.write(FIELD, "{\n    \"size\": 65536\n}\n");
    let level = |region: i32| game.level(256 * region, 256 * region + 1, 10 + region);
    let reset = |region: i32| game.edit(json!({"tool": "reset", "at": [256 * region, 0], "radius": 20}));
    game.store(&game.field().in_regions().unwrap());
    [0, 3, 4].into_iter().for_each(level);
    game.commit();
    let work = |begun: [i32; 2], gone| {
        begun.into_iter().for_each(level);
        reset(gone);
    };
    game.diverge(|| work([1, 5], 3), || work([2, 6], 4));
    game.git("merge side").exits(0);
    let file = game.field();
    let height =
        |region: usize| file.map().height(Point { column: 32768 + 256 * region, row: 32768 }).unwrap().0;
    assert_eq!([0, 1, 2, 3, 4, 5, 6].map(|it| height(it) / 1000), [10, 11, 12, 0, 0, 15, 16]);
    assert!(
        game.read(&format!("{REGIONS}/index.txt")).into_bytes() == file.region_file("index.txt").unwrap()
    );
}

#[test]
fn regions_begun_and_reset_on_one_side_merge_with_edges_that_the_other_moved() {
    for game in [game(), stored(Repository::without_driver(), true)] {
        game.level(200, 201, 3);
        game.commit();
        let ours = || {
            game.edit(json!({"tool": "resize", "extend": {"west": 600, "north": 300}}));
            game.level(-800, -799, 4);
        };
        let theirs = || {
            game.level(-200, -199, 2);
            game.edit(json!({"tool": "reset", "at": [20, 0], "radius": 20}));
        };
        game.diverge(ours, theirs);
        game.git("merge side");
        game.spawnite("git resolve").exits(0);
        let height =
            |x| game.spawnite(&format!("map query --at={x},0 --json")).exits(0).json()["height"].clone();
        assert_eq!([-800, -200, 20, 200].map(height), [4.0, 2.0, 0.0, 3.0]);
    }
}

#[test]
fn with_no_driver_paint_in_one_region_conflicts_rather_than_mix_palettes_and_resolve_merges_it() {
    let game = stored(Repository::without_driver(), true);
    game.fill(0, "sand");
    game.commit();
    let far = || game.edit(json!({"tool": "fill", "rect": [[0, 90], [1, 91]], "material": "sand"}));
    game.diverge(|| game.fill(4, "ice"), far);
    game.git("merge side").exits(1);
    game.spawnite("git resolve").exits(0);
    assert_eq!([material(&game, 0), material(&game, 4)], ["sand", "ice"]);
    assert_eq!(game.spawnite("map query --at 0.5,90.5 --json").json()["material"], "sand");
}

#[test]
fn the_same_rows_new_regions_and_the_fields_all_merge() {
    let game = game();
    let work = |x, level, material, far| {
        game.level(x, x + 1, level);
        game.fill(x, material);
        game.level(far, far + 1, level);
        game.edit(json!({"tool": "place", "props": [{"kind": "box", "position": [x, 0]}]}));
    };
    game.diverge(|| work(0, 1, "sand", -200), || work(4, 2, "rock", 200));
    game.git("merge side").exits(0).says("theirs is now \"box-2\"");
    assert_eq!(heights(&game, [-200, 0, 4, 20, 200]), [1, 1, 2, 9, 2]);
    assert_eq!(game.json(FIELD)["terrain"]["size"], 600);
    assert_eq!([material(&game, 0), material(&game, 4)], ["sand", "rock"]);
    game.spawnite("map check").exits(0);
}

#[test]
fn a_conflict_is_placed_on_the_map_holds_ours_and_fails_check_until_it_is_resolved() {
    let game = game();
    game.diverge(|| game.level(200, 203, 1), || game.level(202, 205, 2));
    game.git("merge side")
        .exits(1)
        .says("both sides changed the height of 6 points from (202, 0) to (203, 2)");
    assert_eq!(heights(&game, [201, 202, 204]), [1, 1, 2]);
    game.spawnite("map check").exits(1).says("field.regions unmerged");
    game.spawnite("git resolve --theirs --map field").exits(0);
    assert_eq!(heights(&game, [201, 202, 204]), [1, 2, 2]);
    assert!(!game.unmerged());
}

#[test]
fn a_region_that_one_side_reset_and_the_other_edited_keeps_both() {
    let game = game();
    game.level(200, 201, 3);
    game.commit();
    game.diverge(
        || game.edit(json!({"tool": "reset", "at": [200, 0], "radius": 20})),
        || game.level(250, 251, 2),
    );
    game.git("merge side").exits(1);
    game.spawnite("git resolve").exits(0);
    assert_eq!(heights(&game, [20, 200, 250]), [9, 0, 2]);
    game.git("commit --no-edit").exits(0);
    assert_eq!(game.git("status --short").stdout, "");
}

#[test]
fn a_region_that_is_reset_is_never_taken_for_another_that_is_begun() {
    // Rough ground that is moved gives two files that git does take for one.
    for (has_driver, is_rough, also_moves) in [
        (false, false, false),
        (false, true, false),
        (true, true, false),
        (true, true, true),
        (false, true, true),
    ] {
        let game = if has_driver { Repository::new() } else { Repository::without_driver() };
        game.write(FIELD, "{\n    \"size\": 2600\n}\n");
        game.store(&game.field().in_regions().unwrap());
        let lay = |x: i32| {
            game.level(x, x + 1, 9);
            let rows = vec![Vec::from_iter((0..256).map(|it| f64::from(it * it % 97) / 8.0)); 100];
            is_rough
                .then(|| game.edit(json!({"tool": "set-heights", "origin": [x - 128, 10], "heights": rows})));
        };
        lay(256);
        game.commit();
        let move_to = |x| {
            game.edit(json!({"tool": "reset", "rect": [[128, -128], [383, 127]]}));
            lay(x);
        };
        game.diverge(|| move_to(512), || if also_moves { move_to(768) } else { game.level(300, 301, 2) });
        let case = format!("{has_driver} {is_rough} {also_moves}");
        assert_eq!(game.git("diff --summary side...").stdout.contains("rename"), is_rough, "{case}");
        game.git("merge side").exits(1);
        game.spawnite("git resolve").exits(0);
        game.git("commit --no-edit").exits(0);
        let file = game.field();
        let height = |x: usize| file.map().height(Point { column: 1300 + x, row: 1300 }).unwrap().0 / 1000;
        let expected = if also_moves { [0, 0, 9, 0, 9] } else { [0, 2, 9, 0, 0] };
        assert_eq!([256, 300, 512, 556, 768].map(height), expected, "{case}");
        assert_eq!(game.git("status --short").stdout, "", "{case}");
    }
}

#[test]
fn regions_begun_and_reset_on_one_side_follow_a_map_that_the_other_renamed() {
    let game = game();
    game.level(200, 201, 3);
    game.commit();
    let rename = || {
        game.git(&format!("mv {FIELD} src/maps/vale.json")).exits(0);
        game.git(&format!("mv {REGIONS} src/maps/vale.regions")).exits(0);
    };
    let theirs = || {
        game.level(-200, -199, 2);
        game.edit(json!({"tool": "reset", "at": [200, 0], "radius": 20}));
    };
    game.diverge(rename, theirs);
    game.git("merge side").exits(1);
    game.spawnite("git resolve").exits(0);
    game.git("commit --no-edit").exits(0);
    let height = |x| game.spawnite(&format!("map query --at={x},0 --json")).exits(0).json()["height"].clone();
    assert_eq!([-200, 20, 200].map(height), [2.0, 9.0, 0.0]);
}

#[test]
fn work_in_one_map_never_lands_in_another_that_begins_the_same_region() {
    for game in [game(), stored(Repository::without_driver(), true)] {
        let run = |line: &str| drop(game.spawnite(line).exits(0));
        let ours = || {
            run("add map copy --from field");
            run("map terrain reset --map field --at 20,0 --radius 20");
            run("stop");
        };
        game.diverge(ours, || game.level(50, 51, 7));
        game.git("merge side").exits(1);
        run("git resolve");
        let height = |map, x| {
            game.spawnite(&format!("map query --map {map} --at {x},0 --json")).json()["height"].clone()
        };
        assert_eq!(
            [height("field", 20), height("field", 50), height("copy", 20), height("copy", 50)],
            [0.0, 7.0, 9.0, 0.0]
        );
    }
}

#[test]
fn a_map_that_one_side_deleted_and_the_other_changed_is_kept_or_removed_whole() {
    let prop = json!({"tool": "place", "props": [{"kind": "box", "position": [0, 0]}]});
    for (is_ground, side) in [(true, "theirs"), (false, "theirs"), (true, "ours")] {
        let game = game();
        game.level(200, 201, 3);
        game.commit();
        let delete = || drop(game.git("rm -r src/maps").exits(0));
        game.diverge(delete, || if is_ground { game.level(0, 1, 1) } else { game.edit(prop.clone()) });
        game.git("merge side").exits(1);
        game.spawnite("git resolve").exits(1).says("ours deleted it");
        game.spawnite(&format!("git resolve --{side}")).exits(0);
        game.git("commit --no-edit").exits(0);
        game.git(if side == "ours" { "diff --quiet HEAD~" } else { "diff --quiet side" }).exits(0);
        assert_eq!(game.git("status --short").stdout, "");
    }
}

#[test]
fn a_side_that_moved_the_grids_either_way_merges_with_one_that_edited_them() {
    for (has_regions, command) in
        [(false, "merge"), (true, "merge"), (false, "rebase"), (true, "cherry-pick")]
    {
        let game = stored(Repository::new(), has_regions);
        let convert = || {
            let file = game.field();
            game.store(&if has_regions { file.in_one_file(false) } else { file.in_regions() }.unwrap());
            game.level(0, 1, 1);
        };
        game.diverge(convert, || game.level(4, 200, 2));
        game.git(&format!("{command} side")).exits(1);
        game.spawnite("git resolve").exits(0);
        assert_eq!(heights(&game, [0, 4, 20, 200]), [1, 2, 2, 2], "{command}");
        assert_eq!(game.game.join(REGIONS).exists(), !has_regions, "{command}");
        assert_eq!(game.git("diff --name-only").stdout + &game.git("ls-files --others").stdout, "");
    }
}

#[test]
fn layers_of_one_name_from_two_branches_are_both_kept() {
    let game = game();
    let begin = |x: i32, height: i32| {
        game.edit(json!({"tool": "layer", "action": "add", "name": "roads"}));
        game.edit(json!({"tool": "layer", "action": "set", "name": "roads", "heightAlpha": 1.0 / f64::from(height)}));
        game.edit(json!({"tool": "sculpt", "rect": [[x, 0], [x + 1, 2]], "height": 4, "layer": "roads"}));
    };
    game.diverge(|| begin(0, 1), || begin(200, 2));
    let ours = heights(&game, [0])[0];
    game.git("switch side").exits(0);
    let theirs = heights(&game, [200])[0];
    game.git("switch main").exits(0);
    game.git("merge side").exits(1).says("git resolve");
    game.spawnite("git resolve").exits(0);
    assert_eq!(heights(&game, [0, 200]), [ours, theirs]);
    game.spawnite("map layers").exits(0).says("roads-2 (6 points");
}

#[test]
fn a_base_that_moved_under_the_other_sides_heights_conflicts_in_one_region_and_is_named_by_check_in_another()
{
    let reshape =
        json!({"tool": "fields", "set": {"hills": {"amplitude": 8}}, "onBaseMove": "move-with-ground"});
    let near = game();
    near.diverge(|| near.edit(reshape.clone()), || near.level(0, 1, 1));
    near.git("merge side").exits(1).says("moved the base");
    near.spawnite("git resolve").exits(1).says("ours moved the base under 6 points that theirs edited");

    let far = game();
    far.diverge(|| far.edit(reshape.clone()), || far.level(200, 201, 1));
    far.git("merge side").exits(0);
    far.spawnite("map check").says("the heights in x1_z0.json (from (128, -128)) were made on another base");
}

#[test]
fn diffs_tell_of_the_ground() {
    let game = game();
    game.level(127, 128, 1);
    game.fill(0, "sand");
    game.git("diff")
        .exits(0)
        .says("raised 3 points by up to 1 m from (127, 0) to (127, 2)")
        .says("listed 1 region");
    game.spawnite("map diff")
        .exits(0)
        .says("raised 6 points by up to 1 m from (127, 0) to (128, 2)")
        .says("painted 1 cell sand");
    game.commit();
    game.spawnite("map diff").exits(0).says("nothing has changed");
    game.store(&game.field().in_one_file(false).unwrap());
    assert_eq!(
        game.spawnite("map diff").exits(0).stdout,
        "field, since HEAD:\n  moved the grids into the map's own file\n"
    );
}
