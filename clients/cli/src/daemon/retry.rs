//! Writes that are safe to send again, since each carries an id.

use std::{thread, time::Duration};

use spawnite_protocol::{edit::EditAnswer, json::Object};
use uuid::Uuid;

use super::{Connection, Daemon, Reply};
use crate::failure::{Failure, Outcome};

/// Time for a full queue to drain, or a stopping daemon to leave.
const PAUSE: Duration = Duration::from_secs(1);

impl Daemon {
    /// Sends an edit, an undo or a save, and once more if its answer is lost or the daemon is busy.
    pub fn write(&self, path: &str, request: Object) -> Outcome<Reply<EditAnswer>> {
        self.write_by(request, |connection, request| connection.post(path, request))
    }

    /// As [`Self::write`], for a request that is not sent as JSON.
    pub fn write_by<T>(
        &self,
        mut request: Object,
        send: impl Fn(&Connection, Object) -> Outcome<T>,
    ) -> Outcome<T> {
        let id = identify(&mut request);
        let first = match send(&self.connection, request.clone()) {
            Err(failure) if is_transient(&failure) => failure,
            outcome => return outcome,
        };
        thread::sleep(PAUSE);
        // Another game's daemon may have taken the address.
        let again = self.target.find_or_start().ok().filter(|again| again.health.game == self.health.game);
        let last = match again.map(|mut again| {
            again.connection.tag.clone_from(&self.connection.tag);
            send(&again.connection, request)
        }) {
            Some(Err(failure)) if is_transient(&failure) && first.is("busy") => failure,
            Some(Err(failure)) if is_transient(&failure) => first,
            Some(outcome) => return outcome,
            None => first,
        };
        Err(match last.is("busy") {
            true => last,
            false => {
                let mut lost = Failure::no_answer(format!(
                    "{}; it may have landed, so send it again with the id {id}, which never runs twice",
                    last.detail()
                ));
                lost.problem["id"] = id;
                lost
            }
        })
    }
}

/// A request's id, which it is given if it has none.
fn identify(request: &mut Object) -> serde_json::Value {
    request.entry("id").or_insert_with(|| Uuid::new_v4().to_string().into()).clone()
}

fn is_transient(failure: &Failure) -> bool {
    failure.is("busy") || failure.is("no-answer")
}
