//! A request's fields as command-line flags, and the flags as a request again.

mod form;
mod pairs;
mod respell;

use clap::{Arg, ArgAction, ArgMatches, builder::TypedValueParser};
use serde_json::Value;
use spawnite_protocol::{
    fields::{Field, fields_of},
    json::Object,
    map_file::MaterialEntry,
};

pub use form::Form;
pub use respell::respell;

/// The flags that commands have whatever their fields.
const RESERVED: [&str; 6] = ["game", "url", "actor", "json", "map", "help"];

/// Apart from the reserved flags' ids, since clap shares a global flag's value by its id.
pub fn id(field_name: &str) -> String {
    format!("field:{field_name}")
}

/// `dryRun` is `--dry-run`. A field with a reserved name takes its command's before it, but `game`,
/// which writes what the game's maps share, is `--shared`.
pub fn flag(command: &str, field: &Field) -> Arg {
    let mut long = kebab_case(&field.name);
    if long == "game" {
        long = "shared".into();
    } else if RESERVED.contains(&long.as_str()) {
        long = format!("{command}-{long}");
    }
    let form = Form::of(&field.schema);
    let arg = Arg::new(id(&field.name)).value_name(form.placeholder(&long)).long(long);
    let arg = arg.required(field.required).help(help(field));
    let arg = match &form {
        Form::Switch if !can_be_turned_off(field) => {
            arg.action(ArgAction::Set).num_args(0).default_missing_value("true").value_name(None)
        }
        Form::Switch => arg.num_args(0..=1).require_equals(true).default_missing_value("true"),
        Form::Choice(choices) => {
            let choices = clap::builder::PossibleValuesParser::new(choices.clone());
            return arg.value_parser(choices.map(Value::from));
        }
        Form::Words | Form::Integers | Form::Pairs(_) | Form::Objects => arg.action(ArgAction::Append),
        Form::Integer | Form::Number | Form::Numbers | Form::Size | Form::Rows | Form::Site | Form::Sites => {
            arg.allow_hyphen_values(true)
        }
        Form::SitePairs => arg.action(ArgAction::Append).allow_hyphen_values(true),
        Form::Text | Form::Json => arg,
    };
    arg.value_parser(move |text: &str| form.read(text))
}

/// Such a switch needs a way to say false.
fn can_be_turned_off(field: &Field) -> bool {
    field.schema.get("default") == Some(&Value::Bool(true))
        || ["hidden", "joined", "align"].contains(&field.name.as_str())
        || fields_of::<MaterialEntry>().iter().any(|setting| setting.name == field.name)
}

/// The fields whose flags were given, a repeated one's values joined. Defaults are left to the daemon.
pub fn given(fields: &[Field], matches: &ArgMatches) -> Object {
    let value = |field: &Field| {
        let values = matches.get_many::<Value>(&id(&field.name))?.cloned();
        let joined = values.reduce(|mut all, more| {
            match (&mut all, more) {
                (Value::Array(all), Value::Array(more)) => all.extend(more),
                (all, more) => pairs::merge(all, more),
            }
            all
        });
        Some((field.name.clone(), joined?))
    };
    fields.iter().filter_map(value).collect()
}

/// The schema's description speaks of JSON's `[x, z]`; a flag takes `x,z`.
fn help(field: &Field) -> String {
    let help = field.description().replace("[x, z]", "x,z").replace("With game:", "With --shared:");
    let mut help = help.trim_end_matches('.').to_owned();
    let choices = field.schema.get("items").and_then(|item| item["enum"].as_array());
    if let Some(choices) = choices {
        let choices: Vec<&str> = choices.iter().filter_map(Value::as_str).collect();
        help += &format!(" [possible values: {}]", choices.join(", "));
    }
    if let Some(keys) = field.schema.get("properties").and_then(Value::as_object) {
        help += &format!(". Its keys: {}", keys.keys().cloned().collect::<Vec<_>>().join(", "));
    }
    if matches!(Form::of(&field.schema), Form::Pairs(_) | Form::Objects) || field.name == "heights" {
        help += ". Takes JSON, or @FILE";
    }
    match field.schema.get("default") {
        Some(Value::String(word)) => format!("{help} [default: {word}]"),
        Some(Value::Bool(false)) | None => help,
        Some(value) => format!("{help} [default: {value}]"),
    }
}

