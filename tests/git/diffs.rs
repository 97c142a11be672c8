use serde_json::json;

use crate::repository::{FIELD, Repository};

const RAISED: &str = "raised 6 points by up to 2 m from (0, 0) to (1, 2)";

#[test]
fn map_diff_tells_what_changed_since_a_commit_with_no_daemon_or_driver() {
    let game = Repository::without_driver();
    game.spawnite("map diff").exits(0).says("nothing has changed since HEAD");
    game.level(0, 1, 2);
    game.commit();
    game.edit(json!({"tool": "sea", "level": 1}));
    game.write("src/maps/new.json", "{\"size\": 8}");
    assert_eq!(game.spawnite("map diff --map field").exits(0).stdout, "field, since HEAD:\n  added sea: 1\n");
    let maps = &game.spawnite("map diff HEAD~ --json").exits(0).json()["maps"];
    assert_eq!(maps[0], json!({"map": "field", "changes": ["added sea: 1", RAISED]}));
    assert_eq!(maps[1]["changes"][0], "added a new 8 m map at 1 m cells");
    assert!(!game.game.join(".spawnite").exists());
}

#[test]
fn map_diff_names_what_it_cannot_find_or_read() {
    let game = Repository::without_driver();
    game.spawnite("map diff nowhere").exits(1).says("git knows no commit \"nowhere\"");
    game.spawnite("map diff -- --all").exits(1).says("git knows no commit");
    game.spawnite("map diff --map feild").exits(1).says("did you mean \"field\"");
    game.write(FIELD, "{");
    game.spawnite("map diff").exits(1).says("field.json, line 1");
}

#[test]
fn git_diff_prints_sentences_for_edits_renames_and_removals() {
    let game = Repository::new();
    game.level(0, 1, 2);
    assert!(game.git("diff").exits(0).stdout.ends_with(&format!("field.json\n  {RAISED}\n")));
    game.commit();
    game.git("show --ext-diff").exits(0).says(RAISED);
    game.git(&format!("mv {FIELD} src/maps/lawn.json")).exits(0);
    game.git("diff --cached").exits(0).says("src/maps/lawn.json");
    game.git("diff --cached --no-renames").exits(0).says("removed the whole 64 m map").says(RAISED);
}

#[test]
fn git_diff_shows_the_lines_of_a_map_that_does_not_load() {
    let game = Repository::new();
    game.write(FIELD, "{\n    \"size\": oops\n}\n");
    game.git("diff").exits(0).says("compared as text").says("\n+    \"size\": oops\n");
}

#[test]
fn git_diff_works_during_a_conflict() {
    let game = Repository::new();
    game.diverge(|| game.level(0, 3, 1), || game.level(2, 5, 2));
    game.git("merge side").exits(1);
    game.git("diff --cached").exits(0).says("field.json is unmerged");
}
