//! The types that a game declares for its properties.

use indexmap::IndexMap;
use serde_json::Value;
use spawnite_protocol::{
    Code, Problem,
    json::{self, Object, ValidationError},
    limits,
    map_file::{FieldKind, PropertyField, PropertyType, PropertyTypeList},
    wording::{escaped, given, list, quoted, unknown},
};

use super::{Library, typescript};
use crate::{names::check_name, text::PlainFile};

/// A broken file leaves the types that it last gave, and a problem.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct PropertyTypes {
    /// In the file's order.
    types: Vec<(String, PropertyType)>,
    problem: Option<Problem>,
}

impl Library {
    /// In the game's src folder.
    pub const PROPERTY_TYPES_FILE: &str = "property-types.json";

    /// `file` is the file's bytes if it is there, or why it cannot be read.
    #[must_use]
    pub fn with_property_types(&self, file: Result<Option<&[u8]>, Problem>) -> Self {
        let property_types = match file.and_then(|bytes| bytes.map_or(Ok(Vec::new()), read)) {
            Ok(types) => PropertyTypes { types, problem: None },
            Err(problem) => PropertyTypes { problem: Some(problem), ..self.property_types.clone() },
        };
        Self { property_types, ..self.clone() }
    }

    pub fn property_types_problem(&self) -> Option<&Problem> {
        self.property_types.problem.as_ref()
    }

    pub fn property_type_list(&self) -> Result<PropertyTypeList, Problem> {
        let PropertyTypes { types, problem } = self.property_types.clone();
        problem.map_or(Ok(()), Err)?;
        Ok(PropertyTypeList {
            typescript: typescript::declarations(&types),
            types: types.into_iter().collect(),
        })
    }
}

impl PropertyTypes {
    fn of(&self, properties: &Object) -> Option<&(String, PropertyType)> {
        let name = properties.get("type")?.as_str()?;
        self.types.iter().find(|(own, _)| own == name)
    }

    /// The keys that some properties lack and that their type has a default for.
    pub fn missing_defaults<'a>(
        &'a self,
        properties: &'a Object,
    ) -> impl Iterator<Item = (&'a str, &'a Value)> {
        let fields = self.of(properties).into_iter().flat_map(|(_, declared)| &declared.fields);
        fields
            .filter(|(key, _)| !properties.contains_key(*key))
            .filter_map(|(key, field)| Some((&**key, field.default.as_ref()?)))
    }

    /// All that is wrong with some properties. With no `type`, or in a game that declares none, they may hold anything.
    pub fn faults(&self, properties: &Object) -> Vec<Problem> {
        let mut faults = Vec::from_iter(check_size(properties).err());
        let invalid = |detail: String| Problem::new(Code::InvalidProperties, detail);
        let Some(named) = properties.get("type").filter(|_| !self.types.is_empty()) else { return faults };
        let Some((name, PropertyType { fields, .. })) = self.of(properties) else {
            let names: Vec<&String> = self.types.iter().map(|(name, _)| name).collect();
            faults.push(invalid(unknown("type", named.as_str().unwrap_or(&shown(named)), &names)));
            return faults;
        };
        for (key, value) in properties.iter().filter(|(key, _)| *key != "type") {
            faults.extend(match fields.get(key) {
                Some(field) => misfit(key, field, value).map(invalid),
                None => Some(invalid(unknown(
                    &format!("{} property", escaped(name)),
                    key,
                    &Vec::from_iter(fields.keys()),
                ))),
            });
        }
        let needed = fields.iter().filter(|(_, field)| field.required || field.default.is_some());
        faults.extend(needed.filter(|(key, _)| !properties.contains_key(*key)).map(|(key, field)| {
            invalid(format!("a {} needs {}: give {}", escaped(name), quoted(key), wanted(field)))
        }));
        faults
    }
}

fn check_size(properties: &Object) -> Result<(), Problem> {
    fn depth(value: &Value) -> usize {
        match value {
            Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
            Value::Object(members) => 1 + members.values().map(depth).max().unwrap_or(0),
            _ => 0,
        }
    }
    let (bytes, most) =
        (serde_json::to_vec(properties).map_or(0, |text| text.len()), limits::PROPERTIES_BYTES);
    if bytes > most {
        return Err(Problem::limit(format!(
            "they take {bytes} bytes, over the limit of {most}: keep the data in a file of the game's, and its path here"
        )));
    }
    match limits::PROPERTIES_NESTING {
        most if properties.values().any(|value| depth(value) >= most) => {
            Err(Problem::limit(format!("they nest over the limit of {most} levels: flatten them")))
        }
        _ => Ok(()),
    }
}