fn kebab_case(camel_case: &str) -> String {
    let mut kebab = String::new();
    for letter in camel_case.chars() {
        kebab.extend(letter.is_ascii_uppercase().then_some('-'));
        kebab.push(letter.to_ascii_lowercase());
    }
    kebab
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn parse(name: &str, schema: Value, words: &[&str]) -> Option<Value> {
        let field = Field { name: name.into(), required: false, schema: schema.as_object()?.clone() };
        let command = clap::Command::new("tool").no_binary_name(true).arg(flag("tool", &field));
        given(&[field], &command.try_get_matches_from(words).ok()?).remove(name)
    }

    #[test]
    fn a_flag_reads_what_its_schema_describes() {
        let spot = json!({ "type": "array", "items": { "type": "number" } });
        let spots = json!({ "type": "array", "items": spot });
        let words = json!({ "type": "array", "items": { "type": "string" } });
        let object = json!({ "type": "object", "properties": { "above": {}, "material": {} } });
        let cases = [
            (json!({ "type": "number" }), &["--my-field", "-.5"][..], Some(json!(-0.5))),
            (json!({ "type": "number" }), &["--my-field", "inf"], None),
            (json!({ "type": "integer" }), &["--my-field", "-3"], Some(json!(-3))),
            (json!({ "type": "integer" }), &["--my-field", "1.5"], None),
            (json!({ "type": "string" }), &["--my-field", "12"], Some(json!("12"))),
            (json!({ "type": "boolean" }), &["--my-field"], Some(json!(true))),
            (json!({ "type": "boolean" }), &[], None),
            (json!({ "type": "boolean", "default": true }), &["--my-field=false"], Some(json!(false))),
            (json!({ "type": "string", "enum": ["up"] }), &["--my-field", "up"], Some(json!("up"))),
            (json!({ "type": "string", "enum": ["up"] }), &["--my-field", "down"], None),
            (spot.clone(), &["--my-field", "-30, 8"], Some(json!([-30, 8]))),
            (spot, &["--my-field", "[1, 2]"], Some(json!([1, 2]))),
            (spots.clone(), &["--my-field", "-5,-5:5,5"], Some(json!([[-5, -5], [5, 5]]))),
            (spots, &["--my-field", "1,2:"], None),
            (words, &["--my-field", "a,b", "--my-field", "c"], Some(json!(["a", "b", "c"]))),
            (object.clone(), &["--my-field", r#"{"above":4}"#], Some(json!({ "above": 4 }))),
            (
                object,
                &["--my-field", "above=-4,material=sand"],
                Some(json!({"above": -4, "material": "sand"})),
            ),
            (
                json!({ "type": "array", "items": { "type": "object" } }),
                &["--my-field", "[{}]"],
                Some(json!([{}])),
            ),
        ];
        for (schema, words, expected) in cases {
            assert_eq!(parse("myField", schema, words), expected, "{words:?}");
        }
    }

    #[test]
    fn pairs_nest_at_dots_hold_lists_and_take_their_types_from_the_schema() {
        let mask = Value::from(spawnite_protocol::fields::schema_of::<spawnite_protocol::map_file::Mask>());
        let free = json!({ "type": "object" });
        let too_deep = format!("{}a=1", "a.".repeat(50_000));
        let cases = [
            (&mask, "steeper-than=30,region=7", Some(json!({ "steeperThan": 30, "region": "7" }))),
            (&mask, "noise.scale=9,noise.above=.5", Some(json!({ "noise": { "scale": 9, "above": 0.5 } }))),
            (&mask, r#"noise={"scale":9,"above":0}"#, Some(json!({ "noise": { "scale": 9, "above": 0 } }))),
            (&mask, "above=high", None),
            (&mask, "above=2,8,material=7,ice", Some(json!({ "above": [2, 8], "material": ["7", "ice"] }))),
            (&mask, "noise..scale=1", None),
            (
                &free,
                "a.at=1,-2,a.on=true,b=null",
                Some(json!({ "a": { "at": [1, -2], "on": true }, "b": null })),
            ),
            (&free, "line=0,0:5,1,c=dry-grass", Some(json!({ "line": [[0, 0], [5, 1]], "c": "dry-grass" }))),
            (&free, "a=[1,", None),
            (&free, &too_deep, None),
        ];
        for (schema, text, expected) in cases {
            assert_eq!(parse("set", schema.clone(), &["--set", text]), expected, "{text:.40}");
        }
        let twice = parse("set", free, &["--set", "a.b=1", "--set", r#"{"a":{"c":2}}"#]);
        assert_eq!(twice, Some(json!({ "a": { "b": 1, "c": 2 } })));
    }

    #[test]
    fn a_field_named_as_a_global_flag_takes_its_commands_name_too() {
        assert_eq!(parse("map", json!({ "type": "boolean" }), &["--tool-map"]), Some(json!(true)));
    }
}
