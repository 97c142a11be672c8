//! The resolved ground, for those who draw it.

mod features;
mod level;
mod props;
mod published;
mod water;

use std::collections::{BTreeMap, BTreeSet};

use level::{Level, append_metres};
pub use published::{BuildPlan, publish, unbuildable};
use rayon::prelude::*;
use spawnite_protocol::{
    Problem,
    socket::{GroundChannel, GroundView, ServerFrame},
};
use xxhash_rust::xxh3::xxh3_64;

use super::lists::resolved_materials;
use crate::{
    Map,
    geometry::Extent,
    grid::{Grid, GridSpec, Rect, TILE, TileIndex},
};

const MOST_VIEWS: usize = 16;
/// For each channel. Enough for a 2048 map in full, with coarser levels round it.
const MOST_TILES: usize = 1600;
const COARSEST_LEVEL: u8 = 16;
const TILED_CHANNELS: [GroundChannel; 4] =
    [GroundChannel::Heights, GroundChannel::Materials, GroundChannel::Scatter, GroundChannel::Forest];

/// A tile of one level's samples.
type Key = (Level, TileIndex);

pub enum GroundFrame {
    Text(Box<ServerFrame>),
    Binary(Vec<u8>),
}

/// Keeps one client's ground up to date. It remembers what the client has, so a client that falls
/// behind is sent the difference once, however many edits it missed.
#[derive(Default)]
pub struct GroundFeed {
    views: Vec<GroundView>,
    shown: Option<Map>,
    /// A later map than that, whose heights have gone ahead.
    heights_shown: Option<Map>,
    /// The tiles that the client has, each with its hash while it is as it was last sent whole.
    held: BTreeMap<Key, Option<u64>>,
    /// The lakes and rivers that the client has, which it keeps whatever its views.
    waters: Option<Grid>,
    /// The snapshot whose features the client has, which it keeps too.
    features: Option<Map>,
    /// The text frames that the client has.
    sent: Vec<ServerFrame>,
    /// Whether it has the props of `shown`.
    has_props: bool,
    /// The levels that `held` has tiles of. None until it has been fitted to the views.
    levels: Option<BTreeSet<Level>>,
}

impl GroundFeed {
    /// Replaces the views. `spec` is the map's, if it has loaded.
    pub fn watch(&mut self, views: Vec<GroundView>, spec: Option<GridSpec>) -> Result<(), Problem> {
        if views.iter().any(|view| view.level > COARSEST_LEVEL) {
            return Err(Problem::invalid(format!(
                "a view's level runs from 0 to {COARSEST_LEVEL}: give a smaller one"
            )));
        }
        let is_too_many = |spec| {
            TILED_CHANNELS.into_iter().any(|channel| tiles_of(&views, channel, spec).len() > MOST_TILES)
        };
        if views.len() > MOST_VIEWS || spec.is_some_and(is_too_many) {
            return Err(Problem::limit(format!(
                "the ground is sent for {MOST_VIEWS} views and {MOST_TILES} tiles of {TILE} × {TILE} samples at most: \
                 ask for a coarser level or a smaller rect"
            )));
        }
        (self.views, self.levels) = (views, None);
        Ok(())
    }

    /// The frames that bring the client to a map.
    pub fn catch_up(&mut self, map: &Map) -> Vec<GroundFrame> {
        let spec = map.grid_spec();
        let shown = self.shown.replace(map.clone()).filter(|shown| shown.grid_spec() == spec);
        if shown.is_none() {
            (self.held, self.sent, self.has_props, self.levels, self.waters, self.features) =
                Default::default();
        }
        let sent = std::mem::replace(&mut self.sent, text_frames(&self.views, map));
        let news = self.sent.iter().filter(|frame| !sent.contains(frame));
        let mut frames: Vec<GroundFrame> =
            news.map(|frame| GroundFrame::Text(Box::new(frame.clone()))).collect();

        let wants = |channel| self.views.iter().any(|view| shows(view, channel));
        let (wants_all, wants_changes) = (wants(GroundChannel::Props), wants(GroundChannel::PropChanges));
        let had_props = std::mem::replace(&mut self.has_props, wants_all || wants_changes);
        if self.has_props {
            let frame = props::frame(shown.as_ref().filter(|_| had_props), map, !wants_all);
            frames.extend(frame.map(|frame| GroundFrame::Text(Box::new(frame))));
        }

        if wants(GroundChannel::Features) {
            let frame = features::frame(self.features.replace(map.clone()).as_ref(), map);
            frames.extend(frame.map(|frame| GroundFrame::Text(Box::new(frame))));
        }

        if wants(GroundChannel::Waters) {
            let held = std::mem::replace(&mut self.waters, map.water_levels().cloned());
            frames.extend(water::frames(held.as_ref(), map).into_iter().map(GroundFrame::Binary));
        }

        let (mut stale, heights) = (BTreeMap::new(), self.heights_shown.take());
        for (channel, shown) in TILED_CHANNELS.into_iter().zip(shown.iter().cycle()) {
            let shown = heights.as_ref().filter(|_| channel == GroundChannel::Heights).unwrap_or(shown);
            self.find_changed(channel, shown, map, &mut stale);
        }
        if self.levels.is_none() {
            self.fit_to_views(spec, &mut stale);
        }
        frames.extend(self.encode(map, stale));
        frames
    }

