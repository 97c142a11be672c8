//! Changes keys of a JSON text, and leaves every other byte as it was.

use std::ops::Range;

use jsonc_parser::{ast, common::Ranged};

use super::{
    layout::{Doc, Style, column_at, indent_at, is_expanded, width},
    syntax::{self, ParseError},
};
use crate::{document::diff::Step, json::Json};

/// Follows steps through a text.
pub fn apply(mut text: String, steps: &[Step]) -> Result<String, ParseError> {
    // Keys added one after another go in together, so that many cost one parse.
    let follows = |earlier: &Step, later: &Step| match (earlier, later) {
        (Step::Add { path: earlier, .. }, Step::Add { path, after, .. }) => {
            owner_of(earlier) == owner_of(path) && after.as_ref() == earlier.last()
        }
        _ => false,
    };
    let mut runs: Vec<&[Step]> = steps.chunk_by(follows).collect();
    if runs.len() > 2 {
        text = apply_lone_steps(&text, &mut runs)?;
    }
    for run in runs {
        text = apply_run(&text, run)?;
    }
    Ok(text)
}

/// Takes out the steps that cannot bear on any other and follows them in one parse, so that adding, moving or
/// removing thousands of props does not cost thousands.
fn apply_lone_steps(text: &str, runs: &mut Vec<&[Step]>) -> Result<String, ParseError> {
    let root = syntax::parse(text)?;
    let (style, mut cuts) = (Style::of(text, &root), Cuts::new());
    let lone_cuts = |run: &[Step]| {
        let (step, path) = (&run[0], run[0].path());
        let key = if let Step::Add { after, .. } = step { after.as_ref() } else { path.last() };
        let owners = owners(&root, owner_of(path))?;
        let owner = *owners.last().filter(|_| owners.iter().all(|object| is_expanded(text, object)))?;
        let index = owner.properties.iter().position(|it| Some(&it.name.as_str()) == key)?;
        let editor = Editor { text, style: &style, owner, expand: true };
        match step {
            _ if !editor.has_lines_of_its_own(index) => None,
            Step::Replace { value, .. } => Some(vec![editor.replace(&owner.properties[index].value, value)]),
            // The first and the last take their neighbour's space or comma with them.
            _ if index + 1 == owner.properties.len() => None,
            Step::Add { after, .. } => Some(editor.add(*after, added_by(run).collect())),
            Step::Remove { .. } => (index > 0).then(|| editor.remove(index)),
        }
    };
    runs.retain(|run| lone_cuts(run).map(|own| cuts.extend(own)).is_none());
    cuts.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut spliced, mut kept) = (String::new(), 0);
    for (range, new) in cuts {
        spliced.extend([&text[kept..range.start], &new]);
        kept = range.end;
    }
    Ok(spliced + &text[kept..])
}

fn owner_of<'a, 'key>(path: &'a [&'key str]) -> &'a [&'key str] {
    &path[..path.len().saturating_sub(1)]
}

fn added_by<'a>(run: &[Step<'a>]) -> impl Iterator<Item = (&'a str, &'a Json)> {
    run.iter().filter_map(|step| match step {
        Step::Add { path, value, .. } => Some((*path.last()?, *value)),
        _ => None,
    })
}

