//! What is measured. A new group of rows is a file here, and a line in [`GROUPS`].

mod clients;
mod collections;
mod commit;
mod derived;
mod describe;
mod drafts;
mod exchange;
mod fan_out;
mod features;
mod history;
mod kernels;
mod landscape;
mod large_exports;
mod large_map;
mod layers;
mod opening;
mod pictures;
mod route;
mod valleys;
mod vast;

use crate::harness::{Result, table::Row};

type Measure = fn() -> Result<Vec<Row>>;

pub const GROUPS: &[(&str, Measure)] = &[
    ("kernel-sculpt", kernels::sculpt),
    ("kernel-numba", kernels::sculpt_against_numba),
    ("kernel-smooth", kernels::smooth),
    ("landscape-erode", landscape::erode),
    ("landscape-noise", landscape::noise),
    ("valleys", valleys::erosion),
    ("commit-256", || commit::fully_edited(256, 15.0, 30)),
    ("commit-1024", || commit::fully_edited(1024, 30.0, 8)),
    ("commit-4096", || commit::fully_edited(4096, 40.0, 2)),
    ("clients", clients::crowd),
    ("command-line", clients::command_line),
    ("opening", opening::fully_edited),
    ("large-map", large_map::untouched),
    ("vast-dabs", vast::dabs),
    ("vast-first-look", vast::first_looks),
    ("vast-merge", vast::merges),
    ("layers", layers::dabs_and_memory),
    ("derived", derived::edits),
    ("soft-rules", derived::soft_rules),
    ("describe", describe::warm),
    ("route", route::across),
    ("features", features::among_two_hundred),
    ("features-planning", features::planning),
    ("pictures", pictures::against_hillshade),
    ("history", history::share_of_a_commit),
    ("draft", history::draft_stroke),
    ("draft-memory", drafts::large_steps),
    ("draft-length", drafts::step_and_undo),
    ("collection-props", collections::props),
    ("collection-drag", collections::drag),
    ("collection-batch", collections::batch),
    ("collection-erased", collections::erased),
    ("collection-regions", collections::regions),
    ("gltf", exchange::recompile),
    ("large-exports", large_exports::memory),
    ("import", exchange::import),
    ("crop", exchange::crop),
    ("deltas", fan_out::deltas),
];
