//! Reads JSON into typed values, with refusals that a person can act on.

pub mod conform;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use serde_path_to_error::Segment;

use crate::{
    Code, Problem, limits,
    text::Text,
    wording::{escaped, quoted, unknown},
};

/// A JSON object, in the order that its keys were written.
pub type Object = Map<String, Value>;

/// Parses a request's body, which must be one object.
pub fn parse_object(body: &[u8]) -> Result<Object, Problem> {
    let text = Text::decode(body)
        .map_err(|error| Problem::invalid(format!("the request is not JSON ({error}): send it as UTF-8")))?;
    let body = text.content.as_bytes();
    if body.trim_ascii().is_empty() {
        return Err(Problem::invalid("the request is empty: send a JSON object, as with curl -d '{…}'"));
    }
    check_outline(body)?;
    match serde_json::from_slice(body) {
        Ok(Value::Object(mut object)) => {
            object.values_mut().for_each(make_whole);
            Ok(object)
        }
        Ok(_) => Err(Problem::invalid("the request must be a JSON object: put its fields between { and }")),
        Err(error) => Err(Problem::invalid(format!(
            "the request is not JSON ({error}): check its commas and brackets, and that the shell kept its double quotes"
        ))),
    }
}

/// JSON has one kind of number, so `14.0` must serve wherever `14` does.
pub fn make_whole(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(make_whole),
        Value::Object(object) => object.values_mut().for_each(make_whole),
        _ => {
            if let Some(whole) = value.as_f64().filter(|it| it.fract() == 0.0 && it.abs() < 9e15) {
                *value = (whole as i64).into();
            }
        }
    }
}

/// Refuses deep nesting and huge lists from the bytes alone, before they are built in memory.
fn check_outline(json: &[u8]) -> Result<(), Problem> {
    // Well over any list's own limit, so that a near miss gets that list's own message.
    const MOST_ITEMS: usize = 10 * limits::POINTS;
    let (mut items, mut in_string, mut escaped) = (Vec::new(), false, false);
    for &byte in json {
        match byte {
            _ if escaped => escaped = false,
            b'\\' if in_string => escaped = true,
            b'"' => in_string = !in_string,
            _ if in_string => {}
            b'[' | b'{' if items.len() == limits::NESTING => {
                let most = limits::NESTING;
                return Err(Problem::limit(format!(
                    "the JSON nests more than {most} levels deep: flatten it"
                )));
            }
            b'[' | b'{' => items.push(1),
            b']' | b'}' => drop(items.pop()),
            b',' if items.last() == Some(&MOST_ITEMS) => {
                let (points, edits) = (limits::POINTS, limits::EDITS_IN_BATCH);
                return Err(Problem::limit(format!(
                    "a list in the request is far over the limits of {points} points and {edits} edits: split it"
                )));
            }
            b',' => items.last_mut().into_iter().for_each(|count| *count += 1),
            _ => {}
        }
    }
    Ok(())
}

/// A value that is wrong, and where it is.
#[derive(Debug)]
pub struct ValidationError {
    /// The keys and indices that lead to it.
    pub path: Vec<String>,
    /// How a request that held it would be refused.
    pub code: Code,
    pub sentence: String,
}

impl ValidationError {
    pub fn invalid(path: &[impl ToString], sentence: impl Into<String>) -> Self {
        Self {
            path: path.iter().map(ToString::to_string).collect(),
            code: Code::InvalidRequest,
            sentence: sentence.into(),
        }
    }

    /// A problem with the value at a path, which its sentence then names.
    pub fn at(path: &[impl ToString], problem: Problem) -> Self {
        let invalid = Self::invalid(path, "");
        Self { code: problem.code, sentence: problem.within(subject(&invalid.path)).detail, ..invalid }
    }
}

impl From<ValidationError> for Problem {
    fn from(invalid: ValidationError) -> Self {
        let problem = Self::new(invalid.code, invalid.sentence);
        if invalid.path.is_empty() { problem } else { problem.parameter(&subject(&invalid.path)) }
    }
}

/// Reads a typed value, naming the field at fault.
pub fn read<T: DeserializeOwned>(value: &Value) -> Result<T, ValidationError> {
    read_at(&[], value)
}

