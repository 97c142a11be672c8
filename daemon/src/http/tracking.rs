//! Makes every API request a job that `/work` lists and can cancel.

use std::{
    collections::HashMap,
    sync::{Arc, atomic::Ordering},
};

use axum::{
    BoxError,
    body::{Body, HttpBody},
    extract::{MatchedPath, RawPathParams, Request, State, rejection::RawPathParamsRejection},
    http::{Method, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use futures_util::{StreamExt, stream};
use percent_encoding::percent_decode;
use spawnite_protocol::{
    Code, Problem,
    edit::read_name,
    requests::ACTOR_HEADER,
    work::{TAG_HEADER, WorkEntry},
};
use utoipa::openapi::OpenApi;

use super::{Daemon, Refusal};
use crate::running::CancelOnDrop;

/// These watch the daemon itself, so they are answered even while it stops.
const CONTROLS: [&str; 4] = ["/health", "/stop", "/work", "/work/{id}"];
/// These wait or serve a file, and do no work. A socket lists its own frames.
const UNLISTED: [&str; 4] = ["/maps/{map}/ws", "/requests/wait", "/public/", "/built-in/"];

#[derive(Clone)]
pub struct Tracking {
    daemon: Daemon,
    /// Each route's summary in the API's description, by its method and its path.
    summaries: Arc<HashMap<(Method, String), String>>,
}

impl Tracking {
    pub fn new(daemon: Daemon, description: &OpenApi) -> Self {
        let summaries = description.paths.paths.iter().flat_map(|(path, item)| {
            [
                (Method::GET, &item.get),
                (Method::POST, &item.post),
                (Method::PUT, &item.put),
                (Method::PATCH, &item.patch),
                (Method::DELETE, &item.delete),
            ]
            .into_iter()
            .filter_map(|(method, operation)| {
                Some(((method, path.clone()), operation.as_ref()?.summary.clone()?))
            })
        });
        Self { daemon, summaries: Arc::new(summaries.collect()) }
    }
}

pub async fn track(
    State(Tracking { daemon, summaries }): State<Tracking>,
    route: MatchedPath,
    parameters: Result<RawPathParams, RawPathParamsRejection>,
    request: Request,
    next: Next,
) -> Response {
    let route = route.as_str();
    if CONTROLS.contains(&route) {
        return next.run(request).await;
    }
    if daemon.lifetime.is_stopping() {
        let detail = "the daemon is stopping, and did not run this: start it, and try again";
        return Refusal(Problem::new(Code::Busy, detail)).into_response();
    }
    if UNLISTED.iter().any(|start| route.starts_with(start)) {
        return next.run(request).await;
    }
    // What is not fit to print is left out, since others read the list in their terminals.
    let printable = |text: &str| read_name("", text.into()).ok();
    let (actor, tag) = [ACTOR_HEADER, TAG_HEADER]
        .map(|name| printable(&percent_decode(request.headers().get(name)?.as_bytes()).decode_utf8_lossy()))
        .into();
    let map =
        parameters.iter().flatten().find(|(key, _)| *key == "map").and_then(|(_, name)| printable(name));
    let job =
        CancelOnDrop(
            daemon.running.enter(WorkEntry {
                what: summaries
                    .get(&(request.method().clone(), route.into()))
                    .cloned()
                    .unwrap_or_else(|| route.into()),
                map: map.unwrap_or_default(),
                actor: actor.unwrap_or_else(|| "http".into()),
                tag,
                ..WorkEntry::default()
            }),
        );
    let preferences = request.headers().get_all("prefer").into_iter().filter_map(|it| it.to_str().ok());
    let skips = preferences
        .flat_map(|it| it.split(','))
        .any(|it| it.trim().eq_ignore_ascii_case("skip-requirements"));
    job.0.skips_requirements.store(skips, Ordering::Relaxed);
    let response = job.0.scope(next.run(request)).await;
    if response.body().size_hint().exact().is_some() { response } else { while_streaming(response, job) }
}

/// An export is made as it is sent, so it stays listed until its last byte. A cancel breaks the connection.
fn while_streaming(response: Response, job: CancelOnDrop) -> Response {
    let length =
        response.headers().get(header::CONTENT_LENGTH).and_then(|it| it.to_str().ok()?.parse::<f32>().ok());
    let start = job.0.progress.done();
    response.map(|body| {
        Body::from_stream(stream::try_unfold(
            (body.into_data_stream(), job, 0),
            move |(mut chunks, job, sent)| async move {
                let chunk = job.0.scope(chunks.next()).await.transpose()?;
                job.0.progress.check()?;
                let Some(chunk) = chunk else { return Ok::<_, BoxError>(None) };
                let sent = sent + chunk.len();
                length.inspect(|length| {
                    job.0.progress.report(start + (1.0 - start) * sent as f32 / length.max(1.0))
                });
                Ok(Some((chunk, (chunks, job, sent))))
            },
        ))
    })
}
