//! Maps in git: the real git and the real binaries, in repositories that know nothing of the user's.
#![allow(clippy::unwrap_used)]

mod diffs;
mod install;
mod lfs;
mod merges;
mod regions;
mod repository;
mod requirements;
mod resolve;
