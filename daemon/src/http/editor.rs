//! The editor's page.

use axum::{
    http::{Method, Uri, header},
    response::{IntoResponse, Response},
};
use spawnite_protocol::{Code, Problem, wording::quoted};

use super::Refusal;

/// Gives a file of the page by its path. The daemon is handed this, so that it builds without them.
pub type EditorFiles = fn(&str) -> Option<&'static [u8]>;

pub async fn serve(files: EditorFiles, method: Method, uri: Uri) -> Result<Response, Refusal> {
    let path = match uri.path() {
        "/" => "index.html",
        path => path.trim_start_matches('/'),
    };
    let file = files(path).filter(|_| method == Method::GET || method == Method::HEAD).ok_or_else(|| {
        Problem::new(
            Code::NotFound,
            format!("there is no route {method} {}: /docs lists them all", quoted(uri.path())),
        )
    })?;
    // Assets are named by their content.
    let caching =
        if path.starts_with("assets/") { "public, max-age=31536000, immutable" } else { "no-cache" };
    let headers = [
        (header::CONTENT_TYPE, mime_guess::from_path(path).first_raw().unwrap_or("application/octet-stream")),
        (header::CACHE_CONTROL, caching),
    ];
    Ok((headers, file).into_response())
}
