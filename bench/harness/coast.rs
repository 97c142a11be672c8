//! A coast at any size, and small edits on its shore, where the most depends on them.

use serde_json::{Value, json};
use spawnite_terrain::{MapFile, Point};

use super::Result;

const COAST: &str = include_str!("coast.json");

/// It has a sea, water rules, an overlay rule, regions, a path and six kinds of scatter.
pub fn map(cells: usize) -> Result<MapFile> {
    sized(serde_json::from_str(COAST)?, cells)
}

/// The same under other rules.
pub fn with_rules(cells: usize, rules: Value) -> Result<MapFile> {
    let mut fields: Value = serde_json::from_str(COAST)?;
    fields["ground"]["rules"] = rules;
    sized(fields, cells)
}

fn sized(mut fields: Value, cells: usize) -> Result<MapFile> {
    fields["size"] = cells.into();
    Ok(MapFile::parse("map.json", format!("{fields:#}\n").as_bytes(), &Default::default(), None)?)
}

/// Gives out radius-6 edits that take turns, so that each changes the ground.
#[derive(Clone)]
pub struct Edits {
    turns: [Value; 2],
}

impl Edits {
    pub fn sculpt() -> Result<Self> {
        Self::of([json!({ "tool": "sculpt" }), json!({ "tool": "sculpt", "lower": true })])
    }

    pub fn paint() -> Result<Self> {
        Self::of(["stone", "mud"].map(|material| json!({ "tool": "paint", "material": material })))
    }

    pub fn erase() -> Result<Self> {
        Self::of(["erase", "clear"].map(|action| json!({ "tool": "scatter", action: true })))
    }

    pub fn take(&mut self) -> Value {
        self.turns.swap(0, 1);
        self.turns[1].clone()
    }

    fn of(mut turns: [Value; 2]) -> Result<Self> {
        let at = shore()?;
        for edit in &mut turns {
            (edit["at"], edit["radius"]) = (json!(at), json!(6));
        }
        Ok(Self { turns })
    }
}

/// A spot at the sea's height, clear of the beach's bare sand and of the smallest map's edge.
fn shore() -> Result<[i32; 2]> {
    let file = map(256)?;
    let from_sea = |[x, z]: &[i32; 2]| {
        let height = file.map().height(Point { column: (x + 128) as usize, row: (z + 128) as usize });
        height.map_or(i32::MAX, |height| (height.0 - file.map().sea().0).abs())
    };
    let spots = (70..100).flat_map(|z| (-40..-8).map(move |x| [x, z]));
    Ok(spots.filter(|spot| from_sea(spot) < 50).min_by_key(from_sea).ok_or("the coast has no shore there")?)
}
