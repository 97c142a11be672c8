use std::{collections::HashMap, sync::Arc};

use spawnite_protocol::{Problem, wording::count};

use super::{Canvas, GroundTool, painter::Painter};
use crate::{
    Change, Map,
    grid::{GridSpec, Lattice, Rect, TILE, TileIndex},
    map::View,
    materials::MaterialId,
    place::{Field, Footprint},
    surface::{Shown, ShownTile},
};

const MOST_TILES_KEPT: usize = 256;

/// The paint tool, and the fill tool where it paints.
pub struct Paintbrush {
    /// None clears.
    material: Option<MaterialId>,
    /// Fill takes the cells whose weight is over a half, and takes them whole.
    is_fill: bool,
    painter: Painter,
    /// Whether the material came through on any cell.
    shows: bool,
    /// What the edit found on the tiles that the brush was last on, since layers take time to lay.
    found: HashMap<TileIndex, Arc<ShownTile>>,
}

impl Paintbrush {
    pub fn new(material: Option<&str>, is_fill: bool, map: &Map) -> Result<Self, Problem> {
        let material = material.map(|name| map.evaluator.catalogue.id(name)).transpose()?;
        Ok(Self { material, is_fill, painter: Painter::new(map), shows: false, found: HashMap::new() })
    }

    /// Surfaces ground that the edit has just shaped. Paint pins what it is mixed with, so the cells where it
    /// would be the lesser part are left to the rules.
    pub fn line(&mut self, canvas: &mut Canvas, field: &Field, bounds: Rect) -> Result<(), Problem> {
        self.found.clear();
        self.paint(canvas, &canvas.change().after().view(View::Beneath), field, bounds, 0.5)
    }

    /// Mixes into what `under` shows, on the cells whose weight is over `least`.
    fn paint(
        &mut self,
        canvas: &mut Canvas,
        under: &Map,
        field: &Field,
        bounds: Rect,
        least: f32,
    ) -> Result<(), Problem> {
        let mut found = std::mem::take(&mut self.found);
        for index in bounds.tiles() {
            let Some(weights) = field.weights(index) else { continue };
            let shown = (!self.is_fill && self.material.is_some())
                .then(|| found.remove(&index).unwrap_or_else(|| under.shown(index)));
            if self.found.len() < MOST_TILES_KEPT {
                self.found.extend(shown.clone().map(|shown| (index, shown)));
            }
            let reached = (0..TILE * TILE).filter(|&cell| weights.0.as_flattened()[cell] > least);
            let painted = |cell: usize, material| match &shown {
                Some(shown) => mix_in(
                    shown.as_flattened()[cell],
                    material,
                    field.strength * f64::from(weights.0.as_flattened()[cell]),
                ),
                None => Shown::plain(material),
            };
            let shows_on = |cell| {
                self.material.is_some_and(|it| matches!(painted(cell, it), Shown { material, overlay, .. } if material == it || overlay == it))
            };
            self.shows = self.shows || reached.clone().any(shows_on);
            self.painter.write(
                canvas,
                index,
                reached.map(|cell| (cell, self.material.map(|material| painted(cell, material)))),
            );
        }
        self.painter.record_palette(canvas)
    }
}

impl GroundTool for Paintbrush {
    fn lattices(&self, spec: GridSpec) -> Vec<Lattice> {
        vec![spec.cells()]
    }

    fn is_once(&self) -> bool {
        true
    }

    /// A palette slot that was free when the stroke began may not be now.
    fn keeps_state_of_the_map(&self) -> bool {
        true
    }

    fn apply(&mut self, canvas: &mut Canvas, footprint: Footprint) -> Result<(), Problem> {
        let Footprint::Field(field, bounds) = footprint else { return Ok(()) };
        self.paint(canvas, &canvas.origin.clone(), field, bounds, if self.is_fill { 0.5 } else { 0.0 })
    }

    fn summary(&self, change: &Change) -> String {
        let cells = count(change.changed().cells, "cell");
        match self.material {
            None => format!("handed {cells} back to the rules"),
            Some(material) => {
                let faint = if self.shows { "" } else { ", too faintly for it to show on any," };
                format!("painted {cells} {}{faint}", change.after().evaluator.catalogue.get(material).name)
            }
        }
    }
}

/// Scales the shares that a cell shows by 1 − amount, adds that amount of a material, and keeps the
/// two largest. On a tie, the new material wins.
///
/// Any amount that would show on a plain cell changes every cell that is not yet all of the material, so
/// that painting again always gets there.
fn mix_in(cell: Shown, material: MaterialId, amount: f64) -> Shown {
    let (kept, blend) = (1.0 - amount, f64::from(cell.blend) / 100.0);
    let mut shares =
        [(material, amount), (cell.material, kept * (1.0 - blend)), (cell.overlay, kept * blend)];
    for other in 1..shares.len() {
        if shares[other].0 == material {
            shares[0].1 += std::mem::take(&mut shares[other].1);
        }
    }
    shares.sort_by(|one, other| other.1.total_cmp(&one.1));
    let [(base, larger), (overlay, smaller), _] = shares;
    let hundredths = |share: f64| (100.0 * share).round_ties_even() as u8;
    let mixed = Shown::mixed(base, overlay, hundredths(smaller / (larger + smaller)));
    let share_in = |cell: Shown| match material {
        _ if material == cell.material => 100 - cell.blend,
        _ if material == cell.overlay => cell.blend,
        _ => 0,
    };
    if share_in(mixed) > share_in(cell) || hundredths(amount) == 0 {
        return mixed;
    }
    // Rounding lost the amount, or it is the least of three and first wears the lesser of the others away.
    let step = if share_in(cell) > 0 { 1 } else { hundredths(amount) };
    if material == mixed.overlay && material != mixed.material {
        Shown::mixed(mixed.material, material, mixed.blend + step)
    } else {
        Shown::mixed(mixed.material, mixed.overlay, mixed.blend.saturating_sub(step))
    }
}
