use std::collections::BTreeSet;

use spawnite_protocol::{
    Notice, NoticeCode, Problem,
    map_file::Family,
    wording::{count, list},
};

use super::{Canvas, GroundTool, scatter::grow_back};
use crate::{
    Change,
    document::Channel,
    grid::{GridSpec, Lattice, Rect},
    place::{Field, Footprint},
};

pub struct Resetter {
    /// The edit names no layer.
    every_layer: bool,
    /// The locked layers that hold something in the place.
    spared: BTreeSet<String>,
}

impl Resetter {
    pub fn new(every_layer: bool) -> Self {
        Self { every_layer, spared: BTreeSet::new() }
    }

    fn reset_upper_layers(&mut self, canvas: &mut Canvas, field: &Field, bounds: Rect) {
        let map = canvas.origin.clone();
        for layer in &map.document.layers {
            canvas.target = Some(layer.id);
            for channel in Channel::of_layer(None).filter(|it| it.lattice(map.grid_spec()) == field.lattice) {
                if !layer.locked {
                    canvas.clear(channel, field, bounds);
                } else if let Some(grid) = map.grid(channel.on(canvas.target)) {
                    let mut is_held = false;
                    for index in bounds.tiles().filter(|&index| grid.tiles.has(index)) {
                        field.for_each(index.rect(), |column, row, _| {
                            is_held |= grid.get(column, row).is_some()
                        });
                    }
                    self.spared.extend(is_held.then(|| layer.to_string()));
                }
            }
        }
        canvas.target = None;
    }
}

impl GroundTool for Resetter {
    fn lattices(&self, spec: GridSpec) -> Vec<Lattice> {
        vec![spec.points(), spec.cells()]
    }

    fn is_once(&self) -> bool {
        true
    }

    fn apply(&mut self, canvas: &mut Canvas, footprint: Footprint) -> Result<(), Problem> {
        let (Footprint::Field(field, bounds), spec) = (footprint, canvas.map.grid_spec()) else {
            return Ok(());
        };
        // Scatter and holes are not layered, and go with the bottom layer.
        let is_bottom = canvas.target.is_none();
        let named = canvas.origin.grids.keys().filter(|channel| matches!(channel, Channel::Named(..)));
        let channels: Vec<Channel> = Channel::ALL.iter().chain(named).copied().collect();
        for channel in channels
            .into_iter()
            .filter(|channel| is_bottom || channel.is_layered())
            .filter(|channel| channel.lattice(spec) == field.lattice)
        {
            canvas.clear(channel, field, bounds);
        }
        if self.every_layer {
            self.reset_upper_layers(canvas, field, bounds);
        }
        if field.lattice == spec.cells() && canvas.target.is_none() {
            Family::ALL.into_iter().try_for_each(|family| grow_back(canvas, family, None, field))?;
        }
        Ok(())
    }

    fn summary(&self, change: &Change) -> String {
        let changed = change.changed();
        let parts =
            [(changed.points, "point"), (changed.cells, "cell"), (changed.instances, "erased instance")];
        let parts: Vec<String> = parts
            .iter()
            .filter(|(amount, _)| *amount > 0)
            .map(|&(amount, noun)| count(amount, noun))
            .collect();
        format!("reset {} to the base", list(&parts, "and"))
    }

    fn caveat(&self) -> Option<Notice> {
        let spared: Vec<&String> = self.spared.iter().collect();
        (!spared.is_empty()).then(|| {
            NoticeCode::LockedKept.notice(format!("what is locked stays as it was: {}", list(&spared, "and")))
        })
    }
}
