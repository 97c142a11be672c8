//! Edits, drafts, undo, git, renames, resizes, kills and idle closing in a seeded order. Every edit raises a
//! point of its own, so after each step the ground shows exactly which of them are there.

use std::{
    collections::{BTreeMap, BTreeSet},
    thread,
    time::Duration,
};

use serde_json::{Value, json};

use crate::rig::{CORNER, Daemon, Game, Reply, eventually, raise, with};

type Point = (i32, i32);

const BRANCHES: [&str; 2] = ["main", "other"];
const STEPS: usize = 70;

/// What a branch must hold.
#[derive(Clone, Default)]
struct Expected {
    raised: BTreeSet<Point>,
    undone: BTreeSet<Point>,
    /// Each draft's unsaved points, oldest first.
    drafts: BTreeMap<&'static str, Vec<Point>>,
}

struct Run {
    daemon: Option<Daemon>,
    game: Game,
    /// Of the map, in x and z.
    middle: i32,
    random: u64,
    used: BTreeSet<Point>,
    branches: [Expected; 2],
    done: Vec<&'static str>,
}

impl Run {
    fn new(seed: u64) -> Self {
        let (game, middle) = if seed % 5 < 3 { (Game::flat(), 0) } else { (Game::across_regions(), CORNER) };
        game.commit();
        assert!(game.command("git install").output().unwrap().status.success());
        game.commit();
        game.git("branch other");
        let (used, branches, done) = Default::default();
        let mut run = Self { daemon: None, game, middle, random: seed, used, branches, done };
        run.start();
        run
    }

    fn start(&mut self) {
        self.daemon = None;
        self.daemon = Some(Daemon::start(&self.game, self.game.command("start --game . --idle-close 1")));
    }

    fn below(&mut self, bound: u64) -> usize {
        self.random = self.random.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        ((self.random >> 33) % bound) as usize
    }

    /// Mostly near the centre, so that some resizes fit and some do not.
    fn fresh_point(&mut self) -> Point {
        loop {
            let reach = if self.below(12) == 0 { 30 } else { 14 };
            let point = [(); 2].map(|()| self.middle + self.below(2 * reach) as i32 - reach as i32).into();
            if self.used.insert(point) {
                return point;
            }
        }
    }

