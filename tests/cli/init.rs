//! Adding the runtime to a Vite project, and the add-on to a Godot one.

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

#[test]
fn the_runtimes_package_has_the_built_in_textures() {
    let game = Game::empty();
    game.write("package.json", r#"{ "devDependencies": { "vite": "8" } }"#);
    game.run("init").exits(0);
    let archive = archives(&game)[0].replace("file:", "");
    let unpacked =
        game.command("tar", &format!("-xzOf {archive} package/dist/textures/sand-stylised.webp")).output();
    let sand = include_bytes!("../../clients/ts/built-in/textures/sand/sand-stylised.webp");
    assert!(unpacked.unwrap().stdout == sand);
}

const PLUGIN: &str = "\"res://addons/spawnite/plugin.cfg\"";

#[test]
fn init_installs_the_add_on_in_a_godot_project_and_changes_nothing_the_second_time() {
    let game = Game::empty();
    game.write("project.godot", "config_version=5\n");
    game.run("init").exits(0).prints("wrote addons/spawnite").prints("SpawniteTerrain");
    assert_eq!(
        game.read("addons/spawnite/plugin.cfg"),
        include_str!("../../clients/godot/addons/spawnite/plugin.cfg")
    );
    let index: Value = serde_json::from_str(&game.read("addons/spawnite/built-in/index.json")).unwrap();
    for path in [&index["models"]["treeRound"]["file"], &index["textures"]["sand"]["stylised"]["colour"]] {
        assert!(game.has(&format!("addons/spawnite/built-in/{}", path.as_str().unwrap())), "{path}");
    }
    assert_eq!(game.json("init")["changes"], json!([]));
    assert!(!game.has(".spawnite") && !game.has("vendor"));

    game.run("add map island --size 16").exits(0);
    game.run("build").exits(0);
    assert!(game.has("public/terrain/.gdignore"), "a build keeps Godot from importing it");
}

#[test]
fn init_enables_the_plugin_and_keeps_the_rest_of_the_project_file() {
    let game = Game::empty();
    let decoy =
        "[application]\r\n\r\nconfig/description=\"a \\\"\r\n[editor_plugins]\r\nenabled=(\" ; \"\r\n";
    for (before, after) in [
        (decoy, format!("{decoy}\r\n[editor_plugins]\r\n\r\nenabled=PackedStringArray({PLUGIN})\r\n")),
        (
            "[editor_plugins]\n[a]\n",
            format!("[editor_plugins]\n\nenabled=PackedStringArray({PLUGIN})\n[a]\n"),
        ),
        (
            "[editor_plugins]\nenabled=PackedStringArray()",
            format!("[editor_plugins]\nenabled=PackedStringArray({PLUGIN})"),
        ),
        (
            "[editor_plugins]\nenabled=PackedStringArray(\"a)\")\n",
            format!("[editor_plugins]\nenabled=PackedStringArray(\"a)\", {PLUGIN})\n"),
        ),
    ] {
        game.write("project.godot", before);
        game.run("init").exits(0).prints("enabled the plugin");
        assert_eq!(game.read("project.godot"), after);
    }
}

#[test]
fn init_refuses_a_godot_project_that_it_cannot_use() {
    let game = Game::empty();
    for (project, cause) in [("config_version=4\n", "needs Godot 4"), ("name=\"open\n", "is not closed")] {
        game.write("project.godot", project);
        game.run("init").exits(1).complains(cause);
        assert!(!game.has("addons"));
    }
}

#[test]
fn updating_the_add_on_loses_nothing_that_a_user_wrote() {
    let game = Game::empty();
    game.write("project.godot", "");
    game.run("init").exits(0);
    let within = |path: &str| format!("addons/spawnite/{path}");
    let [plugin, index, list] =
        ["plugin.cfg", "built-in/index.json", ".installed"].map(|it| game.read(&within(it)));
    // As an older version left it: an empty index, and files that have gone since. An empty file's checksum is 0.
    let kept = list.lines().filter(|line| !line.ends_with("index.json")).map(String::from);
    let older = ["built-in/index.json", "old/gone.gd", "edited.gd", "../../outside.gd"];
    older.iter().for_each(|path| game.write(&within(path), ""));
    let lines: Vec<_> = kept.chain(older.map(|path| format!("00000000 {path}"))).collect();
    game.write(&within(".installed"), lines.join("\r\n"));
    let own = ["plugin.cfg", "edited.gd", "mine.gd", "plugin.gd.uid"];
    own.iter().chain(&["old/gone.gd.uid"]).for_each(|path| game.write(&within(path), "mine"));

    game.run("init").exits(0).prints("updated addons/spawnite").complains("yours is now plugin.cfg.orig");
    assert_eq!(
        ["plugin.cfg", "built-in/index.json", ".installed"].map(|it| game.read(&within(it))),
        [plugin, index, list]
    );
    for path in ["plugin.cfg.orig"].iter().chain(&own[1..]) {
        assert_eq!(game.read(&within(path)), "mine", "{path}");
    }
    assert!(
        game.has("outside.gd") && !game.has(&within("old")) && !game.has(&within("built-in/index.json.orig"))
    );
}
