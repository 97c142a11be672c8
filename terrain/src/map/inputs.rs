//! What a snapshot gives the derived tiles, and so where they may differ between two snapshots.

use std::sync::Arc;

use spawnite_protocol::socket::GroundChannel;

use super::Map;
use crate::{
    document::{Alpha, Channel, position_of},
    evaluator::{Dependencies, Inputs},
    grid::{Grid, Rect},
};

impl Map {
    pub(crate) fn inputs(&self, dependencies: &Dependencies) -> Inputs<'_> {
        let (ground, layers) = (self.heightfield(), self.painting_layers().filter(|_| dependencies.paint));
        let paint =
            layers.flat_map(|(layer, alpha)| Channel::PAINT.map(|channel| (channel.on(layer), alpha)));
        let cells = dependencies.cells.iter().map(|&channel| (channel, Alpha::FULL)).chain(paint);
        Inputs {
            ground,
            halo: dependencies.halo,
            points: [ground.offsets]
                .into_iter()
                .chain(dependencies.waters.then(|| self.water_levels()))
                .chain(dependencies.surfacing.then(|| self.surfacing()))
                .chain(dependencies.sculpting.then(|| self.sculpting()))
                .collect(),
            cells: cells.filter_map(|id| Some((id, self.grid(id.0)?))).collect(),
            drainage: dependencies.drainage.then_some(&self.evaluator.drainage),
            palette: dependencies.paint.then_some(&self.evaluator.palette),
            sea: dependencies.sea.then(|| self.sea()),
        }
    }

    /// Rectangles of a channel's samples that may differ from an earlier snapshot's, or None where any may.
    pub(crate) fn changed_since(&self, earlier: &Self, channel: GroundChannel) -> Option<Vec<Rect>> {
        let (was, is) = (&*earlier.evaluator, &*self.evaluator);
        let cells = |dependencies: &Dependencies| {
            let was_used = |slot| earlier.slot_use.is_used(slot);
            self.inputs(dependencies).changed_cells(&earlier.inputs(dependencies), was_used)
        };
        match channel {
            _ if !Arc::ptr_eq(&was.base, &is.base) => None,
            GroundChannel::Heights
            | GroundChannel::Features
            | GroundChannel::Props
            | GroundChannel::PropChanges => {
                Some(Grid::changed_rects(earlier.grid(Channel::Height), self.grid(Channel::Height)))
            }
            GroundChannel::Waters => Some(Grid::changed_rects(earlier.water_levels(), self.water_levels())),
            GroundChannel::Materials => {
                let is_alike = std::ptr::eq(was, is)
                    || (Arc::ptr_eq(&was.surface, &is.surface) && was.catalogue == is.catalogue);
                is_alike.then(|| cells(&is.shown_dependencies()))?
            }
            GroundChannel::Forest => {
                let dependencies = is.scatter.memo.dependencies.clone().and(&is.surface.memo.dependencies);
                Arc::ptr_eq(&was.scatter, &is.scatter).then(|| cells(&dependencies))?
            }
            GroundChannel::Scatter => {
                let mut rects = Arc::ptr_eq(&was.scatter, &is.scatter)
                    .then(|| cells(&is.scatter.memo.dependencies))??;
                rects.extend(self.document.erased_difference(&earlier.document).map(|(_, key)| {
                    let (column, row) = self.grid_spec().cells().nearest(position_of(key));
                    Rect::new(column..column + 1, row..row + 1)
                }));
                Some(rects)
            }
        }
    }
}
