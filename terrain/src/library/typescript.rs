//! A game's property types as TypeScript.

use serde_json::json;
use spawnite_protocol::map_file::{FieldKind, PropertyField, PropertyType};

/// Any name but a plain word is written as a string, so that none can break out of the file.
fn as_key(name: &str) -> String {
    let is_plain = name.starts_with(|it: char| it.is_ascii_alphabetic())
        && name.chars().all(|it| it.is_ascii_alphanumeric());
    if is_plain { name.into() } else { json!(name).to_string() }
}

pub fn declarations(types: &[(String, PropertyType)]) -> String {
    let mut text = String::from(
        "// Generated from src/property-types.json. Do not edit it.\n\
         import \"@spawnite/runtime\";\n\n\
         export interface PropertyTypes {\n",
    );
    for (name, declared) in types {
        text += &comment("  ", declared.description.as_deref());
        text += &format!("  {}: {{\n    type: {};\n", as_key(name), json!(name));
        for (key, field) in &declared.fields {
            let optional = if field.required || field.default.is_some() { "" } else { "?" };
            text += &comment("    ", field.description.as_deref());
            text += &format!("    {}{optional}: {};\n", as_key(key), type_of(field));
        }
        text += "  };\n";
    }
    text + "}\n\ndeclare module \"@spawnite/runtime\" {\n  interface GameTypes extends PropertyTypes {}\n}\n"
}

fn comment(indent: &str, words: Option<&str>) -> String {
    let line = |words: &str| {
        format!("{indent}/** {} */\n", words.replace(char::is_control, " ").replace("*/", "* /"))
    };
    words.map(line).unwrap_or_default()
}

fn type_of(field: &PropertyField) -> String {
    match field.kind {
        FieldKind::String => "string".into(),
        FieldKind::Number | FieldKind::Integer => "number".into(),
        FieldKind::Boolean => "boolean".into(),
        FieldKind::Colour => "`#${string}`".into(),
        FieldKind::Choice => {
            field.choices.iter().flatten().map(|it| json!(it).to_string()).collect::<Vec<_>>().join(" | ")
        }
        FieldKind::Json => "unknown".into(),
    }
}
