//! The secret that every request needs once the daemon listens beyond loopback.

use std::{fs, io};

use axum::{
    extract::Request,
    http::{Method, StatusCode, Uri, header},
    response::{IntoResponse, Response},
};
use spawnite_protocol::{Code, Problem};
use subtle::ConstantTimeEq;

use crate::game::{Game, write_privately};

const FILE: &str = "token";
const LENGTH: usize = 32;
const PARAMETER: &str = "token=";

/// It has no `Debug` or `Display`, so that it cannot stray into a log.
#[derive(Clone)]
pub struct Token(String);

impl Token {
    /// The game's token. It is kept, so that a phone's link outlives a restart.
    pub fn of(game: &Game) -> io::Result<Self> {
        let path = game.state_folder().join(FILE);
        if let Some(kept) = fs::read_to_string(&path)
            .ok()
            .filter(|text| text.len() == LENGTH && u128::from_str_radix(text, 16).is_ok())
        {
            return Ok(Self(kept));
        }
        let mut bytes = [0; LENGTH / 2];
        getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
        let token = format!("{:032x}", u128::from_le_bytes(bytes));
        write_privately(&path, &token).map(|()| Self(token))
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }

    /// Checks a request, and takes the token out of its query string. A browser that follows the link
    /// is answered here, with a cookie and the same page without the token.
    pub fn admit(&self, request: &mut Request, port: u16) -> Result<Option<Response>, Problem> {
        let (in_query, bare) = split_query(request.uri());
        let cookie = format!("spawnite-{port}=");
        let values =
            |name| request.headers().get_all(name).into_iter().filter_map(|value| value.to_str().ok());
        let bearers = values(header::AUTHORIZATION).filter_map(|value| {
            value.split_once(' ').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
        });
        let cookies = values(header::COOKIE)
            .flat_map(|value| value.split(';'))
            .filter_map(|pair| pair.trim().strip_prefix(&cookie));
        let mut offered = bearers.map(|(_, token)| token.trim()).chain(cookies).chain(in_query.as_deref());
        if !offered.any(|token| token.as_bytes().ct_eq(self.0.as_bytes()).into()) {
            let fix =
                "open the link that `spawnited start` printed, or send it as `Authorization: Bearer TOKEN`";
            return Err(Problem::new(
                Code::Unauthorized,
                format!("this daemon listens beyond loopback, so every request needs its token: {fix}"),
            ));
        }
        let wants_a_page = values(header::ACCEPT).any(|accepted| accepted.contains("text/html"));
        if in_query.is_some() && request.method() == Method::GET && bare.path() == "/" && wants_a_page {
            let cookie = format!("{cookie}{}; Path=/; Max-Age=2592000; HttpOnly; SameSite=Lax", self.0);
            return Ok(Some(
                (StatusCode::SEE_OTHER, [(header::SET_COOKIE, cookie), (header::LOCATION, bare.to_string())])
                    .into_response(),
            ));
        }
        *request.uri_mut() = bare;
        Ok(None)
    }
}

/// The token of a query string, and the path and query without it.
fn split_query(uri: &Uri) -> (Option<String>, Uri) {
    let (tokens, rest): (Vec<&str>, Vec<&str>) =
        uri.query().unwrap_or_default().split('&').partition(|pair| pair.starts_with(PARAMETER));
    let query = rest.join("&");
    let bare = format!("{}{}{query}", uri.path(), if query.is_empty() { "" } else { "?" });
    (tokens.first().map(|pair| pair[PARAMETER.len()..].to_owned()), bare.parse().unwrap_or_default())
}
