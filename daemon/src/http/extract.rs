//! Extractors whose every rejection is a problem.

use std::sync::Arc;

use axum::{
    body::to_bytes,
    extract::{FromRequest, FromRequestParts, Query, RawPathParams, Request},
    http::{header, request::Parts},
};
use serde::{Deserialize, de::DeserializeOwned};
use spawnite_protocol::{
    Code, Problem,
    json::{self, Object},
    limits,
};

use super::{Daemon, Refusal, compute};
use crate::maps::Queue;

/// A body larger than this is parsed off the async threads.
const BYTES_WORTH_A_THREAD: usize = 64 << 10;

/// The queue of the route's `{map}`.
pub struct NamedMap(pub Arc<Queue>);

impl FromRequestParts<Daemon> for NamedMap {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, daemon: &Daemon) -> Result<Self, Refusal> {
        let not_text = |_| Problem::invalid("the path is not UTF-8: percent-encode the map's name as UTF-8");
        let parameters = RawPathParams::from_request_parts(parts, daemon).await.map_err(not_text)?;
        let name = parameters.iter().find_map(|(key, value)| (key == "map").then_some(value));
        Ok(Self(daemon.maps.find(name.unwrap_or_default())?))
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
        Ok(Self(
            json::read(&object.into())
                .map_err(|misfit| Problem::from(misfit).within("in the query string"))?,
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
        let too_large = || {
            let most = limits::REQUEST_BYTES >> 20;
            Problem::new(
                Code::TooLarge,
                format!("the request is over the limit of {most} MiB: split it into several"),
            )
        };
        let (mut parts, body) = request.into_parts();
        Parameters::<NoParameters>::from_request_parts(&mut parts, daemon).await?;
        let declared = parts
            .headers
            .get(header::CONTENT_LENGTH)
            .and_then(|length| length.to_str().ok()?.parse::<u64>().ok());
        if declared.is_some_and(|length| length > limits::REQUEST_BYTES as u64) {
            return Err(too_large().into());
        }
        let cut_short = || Problem::invalid("the request ended before its Content-Length: send it again");
        let bytes = to_bytes(body, limits::REQUEST_BYTES)
            .await
            .map_err(|_| declared.map_or_else(too_large, |_| cut_short()))?;
        let is_large = bytes.len() > BYTES_WORTH_A_THREAD;
        let read = move || T::read(json::parse_object(&bytes)?);
        Ok(Self(if is_large { compute(read).await } else { read() }?))
    }
}
