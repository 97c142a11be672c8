//! Plain stand-ins for the scatter and the shapes, at the renderer's sizes.

use spawnite_protocol::map_file::Family;

use super::unit;
use crate::{features::Section, geometry::Position};

/// A position, a normal and a linear colour.
pub type Vertex = [f32; 9];
type Corner = [f64; 3];
type Colour = [f32; 3];

const BARK: Colour = [0.19, 0.12, 0.08];
const LEAVES: Colour = [0.11, 0.32, 0.06];
const NEEDLES: Colour = [0.04, 0.17, 0.08];
const STONE: Colour = [0.28, 0.3, 0.28];
const BLADES: Colour = [0.2, 0.42, 0.06];
const SNOW: Colour = [0.8, 0.85, 0.9];
const STRAW: Colour = [0.45, 0.36, 0.13];
const CLAY: Colour = [0.72, 0.65, 0.54];

/// The built-in kind that stands in for a game's own.
pub fn usual_kind(family: Family) -> &'static str {
    ["treeRound", "bushRound", "rockBoulder", "grassTuft"][family as usize]
}

/// Flat-shaded triangles. None for a marker, which is a place and no more.
pub fn solid(kind: &str) -> Option<Vec<Vertex>> {
    let half_diagonal = std::f64::consts::FRAC_1_SQRT_2;
    Some(match kind {
        "treeRound" => [
            lathe(5, &[(0.4, -0.5), (0.22, 3.2)], BARK),
            lathe(7, &[(0.0, 2.6), (2.0, 3.1), (2.8, 4.3), (2.2, 5.9), (1.1, 7.0), (0.0, 7.3)], LEAVES),
        ]
        .concat(),
        "treeTall" => [
            lathe(5, &[(0.34, -0.5), (0.2, 1.8)], BARK),
            lathe(
                7,
                &[(0.0, 1.6), (2.2, 1.6), (1.0, 3.8), (1.6, 3.7), (0.5, 5.8), (1.0, 5.7), (0.0, 8.4)],
                NEEDLES,
            ),
        ]
        .concat(),
        "treeSnowy" => [
            lathe(5, &[(0.34, -0.5), (0.2, 1.8)], BARK),
            lathe(7, &[(0.0, 1.6), (2.2, 1.6), (1.0, 3.8)], NEEDLES),
            lathe(7, &[(1.0, 3.8), (1.6, 3.7), (0.5, 5.8), (1.0, 5.7), (0.0, 8.4)], SNOW),
        ]
        .concat(),
        "treePalm" => [
            lathe(5, &[(0.26, -0.5), (0.15, 7.2)], BARK),
            lathe(7, &[(0.0, 7.2), (2.8, 6.4), (1.6, 7.7), (0.0, 8.0)], LEAVES),
        ]
        .concat(),
        "treeDead" => lathe(5, &[(0.32, -0.5), (0.18, 3.0), (0.0, 5.5)], BARK),
        "cactus" => lathe(6, &[(0.25, -0.3), (0.28, 3.2), (0.0, 3.5)], NEEDLES),
        "bushDry" => lathe(6, &[(0.3, -0.1), (0.8, 0.4), (0.0, 0.8)], STRAW),
        "reeds" => lathe(5, &[(0.3, -0.1), (0.55, 1.3), (0.0, 1.7)], BLADES),
        "flowers" => lathe(4, &[(0.08, -0.05), (0.2, 0.33), (0.0, 0.4)], STRAW),
        // Turned upright, and then laid along x.
        "log" => (lathe(7, &[(0.0, -1.8), (0.35, -1.8), (0.32, 1.8), (0.0, 1.8)], BARK).into_iter())
            .map(|[x, y, z, right, up, forward, red, green, blue]| {
                [y, 0.2 - x, z, up, -right, forward, red, green, blue]
            })
            .collect(),
        "bushRound" => lathe(6, &[(0.7, -0.1), (1.05, 0.4), (0.65, 1.0), (0.0, 1.25)], LEAVES),
        "rockBoulder" => lathe(5, &[(0.9, -0.5), (1.1, 0.15), (0.95, 0.8), (0.5, 1.25), (0.0, 1.3)], STONE),
        "rockFlat" => lathe(6, &[(1.1, -0.4), (1.2, 0.12), (0.95, 0.4), (0.0, 0.42)], STONE),
        "grassTuft" => lathe(3, &[(0.16, -0.05), (0.0, 0.55)], BLADES),
        "box" => lathe(4, &[(0.0, 0.0), (half_diagonal, 0.0), (half_diagonal, 1.0), (0.0, 1.0)], CLAY),
        "cylinder" => lathe(24, &[(0.0, 0.0), (0.5, 0.0), (0.5, 1.0), (0.0, 1.0)], CLAY),
        "cone" => lathe(24, &[(0.0, 0.0), (0.5, 0.0), (0.0, 1.0)], CLAY),
        "sphere" => {
            let ring = |step: u8| libm::sincos(f64::from(step) * std::f64::consts::PI / 12.0);
            lathe(
                24,
                &(0..=12)
                    .map(ring)
                    .map(|(sine, cosine)| (sine / 2.0, (1.0 - cosine) / 2.0))
                    .collect::<Vec<_>>(),
                CLAY,
            )
        }
        "ramp" => {
            let [north_west, north_east, south_east, south_west] =
                [[-0.5, 0.0, -0.5], [0.5, 0.0, -0.5], [0.5, 0.0, 0.5], [-0.5, 0.0, 0.5]];
            let (top_west, top_east) = ([-0.5, 1.0, -0.5], [0.5, 1.0, -0.5]);
            let faces = [
                [south_west, south_east, top_east, top_west],
                [north_east, north_west, top_west, top_east],
                [north_west, north_east, south_east, south_west],
                [south_east, north_east, top_east, top_east],
                [north_west, south_west, top_west, top_west],
            ];
            faces.into_iter().flat_map(|face| quad(face, CLAY)).collect()
        }
        "fence" => {
            let rails = [0.3, 0.6, 0.9].map(|low| block([-1.0, low, -0.03], [1.0, low + 0.12, 0.03], BARK));
            let stiles = [-0.37, 0.3].map(|west| block([west, 0.0, -0.06], [west + 0.07, 1.1, 0.06], BARK));
            [rails.concat(), stiles.concat()].concat()
        }
        "fencePost" => block([-0.08, -0.4, -0.08], [0.08, 1.25, 0.08], BARK),
        "wall" => block([-1.0, -0.4, -0.25], [1.0, 1.2, 0.25], STONE),
        "wallPost" => block([-0.36, -0.5, -0.36], [0.36, 1.5, 0.36], STONE),
        _ => return None,
    })
}

