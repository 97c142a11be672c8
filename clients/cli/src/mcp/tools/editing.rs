//! The tools that send edits.

use serde_json::{Value, json};
use spawnite_protocol::{
    Problem,
    edit::{EditOptions, layer_fields, place_fields, tools},
    fields::{Field, schema_of},
    json::Object,
    pictures::PictureRequest,
    wording::quoted,
};

use super::{Call, Tool, choice, game_file::GameFile, not_required, testing::with_bare_mask, text};
use crate::{
    failure::Outcome,
    mcp::{coerce::coerce_arguments, schema::input_schema},
    requests::{self, Report, optional, textures, tool_fields},
};

/// The edits that have an MCP tool of their own. Their fields would crowd `edit_terrain`'s, and clash.
const SEPARATE_TOOLS: [(&str, &str); 2] = [("material", "edit_material"), ("place", "place_props")];

/// The tools' own arguments that `edit_terrain`'s schema lists. The rest are taken too, and `read_guide` explains
/// them, so a new tool adds only its name to the schema.
const COMMON: [&str; 8] = ["height", "lower", "level", "material", "clear", "name", "seed", "set"];

/// For clients that send only the arguments that a schema lists.
const MORE: &str = "more";

pub const TOOLS: &[Tool] = &[
    Tool {
        description: "Change a map's ground and save it. Give tool, its arguments and, for most tools, one place: \
            at, along, rect, polygon, region or all. Units are metres and degrees. A spot is [x,z], \
            x east, z south, or a thing's name. A hill: {\"tool\":\"sculpt\",\"at\":[12,-20],\"radius\":15,\"height\":4}.\n\
            Call read_guide first. With {\"tool\":\"road\"} it explains one tool's arguments. Some, with =defaults:\n\
            sculpt(height, lower), smooth, flatten(level), noise(amplitude=1, scale=16), erode, hydro\n\
            paint(material or clear), scatter(family or kind, multiplier 0-2 or erase), biome(name), mask(name)\n\
            With along: ramp(from, to: heights), road(maxGrade=12 degrees, plan), river(depth=1)\n\
            road, river and pad(level) stay editable: feature(name; set, move or remove)\n\
            line(along, kind: fence). Of named things: transform, group, properties\n\
            stamp(stamp: mountain, crater, mesa…; height)\n\
            No place: sea(level), lake(at), drainage, fields(set), requirement(name, set)\n\
            map, draft, dryRun, picture, revision and id mean the same in every tool.",
        fields: terrain_fields,
        listed: Some(is_listed),
        notes: &[
            ("map", "Optional if the game has one map"),
            ("at", "One dab of the brush"),
            ("along", "A stroke through spots"),
            ("rect", "Two opposite corners"),
            ("ring", "With at: follow a circle of this radius"),
            ("arc", "Of the ring: two compass bearings, clockwise"),
            ("curve", "Bend along"),
            ("rough", "Metres that the edge wanders, to look natural"),
            ("invert", "Work outside the place"),
            ("fade", "Metres over which a rect or polygon eases out, =0"),
            ("radius", "Of the brush, =5. Half the width of a ramp, road or river, banks included"),
            ("strength", "0-1, =1"),
            ("falloff", "Outer share of radius that eases out, =0.5. 0 is a hard edge, 1 a soft peak"),
            (
                "where",
                "Only ground that meets all these: above, below, steeperThan, flatterThan, deeperThan, shoreWithin, \
                ridge, hollow, flow, wetness, facing, near, material, region, mask, noise, not, any. A pair eases: \
                {\"above\":[22,28]}. read_guide with a tool has the rest",
            ),
            ("height", "Metres to add"),
            ("lower", "Dig instead"),
            ("level", "A height above 0"),
            ("material", "Such as grass, dirt, sand, snow or rock: see map_materials"),
            ("clear", "Take away what the tool lays"),
            (MORE, "Unlisted arguments as JSON, if you cannot send them directly"),
            (
                "set",
                "A JSON merge patch; null removes. Such as {\"scatter\":{\"treeRound\":0.3},\
                \"regions\":{\"camp\":{\"center\":[0,0],\"radius\":8}}}. See read_guide's fields",
            ),
            (
                "edits",
                "Instead of tool: several edits as one revision, all or none. Here tool may also be \
                material (as edit_material) or place (as place_props)",
            ),
            ("picture", "true, or map_render's arguments: show the result, on a dry run too"),
            ("revision", "Refuse unless the map is at this one"),
            ("dryRun", "Answer, but change nothing"),
            ("id", "Makes a retry safe"),
            ("draft", "Work in this draft, out of the file until saved"),
        ],
        ..Tool::changes("edit_terrain", "Edit terrain", edit)
    },
    Tool {
        description: "Refine the material name, or make it from another: \
            {\"name\":\"lava\",\"from\":\"rock\",\"tint\":\"#ff5a1f\"}. Lay it with edit_terrain's paint. \
            tile is metres a repeat, texture a path under public/, cover the grass it grows. tintAmount is 0-1, \
            bumps 0-2, sharpness 4-64. duplicate refines a copy, reset drops refinements, remove needs replaceWith \
            if it is in use. game writes it, or textureSet, for all maps. files makes it of a texture set's images or zip.",
        fields: || {
            [
                one_tools_fields("material"),
                vec![Field { schema: schema_of::<Vec<String>>(), ..text("files") }],
            ]
            .concat()
        },
        ..Tool::changes("edit_material", "Edit a material", |call| {
            match call.arguments.contains_key("files") {
                true => import_textures(call),
                false => edit_with(call, "material"),
            }
        })
    },
    Tool {
        description: "Place props, change them by name, or remove the named. Each is a model (see map_props) or a \
            kind: house, tower, marker, box, cone, treeRound… position [x,z] follows the ground, \
            [x,y,z] is fixed. pad levels the ground under it. {\"props\":[{\"kind\":\"box\",\"position\":[3,4]}]}",
        fields: || one_tools_fields("place"),
        ..Tool::changes("place_props", "Place props", |call| edit_with(call, "place"))
    },
];