/// Why a value does not fit its field.
fn misfit(key: &str, field: &PropertyField, value: &Value) -> Option<String> {
    let is_in_range =
        |number: f64| field.min.is_none_or(|min| number >= min) && field.max.is_none_or(|max| number <= max);
    let choices = field.choices.as_deref().unwrap_or_default();
    let fits = match (field.kind, value.as_str()) {
        (FieldKind::Choice, Some(word)) if !choices.iter().any(|it| it == word) => {
            return Some(unknown(&escaped(key), word, choices));
        }
        (FieldKind::String | FieldKind::Choice, text) => text.is_some(),
        (FieldKind::Colour, text) => text
            .and_then(|text| text.strip_prefix('#'))
            .is_some_and(|digits| digits.len() == 6 && digits.bytes().all(|it| it.is_ascii_hexdigit())),
        (FieldKind::Number, _) => value.as_f64().is_some_and(is_in_range),
        (FieldKind::Integer, _) => value.as_f64().is_some_and(|it| it.fract() == 0.0 && is_in_range(it)),
        (FieldKind::Boolean, _) => value.is_boolean(),
        (FieldKind::Json, _) => true,
    };
    (!fits).then(|| format!("{} is {}: give {}", escaped(key), shown(value), wanted(field)))
}

fn wanted(field: &PropertyField) -> String {
    let range = match (field.min.map(given), field.max.map(given)) {
        (Some(min), Some(max)) => format!(" from {min} to {max}"),
        (Some(min), None) => format!(" from {min} up"),
        (None, Some(max)) => format!(" up to {max}"),
        (None, None) => String::new(),
    };
    match field.kind {
        FieldKind::String => "a string".into(),
        FieldKind::Number => format!("a number{range}"),
        FieldKind::Integer => format!("a whole number{range}"),
        FieldKind::Boolean => "true or false".into(),
        FieldKind::Colour => "a colour such as \"#ff8800\"".into(),
        FieldKind::Choice => list(field.choices.as_deref().unwrap_or_default(), "or"),
        FieldKind::Json => "any value".into(),
    }
}

fn shown(value: &Value) -> String {
    escaped(&value.to_string().chars().take(60).collect::<String>())
}

fn read(bytes: &[u8]) -> Result<Vec<(String, PropertyType)>, Problem> {
    let mut file = PlainFile::parse(Library::PROPERTY_TYPES_FILE, bytes)?;
    file.json.as_object_mut().and_then(|types| types.shift_remove("$schema"));
    let types: IndexMap<String, PropertyType> =
        json::read(&file.json).map_err(|invalid| file.blame(invalid))?;
    for (name, declared) in &types {
        check_name("a type", name).map_err(|problem| file.blame(ValidationError::at(&[name], problem)))?;
        for (key, field) in &declared.fields {
            let blame =
                |detail| file.blame(ValidationError::at(&[name, "fields", key], Problem::invalid(detail)));
            flaw(key, field).map_or(Ok(()), |detail| Err(blame(detail)))?;
        }
    }
    Ok(types.into_iter().collect())
}

fn flaw(key: &str, field: &PropertyField) -> Option<String> {
    let is_a_number = matches!(field.kind, FieldKind::Number | FieldKind::Integer);
    let flaw = match (field.kind, &field.choices) {
        _ if key == "type" => "that key names the type itself: give the field another name",
        (FieldKind::Choice, choices) if choices.as_ref().is_none_or(Vec::is_empty) => {
            "a choice needs choices: list them"
        }
        (kind, Some(_)) if kind != FieldKind::Choice => "only a choice has choices: make its type \"choice\"",
        _ if !is_a_number && field.min.or(field.max).is_some() => {
            "only a number has min and max: leave them out"
        }
        _ if field.min.zip(field.max).is_some_and(|(min, max)| min > max) => {
            "its min is over its max: swap them"
        }
        _ => return misfit("default", field, field.default.as_ref()?),
    };
    Some(flaw.into())
}
