//! Why a command did not do its work.

use serde_json::{Value, json};
use spawnite_protocol::{Problem, Remedy};

pub type Outcome<T> = Result<T, Failure>;

/// A refusal by the daemon, or a fault on the way to it, in the one form: problem details.
#[derive(Debug)]
pub struct Failure {
    /// Kept as JSON, so that a newer daemon's codes and fields pass through.
    pub problem: Value,
    pub is_usage: bool,
}

impl Failure {
    /// The daemon's own refusal, if `body` is one.
    pub fn refusal(body: &str) -> Option<Self> {
        let problem: Value = serde_json::from_str(body).ok()?;
        problem["detail"].is_string().then_some(Self { problem, is_usage: false })
    }

    pub fn usage(detail: String) -> Self {
        Self { is_usage: true, ..Problem::invalid(detail).into() }
    }

    /// No request was sent.
    pub fn no_daemon(detail: String) -> Self {
        Self::local("no-daemon", "No daemon", 503, detail)
    }

    /// A request was sent, and may have been carried out.
    pub fn no_answer(detail: String) -> Self {
        Self::local("no-answer", "No answer", 502, detail)
    }

    /// A file or folder named on the command line cannot be used.
    pub fn file(detail: String) -> Self {
        Self::local("local-file", "A local file cannot be used", 400, detail)
    }

    /// Git is missing, or refused.
    pub fn git(detail: String) -> Self {
        Self::local("git-failed", "Git failed", 400, detail)
    }

    fn local(code: &str, title: &str, status: u16, detail: String) -> Self {
        let kind = format!("urn:spawnite:problem:{code}");
        let problem =
            json!({ "type": kind, "title": title, "status": status, "code": code, "detail": detail });
        Self { problem, is_usage: false }
    }

    pub fn is(&self, code: &str) -> bool {
        self.problem["code"] == code
    }

    pub fn remedy(&self) -> Option<Remedy> {
        serde_json::from_value(self.problem["remedy"].clone()).ok()
    }

    /// The cause and the fix.
    pub fn detail(&self) -> &str {
        self.problem["detail"].as_str().unwrap_or_default()
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self { problem: json!(problem), is_usage: false }
    }
}
