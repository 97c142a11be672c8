//! The terrain crate, tested through its public API. One binary keeps linking short.
#![allow(clippy::unwrap_used)]

mod base;
mod base_moves;
mod brush;
mod definition;
mod deltas;
mod file_faults;
mod file_forms;
mod file_writes;
mod flatten;
mod games;
mod jsonc;
mod limits;
mod places;
mod prettier;
mod random;
mod reads;
mod sample;
mod smooth;
mod strokes;
mod support;
mod worked_examples;
