//! Whole levels that a model built with nothing but the tools, each with two changes of mind.
//! Its calls are replayed, and the requirements that it wrote judge them.

use serde_json::json;

use super::{assert_sound, briefs::replay};
use crate::{bridge::Bridge, game::Game};

fn build(script: &str, requirements: usize) {
    let game = Game::empty();
    let mut bridge = Bridge::start(&game, "", "builder");
    let stages: Vec<&str> = script.split("\n# Change of mind: ").collect();
    assert_eq!(stages.len(), 3);
    for (index, stage) in stages.into_iter().enumerate() {
        replay(&mut bridge, if index == 0 { stage } else { stage.split_once('\n').unwrap().1 });
        assert_sound(&mut bridge);
    }
    let listed = bridge.call("map_list", json!({ "what": "requirements" })).unwrap();
    assert_eq!(listed.matches(" holds: ").count(), requirements, "{listed}");
}

#[test]
fn a_kilometre_of_valley_with_a_river_a_lake_a_village_and_a_castle() {
    build(include_str!("levels/valley.txt"), 8);
}

#[test]
fn a_rally_stage_in_a_desert_canyon() {
    build(include_str!("levels/rally.txt"), 5);
}

#[test]
fn a_tropical_archipelago_with_a_harbour() {
    build(include_str!("levels/harbour.txt"), 8);
}

#[test]
fn a_symmetric_arena_for_two_teams() {
    build(include_str!("levels/duel.txt"), 6);
}
