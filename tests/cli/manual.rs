//! The shell commands of the manual, each page's run in order in a new game.
#![cfg(unix)]

use std::{env, fs, path::Path};

use crate::{
    add_model,
    game::{Game, Ran, SPAWNITE},
};

/// A block with one of these builds the product, restarts the daemon or needs a repository's past. The
/// tests of `init`, of the process and of git do those things themselves.
const RUN_ELSEWHERE: [&str; 4] = ["cargo ", "npm ", "git ", "spawnited start"];

#[test]
fn every_page_s_commands_run() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    // The commands' own page goes on from the examples in their help, and is run with them.
    let pages = pages.filter(|page| page.is_file() && !page.ends_with("cli.md"));
    let mut commands = 0;
    for page in pages.chain([root.join("README.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        let blocks = text.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap());
        let script: String =
            blocks.filter(|block| !RUN_ELSEWHERE.iter().any(|word| block.contains(word))).collect();
        if !script.is_empty() {
            commands += script.lines().count();
            run(&page, &script);
        }
    }
    assert!(commands > 40, "only {commands} commands were found");
}

fn run(page: &Path, script: &str) {
    let game = Game::empty();
    game.write("src/maps/field.json", r#"{ "size": 128 }"#);
    let address = game.url().replace("http://", "");
    match page.file_stem().unwrap().to_str().unwrap() {
        "import-export" => {
            for tile in ["N44W072.hgt", "N44W071.hgt"] {
                game.write(tile, [0, 9].repeat(1201 * 1201));
            }
            game.run("map export --map meadow --out peak.png").exits(0);
        }
        "models" => {
            for folder in ["", "art/"] {
                game.write(&format!("{folder}well.gltf"), add_model::gltf("well.bin"));
                game.write(&format!("{folder}well.bin"), add_model::CORNERS);
            }
            game.write("well.glb", add_model::DRACO);
        }
        "godot" => game.write("project.godot", "config_version=5\n"),
        "requests" => drop(game.run("requests send dig --map meadow --at 12,40").exits(0)),
        _ => {}
    }
    let script = format!(
        "curl() {{ command curl --noproxy '*' --silent --fail-with-body \"$@\"; }}\n{}",
        script.replace("localhost:7433", &address)
    );
    let programs = Path::new(SPAWNITE).parent().unwrap().display();
    let mut shell = game.command("bash", "-exc");
    Ran::of(shell.arg(script).env("PATH", format!("{programs}:{}", env::var("PATH").unwrap()))).exits(0);
}
