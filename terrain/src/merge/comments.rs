//! Comments are no part of a file's values, so they are followed by their text.

use std::collections::HashSet;

use jsonc_parser::{Scanner, tokens::Token};
use spawnite_protocol::{text::Text, wording::quoted};

use super::Sides;

/// The comments that one text has and none of the others has.
pub fn only_in(bytes: &[u8], others: &[&[u8]]) -> Vec<String> {
    let mut own = comments(bytes);
    if !own.is_empty() {
        let known: HashSet<String> = others.iter().flat_map(|other| comments(other)).collect();
        own.retain(|comment| !known.contains(comment));
    }
    own
}

/// The merged file is ours' text, so it lacks what theirs wrote between the values.
pub fn left_behind(versions: Sides<&[u8]>, merged: &[u8]) -> Vec<String> {
    let lost = only_in(versions.theirs, &[versions.ancestor, merged]);
    let describe = |comment: &String| {
        format!("theirs added the comment {}, which is not merged: copy it in by hand", quoted(comment))
    };
    lost.iter().map(describe).collect()
}

fn comments(bytes: &[u8]) -> Vec<String> {
    let text = Text::decode(bytes).map(|text| text.content).unwrap_or_default();
    if !text.contains('/') {
        return Vec::new();
    }
    let mut scanner = Scanner::new(&text, &Default::default());
    let tokens = std::iter::from_fn(|| scanner.scan().ok().flatten());
    let comment = |token| match token {
        Token::CommentLine(text) | Token::CommentBlock(text) => Some(text.trim().to_owned()),
        _ => None,
    };
    tokens.filter_map(comment).collect()
}
