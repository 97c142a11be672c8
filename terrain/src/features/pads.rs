//! A pad's level, and its edge as pieces.

use std::sync::Arc;

use super::{
    ground::Site,
    layout::{Layout, Outline},
    work::{Bank, Kind, Materials, SHOULDER, Section, Work},
};
use crate::{
    geometry::{Position, Segment, Turn, sides},
    grid::{Blank, TILE},
    place::TileWeights,
    units::exact_millimetres,
};

/// A side is cut into pieces of this many cells, so that its banks follow the ground along it.
const PIECE_CELLS: f64 = 3.0;

/// Its `ground` is the lowest and the highest beneath it.
pub fn fit(site: Site, layout: &Arc<Layout>, outline: &Outline, materials: Materials) -> Work {
    let (mut sum, mut count, mut span) = (0_i64, 0_u32, [f64::INFINITY, f64::NEG_INFINITY]);
    let (points, bounds) = (site.points, site.points.within(layout.extent));
    for part in bounds.tiles().map(|index| index.rect().intersection(bounds)) {
        let mut weights = TileWeights::BLANK;
        match outline {
            Outline::Polygon(polygon) => polygon.weigh(&points, part, &mut weights),
            Outline::Disc { .. } => {
                let within =
                    part.samples().filter(|&(column, row)| layout.covers(points.position(column, row)));
                within.for_each(|(column, row)| weights.raise(column, row, 1.0));
            }
        }
        for ((column, row), height) in part.samples().zip(site.heightfield().heights(part)) {
            if weights.0[row % TILE][column % TILE] > 0.0 {
                (sum, count) = (sum + i64::from(height), count + 1);
                span = [span[0].min(height.into()), span[1].max(height.into())];
            }
        }
    }
    if count == 0 {
        span = [site.height(layout.extent.centre()); 2];
    }
    let mean = if count == 0 { span[0] } else { sum as f64 / f64::from(count) };
    let level = layout.entry.level.map_or(mean, exact_millimetres).round_ties_even();

    let pieces = |length: f64| (length / (PIECE_CELLS * points.step)).ceil().clamp(1.0, 1024.0);
    let mut edge: Vec<Position> = match outline {
        Outline::Disc { centre, radius } => {
            let count = pieces(std::f64::consts::TAU * radius).max(16.0);
            let spoke =
                |piece: usize| Turn::by(360.0 * piece as f64 / count).apply(Position { x: *radius, z: 0.0 });
            (0..count as usize).map(|piece| *centre + spoke(piece)).collect()
        }
        Outline::Polygon(polygon) => {
            let cut = |side: Segment| {
                let count = pieces(side.length());
                (0..count as usize).map(move |piece| side.at(piece as f64 / count))
            };
            sides(&polygon.corners).flat_map(cut).collect()
        }
    };
    edge.push(edge[0]);
    let section =
        |at| Section { at, level, span: site.span_round(at, SHOULDER * points.step), ..Section::default() };
    let sections: Vec<Section> = edge.into_iter().map(section).collect();
    let bank = Bank::of(layout, points.step, 0.0);
    Work::new((layout, materials), bank, (&sections, span.into()), points.step, |_| Kind::Pad)
}
