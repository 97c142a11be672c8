//! One chunk's mesh. A point's position and normal depend on the map alone, so chunks that share it give them the same bytes.

use std::sync::LazyLock;

use super::{Part, Piece, bounds_of, float_bytes, unit};
use crate::{
    Map,
    document::Channel,
    grid::{Rect, TILE, TileIndex},
};

/// A position, a normal and a place in its page.
pub type Vertex = [f32; 8];

/// Most chunks are whole and have no hole, and share these.
static WHOLE: LazyLock<Piece> = LazyLock::new(|| triangles(Rect::square(TILE), |_, _| false));

pub struct Chunk {
    pub index: TileIndex,
    pub vertices: Part,
    /// 16-bit. Empty where every cell is a hole.
    pub indices: Piece,
    pub bounds: [[f32; 3]; 2],
}

impl Chunk {
    /// `page` is the cells that its texture covers. It keeps its vertices if those fit in `room` bytes.
    pub fn of(map: &Map, index: TileIndex, page: Rect, room: usize) -> Self {
        let (cells, own) =
            (index.rect().intersection(map.grid_spec().cells().whole()), vertices(map, index, page));
        let is_hole = map.holes(index);
        let has_holes =
            map.grid(Channel::Holes).is_some() && cells.samples().any(|(column, row)| is_hole(column, row));
        Self {
            index,
            bounds: bounds_of(own.iter().map(|&[x, y, z, ..]| [x, y, z])),
            vertices: Part::new(float_bytes(&own), size_of_val(&own[..]) <= room, move |map| {
                float_bytes(&vertices(map, index, page))
            }),
            indices: if cells.area() == TILE * TILE && !has_holes {
                WHOLE.clone()
            } else {
                triangles(cells, is_hole)
            },
        }
    }
}

fn vertices(map: &Map, index: TileIndex, page: Rect) -> Vec<Vertex> {
    let (lattice, cells) =
        (map.grid_spec().points(), index.rect().intersection(map.grid_spec().cells().whole()));
    let points = Rect::new(cells.left..cells.right + 1, cells.top..cells.bottom + 1);
    let halo = points.grown(1, lattice.size);
    let (heights, last) = (map.heights(halo), map.grid_spec().cell_count());
    let height =
        |column: usize, row: usize| f64::from(heights[(row - halo.top) * halo.width() + column - halo.left]);
    let vertex = |(column, row): (usize, usize)| -> Vertex {
        let (west, east, north, south) = (
            column.saturating_sub(1),
            last.columns.min(column + 1),
            row.saturating_sub(1),
            last.rows.min(row + 1),
        );
        let fall_east = (height(west, row) - height(east, row)) / ((east - west) as f64 * lattice.step);
        let fall_south =
            (height(column, north) - height(column, south)) / ((south - north) as f64 * lattice.step);
        let [x, y, z] =
            [lattice.x(column), height(column, row), lattice.z(row)].map(|it| (it / 1000.0) as f32);
        let ([right, up, forward], [u, v]) = (
            unit([fall_east, 1.0, fall_south]),
            [
                (column - page.left) as f32 / page.width() as f32,
                (row - page.top) as f32 / page.height() as f32,
            ],
        );
        [x, y, z, right, up, forward, u, v]
    };
    points.samples().map(vertex).collect()
}

/// Each cell is cut from its north-east corner to its south-west one, as the renderer cuts it.
fn triangles(cells: Rect, is_hole: impl Fn(usize, usize) -> bool) -> Piece {
    let stride = cells.width() + 1;
    let of_cell = |(column, row): (usize, usize)| {
        let corner = (row - cells.top) * stride + column - cells.left;
        [0, stride, 1, 1, stride, stride + 1].map(|step| ((corner + step) as u16).to_le_bytes())
    };
    cells.samples().filter(|&(column, row)| !is_hole(column, row)).flat_map(of_cell).flatten().collect()
}
