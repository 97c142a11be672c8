//! A chunk's scatter, as the attributes of EXT_mesh_gpu_instancing.

use spawnite_protocol::map_file::Family;

use super::{Part, Piece, float_bytes, turn};
use crate::{Map, grid::TileIndex, scatter::Plant};

const BYTES_PER_INSTANCE: usize = size_of::<[f32; 3 + 4 + 3]>();

/// For each of the map's kinds: translations, rotations and scales.
pub struct Instances(pub Vec<[Part; 3]>);

impl Instances {
    /// Keeps their bytes if those fit in `room`.
    pub fn of(map: &Map, index: TileIndex, room: usize) -> Self {
        let plants = map.standing(index, &Family::ALL);
        let is_kept = plants.len() * BYTES_PER_INSTANCE <= room;
        let parts = |(kind, family): (usize, Family)| {
            [translations, rotations, scales].map(|attribute| {
                let make = move |map: &Map| attribute(&of_kind(&map.standing(index, &[family]), kind));
                Part::new(attribute(&of_kind(&plants, kind)), is_kept, make)
            })
        };
        Self(
            map.evaluator
                .scatter
                .planting
                .kinds
                .iter()
                .map(|kind| kind.family)
                .enumerate()
                .map(parts)
                .collect(),
        )
    }

    pub fn count(&self, kind: usize) -> usize {
        self.0[kind][0].length() / size_of::<[f32; 3]>()
    }

    /// The translation, the rotation and the scale of each of a kind.
    pub fn poses(
        &self,
        map: &Map,
        kind: usize,
    ) -> impl Iterator<Item = ([f32; 3], [f32; 4], [f32; 3])> + use<> {
        let [translations, rotations, scales] = self.0[kind].clone().map(|part| part.into_piece(map));
        (0..self.count(kind)).map(move |at| (row(&translations, at), row(&rotations, at), row(&scales, at)))
    }
}

fn row<const N: usize>(floats: &[u8], number: usize) -> [f32; N] {
    std::array::from_fn(|part| f32::from_le_bytes(floats.as_chunks().0[number * N + part]))
}

fn of_kind(plants: &[Plant], kind: usize) -> Vec<&Plant> {
    plants.iter().filter(|plant| usize::from(plant.kind) == kind).collect()
}

fn translations(plants: &[&Plant]) -> Piece {
    let place = |plant: &&Plant| {
        [plant.position.x, plant.height.into(), plant.position.z].map(|it| (it / 1000.0) as f32)
    };
    float_bytes(&plants.iter().map(place).collect::<Vec<_>>())
}

fn rotations(plants: &[&Plant]) -> Piece {
    float_bytes(&plants.iter().map(|plant| rotation(plant)).collect::<Vec<_>>())
}

/// As a quaternion.
fn rotation(plant: &Plant) -> [f32; 4] {
    if (plant.pitch, plant.roll) == (0, 0) {
        return turn(plant.yaw.into());
    }
    let [(sy, cy), (sx, cx), (sz, cz)] = [f64::from(plant.yaw), plant.pitch.into(), plant.roll.into()]
        .map(|degrees| libm::sincos(degrees.to_radians() / 2.0));
    [
        sx * cy * cz + cx * sy * sz,
        cx * sy * cz - sx * cy * sz,
        cx * cy * sz - sx * sy * cz,
        cx * cy * cz + sx * sy * sz,
    ]
    .map(|part| part as f32)
}

fn scales(plants: &[&Plant]) -> Piece {
    float_bytes(&plants.iter().map(|plant| [plant.scale as f32 / 1000.0; 3]).collect::<Vec<_>>())
}
