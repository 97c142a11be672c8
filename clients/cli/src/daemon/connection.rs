//! HTTP to one daemon, over one kept-alive connection.

use std::{fmt::Display, io::Read, time::Duration};

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::de::DeserializeOwned;
use spawnite_protocol::{
    Code, Problem, VERSION,
    discovery::Health,
    json::Object,
    limits,
    requests::ACTOR_HEADER,
    work::{TAG_HEADER, WorkEntry, WorkList},
};
use ureq::{Agent, Body, RequestBuilder, http::Response};
use uuid::Uuid;

use super::Link;
use crate::failure::{Failure, Outcome};

/// Whatever has taken a dead daemon's port may never answer. Real work has no deadline.
const HEALTH_DEADLINE: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct Connection {
    agent: Agent,
    link: Link,
    /// Laid over the map in every read.
    draft: Option<String>,
    /// Who reads.
    pub(super) actor: Option<String>,
    /// Marks its requests in the daemon's list of work.
    pub(super) tag: String,
}

/// An answer, beside the JSON that it came as.
pub struct Reply<T> {
    pub value: T,
    pub json: String,
}

impl Connection {
    pub fn new(link: Link) -> Self {
        let config = Agent::config_builder()
            .http_status_as_error(false)
            .proxy(None)
            .max_redirects(0)
            .user_agent(format!("spawnite/{VERSION}"));
        Self {
            agent: config.build().new_agent(),
            link,
            draft: None,
            actor: None,
            tag: Uuid::new_v4().to_string(),
        }
    }

    pub fn url(&self) -> &str {
        &self.link.url
    }

    pub fn link(&self) -> &Link {
        &self.link
    }

    /// For reads of a map, with this draft laid over it.
    pub fn with_draft(&self, draft: Option<&str>) -> Self {
        Self { draft: draft.map(str::to_owned), ..self.clone() }
    }

    fn request<B>(&self, method: fn(&Agent, String) -> RequestBuilder<B>, path: &str) -> RequestBuilder<B> {
        let mut address = format!("{}{path}", self.url());
        if let Some(draft) = &self.draft {
            address.push(if path.contains('?') { '&' } else { '?' });
            address += &format!("draft={}", utf8_percent_encode(draft, NON_ALPHANUMERIC));
        }
        let mut request = method(&self.agent, address).header(TAG_HEADER, &self.tag);
        if let Some(actor) = &self.actor {
            request = request.header(ACTOR_HEADER, utf8_percent_encode(actor, NON_ALPHANUMERIC).to_string());
        }
        match &self.link.token {
            Some(token) => request.header("authorization", format!("Bearer {token}")),
            None => request,
        }
    }

    pub fn health(&self) -> Outcome<Health> {
        let request = self.request(Agent::get, "/health");
        let response = request.config().timeout_global(Some(HEALTH_DEADLINE)).build().call();
        let absent = |cause: &dyn Display| {
            let url = self.url();
            Failure::no_daemon(format!(
                "no daemon answers at {url} ({cause}): check the address, or run `spawnited start`"
            ))
        };
        let mut response = response.map_err(|error| absent(&error))?;
        let body = response.body_mut().read_to_string().map_err(|error| absent(&error))?;
        serde_json::from_str(&body).map_err(|_| match Failure::refusal(&body) {
            Some(mut refusal) if refusal.is("unauthorized") => {
                refusal.problem["detail"] = self.link.unauthorized().into();
                refusal
            }
            Some(refusal) if response.status() != 404 => refusal,
            _ => absent(&"something else does"),
        })
    }

    /// The request that another thread is waiting for on this connection, as the daemon lists it.
    pub fn running_request(&self) -> Option<WorkEntry> {
        let work = self.with_draft(None).get::<WorkList>("/work").ok()?.value.work;
        work.into_iter().find(|entry| entry.tag.as_ref() == Some(&self.tag))
    }

    /// How far that request has come, from 0 to 1.
    pub fn progress(&self) -> Option<f32> {
        self.running_request().map(|entry| entry.done)
    }

    pub fn get<T: DeserializeOwned>(&self, path: &str) -> Outcome<Reply<T>> {
        self.parse(self.download(path)?)
    }

    pub fn download(&self, path: &str) -> Outcome<impl Read + use<>> {
        self.accept(self.request(Agent::get, path).call())
    }

    pub fn upload<T: DeserializeOwned>(
        &self,
        path: &str,
        content_type: &str,
        body: &mut dyn Read,
    ) -> Outcome<Reply<T>> {
        let request = self.request(Agent::post, path).content_type(content_type);
        self.parse(self.accept(request.send(ureq::SendBody::from_reader(body)))?)
    }

    pub fn patch<T: DeserializeOwned>(&self, path: &str, body: &serde_json::Value) -> Outcome<Reply<T>> {
        let request = self.request(Agent::patch, path);
        self.parse(self.accept(request.content_type("application/json").send(body.to_string()))?)
    }

    pub fn delete<T: DeserializeOwned>(&self, path: &str) -> Outcome<Reply<T>> {
        self.parse(self.accept(self.request(Agent::delete, path).call())?)
    }

    pub fn post<T: DeserializeOwned>(&self, path: &str, body: Object) -> Outcome<Reply<T>> {
        self.parse(self.send(path, body)?)
    }

    pub fn send(&self, path: &str, body: Object) -> Outcome<impl Read + use<>> {
        let body = serde_json::Value::from(body).to_string();
        // The daemon would hang up half way, which reads as an edit that may have landed.
        if body.len() > limits::REQUEST_BYTES {
            let most = limits::REQUEST_BYTES >> 20;
            let detail = format!("the request is over the limit of {most} MiB: split it");
            return Err(Problem::new(Code::TooLarge, detail).into());
        }
        let request = self.request(Agent::post, path);
        self.accept(request.content_type("application/json").send(body))
    }

    fn accept(&self, response: Result<Response<Body>, ureq::Error>) -> Outcome<impl Read + use<>> {
        let mut response = response.map_err(|error| self.connection_lost(error))?;
        let status = response.status();
        if status.is_success() {
            return Ok(response.into_body().into_reader());
        }
        let body = response.body_mut().read_to_string().map_err(|error| self.connection_lost(error))?;
        Err(Failure::refusal(&body).unwrap_or_else(|| self.unreadable(status)))
    }

    fn parse<T: DeserializeOwned>(&self, body: impl Read) -> Outcome<Reply<T>> {
        let json = std::io::read_to_string(body).map_err(|error| self.connection_lost(error))?;
        let value = serde_json::from_str(&json).map_err(|error| self.unreadable(error))?;
        Ok(Reply { value, json })
    }

    fn connection_lost(&self, cause: impl Display) -> Failure {
        Failure::no_answer(format!("the daemon at {} went away before it answered ({cause})", self.url()))
    }

    fn unreadable(&self, cause: impl Display) -> Failure {
        Failure::no_answer(format!(
            "the daemon at {} gave an answer that version {VERSION} cannot read ({cause}): if it is another version, run `spawnited stop`",
            self.url()
        ))
    }
}
