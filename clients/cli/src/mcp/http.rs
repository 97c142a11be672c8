//! The bridge over streamable HTTP, for the daemon to mount at `/mcp`.

use std::{path::Path, time::Duration};

use rmcp::transport::streamable_http_server::{
    StreamableHttpServerConfig, StreamableHttpService, session::local::LocalSessionManager,
};
use spawnite_protocol::{discovery::Address, limits};

use super::bridge::Bridge;
use crate::daemon::Target;

/// A person may leave an agent idle for hours, and few clients recover from a lost session by themselves.
const SESSION_TIMEOUT: Duration = Duration::from_secs(24 * 60 * 60);

/// MCP for the daemon at `address`. It checks no Host, Origin or token: the daemon's guard must stand before it.
pub fn service(game: &Path, address: &Address) -> StreamableHttpService<Bridge, LocalSessionManager> {
    let target = Target { game: Some(game.to_owned()), url: Some(address.clone().into()) };
    let mut sessions = LocalSessionManager::default();
    sessions.session_config.keep_alive = Some(SESSION_TIMEOUT);
    // Clients from before 2025-11-25 take the empty event that carries a retry time for a broken message.
    sessions.session_config.sse_retry = None;
    let config = StreamableHttpServerConfig::default()
        .disable_allowed_hosts()
        .with_sse_retry(None)
        .with_max_request_body_bytes(limits::REQUEST_BYTES);
    StreamableHttpService::new(move || Ok(Bridge::new(target.clone(), None)), sessions.into(), config)
}
