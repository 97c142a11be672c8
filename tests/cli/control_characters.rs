//! Names come from other people's files, and must not reach a terminal as commands or as lines of their own.

use serde_json::json;

use crate::game::Game;

const NAME: &str = "a\u{1b}[2J\u{9b}\u{7f}\u{202e}\r\nforged";

#[test]
fn no_command_prints_a_names_control_characters() {
    let game = Game::empty();
    let map = json!({
        "size": 16,
        "regions": { NAME: { "center": [0, 0], "radius": 3, "fode": 1, "scatter": { "kinds": { "a": { "model": NAME, "family": "tree" } } } } },
        "paths": { NAME: { "points": [[-6, 0], [6, 0]], "halfWidth": 1 } },
        "waters": { NAME: { "points": [[0, 1, -6], [0, 1, 6]], "halfWidth": 2 } },
        "props": { NAME: { "model": NAME, "at": [4, 4] } },
    });
    game.write("src/maps/field.json", map.to_string());
    game.write("removal.json", json!([{ "tool": "fields", "set": { "paths": { NAME: null } } }]).to_string());
    game.write(
        "mistake.json",
        json!([{ "tool": "fields", "set": { "regions": { NAME: { "radius": -1 } } } }]).to_string(),
    );
    for line in [
        "map describe",
        "map describe --json",
        "map check",
        "map query --at 0,0",
        "map terrain flatten --region camp",
        "map terrain batch mistake.json",
        "map terrain batch removal.json",
        "map history",
    ] {
        let ran = game.run(line);
        let said = format!("{}{}", ran.stdout, ran.stderr);
        assert!(said.contains("a\\u001b[2J\\u009b"), "{line}: {said}");
        let is_raw = |it: char| (it.is_control() && it != '\n') || it == '\u{202e}';
        assert!(!said.contains(is_raw) && !said.contains("\nforged"), "{line}: {said:?}");
    }
    assert_eq!(game.json("map describe")["regions"], json!([NAME]));
}
