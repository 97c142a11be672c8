//! A client that draws the ground, and holds only what its feed has sent.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use spawnite_protocol::{
    socket::{GroundChannel::*, GroundView, ServerFrame},
    surface::StandingProp,
};
use spawnite_terrain::{
    Map,
    reads::{GroundFeed, GroundFrame},
};

const ACROSS: usize = 200;

#[derive(Default)]
pub struct Client {
    feed: GroundFeed,
    /// A second client, which asks for the props by their changes, and what it holds.
    prop_feed: GroundFeed,
    props: Vec<StandingProp>,
    /// Every other time, the heights go ahead of the rest.
    sends_ahead: bool,
    /// The last text frame of each type.
    texts: BTreeMap<String, Value>,
    /// Heights and materials, by channel and level.
    grids: BTreeMap<[u8; 2], Vec<[u8; 4]>>,
    /// Instances, by the header of their rectangle.
    scatter: BTreeMap<Vec<u8>, Vec<u8>>,
    /// Panes of water, likewise.
    waters: BTreeMap<Vec<u8>, Vec<u8>>,
}

impl Client {
    pub fn of(map: &Map) -> Self {
        let view = |level| GroundView {
            level,
            rect: None,
            channels: Some(vec![Heights, Materials, Scatter, Props, Waters]),
        };
        let mut client = Self::default();
        client.feed.watch(vec![view(0), view(2)], Some(map.grid_spec())).unwrap();
        let props = GroundView { channels: Some(vec![PropChanges]), ..view(0) };
        client.prop_feed.watch(vec![props], None).unwrap();
        client.follow(map);
        client
    }

    /// Returns how many bytes of ground that took.
    pub fn follow(&mut self, map: &Map) -> usize {
        let mut taken = 0;
        self.sends_ahead = !self.sends_ahead;
        let ahead = self.sends_ahead.then(|| self.feed.heights_ahead(map)).flatten();
        for frame in ahead.into_iter().flatten().chain(self.feed.catch_up(map)) {
            match frame {
                GroundFrame::Text(frame) => self.hear(json!(frame)),
                GroundFrame::Binary(bytes) => {
                    taken += bytes.len();
                    self.take(&bytes[..12], &bytes[12..]);
                }
            }
        }
        self.follow_props(map);
        taken
    }

    fn follow_props(&mut self, map: &Map) {
        for frame in self.prop_feed.catch_up(map) {
            let GroundFrame::Text(frame) = frame else { panic!("props come as text") };
            match *frame {
                ServerFrame::GroundProps { props } => self.props = props,
                ServerFrame::GroundPropChanges { changed, removed } => {
                    self.props.retain(|prop| !removed.contains(&prop.name));
                    for prop in changed {
                        match self.props.iter_mut().find(|held| held.name == prop.name) {
                            Some(held) => *held = prop,
                            None => self.props.push(prop),
                        }
                    }
                }
                _ => {}
            }
        }
        // The map's own props keep their order. The copies along lines have none.
        let [followed, sent] =
            [json!(self.props), self.texts["ground-props"]["props"].clone()].map(|props| {
                let mut props = props.as_array().unwrap().clone();
                props.sort_by_key(|prop| prop.get("line").map(|_| prop["name"].to_string()));
                props
            });
        assert_eq!(followed, sent);
    }

    fn hear(&mut self, frame: Value) {
        if frame["type"] == "ground-grid" {
            (self.grids, self.scatter, self.waters) = Default::default();
        }
        self.texts.insert(frame["type"].as_str().unwrap().into(), frame);
    }

    fn take(&mut self, header: &[u8], body: &[u8]) {
        if header[0] == Waters as u8 {
            self.waters.insert(header.into(), body.into());
            self.waters.retain(|_, panes| !panes.is_empty());
            return;
        }
        if header[0] == Scatter as u8 {
            self.scatter.insert(header.into(), body.into());
            return;
        }
        let [column, row, width] =
            [4, 6, 8].map(|at| usize::from(u16::from_le_bytes([header[at], header[at + 1]])));
        let grid = self.grids.entry([header[0], header[1]]).or_insert_with(|| vec![[0; 4]; ACROSS * ACROSS]);
        for (line, samples) in body.as_chunks().0.chunks(width).enumerate() {
            grid[(row + line) * ACROSS + column..][..width].copy_from_slice(samples);
        }
    }

    /// A cell's material and overlay by name, then its blend and its cover.
    pub fn cell(&self, column: usize, row: usize) -> ([&str; 2], [f64; 2]) {
        let [material, overlay, blend, cover] = self.grids[&[Materials as u8, 0]][row * ACROSS + column];
        let name =
            |id: u8| self.texts["ground-materials"]["materials"][usize::from(id)]["name"].as_str().unwrap();
        ([material, overlay].map(name), [blend, cover].map(|hundredths| f64::from(hundredths) / 100.0))
    }

    /// The mean height of each pane of water over a cell.
    pub fn water(&self, column: usize, row: usize) -> Vec<f32> {
        let covers = |pane: &&[u8; 24]| {
            let [left, top, width, height] =
                [0, 2, 4, 6].map(|at| usize::from(u16::from_le_bytes([pane[at], pane[at + 1]])));
            (left..left + width).contains(&column) && (top..top + height).contains(&row)
        };
        let panes = self.waters.values().flat_map(|panes| panes.as_chunks::<24>().0).filter(covers);
        panes
            .map(|pane| pane[8..].as_chunks().0.iter().map(|it| f32::from_le_bytes(*it) / 4.0).sum())
            .collect()
    }

    pub fn instances(&self) -> usize {
        self.scatter.iter().filter(|(header, _)| header[1] == 0).map(|(_, body)| body.len() / 24).sum()
    }

    #[track_caller]
    pub fn check_same(&self, fresh: &Self) {
        assert_eq!(self.texts, fresh.texts);
        assert!(self.waters == fresh.waters);
        assert!(self.grids.keys().eq(fresh.grids.keys()) && self.scatter.keys().eq(fresh.scatter.keys()));
        for (key, grid) in &self.grids {
            let differing = grid.iter().zip(&fresh.grids[key]).position(|(held, fresh)| held != fresh);
            assert_eq!(differing.map(|at| (at % ACROSS, at / ACROSS)), None, "channel and level {key:?}");
        }
        assert_eq!(self.scatter.keys().find(|key| self.scatter[*key] != fresh.scatter[*key]), None);
    }
}
