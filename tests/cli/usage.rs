use std::collections::BTreeSet;

use crate::game::{Game, Ran, SPAWNITE, SPAWNITED};

#[test]
fn bad_usage_exits_2_names_the_fix_and_starts_no_daemon() {
    let game = Game::flat();
    for (line, fix) in [
        ("map", "terrain"),
        ("map terrain scuplt --at 0,0", "sculpt"),
        ("map terrain sculpt --at 0,0 --radious 3", "--radius"),
        ("map terrain sculpt --radius 3", "--along"),
        ("map terrain sculpt --at 0,0 --all", "cannot be used with"),
        ("map terrain sculpt --at 12", "x,z"),
        ("map terrain sculpt --at 0,NaN", "x,z"),
        ("map terrain sculpt --at 0,0 --radius 1e999", "write a number"),
        ("map terrain flatten --all --direction up", "raise"),
        ("map terrain keep-heights --at 0,0", "--at"),
        ("map terrain paint --all --material sand --where above=high", "for above, write a number"),
        ("map terrain set-heights --origin 0,0 --heights @none.json", "none.json cannot be read"),
        ("map material grass --wet=no", "true or false"),
        ("map material --tile 2", "<NAME>"),
        ("map place --kind box", "--at"),
        ("map place --at 0,0", "--model"),
        ("map query", "--at"),
        ("map export --out field.txt", ".r32"),
        ("map list --url ftp://localhost", "http"),
        ("add map hilly --hills 8", "key=value"),
    ] {
        game.run(line).exits(2).complains(fix);
    }
    assert!(!game.has(".spawnite"));
}

#[test]
fn every_example_in_the_help_and_the_manual_runs() {
    let game = Game::empty();
    let mut examples = Vec::new();
    collect_examples(&game, "", &mut examples);
    examples.extend(command_lines(include_str!("../../docs/reference/cli.md")));
    assert!(examples.len() > 20, "{examples:?}");
    game.write("edits.json", r#"[{ "tool": "sculpt", "at": [0, 0] }]"#);
    for texture in ["mud_diff_2k.jpg", "mud_nor_gl_2k.png"] {
        image::RgbImage::new(4, 4).save(game.path().join(texture)).unwrap();
    }
    game.write("heights.json", "[[1, 2], [3, 4]]");
    game.write("props.json", r#"[{ "kind": "cone", "position": [0, 0] }]"#);
    game.write("src/models.json", r#"{ "villager": { "path": "villager.glb" } }"#);
    game.write("well.glb", crate::add_model::DRACO);
    game.write("package.json", r#"{ "devDependencies": { "vite": "8" } }"#);
    let mut seen = BTreeSet::new();
    for example in examples.iter().filter(|example| seen.insert(example.as_str())) {
        let words = example.split('\'').enumerate().flat_map(|(index, part)| match index % 2 {
            0 => part.split_whitespace().collect(),
            _ => vec![part],
        });
        println!("{example}");
        Ran::of(game.command(SPAWNITE, "").args(words.take_while(|word| ![">", "#"].contains(word))))
            .exits(0);
    }
}

fn collect_examples(game: &Game, path: &str, examples: &mut Vec<String>) {
    let help = game.run(&format!("{path} --help")).exits(0).stdout;
    let shown = help.split_once("Examples:").unwrap_or_default().1;
    let mut lines = shown.lines().skip(1).take_while(|line| !line.is_empty());
    assert!(lines.all(|line| line.trim().starts_with("spawnite")), "an example was wrapped: {shown}");
    examples.extend(command_lines(shown));
    let listed = help.lines().skip_while(|line| !["Commands:", "Tools:"].contains(line)).skip(1);
    for line in listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   ")) {
        match line.split_whitespace().next().unwrap() {
            "help" => {}
            name => collect_examples(game, &format!("{path} {name}"), examples),
        }
    }
}

fn command_lines(text: &str) -> impl Iterator<Item = String> {
    text.lines().filter_map(|line| Some(line.trim().strip_prefix("spawnite ")?.to_owned()))
}

#[test]
fn help_and_completions_speak_of_the_program_that_was_run() {
    let game = Game::empty();
    let spawnited = |line| Ran::of(&mut game.command(SPAWNITED, line)).exits(0);
    spawnited("map terrain sculpt --help").prints("  spawnited map terrain sculpt --map");
    spawnited("completions fish").prints("complete -c spawnited").prints("idle-exit");
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        game.run(&format!("completions {shell}")).exits(0).prints("falloff");
    }
}

#[test]
fn a_closed_pipe_is_no_fault() {
    let game = Game::flat();
    for line in ["completions bash", "--help", "map terrain flatten --at 0,0 --level 1"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(Ran::of(game.command(SPAWNITE, line).stdout(writer)).exits(0).stderr, "");
    }
    assert_eq!(game.height("0,0"), 1.0);
}

#[cfg(target_os = "linux")]
#[test]
fn bytes_that_are_not_utf8_serve_as_a_path_and_are_refused_as_text() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

    let (game, odd) = (Game::flat(), OsStr::from_bytes(b"caf\xe9"));
    for line in ["map describe --map", "map query --at", "add map", "map list --actor", ""] {
        Ran::of(game.command(SPAWNITE, line).arg(odd)).exits(2);
    }
    std::fs::create_dir(game.path().join(odd)).unwrap();
    let listed = Ran::of(game.command(SPAWNITE, "map list --game").arg(odd));
    Ran::of(game.command(SPAWNITE, "stop --game").arg(odd)).exits(0).prints("stopped");
    listed.exits(0).prints("meadow");
}