fn apply_run(text: &str, run: &[Step]) -> Result<String, ParseError> {
    let root = syntax::parse(text)?;
    let path = run[0].path();
    let lost = || ParseError::new(0, format!("{} is not where it was in the text", path.join(".")));
    let owners = owners(&root, owner_of(path)).ok_or_else(lost)?;
    let owner = owners[owners.len() - 1];
    let style = Style::of(text, &root);

    // The outermost object that is on one line. If Prettier laid it out, it is laid out again afterwards.
    let inline = owners.iter().position(|object| !object.properties.is_empty() && !is_expanded(text, object));
    let tidy = inline.filter(|&depth| {
        reprinted(text, owners[depth], &style) == text[owners[depth].start()..owners[depth].end()]
    });
    let added = || added_by(run);
    let is_terrain = path[0] == "terrain" || added().any(|(key, _)| key == "terrain");
    let expand = inline.is_none() || (tidy.is_some() && is_terrain);
    let editor = Editor { text, style: &style, owner, expand };

    let index = || {
        owner
            .properties
            .iter()
            .position(|property| Some(&property.name.as_str()) == path.last())
            .ok_or_else(lost)
    };
    let cuts = match &run[0] {
        Step::Replace { value, .. } => vec![editor.replace(&owner.properties[index()?].value, value)],
        Step::Remove { .. } => editor.remove(index()?),
        Step::Add { after, .. } => editor.add(*after, added().collect()),
    };
    let mut spliced = text.to_owned();
    cuts.into_iter().rev().for_each(|(range, new)| spliced.replace_range(range, &new));
    let Some(depth) = tidy else { return Ok(spliced) };
    // A grid is added as an empty list, but its rows will take lines, and so must what holds it.
    if is_terrain && added().any(|(_, value)| value.as_list().is_some_and(<[Json]>::is_empty)) {
        spliced.insert(owner.start() + 1, '\n');
    }

    let root = syntax::parse(&spliced)?;
    let object = *self::owners(&root, &path[..depth]).ok_or_else(lost)?.last().ok_or_else(lost)?;
    Ok([&spliced[..object.start()], &reprinted(&spliced, object, &style), &spliced[object.end()..]].concat())
}

/// The root, and each object on the way down a path.
fn owners<'a, 'text>(root: &'a ast::Object<'text>, path: &[&str]) -> Option<Vec<&'a ast::Object<'text>>> {
    let mut owners = vec![root];
    for key in path {
        owners.push(owners.last()?.get(key)?.value.as_object()?);
    }
    Some(owners)
}

fn reprinted(text: &str, object: &ast::Object, style: &Style) -> String {
    let spaced = Style { spaced: true, ..style.clone() };
    Doc::of_object(object, text).print(&spaced, indent_at(text, object.start()), taken_around(text, object))
}

/// The columns that stand before a value on its line, and its comma.
fn taken_around(text: &str, value: &impl Ranged) -> usize {
    column_at(text, value.start()) + usize::from(text[value.end()..].starts_with(','))
}

/// Replacements of ranges of the text, in order.
type Cuts = Vec<(Range<usize>, String)>;

struct Editor<'a> {
    text: &'a str,
    style: &'a Style,
    owner: &'a ast::Object<'a>,
    /// Whether new text may take several lines.
    expand: bool,
}

