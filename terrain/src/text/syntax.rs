//! From a file's bytes to its JSON, with a place and a fix for each way that can go wrong.

use jsonc_parser::{
    CollectOptions, ParseOptions,
    ast::{self, Value as Node},
    common::Ranged,
    errors::{self, ParseErrorKind},
};
use serde_json::Value;
use spawnite_protocol::{Code, Problem, json::Object, limits, text::Text, wording::quoted};

use crate::units::json_number;

/// Something wrong at a byte of a file's text.
#[derive(Debug)]
pub struct ParseError {
    pub at: usize,
    pub sentence: String,
}

impl ParseError {
    pub fn new(at: usize, sentence: impl Into<String>) -> Self {
        Self { at, sentence: sentence.into() }
    }

    pub fn into_problem(self, file_name: &str, text: &[u8]) -> Problem {
        let before = &text[..self.at.min(text.len())];
        let line = memchr::memchr_iter(b'\n', before).count() + 1;
        let line_start = memchr::memrchr(b'\n', before).map_or(0, |at| at + 1);
        let column = String::from_utf8_lossy(&before[line_start..]).chars().count() + 1;
        Problem::new(
            Code::FileInvalid,
            format!("{file_name}, line {line}, column {column}: {}", self.sentence),
        )
    }
}

/// Whether a file is only the note that Git LFS stores in place of its content.
pub fn is_lfs_pointer(bytes: &[u8]) -> bool {
    bytes.starts_with(b"version https://git-lfs.github.com/spec/")
}

pub fn decode<'a>(file_name: &str, bytes: &'a [u8]) -> Result<Text<'a>, Problem> {
    if is_lfs_pointer(bytes) {
        let sentence = "the file is a Git LFS pointer: fetch its content with `git lfs pull`";
        return Err(ParseError::new(0, sentence).into_problem(file_name, bytes));
    }
    Text::decode(bytes).map_err(|error| {
        ParseError::new(error.before.len(), "the text here is not UTF-8: save the file as UTF-8")
            .into_problem(file_name, error.before.as_bytes())
    })
}

/// Parses JSON that may have comments and trailing commas, and is otherwise strict.
pub fn parse(text: &str) -> Result<ast::Object<'_>, ParseError> {
    match parse_allowing(text, true, true) {
        Ok(Some(Node::Object(root))) => Ok(root),
        Ok(Some(other)) => {
            Err(ParseError::new(other.start(), "the file must be one JSON object: put it between { and }"))
        }
        Ok(None) => Err(ParseError::new(0, "the file is empty: finish saving it, or restore it from git")),
        Err(error) => Err(explain(text, &error)),
    }
}

/// Whether valid text has comments, and whether it has trailing commas.
pub fn liberties(text: &str) -> (bool, bool) {
    (parse_allowing(text, false, true).is_err(), parse_allowing(text, true, false).is_err())
}

fn parse_allowing(
    text: &str,
    allow_comments: bool,
    allow_trailing_commas: bool,
) -> Result<Option<Node<'_>>, errors::ParseError> {
    let options = ParseOptions {
        allow_comments,
        allow_trailing_commas,
        allow_loose_object_property_names: false,
        allow_missing_commas: false,
        allow_single_quoted_strings: false,
        allow_hexadecimal_numbers: false,
        allow_unary_plus_numbers: false,
        allow_bare_decimal_point_numbers: false,
        allow_non_finite_numbers: false,
        allow_extended_string_escapes: false,
    };
    jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &options).map(|parsed| parsed.value)
}

