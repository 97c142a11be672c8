//! The phrases that conflicts and changes share.

use serde_json::Value;
use spawnite_protocol::{
    Problem,
    json::subject,
    wording::{count, escaped},
};

use crate::{
    grid::{Lattice, Marks},
    reads::areas::{Area, areas},
};

/// How many areas of one sort are told one by one.
const MAX_LISTED: usize = 12;

/// `props.well.yaw`, on one line whatever the names hold.
pub fn key(path: &[&str]) -> String {
    subject(&path.iter().map(|key| escaped(key)).collect::<Vec<_>>())
}

/// A value as JSON, cut short.
pub fn value(value: &Value) -> String {
    const LONGEST: usize = 80;
    let text = escaped(&value.to_string());
    text.char_indices().nth(LONGEST).map_or(text.clone(), |(end, _)| format!("{}…", &text[..end]))
}

/// The largest areas of some samples, and the others as `40 points in 3 smaller areas`.
pub fn largest(marks: &Marks, noun: &str) -> (Vec<Area>, Option<String>) {
    let (listed, total) = areas(marks, MAX_LISTED);
    let left = marks.count() - listed.iter().map(|area| area.count).sum::<usize>();
    let others = format!("{} in {}", count(left, noun), count(total - listed.len(), "smaller area"));
    (listed, (left > 0).then_some(others))
}

/// `at (1, 2)`, or `from (1, 2) to (5, 6)`.
pub fn place(lattice: Lattice, area: &Area) -> String {
    let extent = lattice.extent_of(area.bounds);
    match area.count {
        1 => format!("at {}", extent.min.spot()),
        _ => format!("from {} to {}", extent.min.spot(), extent.max.spot()),
    }
}

pub fn invalid_together(problem: &Problem) -> String {
    format!("each side is valid, but together they are not ({problem})")
}
