//! Keeps other web pages out. Any page can send a request to loopback, and DNS rebinding can make it
//! look like the page's own, so both `Origin` and `Host` are checked.

use std::{net::SocketAddr, sync::Arc};

use axum::{
    extract::{Request, State},
    http::{HeaderMap, HeaderName, HeaderValue, Method, header},
    middleware::Next,
    response::Response,
};
use spawnite_protocol::{Code, Problem, wording::quoted};
use tower_http::cors::{AllowHeaders, AllowMethods, CorsLayer};

use super::{
    Refusal, Token,
    exchange::{PROBLEM_HEADER, REVISION_HEADER},
};
use crate::lifetime::Lifetime;

const MCP_SESSION_HEADER: HeaderName = HeaderName::from_static("mcp-session-id");

pub struct Guard {
    hosts: Vec<String>,
    port: u16,
    allowed_origins: Vec<String>,
    /// Set when the daemon listens beyond loopback.
    token: Option<Token>,
}

impl Guard {
    pub fn new(address: SocketAddr, allowed_origins: Vec<String>, token: Option<Token>) -> Self {
        let mut hosts =
            ["localhost", "127.0.0.1", "[::1]"].map(|name| format!("{name}:{}", address.port())).to_vec();
        hosts.push(address.to_string());
        let without_default_port: Vec<String> =
            hosts.iter().filter_map(|host| host.strip_suffix(":80").map(Into::into)).collect();
        Self { hosts: [hosts, without_default_port].concat(), port: address.port(), allowed_origins, token }
    }

    pub fn cors(&self) -> CorsLayer {
        let origins: Vec<HeaderValue> =
            self.allowed_origins.iter().filter_map(|origin| origin.parse().ok()).collect();
        CorsLayer::new()
            .allow_origin(origins)
            .allow_methods(AllowMethods::mirror_request())
            .allow_headers(AllowHeaders::mirror_request())
            .expose_headers([header::RETRY_AFTER, REVISION_HEADER, PROBLEM_HEADER, MCP_SESSION_HEADER])
    }

    fn check(&self, headers: &HeaderMap) -> Result<(), Problem> {
        let values =
            |name| headers.get_all(name).into_iter().map(|value| String::from_utf8_lossy(value.as_bytes()));
        let is_own = |host: &str| self.hosts.iter().any(|own| own.eq_ignore_ascii_case(host));
        let host = values(header::HOST).collect::<Vec<_>>().join(", ");
        // Other machines come by any of this one's addresses. A rebinding page needs a name instead.
        let is_address = || host.parse::<SocketAddr>().is_ok_and(|address| address.port() == self.port);
        if !(is_own(&host) || (self.token.is_some() && is_address())) {
            let detail =
                format!("the Host {} is not this daemon's: use http://{}", quoted(&host), self.hosts[0]);
            return Err(Problem::new(Code::Forbidden, detail));
        }
        let is_welcome = |origin: &str| {
            origin.strip_prefix("http://").is_some_and(|page| page == host || (is_own(page) && is_own(&host)))
                || self.allowed_origins.iter().any(|it| it == origin)
        };
        match values(header::ORIGIN).find(|origin| !is_welcome(origin)) {
            None => Ok(()),
            Some(origin) => Err(Problem::new(
                Code::Forbidden,
                format!(
                    "a page from {} may not use this daemon: start it with --allow-origin to let it",
                    quoted(&origin)
                ),
            )),
        }
    }
}

pub async fn admit(
    State((guard, lifetime)): State<(Arc<Guard>, Arc<Lifetime>)>,
    mut request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    guard.check(request.headers())?;
    // A browser sends no credentials with a preflight, which the CORS layer answers without reaching a route.
    if let Some(token) = guard.token.as_ref().filter(|_| request.method() != Method::OPTIONS)
        && let Some(response) = token.admit(&mut request, guard.port)?
    {
        return Ok(response);
    }
    let _visit = lifetime.visit();
    Ok(next.run(request).await)
}
