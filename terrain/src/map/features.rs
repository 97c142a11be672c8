//! A snapshot's features, and the ground with and without them.

use std::sync::Arc;

use super::{Map, sum_of_tile, terms};
use crate::{
    document::Channel,
    features::{Fit, Form, Ground, Layout, Site},
    geometry::Position,
    grid::Grid,
};

/// Which ground a snapshot's heights are read from.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum View {
    #[default]
    Shown,
    /// The base, the stamps and the sculpting, which brushes work on.
    Beneath,
    /// That with the pads, which lakes flood.
    Basins,
    /// What shows, with each bridge's deck as ground.
    Walked,
}

impl Map {
    pub(crate) fn view(&self, view: View) -> Self {
        Self { view, ..self.clone() }
    }

    pub(crate) fn into_shown(self) -> Self {
        Self { view: View::Shown, ..self }
    }

    /// The snapshot as it shows, if that is not what this reads. Rules, masks and scatter go by what shows.
    pub(super) fn as_shown(&self) -> Option<Self> {
        (self.view != View::Shown && self.evaluator.features.has_works()).then(|| self.view(View::Shown))
    }

    /// None on a map with no pad, river or road, and while the edits are on another grid.
    pub(crate) fn fit(&self) -> Option<&Arc<Fit>> {
        let features = &self.evaluator.features;
        (features.has_works() && self.document.block_spec == self.document.spec).then(|| {
            // Not while the cell is held: a thread that waits on rayon may be handed a job that asks again.
            if self.fit.get().is_none() {
                features.prepare(&self.evaluator.base, &self.grid_spec().points());
            }
            self.fit.get_or_init(|| features.fit(self.site(&self.bare_ground()), &self.evaluator.waters))
        })
    }

    /// The ground beneath the pads, rivers and roads, with no water.
    pub(crate) fn bare_ground(&self) -> Ground {
        let blank = Grid::new(self.grid_spec().points().size);
        let offsets = self.offsets().filter(|grid| grid.size() == blank.size()).unwrap_or(&blank).clone();
        Ground { offsets, surfacing: blank.clone(), water: blank }
    }

    pub(crate) fn site<'a>(&'a self, ground: &'a Ground) -> Site<'a> {
        let (spec, sea) = (self.grid_spec(), self.document.sea.map(|_| f64::from(self.sea().0)));
        Site { base: &self.evaluator.base, points: spec.points(), cells: spec.cells(), sea, ground }
    }

    pub(super) fn offsets_in_view(&self) -> Option<&Grid> {
        let fit = if self.view == View::Beneath { None } else { self.fit() };
        match (fit, self.view) {
            (None, _) => self.offsets(),
            (Some(fit), View::Basins) => Some(&fit.pads.output.offsets),
            (Some(fit), View::Walked) => Some(fit.with_decks(self.site(fit.ground()))),
            (Some(fit), _) => Some(&fit.ground().offsets),
        }
    }

    /// What features do to each cell. Brushes paint beneath that.
    pub(crate) fn surfacing(&self) -> Option<&Grid> {
        (self.view != View::Beneath).then(|| self.fit()).flatten().map(|fit| &fit.ground().surfacing)
    }

    /// What the visible layers alone add to the base, if they lie on the map's grid.
    pub(crate) fn sculpting(&self) -> Option<&Grid> {
        let sum = self.offsets().filter(|_| self.document.block_spec == self.document.spec)?;
        let Some(stamped) = self.evaluator.features.stamped() else { return Some(sum) };
        if self.document.layers.is_empty() {
            return self.grids.get(&Channel::Height);
        }
        Some(self.sculpting.get_or_init(|| {
            let (mut layers, terms) = (sum.clone(), terms(&self.document, &self.grids));
            stamped
                .tiles
                .indices()
                .for_each(|index| layers.tiles.set_slot(index, sum_of_tile(&terms, index)));
            layers
        }))
    }

    /// The uppermost feature that holds a position.
    pub(crate) fn feature_at(&self, position: Position) -> Option<&Layout> {
        let works = self.fit().into_iter().flat_map(|fit| fit.works().rev()).map(|work| &work.layout);
        let shown = |is_it: fn(&Form) -> bool| {
            self.evaluator
                .features
                .all
                .iter()
                .rev()
                .filter(move |it| is_it(&it.form) && self.document.shows(&it.entry))
        };
        let (lines, stamps) =
            (shown(|it| matches!(it, Form::Line(_))), shown(|it| matches!(it, Form::Stamp(_))));
        works.chain(lines).chain(stamps).find(|layout| layout.covers(position)).map(|layout| &**layout)
    }
}
