use std::{env, fs, path::Path};

use crate::repository::{Ran, Repository, SPAWNITE, SPAWNITED};

#[test]
fn installing_keeps_other_attributes_and_a_second_time_changes_nothing() {
    let repository = Repository::without_driver();
    repository.write(".gitattributes", "*.png binary\r\n*.glb binary");
    repository.spawnite("git install").exits(0).says("Commit .gitattributes");
    let files = || [".gitattributes", "../.git/config"].map(|file| repository.read(file));
    let first = files();
    assert_eq!(first[0], "*.png binary\r\n*.glb binary\r\nsrc/maps/*.json merge=spawnite diff=spawnite\r\n");
    assert_eq!(repository.spawnite("git install").exits(0).says("already").stderr, "");
    assert_eq!(files(), first);
}

#[test]
fn the_bare_name_is_written_when_the_path_has_it() {
    let repository = Repository::without_driver();
    let path = env::var_os("PATH").unwrap();
    let folders = env::split_paths(&path).chain(Path::new(SPAWNITED).parent().map(Into::into));
    Ran::of(repository.command(SPAWNITE, "git install").env("PATH", env::join_paths(folders).unwrap()))
        .exits(0);
    assert!(repository.git("config merge.spawnite.driver").stdout.starts_with("spawnited git merge-driver"));
}

#[test]
fn a_program_in_a_folder_of_any_name_is_run() {
    let repository = Repository::without_driver();
    let folder = tempfile::Builder::new()
        .prefix("it's 100%A $HOME; ")
        .tempdir_in(env!("CARGO_TARGET_TMPDIR"))
        .unwrap();
    let program = folder.path().join("spawnited");
    fs::hard_link(SPAWNITED, &program).unwrap();
    Ran::of(&mut repository.command(&program, "git install")).exits(0).says("100%A");
    repository.commit();
    repository.diverge(|| repository.level(0, 1, 1), || repository.level(4, 5, 2));
    repository.git("merge side").exits(0);
    repository.git("diff HEAD~").exits(0).says("raised 6 points");
}

#[test]
fn attributes_that_override_the_drivers_are_warned_of() {
    let repository = Repository::without_driver();
    repository.write("src/.gitattributes", "*.json merge=union\n");
    repository.spawnite("git install").exits(0).says("warning: another attributes line");
}

#[test]
fn without_git_or_a_repository_the_commands_say_so_and_check_passes() {
    let repository = Repository::unborn();
    for line in ["git install", "git resolve", "map diff"] {
        repository.spawnite(line).exits(1).says("git init");
        Ran::of(repository.command(SPAWNITE, line).env("PATH", "")).exits(1).says("git cannot be run");
    }
    assert!(!repository.game.join(".gitattributes").exists());
    Ran::of(repository.command(SPAWNITE, "map check").env("PATH", "")).exits(0);
    repository.spawnite("stop").exits(0);
    repository.spawnite("map check").exits(0);
}
