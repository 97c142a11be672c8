//! Runs of a long collection's text that a splice can pass over, so that changing one of 10,000 props does not
//! parse the others. Each is swapped for a placeholder before the splice, and back afterwards.

use std::{
    borrow::Cow,
    collections::{HashMap, HashSet},
    hash::{BuildHasher, RandomState},
    ops::Range,
    sync::{Arc, LazyLock},
};

use jsonc_parser::{ast, common::Ranged};

use crate::{
    document::{Role, diff::Step, spot_hunks},
    json::Json,
    text::layout::{Doc, Style, is_expanded},
};

/// The most entries in a fold, and the fewest in a collection that is folded.
const ENTRIES: usize = 64;

/// Begins each placeholder. It is random, so that no file holds it.
static MARK: LazyLock<String> = LazyLock::new(|| format!("{:x}-", RandomState::new().hash_one(0)));

#[derive(Clone)]
pub struct Fold {
    /// From the start of its first entry to the end of its last.
    pub range: Range<usize>,
    path: Arc<[String]>,
    content: Content,
}

#[derive(Clone)]
enum Content {
    /// Some entries of an object, by name.
    Entries(Arc<HashSet<String>>),
    /// A whole list of spots, one to a line, with this text between each two.
    Lines(Arc<str>),
}

/// A fold with its text, while a placeholder stands for it.
pub type Hidden<'a> = (&'a Fold, Cow<'a, str>);

/// The text without the folds that some steps have no need of. A step that a fold can follow alone is taken out.
pub fn hide<'a>(
    text: &'a str,
    folds: &'a [Fold],
    steps: &mut Vec<Step>,
    style: &Style,
) -> (String, Vec<Hidden<'a>>) {
    let mut needed = HashMap::<Vec<&str>, HashSet<&str>>::new();
    for step in steps.iter() {
        let path = step.path();
        (1..path.len())
            .for_each(|depth| _ = needed.entry(path[..depth].into()).or_default().insert(path[depth]));
        if let Step::Add { after: Some(neighbour), .. } = step {
            needed.entry(path[..path.len() - 1].into()).or_default().insert(neighbour);
        }
    }
    let (mut short, mut hidden, mut kept) = (String::new(), Vec::new(), 0);
    for fold in folds {
        let path: Vec<&str> = fold.path.iter().map(String::as_str).collect();
        let (mut own, mut placeholder) =
            (Cow::from(&text[fold.range.clone()]), format!("\"{}{}\"", *MARK, hidden.len()));
        match &fold.content {
            Content::Entries(names) if needed.get(&path).is_some_and(|needed| meet(needed, names)) => {
                continue;
            }
            Content::Entries(_) => placeholder += ": 0",
            Content::Lines(gap) => {
                let step = steps.iter().position(|step| step.path() == path);
                if let Some((step, lines)) =
                    step.and_then(|at| Some((at, follow(&steps[at], &own, gap, style)?)))
                {
                    steps.remove(step);
                    own = lines.into();
                }
            }
        }
        short.extend([&text[kept..fold.range.start], &placeholder]);
        hidden.push((fold, own));
        kept = fold.range.end;
    }
    (short + &text[kept..], hidden)
}

fn meet(needed: &HashSet<&str>, names: &HashSet<String>) -> bool {
    if needed.len() < names.len() {
        needed.iter().any(|&name| names.contains(name))
    } else {
        names.iter().any(|name| needed.contains(name.as_str()))
    }
}

/// A list's lines after a step. None if the list is better laid out anew.
fn follow(step: &Step, lines: &str, gap: &str, style: &Style) -> Option<String> {
    let Step::Replace { old: Json::List(old), value: Json::List(new), .. } = step else { return None };
    if new.len() < ENTRIES {
        return None;
    }
    let indent = gap.len() - gap.find('\n')?;
    let (mut line_ends, mut reached) = (memchr::memchr_iter(b'\n', lines.as_bytes()), (0, 0));
    // Asked for in order, so the lines are counted once.
    let mut start_of = |line: usize| {
        if line > reached.0 {
            reached = (
                line,
                line_ends.nth(line - reached.0 - 1).map_or(lines.len() + gap.len(), |end| end + indent),
            );
        }
        reached.1
    };
    let (mut parts, mut kept) = (Vec::<Cow<str>>::new(), 0);
    for hunk in spot_hunks(old, new) {
        if kept < hunk.old.start {
            parts.push(lines.get(start_of(kept)..start_of(hunk.old.start) - gap.len())?.into());
        }
        parts.extend(new[hunk.new].iter().map(|spot| Doc::of_value(spot, true).flat(style.spaced).into()));
        kept = hunk.old.end;
    }
    if kept < old.len() {
        parts.push(lines.get(start_of(kept)..)?.into());
    }
    Some(parts.join(gap))
}

