//! The tools for the game as a whole: its maps, what they share, and its daemon.

use spawnite_protocol::{
    Problem,
    fields::fields_of,
    json::Object,
    maps::{NewMap, Rename},
    wording::unknown,
};

use super::{Call, Effect, Run, Tool, choice, required, switch, text, viewing};
use crate::{
    failure::Outcome,
    mcp::{guide, reference},
    requests::{self, Report, argument, game, history, lists, questions},
};

type List = fn(Call) -> Outcome<Report>;

const LISTS: [(&str, List); 9] = [
    ("maps", |call| requests::list_maps(&call.daemon.connection)),
    ("features", |call| call.read(&lists::FEATURES)),
    ("requirements", |call| call.read(&questions::REQUIREMENTS)),
    ("layers", |call| call.read(&lists::LAYERS)),
    ("people", |mut call| call.take_map().and_then(|map| history::who(&call.daemon.connection, &map))),
    ("stamps", |call| game::stamps(&call.daemon.connection)),
    ("models", |call| game::models(&call.daemon.connection)),
    ("types", |call| game::property_types(&call.daemon.connection)),
    ("work", |call| game::work(&call.daemon.connection)),
];

pub const TOOLS: &[Tool] = &[
    Tool {
        description: "List the game's maps (the default), a map's features (name: one, with its parameters), requirements, layers or people, or running work.",
        fields: || viewing(vec![choice("what", LISTS.map(|(name, _)| name)), text("name")]),
        takes_turns: false,
        ..Tool::reads("map_list", "List the maps, and more", list)
    },
    Tool {
        description: "Add a map: a copy (from), or size metres (=256) of flat ground, of hills, or of a style with \
            materials and scatter. relief is a style's height range; clearing its level disc (radius 0: none); \
            rim the width of a raised edge; sea a height.",
        fields: fields_of::<NewMap>,
        ..Tool::adds("add_map", "Add a map", |call| {
            requests::add_map(&call.daemon.connection, call.arguments)
        })
    },
    Tool {
        description: "Rename a map and its file.",
        fields: || [vec![required(text("map"))], fields_of::<Rename>()].concat(),
        ..Tool::changes("rename_map", "Rename a map", |mut call| {
            let (map, name) = (call.take_map()?, call.arguments.shift_remove("name"));
            requests::rename_map(&call.daemon.connection, &map, name.unwrap_or_default())
        })
    },
    Tool {
        description: "Say where a map's grids are, or move them.",
        fields: || vec![required(text("map")), choice("storage", ["file", "regions"]), switch("keep")],
        ..Tool::changes("map_storage", "Move a map's grids", |mut call| {
            let map = call.take_map()?;
            let request = (!call.arguments.is_empty()).then_some(call.arguments);
            requests::storage(&call.daemon.connection, &map, request)
        })
    },
    Tool {
        description: "Move a map's file to .spawnite/bin.",
        fields: || vec![required(text("map"))],
        ..Tool::changes("delete_map", "Delete a map", |mut call| {
            call.take_map().and_then(|map| requests::delete_map(&call.daemon.connection, &map))
        })
    },
    Tool {
        description: "The editor's address. Or cancel running work by id, or stop the daemon for everyone.",
        fields: || vec![text("cancel"), switch("stop")],
        takes_turns: false,
        ..Tool::changes("manage_daemon", "Find or stop the daemon", manage_daemon)
    },
    Tool {
        description: "How to build a level, with tried recipes. Give topic for one section. Or give tool, one of \
            edit_terrain's, for its arguments and defaults; tool all lists them.",
        fields: || vec![choice("topic", guide::topics()), text("tool")],
        takes_turns: false,
        ..Tool::new("read_guide", "Read the guide", Effect::Reads, Run::Alone(read_guide))
    },
];

fn list(mut call: Call) -> Outcome<Report> {
    let what = call.take::<String>("what")?.unwrap_or_else(|| LISTS[0].0.into());
    match LISTS.iter().find(|(name, _)| *name == what) {
        Some((_, list)) => list(call),
        None => Err(Problem::invalid(unknown("list", &what, &LISTS.map(|(name, _)| name))).into()),
    }
}

fn manage_daemon(mut call: Call) -> Outcome<Report> {
    match (call.take::<String>("cancel")?, call.take("stop")?.unwrap_or(false)) {
        (None, false) => Ok(game::whereabouts(&call.daemon)),
        (Some(id), false) => game::cancel(&call.daemon.connection, &id),
        (None, true) => game::stop(&call.daemon.connection),
        (Some(_), true) => Err(Problem::invalid("give cancel or stop, not both").into()),
    }
}

fn read_guide(asked: &Object) -> Outcome<Report> {
    let text = match (argument::<String>(asked, "topic")?, argument::<String>(asked, "tool")?) {
        (topic, None) => guide::read(topic.as_deref())?,
        (None, Some(tool)) => reference::read(&tool)?,
        (topic, Some(tool)) => format!("{}\n{}", guide::read(topic.as_deref())?, reference::read(&tool)?),
    };
    Ok(Report::new(text, String::new()))
}
