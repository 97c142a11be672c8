//! Extractors whose every rejection is a problem.

use std::sync::Arc;

use axum::{
    extract::{FromRequest, FromRequestParts, Query, RawPathParams, Request},
    http::{header, request::Parts},
};
use futures_util::StreamExt;
use percent_encoding::percent_decode;
use serde::{Deserialize, de::DeserializeOwned};
use spawnite_protocol::{
    Code, Notice, Problem,
    fields::schema_of,
    json::{self, Object},
    limits,
    requests::ACTOR_HEADER,
    wording::quoted,
};
use utoipa::ToSchema;

use super::{Daemon, Refusal, compute};
use crate::{
    maps::{Queue, Snapshot},
    requests::HeldRequest,
};

/// A body larger than this is parsed off the async threads.
const BYTES_WORTH_A_THREAD: usize = 64 << 10;

/// The queue of the route's `{map}`.
pub struct NamedMap(pub Arc<Queue>);

impl FromRequestParts<Daemon> for NamedMap {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, daemon: &Daemon) -> Result<Self, Refusal> {
        Ok(Self(daemon.maps.find(&path_parameter(parts, daemon, "map").await?)?))
    }
}

/// The route's `{map}`, which need not exist.
pub struct AnyMap(pub String);

impl FromRequestParts<Daemon> for AnyMap {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, daemon: &Daemon) -> Result<Self, Refusal> {
        Ok(Self(path_parameter(parts, daemon, "map").await?))
    }
}

/// The route's `{draft}`.
pub struct NamedDraft(pub String);

impl FromRequestParts<Daemon> for NamedDraft {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, daemon: &Daemon) -> Result<Self, Refusal> {
        Ok(Self(path_parameter(parts, daemon, "draft").await?))
    }
}

/// The route's `{*path}`.
pub struct NamedFile(pub String);

impl FromRequestParts<Daemon> for NamedFile {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, daemon: &Daemon) -> Result<Self, Refusal> {
        Ok(Self(path_parameter(parts, daemon, "path").await?))
    }
}

/// The route's `{id}`.
pub struct NamedWork(pub String);

impl FromRequestParts<Daemon> for NamedWork {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, daemon: &Daemon) -> Result<Self, Refusal> {
        Ok(Self(path_parameter(parts, daemon, "id").await?))
    }
}

/// The route's `{id}`, as a request's number.
pub struct NamedRequest(pub u64);

impl FromRequestParts<Daemon> for NamedRequest {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, daemon: &Daemon) -> Result<Self, Refusal> {
        let id = path_parameter(parts, daemon, "id").await?;
        let refusal = |_| Problem::invalid(format!("{} is not a request's id: give its number", quoted(&id)));
        Ok(Self(id.parse().map_err(refusal)?))
    }
}

async fn path_parameter(parts: &mut Parts, daemon: &Daemon, name: &str) -> Result<String, Problem> {
    let not_text = |_| Problem::invalid("the path is not UTF-8: percent-encode the names in it as UTF-8");
    let parameters = RawPathParams::from_request_parts(parts, daemon).await.map_err(not_text)?;
    Ok(parameters.iter().find_map(|(key, value)| (key == name).then_some(value)).unwrap_or_default().into())
}

/// The route's map as a read sees it: with the draft of `?draft=` applied, or else that of the
/// request that the reader holds. It comes before [`Parameters`], which then leaves `draft` alone.
pub struct ViewedMap {
    pub queue: Arc<Queue>,
    draft: Option<String>,
    held: Option<HeldRequest>,
}

#[derive(Clone)]
struct DraftIsTaken;

impl FromRequestParts<Daemon> for ViewedMap {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, daemon: &Daemon) -> Result<Self, Refusal> {
        let NamedMap(queue) = NamedMap::from_request_parts(parts, daemon).await?;
        let Parameters(query) = Parameters::<Object>::from_request_parts(parts, daemon).await?;
        parts.extensions.insert(DraftIsTaken);
        let reader =
            parts.headers.get(ACTOR_HEADER).map(|name| percent_decode(name.as_bytes()).decode_utf8_lossy());
        let held = reader.and_then(|reader| daemon.requests().held_by(&reader, queue.name()));
        Ok(Self { queue, held, draft: query.get("draft").and_then(|name| name.as_str()).map(Into::into) })
    }
}

impl ViewedMap {
    pub async fn read(&self) -> Result<Arc<Snapshot>, Problem> {
        self.through_draft(self.queue.read().await?).await
    }

    pub async fn read_from_disk(&self) -> Result<Arc<Snapshot>, Problem> {
        self.through_draft(self.queue.read_from_disk().await?).await
    }

