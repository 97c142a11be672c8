//! The MCP tools: what each takes, and the request that it makes.

use rmcp::model::{self, ToolAnnotations};
use serde_json::Value;
use spawnite_protocol::{
    Problem,
    fields::{Field, fields_of},
    json::Object,
    maps::NewMap,
    wording::unknown,
};

use super::schema::{self, map_field};
use crate::{
    daemon::{Connection, Target},
    failure::Outcome,
    requests::{self, Report},
};

pub struct Tool {
    pub name: &'static str,
    pub effect: Effect,
    title: &'static str,
    description: &'static str,
    fields: fn() -> Vec<Field>,
    run: fn(Call) -> Outcome<Report>,
}

#[derive(PartialEq)]
pub enum Effect {
    Reads,
    Adds,
    Changes,
}

pub static ALL: &[Tool] = &[
    Tool {
        name: "edit_terrain",
        effect: Effect::Changes,
        title: "Edit terrain",
        description: "Change a map's ground and save it. Give tool, one place (at, along, rect, polygon, \
            region or all) and that tool's own arguments; or give edits, to run several as one revision. \
            A hill 4 m high: {\"tool\":\"sculpt\",\"at\":[12,-20],\"radius\":15,\"height\":4}.",
        fields: schema::edit_fields,
        run: |mut call| {
            let map = call.take_map()?;
            call.arguments.insert("actor".into(), call.actor.into());
            requests::edit(&call.daemon, &map, call.arguments)
        },
    },
    Tool {
        name: "map_describe",
        effect: Effect::Reads,
        title: "Describe a map",
        description: "A map in a few sentences: its size, heights, sea, regions, paths and edited areas.",
        fields: || vec![map_field()],
        run: |mut call| call.take_map().and_then(|map| requests::describe(&call.daemon, &map)),
    },
    Tool {
        name: "map_query",
        effect: Effect::Reads,
        title: "Read the ground",
        description: "The ground's height, slope and water depth, and whether it was edited. Give at for \
            one spot, or points for several.",
        fields: || [vec![map_field()], requests::query_fields()].concat(),
        run: |mut call| call.take_map().and_then(|map| requests::query(&call.daemon, &map, call.arguments)),
    },
    Tool {
        name: "map_check",
        effect: Effect::Reads,
        title: "Check a map",
        description: "What is wrong with a map, and how to fix it. Run it after changing a map's file by hand.",
        fields: || vec![map_field()],
        run: |mut call| call.take_map().and_then(|map| requests::check(&call.daemon, &map)),
    },
    Tool {
        name: "map_list",
        effect: Effect::Reads,
        title: "List the maps",
        description: "The game's maps, and the built-in ones, which join the game at their first edit.",
        fields: Vec::new,
        run: |call| requests::list_maps(&call.daemon),
    },
    Tool {
        name: "add_map",
        effect: Effect::Adds,
        title: "Add a map",
        description: "Add a map to the game: a copy of another (from), or fresh ground. It never replaces one.",
        fields: fields_of::<NewMap>,
        run: |call| requests::add_map(&call.daemon, call.arguments),
    },
];

struct Call {
    daemon: Connection,
    actor: String,
    arguments: Object,
}

impl Call {
    fn take_map(&mut self) -> Outcome<String> {
        match self.arguments.shift_remove("map") {
            Some(Value::String(name)) => requests::choose_map(&self.daemon, Some(&name), "map"),
            Some(_) => Err(Problem::invalid("map must be a map's name, in double quotes").into()),
            None => requests::choose_map(&self.daemon, None, "map"),
        }
    }
}

impl Tool {
    pub fn listing(&self) -> model::Tool {
        let hints = ToolAnnotations::new()
            .read_only(self.effect == Effect::Reads)
            .destructive(self.effect == Effect::Changes)
            .open_world(false);
        model::Tool::new(self.name, self.description, schema::input_schema((self.fields)()))
            .with_title(self.title)
            .with_annotations(hints)
    }

    /// Blocks until the daemon answers. A null argument counts as left out.
    pub fn call(&self, target: &Target, actor: String, mut arguments: Object) -> Outcome<Report> {
        arguments.retain(|_, value| !value.is_null());
        let known: Vec<String> = (self.fields)().into_iter().map(|field| field.name).collect();
        if let Some(stranger) = arguments.keys().find(|name| !known.contains(name)) {
            return Err(Problem::invalid(unknown("argument", stranger, &known)).into());
        }
        (self.run)(Call { daemon: target.find_or_start()?.connection, actor, arguments })
    }
}
