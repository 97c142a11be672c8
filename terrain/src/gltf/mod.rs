//! The chunk compiler: a map as binary glTF. A chunk is a tile of cells.

mod bridge;
mod chunk;
mod colour;
mod document;
mod faces;
mod instances;
mod meshes;
mod pages;
mod paints;
mod part;
mod plan;
mod scene;
mod water;

use std::sync::Arc;

use chunk::Chunk;
use instances::Instances;
use pages::Pages;
use paints::Paints;
pub use paints::PublicFiles;
use part::Part;
pub use plan::describe;
use rayon::prelude::*;
use spawnite_protocol::{Problem, exchange::ExportOptions, socket::GroundChannel};

use crate::{
    Map,
    document::Channel,
    grid::{Grid, Rect, TileIndex},
    progress::Steps,
};

/// A run of a file's bytes, shared between compiles for as long as it holds.
pub type Piece = Arc<[u8]>;

/// Compiles one map after another, and keeps all that the last has in common with the next. Its bytes
/// depend only on the map, the options and the game's files.
pub struct Compiler {
    last: Option<Compiled>,
    most_bytes: usize,
}

impl Default for Compiler {
    /// Enough for the ground of a map of 2048 cells a side.
    fn default() -> Self {
        Self::keeping(320 << 20)
    }
}

struct Compiled {
    map: Map,
    chunks: Vec<Arc<Chunk>>,
    instances: Vec<Arc<Instances>>,
    pages: Pages,
    paints: Arc<Paints>,
    images: Vec<Arc<Piece>>,
}

impl Compiler {
    /// Keeps no more than some bytes of vertices and instances. The rest are made again as they are sent.
    pub fn keeping(most_bytes: usize) -> Self {
        Self { last: None, most_bytes }
    }

    /// The file, in pieces to be written one after another.
    pub fn compile(&mut self, map: &Map) -> Result<Vec<Piece>, Problem> {
        Ok(self.stream(map, &ExportOptions::default(), &|_| None)?.1.collect())
    }

    /// The file's length, and its pieces as they are asked for.
    pub fn stream(
        &mut self,
        map: &Map,
        options: &ExportOptions,
        files: PublicFiles,
    ) -> Result<(usize, impl Iterator<Item = Piece> + Send + use<>), Problem> {
        let (parts, map) = (self.parts(map, options, files)?, map.clone());
        Ok((parts.iter().map(Part::length).sum(), parts.into_iter().map(move |part| part.into_piece(&map))))
    }

    fn parts(
        &mut self,
        map: &Map,
        options: &ExportOptions,
        files: PublicFiles,
    ) -> Result<Vec<Part>, Problem> {
        map.grid_mismatch().map_or(Ok(()), Err)?;
        let cells = map.grid_spec().cells();
        let (across, count) = (cells.size.in_tiles().columns, cells.size.in_tiles().area());
        let texels = plan::texels(map, options)?;
        let (pages, paints) = (Pages::new(map, texels), Paints::new(map, texels, files));
        let last =
            self.last.as_ref().filter(|last| (last.map.grid_spec(), last.pages) == (map.grid_spec(), pages));
        let alike = last.filter(|last| *last.paints == paints);
        let paints = alike.map_or_else(|| Arc::new(paints), |last| Arc::clone(&last.paints));
        let changed = |channel| map.changed_since(&last?.map, channel);
        // A point shapes the cells before it too, and its neighbours' normals.
        let reshaped = changed(GroundChannel::Heights).zip(last).map(|(points, last)| {
            let cut = Grid::changed_rects(last.map.grid(Channel::Holes), map.grid(Channel::Holes));
            let near = |rect: Rect| {
                Rect::new(
                    rect.left.saturating_sub(2)..rect.right + 1,
                    rect.top.saturating_sub(2)..rect.bottom + 1,
                )
            };
            points.into_iter().map(near).chain(cut).collect()
        });
        let slots = |rects: Option<Vec<Rect>>| -> Option<Vec<usize>> {
            let tiles = rects?.into_iter().flat_map(|rect| rect.intersection(cells.whole()).tiles());
            Some(tiles.map(|it| it.row * across + it.column).collect())
        };
        let tile_of = |slot| TileIndex { row: slot / across, column: slot % across };
        let room = self.most_bytes / (2 * count);
        let steps = Steps::filling(0.8, 2 * count + pages.count());
        let shapes = || {
            let chunks = renew(&steps, last.map(|it| &it.chunks), slots(reshaped), count, |slot| {
                Chunk::of(map, tile_of(slot), pages.cells_of(pages.holding(tile_of(slot))), room)
            });
            let stale = slots(changed(GroundChannel::Scatter));
            let of = |slot| Instances::of(map, tile_of(slot), room);
            (chunks, renew(&steps, last.map(|it| &it.instances), stale, count, of))
        };
        let colours = || {
            let stale = changed(GroundChannel::Materials).map(|rects| {
                let tiles = rects.into_iter().flat_map(|rect| rect.grown(pages::REACH, cells.size).tiles());
                tiles.map(|tile| pages.holding(tile)).collect()
            });
            renew(&steps, alike.map(|it| &it.images), stale, pages.count(), |page| {
                pages.bake(map, &paints, page)
            })
        };
        let ((chunks, instances), images) = rayon::join(shapes, colours);
        let compiled = Compiled { chunks, instances, pages, paints, images, map: map.clone() };
        scene::assemble(self.last.insert(compiled), options)
    }
}

/// Makes the stale ones of `count` parts again, or all of them where that is not known.
fn renew<T: Send + Sync>(
    steps: &Steps,
    kept: Option<&Vec<Arc<T>>>,
    stale: Option<Vec<usize>>,
    count: usize,
    make: impl Fn(usize) -> T + Sync,
) -> Vec<Arc<T>> {
    let make = |slot| {
        steps.advance();
        Arc::new(make(slot))
    };
    let Some((mut parts, mut stale)) = kept.cloned().zip(stale) else {
        return (0..count).into_par_iter().map(make).collect();
    };
    stale.sort_unstable();
    stale.dedup();
    let made: Vec<Arc<T>> = stale.par_iter().copied().map(make).collect();
    stale.into_iter().zip(made).for_each(|(slot, part)| parts[slot] = part);
    parts
}

fn float_bytes<const N: usize>(rows: &[[f32; N]]) -> Piece {
    rows.as_flattened().iter().map(|value| value.to_le_bytes()).collect::<Vec<_>>().into_flattened().into()
}

/// The corners of the box round some positions.
fn bounds_of(positions: impl Iterator<Item = [f32; 3]>) -> [[f32; 3]; 2] {
    positions.fold([[f32::MAX; 3], [f32::MIN; 3]], |[min, max], position| {
        [
            std::array::from_fn(|axis| min[axis].min(position[axis])),
            std::array::from_fn(|axis| max[axis].max(position[axis])),
        ]
    })
}

fn unit(vector: [f64; 3]) -> [f32; 3] {
    let length = vector.iter().map(|part| part * part).sum::<f64>().sqrt();
    vector.map(|part| (part / length + 0.0) as f32)
}

/// A turn about the upright, as a quaternion.
fn turn(degrees: f64) -> [f32; 4] {
    let (sine, cosine) = libm::sincos(degrees.to_radians() / 2.0);
    [0.0, sine as f32, 0.0, cosine as f32]
}
