//! What each file of a build's ground holds.

use std::collections::BTreeMap;

use spawnite_protocol::{
    map_file::Family,
    socket::{GroundChannel, GroundHeader},
};

use super::{
    super::{level::Level, water},
    area::{PART, cells_of},
    packing,
};
use crate::{
    Map,
    grid::{Rect, TILE},
    scatter::Plant,
};

/// One sort of part, with its level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Ground(u8),
    Forest(u8),
    Scatter(u8),
    Waters,
}

impl Layer {
    pub fn channel_and_level(self) -> (&'static str, u8) {
        match self {
            Self::Ground(level) => ("ground", level),
            Self::Forest(level) => ("forest", level),
            Self::Scatter(level) => ("scatter", level),
            Self::Waters => ("waters", 0),
        }
    }

    /// Cells along a side of each part.
    pub fn side(self) -> usize {
        if self == Self::Waters { 4 * PART } else { PART << self.channel_and_level().1 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Part {
    pub layer: Layer,
    /// Its row, and its column.
    pub place: (usize, usize),
}

impl Part {
    /// None if there is nothing on it. The waters' files are made together, by [`waters`].
    pub fn file(self, map: &Map) -> Option<Vec<u8>> {
        let cells = cells_of(self.place, self.layer.side(), map.grid_spec().cell_count());
        let bytes = match self.layer {
            Layer::Ground(level) => Some(ground(map, level, cells)),
            Layer::Forest(level) => forest(map, level, cells),
            Layer::Scatter(level) => scatter(map, level, cells),
            Layer::Waters => None,
        };
        bytes.as_deref().map(packing::gzip)
    }
}

fn samples_of(cells: Rect, level: u8) -> Rect {
    let [left, top, right, bottom] =
        [cells.left, cells.top, cells.right, cells.bottom].map(|it| it.div_ceil(1 << level));
    Rect { left, top, right, bottom }
}

/// What the ground channel would send, without its header.
fn sent(map: &Map, channel: GroundChannel, level: u8, rect: Rect) -> Vec<u8> {
    Level { channel, level }.encode(map, rect).split_off(GroundHeader::BYTES)
}

fn millimetres(metres: &[u8]) -> impl Iterator<Item = i32> {
    metres.as_chunks().0.iter().map(|&it| (f64::from(f32::from_le_bytes(it)) * 1000.0).round() as i32)
}

fn ground(map: &Map, level: u8, cells: Rect) -> Vec<u8> {
    let samples = samples_of(cells, level);
    let points = Rect { right: samples.right + 1, bottom: samples.bottom + 1, ..samples };
    let heights = match level {
        0 => map.heights(points),
        _ => millimetres(&sent(map, GroundChannel::Heights, level, points)).collect(),
    };
    [packing::heights(&heights, points.width()), sent(map, GroundChannel::Materials, level, samples)].concat()
}

fn forest(map: &Map, level: u8, cells: Rect) -> Option<Vec<u8>> {
    let texels = sent(map, GroundChannel::Forest, level, samples_of(cells, level));
    texels.iter().any(|&byte| byte != 0).then_some(texels)
}

fn scatter(map: &Map, level: u8, cells: Rect) -> Option<Vec<u8>> {
    let kinds = &map.evaluator.scatter.planting.kinds;
    let is_kept = |kind: usize| level == 0 || kinds[kind].shows_from_afar();
    let mut families = Family::ALL.to_vec();
    families.retain(|&family| (0..kinds.len()).any(|kind| kinds[kind].family == family && is_kept(kind)));
    let (across, mut rows) = ((PART << level) / TILE, Vec::<[i64; 9]>::new());
    for index in cells.tiles() {
        let tile = (index.row % across * across + index.column % across) as i64;
        for Plant { position, height, yaw, pitch, roll, scale, kind } in map.standing(index, &families) {
            let [x, y, z] = [position.x as i64, height.into(), position.z as i64];
            let row = [tile, kind.into(), x, y, z, yaw.into(), scale.into(), pitch.into(), roll.into()];
            rows.extend(is_kept(kind.into()).then_some(row));
        }
    }
    packing::table(&rows)
}

/// Each part that has a lake or a river on it, with its file.
pub fn waters(map: &Map) -> impl Iterator<Item = (Part, Vec<u8>)> {
    let (side, mut parts) = (Layer::Waters.side(), BTreeMap::<_, Vec<[i64; 8]>>::new());
    for frame in water::frames(None, map) {
        for pane in frame[GroundHeader::BYTES..].as_chunks::<24>().0 {
            let cells = pane[..8].as_chunks().0.iter().map(|&it| i32::from(u16::from_le_bytes(it)));
            let mut row = [0; 8];
            row.iter_mut().zip(cells.chain(millimetres(&pane[8..]))).for_each(|(to, it)| *to = it.into());
            parts.entry((row[1] as usize / side, row[0] as usize / side)).or_default().push(row);
        }
    }
    parts.into_iter().filter_map(|(place, rows)| {
        Some((Part { layer: Layer::Waters, place }, packing::gzip(&packing::table(&rows)?)))
    })
}
