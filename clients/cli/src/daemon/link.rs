//! A daemon's address, with the token that it needs beyond loopback.

use std::env;

use spawnite_protocol::discovery::Address;
use ureq::http::Uri;

use crate::failure::{Failure, Outcome};

const TOKEN_VARIABLE: &str = "SPAWNITE_TOKEN";

/// It has no `Debug`, so that the token cannot stray into a message.
#[derive(Clone)]
pub struct Link {
    pub url: String,
    pub token: Option<String>,
}

impl Link {
    /// Accepts `localhost:7433`, and the editor's address as `start` or a browser shows it. A refusal
    /// never repeats the text, which may hold the token.
    pub fn read(text: &str) -> Outcome<Self> {
        let whole = if text.contains("://") { text.to_owned() } else { format!("http://{text}") };
        let uri = whole.parse::<Uri>().ok().filter(|uri| uri.scheme_str() == Some("http"));
        let uri = uri.filter(|uri| !uri.path().contains("token="));
        let Some((uri, authority)) = uri.as_ref().and_then(|uri| Some((uri, uri.authority()?))) else {
            let fix = "write the daemon's http address, such as http://localhost:7433, or its whole link";
            return Err(Failure::usage(format!("--url cannot be read: {fix}")));
        };
        let in_query =
            uri.query().unwrap_or_default().split('&').find_map(|pair| pair.strip_prefix("token="));
        let token = in_query.map(str::to_owned).or_else(|| env::var(TOKEN_VARIABLE).ok());
        Ok(Self {
            url: format!("http://{authority}{}", uri.path().trim_end_matches('/')),
            token: token.map(|token| token.trim().to_owned()).filter(|token| !token.is_empty()),
        })
    }

    /// The game's own token goes to no address but its own daemon's.
    pub fn or_token_of(self, own: Option<Address>) -> Self {
        let numeric = self.url.replacen("//localhost:", "//127.0.0.1:", 1);
        let own = own.filter(|own| own.url == numeric);
        Self { token: self.token.or_else(|| own?.token), ..self }
    }

    /// What a browser opens, if that is more than the address.
    pub fn with_token(&self) -> Option<String> {
        self.token.as_ref().map(|token| format!("{}/?token={token}", self.url))
    }

    /// The daemon's own sentence speaks of headers, which a command's user does not write.
    pub fn unauthorized(&self) -> String {
        let cause = if self.token.is_some() { "does not accept that token" } else { "needs its token" };
        format!(
            "the daemon at {} {cause}: give --url the whole link that `spawnited start` printed, or set {TOKEN_VARIABLE}",
            self.url
        )
    }
}

impl From<Address> for Link {
    fn from(Address { url, token, .. }: Address) -> Self {
        Self { url: url.trim_end_matches('/').to_owned(), token }
    }
}
