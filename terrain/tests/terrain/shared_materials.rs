//! What a game's maps share: materials.json, and the list of models.

use serde_json::{Value, json};
use spawnite_protocol::{Problem, edit::Tool};
use spawnite_terrain::{Library, reads};

use crate::{sample::LINE_FORMS, support::*};

const LOOK: &str = r##"{
    // Shared by every map.
    "set": "stylised",
    "materials": {
        "grass": { "tint": "#8FBF5A", "tile": 3.0 },
        "lava": { "from": "rock", "animate": { "scroll": [0.05, -0.0] } }
    },
    "artist": "ours"
}
"##;

/// The file after the material tool.
pub fn edited(file: Option<&str>, request: Value) -> Result<String, Problem> {
    let request = with(json!({"tool": "material", "game": true}), request);
    let Tool::Material(tool) = edits(&request)?.remove(0).tool else { unreachable!() };
    let bytes = Library::edit_shared_materials(file.map(str::as_bytes), &tool)?.bytes;
    Ok(bytes.map_or("unchanged".into(), |bytes| String::from_utf8(bytes).unwrap()))
}

#[test]
fn an_edit_of_the_look_keeps_every_byte_that_it_does_not_own() {
    let lava = ",\n        \"lava\": { \"from\": \"rock\", \"animate\": { \"scroll\": [0.05, -0.0] } }";
    let settings = "\"from\": \"built-in:rock\",\n            \"animate\": {\n                \"scroll\": [0.05, 0]\n            }";
    let copy = format!("{lava},\n        \"lava-2\": {{\n            {settings}\n        }}");
    let cases = [
        (json!({"name": "grass", "tile": 4}), "3.0", "4"),
        (json!({"name": "grass", "wet": true}), "3.0", "3.0, \"wet\": true"),
        (json!({"textureSet": "flat"}), "stylised", "flat"),
        (json!({"name": "lava", "remove": true}), lava, ""),
        (json!({"name": "lava", "duplicate": true}), lava, &copy),
    ];
    for ((request, old, new), (name, form)) in
        cases.iter().flat_map(|case| LINE_FORMS.map(|form| (case, form)))
    {
        assert_eq!(
            edited(Some(&form(LOOK)), request.clone()).unwrap(),
            form(&LOOK.replace(old, new)),
            "{name}"
        );
    }
}

#[test]
fn an_edit_that_changes_nothing_writes_nothing() {
    assert_eq!(edited(Some(LOOK), json!({"name": "grass", "tile": 3})).unwrap(), "unchanged");
    assert_eq!(edited(None, json!({"name": "grass", "reset": true})).unwrap(), "unchanged");
}

#[test]
fn the_first_edit_makes_the_file() {
    let expected =
        "{\n    \"materials\": {\n        \"ice\": {\n            \"wet\": true\n        }\n    }\n}\n";
    assert_eq!(edited(None, json!({"name": "ice", "wet": true})).unwrap(), expected);
}

#[test]
fn a_broken_look_is_never_written_over_and_an_edit_cannot_break_it() {
    let broken = edited(Some(&LOOK.replace("stylised", "stylized")), json!({"name": "ice", "wet": true}));
    check_says(&broken.unwrap_err().detail, &["materials.json, line 3,", "did you mean \"stylised\""]);
    check_says(&edited(Some(LOOK), json!({"name": "lava", "from": "lava"})).unwrap_err().detail, &["cycle"]);
}

#[test]
fn check_names_a_misspelt_key_of_the_look() {
    let file = load_in(&game(&LOOK.replace("tile", "tlie")), r#"{"size": 8}"#);
    check_says(&findings(file.map(), "unknown-key")[0], &["\"tlie\"", "materials.json", "\"tile\""]);
}

#[test]
fn a_texture_in_a_file_may_start_with_a_slash_which_is_the_public_folder() {
    let map = map_of(json!({"size": 8, "materials": {"ice": {"texture": "/textures/ice.png"}}}));
    assert_eq!(reads::textures(&map).collect::<Vec<_>>(), [("ice", "textures/ice.png")]);
    assert!(spawnite_terrain::check_public_path("//elsewhere/ice.png").is_err());
}

#[test]
fn the_manifest_gives_its_names_and_keeps_its_paths_in_the_public_folder() {
    let manifest =
        "{\"well\": {\"path\": \"well.glb\", \"credit\": 1},\n\"cart\": {\"path\": \"/props/cart.glb\"}}";
    let models = Library::read_manifest(manifest.as_bytes()).unwrap();
    assert_eq!(models.iter().map(|model| &model.name).collect::<Vec<_>>(), ["well", "cart"]);
    let problem = Library::read_manifest(manifest.replace("/props", "..").as_bytes()).unwrap_err();
    check_says(&problem.detail, &["models.json, line 2,", "public folder"]);
}
