//! The tools that read what a map holds.

use super::{Tool, viewing};
use crate::requests::{self, lists};

pub const TOOLS: &[Tool] = &[
    Tool {
        description: "Start here: a map's size, heights, water, materials, regions, paths, layers and edited areas.",
        fields: || viewing(Vec::new()),
        ..Tool::reads("map_describe", "Describe a map", |call| {
            call.view(|daemon, map, _| requests::describe(daemon, map))
        })
    },
    Tool {
        description: "Height, slope, material and water depth at a spot, or at several points.",
        fields: || viewing(requests::query_fields()),
        ..Tool::reads("map_query", "Read the ground", |call| call.view(requests::query))
    },
    Tool {
        description: "What is wrong with a map: failed requirements, steep paths, floating props… A fix is an \
            edit to send as it is.",
        fields: || viewing(Vec::new()),
        ..Tool::reads("map_check", "Check a map", |call| {
            call.view(|daemon, map, _| requests::check(daemon, map))
        })
    },
    Tool {
        description: "The materials to paint with, or the settings of the one named.",
        fields: || viewing((lists::MATERIALS.fields)()),
        ..Tool::reads("map_materials", "List the materials", |call| call.read(&lists::MATERIALS))
    },
    Tool {
        description: "Count and list what grows, with exact spots.",
        fields: || viewing((lists::SCATTER.fields)()),
        ..Tool::reads("map_scatter", "List the scatter", |call| call.read(&lists::SCATTER))
    },
    Tool {
        description: "The props, and the models and kinds that can be placed.",
        fields: || viewing((lists::PROPS.fields)()),
        ..Tool::reads("map_props", "List the props", |call| call.read(&lists::PROPS))
    },
    Tool {
        description: "Rows of heights in a rect. A large one is thinned.",
        fields: || viewing((lists::HEIGHTS.fields)()),
        ..Tool::reads("map_heights", "Read heights", |call| call.read(&lists::HEIGHTS))
    },
    Tool {
        description: "The JSON that edit_terrain's fields patches, or one key such as regions.beach.",
        fields: || viewing((lists::FIELDS.fields)()),
        ..Tool::reads("map_fields", "Read a map's fields", |call| call.read(&lists::FIELDS))
    },
];
