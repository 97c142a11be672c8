//! The MCP tools: what each takes, and the request that it makes. A test holds all their words and
//! schemas to a budget, so say each thing once.

mod editing;
mod files;
mod game;
mod game_file;
mod history;
mod inbox;
mod reading;
mod testing;

use rmcp::model::{self, ToolAnnotations};
use serde_json::{Value, json};
use spawnite_protocol::{Problem, fields::Field, json::Object, wording::unknown};

use super::{
    call::Call,
    caller::Caller,
    coerce::coerce_arguments,
    schema::{Notes, input_schema},
};
use crate::{
    daemon::Target,
    failure::Outcome,
    requests::{Report, optional},
};

pub struct Tool {
    pub name: &'static str,
    pub effect: Effect,
    /// False for one that must neither wait behind the client's other calls nor hold them up.
    pub takes_turns: bool,
    title: &'static str,
    description: &'static str,
    fields: fn() -> Vec<Field>,
    /// The only fields that its schema lists, for a tool that takes more than a schema has room for.
    listed: Option<fn(&Field) -> bool>,
    /// For the arguments that the description does not explain.
    notes: Notes,
    run: Run,
}

#[derive(PartialEq)]
pub enum Effect {
    Reads,
    Adds,
    Changes,
}

enum Run {
    OnDaemon(fn(Call) -> Outcome<Report>),
    Alone(fn(&Object) -> Outcome<Report>),
}

pub fn all() -> impl Iterator<Item = &'static Tool> {
    [editing::TOOLS, history::TOOLS, reading::TOOLS, testing::TOOLS, inbox::TOOLS, game::TOOLS, files::TOOLS]
        .into_iter()
        .flatten()
}

impl Tool {
    const fn new(name: &'static str, title: &'static str, effect: Effect, run: Run) -> Self {
        Self {
            name,
            effect,
            takes_turns: true,
            title,
            description: "",
            fields: Vec::new,
            listed: None,
            notes: &[],
            run,
        }
    }

    const fn reads(name: &'static str, title: &'static str, run: fn(Call) -> Outcome<Report>) -> Self {
        Self::new(name, title, Effect::Reads, Run::OnDaemon(run))
    }

    const fn adds(name: &'static str, title: &'static str, run: fn(Call) -> Outcome<Report>) -> Self {
        Self::new(name, title, Effect::Adds, Run::OnDaemon(run))
    }

    const fn changes(name: &'static str, title: &'static str, run: fn(Call) -> Outcome<Report>) -> Self {
        Self::new(name, title, Effect::Changes, Run::OnDaemon(run))
    }

    pub fn listing(&self) -> model::Tool {
        let hints = ToolAnnotations::with_title(self.title)
            .read_only(self.effect == Effect::Reads)
            .destructive(self.effect == Effect::Changes)
            .idempotent(self.effect == Effect::Reads)
            .open_world(false);
        let mut fields = (self.fields)();
        fields.retain(self.listed.unwrap_or(|_| true));
        let mut schema = input_schema(&fields, self.notes);
        schema.extend(self.listed.map(|_| ("additionalProperties".into(), true.into())));
        model::Tool::new(self.name, self.description, schema).with_title(self.title).with_annotations(hints)
    }

    /// Blocks until the daemon answers.
    pub fn call(&self, target: &Target, caller: Caller, arguments: Object) -> Outcome<Report> {
        let arguments = self.accept(arguments)?;
        match self.run {
            Run::OnDaemon(run) => {
                let daemon = target.find_or_start()?.acting_as(&caller.actor);
                // One that takes no turn only waits or looks, and has no work to watch.
                if !self.takes_turns {
                    return run(Call { daemon, caller, arguments });
                }
                let (watcher, connection) = (caller.clone(), daemon.connection.clone());
                watcher.watching(&connection, || run(Call { daemon, caller, arguments }))
            }
            Run::Alone(run) => run(&arguments),
        }
    }

    /// A null argument counts as left out.
    fn accept(&self, mut arguments: Object) -> Result<Object, Problem> {
        arguments.retain(|_, value| !value.is_null());
        editing::unpack_more(self.name, &mut arguments)?;
        editing::route_separate_tools(self.name, &mut arguments)?;
        let fields = (self.fields)();
        let schema = input_schema(&fields, &[]);
        let properties = &schema["properties"];
        // Where the fields depend on the edit's tool, the daemon knows better which ones to suggest.
        let is_unknown =
            |name: &&String| properties.get(name).is_none() && (self.listed.is_none() || *name == "actor");
        if let Some(name) = arguments.keys().find(is_unknown) {
            let known: Vec<&String> = properties.as_object().into_iter().flat_map(Object::keys).collect();
            return Err(Problem::invalid(unknown("argument", name, &known)));
        }
        coerce_arguments(&mut arguments, &schema);
        match fields.iter().find(|field| field.required && !arguments.contains_key(&field.name)) {
            Some(field) => Err(Problem::invalid(format!("{} needs {}: give it", self.name, field.name))),
            None => Ok(arguments),
        }
    }
}

fn text(name: &str) -> Field {
    optional(name, json!({ "type": "string" }))
}

fn switch(name: &str) -> Field {
    optional(name, json!({ "type": "boolean" }))
}

fn choice(name: &str, choices: impl IntoIterator<Item = impl Into<Value>>) -> Field {
    optional(name, json!({ "type": "string", "enum": Value::from_iter(choices) }))
}

fn required(field: Field) -> Field {
    Field { required: true, ..field }
}

fn not_required(field: Field) -> Field {
    Field { required: false, ..field }
}

/// A read's own fields, after those that say what to read.
fn viewing(own: Vec<Field>) -> Vec<Field> {
    [vec![text("map"), text("draft")], own].concat()
}
