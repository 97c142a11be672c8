//! Requests from creators to agents.

use std::{sync::Arc, time::Duration};

use axum::{
    Json,
    extract::State,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use spawnite_protocol::{
    Problem,
    edit::read_name,
    limits,
    requests::{
        AgentList, AgentRequest, AnswerRequest, AsAgent, NewRequest, RequestList, RequestQuery, RequestState,
        RequestUndone, UndoOfRequest, WaitForRequest, Waited,
    },
};
use spawnite_terrain::reads;
use utoipa::IntoParams;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    Daemon, Refusal, compute,
    docs::Bytes,
    extract::{NamedRequest, NoParameters, Parameters, Strict},
};
use crate::{
    history::{now_in_milliseconds, rfc_3339},
    requests::{Picture, Requests},
};

const USUAL_WAIT_SECONDS: f64 = 30.0;

type Answer = Result<Json<AgentRequest>, Refusal>;

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
#[expect(dead_code, reason = "it only describes the parameter")]
struct RequestPath {
    /// The request's number.
    id: u64,
}

pub fn router() -> OpenApiRouter<Daemon> {
    OpenApiRouter::new()
        .routes(routes!(list, send))
        .routes(routes!(wait))
        .routes(routes!(read, dismiss))
        .routes(routes!(picture))
        .routes(routes!(take))
        .routes(routes!(answer))
        .routes(routes!(cancel))
        .routes(routes!(reopen))
        .routes(routes!(undo))
        .routes(routes!(redo))
        .routes(routes!(announce))
}

/// List the requests, and the agents that are connected
#[utoipa::path(get, path = "/requests", tag = "requests", operation_id = "listRequests", params(RequestQuery),
    responses((status = 200, description = "Oldest first.", body = RequestList), Refusal))]
async fn list(
    State(daemon): State<Daemon>,
    Parameters(RequestQuery { map }): Parameters<RequestQuery>,
) -> Result<Json<RequestList>, Refusal> {
    let mut list = Arc::unwrap_or_clone(daemon.requests().list());
    if let Some(map) = map {
        daemon.maps.find(&map)?;
        list.requests.retain(|request| request.map == map);
    }
    Ok(Json(list))
}

/// Send a request to an agent
#[utoipa::path(post, path = "/requests", tag = "requests", operation_id = "sendRequest",
    request_body(content = NewRequest, example = json!({ "words": "Make this a pond", "map": "meadow", "at": [12, 40] })),
    responses((status = 201, description = "It is waiting.", body = AgentRequest), Refusal))]
async fn send(
    State(daemon): State<Daemon>,
    Strict(new): Strict<NewRequest>,
) -> Result<(StatusCode, Json<AgentRequest>), Refusal> {
    let now = daemon.maps.find(&new.map)?.read().await?;
    let add = move || {
        let view = new.draft.as_ref().and_then(|name| now.drafts.get(name, &now.branch));
        let view = view.filter(|view| !view.draft.is_saved());
        let sample = reads::query(view.map_or(Ok(now.readable()?.map()), |view| view.preview())?, new.at)?;
        let request = AgentRequest {
            id: 0,
            state: RequestState::Waiting,
            words: read_text("words", &new.words, limits::MESSAGE_CHARACTERS)?,
            creator: actor_of(new.actor)?,
            sent: rfc_3339(now_in_milliseconds()),
            map: new.map,
            at: new.at,
            height: sample.height,
            header: new
                .header
                .map_or(Ok(sample.text), |it| read_text("header", &it, limits::HEADER_CHARACTERS))?,
            prop: new.prop.map(|name| read_name("prop", name)).transpose()?,
            draft: view.and(new.draft),
            picture: None,
            agent: None,
            answer: None,
            edits: Vec::new(),
            redoable: false,
        };
        daemon.requests().add(request, new.picture.as_deref().map(Picture::from_base64).transpose()?)
    };
    Ok((StatusCode::CREATED, Json(compute(add).await?)))
}

/// Wait for a request, and take it
///
/// Answers at once if one is waiting, or if the agent holds one that it has not answered.
#[utoipa::path(post, path = "/requests/wait", tag = "requests", operation_id = "waitForRequest",
    request_body(content = Option<WaitForRequest>, example = json!({ "actor": "builder", "timeout": 30 })),
    responses((status = 200, description = "The request, now the agent's, or null.", body = Waited), Refusal))]
