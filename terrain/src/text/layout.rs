//! Lays new text out as Prettier would, in the file's own indent and line ends.

use jsonc_parser::{ast, common::Ranged};
use unicode_width::UnicodeWidthStr;

use crate::json::Json;

/// Prettier's default.
pub const LINE_WIDTH: usize = 80;
const DEFAULT_INDENT: &str = "    ";

/// How a file is laid out.
#[derive(Clone, Debug)]
pub struct Style {
    pub indent: String,
    pub line_end: &'static str,
    /// Whether a space follows each colon and comma on a line.
    pub spaced: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self { indent: DEFAULT_INDENT.into(), line_end: "\n", spaced: true }
    }
}

impl Style {
    pub fn of(text: &str, root: &ast::Object) -> Self {
        let first = root.properties.first();
        let first_on_own_line = first.filter(|first| text[root.start()..first.start()].contains('\n'));
        let line_end =
            text.find('\n').map_or("\n", |at| if text[..at].ends_with('\r') { "\r\n" } else { "\n" });
        let indent = first_on_own_line.map(|first| indent_at(text, first.start()));
        Self {
            indent: indent
                .map_or(DEFAULT_INDENT, |own| own.strip_prefix(indent_at(text, root.start())).unwrap_or(own))
                .into(),
            line_end,
            spaced: first.is_none_or(|first| text[first.name.end()..first.value.start()].contains(' ')),
        }
    }
}

/// The indent of the line that holds a byte.
pub fn indent_at(text: &str, at: usize) -> &str {
    let line = &text[line_start(text, at)..];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// The columns taken by the line that holds a byte, up to that byte.
pub fn column_at(text: &str, at: usize) -> usize {
    width(&text[line_start(text, at)..at])
}

fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |end| end + 1)
}

pub fn width(text: &str) -> usize {
    text.split('\t').map(UnicodeWidthStr::width).sum::<usize>()
        + text.matches('\t').count() * DEFAULT_INDENT.len()
}

pub fn is_expanded(text: &str, object: &ast::Object) -> bool {
    object.properties.first().is_some_and(|first| text[object.start()..first.start()].contains('\n'))
}

/// JSON to be printed, with its numbers and strings already spelt.
pub enum Doc {
    Word(String),
    List(Vec<Doc>),
    /// Prettier keeps an object expanded once it is, at any line width.
    Object {
        entries: Vec<(String, Doc)>,
        expanded: bool,
    },
}

impl Doc {
    pub fn of_value(value: &Json, expanded: bool) -> Self {
        match value {
            Json::List(items) => {
                Self::List(items.iter().map(|item| Self::of_value(item, expanded)).collect())
            }
            Json::Object(object) => {
                let entry = |(key, value): (&str, &Json)| {
                    (Json::from(key).to_string(), Self::of_value(value, expanded))
                };
                Self::Object {
                    entries: value.members().map(entry).collect(),
                    expanded: expanded && !object.is_empty(),
                }
            }
            // Prettier drops an exponent's plus sign.
            Json::Number(number) => Self::Word(number.to_string().replace("e+", "e")),
            other => Self::Word(other.to_string()),
        }
    }

    pub fn of_object(object: &ast::Object, text: &str) -> Self {
        let entry = |property: &ast::ObjectProp| {
            (
                text[property.name.start()..property.name.end()].to_owned(),
                Self::of_node(&property.value, text),
            )
        };
        Self::Object {
            entries: object.properties.iter().map(entry).collect(),
            expanded: is_expanded(text, object),
        }
    }

    fn of_node(node: &ast::Value, text: &str) -> Self {
        match node {
            ast::Value::Array(list) => {
                Self::List(list.elements.iter().map(|item| Self::of_node(item, text)).collect())
            }
            ast::Value::Object(object) => Self::of_object(object, text),
            word => Self::Word(text[word.start()..word.end()].to_owned()),
        }
    }

    /// All on one line.
    pub fn flat(&self, spaced: bool) -> String {
        let space = if spaced { " " } else { "" };
        let join = |parts: Vec<String>| parts.join(&format!(",{space}"));
        match self {
            Self::Word(word) => word.clone(),
            Self::List(items) => format!("[{}]", join(items.iter().map(|item| item.flat(spaced)).collect())),
            Self::Object { entries, .. } if entries.is_empty() => "{}".into(),
            Self::Object { entries, .. } => {
                let entries =
                    entries.iter().map(|(key, value)| format!("{key}:{space}{}", value.flat(spaced)));
                format!("{{{space}{}{space}}}", join(entries.collect()))
            }
        }
    }

    /// `indent` is that of the line it starts on, and `taken` the columns that others take on that line.
    pub fn print(&self, style: &Style, indent: &str, taken: usize) -> String {
        let flat = (!self.must_break()).then(|| self.flat(style.spaced));
        let inner = format!("{indent}{}", style.indent);
        let comma = |index: usize, count: usize| usize::from(index + 1 < count);
        let (open, lines, close): (_, Vec<String>, _) = match (self, flat) {
            (Self::Word(word), _) => return word.clone(),
            (_, Some(flat)) if flat.len() <= 2 || taken + width(&flat) <= LINE_WIDTH => return flat,
            (Self::List(items), _) if items.iter().all(Self::is_number) => {
                ('[', fill(items, width(&inner)), ']')
            }
            (Self::List(items), _) => {
                let line = |(index, item): (usize, &Self)| {
                    item.print(style, &inner, width(&inner) + comma(index, items.len()))
                };
                ('[', items.iter().enumerate().map(line).collect(), ']')
            }
            (Self::Object { entries, .. }, _) => {
                let line = |(index, (key, value)): (usize, &(String, Self))| {
                    format!(
                        "{key}: {}",
                        value.print(
                            style,
                            &inner,
                            width(&inner) + width(key) + 2 + comma(index, entries.len())
                        )
                    )
                };
                ('{', entries.iter().enumerate().map(line).collect(), '}')
            }
        };
        let end = style.line_end;
        format!("{open}{end}{inner}{}{end}{indent}{close}", lines.join(&format!(",{end}{inner}")))
    }

    fn must_break(&self) -> bool {
        match self {
            Self::Word(_) => false,
            Self::Object { entries, expanded } => {
                *expanded || entries.iter().any(|(_, value)| value.must_break())
            }
            Self::List(items) => {
                let all_lists = items.iter().all(|item| matches!(item, Self::List(inner) if inner.len() > 1));
                let all_objects = items
                    .iter()
                    .all(|item| matches!(item, Self::Object { entries, .. } if entries.len() > 1));
                (items.len() > 1 && (all_lists || all_objects)) || items.iter().any(Self::must_break)
            }
        }
    }

    fn is_number(&self) -> bool {
        matches!(self, Self::Word(word) if word.starts_with(|first: char| first == '-' || first.is_ascii_digit()))
    }
}

/// Numbers, as many to a line as fit.
fn fill(numbers: &[Doc], indent: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for (index, number) in numbers.iter().map(|number| number.flat(true)).enumerate() {
        let comma = usize::from(index + 1 < numbers.len());
        match lines.last_mut() {
            Some(line) if indent + line.len() + 2 + number.len() + comma <= LINE_WIDTH => {
                *line += &format!(", {number}")
            }
            _ => lines.push(number),
        }
    }
    lines
}
