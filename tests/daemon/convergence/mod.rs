//! Five clients edit, draft, undo, drop out and come back, while the file is edited by hand.

mod soak;

use std::{collections::BTreeMap, thread};

use serde_json::{Value, json};

use crate::rig::{
    CORNER, Daemon, Game, Mirror, Reply, Socket, by_name,
    draft::{Draft, by, fill},
    values, with,
};

const ACTORS: [&str; 5] = ["ana", "bo", "cy", "di", "ed"];
const ROUNDS: usize = 12;
const TURNS_IN_A_ROUND: usize = 8;

/// SplitMix64, and the x and z of the middle of the map that it edits.
struct Dice(u64, i32);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % bound as u64) as usize
    }

    fn spot(&mut self) -> [i32; 2] {
        [(); 2].map(|()| self.1 + self.below(24) as i32 - 12)
    }

    fn edit(&mut self) -> Value {
        let layer = ["bottom", "bottom", "low", "high"][self.below(4)];
        let alpha = self.below(10) as f64 / 10.0;
        match self.below(16) {
            0 => {
                json!({ "tool": "layer", "action": "set", "name": "high", "heightAlpha": alpha, "paintAlpha": alpha })
            }
            1 => json!({ "tool": "layer", "action": "move", "name": "low", "order": 1 + self.below(2) }),
            _ => {
                let work = self.work();
                let is_layered =
                    ["sculpt", "paint", "fill", "reset"].iter().any(|tool| work["tool"] == *tool);
                if is_layered { with(work, json!({ "layer": layer })) } else { work }
            }
        }
    }

    fn work(&mut self) -> Value {
        let [x, z] = self.spot();
        let material = ["sand", "mud", "snow", "stone"][self.below(4)];
        let name = format!("crate-{}", self.below(4));
        match self.below(11) {
            0..=2 => json!({ "tool": "sculpt", "at": [x, z], "radius": 4, "lower": self.below(2) == 0 }),
            3 => json!({ "tool": "paint", "at": [x, z], "radius": 4, "strength": 0.6, "material": material }),
            4 => fill(x, z, material),
            5 => json!({ "tool": "scatter", "at": [x, z], "family": "tree", "multiplier": 2 }),
            6 => json!({ "tool": "reset", "at": [x, z], "radius": 3 }),
            7 => json!({ "tool": "place", "props": [{ "name": name, "kind": "box", "at": [x, z] }] }),
            8 => json!({ "tool": "material", "name": material, "tint": format!("#{}00", self.below(10)) }),
            9 => json!({ "tool": "holes", "at": [x, z], "radius": 3, "clear": self.below(3) == 0 }),
            _ => json!({ "tool": "sea", "level": -1 - self.below(9) as i32 }),
        }
    }
}

struct Client {
    actor: &'static str,
    dice: Dice,
    /// Or the mirror that it held as it dropped out.
    line: Result<Socket, Mirror>,
    /// The revision at which its draft last went from saved to unsaved.
    drafting_since: Option<u64>,
    events: Vec<&'static str>,
}

impl Client {
    fn socket(&mut self, daemon: &Daemon) -> &mut Socket {
        if let Err(mirror) = &self.line {
            let mut socket = Socket::resume(daemon, mirror);
            if socket.catch_up().seen("snapshot").is_empty() && !socket.seen("delta").is_empty() {
                self.events.push("resume");
            }
            self.line = Ok(socket);
        }
        self.line.as_mut().ok().unwrap()
    }

    fn take_a_turn(&mut self, daemon: &Daemon) {
        let (draft, edit) = (Draft(daemon, self.actor), by(self.actor, self.dice.edit()));
        match self.dice.below(20) {
            0..=1 => drop(daemon.edit(edit).ok()),
            2..=3 => drop(self.socket(daemon).ask(json!({ "type": "edit", "edit": edit }), "answer")),
            4..=8 => drop(self.drafting_since.get_or_insert(draft.edit(edit)["revision"].as_u64().unwrap())),
            9..=10 => {
                let [x, z] = self.dice.spot();
                let brush = json!({ "tool": "sculpt", "at": [x, z], "radius": 2, "draft": self.actor });
                let socket = self.socket(daemon);
                socket.send(json!({ "type": "stroke-begin", "edit": brush }));
                socket.send(json!({ "type": "stroke-move", "points": [[x + 3, z]] }));
                socket.ask(json!({ "type": "stroke-end" }), "answer");
            }
            11..=12 => {
                let action = ["undo", "undo", "redo", "reset"][self.dice.below(4)];
                self.drafting_since = None;
                self.note("draft step", &draft.ask(action, json!({})));
            }
            13..=14 => {
                let path = ["/maps/field/undo", "/maps/field/undo", "/maps/field/redo"][self.dice.below(3)];
                self.note("undo", &daemon.post(path, json!({ "actor": self.actor })));
            }
            15 => self.line = Err(self.socket(daemon).mirror.clone()),
            _ => self.save(draft),
        }
    }