    /// The draft that the reader sees, and why, if it named none.
    pub fn draft_in(&self, now: &Snapshot) -> Option<(String, Option<Notice>)> {
        let held = self.held.as_ref().filter(|_| self.draft.is_none());
        let draft = self.draft.as_deref().or_else(|| now.draft_of(held?))?;
        Some((draft.to_owned(), held.map(HeldRequest::read_note)))
    }

    async fn through_draft(&self, now: Arc<Snapshot>) -> Result<Arc<Snapshot>, Problem> {
        let Some((draft, note)) = self.draft_in(&now) else { return Ok(now) };
        compute(move || Ok(Arc::new(Snapshot { note, ..now.through(&draft)? }))).await
    }
}

/// A query string, in which an unknown parameter is a mistake.
pub struct Parameters<T>(pub T);

/// For a route that takes none, so that `?dryRun=true` is never passed over.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoParameters {}

impl<T: DeserializeOwned> FromRequestParts<Daemon> for Parameters<T> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &Daemon) -> Result<Self, Refusal> {
        let unreadable =
            |error| Problem::invalid(format!("the query string cannot be read ({error}): percent-encode it"));
        let Query(pairs) = Query::<Vec<(String, String)>>::try_from_uri(&parts.uri).map_err(unreadable)?;
        let mut object = Object::new();
        for (key, value) in pairs {
            if object.insert(key.clone(), value.into()).is_some() {
                return Err(
                    Problem::invalid(format!("the query string gives {key} twice: give it once")).into()
                );
            }
        }
        if parts.extensions.get::<DraftIsTaken>().is_some() {
            object.shift_remove("draft");
        }
        Ok(Self(
            json::read(&object.into())
                .map_err(|invalid| Problem::from(invalid).within("in the query string"))?,
        ))
    }
}

/// A request that can be read from a JSON object.
pub trait Readable: Sized + Send + 'static {
    fn read(object: Object) -> Result<Self, Problem>;
}

/// A JSON body, whatever its Content-Type says, so that a plain `curl -d` works.
pub struct Body<T>(pub T);

impl<T: Readable> FromRequest<Daemon> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, daemon: &Daemon) -> Result<Self, Refusal> {
        let bytes = read_body(request, daemon).await?;
        let is_large = bytes.len() > BYTES_WORTH_A_THREAD;
        let read = move || T::read(json::parse_object(&bytes)?);
        Ok(Self(if is_large { compute(read).await } else { read() }?))
    }
}

/// A small JSON body that may be left out, so that a plain `curl -X POST` works.
pub struct OptionalBody(pub Object);

impl FromRequest<Daemon> for OptionalBody {
    type Rejection = Refusal;

    async fn from_request(request: Request, daemon: &Daemon) -> Result<Self, Refusal> {
        let bytes = read_body(request, daemon).await?;
        Ok(Self(if bytes.trim_ascii().is_empty() { Object::new() } else { json::parse_object(&bytes)? }))
    }
}

/// An [`OptionalBody`], held to its type's schema. A null field counts as left out.
pub struct Strict<T>(pub T);

impl<T: DeserializeOwned + ToSchema> FromRequest<Daemon> for Strict<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, daemon: &Daemon) -> Result<Self, Refusal> {
        let OptionalBody(mut body) = OptionalBody::from_request(request, daemon).await?;
        body.retain(|_, value| !value.is_null());
        Ok(Self(json::read_strictly(&body.into(), &schema_of::<T>())?))
    }
}

async fn read_body(request: Request, daemon: &Daemon) -> Result<Vec<u8>, Refusal> {
    let (mut parts, body) = request.into_parts();
    Parameters::<NoParameters>::from_request_parts(&mut parts, daemon).await?;
    Ok(read_bytes(Request::from_parts(parts, body)).await?)
}

/// A body of at most so many bytes. `fix` is what to do about a larger one.
async fn read_bytes(request: Request) -> Result<Vec<u8>, Problem> {
    let most = limits::REQUEST_BYTES;
    let too_large = || {
        Problem::new(
            Code::TooLarge,
            format!("the request is over the limit of {} MiB: split it into several", most >> 20),
        )
    };
    let declared = request
        .headers()
        .get(header::CONTENT_LENGTH)
        .and_then(|length| length.to_str().ok()?.parse::<u64>().ok());
    if declared.is_some_and(|length| length > most as u64) {
        return Err(too_large());
    }
    let (mut bytes, mut chunks) = (Vec::new(), request.into_body().into_data_stream());
    while let Some(chunk) = chunks.next().await {
        let chunk = chunk
            .map_err(|_| Problem::invalid("the request ended before its Content-Length: send it again"))?;
        if bytes.len() + chunk.len() > most {
            return Err(too_large());
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}
