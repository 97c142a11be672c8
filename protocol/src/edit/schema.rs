//! The schema of an edit: a choice of one flat object for each tool.

use std::sync::LazyLock;

use serde_json::{Value, json};
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{RefOr, Schema},
};

use super::{EditOptions, EditRequest, ToolInfo, layer_fields, place_fields, tools};
use crate::{
    fields::{Field, schema_from},
    json::Object,
    limits,
    pictures::picture_field,
};

impl PartialSchema for EditRequest {
    fn schema() -> RefOr<Schema> {
        schema_from(json!({
            "description": "One edit, or a batch of them.",
            "oneOf": [reference("Edit"), reference("EditBatch")],
        }))
    }
}

impl ToSchema for EditRequest {
    fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
        // Each route and frame that holds an edit asks, and making them is much of a daemon's start.
        static NAMED: LazyLock<Vec<(String, RefOr<Schema>)>> = LazyLock::new(named_schemas);
        schemas.extend_from_slice(&NAMED);
    }
}

fn named_schemas() -> Vec<(String, RefOr<Schema>)> {
    let mut schemas = Vec::new();
    let choices: Vec<Value> = tools().iter().map(|tool| reference(&schema_name(tool))).collect();
    let edit = json!({ "description": "One tool, its place and its parameters.", "oneOf": choices });
    schemas.push(("Edit".into(), schema_from(edit)));

    let picture = json!({
        "description": picture_field().description(), "oneOf": [{ "type": "boolean" }, reference("PictureRequest")],
    });
    schemas.push(("EditPicture".into(), schema_from(picture)));

    let edits = json!({
        "type": "array", "items": reference("Edit"), "minItems": 1, "maxItems": limits::EDITS_IN_BATCH,
    });
    let description = "Several edits as one revision, each seeing the last, all or none. \
            revision, actor, dryRun, id, draft and picture stand beside them, never inside one.";
    schemas.push(("EditBatch".into(), object(description, ("edits", edits), &[])));

    for tool in tools() {
        let place = if tool.takes_place { place_fields() } else { &[] };
        let layer = if tool.takes_layer { layer_fields() } else { &[] };
        let tag = ("tool", json!({ "type": "string", "enum": [tool.name] }));
        schemas.push((
            schema_name(tool),
            object(&tool.description, tag, &[place, &tool.fields, layer].concat()),
        ));
    }
    schemas
}

fn object(description: &str, (key, key_schema): (&str, Value), fields: &[Field]) -> RefOr<Schema> {
    let fields = || fields.iter().chain(EditOptions::fields());
    let mut properties = Object::from_iter([(key.to_owned(), key_schema)]);
    properties.extend(fields().map(|field| (field.name.clone(), field.schema.clone().into())));
    properties.insert("picture".into(), reference("EditPicture"));
    let mut required = vec![key];
    required.extend(fields().filter(|field| field.required).map(|field| field.name.as_str()));
    schema_from(json!({
        "type": "object",
        "description": description,
        "required": required,
        "properties": properties,
        "additionalProperties": false,
    }))
}

/// `keep-heights` is `KeepHeightsEdit`.
fn schema_name(tool: &ToolInfo) -> String {
    tool.name.split('-').chain(["edit"]).map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/components/schemas/{name}") })
}
