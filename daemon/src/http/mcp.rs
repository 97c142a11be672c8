//! `/mcp`. The daemon is handed the service, and knows nothing of the tools.

use std::{convert::Infallible, path::Path, sync::Arc};

use axum::{
    body::Body,
    extract::{Request, State},
    http::Method,
    middleware::{self, Next},
    response::{IntoResponse, Response},
    routing::{MethodRouter, any_service},
};
use futures_util::StreamExt;
use spawnite_protocol::discovery::Address;
use tower_service::Service;

use super::Daemon;
use crate::lifetime::Lifetime;

/// Makes the MCP service, once the game's daemon has its address.
pub struct Mcp(Box<Make>);

type Make = dyn FnOnce(&Path, &Address) -> MethodRouter<Daemon>;

impl Mcp {
    pub fn new<S>(make: impl FnOnce(&Path, &Address) -> S + 'static) -> Self
    where
        S: Service<Request, Error = Infallible, Response: IntoResponse, Future: Send>,
        S: Clone + Send + Sync + 'static,
    {
        Self(Box::new(|game, address| any_service(make(game, address))))
    }

    pub(crate) fn route(self, daemon: &Daemon, address: &Address) -> MethodRouter<Daemon> {
        let service = self.0(daemon.maps.context.game.root(), address);
        service.layer(middleware::from_fn_with_state(Arc::clone(&daemon.lifetime), listen))
    }
}

/// A client holds a GET open to listen on. As a socket does, that keeps the daemon from idling out,
/// and ends when it stops.
async fn listen(State(lifetime): State<Arc<Lifetime>>, request: Request, next: Next) -> Response {
    let listens = request.method() == Method::GET;
    let response = next.run(request).await;
    if !listens {
        return response;
    }
    let stopped = async move {
        let _visit = lifetime.visit();
        lifetime.stopped().await;
    };
    response.map(|body| Body::from_stream(body.into_data_stream().take_until(stopped)))
}