    /// The heights alone, for a client that is following more and can draw them while the rest is worked
    /// out. None if they gain nothing by going ahead. [`Self::catch_up`] must follow.
    pub fn heights_ahead(&mut self, map: &Map) -> Option<Vec<GroundFrame>> {
        let follows_more = self.levels.as_ref()?.iter().any(|level| level.channel != GroundChannel::Heights);
        let shown = self.heights_shown.as_ref().or(self.shown.as_ref());
        let shown = shown.filter(|shown| follows_more && shown.grid_spec() == map.grid_spec())?;
        let mut stale = BTreeMap::new();
        self.find_changed(GroundChannel::Heights, shown, map, &mut stale);
        self.heights_shown = Some(map.clone());
        Some(self.encode(map, stale)).filter(|frames| !frames.is_empty())
    }

    /// Leaves out a whole tile that comes out as it was last sent.
    fn encode(&mut self, map: &Map, stale: BTreeMap<Key, Rect>) -> Vec<GroundFrame> {
        let stale: Vec<(Key, Rect)> = stale.into_iter().collect();
        let encoded: Vec<Vec<u8>> =
            stale.par_iter().with_min_len(8).map(|((level, _), rect)| level.encode(map, *rect)).collect();
        let is_news = |&((key, rect), ref bytes): &((Key, Rect), Vec<u8>)| {
            let hash = (rect == whole_tile(key, map.grid_spec())).then(|| xxh3_64(bytes));
            self.held.insert(key, hash).flatten().is_none_or(|held| Some(held) != hash)
        };
        stale.into_iter().zip(encoded).filter(is_news).map(|(_, bytes)| GroundFrame::Binary(bytes)).collect()
    }

    /// The parts of a channel's held tiles that may differ between two snapshots.
    fn find_changed(&self, channel: GroundChannel, old: &Map, new: &Map, stale: &mut BTreeMap<Key, Rect>) {
        let spec = new.grid_spec();
        let mut levels =
            self.levels.clone().unwrap_or_else(|| self.held.keys().map(|(level, _)| *level).collect());
        levels.retain(|level| level.channel == channel);
        if levels.is_empty() {
            return;
        }
        let changed = new.changed_since(old, channel).unwrap_or_else(|| vec![spec.points().whole()]);
        for level in levels {
            for rect in changed.iter().map(|&rect| level.samples_in(rect, spec)) {
                let rows = rect.tile_span().rows().flat_map(|row| {
                    let key = |column| (level, TileIndex { row, column });
                    self.held.range(key(rect.tile_span().left)..key(rect.tile_span().right))
                });
                for (&key, _) in rows {
                    let tile = whole_tile(key, spec);
                    let part = if channel == GroundChannel::Scatter { tile } else { rect.intersection(tile) };
                    stale.entry(key).and_modify(|held| *held = held.union(part)).or_insert(part);
                }
            }
        }
    }

    /// Forgets the tiles that no view covers, and adds those that are new to the stale ones.
    fn fit_to_views(&mut self, spec: GridSpec, stale: &mut BTreeMap<Key, Rect>) {
        // A map may have grown since the views were asked for.
        let wanted = TILED_CHANNELS
            .into_iter()
            .flat_map(|channel| tiles_of(&self.views, channel, spec).into_iter().take(MOST_TILES));
        let wanted: BTreeSet<Key> = wanted.collect();
        self.held.retain(|key, _| wanted.contains(key));
        stale.retain(|key, _| wanted.contains(key));
        stale.extend(
            wanted.iter().filter(|key| !self.held.contains_key(key)).map(|&key| (key, whole_tile(key, spec))),
        );
        self.levels = Some(wanted.iter().map(|(level, _)| *level).collect());
    }
}

fn whole_tile((level, index): Key, spec: GridSpec) -> Rect {
    index.rect().intersection(level.samples_in(spec.points().whole(), spec))
}

fn shows(view: &GroundView, channel: GroundChannel) -> bool {
    view.channels.as_ref().map_or(channel == GroundChannel::Heights, |channels| channels.contains(&channel))
}

fn text_frames(views: &[GroundView], map: &Map) -> Vec<ServerFrame> {
    let (spec, wants) = (map.grid_spec(), |channel| views.iter().any(|view| shows(view, channel)));
    let frames = [
        Some(ServerFrame::GroundGrid {
            size: spec.size(),
            center: spec.center(),
            cell: spec.cell(),
            cells: spec.listed_cells(),
        }),
        wants(GroundChannel::Materials).then(|| ServerFrame::GroundMaterials {
            set: map.evaluator.library.shared_materials.set,
            materials: resolved_materials(map),
        }),
        (wants(GroundChannel::Scatter) || wants(GroundChannel::Forest))
            .then(|| ServerFrame::GroundKinds { kinds: map.scatter_kinds() }),
        map.library()
            .models_version()
            .filter(|_| {
                [
                    GroundChannel::Scatter,
                    GroundChannel::Forest,
                    GroundChannel::Props,
                    GroundChannel::PropChanges,
                ]
                .into_iter()
                .any(wants)
            })
            .map(|version| ServerFrame::GroundModels { version: version.into() }),
    ];
    frames.into_iter().flatten().collect()
}

fn tiles_of(views: &[GroundView], channel: GroundChannel, spec: GridSpec) -> BTreeSet<Key> {
    let tiles = views.iter().filter(|view| shows(view, channel)).flat_map(|view| {
        // Scatter has two levels: all of it, and what shows from afar.
        let level = Level {
            channel,
            level: if channel == GroundChannel::Scatter { view.level.min(1) } else { view.level },
        };
        let lattice = level.lattice(spec);
        let extent =
            view.rect.map_or(spec.extent(), |[one, other]| Extent::at(one.into()).including(other.into()));
        let covering = lattice.within(extent.grown(lattice.step * level.step() as f64));
        // One past the limit is enough to tell that it is passed.
        level.samples_in(covering, spec).tiles().take(MOST_TILES + 1).map(move |index| (level, index))
    });
    tiles.collect()
}