impl Editor<'_> {
    fn print(&self, value: &Json, indent: &str, taken: usize) -> String {
        let doc = Doc::of_value(value, self.expand);
        if self.expand { doc.print(self.style, indent, taken) } else { doc.flat(self.style.spaced) }
    }

    fn replace(&self, old: &impl Ranged, value: &Json) -> (Range<usize>, String) {
        (
            old.start()..old.end(),
            self.print(value, indent_at(self.text, old.start()), taken_around(self.text, old)),
        )
    }

    fn add(&self, after: Option<&str>, added: Vec<(&str, &Json)>) -> Cuts {
        let (text, properties) = (self.text, &self.owner.properties);
        let Some(last) = properties.last() else { return self.fill_empty(&added) };
        let previous = after.and_then(|key| self.owner.get(key)).unwrap_or(last);
        let comma = self.comma_after(previous.end());
        let (indent, space) = (indent_at(text, previous.start()), if self.style.spaced { " " } else { "" });
        let entries = added.iter().enumerate().map(|(index, (key, value))| {
            let key = Json::from(*key).to_string();
            let taken = width(indent)
                + width(&key)
                + 2
                + usize::from(after.is_none() || comma.is_some() || index + 1 < added.len());
            format!("{key}:{space}{}", self.print(value, indent, taken))
        });
        let own_lines = is_expanded(text, self.owner);
        let lead = if own_lines { format!("{}{indent}", self.style.line_end) } else { space.to_owned() };
        let entries = format!("{lead}{}", entries.collect::<Vec<_>>().join(&format!(",{lead}")));

        // A comment at the end of the previous line stays with that line.
        let end = if after.is_none() {
            self.owner.start() + 1
        } else {
            comma.map_or(previous.end(), |comma| comma + 1)
        };
        let at = if own_lines { self.skip_comments_on_line(end) } else { end };
        match comma {
            None if after.is_some() => vec![(end..end, ",".into()), (at..at, entries)],
            _ => vec![(at..at, entries + ",")],
        }
    }

    fn fill_empty(&self, added: &[(&str, &Json)]) -> Cuts {
        let (range, new) =
            self.replace(self.owner, &added.iter().map(|&(key, value)| (key, value.clone())).collect());
        let comments = &self.text[range.start + 1..range.end - 1];
        if comments.trim().is_empty() {
            return vec![(range, new)];
        }
        let line_end = if new.contains('\n') { "" } else { self.style.line_end };
        vec![(range, format!("{{{}{line_end}{}", comments.trim_end(), &new[1..]))]
    }

    fn remove(&self, index: usize) -> Cuts {
        let (text, properties) = (self.text, &self.owner.properties);
        let property = &properties[index];
        let comma = self.comma_after(property.end());
        let end = comma.map_or(property.end(), |comma| comma + 1);
        let start = text[..property.start()].trim_end().len();
        let rest_of_line = text[end..].split('\n').next().unwrap_or_default();
        if properties.len() == 1
            && start == self.owner.start() + 1
            && text[end..self.owner.end() - 1].trim().is_empty()
        {
            return vec![(start..self.owner.end() - 1, String::new())];
        }
        // Its line goes with it, unless something else stands on that line.
        let range = match (text[start..property.start()].contains('\n'), rest_of_line.trim().is_empty()) {
            (true, true) if start == self.owner.start() + 1 => {
                property.start()..text.len() - text[end..].trim_start().len()
            }
            (_, true) => start..end,
            (false, false) if index > 0 => start..end,
            _ => property.start()..end + rest_of_line.len() - rest_of_line.trim_start().len(),
        };
        let orphan = index
            .checked_sub(1)
            .filter(|_| comma.is_none())
            .and_then(|previous| self.comma_after(properties[previous].end()));
        orphan
            .map(|comma| comma..comma + 1)
            .into_iter()
            .chain([range])
            .map(|range| (range, String::new()))
            .collect()
    }

    fn has_lines_of_its_own(&self, index: usize) -> bool {
        let property = &self.owner.properties[index];
        let (before, after) = (&self.text[..property.start()], &self.text[property.end()..]);
        before.trim_end_matches([' ', '\t']).ends_with('\n')
            && after.strip_prefix(',').unwrap_or(after).starts_with(['\r', '\n'])
    }

    fn comma_after(&self, mut at: usize) -> Option<usize> {
        loop {
            let rest = self.text[at..].trim_start();
            at = self.text.len() - rest.len();
            match comment_length(rest) {
                Some(length) => at += length,
                None => return rest.starts_with(',').then_some(at),
            }
        }
    }

    fn skip_comments_on_line(&self, mut at: usize) -> usize {
        loop {
            let rest = self.text[at..].trim_start_matches([' ', '\t']);
            match comment_length(rest) {
                Some(length) => at = self.text.len() - rest.len() + length,
                None if rest.starts_with(['\r', '\n']) => return self.text.len() - rest.len(),
                None => return at,
            }
        }
    }
}

/// The length of the comment that a text starts with, less its line end.
fn comment_length(text: &str) -> Option<usize> {
    if text.starts_with("//") {
        Some(text.lines().next().unwrap_or(text).len())
    } else {
        text.strip_prefix("/*")?.find("*/").map(|end| end + 4)
    }
}