    fn map(&self) -> &'static str {
        if self.game.map_path("field").exists() { "field" } else { "vale" }
    }

    fn branch(&self) -> usize {
        usize::from(self.game.git("branch --show-current").trim() == BRANCHES[1])
    }

    fn here(&mut self) -> &mut Expected {
        let branch = self.branch();
        &mut self.branches[branch]
    }

    fn daemon(&self) -> &Daemon {
        self.daemon.as_ref().unwrap()
    }

    /// None for a refusal.
    fn post(&self, map: &str, path: &str, body: Value) -> Option<Value> {
        answer(self.daemon().post(&format!("/maps/{map}/{path}"), body))
    }

    fn commit(&self) {
        self.game.git("add -A");
        self.game.try_git("commit -q -m step");
    }

    /// Sends an edit while git runs. Gives whether git succeeded, and the point if the edit did.
    fn race(&mut self, line: &str) -> (bool, Option<Point>) {
        let (point, delay, map) = (self.fresh_point(), self.below(40) as u64, self.map());
        thread::scope(|scope| {
            let git = scope.spawn(|| self.game.try_git(line).status.success());
            thread::sleep(Duration::from_millis(delay));
            let edited = self.post(map, "terrain", raise(point.0, point.1)).map(|_| point);
            (git.join().unwrap(), edited)
        })
    }

    /// The name of the step, unless it was refused.
    fn step(&mut self) -> Option<&'static str> {
        let (map, who) = (self.map(), ["ana", "bo"][self.below(2)]);
        Some(match self.below(24) {
            0..=3 => {
                let (x, z) = self.fresh_point();
                self.post(map, "terrain", with(raise(x, z), json!({ "actor": format!("{who}-direct") })))?;
                self.here().raised.insert((x, z));
                "edit"
            }
            4..=8 => {
                let (x, z) = self.fresh_point();
                self.post(map, "terrain", with(raise(x, z), json!({ "draft": who })))?;
                self.here().drafts.entry(who).or_default().push((x, z));
                "draft"
            }
            9 => {
                self.here().drafts.get_mut(who)?.pop()?;
                self.post(map, &format!("drafts/{who}/undo"), json!({})).unwrap();
                "undo in a draft"
            }
            10 => {
                self.post(map, &format!("drafts/{who}/save"), json!({ "force": true }))?;
                let saved = self.here().drafts.remove(who);
                self.here().raised.extend(saved.into_iter().flatten());
                "save"
            }
            11 | 12 => {
                let undone = self.post(map, "undo", json!({ "actor": format!("{who}-direct") }))?;
                let [x, z] = [0, 1].map(|axis| undone["changed"]["bounds"][0][axis].as_f64());
                self.here().undone.insert((x? as i32, z? as i32));
                "undo"
            }
            13 | 14 => {
                self.commit();
                let (_, edited) = self.race(&format!("switch -q {}", BRANCHES[1 - self.branch()]));
                self.here().raised.extend(edited);
                "switch"
            }
            15 | 16 => return self.merge(),
            17 => {
                self.game.git("add -A");
                self.game.git("diff --cached --name-status --no-renames").starts_with('M').then_some(())?;
                let (is_stashed, edited) = self.race("stash -q");
                self.here().raised.extend(edited);
                is_stashed.then_some(())?;
                self.commit();
                self.game.git("stash pop -q");
                "stash"
            }
            18 => {
                self.commit();
                while !self.game.try_git("clean -fdxq").status.success() {}
                "clean"
            }
            19 => {
                let name = json!({ "name": if map == "field" { "vale" } else { "field" } }).to_string();
                answer(self.daemon().request("PATCH", &format!("/maps/{map}"), &[], &name))?;
                self.commit();
                "rename"
            }
            20 | 21 => {
                // Committed alone, so that a stash never has to merge two sizes.
                let size = [32, 64, 80][self.below(3)];
                self.post(map, "terrain", json!({ "tool": "resize", "size": size }))?;
                self.commit();
                "resize"
            }
            22 => {
                let log = self.game.path(&format!(".spawnite/history/{map}/history.sqlite-wal"));
                eventually("the map is closed", || !log.exists());
                "idle"
            }
            _ => {
                self.start();
                "kill"
            }
        })
    }

    fn merge(&mut self) -> Option<&'static str> {
        self.commit();
        let (other, map) = (1 - self.branch(), self.map());
        // The model follows a rename, or a smaller size, only on the branch that made it.
        let theirs = self.game.try_git(&format!("show {}:src/maps/{map}.json", BRANCHES[other])).stdout;
        (serde_json::from_slice::<Value>(&theirs).ok()?["size"] == self.game.json(map)["size"])
            .then_some(())?;
        let (is_merged, edited) = self.race(&format!("merge -q --no-edit {}", BRANCHES[other]));
        if self.game.path(".git/MERGE_HEAD").exists() {
            self.game.git("reset -q --hard");
            return None;
        }
        self.here().raised.extend(edited);
        let Expected { raised, undone, .. } = is_merged.then(|| self.branches[other].clone())?;
        self.here().raised.extend(raised);
        self.here().undone.extend(undone);
        Some("merge")
    }

    fn raised(&self, query: &str) -> BTreeSet<Point> {
        let export = self.daemon().get(&format!("/maps/{}/export/r32{query}", self.map()));
        assert_eq!(export.status, 200, "after {:?}: {}", self.done, export.text());
        let heights: Vec<f32> =
            export.body.chunks(4).map(|it| f32::from_le_bytes(it.try_into().unwrap())).collect();
        assert!(heights.iter().all(|height| [0.0, 1.0].contains(height)), "after {:?}", self.done);
        let side = heights.len().isqrt() as i32;
        let points = (0..side * side).filter(|&index| heights[index as usize] == 1.0);
        points
            .map(|index| (self.middle + index % side - side / 2, self.middle + index / side - side / 2))
            .collect()
    }

    fn check(&mut self) {
        let Expected { raised, undone, drafts } = self.here().clone();
        let committed = &raised - &undone;
        self.daemon().get(&format!("/maps/{}/check", self.map())).ok();
        assert_eq!(self.raised(""), committed, "after {:?}", self.done);
        for (name, points) in drafts {
            let expected = committed.iter().copied().chain(points).collect();
            assert_eq!(self.raised(&format!("?draft={name}")), expected, "{name}, after {:?}", self.done);
        }
    }
}

fn answer(reply: Reply) -> Option<Value> {
    assert!(reply.status < 500, "{}", reply.text());
    (reply.status == 200).then(|| reply.ok())
}

#[test]
fn every_answered_edit_and_every_draft_is_there_after_any_mix_of_steps() {
    let seeds: u64 = std::env::var("SPAWNITE_SEEDS").map_or(5, |seeds| seeds.parse().unwrap());
    let run = |seed| {
        let mut run = Run::new(seed);
        for _ in 0..STEPS {
            let step = run.step();
            run.done.push(step.unwrap_or("refused"));
            run.check();
        }
        std::mem::take(&mut run.done)
    };
    // Most of a run is waiting, so five go at once. Two of those have region files.
    let done: BTreeSet<&str> = thread::scope(|scope| {
        let lane = |lane| scope.spawn(move || (lane..seeds).step_by(5).flat_map(run).collect::<Vec<_>>());
        [0, 1, 2, 3, 4].map(lane).into_iter().flat_map(|lane| lane.join().unwrap()).collect()
    });
    assert_eq!(done.len(), 14, "not every kind of step was taken: {done:?}");
}
