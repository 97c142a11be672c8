//! `map place`: the place tool, with flags for one prop.

use clap::{ArgGroup, Command};
use serde_json::{Value, json};
use spawnite_protocol::fields::Field;

use super::{context::Context, terrain};
use crate::{
    failure::Outcome,
    flags::{self, Form},
    requests::{self, Report},
};

pub const TOOL: &str = "place";

pub fn command() -> Command {
    let flag = |field: &Field| {
        let flag = flags::flag(TOOL, field).help_heading("One prop");
        match field.name.as_str() {
            "position" => {
                flag.long("at").alias("position").help("x,z or a name stands on the ground; x,y,z is fixed")
            }
            "name" => flag
                .help("Its name, or a standing prop's to change that one [default: its model's or kind's]"),
            "model" | "kind" => flag.requires(flags::id("position")),
            "scale" => flag
                .value_name("N[,N,N]")
                .help("How many times its own size it stands, or x,y,z [default: 1]"),
            "pad" => {
                let settings = Form::Pairs(field.schema["anyOf"][0].clone());
                flag.num_args(0..=1)
                    .default_missing_value("true")
                    .value_name("KEY=VALUE,…")
                    .help("Level the ground and clear the scatter under it. Its keys: size, fade, material. false takes it away")
                    .value_parser(move |text: &str| Form::Switch.read(text).or_else(|_| settings.read(text)))
            }
            _ => flag,
        }
    };
    let subjects = ["model", "kind", "name", "props", "remove"].map(flags::id);
    terrain::command_of(TOOL)
        .args(prop_fields().iter().map(flag))
        .group(ArgGroup::new("subject").args(subjects).multiple(true).required(true))
}

pub fn run(context: &Context) -> Outcome<Report> {
    let mut edit = terrain::edit_of(context, TOOL);
    let prop = flags::given(&prop_fields(), context.matches);
    if let (false, Value::Array(props)) = (prop.is_empty(), edit.entry("props").or_insert(json!([]))) {
        props.push(prop.into());
    }
    terrain::send(context, edit)
}

/// `at` is the file's other name for `position`, so one flag serves both.
fn prop_fields() -> Vec<Field> {
    let props = requests::tool_fields(TOOL).iter().find(|field| field.name == "props");
    let fields = props.and_then(|props| props.schema.get("items")?.get("properties")?.as_object());
    let fields = fields.into_iter().flatten().filter(|(name, _)| *name != "at");
    fields.map(|(name, schema)| requests::optional(name, schema.clone())).collect()
}
