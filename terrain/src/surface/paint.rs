//! One layer's paint, over what lies beneath it.

use super::{Shown, ShownTile};
use crate::{
    document::{Alpha, LayerId},
    features::Surfacing,
    grid::{Tile, UNTOUCHED},
    materials::MaterialId,
};

/// One layer's paint on one tile.
pub struct PaintLayer<'a> {
    pub layer: Option<LayerId>,
    pub alpha: Alpha,
    /// Its paint, its overlay and its blend.
    pub tiles: [&'a Tile; 3],
    pub palette: &'a [Option<MaterialId>],
}

impl PaintLayer<'_> {
    /// Cells are numbered row by row.
    pub fn holds(&self, cell: usize) -> bool {
        self.tiles[0].0.as_flattened()[cell] != UNTOUCHED
    }

    /// None where the cell is not painted.
    #[inline]
    pub fn cell(&self, cell: usize) -> Option<Shown> {
        let sample = |part: usize| self.tiles[part].0.as_flattened()[cell];
        let material = |slot: i32| self.palette.get(usize::try_from(slot).ok()?).copied().flatten();
        let base = material(sample(0))?;
        Some(Shown::mixed(base, material(sample(1)).unwrap_or(base), sample(2).max(0) as u8))
    }

    pub fn apply_to(&self, shown: &mut ShownTile) {
        for (cell, shown) in shown.as_flattened_mut().iter_mut().enumerate() {
            self.apply_to_cell(cell, shown);
        }
    }

    #[inline]
    pub fn apply_to_cell(&self, cell: usize, shown: &mut Shown) {
        if let Some(own) = self.cell(cell) {
            *shown = if self.alpha == Alpha::FULL { own } else { mix(*shown, own, self.alpha) };
        }
    }
}

/// What a cell shows under its sample of the features' surfacing.
#[inline]
pub fn surfaced(beneath: Shown, sample: i32) -> Shown {
    Surfacing::of(sample).paint().map_or(beneath, |(material, hundredths)| {
        mix(beneath, Shown::plain(material), Alpha(Alpha::FULL.0 / 100 * i32::from(hundredths)))
    })
}

/// The paint tool's rule: scales the shares beneath by 1 − alpha, adds alpha of those on top, and keeps
/// the two largest. On a tie, the top wins.
fn mix(beneath: Shown, top: Shown, alpha: Alpha) -> Shown {
    let shares_of = |cell: Shown, amount: i32| {
        let blend = i32::from(cell.blend);
        [(cell.material, amount * (100 - blend)), (cell.overlay, amount * blend)]
    };
    let ([first, second], [third, fourth]) =
        (shares_of(top, alpha.0), shares_of(beneath, Alpha::FULL.0 - alpha.0));
    let mut shares = [first, second, third, fourth];
    for later in 1..shares.len() {
        if let Some(earlier) = shares[..later].iter().position(|share| share.0 == shares[later].0) {
            shares[earlier].1 += std::mem::take(&mut shares[later].1);
        }
    }
    shares.sort_by_key(|share| -share.1);
    let [(base, larger), (overlay, smaller), ..] = shares;
    Shown::mixed(
        base,
        overlay,
        (100.0 * f64::from(smaller) / f64::from(larger + smaller)).round_ties_even() as u8,
    )
}
