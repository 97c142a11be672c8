use axum::{Json, extract::State};
use spawnite_protocol::work::WorkList;

use super::{
    Daemon, Refusal,
    extract::{NamedWork, NoParameters, Parameters},
};

/// List the requests that are running
#[utoipa::path(get, path = "/work", tag = "edits", operation_id = "listWork",
    responses((status = 200, description = "Each with how far it has come.", body = WorkList), Refusal))]
pub async fn list(State(daemon): State<Daemon>, _: Parameters<NoParameters>) -> Json<WorkList> {
    Json(WorkList { work: daemon.running.list() })
}

/// Cancel a running request
///
/// Its own request is answered with `cancelled`, unless it was already being written. Hanging up cancels it too.
#[utoipa::path(delete, path = "/work/{id}", tag = "edits", operation_id = "cancelWork",
    params(("id" = String, Path, description = "The id that the list gives.")),
    responses((status = 200, description = "What was told to stop.", body = WorkList), Refusal))]
pub async fn cancel(
    State(daemon): State<Daemon>,
    NamedWork(id): NamedWork,
    _: Parameters<NoParameters>,
) -> Result<Json<WorkList>, Refusal> {
    Ok(Json(WorkList { work: daemon.running.cancel(&id)? }))
}
