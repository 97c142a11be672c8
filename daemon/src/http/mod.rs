//! The HTTP API. A handler parses, calls one function and answers.

mod built_in;
mod control;
mod docs;
mod drafts;
mod editor;
mod edits;
mod exchange;
mod extract;
mod guard;
mod history;
mod linger;
mod lists;
mod maps;
mod mcp;
mod models;
mod pictures;
mod play;
mod public;
mod questions;
mod reads;
mod refusal;
mod requests;
mod textures;
mod token;
mod tracking;
mod uploads;
mod work;

use std::sync::Arc;

use axum::{
    Router,
    extract::Request,
    http::{HeaderValue, Method, Uri, header},
    middleware,
    response::IntoResponse,
    routing::MethodRouter,
};
pub use editor::EditorFiles;
pub use guard::Guard;
pub use mcp::Mcp;
pub use refusal::Refusal;
use spawnite_protocol::{Code, Problem};
pub use token::Token;
use tower_http::{catch_panic::CatchPanicLayer, set_header::SetResponseHeaderLayer, trace::TraceLayer};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{
    running::{compute, internal_fault},
    state::Daemon,
};

pub fn router(daemon: Daemon, guard: Guard, mcp: MethodRouter<Daemon>, editor: EditorFiles) -> Router {
    let (api, description) = api().split_for_parts();
    let wrong_method = |method: Method, uri: Uri| async move {
        Refusal(Problem::new(
            Code::MethodNotAllowed,
            format!("{} does not take {method}: see /docs for what it takes", uri.path()),
        ))
    };
    let tracking = tracking::Tracking::new(daemon.clone(), &description);
    api.route_layer(middleware::from_fn_with_state(tracking, tracking::track))
        .merge(docs::router(description))
        .route("/mcp", mcp)
        .fallback(move |method, uri| editor::serve(editor, method, uri))
        .method_not_allowed_fallback(wrong_method)
        .layer(CatchPanicLayer::custom(|_| Refusal(internal_fault()).into_response()))
        .layer(guard.cors())
        .layer(middleware::from_fn_with_state((Arc::new(guard), Arc::clone(&daemon.lifetime)), guard::admit))
        .layer(SetResponseHeaderLayer::overriding(
            header::X_CONTENT_TYPE_OPTIONS,
            HeaderValue::from_static("nosniff"),
        ))
        // The editor and /docs can both edit a map with one click, so no other page may frame them.
        .layer(SetResponseHeaderLayer::if_not_present(
            header::CONTENT_SECURITY_POLICY,
            HeaderValue::from_static("frame-ancestors 'self'"),
        ))
        .layer(middleware::map_request(linger::on_unread_body))
        // The query string is left out, since it may hold the token.
        .layer(TraceLayer::new_for_http().on_failure(()).make_span_with(|request: &Request| {
            tracing::debug_span!("request", method = %request.method(), path = request.uri().path())
        }))
        .with_state(daemon)
}

fn api() -> OpenApiRouter<Daemon> {
    OpenApiRouter::with_openapi(docs::introduction())
        .routes(routes!(maps::list, maps::create))
        .routes(routes!(reads::describe, maps::rename, maps::delete))
        .routes(routes!(maps::storage, maps::set_storage))
        .routes(routes!(maps::sketch))
        .routes(routes!(edits::edit))
        .routes(routes!(work::list))
        .routes(routes!(work::cancel))
        .routes(routes!(reads::query_spot, reads::query_points))
        .routes(routes!(reads::check))
        .merge(questions::router())
        .routes(routes!(pictures::png))
        .routes(routes!(pictures::with_caption))
        .routes(routes!(lists::materials))
        .routes(routes!(lists::scatter))
        .routes(routes!(lists::props))
        .routes(routes!(lists::features))
        .routes(routes!(lists::layers))
        .routes(routes!(lists::requirements))
        .routes(routes!(lists::heights))
        .routes(routes!(lists::fields))
        .routes(routes!(lists::property_types))
        .merge(exchange::router())
        .merge(textures::router())
        .routes(routes!(edits::connect))
        .routes(routes!(history::presence))
        .routes(routes!(history::list))
        .routes(routes!(history::undo))
        .routes(routes!(history::redo))
        .routes(routes!(drafts::list))
        .routes(routes!(drafts::read, drafts::discard))
        .routes(routes!(drafts::save))
        .routes(routes!(drafts::undo))
        .routes(routes!(drafts::redo))
        .routes(routes!(drafts::reset))
        .routes(routes!(drafts::reload))
        .routes(routes!(drafts::take))
        .merge(requests::router())
        .routes(routes!(play::play))
        .merge(public::router())
        .merge(built_in::router())
        .merge(models::router())
        .routes(routes!(control::health))
        .routes(routes!(control::stop))
}
