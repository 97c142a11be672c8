//! One region's samples, with all that is needed to read them alone.

use std::collections::BTreeMap;

use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::{
    Tag,
    id::{RegionId, SIDE, overlap},
};
use crate::{
    Map,
    document::{Channel, Grids},
    geometry::Position,
    grid::{Grid, GridSize, GridSpec, Rect},
};

pub const SIZE: GridSize = GridSize { columns: SIDE, rows: SIDE };
/// Points along a side that stand for its base.
const BASE_POINTS: usize = 16;

#[derive(Clone)]
pub struct Region {
    /// Its north-west point, in whole millimetres.
    pub corner: Position,
    pub cell: f64,
    /// A hash of the base that its heights were made on. Git may bring another under it with no conflict.
    pub base: Option<u64>,
    /// No part of its contents.
    pub tag: Option<Tag>,
    /// The materials that its own paint names, in order of their names, each with its count of samples.
    pub palette: Vec<(String, usize)>,
    pub grids: BTreeMap<Channel, Grid>,
}

/// None over an image, whose every save moves the ground on purpose.
pub fn base_under(map: &Map, id: RegionId) -> Option<u64> {
    let (spec, base) =
        (map.document.block_spec, map.evaluator.old_base.as_ref().unwrap_or(&map.evaluator.base));
    (base.image_span().is_none() && map.document.heightmap.is_none()).then(|| {
        let step = spec.points().step * (SIDE / BASE_POINTS) as f64;
        let heights = base.over_square(id.corner(spec).rounded(), step, BASE_POINTS);
        xxh3_64(&Vec::from_iter(heights.into_iter().flat_map(i32::to_le_bytes)))
    })
}

impl Region {
    /// A map's samples from a column and a row on, with no base yet.
    pub fn cut(map: &Map, start: [i64; 2], corner: Position) -> Self {
        let cut = |(&channel, whole): (&Channel, &Grid)| {
            let ((on_map, own), mut grid) = (overlap(start, whole.size()), Grid::new(SIZE));
            grid.blit(own, whole, (on_map.left, on_map.top));
            (!grid.tiles.is_empty()).then_some((channel, grid))
        };
        let (cell, grids) = (map.document.block_spec.cell(), map.grids.iter().filter_map(cut).collect());
        Self { corner: corner.rounded(), cell, base: None, tag: None, palette: Vec::new(), grids }
            .painted_with(&map.document.terrain.palette)
    }

    /// With a palette of its own, in place of the one that its grids index.
    pub fn painted_with(mut self, names: &[String]) -> Self {
        let mut counts = BTreeMap::<&str, usize>::new();
        let indexed = self.grids.iter().filter(|(channel, _)| channel.is_indexed());
        for (_, tile) in indexed.flat_map(|(_, grid)| grid.tiles.iter()) {
            for run in tile.0.as_flattened().chunk_by(|one, other| one == other) {
                let name = usize::try_from(run[0]).ok().and_then(|slot| names.get(slot));
                name.into_iter().for_each(|name| *counts.entry(name).or_default() += run.len());
            }
        }
        let number = |name: &String| counts.keys().position(|own| own == name).map_or(-1, |it| it as i32);
        self.renumber(&Vec::from_iter(names.iter().map(number)));
        Self { palette: counts.into_iter().map(|(name, count)| (name.into(), count)).collect(), ..self }
    }

    fn renumber(&mut self, table: &[i32]) {
        let indexed = self.grids.iter_mut().filter(|(channel, _)| channel.is_indexed());
        indexed.for_each(|(_, grid)| grid.renumber(table));
    }

    pub fn has_heights(&self) -> bool {
        self.grids.keys().any(|channel| channel.is_on_points())
    }

    /// Equal for equal contents, however its file is laid out.
    pub fn hash(&self) -> u128 {
        let mut hasher = Xxh3::new();
        hasher.update(format!("{:?}", (self.corner.spot(), self.cell, self.base, &self.palette)).as_bytes());
        for (channel, grid) in &self.grids {
            hasher.update(channel.pointer().as_bytes());
            for (index, tile) in grid.tiles.iter() {
                hasher.update(&[index.row as u8, index.column as u8]);
                hasher.update(&tile.to_bytes());
            }
        }
        hasher.digest128()
    }

    /// About how long its file is.
    pub fn bytes(&self) -> usize {
        let per_sample = |channel: &Channel| if channel.is_on_points() { 6 } else { 3 };
        self.grids.iter().map(|(channel, grid)| 32 * SIDE + per_sample(channel) * grid.count_touched()).sum()
    }

    /// Whether it has samples that a map lacks room for.
    pub fn overhangs(&self, start: [i64; 2], spec: GridSpec) -> bool {
        self.grids.iter().any(|(channel, grid)| {
            let own = overlap(start, channel.lattice(spec).size).1;
            own != Rect::square(SIDE) && grid.touched().bounds().union(own) != own
        })
    }

    /// Lays its samples over a map's grids, and adds its materials to the map's palette.
    pub fn paste(mut self, start: [i64; 2], spec: GridSpec, grids: &mut Grids, palette: &mut Vec<String>) {
        let slot = |(name, _): &(String, usize)| {
            let known = palette.iter().position(|known| known == name);
            palette.extend(known.is_none().then(|| name.clone()));
            known.unwrap_or(palette.len() - 1) as i32
        };
        let slots = Vec::from_iter(self.palette.iter().map(slot));
        self.renumber(&slots);
        for channel in self.grids.keys() {
            grids.entry(*channel).or_insert_with(|| Grid::new(channel.lattice(spec).size));
        }
        let blank = Grid::new(SIZE);
        for (channel, whole) in grids.iter_mut() {
            let (on_map, own) = overlap(start, whole.size());
            whole.blit(on_map, self.grids.get(channel).unwrap_or(&blank), (own.left, own.top));
        }
    }

    /// One with no samples, in the same place.
    pub fn emptied(&self) -> Self {
        Self { base: None, palette: Vec::new(), grids: BTreeMap::new(), ..*self }
    }
}
