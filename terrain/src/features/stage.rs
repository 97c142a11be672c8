//! The works of one tool, built into the ground. Only the tiles that a difference can reach are shaped again.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::Arc,
};

use super::{
    ground::{Ground, Site},
    layout::Form,
    shaping::{Relief, shape},
    work::{Piece, Work},
};
use crate::{
    engine::map_on_own_threads,
    geometry::Extent,
    grid::{Grid, Tile, TileIndex},
    progress::checkpoint,
};

const TILES_BETWEEN_CHECKS: usize = 64;

pub struct Stage {
    pub input: Ground,
    pub works: Vec<Arc<Work>>,
    pub output: Ground,
}

impl Stage {
    /// `earlier` is any stage of the same tool on the same base and sea.
    pub fn build(site: Site, works: Vec<Arc<Work>>, earlier: Option<&Self>) -> Self {
        let input = site.ground.clone();
        if works.is_empty() {
            return Self { output: input.clone(), input, works };
        }
        let earlier = earlier.filter(|earlier| !earlier.works.is_empty());
        let mut output = earlier.map_or(&input, |earlier| &earlier.output).clone();
        let mut stale = earlier.map(|earlier| earlier.input.unshared(&input)).unwrap_or_default();
        let mut reliefs = BTreeMap::new();
        for (work, pieces) in differences(earlier.map_or(&[], |earlier| &earlier.works), &works) {
            mark_reached(site, work, pieces, &mut reliefs, &mut stale);
        }
        let shaped = |&index: &TileIndex| {
            let around = site.points.extent_of(index.rect()).grown(3.0 * site.points.step + Relief::VERGE);
            let is_near = |work: &&Work| work.layout.extent.grown(work.bank.reach).overlaps(around);
            let near: Vec<&Work> = works.iter().map(|work| &**work).filter(is_near).collect();
            match reliefs.get(&index) {
                _ if near.is_empty() => Default::default(),
                Some(relief) => shape(site, relief, &near),
                None => shape(site, &Relief::of(site, index), &near),
            }
        };
        for batch in Vec::from_iter(stale).chunks(TILES_BETWEEN_CHECKS) {
            checkpoint();
            for (&index, shaped) in batch.iter().zip(map_on_own_threads(batch, shaped)) {
                let Ground { offsets, surfacing, water } = &mut output;
                let grids = [offsets, surfacing, water].into_iter().zip(input.grids());
                grids.zip(shaped).for_each(|((to, from), tile)| put(to, from, index, tile));
            }
        }
        Self { input, works, output }
    }

    /// The same works on ground that differs only in tiles that they do not reach.
    pub fn carried_to(&self, input: &Ground, changed: &BTreeSet<TileIndex>) -> Self {
        let mut output = self.output.clone();
        changed.iter().for_each(|&index| put(&mut output.offsets, &input.offsets, index, None));
        Self { input: input.clone(), works: self.works.clone(), output }
    }
}

/// Keeps the tile that is there if it is the same, so that what is derived from it still holds.
fn put(output: &mut Grid, input: &Grid, index: TileIndex, shaped: Option<Box<Tile>>) {
    match shaped {
        Some(tile) if *tile == *output.tile(index) => {}
        Some(tile) if *tile != *input.tile(index) => output.tiles.set(index, Some(tile.into())),
        _ if output.tiles.get(index).map(Arc::as_ptr) == input.tiles.get(index).map(Arc::as_ptr) => {}
        _ => output.tiles.set(index, input.tiles.get(index).cloned()),
    }
}

/// The pieces that only one of two lists of works has.
fn differences<'a>(old: &'a [Arc<Work>], new: &'a [Arc<Work>]) -> Vec<(&'a Work, &'a [Piece])> {
    let whole = |work: &'a Arc<Work>| (&**work, &work.pieces[..]);
    let same_start = old.iter().zip(new).take_while(|(old, new)| Arc::ptr_eq(old, new)).count();
    let (old, new) = (&old[same_start..], &new[same_start..]);
    let mut unmatched: HashMap<&str, usize> =
        old.iter().enumerate().map(|(place, work)| (&*work.layout.name, place)).collect();
    let (mut differing, mut latest) = (Vec::new(), 0);
    for work in new {
        // One that has changed places with another lies over or under it anew.
        let Some(place) = unmatched.get(&*work.layout.name).copied().filter(|&place| place >= latest) else {
            differing.push(whole(work));
            continue;
        };
        unmatched.remove(&*work.layout.name);
        latest = place;
        let was = &old[place];
        if Arc::ptr_eq(was, work) {
            continue;
        }
        let is_line = !matches!(work.layout.form, Form::Pad(_));
        if !is_line || (was.bank, was.materials) != (work.bank, work.materials) {
            differing.extend([whole(was), whole(work)]);
            continue;
        }
        let start = was.pieces.iter().zip(&work.pieces).take_while(|(one, other)| one == other).count();
        let (from, to) = (&was.pieces[start..], &work.pieces[start..]);
        let end = from.iter().rev().zip(to.iter().rev()).take_while(|(one, other)| one == other).count();
        differing.extend([(&**was, &from[..from.len() - end]), (&**work, &to[..to.len() - end])]);
    }
    differing.extend(unmatched.into_values().map(|place| whole(&old[place])));
    differing
}

/// Adds the tiles on which some pieces have any effect.
fn mark_reached(
    site: Site,
    work: &Work,
    pieces: &[Piece],
    reliefs: &mut BTreeMap<TileIndex, Relief>,
    stale: &mut BTreeSet<TileIndex>,
) {
    let tiles =
        |extent: Extent| site.points.within(extent.grown(3.0 * site.points.step + Relief::VERGE)).tiles();
    if matches!(work.layout.form, Form::Pad(_)) {
        stale.extend(tiles(work.layout.extent));
    }
    for run in pieces.chunks(16) {
        checkpoint();
        let extent = run.iter().map(Piece::extent).fold(run[0].extent(), Extent::union);
        for index in tiles(extent.grown(run.iter().map(|it| it.run_out(work.bank)).fold(0.0, f64::max))) {
            if !stale.contains(&index) {
                let relief = reliefs.entry(index).or_insert_with(|| Relief::of(site, index));
                if run.iter().any(|piece| relief.blocks_reached(site, piece, work.bank).next().is_some()) {
                    stale.insert(index);
                }
            }
        }
        // A long line passes many tiles, and the heights of each take 16 kB.
        if reliefs.len() > 256 {
            reliefs.clear();
        }
    }
}
