use serde_json::Value;
use spawnite_protocol::{Problem, json::ValidationError};

use super::{
    splice,
    syntax::{self, BYTE_ORDER_MARK, ParseError},
};
use crate::change::fields;

/// A JSON file with no grids, read and written as forgivingly as a map is.
pub struct PlainFile<'a> {
    pub json: Value,
    name: &'a str,
    mark: &'a [u8],
    text: &'a str,
}

impl<'a> PlainFile<'a> {
    pub fn parse(name: &'a str, bytes: &'a [u8]) -> Result<Self, Problem> {
        let unmarked = bytes.strip_prefix(BYTE_ORDER_MARK.as_bytes()).unwrap_or(bytes);
        let read = syntax::decode(unmarked)
            .and_then(|text| Ok((text, syntax::to_json(&syntax::parse(text)?, text)?)));
        let (text, json) = read.map_err(|fault| fault.into_problem(name, unmarked))?;
        Ok(Self { json, name, mark: &bytes[..bytes.len() - unmarked.len()], text })
    }

    /// Names the line of a value that is wrong.
    pub fn blame(&self, invalid: ValidationError) -> Problem {
        let at = syntax::parse(self.text).map_or(0, |root| syntax::locate(&root, &invalid.path));
        ParseError::new(at, invalid.sentence).into_problem(self.name, self.text.as_bytes())
    }

    /// The bytes that hold other JSON. Only what differs is written anew.
    pub fn rewritten(&self, json: &Value) -> Result<Vec<u8>, Problem> {
        let text = splice::apply(self.text.into(), &fields::steps(&self.json, json));
        Ok([self.mark, text.map_err(|fault| fault.into_problem(self.name, self.text.as_bytes()))?.as_bytes()]
            .concat())
    }
}
