//! The daemon from outside: the real binary, on real folders, over HTTP and WebSocket.
#![cfg(unix)]
#![allow(clippy::unwrap_used)]

mod material_removal;
mod rig;
mod work;

mod bad_files;
mod commits;
mod convergence;
mod crashes;
mod drafts;
mod drafts_keeping;
mod drafts_limits;
mod drafts_safety;
mod drafts_saving;
mod drafts_surviving;
mod following;
mod git_races;
mod ground;
mod guard;
mod history;
mod key_order;
mod landscape;
mod layers;
mod limits;
mod links;
mod lists;
mod many_maps;
mod maps;
mod models;
mod nothing_lost;
mod notices;
mod other_systems;
mod outside_edits;
mod pages;
mod pictures;
mod presence;
mod process;
mod public;
mod questions;
mod refusals;
mod renaming;
mod request_redo;
mod requests;
mod retries;
mod shared_look;
mod shared_look_undo;
mod socket_edits;
mod stacking;
mod strokes;
mod surface;
mod token;
mod undo;
mod undo_beneath;
mod undo_on_disk;
mod writes;
