//! The resolved ground, for those who draw it.

mod level;
mod stale;

use std::collections::{BTreeMap, BTreeSet};

use level::{Level, append_metres};
use rayon::prelude::*;
use spawnite_protocol::{
    Problem,
    socket::{GroundChannel, GroundView, ServerFrame},
    surface::ScatterKind,
};
use xxhash_rust::xxh3::xxh3_64;

use super::lists::resolved_materials;
use crate::{
    Map,
    geometry::Extent,
    grid::{Frame, Rect, TILE, TileIndex},
};

const MOST_VIEWS: usize = 16;
/// For each channel. Enough for a 2048 map in full, with coarser levels round it.
const MOST_TILES: usize = 1600;
const COARSEST_LEVEL: u8 = 13;
const TILED_CHANNELS: [GroundChannel; 3] =
    [GroundChannel::Heights, GroundChannel::Materials, GroundChannel::Scatter];

/// Every point's height as little-endian f32 metres, north row first, in runs of rows.
pub fn heights_r32(map: &Map) -> Result<impl Iterator<Item = Vec<u8>> + Send + use<>, Problem> {
    map.grid_mismatch().map_or(Ok(()), Err)?;
    let (map, side) = (map.clone(), map.frame().points().side);
    Ok((0..side).step_by(TILE).map(move |top| {
        let mut bytes = Vec::new();
        append_metres(&map.heights(Rect::new(0..side, top..side.min(top + TILE))), &mut bytes);
        bytes
    }))
}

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
    /// The tiles that the client has, each with its hash while it is as it was last sent whole.
    held: BTreeMap<(Level, TileIndex), Option<u64>>,
    /// The text frames that the client has.
    told: Vec<ServerFrame>,
}

impl GroundFeed {
    /// Replaces the views. `frame` is the map's, if it has loaded.
    pub fn watch(&mut self, views: Vec<GroundView>, frame: Option<Frame>) -> Result<(), Problem> {
        if views.iter().any(|view| view.level > COARSEST_LEVEL) {
            return Err(Problem::invalid(format!(
                "a view's level runs from 0 to {COARSEST_LEVEL}: give a smaller one"
            )));
        }
        let is_too_many = |frame| {
            TILED_CHANNELS.into_iter().any(|channel| tiles_of(&views, channel, frame).len() > MOST_TILES)
        };
        if views.len() > MOST_VIEWS || frame.is_some_and(is_too_many) {
            return Err(Problem::limit(format!(
                "the ground is sent for {MOST_VIEWS} views and {MOST_TILES} tiles of {TILE} × {TILE} samples at most: \
                 ask for a coarser level or a smaller rect"
            )));
        }
        self.views = views;
        Ok(())
    }

    /// The frames that bring the client to a map.
    pub fn catch_up(&mut self, map: &Map) -> Vec<GroundFrame> {
        let frame = map.frame();
        let shown = self.shown.replace(map.clone()).filter(|shown| shown.frame() == frame);
        if shown.is_none() {
            (self.held, self.told) = Default::default();
        }
        let told = std::mem::replace(&mut self.told, text_frames(&self.views, map));
        let news = self.told.iter().filter(|frame| !told.contains(frame));
        let mut frames: Vec<GroundFrame> =
            news.map(|frame| GroundFrame::Text(Box::new(frame.clone()))).collect();

        let (held, mut stale) = (std::mem::take(&mut self.held), Vec::new());
        for channel in TILED_CHANNELS {
            let wanted = tiles_of(&self.views, channel, frame);
            let changed = shown
                .as_ref()
                .filter(|_| !wanted.is_empty())
                .and_then(|shown| stale::changed_rects(channel, shown, map));
            // A map may have grown since the views were asked for.
            for key @ (level, index) in wanted.into_iter().take(MOST_TILES) {
                let tile = index.rect().intersection(level.samples_in(level.lattice(frame).whole(), frame));
                let rect = changed.as_ref().filter(|_| held.contains_key(&key)).map_or(tile, |changed| {
                    changed
                        .iter()
                        .map(|&rect| level.samples_in(rect, frame).intersection(tile))
                        .fold(Rect::default(), Rect::union)
                });
                self.held.insert(key, held.get(&key).copied().flatten());
                let rect = if channel == GroundChannel::Scatter && !rect.is_empty() { tile } else { rect };
                stale.extend((!rect.is_empty()).then_some((key, rect, rect == tile)));
            }
        }
        let encoded: Vec<Vec<u8>> =
            stale.par_iter().with_min_len(8).map(|((level, _), rect, _)| level.encode(map, *rect)).collect();
        for ((key, _, is_whole), bytes) in stale.into_iter().zip(encoded) {
            let hash = is_whole.then(|| xxh3_64(&bytes));
            if self.held.insert(key, hash).flatten().is_none_or(|held| Some(held) != hash) {
                frames.push(GroundFrame::Binary(bytes));
            }
        }
        frames
    }
}

fn shows(view: &GroundView, channel: GroundChannel) -> bool {
    view.channels.as_ref().map_or(channel == GroundChannel::Heights, |channels| channels.contains(&channel))
}

fn text_frames(views: &[GroundView], map: &Map) -> Vec<ServerFrame> {
    let (frame, wants) = (map.frame(), |channel| views.iter().any(|view| shows(view, channel)));
    let kinds = map.plan.scatter.planting.kinds.iter().map(|kind| ScatterKind {
        name: kind.name.clone(),
        family: kind.family,
        model: kind.model.clone(),
    });
    let frames = [
        Some(ServerFrame::GroundGrid {
            size: frame.size(),
            cell: frame.cell(),
            cells: frame.cells_per_side(),
        }),
        wants(GroundChannel::Materials).then(|| ServerFrame::GroundMaterials {
            set: map.plan.library.look.set,
            materials: resolved_materials(map),
        }),
        wants(GroundChannel::Scatter).then(|| ServerFrame::GroundKinds { kinds: kinds.collect() }),
        wants(GroundChannel::Props).then(|| ServerFrame::GroundProps { props: map.standing_props() }),
    ];
    frames.into_iter().flatten().collect()
}

fn tiles_of(views: &[GroundView], channel: GroundChannel, frame: Frame) -> BTreeSet<(Level, TileIndex)> {
    let tiles = views.iter().filter(|view| shows(view, channel)).flat_map(|view| {
        // Scatter has two levels: all of it, and what shows from afar.
        let level = Level {
            channel,
            level: if channel == GroundChannel::Scatter { view.level.min(1) } else { view.level },
        };
        let lattice = level.lattice(frame);
        let extent =
            view.rect.map_or(frame.extent(), |[one, other]| Extent::at(one.into()).including(other.into()));
        let covering = lattice.within(extent.grown(lattice.step * level.step() as f64));
        level.samples_in(covering, frame).tiles().map(move |index| (level, index))
    });
    tiles.collect()
}
