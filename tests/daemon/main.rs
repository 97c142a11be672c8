//! The daemon from outside: the real binary, on real folders, over HTTP and WebSocket.
#![cfg(unix)]
#![allow(clippy::unwrap_used)]

mod rig;

mod bad_files;
mod commits;
mod following;
mod ground;
mod guard;
mod limits;
mod maps;
mod outside_edits;
mod pages;
mod process;
mod refusals;
mod socket_edits;
mod strokes;
mod writes;
