//! The tools that look at a level, and test it.

use serde_json::json;
use spawnite_protocol::fields::Field;

use super::{Tool, viewing};
use crate::requests::{
    optional, pictures,
    questions::{ENTRANCES, FIND, PASSAGE, PROFILE, ROUTE, SIGHT, STATS, VIEWSHED},
};

pub const TOOLS: &[Tool] = &[
    Tool {
        description: "A picture of the map or a rect, from above, north up. sheet gives six views at once. mode height has \
            contours, walkable takes maxSlope and wade, changes takes since, a revision. For a perspective give \
            target, and maybe eye, each [x,z], [x,y,z] or a name; or a saved view. marks numbers spots, line joins them. \
            size is pixels.",
        fields: || viewing(pictures::fields()),
        ..Tool::reads("map_render", "Draw a picture", |call| call.view(pictures::render))
    },
    Tool {
        description: "Can a character walk (with draught, sail) from spot to spot? Gives the way, or what blocks it and a fix. \
            Any spot may be a name. pairs, or every pair among some spots, asks many. maxSlope is degrees (=45), \
            wade and width metres. avoid closes [x,z,radius] discs or [x,z,x,z] rects.",
        fields: || viewing((ROUTE.fields)()),
        ..Tool::reads("map_route", "Find a route", |call| call.read(&ROUTE))
    },
    Tool {
        description: "Heights, grades and water along spots, or a named path or river, in count samples. curve bends as a road does.",
        fields: || viewing((PROFILE.fields)()),
        ..Tool::reads("map_profile", "Read a line's profile", |call| call.read(&PROFILE))
    },
    Tool {
        description: "Can one spot be seen from another, or in many pairs? Heights are above the ground (=1.7).",
        fields: || viewing((SIGHT.fields)()),
        ..Tool::reads("map_sight", "Test a line of sight", |call| call.read(&SIGHT))
    },
    Tool {
        description: "Heights, slopes, materials, and the wet and walkable shares of a place as in edit_terrain, or of many places.",
        fields: || viewing(with_bare_mask((STATS.fields)())),
        ..Tool::reads("map_stats", "Measure an area", |call| call.read(&STATS))
    },
    Tool {
        description: "Find the best (=flattest) dry squares, size metres wide: within radius of the spot near, or in \
            rect; meeting edit_terrain's where all over; walkable from a spot. Lists count of them, apart metres apart.",
        fields: || viewing(with_bare_mask((FIND.fields)())),
        ..Tool::reads("map_find", "Find a place", |call| call.read(&FIND))
    },
    Tool {
        description: "What can be seen from a spot, within radius (=200).",
        fields: || viewing((VIEWSHED.fields)()),
        ..Tool::reads("map_viewshed", "Look round from a spot", |call| call.read(&VIEWSHED))
    },
    Tool {
        description: "The narrowest point of the widest way between two spots.",
        fields: || viewing((PASSAGE.fields)()),
        ..Tool::reads("map_passage", "Measure a passage", |call| call.read(&PASSAGE))
    },
    Tool {
        description: "Count the ways into a region, a pad, or radius round a spot.",
        fields: || viewing((ENTRANCES.fields)()),
        ..Tool::reads("map_entrances", "Count the ways in", |call| call.read(&ENTRANCES))
    },
];

/// No schema has room for the conditions of a `where`. The guide lists them.
pub fn with_bare_mask(fields: Vec<Field>) -> Vec<Field> {
    let bare = || optional("where", json!({ "type": "object", "additionalProperties": true }));
    fields.into_iter().map(|field| if field.name == "where" { bare() } else { field }).collect()
}
