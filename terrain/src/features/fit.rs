//! A snapshot's pads, lakes, rivers and roads, each fitted to the ground that those before it leave.

use std::{
    collections::{BTreeSet, HashMap},
    sync::{Arc, OnceLock},
};

use super::{
    Features, Shown,
    ground::{Ground, Site},
    layout::{Form, Layout},
    pads, rivers,
    roads::Roads,
    rows::Cleared,
    shaping::Relief,
    stage::Stage,
    survey::Survey,
    work::Work,
};
use crate::{
    geometry::Extent,
    grid::{Grid, TileIndex},
    waters::{Waters, Wet},
};

pub struct Fit {
    pub(super) sea: Option<f64>,
    pub(super) shown: Arc<[Shown]>,
    pub pads: Stage,
    /// Lakes flood the ground before rivers and roads are built, so neither can drain one.
    pub lakes: Wet,
    pub rivers: Stage,
    roads: Arc<Roads>,
    built_roads: Stage,
    cleared: Cleared,
    decks: OnceLock<Grid>,
}

impl Fit {
    /// `earlier` is any fit on the same base and sea. The result is the same without one.
    pub(super) fn of(features: &Features, site: Site, waters: &Waters, earlier: Option<&Self>) -> Self {
        let of_tool = |is_it: fn(&Form) -> bool| -> Vec<&Shown> {
            features.shown.iter().filter(|it| is_it(&it.layout.form)).collect()
        };
        let old = earlier.map(|earlier| &earlier.pads);
        let pads = Stage::build(site, fit_pads(site, &of_tool(|it| matches!(it, Form::Pad(_))), old), old);

        let lakes = waters.over(site.on(&pads.output).heightfield());
        let flooded = Ground { water: lakes.levels.clone(), ..pads.output.clone() };
        let (site, old) = (site.on(&flooded), earlier.map(|earlier| &earlier.rivers));
        let rivers =
            Stage::build(site, fit_rivers(site, &of_tool(|it| matches!(it, Form::River(_))), old), old);

        let (site, old) = (site.on(&rivers.output), earlier.map(|earlier| &earlier.built_roads));
        let (none, changed) = (Roads::default(), changed_tiles(site, old));
        let old_roads = earlier.map_or(&none, |earlier| &*earlier.roads);
        let roads = Roads::fit(site, &of_tool(|it| matches!(it, Form::Road(_))), old_roads, &changed);
        let built_roads = Stage::build(site, roads.works.clone(), old);
        let cleared =
            Cleared::of(&features.rows, &built_roads.output, earlier.map(|earlier| &earlier.cleared));
        let (shown, roads) = (Arc::clone(&features.shown), Arc::new(roads));
        Self {
            sea: site.sea,
            shown,
            pads,
            lakes,
            rivers,
            roads,
            built_roads,
            cleared,
            decks: OnceLock::new(),
        }
    }

    /// This fit on ground that differs only out of every work's reach, if it does so.
    pub(super) fn carried_to(&self, site: Site, waters: &Waters) -> Option<Self> {
        let changed = self.pads.input.unshared(site.ground);
        let extents = changed.iter().map(|index| site.points.extent_of(index.rect()));
        let around = extents.reduce(Extent::union)?.grown(8.0 * site.points.step + Relief::VERGE);
        // A work off the map reads the ground at the map's edge.
        let is_near = |work: &Arc<Work>| {
            let (Extent { min, max }, map) = (work.layout.extent, site.points.map_extent);
            Extent { min: map.clamp(min), max: map.clamp(max) }.grown(work.bank.reach).overlaps(around)
        };
        if self.works().any(is_near) {
            return None;
        }
        let pads = self.pads.carried_to(site.ground, &changed);
        let lakes = waters.over(site.on(&pads.output).heightfield());
        if lakes.levels.tiles.unshared(&self.lakes.levels.tiles).next().is_some() {
            return None;
        }
        let rivers =
            self.rivers.carried_to(&Ground { water: lakes.levels.clone(), ..pads.output.clone() }, &changed);
        let built_roads = self.built_roads.carried_to(&rivers.output, &changed);
        let cleared = Cleared::of(&self.cleared.rows, &built_roads.output, Some(&self.cleared));
        let (shown, roads) = (Arc::clone(&self.shown), Arc::clone(&self.roads));
        Some(Self {
            sea: self.sea,
            shown,
            pads,
            lakes,
            rivers,
            roads,
            built_roads,
            cleared,
            decks: OnceLock::new(),
        })
    }

    /// The ground with all of them built.
    pub fn ground(&self) -> &Ground {
        &self.cleared.output
    }

