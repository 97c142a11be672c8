//! How a value of each kind is written on a command line.

use std::path::Path;

use serde_json::Value;
use spawnite_protocol::{is_meant_as_numbers, json::Object, query::is_site};

use super::pairs;
use crate::json_file;

#[derive(Clone)]
pub enum Form {
    Switch,
    Integer,
    Number,
    Text,
    Choice(Vec<String>),
    /// `tree,bush`
    Words,
    /// `3,5`
    Integers,
    /// `12,40`
    Numbers,
    /// `12,40` or `spawn`
    Site,
    /// `spawn:12,40`
    Sites,
    /// One pair of those, and the flag again for each other.
    SitePairs,
    /// `512` or `512,256`
    Size,
    /// `0,0:20,0`
    Rows,
    /// `amplitude=8,detail=0.5`, for an object with this schema.
    Pairs(Value),
    /// A list in JSON, or the one object that it holds.
    Objects,
    Json,
}

impl Form {
    pub fn of(schema: &Object) -> Self {
        let schema = Value::from(schema.clone());
        let (item, inner_item) = (&schema["items"]["type"], &schema["items"]["items"]["type"]);
        if let Ok(choices) = serde_json::from_value(schema["enum"].clone()) {
            return Self::Choice(choices);
        }
        match (schema["type"].as_str(), item.as_str(), inner_item.as_str()) {
            _ if is_site(&schema) => Self::Site,
            _ if is_site(&schema["items"]) => Self::Sites,
            _ if is_site(&schema["items"]["items"]) => Self::SitePairs,
            (Some("boolean"), ..) => Self::Switch,
            (Some("integer"), ..) => Self::Integer,
            (Some("number"), ..) => Self::Number,
            (Some("string"), ..) => Self::Text,
            (Some("array"), Some("string"), _) => Self::Words,
            (Some("array"), Some("integer"), _) => Self::Integers,
            (Some("array"), Some("number"), _) => Self::Numbers,
            (Some("array"), Some("array"), Some("number")) => Self::Rows,
            (Some("array"), Some("object"), _) => Self::Objects,
            (Some("object"), ..) => Self::Pairs(schema),
            _ if schema["anyOf"][0]["type"] == "number" => Self::Size,
            _ => Self::Json,
        }
    }

    pub fn placeholder(&self, flag: &str) -> String {
        match self {
            Self::Switch => "BOOL".into(),
            Self::Integer | Self::Number => "N".into(),
            Self::Text if matches!(flag, "tint" | "swatch") => "#RRGGBB".into(),
            Self::Text if flag.ends_with("texture") => "PATH".into(),
            Self::Text if flag == "id" => "ID".into(),
            Self::Text => "NAME".into(),
            Self::Choice(_) => flag.rsplit('-').next().unwrap_or(flag).to_uppercase(),
            Self::Words => "NAME,…".into(),
            Self::Integers => "N,…".into(),
            Self::Numbers if matches!(flag, "widths" | "depths" | "levels" | "banking") => "N,…".into(),
            Self::Numbers if flag == "arc" => "FROM,TO".into(),
            Self::Numbers | Self::Site => "X,Z".into(),
            Self::Size => "N[,N]".into(),
            Self::Rows if matches!(flag, "heights" | "expected") => "N,N:N,N".into(),
            Self::Rows if flag == "avoid" => "X,Z,R:X,Z,X,Z".into(),
            Self::Rows | Self::Sites | Self::SitePairs => "X,Z:X,Z".into(),
            Self::Pairs(_) => "KEY=VALUE,…".into(),
            Self::Objects | Self::Json => "JSON".into(),
        }
    }

    /// Lists and objects may also be written as JSON, or read from `@file`. Whether a value is in range
    /// is the daemon's to say.
    pub fn read(&self, text: &str) -> Result<Value, String> {
        match self {
            Self::Switch => text.parse::<bool>().map(Value::from).map_err(|_| "write true or false".into()),
            Self::Integer => integer(text).ok_or_else(|| "write a whole number, such as 7".into()),
            Self::Integers => {
                let each = text.trim_matches(['[', ']']).split(',').map(|item| integer(item.trim()));
                each.collect::<Option<Value>>().ok_or_else(|| "write whole numbers, such as 3,5".into())
            }
            Self::Number => number(text).ok_or_else(|| "write a number, such as 2 or -0.5".into()),
            Self::Text | Self::Choice(_) => Ok(text.into()),
            Self::Objects => {
                Self::Json.read(text).map(|it| if it.is_object() { vec![it].into() } else { it })
            }
            _ if text.starts_with('@') => {
                json_file::read(Path::new(&text[1..]), "the value").map_err(|failure| failure.detail().into())
            }
            Self::Json => json(text),
            _ if text.trim_start().starts_with(['[', '{']) => json(text),
            Self::Words => Ok(text.split(',').map(str::trim).collect()),
            Self::Size => (number(text).or_else(|| numbers(&text.replace(['x', '×'], ","))))
                .ok_or_else(|| "write a number of metres, or width,depth, such as 512 or 512,256".into()),
            Self::Numbers => numbers(text).ok_or_else(|| "write x,z in metres, such as 12,-40.5".into()),
            Self::Rows => (text.split(':').map(numbers).collect::<Option<Value>>()).ok_or_else(|| {
                "write x,z spots, or rows, with colons between them, such as 0,0:20,-5".into()
            }),
            Self::Site => site(text),
            Self::Sites => text.split(':').map(site).collect(),
            Self::SitePairs => match text.split(':').map(site).collect::<Result<Vec<Value>, _>>()? {
                pair if pair.len() == 2 => Ok(vec![Value::from(pair)].into()),
                _ => {
                    Err("write two spots with a colon between, such as spawn:12,40, and repeat the flag"
                        .into())
                }
            },
            Self::Pairs(schema) => pairs::read(text, schema),
        }
    }
}

fn integer(text: &str) -> Option<Value> {
    text.parse::<i64>().map(Value::from).or_else(|_| text.parse::<u64>().map(Value::from)).ok()
}

/// A whole number stays one, as it may be written into the map's file as it is sent.
pub fn number(text: &str) -> Option<Value> {
    let text = text.trim();
    integer(text).or_else(|| serde_json::Number::from_f64(text.parse().ok()?).map(Value::from))
}

fn numbers(text: &str) -> Option<Value> {
    text.contains(',').then(|| text.split(',').map(number).collect())?
}

fn site(text: &str) -> Result<Value, String> {
    let site = if text.is_empty() || is_meant_as_numbers(text) { numbers(text) } else { Some(text.into()) };
    site.ok_or_else(|| "write x,z in metres, such as 12,-40.5, or a name".into())
}

fn json(text: &str) -> Result<Value, String> {
    serde_json::from_str(text)
        .map_err(|error| format!("it is not JSON ({error}): check that the shell kept its double quotes"))
}
