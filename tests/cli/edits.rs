use serde_json::json;

use crate::game::{Game, Ran, SPAWNITED};

#[test]
fn a_dab_reaches_the_file_and_is_told_in_a_sentence() {
    let game = Game::flat();
    let ran = game.run("map terrain sculpt --at 0,0 --radius 6 --strength 0.5").exits(0);
    assert_eq!(ran.prints("field, revision 1: raised 109 points").stderr, "");
    assert!(game.read("src/maps/field.json").contains("0.3 0.222 0.078 ."));
    assert_eq!(game.height("4,0"), 0.222);
}

#[test]
fn negative_numbers_are_written_as_they_are() {
    let game = Game::flat();
    assert_eq!(game.json("map terrain flatten --rect -5,-5:5,5 --level -2")["changed"]["points"], 121);
    game.run("map terrain sculpt --at -30,8 --radius 1 --height -1.5").exits(0);
    assert_eq!([game.height("-5,-5"), game.height("-30,8")], [-2.0, -1.5]);
}

#[test]
fn flags_write_the_same_file_as_the_json_that_they_stand_for() {
    let edits = [
        ("sculpt --along -9,0:9,4,0.5 --lower", json!({ "along": [[-9, 0], [9, 4, 0.5]], "lower": true })),
        (
            "sculpt --at 3,3 --shape square --falloff 1",
            json!({ "at": [3, 3], "shape": "square", "falloff": 1 }),
        ),
        (
            "flatten --polygon 0,0:9,0:0,9 --fade 2 --level -1 --direction raise",
            json!({ "polygon": [[0, 0], [9, 0], [0, 9]], "fade": 2, "level": -1, "direction": "raise" }),
        ),
        ("smooth --all --reach 2", json!({ "all": true, "reach": 2 })),
        ("reset --rect -8,-8:8,8 --invert", json!({ "rect": [[-8, -8], [8, 8]], "invert": true })),
    ];
    let (by_flags, by_json) = (Game::flat(), Game::flat());
    for (index, (flags, mut edit)) in edits.into_iter().enumerate() {
        edit["tool"] = flags.split(' ').next().into();
        assert_eq!(by_flags.json(&format!("map terrain {flags}"))["revision"], index + 1, "{flags}");
        by_json.run_with_input("map terrain batch -", &edit.to_string()).exits(0);
        assert_eq!(by_flags.read("src/maps/field.json"), by_json.read("src/maps/field.json"), "{flags}");
    }
}

#[test]
fn a_refusal_exits_1_with_its_sentence_or_its_problem_and_changes_nothing() {
    let game = Game::flat();
    let before = game.read("src/maps/field.json");
    assert_eq!(game.run("map terrain sculpt --at 900,0").exits(1).complains("error: ").stdout, "");
    assert_eq!(game.run("map terrain sculpt --at 900,0 --json").exits(1).json()["code"], "outside-map");
    let stale = game.run("map terrain sculpt --at 0,0 --revision 7 --json").exits(1).json();
    assert_eq!((&stale["code"], &stale["revision"]), (&json!("stale-revision"), &json!(0)));
    game.run("map terrain sculpt --at 0,0 --map feild").exits(1).complains("did you mean \"field\"?");
    assert_eq!(game.read("src/maps/field.json"), before);
}

#[test]
fn a_dry_run_says_so_once_and_changes_nothing() {
    let game = Game::flat();
    let ran = game.run("map terrain sculpt --at 0,0 --radius 6 --dry-run").exits(0);
    assert_eq!(ran.prints("field, dry run: raised 109 points").stderr, "");
    assert_eq!(game.height("0,0"), 0.0);
}

#[test]
fn a_batch_from_a_file_is_one_revision_or_none() {
    let game = Game::flat();
    let hill = json!({ "tool": "sculpt", "at": [0, 0], "height": 2 });
    game.write("good.json", format!("\u{feff}{}", json!([hill, hill])));
    game.write("bad.json", json!({ "edits": [hill, { "tool": "smooth", "at": [900, 0] }] }).to_string());
    assert_eq!(game.json("map terrain batch good.json")["revision"], 1);
    game.run("map terrain batch bad.json").exits(1).complains("edits[1]");
    assert_eq!(game.height("0,0"), 4.0);
    let wide = format!("\u{feff}{}\r\n", json!([hill]));
    game.write("wide.json", wide.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    game.run("map terrain batch wide.json").exits(0);
    assert_eq!(game.height("0,0"), 6.0);
}

#[test]
fn a_batch_that_cannot_be_read_names_the_file_and_starts_no_daemon() {
    let game = Game::flat();
    game.write("comma.json", "[\n{ \"tool\": \"smooth\", }]");
    game.write("latin.json", b"[\n\"caf\xe9\"]");
    game.write("huge.json", " ".repeat(17 << 20));
    game.write("deep.json", "[".repeat(100_000));
    game.run("map terrain batch comma.json").exits(1).complains("comma.json").complains("line 2");
    game.run("map terrain batch latin.json").exits(1).complains("line 2 is not UTF-8");
    game.run("map terrain batch huge.json").exits(1).complains("16 MiB");
    game.run("map terrain batch deep.json").exits(1).complains("deep.json");
    game.run("map terrain batch none.json").exits(1).complains("none.json cannot be read");
    game.run_with_input("map terrain batch -", "").exits(1).complains("stdin: it is empty");
    assert!(!game.has(".spawnite"));
}

#[test]
fn the_actor_is_the_flags_or_else_the_files_or_else_cli() {
    let game = Game::flat();
    let mut follower = game.follow("field");
    game.write("edit.json", json!({ "tool": "sculpt", "at": [0, 0], "actor": "script" }).to_string());
    for (line, actor) in [
        ("map terrain sculpt --at 0,0", "cli"),
        ("--actor builder map terrain sculpt --at 0,0", "builder"),
        ("map terrain batch edit.json", "script"),
        ("map terrain batch edit.json --actor builder", "builder"),
    ] {
        game.run(line).exits(0);
        assert_eq!(follower.next("delta")["actor"], actor, "{line}");
    }
}

#[test]
fn spawnited_takes_the_same_commands() {
    let game = Game::flat();
    Ran::of(&mut game.command(SPAWNITED, "map terrain flatten --at 0,0 --level 3")).exits(0);
    assert_eq!(game.height("0,0"), 3.0);
}
