//! How fully some conditions hold, cell by cell.

use rayon::prelude::*;
use spawnite_protocol::{
    Problem,
    questions::{MaskAnswer, MaskQuestion},
    surface::Source,
    wording::number,
};

use super::{check_grid, metres};
use crate::{
    Map,
    geometry::Extent,
    grid::{Rect, TILE, TileIndex},
    progress::Steps,
    surface::Conditions,
};

/// A larger answer is not drawn in its text.
const MOST_DRAWN: usize = 64;
/// On a large map, samples this many cells apart are worked out without the ground between.
const LEAST_SAMPLED: usize = 8;

pub fn mask(map: &Map, asked: &MaskQuestion, source: Source) -> Result<MaskAnswer, Problem> {
    check_grid(map)?;
    let (spec, conditions) = (map.grid_spec(), map.read_mask(&asked.mask)?);
    let (cells, whole) = (spec.cells(), spec.extent());
    let extent = asked.rect.map_or(whole, |[one, other]| Extent::at(one.into()).including(other.into()));
    let rect = cells.within(Extent { min: whole.clamp(extent.min), max: whole.clamp(extent.max) });
    if rect.is_empty() {
        return Err(Problem::invalid("rect holds no cell of the map: give a larger one, on the map"));
    }
    let stride = rect.width().max(rect.height()).div_ceil(asked.samples.unwrap_or(32).max(1));
    let [columns, rows] = [rect.columns(), rect.rows()].map(|span| Vec::from_iter(span.step_by(stride)));
    let in_one_tile = |one: &usize, other: &usize| one / TILE == other / TILE;
    let bands: Vec<&[usize]> = rows.chunk_by(in_one_tile).collect();
    let steps = Steps::new(bands.len());
    let of_band = |rows: &&[usize]| {
        steps.advance();
        let mut lines = vec![Vec::new(); rows.len()];
        for columns in columns.chunk_by(in_one_tile) {
            let ground = map.surroundings(conditions.needs(), cells, TileIndex::holding(columns[0], rows[0]));
            let (conditions, mut probe) = (conditions.near(ground.extent()), ground.probe());
            for (line, &row) in lines.iter_mut().zip(*rows) {
                line.extend(columns.iter().map(|&column| {
                    probe.move_to(column, row);
                    (conditions.weight(&mut probe) * 100.0).round() as u8
                }));
            }
        }
        lines
    };
    let is_estimated = cells.size.is_large() && stride >= LEAST_SAMPLED;
    let weights: Vec<Vec<u8>> = if is_estimated {
        estimated(map, &conditions, rect, stride)
    } else {
        bands.par_iter().flat_map_iter(of_band).collect()
    };

    let sum: u64 = weights.iter().flatten().map(|&weight| u64::from(weight)).sum();
    let percent = (sum as f64 / (columns.len() * rows.len()) as f64 * 10.0).round() / 10.0;
    let (origin, step) = (cells.position(rect.left, rect.top).spot(), metres(stride as f64 * cells.step));
    let mut text =
        format!("The conditions cover {}% of the ground, sampled every {} m.", number(percent), number(step));
    text.extend(is_estimated.then_some(" Shores, ridges and drainage are estimated at that spacing."));
    if columns.len().max(rows.len()) <= MOST_DRAWN {
        let shade = |&weight: &u8| ['.', ':', '+', '*', '#'][usize::from((weight + 12) / 25)];
        text += &format!(" From {origin}, north up, with . for none and # for full:");
        text.extend(weights.iter().flat_map(|row| ['\n'].into_iter().chain(row.iter().map(shade))));
    }
    Ok(MaskAnswer { source, origin, step, weights, share: (percent * 10.0).round() / 1000.0, text })
}

fn estimated(map: &Map, conditions: &Conditions, cells: Rect, stride: usize) -> Vec<Vec<u8>> {
    let sampled = map.sampled(cells, stride);
    let whole = sampled.lattice.whole();
    let mut weights = vec![Vec::new(); whole.height()];
    for part in whole.tiles().map(|index| index.rect().intersection(whole)) {
        let ground = sampled.part(part, conditions.needs()).ground;
        let (conditions, mut probe) = (conditions.near(ground.extent()), ground.probe());
        for (column, row) in part.samples() {
            probe.move_to(column, row);
            weights[row].push((conditions.weight(&mut probe) * 100.0).round() as u8);
        }
    }
    weights
}
