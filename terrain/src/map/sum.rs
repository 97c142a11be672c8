//! The sum of the layers' heights. A snapshot carries it, so a read costs the same however many they are.

use std::{collections::BTreeSet, sync::Arc};

use spawnite_protocol::{Problem, limits};

use super::Map;
use crate::{
    Millimetres,
    document::{Alpha, Channel, Document, Grids},
    evaluator::Evaluator,
    grid::{Blank, Grid, Marks, Slot, Tile, TileIndex, UNTOUCHED, offset_of},
};

/// A visible layer's heights, or the stamps'.
#[derive(Clone, Copy)]
pub struct Term<'a> {
    /// None for the stamps.
    pub channel: Option<Channel>,
    pub alpha: Alpha,
    pub grid: &'a Grid,
}

pub fn terms<'a>(document: &'a Document, grids: &'a Grids) -> Vec<Term<'a>> {
    let upper = document
        .layers
        .iter()
        .filter(|layer| layer.visible)
        .map(|layer| (Some(layer.id), layer.height_alpha));
    let term = |(layer, alpha)| {
        let channel = Channel::Height.on(layer);
        Some(Term { channel: Some(channel), alpha, grid: grids.get(&channel)? })
    };
    [(None, Alpha::FULL)].into_iter().chain(upper).filter_map(term).collect()
}

/// The layers' terms and the stamps', which lie on the map's own grid.
fn all_terms<'a>((document, evaluator): (&'a Document, &'a Evaluator), grids: &'a Grids) -> Vec<Term<'a>> {
    let mut terms = terms(document, grids);
    let fits = |stamped: &&Grid| {
        document.block_spec == document.spec && terms.iter().all(|term| term.grid.size() == stamped.size())
    };
    let stamped = evaluator.features.stamped().filter(fits);
    terms.extend(stamped.map(|grid| Term { channel: None, alpha: Alpha::FULL, grid }));
    terms
}

/// None on a map with the bottom layer alone. Only the tiles that differ from `earlier`'s are added up.
pub fn sum(fields: (&Document, &Evaluator), grids: &Grids, earlier: Option<&Map>) -> Option<Grid> {
    let (document, evaluator) = fields;
    if document.layers.is_empty() && evaluator.features.stamped().is_none() {
        return None;
    }
    if let Some(same) = earlier.filter(|map| {
        map.document.layers == document.layers
            && std::ptr::eq(&*map.evaluator, evaluator)
            && map.document.block_spec == document.block_spec
            && map.grids.is_shared_with(grids)
    }) {
        return same.sum.clone();
    }
    let new = all_terms(fields, grids);
    // On the way through a resample, the grids are on another grid than the document.
    let size = new.first().map_or(document.block_spec.points().size, |term| term.grid.size());
    let (mut sum, old) = match earlier.and_then(|map| Some((map, map.offsets()?))) {
        Some((map, sum)) if sum.size() == size => {
            (sum.clone(), all_terms((&map.document, &map.evaluator), &map.grids))
        }
        _ => (Grid::new(size), Vec::new()),
    };
    let is_like = |one: &Term, other: &Term| one.channel == other.channel && one.alpha == other.alpha;
    let mut stale = BTreeSet::new();
    for term in &new {
        match old.iter().find(|was| is_like(was, term)) {
            Some(was) => stale.extend(was.grid.tiles.unshared(&term.grid.tiles)),
            None => stale.extend(term.grid.tiles.indices()),
        }
    }
    for gone in old.iter().filter(|was| !new.iter().any(|term| is_like(was, term))) {
        stale.extend(gone.grid.tiles.indices());
    }
    stale.into_iter().for_each(|index| sum.tiles.set_slot(index, sum_of_tile(&new, index)));
    Some(sum)
}

