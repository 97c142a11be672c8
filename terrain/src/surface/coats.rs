//! Each layer's paint, laid upward over what the rules give.

use super::{Shown, ShownTile};
use crate::{
    Map,
    grid::{TILE, Tile, TileIndex, UNTOUCHED},
    map::{Alpha, Channel, LayerId},
    materials::MaterialId,
};

/// One layer's paint on one tile.
pub struct PaintLayer<'a> {
    pub layer: Option<LayerId>,
    pub alpha: Alpha,
    /// Its paint, its overlay and its blend.
    tiles: [&'a Tile; 3],
    palette: &'a [Option<MaterialId>],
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
            self.lay_on(cell, shown);
        }
    }

    #[inline]
    pub fn lay_on(&self, cell: usize, shown: &mut Shown) {
        if let Some(own) = self.cell(cell) {
            *shown = if self.alpha == Alpha::FULL { own } else { mix(*shown, own, self.alpha) };
        }
    }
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

impl Map {
    /// A layer's own paint on a tile, whether or not it shows.
    pub(crate) fn coat(&self, layer: Option<LayerId>, index: TileIndex) -> Option<PaintLayer<'_>> {
        self.grid(Channel::Paint.on(layer))?.tiles.get(index)?;
        Some(PaintLayer {
            layer,
            alpha: layer.and_then(|id| self.layer(id)).map_or(Alpha::FULL, |layer| layer.paint_alpha),
            tiles: Channel::PAINT.map(|channel| self.tile(channel.on(layer), index)),
            palette: &self.plan.palette,
        })
    }

    /// The layers whose paint shows, lowest first, each with its alpha.
    pub(crate) fn painting_layers(&self) -> impl Iterator<Item = (Option<LayerId>, Alpha)> {
        let shown = self.plan.layers.iter().filter(|layer| layer.visible && layer.paint_alpha != Alpha::NONE);
        [(None, Alpha::FULL)].into_iter().chain(shown.map(|layer| (Some(layer.id), layer.paint_alpha)))
    }

    /// The paint that shows on a tile, lowest first.
    pub(crate) fn coats(&self, index: TileIndex) -> impl Iterator<Item = PaintLayer<'_>> {
        self.painting_layers().filter_map(move |(layer, _)| self.coat(layer, index))
    }

    /// Whether any paint shows on each cell of a tile.
    pub(crate) fn painted(&self, index: TileIndex) -> impl Fn(usize, usize) -> bool + '_ {
        let coats: Vec<PaintLayer> = self.coats(index).collect();
        move |column, row| coats.iter().any(|coat| coat.holds(row % TILE * TILE + column % TILE))
    }
}