async fn wait(
    State(daemon): State<Daemon>,
    Strict(WaitForRequest { actor, map, timeout }): Strict<WaitForRequest>,
) -> Result<Json<Waited>, Refusal> {
    let (actor, patience) = (actor_of(actor)?, patience_of(timeout.unwrap_or(USUAL_WAIT_SECONDS))?);
    map.as_deref().map(|map| daemon.maps.find(map)).transpose()?;
    let request = tokio::select! {
        request = daemon.requests().wait(&actor, map.as_deref(), patience) => request?,
        () = daemon.lifetime.stopped() => None,
    };
    let Some(request) = request else { return Ok(Json(Waited { request: None })) };
    Ok(Json(Waited { request: Some(without_a_saved_draft(&daemon, request).await?) }))
}

/// Read a request
#[utoipa::path(get, path = "/requests/{id}", tag = "requests", operation_id = "readRequest", params(RequestPath),
    responses((status = 200, description = "It, and what has come of it.", body = AgentRequest), Refusal))]
async fn read(
    State(daemon): State<Daemon>,
    NamedRequest(id): NamedRequest,
    _: Parameters<NoParameters>,
) -> Answer {
    Ok(Json(daemon.requests().find(id)?))
}

/// Dismiss a request
///
/// What was done for it stays, and can no longer be undone as one step.
#[utoipa::path(delete, path = "/requests/{id}", tag = "requests", operation_id = "dismissRequest", params(RequestPath),
    responses((status = 200, description = "It, as it last was.", body = AgentRequest), Refusal))]
async fn dismiss(
    State(daemon): State<Daemon>,
    NamedRequest(id): NamedRequest,
    _: Parameters<NoParameters>,
) -> Answer {
    change(daemon, move |requests| requests.dismiss(id)).await
}

/// Read a request's picture
#[utoipa::path(get, path = "/requests/{id}/picture", tag = "requests", operation_id = "readRequestPicture", params(RequestPath),
    responses((status = 200, description = "What the creator saw, with the spot marked.",
        content((inline(Bytes) = "image/png"), (inline(Bytes) = "image/jpeg"))), Refusal))]
async fn picture(
    State(daemon): State<Daemon>,
    NamedRequest(id): NamedRequest,
    _: Parameters<NoParameters>,
) -> Result<Response, Refusal> {
    let picture = compute(move || daemon.requests().picture(id)).await?;
    Ok(([(header::CONTENT_TYPE, picture.media_type)], picture.bytes).into_response())
}

/// Take a request
///
/// Until it answers, the agent's edits of that map are listed on the request, and go to its draft if it has one.
/// So do its reads, where the Spawnite-Actor header names the agent.
#[utoipa::path(post, path = "/requests/{id}/take", tag = "requests", operation_id = "takeRequest", params(RequestPath),
    request_body(content = Option<AsAgent>), responses((status = 200, description = "It is the agent's.", body = AgentRequest), Refusal))]
async fn take(
    State(daemon): State<Daemon>,
    NamedRequest(id): NamedRequest,
    Strict(agent): Strict<AsAgent>,
) -> Answer {
    let actor = actor_of(agent.actor)?;
    let Json(request) = change(daemon.clone(), move |requests| requests.take(id, &actor)).await?;
    Ok(Json(without_a_saved_draft(&daemon, request).await?))
}

/// Answer a request
#[utoipa::path(post, path = "/requests/{id}/answer", tag = "requests", operation_id = "answerRequest", params(RequestPath),
    request_body(content = AnswerRequest, example = json!({ "actor": "builder", "answer": "Dug a pond 12 m across." })),
    responses((status = 200, description = "The agent no longer holds it.", body = AgentRequest), Refusal))]
async fn answer(
    State(daemon): State<Daemon>,
    NamedRequest(id): NamedRequest,
    Strict(AnswerRequest { answer, declined, actor }): Strict<AnswerRequest>,
) -> Answer {
    let (actor, answer) = (actor_of(actor)?, read_text("answer", &answer, limits::MESSAGE_CHARACTERS)?);
    change(daemon, move |requests| requests.answer(id, &actor, answer, declined)).await
}

/// Cancel a request
///
/// Its agent's edits of that map are refused until it answers, or asks for another request.
#[utoipa::path(post, path = "/requests/{id}/cancel", tag = "requests", operation_id = "cancelRequest", params(RequestPath),
    responses((status = 200, description = "It is cancelled.", body = AgentRequest), Refusal))]
