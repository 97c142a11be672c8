//! A bridge: a timber deck and rails on stone piers, at the renderer's sizes. All lengths are metres.

use serde_json::json;
use spawnite_models::{Appearance, Surface};

use super::{
    colour,
    faces::{Corner, add_quad},
};
use crate::{
    Map,
    features::Section,
    geometry::{Position, mix},
    noise::{fraction, hash},
};

const PLANK: [u8; 3] = [0xa5, 0x83, 0x5b];
const RAIL: [u8; 3] = [0x86, 0x61, 0x3f];
const GIRDER: [u8; 3] = [0x54, 0x40, 0x2e];
const STONE: [u8; 3] = [0x9b, 0x97, 0x8d];
/// The ground under a deck's ends is at the road's own height, and would flicker through it.
const LIFT: f64 = 0.05;
const DECK_DEPTH: f64 = 0.55;
const RAIL_HEIGHT: f64 = 1.05;
const RAIL_WIDTH: f64 = 0.16;
/// Between posts, and between piers.
const BAY: f64 = 2.0;
const PIER_GAP: f64 = 11.0;
const MOST_BAYS: usize = 400;
const PLANKS_A_BAY: usize = 5;

/// Lower left, lower right, upper right and upper left.
type End = [Corner; 4];

/// A cross-section of the deck.
#[derive(Clone, Copy)]
struct Station {
    middle: Corner,
    heading: Position,
    half_width: f64,
    tilt: f64,
}

impl Station {
    /// At a share of the way along some sections.
    fn along(sections: &[Section], share: f64) -> Self {
        let place = share * (sections.len() - 1) as f64;
        let first = (place as usize).min(sections.len() - 2);
        let (from, to) = (sections[first], sections[first + 1]);
        let between = |part: fn(Section) -> f64| mix(part(from), part(to), place - first as f64);
        let middle = [between(|it| it.at.x), between(|it| it.level) + LIFT * 1000.0, between(|it| it.at.z)];
        Self {
            middle: middle.map(|millimetres| millimetres / 1000.0),
            heading: (to.at - from.at) * (1.0 / (to.at - from.at).length().max(1.0)),
            half_width: between(|it| it.half_width) / 1000.0,
            tilt: between(|it| it.tilt),
        }
    }

    fn point(self, right: f64, up: f64, ahead: f64) -> Corner {
        let ([x, y, z], Position { x: east, z: south }) = (self.middle, self.heading);
        [x - south * right + east * ahead, y - self.tilt * right + up, z + east * right + south * ahead]
    }

    fn end(self, [left, right]: [f64; 2], [low, high]: [f64; 2], ahead: f64) -> End {
        [(left, low), (right, low), (right, high), (left, high)]
            .map(|(aside, up)| self.point(aside, up, ahead))
    }

    /// Across the deck, to `beyond` its edges.
    fn slab(self, beyond: f64, heights: [f64; 2], ahead: f64) -> End {
        let half = (self.half_width + beyond).max(self.half_width / 2.0);
        self.end([-half, half], heights, ahead)
    }

    /// On the left edge, which is side -1, or on the right.
    fn beam(self, side: f64, width: f64, heights: [f64; 2], ahead: f64) -> End {
        let middle = side * (self.half_width - RAIL_WIDTH / 2.0);
        self.end([middle - width / 2.0, middle + width / 2.0], heights, ahead)
    }
}

/// Over two sections or more of the road of some name.
pub fn bridge(map: &Map, road: &str, sections: &[Section]) -> Appearance {
    let length: f64 = sections.windows(2).map(|pair| (pair[1].at - pair[0].at).length() / 1000.0).sum();
    let bays = ((length / BAY).round() as usize).clamp(1, MOST_BAYS);
    let station = |bay: f64| Station::along(sections, bay / bays as f64);
    let mut surface = Surface::default();
    for bay in (0..bays).map(|bay| bay as f64) {
        for plank in 0..PLANKS_A_BAY {
            let ends = [0.03, 0.97].map(|share| station(bay + (plank as f64 + share) / PLANKS_A_BAY as f64));
            add_block(&mut surface, ends.map(|it| it.slab(0.12, [-0.1, 0.0], 0.0)), PLANK);
        }
        let ends = [station(bay), station(bay + 1.0)];
        add_block(&mut surface, ends.map(|it| it.slab(-0.1, [-DECK_DEPTH, -0.03], 0.0)), GIRDER);
    }
    for side in [-1.0, 1.0] {
        let posts: Vec<Station> = (0..=bays).map(|post| station(post as f64)).collect();
        let is_open = |it: &Station| meets_another_road(map, road, it.point(side * it.half_width, 0.0, 0.0));
        posts.split(is_open).filter(|run| run.len() > 1).for_each(|run| add_rail(&mut surface, run, side));
    }
    let gaps = (bays as f64 * BAY / PIER_GAP).round().max(1.0);
    for pier in 0..=gaps as usize {
        add_pier(&mut surface, map, station((pier as f64 * bays as f64 / gaps).round()));
    }
    Appearance::of(
        surface,
        json!({ "name": "bridge", "pbrMetallicRoughness": { "metallicFactor": 0, "roughnessFactor": 0.9 } }),
    )
}

fn position_of([x, _, z]: Corner) -> Position {
    Position { x, z } * 1000.0
}

fn meets_another_road(map: &Map, road: &str, edge: Corner) -> bool {
    let others = map.fit().into_iter().flat_map(|fit| fit.roads()).filter(|(it, _)| it.layout.name != road);
    others
        .filter_map(|(it, _)| it.level_at(position_of(edge), 0.0))
        .any(|level| (level / 1000.0 - edge[1]).abs() < 1.0)
}

fn add_rail(surface: &mut Surface, posts: &[Station], side: f64) {
    for post in posts {
        let heights = [-DECK_DEPTH - 0.1, RAIL_HEIGHT + 0.12];
        add_block(surface, [-0.1, 0.1].map(|ahead| post.beam(side, 0.2, heights, ahead)), RAIL);
    }
    for pair in posts.windows(2) {
        for (width, heights) in [(RAIL_WIDTH, [RAIL_HEIGHT - 0.1, RAIL_HEIGHT]), (0.07, [0.45, 0.57])] {
            add_block(surface, [pair[0], pair[1]].map(|it| it.beam(side, width, heights, 0.0)), RAIL);
        }
    }
}

/// From under the deck to 2 m into the ground.
fn add_pier(surface: &mut Surface, map: &Map, at: Station) {
    let ground = |side: f64| map.height_at(position_of(at.point(side * at.half_width, 0.0, 0.0))) / 1000.0;
    let foot = [-1.0, 0.0, 1.0].map(ground).into_iter().fold(at.middle[1], f64::min) - 2.0;
    add_block(
        surface,
        [-0.6, 0.6].map(|ahead| at.slab(0.0, [foot - at.middle[1], -DECK_DEPTH / 2.0], ahead)),
        STONE,
    );
}

/// Each is a little lighter or darker than the last.
fn add_block(surface: &mut Surface, ends: [End; 2], colour: [u8; 3]) {
    let shade = mix(0.82, 1.12, fraction(hash(0, surface.points.len() as i64, 0))) as f32;
    let colour = colour::linear(colour).map(|part| part * shade);
    for face in [[0, 1, 2, 3], [5, 4, 7, 6], [3, 2, 6, 7], [4, 5, 1, 0], [1, 5, 6, 2], [4, 0, 3, 7]] {
        add_quad(surface, face.map(|corner| ends.as_flattened()[corner]), Some(colour));
    }
}
