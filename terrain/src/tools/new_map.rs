//! The file of a new map.

use std::sync::Arc;

use serde_json::{Value, json};
use spawnite_protocol::{
    Problem, Size,
    edit::Generate,
    map_file::{self, SCATTER_KINDS},
    maps::NewMap,
};

use super::generate::Written;
use crate::{
    Library, Map, MapFile,
    document::MapFields,
    grid::GridSpec,
    json::Json,
    scatter::habitat,
    text::layout::{Doc, Style},
};

impl MapFile {
    /// The file of a new map that is a copy of nothing.
    pub fn fresh(request: &NewMap, library: &Arc<Library>) -> Result<Self, Problem> {
        let spec = GridSpec::new(
            request.size.unwrap_or(Size::square(256.0)),
            request.cell.unwrap_or(1.0),
            request.center,
        )?;
        let blank = json!({
            "seed": request.seed.unwrap_or(1),
            "size": spec.size(),
            "center": spec.center(),
            "cell": spec.cell(),
            "hills": request.style.is_none().then(|| request.hills.unwrap_or_default()),
            "regions": {},
            "paths": {},
            "props": {},
            "rim": request.rim.unwrap_or(0.0),
        });
        let blank = Map::read(Json::of(&blank), library, None)?;
        let (relief, clearing, sketch) = (request.relief, request.clearing, request.sketch.clone());
        let tool =
            request.style.map(|style| Generate { style, relief, clearing, sketch, ..Generate::default() });
        let recipe = tool.map(|tool| Written::of(&tool, &blank)).transpose()?;
        let map = blank.edited(|edit| {
            if let Some(recipe) = &recipe {
                recipe.write(edit);
                edit.set_json(
                    MapFields::scatter(),
                    Json::of(&scatter_of(
                        request.style,
                        (spec.size().shorter() / 8.0).min(1024.0 * spec.cell()),
                    )),
                );
            }
            if request.sea.is_some() {
                edit.set(MapFields::sea(), request.sea);
            }
        })?;
        let text = Doc::of_value(map.json(), true).print(&Style::default(), "", 0) + "\n";
        Self::parse(&request.name, text.as_bytes(), library, None)
    }
}

/// What grows on a new map, with `wood` metres across a wood. Where each kind may stand is written out, so that it can be changed.
fn scatter_of(style: Option<map_file::Style>, wood: f64) -> Value {
    let mut scatter = match style {
        Some(map_file::Style::Dunes) => json!({ "bushDry": 0.06, "rockFlat": 0.03 }),
        Some(map_file::Style::Canyon) => {
            json!({ "cactus": 0.08, "bushDry": 0.3, "treeDead": 0.02, "rockBoulder": 0.2, "rockFlat": 0.2, "grassTuft": 0.3 })
        }
        // A few trees would hide all of so small a map.
        _ if wood < 3.0 => {
            json!({ "bushRound": 0.35, "rockBoulder": 0.15, "rockFlat": 0.15, "grassTuft": 0.6 })
        }
        _ => json!({
            "treeRound": 0.45, "treeTall": 0.9, "bushRound": 0.25, "rockBoulder": 0.15, "rockFlat": 0.1, "grassTuft": 0.6,
            "flowers": 0.15, "log": 0.05,
        }),
    };
    scatter["kinds"] =
        SCATTER_KINDS.iter().map(|&(kind, family)| (kind, json!({ "where": habitat(family) }))).collect();
    // Pines take the slopes. Leafy woods and open meadows share the floors.
    let woods = |above: [f64; 2]| json!({ "scale": wood.round().max(24.0), "above": above });
    let kinds = &mut scatter["kinds"];
    kinds["treeRound"]["where"]["flatterThan"] = json!([12, 24]);
    kinds["treeRound"]["where"]["noise"] = woods([-0.15, 0.2]);
    kinds["treeTall"]["where"]["any"] = json!([{ "steeperThan": [10, 24] }, { "noise": woods([0.1, 0.6]) }]);
    scatter
}
