//! A merge says which requirements it broke.

use serde_json::json;

use crate::repository::{FIELD, Ran, Repository};

const BROKE: &str = "src/maps/field.json: this broke requirement \"across\"";

/// With a walk across it that must stay open.
fn game(has_regions: bool) -> Repository {
    let game = Repository::new();
    let route = json!({"route": {"from": [-20, 0], "to": [20, 0]}});
    game.write(
        FIELD,
        format!("{:#}\n", json!({"size": 64, "center": [0, 0], "requirements": {"across": route}})),
    );
    game.fill(20, "sand");
    if has_regions {
        game.store(&game.field().in_regions().unwrap());
    }
    game.commit();
    game
}

fn wall(game: &Repository, north: i32, south: i32) {
    game.edit(json!({"tool": "flatten", "rect": [[-2, north], [2, south]], "level": 9}));
}

#[track_caller]
fn check_silent(ran: Ran) {
    let ran = ran.exits(0);
    assert!(!ran.stderr.contains("field.json:"), "{ran:#?}");
}

#[test]
fn one_that_each_branch_met_alone_is_named_once_however_the_two_are_joined() {
    for has_regions in [false, true] {
        let game = game(has_regions);
        game.diverge(|| wall(&game, -99, 0), || wall(&game, 1, 99));
        game.git("tag ours").exits(0);
        for lines in [
            "merge side",
            "rebase side",
            "rebase --apply side",
            "cherry-pick side",
            "merge --squash side; commit -m both",
        ] {
            let said: String = lines.split(';').map(|line| game.git(line).exits(0).stderr).collect();
            assert_eq!(said.matches(BROKE).count(), 1, "{lines}: {said}");
            check_silent(game.git("pack-refs --all"));
            check_silent(game.git("reset --hard ours"));
        }
    }
}

#[test]
fn a_fast_forward_names_one_too_and_a_plain_commit_or_a_harmless_merge_does_not() {
    let game = game(true);
    game.git("switch --create side").exits(0);
    wall(&game, 20, 25);
    game.commit();
    wall(&game, -99, 99);
    check_silent(game.git("commit --all --message wall"));
    game.git("switch main").exits(0);
    check_silent(game.git("merge side~"));
    game.git("merge side").exits(0).says("Fast-forward").says(BROKE).says("a slope of");
    assert!(!game.game.join(".spawnite").exists());
}

#[test]
fn one_that_failed_already_is_not_blamed_on_the_merge() {
    let game = game(false);
    game.diverge(|| wall(&game, -99, 99), || game.fill(24, "ice"));
    let ran = game.git("merge side").exits(0).says("also failing: \"across\"");
    assert!(!ran.stderr.contains(BROKE), "{ran:#?}");
}

#[test]
fn one_is_named_when_a_conflict_has_been_resolved_in_a_linked_worktree() {
    let mut game = game(true);
    game.diverge(|| game.level(0, 1, 1), || wall(&game, -99, 99));
    game.git("worktree add -b linked ../../linked").exits(0);
    game.game = game.game.join("../../linked").join(game.game.file_name().unwrap());
    game.git("merge side").exits(1);
    game.spawnite("git resolve --theirs").exits(0);
    game.git("commit --no-edit").exits(0).says(BROKE);
}

#[test]
fn a_heightmap_is_read_as_each_commit_has_it() {
    let game = Repository::new();
    let paint = |every: usize| {
        let heights = (0..65 * 65).map(|point| if point % every == 32 { 9.0 } else { 0.0 });
        game.write("level.r32", Vec::from_iter(heights.flat_map(f32::to_le_bytes)));
        game.spawnite("map import level.r32").exits(0);
        format!("src/maps/{}", game.json(FIELD)["heightmap"]["file"].as_str().unwrap())
    };
    let ridge = std::fs::read(game.game.join(paint(65))).unwrap();
    let image = paint(65 * 65);
    game.spawnite(r#"map terrain requirement --name across --set {"route":{"from":[-20,0],"to":[20,0]}}"#)
        .exits(0);
    game.spawnite("stop").exits(0);
    game.commit();
    game.diverge(|| game.write("notes.txt", "ours"), || game.write(&image, &ridge));
    game.git("merge side").exits(0).says(BROKE);
}

#[test]
fn the_hook_starts_no_program_for_branches_that_are_not_checked_out() {
    let game = game(false);
    (0..20).for_each(|number| drop(game.git(&format!("branch b{number}")).exits(0)));
    let traced = Ran::of(game.command("git", "pack-refs --all").env("GIT_TRACE", "1")).exits(0);
    assert!(traced.stderr.matches("built-in: git").count() < 10, "{traced:#?}");
}

#[test]
fn a_hook_of_the_users_own_or_in_a_shared_folder_is_left_alone_and_that_is_said() {
    let (game, hook) = (Repository::without_driver(), "../.git/hooks/reference-transaction");
    game.write(hook, "#!/bin/sh\n");
    game.spawnite("git install").exits(0).says("a merge will not say which requirements it broke");
    assert_eq!(game.read(hook), "#!/bin/sh\n");

    game.git("config core.hooksPath ~/hooks").exits(0);
    game.spawnite("git install").exits(0).says("a merge will not say");
    assert!(!game.game.join("../../hooks").exists());
    game.git("config core.hooksPath .husky/_").exits(0);
    assert_eq!(game.spawnite("git install").exits(0).stderr, "");
    assert!(game.game.join("../.husky/_/reference-transaction").exists());
}
