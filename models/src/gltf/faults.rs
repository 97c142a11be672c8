//! The limits on a model, and the words for one that is refused. Each follows the file's name.

use std::fmt::Display;

use spawnite_protocol::{Problem, wording::escaped};

/// For a model's file, and for its buffers together once they are decoded.
pub const MOST_BYTES: usize = 256 << 20;
pub const MOST_TRIANGLES: usize = 2_000_000;
pub const MOST_POINTS: usize = 3 * MOST_TRIANGLES;

pub fn broken(cause: impl Display) -> Problem {
    let cause: String = cause.to_string().chars().take(200).collect();
    Problem::invalid(format!("it is not a readable glTF 2 ({}): export it again", escaped(&cause)))
}

pub fn too_large(limit: impl Display) -> Problem {
    Problem::limit(format!("it is over the limit of {limit}: simplify it, or split it into several models"))
}

pub fn item<'a, T>(items: &'a [T], index: usize, noun: &str) -> Result<&'a T, Problem> {
    items.get(index).ok_or_else(|| broken(format!("it has no {noun} {index}")))
}