    fn save(&mut self, draft: Draft) {
        let (since, reply) = (self.drafting_since.take(), draft.save());
        if reply.status == 200 {
            let answer = reply.ok();
            let wrote = answer["changed"]["points"] != 0 || answer["changed"]["cells"] != 0;
            let is_over_others = since.is_some_and(|since| answer["revision"].as_u64().unwrap() > since + 1);
            self.events.extend((wrote && is_over_others).then_some("merge"));
        } else {
            reply.refused(409, "overlap");
            self.events.push("conflict");
            assert!(draft.state()["unsaved"].is_object());
            let (action, options) =
                [("save", json!({ "force": true })), ("reload", json!({}))][self.dice.below(2)].clone();
            draft.ask(action, options).ok();
        }
        assert!(draft.state()["unsaved"].is_null());
    }

    fn note(&mut self, event: &'static str, reply: &Reply) {
        if reply.status == 200 {
            return self.events.push(event);
        }
        let problem = reply.json(409);
        assert!(problem["code"] == "overlap" || problem["code"] == "nothing-to-undo", "{problem}");
    }
}

fn gather(daemon: &Daemon, dice: &mut Dice) -> [Client; 5] {
    for name in ["low", "high"] {
        daemon.edit(json!({ "tool": "layer", "action": "add", "name": name })).ok();
    }
    ACTORS.map(|actor| {
        Draft(daemon, actor).edit(dice.edit());
        let dice = Dice(dice.below(usize::MAX) as u64, dice.1);
        Client { actor, dice, line: Ok(daemon.follow()), drafting_since: None, events: Vec::new() }
    })
}

fn edit_by_hand(game: &Game, dice: &mut Dice) {
    if dice.1 == CORNER && dice.below(3) > 0 && game.path("src/maps/field.regions/x1_z1.json").exists() {
        let mut region: Value = serde_json::from_str(&game.region_text("x1_z1")).unwrap();
        if let Some(rows) = region.get_mut("/terrain/height") {
            *rows.as_object_mut().unwrap().values_mut().nth(dice.below(12)).unwrap() =
                json!(format!("{} 0.5 .*254", dice.below(9)));
            return game.put("src/maps/field.regions/x1_z1.json", &format!("{region:#}"));
        }
    }
    game.change(|map| match map.pointer_mut(&format!("/terrain/height/{}", 20 + dice.below(24))) {
        Some(row) if dice.below(3) > 0 => *row = json!(format!(".*30 {} 0.5 .*33", dice.below(9))),
        _ => map["sea"] = json!(-10 - dice.below(90) as i32),
    });
}

/// With no one else at work, saving a draft gives the very ground that it showed.
fn assert_saves_what_it_shows(draft: Draft, middle: i32) {
    let ground = |through: &str| {
        let spots: Vec<_> =
            (0..32 * 32).map(|at| [at % 32, at / 32].map(|it| f64::from(middle + it) - 15.5)).collect();
        let cells = draft.0.post(&format!("/maps/field/query?{through}"), json!({ "points": spots })).ok();
        (cells["points"].clone(), draft.0.read(&format!("props?{through}"))["props"].clone())
    };
    let shown = ground(&format!("draft={}", draft.1));
    draft.ask("save", json!({ "force": true })).ok();
    assert!(shown == ground(""), "{} saved something else than it showed", draft.1);
}

#[test]
fn five_clients_and_a_hand_on_the_file_all_end_with_the_files_values() {
    converge(Game::flat(), 0);
}

#[test]
fn they_do_so_where_four_region_files_meet() {
    converge(Game::across_regions(), CORNER);
}

fn converge(game: Game, middle: i32) {
    let seed = std::env::var("CONVERGENCE_SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut dice = Dice(seed, middle);
    let daemon = &game.start();
    let mut clients = gather(daemon, &mut dice);
    let mut witness = daemon.follow();
    for round in 0..ROUNDS {
        // Every other round they all go at once. The seed then fixes what each does, but not the order.
        if round % 2 == 1 {
            thread::scope(|scope| {
                for client in &mut clients {
                    scope.spawn(|| (0..TURNS_IN_A_ROUND).for_each(|_| client.take_a_turn(daemon)));
                }
            });
        } else {
            for _ in 0..TURNS_IN_A_ROUND * ACTORS.len() {
                clients[dice.below(ACTORS.len())].take_a_turn(daemon);
            }
        }
        witness.assert_mirrors(daemon, &game);
        edit_by_hand(&game, &mut dice);
    }
    witness.assert_mirrors(daemon, &game);
    ACTORS.into_iter().for_each(|actor| assert_saves_what_it_shows(Draft(daemon, actor), middle));

    clients.iter_mut().for_each(|client| client.socket(daemon).assert_mirrors(daemon, &game));
    let reloaded = game.as_if_killed();
    std::fs::remove_dir_all(reloaded.path(".spawnite")).unwrap();
    let fresh = reloaded.start();
    assert!(fresh.heights() == daemon.heights() && fresh.read("check")["ok"] == true);
    let values = if middle == CORNER { by_name } else { values };
    assert_eq!(values(fresh.follow().mirror.map), values(witness.catch_up().mirror.map.clone()));

    let by_hand =
        witness.seen("delta").into_iter().filter(|delta| delta["actor"] == "file").map(|_| "hand edit");
    let mut counts = BTreeMap::<_, usize>::new();
    for event in clients.iter().flat_map(|client| client.events.clone()).chain(by_hand) {
        *counts.entry(event).or_default() += 1;
    }
    println!("seed {seed}: {counts:?}");
    for event in ["conflict", "merge", "undo", "draft step", "resume", "hand edit"] {
        assert!(counts.get(event) >= Some(&3), "too few of {event} in {counts:?}");
    }
}
