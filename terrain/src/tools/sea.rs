use spawnite_protocol::{Problem, edit::Sea};

use super::Outcome;
use crate::{Map, Millimetres, document::MapFields};

pub fn set_sea(map: &Map, tool: &Sea) -> Result<Outcome, Problem> {
    let level = tool.level.map(Millimetres::from_metres);
    let after = map.edited(|edit| edit.set(MapFields::sea(), level.map(Millimetres::metres)))?;
    let summary = level.map_or_else(
        || "returned the sea to its default, below the base".into(),
        |level| format!("set the sea to {level}"),
    );
    Ok(Outcome::between(map, &after, summary))
}
