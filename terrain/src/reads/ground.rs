//! The resolved ground, for those who draw it.

use std::{collections::BTreeSet, sync::Arc};

use rayon::prelude::*;
use spawnite_protocol::{
    Problem,
    socket::{GroundChannel, GroundHeader, GroundView},
};

use crate::{
    Map, Point,
    geometry::Extent,
    grid::{Frame, Grid, Rect, TILE, TileIndex},
    map::Channel,
};

const MOST_VIEWS: usize = 16;
/// Enough for a 2048 map in full, with coarser levels round it.
const MOST_TILES: usize = 1600;
const COARSEST_LEVEL: u8 = 13;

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

fn append_metres(heights: &[i32], bytes: &mut Vec<u8>) {
    bytes.extend(heights.iter().flat_map(|&height| (height as f32 / 1000.0).to_le_bytes()));
}

/// Keeps one client's ground up to date. It remembers what the client has, so a client that falls
/// behind is sent the difference once, however many edits it missed.
#[derive(Default)]
pub struct GroundFeed {
    views: Vec<GroundView>,
    shown: Option<Map>,
    /// The tiles that the client has, each of one level's samples.
    held: BTreeSet<(u8, TileIndex)>,
}

impl GroundFeed {
    /// Replaces the views. `frame` is the map's, if it has loaded.
    pub fn watch(&mut self, views: Vec<GroundView>, frame: Option<Frame>) -> Result<(), Problem> {
        if views.iter().any(|view| view.level > COARSEST_LEVEL) {
            return Err(Problem::invalid(format!(
                "a view's level runs from 0 to {COARSEST_LEVEL}: give a smaller one"
            )));
        }
        if views.len() > MOST_VIEWS || frame.is_some_and(|frame| tiles_of(&views, frame).len() > MOST_TILES) {
            return Err(Problem::limit(format!(
                "the ground is sent for {MOST_VIEWS} views and {MOST_TILES} tiles of {TILE} × {TILE} samples at most: \
                 ask for a coarser level or a smaller rect"
            )));
        }
        self.views = views;
        Ok(())
    }

    /// Whether the client holds ground of this frame.
    pub fn is_on(&self, frame: Frame) -> bool {
        self.shown.as_ref().is_some_and(|shown| shown.frame() == frame)
    }

    /// The binary frames that bring the client to a map.
    pub fn catch_up(&mut self, map: &Map) -> Vec<Vec<u8>> {
        let frame = map.frame();
        // A map may have grown since the views were asked for.
        let wanted: BTreeSet<(u8, TileIndex)> =
            tiles_of(&self.views, frame).into_iter().take(MOST_TILES).collect();
        let shown =
            self.shown.replace(map.clone()).filter(|shown| Arc::ptr_eq(&shown.plan.base, &map.plan.base));
        let changed = shown.as_ref().map(|shown| {
            let blank = Grid::new(frame.points().side);
            let [old, new] = [shown, map].map(|map| map.grid(Channel::Height).unwrap_or(&blank));
            old.differences(new).rects()
        });
        let stale = |&(level, index): &(u8, TileIndex)| {
            let level_of = Level { level, frame };
            let tile = index.rect().intersection(level_of.whole());
            let rect = match &changed {
                Some(changed) if self.held.contains(&(level, index)) => changed
                    .iter()
                    .map(|&rect| level_of.samples_in(rect).intersection(tile))
                    .fold(Rect::default(), Rect::union),
                _ => tile,
            };
            (!rect.is_empty()).then_some((level_of, rect))
        };
        let stale: Vec<(Level, Rect)> = wanted.iter().filter_map(stale).collect();
        self.held = wanted;
        let encode = |&(level, rect): &(Level, Rect)| level.encode(map, rect);
        if stale.len() > 16 {
            stale.par_iter().map(encode).collect()
        } else {
            stale.iter().map(encode).collect()
        }
    }
}

fn tiles_of(views: &[GroundView], frame: Frame) -> BTreeSet<(u8, TileIndex)> {
    let tiles = views.iter().flat_map(|view| {
        let (level, points) = (Level { level: view.level, frame }, frame.points());
        let extent =
            view.rect.map_or(frame.extent(), |[one, other]| Extent::at(one.into()).including(other.into()));
        let covering = points.within(extent.grown(points.step * f64::from(1_u32 << view.level)));
        level.samples_in(covering).tiles().map(|index| (view.level, index))
    });
    tiles.collect()
}

/// Every 2ⁿth point of a map, and the last.
#[derive(Clone, Copy)]
struct Level {
    level: u8,
    frame: Frame,
}

impl Level {
    fn whole(self) -> Rect {
        self.samples_in(self.frame.points().whole())
    }

    /// This level's samples among a rectangle of points.
    fn samples_in(self, points: Rect) -> Rect {
        let (step, cells) = (1 << self.level, self.frame.cells_per_side());
        let span = |start: usize, end: usize| {
            start.div_ceil(step)..if end > cells { cells.div_ceil(step) + 1 } else { end.div_ceil(step) }
        };
        Rect::new(span(points.left, points.right), span(points.top, points.bottom))
    }

    fn encode(self, map: &Map, rect: Rect) -> Vec<u8> {
        let [column, row, width, height] =
            [rect.left, rect.top, rect.width(), rect.height()].map(|value| value as u16);
        let mut bytes =
            GroundHeader { channel: GroundChannel::Heights, level: self.level, column, row, width, height }
                .to_bytes();
        append_metres(
            &if self.level == 0 { map.heights(rect) } else { self.sparse_heights(map, rect) },
            &mut bytes,
        );
        bytes
    }

    fn sparse_heights(self, map: &Map, rect: Rect) -> Vec<i32> {
        let point = |sample: usize| (sample << self.level).min(self.frame.cells_per_side());
        let (columns, rows): (Vec<usize>, Vec<usize>) =
            (rect.columns().map(point).collect(), rect.rows().map(point).collect());
        let mut heights = map.plan.base.sparse(&columns, &rows);
        for (height, (column, row)) in heights.iter_mut().zip(rect.samples()) {
            *height += map.offset(Point { column: point(column), row: point(row) }).unwrap_or_default().0;
        }
        heights
    }
}