/// The actor is the bridge's to give.
pub fn option_fields() -> impl Iterator<Item = Field> {
    EditOptions::fields().iter().filter(|field| field.name != "actor").cloned()
}

fn one_tools_fields(tool: &str) -> Vec<Field> {
    [text("map")]
        .into_iter()
        .chain(tool_fields(tool).iter().cloned())
        .chain(option_fields())
        .chain(picture_fields())
        .collect()
}

/// Both of its forms. The object's fields are left to `map_render` to list.
fn picture_fields() -> [Field; 2] {
    [json!({ "type": "boolean" }), json!({ "type": "object", "additionalProperties": true })]
        .map(|form| optional("picture", form))
}

/// The fields of every terrain tool at once.
fn terrain_fields() -> Vec<Field> {
    let tools = || tools().iter().filter(|tool| SEPARATE_TOOLS.iter().all(|(name, _)| *name != tool.name));
    let own = place_fields().iter().chain(layer_fields()).chain(tools().flat_map(|tool| &tool.fields));
    let rows = json!({ "type": "array", "items": { "type": "array", "items": { "type": "null" } } });
    let edit = json!({ "type": "object", "properties": { "tool": { "type": "string" } }, "additionalProperties": true });
    [text("map"), choice("tool", tools().map(|tool| tool.name))]
        .into_iter()
        .chain(with_bare_mask(own.cloned().map(not_required).collect()))
        // The protocol's schema does not say that these rows may hold nulls.
        .chain(["heights", "expected"].map(|name| optional(name, rows.clone())))
        .chain([optional("edits", json!({ "type": "array", "items": edit }))])
        .chain(option_fields())
        .chain(picture_fields())
        .chain([text(MORE)])
        .collect()
}

fn is_listed(field: &Field) -> bool {
    let name = field.name.as_str();
    let mut shared = place_fields().iter().chain(layer_fields()).chain(EditOptions::fields());
    COMMON.contains(&name)
        || ["map", "tool", "edits", "picture", MORE].contains(&name)
        || shared.any(|shared| shared.name == name)
}

