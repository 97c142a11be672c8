//! The requests that creators send to agents. They belong to the game, and wait in its state folder.

mod agents;
mod folder;
mod held;

use std::{sync::Arc, time::Duration};

use agents::Agents;
pub use folder::Picture;
use folder::{Folder, Stored};
pub use held::HeldRequest;
use parking_lot::Mutex;
use spawnite_protocol::{
    Code, Problem, limits,
    requests::{AgentRequest, RequestList, RequestState},
};
use tokio::sync::watch;

use crate::game::Game;

pub struct Requests {
    folder: Folder,
    stored: Mutex<Stored>,
    agents: Mutex<Agents>,
    /// What listeners see.
    published: watch::Sender<Arc<RequestList>>,
}

impl Requests {
    pub fn open(game: &Game) -> Self {
        let folder = Folder::of(game);
        let stored = folder.load();
        let published = Arc::new(RequestList { requests: stored.requests.clone(), agents: Vec::new() });
        Self {
            folder,
            stored: Mutex::new(stored),
            agents: Mutex::default(),
            published: watch::Sender::new(published),
        }
    }

    pub fn list(&self) -> Arc<RequestList> {
        Arc::clone(&self.published.borrow())
    }

    /// The listener starts out marked as changed.
    pub fn listen(&self) -> watch::Receiver<Arc<RequestList>> {
        let mut listener = self.published.subscribe();
        listener.mark_changed();
        listener
    }

    pub fn find(&self, id: u64) -> Result<AgentRequest, Problem> {
        self.list().requests.iter().find(|request| request.id == id).cloned().ok_or_else(|| unknown(id))
    }

    pub fn picture(&self, id: u64) -> Result<Picture, Problem> {
        let picture = self.find(id)?.picture.and_then(|_| self.folder.read_picture(id));
        picture.ok_or_else(|| Problem::new(Code::NotFound, format!("request {id} has no picture")))
    }

    /// Gives it its id.
    pub fn add(&self, mut request: AgentRequest, picture: Option<Picture>) -> Result<AgentRequest, Problem> {
        self.change(|stored| {
            if stored.requests.len() >= limits::AGENT_REQUESTS {
                let oldest_closed = stored.requests.iter().position(|it| !is_open(it));
                stored.requests.remove(oldest_closed.ok_or_else(|| {
                    let most = limits::AGENT_REQUESTS;
                    Problem::limit(format!("{most} requests are open, which is the limit: cancel some"))
                })?);
            }
            stored.numbered += 1;
            request.id = stored.numbered;
            request.picture = picture.map(|it| self.folder.write_picture(request.id, &it)).transpose()?;
            stored.requests.push(request.clone());
            Ok(request)
        })
    }

    /// An agent holds one request at a time, so that each of its edits belongs to one.
    pub fn take(&self, id: u64, actor: &str) -> Result<AgentRequest, Problem> {
        self.hear_from(actor);
        self.change(|stored| {
            if let Some(other) = stored.taken_by(actor).filter(|other| other.id != id) {
                return Err(conflict(format!("{actor} holds request {}: answer that first", other.id)));
            }
            let request = stored.find(id)?;
            match request.state {
                RequestState::Waiting => stored.give(id, actor),
                RequestState::Taken if request.agent.as_deref() == Some(actor) => Ok(request.clone()),
                _ => Err(conflict(format!("{}: take one that is waiting", standing(request)))),
            }
        })
    }

    /// Takes the oldest that waits, once there is one. An agent that holds one gets that again, so that
    /// a lost answer loses no request.
    pub async fn wait(
        &self,
        actor: &str,
        map: Option<&str>,
        patience: Duration,
    ) -> Result<Option<AgentRequest>, Problem> {
        let _waiting = self.waiting(actor);
        let mut changes = self.published.subscribe();
        let next = async {
            loop {
                if let Some(request) = self.take_next(actor, map)? {
                    return Ok(Some(request));
                }
                let _ = changes.changed().await;
            }
        };
        tokio::time::timeout(patience, next).await.unwrap_or(Ok(None))
    }

    pub fn answer(
        &self,
        id: u64,
        actor: &str,
        answer: String,
        declined: bool,
    ) -> Result<AgentRequest, Problem> {
        self.hear_from(actor);
        self.update(id, |request| {
            if request.agent.as_deref().is_some_and(|agent| agent != actor) {
                return Err(conflict(format!("{}: only its agent answers it", standing(request))));
            }
            if request.state != RequestState::Cancelled {
                request.state = if declined { RequestState::Declined } else { RequestState::Answered };
            }
            (request.agent, request.answer) = (Some(actor.into()), Some(answer));
            Ok(())
        })
    }

    pub fn cancel(&self, id: u64) -> Result<AgentRequest, Problem> {
        self.update(id, |request| {
            if matches!(request.state, RequestState::Answered | RequestState::Declined) {
                return Err(conflict(format!("{}: undo it, or dismiss it", standing(request))));
            }
            request.state = RequestState::Cancelled;
            Ok(())
        })
    }

