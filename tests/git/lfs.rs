//! Maps that Git LFS holds. These need git-lfs on the PATH.

use std::fs;

use crate::repository::{FIELD, Repository};

const POINTER: &str = "version https://git-lfs";

fn track(repository: &Repository, pattern: &str) {
    repository.git("lfs install --local").exits(0);
    repository.git(&format!("lfs track {pattern}")).exits(0);
    repository.git("add --renormalize .").exits(0);
    repository.commit();
    assert!(is_in_lfs(repository));
}

fn is_in_lfs(repository: &Repository) -> bool {
    repository.git(&format!("cat-file blob HEAD:./{FIELD}")).exits(0).stdout.starts_with(POINTER)
}

fn tracked() -> Repository {
    let repository = Repository::new();
    track(&repository, "src/maps/*.json");
    repository
}

#[test]
fn a_map_merges_and_is_compared_whether_it_was_tracked_before_or_after_installing() {
    let (before, by_name) = (Repository::without_driver(), Repository::new());
    track(&before, "*.json");
    assert_eq!(before.spawnite("git install").exits(0).stderr, "");
    before.commit();
    track(&by_name, FIELD);
    for repository in [before, by_name, tracked()] {
        repository.diverge(|| repository.level(0, 1, 1), || repository.level(4, 5, 2));
        repository.git("merge side").exits(0);
        assert_eq!(repository.profile(), [1, 1, 0, 0, 2, 2]);
        assert!(is_in_lfs(&repository));
        assert_eq!(repository.git("status --porcelain").stdout, "");
        repository.git("diff HEAD~").exits(0).says("raised 6 points");
        repository.spawnite("map diff HEAD~").exits(0).says("raised 6 points");
    }
}

#[test]
fn a_conflict_leaves_a_map_that_opens_and_resolve_stages_a_pointer() {
    let repository = tracked();
    repository.diverge(|| repository.level(0, 3, 1), || repository.level(2, 5, 2));
    repository.git("merge side").exits(1).says("both sides changed the height of 6 points");
    assert_eq!(repository.profile(), [1, 1, 1, 1, 2, 2]);
    repository.spawnite("git resolve --theirs").exits(0);
    repository.git("commit --no-edit").exits(0);
    assert_eq!((repository.profile(), is_in_lfs(&repository)), ([1, 1, 2, 2, 2, 2], true));
}

#[test]
fn a_branch_that_moved_the_map_into_lfs_merges_with_one_that_did_not() {
    for (onto, other) in [("main", "side"), ("side", "main")] {
        let repository = Repository::new();
        let moved = || {
            track(&repository, "src/maps/*.json");
            repository.level(0, 1, 1);
        };
        repository.diverge(moved, || repository.level(4, 5, 2));
        repository.git(&format!("switch {onto}")).exits(0);
        repository.git(&format!("merge {other}")).exits(0);
        assert_eq!((repository.profile(), is_in_lfs(&repository)), ([1, 1, 0, 0, 2, 2], true));
    }
}

#[test]
fn resolve_merges_in_a_clone_with_no_driver() {
    let repository = Repository::without_driver();
    track(&repository, "*.json");
    repository.diverge(|| repository.level(0, 1, 1), || repository.level(4, 5, 2));
    repository.git("merge side").exits(1);
    repository.spawnite("git resolve").exits(0);
    assert_eq!(repository.profile(), [1, 1, 0, 0, 2, 2]);
}

#[test]
fn a_version_that_was_never_fetched_stops_the_merge_and_is_named() {
    let repository = tracked();
    repository.diverge(|| repository.level(0, 1, 1), || repository.level(4, 5, 2));
    let pointer = repository.git(&format!("cat-file blob side:./{FIELD}")).stdout;
    let id = pointer.lines().find_map(|line| line.strip_prefix("oid sha256:")).unwrap();
    fs::remove_file(repository.game.join(format!("../.git/lfs/objects/{}/{}/{id}", &id[..2], &id[2..4])))
        .unwrap();
    repository.git("merge side").exits(1).says("git lfs fetch");
    assert_eq!(repository.profile(), [1, 1, 0, 0, 0, 0]);

    repository.write(FIELD, pointer);
    repository.spawnite("map check --map field").exits(1).says("git lfs pull");
}

#[test]
fn check_stops_warning_of_a_large_file_once_its_advice_is_taken() {
    let repository = Repository::new();
    let row = format!("0{}0", " ".repeat(80 << 20));
    repository.write(FIELD, format!(r#"{{"size": 1, "terrain": {{"height": ["{row}", "0 0"]}}}}"#));
    repository.spawnite("map check --map field").exits(0).says("git lfs track");
    repository.git("lfs track src/maps/*.json").exits(0);
    assert!(!repository.spawnite("map check --map field").exits(0).stdout.contains("GitHub"));
}