fn explain(text: &str, error: &errors::ParseError) -> ParseError {
    let bytes = text.as_bytes();
    if let Some(at) =
        memchr::memmem::find_iter(bytes, "<<<<<<<").find(|&at| at == 0 || bytes[at - 1] == b'\n')
    {
        return ParseError::new(
            at,
            "git left conflict markers here: resolve the conflict, and save the file",
        );
    }
    let at = error.range().start;
    let digit_comma_digit = |comma: usize| {
        matches!(bytes.get(comma.saturating_sub(1)..comma + 2), Some([b'0'..=b'9', b',', b'0'..=b'9']))
    };
    if digit_comma_digit(at.saturating_sub(1)) {
        return ParseError::new(at - 1, "this number has a decimal comma: write a point, as in 0.5");
    }
    let rest = text.get(at..).unwrap_or_default().trim_start_matches('-');
    if let Some(word) = ["NaN", "Infinity"].into_iter().find(|word| rest.starts_with(word)) {
        return ParseError::new(at, format!("{word} is no number in JSON: write a finite one"));
    }
    if rest.starts_with("```") {
        return ParseError::new(at, "this is a Markdown code fence: remove the lines of backticks");
    }
    let fix = match error.kind() {
        ParseErrorKind::NestingDepthExceeded => return too_deep(at),
        ParseErrorKind::UnterminatedArray | ParseErrorKind::UnterminatedObject => {
            "the file ends before this is closed, so finish saving it, or add what is missing"
        }
        _ if text.contains('\0') => "save the file as UTF-8",
        ParseErrorKind::ExpectedComma => "add one",
        _ if text.get(at..).is_some_and(|rest| rest.starts_with(['“', '”', '\''])) => {
            "use straight double quotes"
        }
        ParseErrorKind::ExpectedStringObjectProperty => "put the key in double quotes",
        _ => "mend the JSON here",
    };
    ParseError::new(at, format!("{}: {fix}", error.kind().to_string().to_lowercase()))
}

fn too_deep(at: usize) -> ParseError {
    ParseError::new(at, format!("the JSON nests more than {} levels deep: flatten it", limits::NESTING))
}

pub fn to_json(object: &ast::Object, text: &str) -> Result<Value, ParseError> {
    object_to_json(object, text, 1)
}

fn object_to_json(object: &ast::Object, text: &str, depth: usize) -> Result<Value, ParseError> {
    let mut json = Object::with_capacity(object.properties.len());
    for property in &object.properties {
        let key = property.name.as_str();
        if json.insert(key.into(), node_to_json(&property.value, text, depth)?).is_some() {
            let sentence = format!(
                "the key {} is a duplicate of one above it: remove or rename one of them",
                quoted(key)
            );
            return Err(ParseError::new(property.start(), sentence));
        }
    }
    Ok(json.into())
}

fn node_to_json(node: &Node, text: &str, depth: usize) -> Result<Value, ParseError> {
    Ok(match node {
        Node::Object(_) | Node::Array(_) if depth >= limits::NESTING => return Err(too_deep(node.start())),
        Node::Object(object) => object_to_json(object, text, depth + 1)?,
        Node::Array(array) => {
            array.elements.iter().map(|item| node_to_json(item, text, depth + 1)).collect::<Result<_, _>>()?
        }
        Node::StringLit(_) if text[node.start()..node.end()].contains(['\n', '\r']) => {
            return Err(ParseError::new(
                node.start(),
                "this text runs past the end of its line: close its quotes",
            ));
        }
        Node::StringLit(string) => string.value.as_ref().into(),
        Node::NumberLit(number) => match (number.value.parse::<i64>(), number.value.parse::<f64>()) {
            (Ok(whole), _) => whole.into(),
            (_, Ok(value)) if value.is_finite() => json_number(value),
            _ => return Err(ParseError::new(node.start(), "this number is too large: write a smaller one")),
        },
        Node::BooleanLit(boolean) => boolean.value.into(),
        Node::NullKeyword(_) => Value::Null,
    })
}

/// The value at a path of keys.
pub fn find<'a, 'text>(root: &'a ast::Object<'text>, path: &[&str]) -> Option<&'a Node<'text>> {
    let (last, owners) = path.split_last()?;
    let owner = owners.iter().try_fold(root, |owner, key| owner.get(key)?.value.as_object())?;
    Some(&owner.get(last)?.value)
}

/// Where the value at a path of keys and indices starts, or the nearest value that would hold it.
pub fn locate(root: &ast::Object, path: &[String]) -> usize {
    let (mut at, mut node) =
        (root.start(), path.first().and_then(|key| root.get(key)).map(|property| &property.value));
    let mut rest = path.iter().skip(1);
    while let Some(found) = node {
        at = found.start();
        node = rest.next().and_then(|key| match found {
            Node::Object(object) => object.get(key).map(|property| &property.value),
            Node::Array(array) => array.elements.get(key.parse::<usize>().ok()?),
            _ => None,
        });
    }
    at
}