/// A text with its placeholders swapped back.
pub struct Unfolded {
    pub text: String,
    pub folds: Vec<Fold>,
    /// Where each placeholder ended, and where its text ends now.
    ends: Vec<(usize, usize)>,
}

impl Unfolded {
    pub fn of(short: &str, root: &ast::Object, hidden: &[Hidden]) -> Self {
        let mut found = Vec::new();
        find(short, root, (&[], Role::MAP), true, &mut found);
        let length = short.len() + hidden.iter().map(|(_, text)| text.len()).sum::<usize>();
        let (mut all, mut kept) =
            (Self { text: String::with_capacity(length), folds: Vec::new(), ends: Vec::new() }, 0);
        for found in found {
            let (range, fold, own) = match &found {
                Found::Fold(fold) => (fold.range.clone(), fold, &short[fold.range.clone()]),
                Found::Placeholder(range, number) => (range.clone(), hidden[*number].0, &*hidden[*number].1),
            };
            all.text.extend([&short[kept..range.start], own]);
            all.folds.push(Fold { range: all.text.len() - own.len()..all.text.len(), ..fold.clone() });
            all.ends.push((range.end, all.text.len()));
            kept = range.end;
        }
        all.text += &short[kept..];
        all
    }

    /// Where a byte that lay outside the placeholders is now.
    pub fn place(&self, at: usize) -> usize {
        self.ends[..self.ends.partition_point(|(end, _)| *end <= at)]
            .last()
            .map_or(at, |(was, is)| at - was + is)
    }
}

enum Found {
    Fold(Fold),
    Placeholder(Range<usize>, usize),
}

/// In the order of the text. Nothing is folded inside an object on one line, which a splice may lay out anew.
fn find(
    text: &str,
    object: &ast::Object,
    (path, role): (&[&str], Role),
    may_fold: bool,
    found: &mut Vec<Found>,
) {
    let may_fold = may_fold && is_expanded(text, object);
    let number = |placeholder: &str| placeholder.strip_prefix(&*MARK)?.parse::<usize>().ok();
    let fold = |path: &[&str], range, content| {
        Found::Fold(Fold { range, path: path.iter().map(|&key| key.into()).collect(), content })
    };
    if let Role::Collection { of: Role::Item, .. } = role {
        let number = |entry: &ast::ObjectProp| number(entry.name.as_str());
        let has_own_line =
            |entry: &ast::ObjectProp| text[..entry.start()].trim_end_matches([' ', '\t']).ends_with('\n');
        let entries = &object.properties;
        let is_long = entries.len() >= ENTRIES || entries.iter().any(|entry| number(entry).is_some());
        let may_fold = may_fold && is_long && entries.iter().all(has_own_line);
        for run in entries.chunk_by(|one, other| number(one).or(number(other)).is_none()) {
            if let Some(number) = number(&run[0]) {
                found.push(Found::Placeholder(run[0].start()..run[0].end(), number));
            } else if may_fold {
                found.extend(run.chunks(run.len().div_ceil(run.len().div_ceil(ENTRIES))).map(|part| {
                    let names = part.iter().map(|entry| entry.name.as_str().into()).collect();
                    fold(path, part[0].start()..part[part.len() - 1].end(), Content::Entries(Arc::new(names)))
                }));
            }
        }
        return;
    }
    for property in &object.properties {
        let (path, role) = ([path, &[property.name.as_str()]].concat(), role.child(property.name.as_str()));
        match (&property.value, role) {
            (ast::Value::Object(owner), Role::Section(_) | Role::Collection { .. } | Role::Header) => {
                find(text, owner, (&path, role), may_fold, found)
            }
            (ast::Value::Array(list), Role::Spots) => match &list.elements[..] {
                [ast::Value::StringLit(only)] => found.extend(
                    number(&only.value).map(|number| Found::Placeholder(only.start()..only.end(), number)),
                ),
                spots @ [first, .., last] if may_fold && spots.len() >= ENTRIES => {
                    let gap = even_gap(text, spots);
                    found.extend(
                        gap.map(|gap| fold(&path, first.start()..last.end(), Content::Lines(gap.into()))),
                    );
                }
                _ => {}
            },
            _ => {}
        }
    }
}

/// The text between each two items, if it is always the same and puts each item on one line.
fn even_gap<'a>(text: &'a str, items: &[ast::Value]) -> Option<&'a str> {
    let mut gaps = items.windows(2).map(|pair| &text[pair[0].end()..pair[1].start()]);
    let gap = gaps.next().filter(|gap| gap.trim() == "," && gap.matches('\n').count() == 1)?;
    let is_one_line = |item: &ast::Value| !text[item.start()..item.end()].contains('\n');
    (gaps.all(|other| other == gap) && items.iter().all(is_one_line)).then_some(gap)
}