async fn cancel(State(daemon): State<Daemon>, NamedRequest(id): NamedRequest, _: Strict<AsAgent>) -> Answer {
    change(daemon, move |requests| requests.cancel(id)).await
}

/// Have a request wait for an agent again
#[utoipa::path(post, path = "/requests/{id}/reopen", tag = "requests", operation_id = "reopenRequest", params(RequestPath),
    responses((status = 200, description = "It is waiting.", body = AgentRequest), Refusal))]
async fn reopen(State(daemon): State<Daemon>, NamedRequest(id): NamedRequest, _: Strict<AsAgent>) -> Answer {
    change(daemon, move |requests| requests.reopen(id)).await
}

/// Undo all that was done for a request
///
/// Unsaved edits are undone as one step of their draft, and commits as one commit. Later work is spared.
#[utoipa::path(post, path = "/requests/{id}/undo", tag = "requests", operation_id = "undoRequest", params(RequestPath),
    request_body(content = Option<UndoOfRequest>), responses((status = 200, description = "What was undone.", body = RequestUndone), Refusal))]
async fn undo(
    State(daemon): State<Daemon>,
    NamedRequest(id): NamedRequest,
    Strict(asked): Strict<UndoOfRequest>,
) -> Result<Json<RequestUndone>, Refusal> {
    let actor = actor_of(asked.actor.clone())?;
    Ok(Json(daemon.maps.reverse_request(id, false, asked, &actor).await?))
}

/// Redo a request that was undone
///
/// It makes its edits again, but for those that the agent took back itself. Later work is spared.
#[utoipa::path(post, path = "/requests/{id}/redo", tag = "requests", operation_id = "redoRequest", params(RequestPath),
    request_body(content = Option<UndoOfRequest>), responses((status = 200, description = "What was redone.", body = RequestUndone), Refusal))]
async fn redo(
    State(daemon): State<Daemon>,
    NamedRequest(id): NamedRequest,
    Strict(asked): Strict<UndoOfRequest>,
) -> Result<Json<RequestUndone>, Refusal> {
    let actor = actor_of(asked.actor.clone())?;
    Ok(Json(daemon.maps.reverse_request(id, true, asked, &actor).await?))
}

/// Say that an agent is connected
///
/// It counts as connected for a minute.
#[utoipa::path(post, path = "/agents", tag = "requests", operation_id = "announceAgent",
    request_body(content = Option<AsAgent>), responses((status = 200, description = "All that are.", body = AgentList), Refusal))]
async fn announce(
    State(daemon): State<Daemon>,
    Strict(agent): Strict<AsAgent>,
) -> Result<Json<AgentList>, Refusal> {
    daemon.requests().hear_from(&actor_of(agent.actor)?);
    Ok(Json(AgentList { agents: daemon.requests().list().agents.clone() }))
}

/// A change waits for the disk, so it runs off the async threads.
async fn change(
    daemon: Daemon,
    change: impl FnOnce(&Requests) -> Result<AgentRequest, Problem> + Send + 'static,
) -> Answer {
    Ok(Json(compute(move || change(daemon.requests())).await?))
}

/// A creator who saved or dropped their work before any agent began now sees the map itself.
async fn without_a_saved_draft(daemon: &Daemon, request: AgentRequest) -> Result<AgentRequest, Problem> {
    let (Some(name), [], Ok(queue)) = (&request.draft, &request.edits[..], daemon.maps.find(&request.map))
    else {
        return Ok(request);
    };
    let now = queue.read().await?;
    match now.drafts.get(name, &now.branch) {
        Some(view) if !view.draft.is_saved() => Ok(request),
        _ => daemon.requests().drop_draft(request.id),
    }
}

fn actor_of(named: Option<String>) -> Result<String, Problem> {
    named.map_or(Ok("http".into()), |name| read_name("actor", name))
}

fn patience_of(seconds: f64) -> Result<Duration, Problem> {
    let most = limits::WAIT_SECONDS;
    if !(0.0..=most).contains(&seconds) {
        return Err(Problem::invalid(format!("timeout must be from 0 to {most} seconds")));
    }
    Ok(Duration::from_secs_f64(seconds))
}

fn read_text(key: &str, text: &str, most: usize) -> Result<String, Problem> {
    match text.trim() {
        "" => Err(Problem::invalid(format!("{key} is blank: write a sentence"))),
        text if text.chars().count() > most => {
            Err(Problem::invalid(format!("{key} may have up to {most} characters: shorten it")))
        }
        text => Ok(text.into()),
    }
}
