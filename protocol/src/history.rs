//! A map's history, and undoing from it.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::{
    Notice, Problem, Revision, Warnings,
    edit::{Changed, EditOptions},
    json::Object,
    limits,
};

/// Some of a map's commits, newest first.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct HistoryPage {
    pub map: String,
    pub revision: Revision,
    pub commits: Vec<Commit>,
    /// Give this as `before` for the next page. Null on the last.
    #[schema(required)]
    pub next: Option<Revision>,
    /// Set when an earlier history was damaged or missing.
    #[serde(flatten, with = "Warnings")]
    #[schema(value_type = Warnings)]
    pub warnings: Vec<Notice>,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Commit {
    pub revision: Revision,
    /// RFC 3339, in UTC.
    pub time: String,
    pub actor: String,
    pub kind: CommitKind,
    pub summary: String,
    pub changed: Changed,
    /// The git branch that it was made on, or null outside a repository.
    #[schema(required)]
    pub branch: Option<String>,
    /// The revisions that it undid.
    pub reverses: Vec<Revision>,
    /// The revision that undid it, or null if none has. A redo leaves this, and is that revision's own `undoneBy`.
    #[schema(required)]
    pub undone_by: Option<Revision>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum CommitKind {
    Edit,
    Undo,
    Redo,
}

/// Which page of history to read.
#[derive(Clone, Debug, Default, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct HistoryQuery {
    /// Only commits older than this revision.
    #[serde(default, deserialize_with = "crate::json::from_text")]
    pub before: Option<u64>,
    /// How many commits, up to 1000. Left out, 50.
    #[serde(default, deserialize_with = "crate::json::from_text")]
    pub limit: Option<usize>,
    /// Only this actor's.
    pub actor: Option<String>,
}

/// Undoes or redoes, as a new revision. With nothing given, it takes the actor's latest.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct UndoRequest {
    /// Reverse these revisions together instead, whoever made them.
    #[schema(max_items = 1000, min_items = 1)]
    pub revisions: Option<Vec<Revision>>,
    /// Go ahead even where someone has since written the same samples, and lose their work there.
    #[serde(default)]
    pub force: bool,
    #[serde(flatten)]
    pub options: EditOptions,
}

impl UndoRequest {
    /// `action` is the route's last word, so that one id cannot stand for both an undo and a redo.
    pub fn read(action: &str, request: Object) -> Result<Self, Problem> {
        let (mut own, options): (Self, _) = EditOptions::read_beside(action, request)?;
        if own.revisions.as_ref().is_some_and(Vec::is_empty) {
            return Err(Problem::invalid(format!(
                "revisions is empty: give 1 to {}, or leave it out",
                limits::EDITS_IN_BATCH
            )));
        }
        if options.draft.is_some() && (own.revisions.is_some() || own.force) {
            return Err(Problem::invalid(
                "a draft undoes its own steps in order: leave revisions and force out",
            ));
        }
        own.options = options;
        Ok(own)
    }
}
