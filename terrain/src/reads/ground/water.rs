//! The surfaces of lakes and rivers, as rectangles of cells.

use std::collections::BTreeSet;

use spawnite_protocol::socket::GroundChannel;

use crate::{
    Map,
    grid::{Grid, Rect, TileIndex},
};

/// Cells whose corners all have water over them, with its height at the north-west, north-east,
/// south-west and south-east ones.
struct Pane {
    cells: Rect,
    levels: [i32; 4],
}

/// A frame for each tile of cells in which a map's water differs from that held.
pub fn frames(held: Option<&Grid>, map: &Map) -> Vec<Vec<u8>> {
    let (none, cells) = (Grid::new(map.grid_spec().points().size), map.grid_spec().cells());
    let [was, is] = [held, map.water_levels()].map(|levels| levels.unwrap_or(&none));
    let changed = was.differences(is).rects().into_iter().flat_map(|rect| rect.grown(1, cells.size).tiles());
    let encode = |index: TileIndex| {
        let tile = index.rect().intersection(cells.whole());
        let mut bytes = super::level::header(GroundChannel::Waters, 0, tile);
        for Pane { cells, levels } in panes(is, tile) {
            bytes.extend(numbers(cells).into_iter().flat_map(u16::to_le_bytes));
            super::append_metres(&levels, &mut bytes);
        }
        bytes
    };
    changed.collect::<BTreeSet<_>>().into_iter().map(encode).collect()
}

fn numbers(rect: Rect) -> [u16; 4] {
    [rect.left, rect.top, rect.width(), rect.height()].map(|value| value as u16)
}

/// Level cells are joined along their rows, and then equal rows down the tile.
fn panes(water: &Grid, tile: Rect) -> Vec<Pane> {
    let joins = |pane: &Pane, other: &Pane| pane.levels == other.levels && pane.levels == [pane.levels[0]; 4];
    let mut runs: Vec<Pane> = Vec::new();
    for (column, row) in tile.samples() {
        let corners =
            [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(east, south)| water.get(column + east, row + south));
        let [Some(north_west), Some(north_east), Some(south_west), Some(south_east)] = corners else {
            continue;
        };
        let cell = Pane {
            cells: Rect::new(column..column + 1, row..row + 1),
            levels: [north_west, north_east, south_west, south_east],
        };
        match runs.last_mut() {
            Some(run) if (run.cells.top, run.cells.right) == (row, column) && joins(run, &cell) => {
                run.cells.right += 1
            }
            _ => runs.push(cell),
        }
    }
    runs.dedup_by(|run, above| {
        let is_below = above.cells.bottom == run.cells.top && above.cells.columns() == run.cells.columns();
        let is_joined = is_below && joins(above, run);
        above.cells.bottom += usize::from(is_joined);
        is_joined
    });
    runs
}
