//! How requests and frames are read, and the sentences that refuse them.
#![allow(clippy::unwrap_used)]

mod bodies;
mod edits;
mod frames;
mod maps;
mod notices;
mod support;
mod tools;
