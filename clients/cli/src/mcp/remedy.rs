//! A refusal's or a warning's way out, as a tool call.

use serde_json::json;
use spawnite_protocol::{Remedy, RemedyAction};

/// None where the refusal's own words are enough, as they are for a parameter: arguments have the API's names.
pub fn call(Remedy { action, name, .. }: &Remedy) -> Option<String> {
    let layer =
        |action| format!("edit_terrain {}", json!({ "tool": "layer", "action": action, "name": name }));
    Some(match action {
        RemedyAction::UnlockLayer => layer("unlock"),
        RemedyAction::ShowLayer => layer("show"),
        RemedyAction::AddLayer => layer("add"),
        RemedyAction::RemoveMaterial => "edit_material with name, remove and replaceWith".into(),
        RemedyAction::Resample => r#"edit_terrain {"tool":"resample"}"#.into(),
        RemedyAction::SettleBase => {
            r#"edit_terrain {"tool":"keep-heights"} or {"tool":"move-with-ground"}"#.into()
        }
        RemedyAction::SetSea => r#"edit_terrain {"tool":"sea"} with level"#.into(),
        RemedyAction::ResetGround => r#"edit_terrain {"tool":"reset"} with a place"#.into(),
        RemedyAction::ReadHistory => "map_history".into(),
        RemedyAction::ListScatter => "map_scatter".into(),
        RemedyAction::Build => "build_maps".into(),
        RemedyAction::AddMap => "add_map".into(),
        RemedyAction::CopyMap => format!("add_map {}", json!({ "name": "NAME", "from": name })),
        RemedyAction::RestoreMap => format!("add_map {}", json!({ "name": name, "from": name })),
        RemedyAction::SetParameter | RemedyAction::Other => return None,
    })
}
