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
mod lists;
mod maps;
mod models;
mod outside_edits;
mod pages;
mod process;
mod refusals;
mod renaming;
mod shared_look;
mod socket_edits;
mod strokes;
mod surface;
mod writes;
