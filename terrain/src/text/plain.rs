use serde_json::Value;
use spawnite_protocol::{Problem, json::ValidationError, text::Text};

use super::{
    splice,
    syntax::{self, ParseError},
};
use crate::document::diff;

/// A JSON file with no grids, read and written as forgivingly as a map is.
pub struct PlainFile<'a> {
    pub json: Value,
    name: &'a str,
    text: Text<'a>,
}

impl<'a> PlainFile<'a> {
    pub fn parse(name: &'a str, bytes: &'a [u8]) -> Result<Self, Problem> {
        let text = syntax::decode(name, bytes)?;
        let json = syntax::parse(&text.content).and_then(|root| syntax::to_json(&root, &text.content));
        Ok(Self {
            json: json.map_err(|error| error.into_problem(name, text.content.as_bytes()))?,
            name,
            text,
        })
    }

    /// Names the line of a value that is wrong.
    pub fn blame(&self, invalid: ValidationError) -> Problem {
        let at = syntax::parse(&self.text.content).map_or(0, |root| syntax::locate(&root, &invalid.path));
        ParseError::new(at, invalid.sentence).into_problem(self.name, self.text.content.as_bytes())
    }

    /// The bytes that hold other JSON. Only what differs is written anew.
    pub fn rewritten(&self, json: &Value) -> Result<Vec<u8>, Problem> {
        let old = &*self.text.content;
        let new = splice::apply(old.into(), &diff::steps(&(&self.json).into(), &json.into()));
        Ok(self.text.encode(&new.map_err(|error| error.into_problem(self.name, old.as_bytes()))?))
    }
}
