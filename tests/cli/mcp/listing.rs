//! The tools as a client is told of them.

use serde_json::{Value, json};
use spawnite_protocol::edit::{place_fields, tools};

use crate::{bridge::Bridge, game::Game};

fn listed() -> Vec<Value> {
    let game = Game::flat();
    let listed = Bridge::start(&game, "", "agent").ask("tools/list", json!({}));
    assert!(!game.has(".spawnite"), "listing tools needs no daemon");
    listed["tools"].as_array().unwrap().clone()
}

/// Some model APIs refuse a schema with no type, or a list with no items.
fn assert_typed(schema: &Value, path: &str) {
    if let Some(choices) = schema["anyOf"].as_array() {
        return choices.iter().for_each(|choice| assert_typed(choice, path));
    }
    assert!(schema["type"].is_string(), "{path} has no single type");
    if schema["type"] == "array" {
        assert_typed(&schema["items"], path);
    }
    for (name, inner) in schema["properties"].as_object().into_iter().flatten() {
        assert_typed(inner, &format!("{path}.{name}"));
    }
}

/// Whether `wide` takes every type and choice that `narrow` does.
fn admits(wide: &Value, narrow: &Value) -> bool {
    if let Some(choices) = wide["anyOf"].as_array() {
        return choices.iter().any(|choice| admits(choice, narrow));
    }
    let is_choice = |choice| wide["enum"].as_array().is_none_or(|all| all.contains(choice));
    let mut fields = narrow["properties"].as_object().into_iter().flatten();
    (wide["type"] == narrow["type"] || (wide["type"] == "number" && narrow["type"] == "integer"))
        && narrow["enum"].as_array().map_or(wide["enum"].is_null(), |own| own.iter().all(is_choice))
        && (narrow["type"] != "array" || admits(&wide["items"], &narrow["items"]))
        && fields
            .all(|(name, field)| wide["properties"].is_null() || admits(&wide["properties"][name], field))
}

#[test]
fn each_schema_is_one_flat_object_of_typed_arguments() {
    for tool in listed() {
        let schema = &tool["inputSchema"];
        assert_eq!(schema["type"], "object");
        assert_typed(schema, tool["name"].as_str().unwrap());
        assert!(schema["anyOf"].is_null());
        for word in ["$ref", "oneOf", "allOf", "\"default\""] {
            assert!(!schema.to_string().contains(word), "{word} in {schema}");
        }
    }
}

#[test]
fn edit_terrains_schema_takes_what_each_terrain_tool_takes() {
    let schema = listed()[0]["inputSchema"].take();
    let terrain = &schema["properties"];
    assert_eq!(schema["additionalProperties"], true);
    for field in place_fields() {
        assert!(admits(&terrain[&field.name], &field.schema.clone().into()), "{}", field.name);
    }
    for tool in tools().iter().filter(|tool| !["material", "place"].contains(&tool.name)) {
        assert!(terrain["tool"]["enum"].as_array().unwrap().contains(&json!(tool.name)));
        for field in tool.fields.iter().filter(|field| terrain.get(&field.name).is_some()) {
            assert!(admits(&terrain[&field.name], &field.schema.clone().into()), "{}", field.name);
        }
    }
    assert!(!admits(&terrain["radius"], &json!({ "type": "string" })));
}

#[test]
fn the_guide_explains_every_argument_of_every_edit_tool() {
    let game = Game::empty();
    let mut bridge = Bridge::start(&game, "", "agent");
    let all = bridge.call("read_guide", json!({ "tool": "all" })).unwrap();
    for tool in tools() {
        assert!(all.contains(&format!("{}: {}", tool.name, tool.description)));
        let told = bridge.call("read_guide", json!({ "tool": tool.name })).unwrap();
        for field in tool.fields.iter().chain(place_fields().iter().filter(|_| tool.takes_place)) {
            let line = told.lines().find(|line| line.starts_with(&format!("- {} (", field.name)));
            let is_explained = line.is_some_and(|line| line.ends_with(field.description()));
            assert!(is_explained && !field.description().is_empty(), "{} of {}", field.name, tool.name);
        }
    }
    let road = bridge.call("read_guide", json!({ "tool": "road" })).unwrap();
    assert!(road.contains("default 12") && road.contains("  - shoreWithin ("), "{road}");
    assert!(bridge.call("read_guide", json!({ "tool": "raod" })).unwrap_err().contains("\"road\"?"));
}

/// Codex drops every description from a schema whose compact JSON is over 5,000 bytes, or 4,000 in older
/// versions. Claude Code cuts a description at 2,048 characters, which the next test halves.
#[test]
fn each_schema_stays_under_4000_bytes() {
    for tool in listed() {
        let bytes = tool["inputSchema"].to_string().len();
        assert!(bytes < 4000, "the schema of {} has {bytes}", tool["name"]);
    }
}

#[test]
fn the_descriptions_and_schemas_together_stay_under_24000_characters() {
    let mut total = 0;
    for tool in listed() {
        let description = tool["description"].as_str().unwrap().chars().count();
        assert!((20..1024).contains(&description), "some clients cut a longer one: {tool}");
        total += description + tool["inputSchema"].to_string().chars().count();
    }
    assert!(total < 24_000, "{total}");
}

#[test]
fn each_tool_says_whether_it_writes_and_whether_it_can_lose_work() {
    let tools = listed();
    let marked = |read_only: bool, destructive: bool| -> Vec<&str> {
        let hints = |tool: &&Value| {
            tool["annotations"]["readOnlyHint"] == read_only
                && tool["annotations"]["destructiveHint"] == destructive
        };
        tools.iter().filter(hints).map(|tool| tool["name"].as_str().unwrap()).collect()
    };
    let (adding, changing) = (marked(false, false), marked(false, true));
    assert_eq!(
        adding,
        ["take_request", "wait_for_request", "answer_request", "play_from_here", "add_map", "add_model"]
    );
    assert_eq!(
        changing,
        [
            "edit_terrain",
            "edit_material",
            "place_props",
            "map_undo",
            "map_drafts",
            "manage_request",
            "rename_map",
            "map_storage",
            "delete_map",
            "manage_daemon",
            "import_map",
            "export_map",
            "build_maps"
        ]
    );
    assert_eq!(marked(true, false).len() + adding.len() + changing.len(), tools.len());
    assert!(
        tools.iter().all(|tool| tool["title"].is_string() && tool["annotations"]["openWorldHint"] == false)
    );
}

#[test]
fn the_manual_names_every_tool() {
    for tool in listed() {
        let name = tool["name"].as_str().unwrap();
        assert!(include_str!("../../../docs/mcp.md").contains(&format!("`{name}`")), "{name}");
    }
}