/// A deck with a parapet on each side, over some sections of a road.
pub fn bridge(sections: &[Section]) -> Vec<Vertex> {
    let ring = |index: usize| {
        let (own, last) = (sections[index], sections.len() - 1);
        let ahead = sections[(index + 1).min(last)].at - sections[index.saturating_sub(1)].at;
        let right = Position { x: -ahead.z, z: ahead.x } * (1.0 / ahead.length().max(1.0));
        let (inner, outer) = (own.half_width, own.half_width + 250.0);
        // Millimetres to the right and up, clockwise as one looks along the road.
        let half = [(inner, 50.0), (inner, 900.0), (outer, 900.0), (outer, -500.0)];
        let outline = half.into_iter().chain(half.into_iter().rev().map(|(aside, up)| (-aside, up)));
        let corner = move |(aside, up): (f64, f64)| {
            let at = own.at + right * aside;
            [at.x, own.level - aside * own.tilt + up, at.z].map(|millimetres| millimetres / 1000.0)
        };
        outline.map(corner).collect::<Vec<Corner>>()
    };
    let rings: Vec<Vec<Corner>> = (0..sections.len()).map(ring).collect();
    let faces = rings.windows(2).flat_map(|pair| {
        (0..8).map(|side| [pair[0][side], pair[0][(side + 1) % 8], pair[1][(side + 1) % 8], pair[1][side]])
    });
    faces.flat_map(|face| quad(face, STONE)).collect()
}

fn block(least: Corner, most: Corner, colour: Colour) -> Vec<Vertex> {
    let corner = |bits: usize| [0, 1, 2].map(|axis| [least, most][bits >> axis & 1][axis]);
    let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    faces.into_iter().flat_map(|face| quad(face.map(corner), colour)).collect()
}

/// Turns an outline of radii and heights, lowest first, about the upright.
fn lathe(sides: u8, outline: &[(f64, f64)], colour: Colour) -> Vec<Vertex> {
    let corner = |(radius, height): (f64, f64), side: u8| {
        let (sine, cosine) =
            libm::sincos((f64::from(side % sides) + 0.5) * std::f64::consts::TAU / f64::from(sides));
        [radius * sine, height, radius * cosine]
    };
    let face = |pair: &[(f64, f64)], side| {
        [corner(pair[0], side), corner(pair[0], side + 1), corner(pair[1], side + 1), corner(pair[1], side)]
    };
    outline
        .windows(2)
        .flat_map(|pair| (0..sides).flat_map(move |side| quad(face(pair, side), colour)))
        .collect()
}

/// Its corners go anticlockwise seen from outside. A half with no area is left out.
fn quad([a, b, c, d]: [Corner; 4], [red, green, blue]: Colour) -> impl Iterator<Item = Vertex> {
    [[a, b, c], [a, c, d]].into_iter().flat_map(move |corners| {
        let [one, other] =
            [1, 2].map(|to| std::array::from_fn::<_, 3, _>(|axis| corners[to][axis] - corners[0][axis]));
        let cross = [0, 1, 2].map(|axis| {
            one[(axis + 1) % 3] * other[(axis + 2) % 3] - one[(axis + 2) % 3] * other[(axis + 1) % 3]
        });
        let normal = cross.iter().any(|part| part.abs() > 1e-9).then(|| unit(cross));
        corners.into_iter().filter_map(move |[x, y, z]| {
            normal.map(|[right, up, forward]| {
                [x as f32, y as f32, z as f32, right, up, forward, red, green, blue]
            })
        })
    })
}
