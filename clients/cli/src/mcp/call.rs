//! One call of a tool: its arguments, made into a request.

use serde_json::Value;
use spawnite_protocol::{Problem, edit::read_name, json::Object, wording::unknown};

use super::schema;
use crate::{
    daemon::{Connection, Daemon},
    failure::Outcome,
    requests::{
        self, Report, argument, drafts, history,
        lists::{Length, Read},
    },
};

pub struct Call {
    pub daemon: Daemon,
    pub actor: String,
    pub arguments: Object,
}

impl Call {
    fn take_map_name(&mut self) -> Outcome<Option<String>> {
        match self.arguments.shift_remove("map") {
            Some(Value::String(name)) => Ok(Some(name)),
            Some(_) => Err(Problem::invalid("map must be a map's name, in double quotes").into()),
            None => Ok(None),
        }
    }

    pub fn take_map(&mut self) -> Outcome<String> {
        let named = self.take_map_name()?;
        requests::choose_map(&self.daemon.connection, named.as_deref(), "map")
    }

    fn take_text(&mut self, name: &str) -> Outcome<Option<String>> {
        let text = argument(&self.arguments, name)?;
        self.arguments.shift_remove(name);
        Ok(text)
    }

    pub fn edit(mut self) -> Outcome<Report> {
        let named = self.take_map_name()?;
        schema::unwrap_single_values(&mut self.arguments);
        let batch = self.arguments.get_mut("edits").and_then(Value::as_array_mut);
        batch.into_iter().flatten().filter_map(Value::as_object_mut).for_each(schema::unwrap_single_values);
        self.arguments.insert("actor".into(), self.actor.into());
        requests::edit(&self.daemon, named.as_deref(), "map", self.arguments)
    }

    pub fn edit_with(mut self, tool: &str) -> Outcome<Report> {
        self.arguments.insert("tool".into(), tool.into());
        self.edit()
    }

    /// Reads the map, with the draft laid over it if one is named.
    pub fn view(
        mut self,
        read: impl FnOnce(&Connection, &str, Object) -> Outcome<Report>,
    ) -> Outcome<Report> {
        let (map, draft) = (self.take_map()?, self.take_text("draft")?);
        read(&self.daemon.connection.through(draft.as_deref()), &map, self.arguments)
    }

    pub fn read(self, read: &Read) -> Outcome<Report> {
        self.view(|daemon, map, asked| (read.run)(daemon, map, &asked, Length::Brief))
    }

    pub fn undo(mut self) -> Outcome<Report> {
        let map = self.take_map()?;
        let verb = if argument(&self.arguments, "redo")?.unwrap_or(false) { "redo" } else { "undo" };
        self.arguments.shift_remove("redo");
        self.arguments.insert("actor".into(), self.actor.into());
        history::reverse(&self.daemon, &map, verb, self.arguments)
    }

    pub fn on_drafts(mut self) -> Outcome<Report> {
        let (map, action, draft) = (self.take_map()?, self.take_text("action")?, self.take_text("draft")?);
        // Some clients send every switch that they see.
        self.arguments.retain(|_, value| *value != false);
        let actions = drafts::ACTIONS.map(|(name, _)| name);
        let refusal = match (action.as_deref().filter(|action| *action != "list"), draft) {
            (None, None) if self.arguments.is_empty() => return drafts::list(&self.daemon.connection, &map),
            (None, _) => "a list takes only map: give action too, to work on a draft".into(),
            (Some(action), _) if !actions.contains(&action) => unknown("action", action, &actions),
            (Some(action), None) => format!("{action} needs draft: give its name"),
            (Some(action), Some(draft)) => {
                let fields = drafts::fields(action);
                match self.arguments.keys().find(|name| fields.iter().all(|field| field.name != **name)) {
                    Some(stranger) => format!("{action} takes no {stranger}: leave it out"),
                    None => {
                        self.arguments.insert("actor".into(), self.actor.into());
                        return drafts::act(
                            &self.daemon,
                            &map,
                            &read_name("draft", draft)?,
                            action,
                            self.arguments,
                        );
                    }
                }
            }
        };
        Err(Problem::invalid(refusal).into())
    }
}