/// Moves the arguments in `more` to stand beside the others.
pub fn unpack_more(called: &str, arguments: &mut Object) -> Result<(), Problem> {
    let more = match (called == "edit_terrain").then(|| arguments.shift_remove(MORE)).flatten() {
        None => return Ok(()),
        Some(Value::String(text)) if text.trim().is_empty() => return Ok(()),
        Some(Value::String(text)) => serde_json::from_str(&text).unwrap_or_default(),
        Some(other) => other,
    };
    let Value::Object(more) = more else {
        return Err(Problem::invalid(r#"more must be a JSON object of arguments, such as {"maxGrade":8}"#));
    };
    for (name, value) in more {
        if arguments.get(&name).is_some_and(|given| *given != value) {
            return Err(Problem::invalid(format!("{} is given twice: leave it out of more", quoted(&name))));
        }
        arguments.insert(name, value);
    }
    Ok(())
}

/// Its own tool takes such an edit as it stands, with `tool`, so that check's fixes can be sent on unchanged.
pub fn route_separate_tools(called: &str, arguments: &mut Object) -> Result<(), Problem> {
    // For `read_guide`, `tool` is what to explain.
    let tool = arguments.get("tool").and_then(Value::as_str).filter(|_| called != "read_guide");
    match SEPARATE_TOOLS.iter().find(|(edit, _)| tool == Some(edit)) {
        Some((_, own)) if *own == called => {
            arguments.shift_remove("tool");
            Ok(())
        }
        Some((edit, own)) => {
            Err(Problem::invalid(format!("{edit} has a tool of its own: call {own}, or send it among edits")))
        }
        None => Ok(()),
    }
}

fn import_textures(mut call: Call) -> Outcome<Report> {
    let (game, named) = (call.daemon.game()?, call.take_map_name()?);
    let inside = |name: &str| Ok(GameFile::new(game.clone(), name)?.path());
    let names = call.take::<Vec<String>>("files")?.unwrap_or_default();
    let paths = names.iter().map(|name| inside(name)).collect::<Outcome<Vec<_>>>()?;
    // A folder may hold links that lead out of the game.
    let files = textures::files_in(&paths)?;
    files.iter().try_for_each(|file| inside(&file.to_string_lossy()).map(drop))?;
    let mut options = call.take_with_actor();
    if let Some(name) = options.shift_remove("name") {
        options.insert("material".into(), name);
    }
    textures::import(&call.daemon, named.as_deref(), "map", &files, options)
}

fn edit_with(mut call: Call, tool: &str) -> Outcome<Report> {
    call.arguments.insert("tool".into(), tool.into());
    edit(call)
}

fn edit(mut call: Call) -> Outcome<Report> {
    let named = call.take_map_name()?;
    let mut edit = call.take_with_actor();
    fit_to_tool(&mut edit);
    let batch = edit.get_mut("edits").and_then(Value::as_array_mut);
    batch.into_iter().flatten().filter_map(Value::as_object_mut).for_each(fit_to_tool);
    if let Some(Value::Object(picture)) = edit.get_mut("picture") {
        coerce_arguments(picture, &schema_of::<PictureRequest>());
    }
    requests::edit(&call.daemon, named.as_deref(), "map", edit)
}

/// Tools share arguments' names but not always their types, so only the edit's own tool can say what was meant.
fn fit_to_tool(edit: &mut Object) {
    let own = tool_fields(edit.get("tool").and_then(Value::as_str).unwrap_or_default());
    unwrap_single_values(edit, own);
    let place = place_fields().iter().filter(|field| own.iter().all(|own| own.name != field.name));
    coerce_arguments(edit, &input_schema(&own.iter().chain(place).cloned().collect::<Vec<_>>(), &[]));
}

/// Where one tool takes a list and another a single value, the schema lets both be sent a list.
fn unwrap_single_values(edit: &mut Object, fields: &[Field]) {
    for field in fields
        .iter()
        .filter(|field| matches!(field.schema.get("type").and_then(Value::as_str), Some("string" | "number")))
    {
        if let Some(value) = edit.get_mut(&field.name)
            && let Some([only]) = value.as_array().map(Vec::as_slice)
        {
            *value = only.clone();
        }
    }
}
