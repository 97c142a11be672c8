//! Adding the runtime to a Vite project.

use std::fs;

use serde_json::{Value, json};

use crate::game::Game;

const CONFIG: &str =
    "import react from '@vitejs/plugin-react'\r\n\r\nexport default {\r\n  plugins: [react()],\r\n}\r\n";

fn package(game: &Game) -> Value {
    serde_json::from_str(&game.read("package.json")).unwrap()
}

fn archives(game: &Game) -> Vec<String> {
    let files = fs::read_dir(game.path().join("vendor")).unwrap();
    files.map(|file| format!("file:vendor/{}", file.unwrap().file_name().display())).collect()
}

#[test]
fn init_keeps_what_a_project_has_and_changes_nothing_the_second_time() {
    let game = Game::empty();
    let own = "{\n\t\"name\": \"z\",\n\t\"dependencies\": {\n\t\t\"react\": \"19\"\n\t},\n\t\"author\": \"me\"\n}\n";
    game.write("package.json", own);
    game.write("vite.config.ts", CONFIG);
    game.run("init").exits(0).prints("npm install").prints("spawnite add map");

    let listed = format!(
        "\"@spawnite/runtime\": \"{}\",\n\t\t\"react\": \"19\",\n\t\t\"three\": \"^0.188.0\"",
        archives(&game)[0]
    );
    let package = own.replace("\"react\": \"19\"", &listed);
    let config = CONFIG.replace("[react()]", "[spawnite(), react()]");
    let config = format!("import {{ spawnite }} from '@spawnite/runtime/vite'\r\n{config}");
    assert_eq!((game.read("package.json"), game.read("vite.config.ts")), (package.clone(), config.clone()));

    assert_eq!(game.json("init")["changes"], json!([]));
    assert_eq!((game.read("package.json"), game.read("vite.config.ts")), (package, config));
    assert!(!game.has(".spawnite"), "it needs no daemon");
}

#[test]
fn init_replaces_an_older_runtime_and_writes_a_config_where_there_is_none() {
    let game = Game::flat();
    let old = "vendor/spawnite-runtime-0.0.1-00000000.tgz";
    let listed = json!({ "vite": "8", "typescript": "5", "@spawnite/runtime": format!("file:{old}") });
    game.write(old, "old");
    game.write("package.json", json!({ "devDependencies": listed }).to_string());
    game.run("init").exits(0).prints("openMap(\"field\")");
    let listed = &package(&game)["devDependencies"];
    assert_eq!(json!(archives(&game)), json!([listed["@spawnite/runtime"]]));
    assert!(!game.has(old) && listed["@types/three"].is_string());
    assert!(game.read("vite.config.mts").contains("plugins: [spawnite()]"));
}

#[test]
fn init_says_what_it_could_not_do() {
    let game = Game::empty();
    game.run("init").exits(1).complains("npm create vite");
    game.write("package.json", "{ \"dependencies\": [] }");
    game.run("init").exits(1).complains("its dependencies is not an object");
    game.write("package.json", "{ \"dependencies\": { \"three\": \"0.150.0\" } }");
    game.run("init").exits(1).complains("npm install -D vite");
    assert!(!game.has("vendor"));

    game.write("vite.config.js", "export default mine;");
    game.run("init").exits(0).complains("`spawnite()` to its plugins").complains("npm install three@0.188");
    assert_eq!(game.read("vite.config.js"), "export default mine;");
    assert_eq!(package(&game)["dependencies"]["three"], "0.150.0");
}

#[test]
fn init_keeps_a_utf_8_mark_and_rewrites_utf_16_as_utf_8() {
    let own = "{\r\n    \"author\": \"Zoë\",\r\n    \"files\": [\"a\", \"b\"]\r\n}\r\n";
    let written = |encode: fn(&str) -> Vec<u8>| {
        let game = Game::empty();
        game.write("package.json", encode(own));
        game.write("vite.config.ts", encode(CONFIG));
        game.run("init").exits(0).prints("put the plugin");
        ["package.json", "vite.config.ts"].map(|file| game.read(file))
    };
    let clean = written(|text| text.into());
    assert!(
        clean[0].contains("[\"a\", \"b\"],\r\n    \"dependencies\": {\r\n        \"@spawnite"),
        "{clean:?}"
    );
    assert_eq!(
        written(|text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
        clean
    );
    assert_eq!(written(|text| format!("\u{feff}{text}").into()), clean.map(|text| format!("\u{feff}{text}")));
}
