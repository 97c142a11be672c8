use serde_json::json;

use crate::repository::{FIELD, Repository};

#[test]
fn a_clone_with_no_driver_gets_the_same_merge_from_the_index() {
    let texts = [Repository::without_driver(), Repository::new()].map(|game| {
        game.diverge(|| game.level(0, 1, 1), || game.level(4, 5, 2));
        game.git("merge --no-commit side");
        game.spawnite("git resolve").exits(0);
        game.git("commit --no-edit").exits(0);
        assert_eq!((game.profile(), game.git("status --short").stdout), ([1, 1, 0, 0, 2, 2], String::new()));
        game.read(FIELD)
    });
    assert_eq!(texts[0], texts[1]);
}

#[test]
fn conflicts_stay_unmerged_until_a_side_is_named_and_it_wins_only_those() {
    for (side, profile) in [("ours", [1, 1, 1, 1, 2, 2]), ("theirs", [1, 1, 2, 2, 2, 2])] {
        let game = Repository::without_driver();
        game.diverge(|| game.level(0, 3, 1), || game.level(2, 5, 2));
        game.git("merge side").exits(1);
        let answer = game.spawnite("git resolve --json").exits(1).json();
        assert_eq!(answer["files"][0]["conflicts"][0]["bounds"], json!([[2.0, 0.0], [3.0, 2.0]]));
        assert!(game.unmerged());
        game.spawnite(&format!("git resolve --{side} --map other")).exits(0).says("no unmerged other.json");
        let settled = game.spawnite(&format!("git resolve --{side}")).exits(0);
        assert!(!settled.stdout.contains("git show"), "{settled:?}");
        assert_eq!((game.profile(), game.unmerged()), (profile, false));
    }
}

#[test]
fn work_done_since_the_conflict_can_be_got_back() {
    let game = Repository::new();
    game.diverge(|| game.level(0, 3, 1), || game.level(2, 5, 2));
    game.git("merge side").exits(1);
    game.level(2, 3, 9);
    let mended = game.read(FIELD);
    let said = game.spawnite("git resolve --theirs").exits(0).stdout;
    let command = said.split('`').find_map(|part| part.strip_prefix("git ")).unwrap();
    assert_eq!(game.git(command).exits(0).stdout, mended);
}

#[test]
fn a_map_that_one_side_deleted_is_kept_or_removed_as_asked() {
    for (side, is_kept) in [("ours", false), ("theirs", true)] {
        let game = Repository::new();
        game.diverge(|| drop(game.git(&format!("rm {FIELD}")).exits(0)), || game.level(0, 1, 1));
        game.git("merge side").exits(1);
        game.spawnite("git resolve").exits(1).says("ours has no such file");
        game.spawnite(&format!("git resolve --{side}")).exits(0);
        assert_eq!((game.game.join(FIELD).exists(), game.unmerged()), (is_kept, false));
    }
}

#[test]
fn a_checkout_with_crlf_keeps_it() {
    let game = Repository::without_driver();
    game.git("config core.autocrlf true").exits(0);
    game.diverge(|| game.level(0, 1, 1), || game.level(4, 5, 2));
    game.git("merge side").exits(1);
    game.spawnite("git resolve").exits(0);
    let text = game.read(FIELD);
    assert_eq!(text.matches("\r\n").count(), text.lines().count());
}

#[test]
fn listing_the_conflicts_again_leaves_a_file_that_is_being_mended() {
    let game = Repository::new();
    game.diverge(|| game.level(0, 3, 1), || game.level(2, 5, 2));
    game.git("merge side").exits(1);
    game.level(2, 3, 7);
    game.spawnite("git resolve").exits(1).says("left as it is");
    assert_eq!((game.profile(), game.unmerged()), ([1, 1, 7, 7, 2, 2], true));
}