/// A tile that one layer has to itself is shared, and one whose terms are not loaded is added up when it is read.
pub fn sum_of_tile(terms: &[Term], index: TileIndex) -> Option<Slot<Tile>> {
    let parts = terms.iter().filter_map(|term| Some((term.alpha, term.grid.tiles.slot(index)?.clone())));
    let parts = Vec::from_iter(parts);
    match &parts[..] {
        [] => None,
        [(Alpha::FULL, only)] => Some(only.clone()),
        _ if parts.iter().all(|(_, slot)| slot.loaded().is_some()) => Some(Slot::Held(added_up(&parts))),
        _ => {
            let magnitudes = parts.iter().map(|(alpha, slot)| alpha.scale(slot.magnitude()).saturating_abs());
            Some(Slot::lazy(magnitudes.fold(0, i32::saturating_add), move || added_up(&parts)))
        }
    }
}

/// A point is untouched if it is so in every part.
fn added_up(parts: &[(Alpha, Slot<Tile>)]) -> Arc<Tile> {
    fn add(sum: &mut Tile, tile: &Tile, scale: impl Fn(i32) -> i32) {
        for (sum, &sample) in sum.0.as_flattened_mut().iter_mut().zip(tile.0.as_flattened()) {
            *sum = if sample == UNTOUCHED { *sum } else { offset_of(*sum).wrapping_add(scale(sample)) };
        }
    }
    let (mut sum, rest) = match parts {
        [(Alpha::FULL, first), rest @ ..] => (Arc::clone(first.tile()), rest),
        _ => (Arc::new(Tile::BLANK), parts),
    };
    for (alpha, slot) in rest {
        match *alpha {
            Alpha::FULL => add(Arc::make_mut(&mut sum), slot.tile(), |sample| sample),
            _ => add(Arc::make_mut(&mut sum), slot.tile(), |sample| alpha.scale(sample)),
        }
    }
    sum
}

impl Map {
    /// What the stamps and the visible layers together add to the base, on the block's grid.
    pub(crate) fn offsets(&self) -> Option<&Grid> {
        self.sum.as_ref().or_else(|| self.grids.get(&Channel::Height))
    }

    /// Each layer's own heights, shown or not, if they lie on the map's grid.
    pub(crate) fn height_grids(&self) -> impl Iterator<Item = (Channel, &Grid)> {
        let heights = self.grids.iter().filter(|(channel, _)| channel.plain() == Channel::Height);
        heights
            .filter(|_| self.document.block_spec == self.document.spec)
            .map(|(channel, grid)| (*channel, grid))
    }

    /// The points that any layer has edited. A hidden one's rest on the base too.
    pub(crate) fn edited_points(&self) -> Marks {
        let mut edited = Marks::new(self.grid_spec().points().size);
        self.height_grids().for_each(|(_, grid)| edited.add_all(&grid.touched()));
        edited
    }

    /// Refuses what layers can do behind a tool's back: take the ground past the limit by a change of
    /// their settings, or hold more than a file may while they cancel out or are faded.
    pub(crate) fn check_layers(&self, before: &Self) -> Result<(), Problem> {
        if self.sum.is_none() && before.sum.is_none() {
            return Ok(());
        }
        let written = |old: Option<&Grid>, new: &Grid| -> Vec<TileIndex> {
            match old.filter(|old| old.size() == new.size()) {
                Some(old) => old.tiles.unshared(&new.tiles).collect(),
                None => new.tiles.indices().collect(),
            }
        };
        if let Some(offsets) = self.offsets().filter(|_| self.obstacle().is_none()) {
            self.check_heights(written(before.offsets(), offsets).into_iter())?;
        }
        for (channel, grid) in self.height_grids() {
            let is_too_far =
                |index| grid.tiles.slot(index).is_some_and(|it| it.magnitude() > 2 * Millimetres::LIMIT.0);
            if written(before.grids.get(&channel), grid).into_iter().any(is_too_far) {
                return Err(Problem::limit(format!(
                    "one layer would move the ground by over {} m, which is the limit: move it less",
                    2.0 * limits::HEIGHT_METRES
                )));
            }
        }
        Ok(())
    }
}