    /// Those offsets with each bridge's deck as if it were ground.
    pub fn with_decks(&self, site: Site) -> &Grid {
        self.decks.get_or_init(|| {
            let decks = self.roads.works.iter().filter_map(|road| road.decks()).map(Arc::new);
            Stage::build(site.on(self.ground()), decks.collect(), None).output.offsets
        })
    }

    /// The lowest first.
    pub fn works(&self) -> impl DoubleEndedIterator<Item = &Arc<Work>> {
        self.pads.works.iter().chain(&self.rivers.works).chain(&self.roads.works)
    }

    pub fn work(&self, name: &str) -> Option<&Arc<Work>> {
        self.works().find(|work| work.layout.name == name)
    }

    pub fn roads(&self) -> impl Iterator<Item = (&Arc<Work>, &Survey)> {
        self.roads.works.iter().zip(self.roads.surveys.iter().map(|survey| &**survey))
    }
}

fn changed_tiles(site: Site, earlier: Option<&Stage>) -> BTreeSet<TileIndex> {
    earlier.filter(|it| !it.works.is_empty()).map(|it| it.input.unshared(site.ground)).unwrap_or_default()
}

fn by_layout(stage: Option<&Stage>) -> HashMap<*const Layout, &Arc<Work>> {
    stage.into_iter().flat_map(|it| &it.works).map(|work| (Arc::as_ptr(&work.layout), work)).collect()
}

/// The earlier work if the new one is the same, so that nothing is built again.
fn kept(old: Option<&Arc<Work>>, new: Work) -> Arc<Work> {
    let is_same = |old: &&Arc<Work>| {
        (old.materials, &old.pieces, &old.ground) == (new.materials, &new.pieces, &new.ground)
    };
    old.filter(is_same).map_or_else(|| Arc::new(new), Arc::clone)
}

fn fit_pads(site: Site, pads: &[&Shown], earlier: Option<&Stage>) -> Vec<Arc<Work>> {
    let (old, changed) = (by_layout(earlier), changed_tiles(site, earlier));
    let fit = |Shown { layout, materials }: &&Shown| {
        let Form::Pad(outline) = &layout.form else { return None };
        Some(match old.get(&Arc::as_ptr(layout)).copied() {
            Some(old) if old.materials == *materials && !site.touches(layout.extent, &changed) => {
                Arc::clone(old)
            }
            old => kept(old, pads::fit(site, layout, outline, *materials)),
        })
    };
    pads.iter().filter_map(fit).collect()
}

fn fit_rivers(site: Site, shown: &[&Shown], earlier: Option<&Stage>) -> Vec<Arc<Work>> {
    let (old, changed) = (by_layout(earlier), changed_tiles(site, earlier));
    let layouts: Vec<&Arc<Layout>> = shown.iter().map(|river| &river.layout).collect();
    let old_works = earlier.map_or(&[][..], |earlier| &earlier.works);
    let are_the_same = old_works.len() == shown.len()
        && old_works
            .iter()
            .zip(shown)
            .all(|(old, new)| Arc::ptr_eq(&old.layout, &new.layout) && old.materials == new.materials);
    let margin = (rivers::MARGIN + 1.0) * site.points.step;
    let is_touched = |layout: &Layout| {
        site.touches(layout.extent.grown(margin), &changed)
            && layout
                .line()
                .into_iter()
                .flat_map(|it| &it.chunks)
                .any(|it| site.touches(it.1.grown(margin), &changed))
    };
    if are_the_same && !layouts.iter().any(|layout| is_touched(layout)) {
        return old_works.to_vec();
    }
    // Each with whether it has changed.
    let mut fitted: Vec<Option<(Arc<Work>, bool)>> = vec![None; shown.len()];
    for number in rivers::main_stems_first(&layouts) {
        let (layout, was) = (layouts[number], old.get(&Arc::as_ptr(layouts[number])).copied());
        let is_near = |it: &&(Arc<Work>, bool)| it.0.layout.extent.overlaps(layout.extent.grown(margin));
        let near: Vec<&(Arc<Work>, bool)> = fitted.iter().flatten().filter(is_near).collect();
        let holds = are_the_same && !is_touched(layout) && near.iter().all(|it| !it.1);
        let met: Vec<&Work> = near.iter().map(|it| &*it.0).collect();
        let work = match (was.filter(|_| holds), layout.line()) {
            (Some(was), _) => Arc::clone(was),
            (_, Some(line)) => kept(was, rivers::fit(site, (layout, line), shown[number].materials, &met)),
            _ => continue,
        };
        let has_changed = was.is_none_or(|was| !Arc::ptr_eq(was, &work));
        fitted[number] = Some((work, has_changed));
    }
    fitted.into_iter().flatten().map(|(work, _)| work).collect()
}
