//! What streams leave behind: flat floors in the larger valleys, and fans where the smaller ones come out.

use super::{
    drainage::Drainage,
    float_grid::{FloatGrid, tent},
};
use crate::Engine;

/// The heights with their sediment. `filling` scales its depth at each point. `cell` is in millimetres, and `cells`
/// of them make a cell of the coarsest grid.
pub fn settle(
    heights: &FloatGrid,
    drainage: &Drainage,
    filling: &FloatGrid,
    (cell, cells): (f32, f32),
    engine: Engine,
) -> FloatGrid {
    let (areas, mut surface, [lowest, highest]) = (drainage.areas(), heights.clone(), heights.span());
    // Low land has gentler floors, and less to lay on them.
    let scale = (cell * cells).min((highest - lowest) / 6.0).max(1.0);
    for (point, receiver) in drainage.upstream() {
        let (size, run) = (areas[point].sqrt() / cells, drainage.length(point, receiver) * scale / cells);
        let depth = 0.2 * scale * filling.values[point] * size / (size + 4.0) * (size - 1.0).clamp(0.0, 1.0);
        let (below, ground) = (surface.values[receiver], heights.values[point]);
        // A small stream builds a steep fan, and a large one a gentle floor.
        let spread = below + run * (0.02 + 0.2 * size / (0.3 + 0.5 * size * size).max(1.0));
        surface.values[point] = if depth > 0.0 {
            let thickened = ground + (below - heights.values[receiver]).max(0.0) + 0.05 * run;
            (ground + depth).min(thickened).max(spread.min(ground + 2.0 * depth)).max(below + 0.005 * run)
        } else {
            spread.min(below.max(ground + 0.3 * scale))
        };
    }
    let shares = filling.map(|filling| (4.0 * filling).min(1.0));
    let laid = surface
        .zip(heights, |surface, ground| (surface - ground).max(0.0))
        .zip(&shares, |it, share| it * share);
    let loose = laid.map(|it| (10.0 * it * cells / scale).min(1.0)).blurred(1, engine);
    let loose = loose.zip(&shares, |it, share| (2.0 * it).min(1.0) * share);
    (0..4).fold(heights.zip(&laid, |ground, laid| ground + laid), |settled, _| {
        FloatGrid::from_fn(settled.size(), engine, |column, row| {
            let near = settled.around(column, row);
            near[4] + loose.at(column, row) * (tent(near) - near[4])
        })
    })
}
