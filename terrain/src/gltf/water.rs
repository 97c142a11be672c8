//! The surfaces of the sea, and of the lakes and rivers.

use serde_json::{Value, json};
use spawnite_models::{Appearance, Surface};

use super::{Compiled, colour, faces::add_quad};
use crate::{
    grid::{Lattice, Rect},
    progress::checkpoint,
};

const SEA: [u8; 3] = [0x2c, 0x84, 0xac];
const INLAND: [u8; 3] = [0x2d, 0x7c, 0x96];
const OPACITY: f32 = 0.78;

/// Millimetres at a cell's corners, anticlockwise from the north-west one.
type Levels = [i32; 4];

/// The sea, and all lakes and rivers. A cell has only the higher, or they would flicker or darken each other.
/// Both reach into their banks, so the ground draws the shore.
pub fn surfaces(Compiled { map, chunks, .. }: &Compiled) -> [(&'static str, Appearance); 2] {
    let (spec, sea, water) = (map.grid_spec(), map.sea().0, map.water_levels());
    let (lattice, mut surfaces) = (spec.points(), [Surface::default(), Surface::default()]);
    for chunk in chunks {
        checkpoint();
        let cells = chunk.index.rect().intersection(spec.cells().whole());
        let water = water.filter(|it| it.tiles.has(chunk.index));
        let [is_any_under, is_all_under] = chunk.bounds.map(|[_, y, _]| y < map.sea().metres() as f32);
        if water.is_none() && is_all_under {
            add_pane(&mut surfaces[0], &lattice, cells, [sea; 4]);
        } else if water.is_some() || is_any_under {
            let points = Rect::new(cells.left..cells.right + 1, cells.top..cells.bottom + 1);
            let heights = map.heights(points);
            let is_under =
                |(x, z): (usize, usize)| heights[(z - points.top) * points.width() + x - points.left] < sea;
            add_cells(&mut surfaces, &lattice, cells, |column, row| {
                let corners = [(column, row), (column, row + 1), (column + 1, row + 1), (column + 1, row)];
                let inland = water.and_then(|water| {
                    let [a, b, c, d] = corners.map(|(column, row)| water.get(column, row));
                    Some([a?, b?, c?, d?]).filter(|levels| levels.iter().any(|&level| level > sea))
                });
                inland
                    .map(|levels| (1, levels))
                    .or(corners.into_iter().any(is_under).then_some((0, [sea; 4])))
            });
        }
    }
    let [sea, inland] = surfaces;
    [("sea", sea, SEA), ("inland", inland, INLAND)]
        .map(|(name, it, colour)| (name, dressed(it, name, colour)))
}

/// `over` gives which surface a cell has, and its levels. Level cells are joined along their rows.
fn add_cells(
    surfaces: &mut [Surface],
    points: &Lattice,
    cells: Rect,
    over: impl Fn(usize, usize) -> Option<(usize, Levels)>,
) {
    for row in cells.rows() {
        let (line, mut left) = (Vec::from_iter(cells.columns().map(|column| over(column, row))), cells.left);
        for run in line.chunk_by(|one, other| one == other && one.is_none_or(|(_, it)| it == [it[0]; 4])) {
            if let Some((surface, levels)) = run[0] {
                add_pane(
                    &mut surfaces[surface],
                    points,
                    Rect::new(left..left + run.len(), row..row + 1),
                    levels,
                );
            }
            left += run.len();
        }
    }
}

fn add_pane(
    surface: &mut Surface,
    points: &Lattice,
    Rect { left, top, right, bottom }: Rect,
    levels: Levels,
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