/// The same for a value that stands at a path in something larger.
pub fn read_at<T: DeserializeOwned>(owner: &[String], value: &Value) -> Result<T, ValidationError> {
    serde_path_to_error::deserialize(value).map_err(|error| {
        let path = error.path().iter().filter_map(|segment| match segment {
            Segment::Seq { index } => Some(index.to_string()),
            Segment::Map { key } => Some(key.clone()),
            _ => None,
        });
        let path: Vec<String> = owner.iter().cloned().chain(path).collect();
        ValidationError::invalid(&path, reword(&subject(&path), &error.inner().to_string()))
    })
}

/// Reads part of a request, where a key that the schema does not name is a mistake.
pub fn read_strictly<T: DeserializeOwned>(value: &Value, schema: &Object) -> Result<T, Problem> {
    refuse_stray_keys(value, schema)?;
    let typed = read(value)?;
    conform::check_bounds(value, schema)?;
    Ok(typed)
}

pub(crate) fn refuse_stray_keys(value: &Value, schema: &Object) -> Result<(), Problem> {
    conform::stray_keys(value, schema).first().map_or(Ok(()), |stray| Err(stray.refusal()))
}

/// A path as a sentence names it: `paths.road.points[2]`.
pub fn subject(path: &[String]) -> String {
    let step =
        |key: &String| if key.parse::<usize>().is_ok() { format!("[{key}]") } else { format!(".{key}") };
    let joined: String = path.iter().map(step).collect();
    escaped(joined.strip_prefix('.').unwrap_or(&joined))
}

/// serde speaks of Rust's types; users know JSON's.
fn reword(subject: &str, message: &str) -> String {
    // The first word is the user's, and may hold backticks of its own.
    let (head, choices) = message.rsplit_once("`, expected ").unwrap_or((message.trim_end_matches('`'), ""));
    let word = head.split_once('`').map(|(_, word)| word);
    let backticked: Vec<&str> = word.into_iter().chain(choices.split('`').skip(1).step_by(2)).collect();
    let found_and_expected = ["invalid type: ", "invalid value: "]
        .iter()
        .find_map(|start| message.strip_prefix(start))
        .and_then(|rest| rest.rsplit_once(", expected "));
    let sentence = match (found_and_expected, &backticked[..]) {
        (Some((found, expected)), _) => {
            format!("{subject} must be {}, not {}", json_kind(expected), json_value(found))
        }
        (_, [word, choices @ ..]) if message.starts_with("unknown variant") => {
            unknown(subject, word, choices)
        }
        (_, [word, choices @ ..]) if message.starts_with("unknown field") => unknown("field", word, choices),
        (_, [field]) if message.starts_with("missing field") => {
            let owner = if subject.is_empty() { String::new() } else { format!(" from {subject}") };
            format!("{} is missing{owner}: add it", quoted(field))
        }
        _ if message.starts_with("invalid length") => {
            format!("{subject} has the wrong number of items ({message})")
        }
        _ => format!("{subject} {message}"),
    };
    sentence.trim_start().to_owned()
}

fn json_kind(rust: &str) -> &str {
    match rust {
        "f64" | "f32" => "a number",
        "u8" => "a whole number from 0 to 255",
        "u16" | "u32" | "u64" | "usize" => "a whole number from 0 up",
        "i32" | "i64" => "a whole number",
        "a boolean" => "true or false",
        "a string" | "string or map" => "text in double quotes",
        "a sequence" => "a list",
        _ if rust.starts_with("an array") => "a list",
        _ if rust == "a map" || rust.starts_with("struct") => "an object",
        _ => rust,
    }
}

fn json_value(found: &str) -> String {
    match found {
        "sequence" => "a list".into(),
        "map" => "an object".into(),
        "unit value" => "null".into(),
        _ => match found.strip_prefix("string ") {
            Some(text) => {
                let plain = serde_json::from_str::<String>(text);
                format!("the text {}", quoted(plain.as_deref().unwrap_or(text.trim_matches('"'))))
            }
            None => found.split('`').nth(1).unwrap_or(found).into(),
        },
    }
}

/// Reads a number or a switch from a query string, where everything is text.
pub(crate) fn from_text<'de, D: serde::Deserializer<'de>, T: DeserializeOwned>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    let text = <String as serde::Deserialize>::deserialize(deserializer)?;
    let wanted =
        if serde_json::from_str::<T>("true").is_ok() { "true or false" } else { "a whole number from 0 up" };
    serde_json::from_str(&text).map(Some).map_err(|_| serde::de::Error::custom(format!("must be {wanted}")))
}