    /// Has it wait for any agent again. What was done for it stays on its list.
    pub fn reopen(&self, id: u64) -> Result<AgentRequest, Problem> {
        self.update(id, |request| {
            (request.state, request.agent, request.answer) = (RequestState::Waiting, None, None);
            Ok(())
        })
    }

    pub fn dismiss(&self, id: u64) -> Result<AgentRequest, Problem> {
        self.change(|stored| {
            let request = stored.find(id)?.clone();
            stored.requests.retain(|other| other.id != id);
            Ok(request)
        })
    }

    /// The request is about the map itself from now on.
    pub fn drop_draft(&self, id: u64) -> Result<AgentRequest, Problem> {
        self.update(id, |request| {
            request.draft = None;
            Ok(())
        })
    }

    /// A map's requests follow their draft to a new name.
    pub fn follow_draft(&self, map: &str, old: &str, new: &str) {
        let followed = self.change(|stored| {
            let own =
                stored.requests.iter_mut().filter(|it| it.map == map && it.draft.as_deref() == Some(old));
            own.for_each(|request| request.draft = Some(new.into()));
            Ok(())
        });
        let _ = followed.inspect_err(|problem| tracing::warn!("{problem}"));
    }

    /// A map's requests follow it to a new name, or with None, go with it.
    pub fn follow_map(&self, old: &str, new: Option<&str>) {
        let followed = self.change(|stored| {
            stored.requests.retain(|request| request.map != old || new.is_some());
            for request in stored.requests.iter_mut().filter(|request| request.map == old) {
                request.map = new.unwrap_or(old).into();
            }
            Ok(())
        });
        let _ = followed.inspect_err(|problem| tracing::warn!("{problem}"));
    }

    fn take_next(&self, actor: &str, map: Option<&str>) -> Result<Option<AgentRequest>, Problem> {
        self.change(|stored| {
            if let Some(held) = stored.taken_by(actor) {
                return Ok(Some(held.clone()));
            }
            stored.release_cancelled(actor);
            let mut waiting = stored.requests.iter().filter(|it| it.state == RequestState::Waiting);
            let next = waiting.find(|it| map.is_none_or(|map| it.map == map)).map(|it| it.id);
            next.map(|id| stored.give(id, actor)).transpose()
        })
    }

    fn update(
        &self,
        id: u64,
        update: impl FnOnce(&mut AgentRequest) -> Result<(), Problem>,
    ) -> Result<AgentRequest, Problem> {
        self.change(|stored| {
            let request = stored.find(id)?;
            update(request)?;
            request.redoable = request.edits.iter().any(|edit| edit.undone && !edit.withdrawn);
            Ok(request.clone())
        })
    }

    /// A change is stored before anyone hears of it, and a refused one leaves no trace.
    fn change<T>(&self, change: impl FnOnce(&mut Stored) -> Result<T, Problem>) -> Result<T, Problem> {
        let mut stored = self.stored.lock();
        let mut next = stored.clone();
        let outcome = change(&mut next)?;
        if next != *stored {
            self.folder.store(&next, &stored)?;
            self.published
                .send_modify(|published| Arc::make_mut(published).requests.clone_from(&next.requests));
            *stored = next;
        }
        Ok(outcome)
    }
}

impl Stored {
    fn find(&mut self, id: u64) -> Result<&mut AgentRequest, Problem> {
        self.requests.iter_mut().find(|request| request.id == id).ok_or_else(|| unknown(id))
    }

    fn taken_by(&self, actor: &str) -> Option<&AgentRequest> {
        self.requests.iter().find(|it| it.state == RequestState::Taken && it.agent.as_deref() == Some(actor))
    }

    fn give(&mut self, id: u64, actor: &str) -> Result<AgentRequest, Problem> {
        self.release_cancelled(actor);
        let request = self.find(id)?;
        (request.state, request.agent) = (RequestState::Taken, Some(actor.into()));
        Ok(request.clone())
    }

    /// An agent that asks for other work has let go of what was cancelled under it.
    fn release_cancelled(&mut self, actor: &str) {
        for request in self.requests.iter_mut().filter(|it| it.state == RequestState::Cancelled) {
            request.agent.take_if(|agent| agent == actor && request.answer.is_none());
        }
    }
}

fn is_open(request: &AgentRequest) -> bool {
    matches!(request.state, RequestState::Waiting | RequestState::Taken)
}

fn standing(AgentRequest { id, state, agent, .. }: &AgentRequest) -> String {
    let state = spawnite_protocol::wording::name_of(state);
    match agent.as_ref().filter(|_| state != "cancelled") {
        Some(agent) => format!("request {id} was {state} by {agent}"),
        None => format!("request {id} was {state}"),
    }
}

fn conflict(detail: String) -> Problem {
    Problem::new(Code::RequestTaken, detail)
}

fn unknown(id: u64) -> Problem {
    let detail = format!(
        "there is no request {id}, or it was dismissed: list the requests to see those that there are"
    );
    Problem::new(Code::UnknownRequest, detail)
}
