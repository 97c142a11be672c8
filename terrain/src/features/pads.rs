//! A pad's level, and its edge as pieces.

use std::sync::Arc;

use super::{
    ground::Site,
    layout::{Layout, Outline},
    work::{Bank, Kind, Section, Work},
};
use crate::{
    geometry::{Position, Segment, sides},
    grid::{Blank, TILE},
    materials::MaterialId,
    place::TileWeights,
    units::exact_millimetres,
};

/// A side is cut into pieces of this many cells, so that each is near few tiles.
const PIECE_CELLS: f64 = 32.0;

/// Its `ground` is the lowest and the highest beneath it.
pub fn fit(site: Site, layout: &Arc<Layout>, outline: &Outline, material: Option<MaterialId>) -> Work {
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

    let (edge, half_width): (Vec<Position>, _) = match outline {
        Outline::Disc { centre, radius } => (vec![*centre; 2], *radius),
        Outline::Polygon(polygon) => {
            let cut = |side: Segment| {
                let pieces = (side.length() / (PIECE_CELLS * points.step)).ceil().clamp(1.0, 256.0);
                (0..pieces as usize).map(move |piece| side.at(piece as f64 / pieces))
            };
            (sides(&polygon.corners).flat_map(cut).chain([polygon.corners[0]]).collect(), 0.0)
        }
    };
    let sections: Vec<Section> =
        edge.into_iter().map(|at| Section { at, half_width, level, ..Section::default() }).collect();
    let bank = Bank::of(layout, points.step, 0.0);
    Work::new((layout, material), bank, (&sections, span.into()), points.step, |_| Kind::Pad)
}
