use axum::{Json, extract::State, http::StatusCode};
use spawnite_protocol::{VERSION, discovery::Health};

use super::{
    Daemon, Refusal,
    extract::{NoParameters, Parameters},
};

/// Say that the daemon is up, and which game it owns
#[utoipa::path(get, path = "/health", tag = "daemon", responses((status = 200, description = "It is up.", body = Health), Refusal))]
pub async fn health(State(daemon): State<Daemon>, _: Parameters<NoParameters>) -> Json<Health> {
    let game = daemon.maps.context.game.shown().display().to_string();
    Json(Health {
        ok: true,
        version: VERSION.into(),
        pid: std::process::id(),
        game,
        stopping: daemon.lifetime.is_stopping(),
    })
}

/// Finish the queued writes and exit
///
/// Requests that are still running after a second are cancelled.
#[utoipa::path(post, path = "/stop", tag = "daemon", responses((status = 202, description = "It is stopping."), Refusal))]
pub async fn stop(State(daemon): State<Daemon>, _: Parameters<NoParameters>) -> StatusCode {
    daemon.lifetime.stop();
    StatusCode::ACCEPTED
}
