//! Long requests and refusals' ways out, from the command line.

use std::thread;

use crate::game::Game;

const LONG: &str = "map terrain hydro --all --passes 300";

fn ridge() -> Game {
    let game = Game::empty();
    game.run("add map field --size 512 --style ridge").exits(0);
    game
}

fn await_work(game: &Game) -> String {
    let under_way = |_| {
        let entry = game.json("work")["work"][0].clone();
        (entry["done"].as_f64() > Some(0.0)).then(|| entry["id"].as_str().unwrap().to_owned())
    };
    (0..2000).find_map(under_way).unwrap()
}

#[test]
fn work_is_listed_and_cancelled() {
    let idle = Game::flat();
    idle.run("work").exits(0).prints("no daemon");
    assert!(!idle.has(".spawnite"));
    let game = ridge();
    thread::scope(|scope| {
        let edit = scope.spawn(|| game.run(LONG));
        let id = await_work(&game);
        game.run("work").exits(0).prints("Edit the ground, by cli on field");
        game.run(&format!("work cancel {id}")).exits(0);
        edit.join().unwrap().exits(1).complains("cancelled");
    });
}

#[test]
fn stop_ends_a_long_edit_whose_command_does_not_start_it_again() {
    let game = ridge();
    thread::scope(|scope| {
        let edit = scope.spawn(|| game.run(LONG));
        await_work(&game);
        game.run("stop").exits(0);
        edit.join().unwrap().exits(1).complains("cancelled");
    });
    assert_eq!(game.json("map describe")["revision"], 0);
}

#[test]
fn a_refusal_gives_its_way_out_as_a_command() {
    let game = Game::flat();
    game.run("map layer add roads").exits(0);
    game.run("map layer lock roads").exits(0);
    let edit = "map terrain sculpt --at 0,0 --layer roads";
    let refusal = game.run(edit).exits(1).stderr;
    let command = refusal.split_once("hint: `spawnite ").unwrap().1.trim().trim_end_matches('`');
    game.run(command).exits(0);
    game.run(edit).exits(0);
}

#[test]
fn a_warning_gives_its_way_out_as_a_command() {
    let game = Game::flat();
    game.run("map terrain sea --clear").exits(0);
    let warning = game.run("map terrain sculpt --at 0,0 --height=-5").exits(0).stderr;
    let command = warning.split_once("hint: `spawnite ").unwrap().1.trim().trim_end_matches('`');
    game.run(&command.replace("METRES", "-9")).exits(0);
    assert_eq!(game.json("map describe")["sea"], -9.0);
}
