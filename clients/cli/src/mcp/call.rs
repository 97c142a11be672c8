//! One call of a tool: its arguments, and the daemon that they go to.

use serde::de::DeserializeOwned;
use serde_json::Value;
use spawnite_protocol::{Problem, json::Object};

use super::caller::Caller;
use crate::{
    daemon::{Connection, Daemon},
    failure::Outcome,
    requests::{
        self, Report, argument,
        lists::{Length, Read},
    },
};

pub struct Call {
    pub daemon: Daemon,
    pub caller: Caller,
    pub arguments: Object,
}

impl Call {
    pub fn take<T: DeserializeOwned>(&mut self, name: &str) -> Outcome<Option<T>> {
        let value = argument(&self.arguments, name)?;
        self.arguments.shift_remove(name);
        Ok(value)
    }

    pub fn take_map_name(&mut self) -> Outcome<Option<String>> {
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

    /// The arguments that are left, as a request in the caller's name.
    pub fn take_with_actor(&mut self) -> Object {
        self.arguments.insert("actor".into(), self.caller.actor.clone().into());
        std::mem::take(&mut self.arguments)
    }

    /// Reads the map, with the draft laid over it if one is named.
    pub fn view(
        mut self,
        read: impl FnOnce(&Connection, &str, Object) -> Outcome<Report>,
    ) -> Outcome<Report> {
        let (map, draft) = (self.take_map()?, self.take::<String>("draft")?);
        read(&self.daemon.connection.with_draft(draft.as_deref()), &map, self.arguments)
    }

    pub fn read(self, read: &Read) -> Outcome<Report> {
        self.view(|daemon, map, asked| (read.run)(daemon, map, &asked, Length::Brief))
    }
}
