//! The surfaces of the sea, and of the lakes and rivers.

use serde_json::{Value, json};
use spawnite_models::{Appearance, Surface};

use super::{colour, faces::add_quad};
use crate::{
    Map,
    grid::{Lattice, Rect},
    progress::checkpoint,
};

const SEA: [u8; 3] = [0x2c, 0x84, 0xac];
const INLAND: [u8; 3] = [0x2d, 0x7c, 0x96];
const OPACITY: f32 = 0.78;

/// One sheet over the whole map.
pub fn sea(map: &Map) -> Appearance {
    let (mut surface, spec) = (Surface::default(), map.grid_spec());
    add_pane(&mut surface, &spec.points(), spec.cells().whole(), [map.sea().0; 4]);
    dressed(surface, "sea", SEA)
}

/// The cells that have water at all four corners. It reaches into the banks, so the ground draws the shore.
pub fn inland(map: &Map) -> Appearance {
    let (mut surface, spec) = (Surface::default(), map.grid_spec());
    let tiles =
        map.water_levels().into_iter().flat_map(|it| it.tiles.iter().map(move |(index, _)| (it, index)));
    for (water, index) in tiles {
        checkpoint();
        let cells = index.rect().intersection(spec.cells().whole());
        for row in cells.rows() {
            let levels_of = |column: usize| {
                let level = |east, south| water.get(column + east, row + south);
                Some([level(0, 0)?, level(0, 1)?, level(1, 1)?, level(1, 0)?])
            };
            let line: Vec<_> = cells.columns().map(levels_of).collect();
            let is_level = |levels: [i32; 4]| levels == [levels[0]; 4];
            let mut left = cells.left;
            for run in line.chunk_by(|one, other| one == other && one.is_some_and(is_level)) {
                if let Some(levels) = run[0] {
                    add_pane(
                        &mut surface,
                        &spec.points(),
                        Rect::new(left..left + run.len(), row..row + 1),
                        levels,
                    );
                }
                left += run.len();
            }
        }
    }
    dressed(surface, "inland water", INLAND)
}

/// `levels` are millimetres, anticlockwise from the north-west corner.
fn add_pane(
    surface: &mut Surface,
    points: &Lattice,
    Rect { left, top, right, bottom }: Rect,
    levels: [i32; 4],
) {
    let places = [(left, top), (left, bottom), (right, bottom), (right, top)];
    let corner = |index: usize| {
        [points.x(places[index].0), levels[index].into(), points.z(places[index].1)].map(|it| it / 1000.0)
    };
    add_quad(surface, std::array::from_fn(corner), None);
}

fn dressed(surface: Surface, name: &str, colour: [u8; 3]) -> Appearance {
    let [red, green, blue] = colour::linear(colour);
    let material: Value = json!({
        "name": name,
        "alphaMode": "BLEND",
        "doubleSided": true,
        "pbrMetallicRoughness": { "baseColorFactor": [red, green, blue, OPACITY], "metallicFactor": 0, "roughnessFactor": 0.2 },
    });
    Appearance::of(surface, material)
}
