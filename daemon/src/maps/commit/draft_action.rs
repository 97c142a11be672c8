//! What can be done to a draft as a whole.

use std::sync::Arc;

use spawnite_protocol::{Code, Problem};

use crate::{
    drafts::{Draft, DraftBase, DraftView},
    game::Branch,
    maps::{Presence, Snapshot},
};

#[derive(Clone)]
pub enum DraftAction {
    Reset,
    Reload,
    /// With its new name, if it is to have one.
    Take(DraftChoice, Option<String>),
    Discard(DraftChoice),
}

/// Which draft of a name is meant, and what must still be true of it.
#[derive(Clone)]
pub struct DraftChoice {
    /// The one that is parked there.
    pub branch: Option<String>,
    pub version: Option<String>,
    /// None of these sockets may have it open.
    pub must_be_closed: Option<Presence>,
}

impl DraftAction {
    pub(super) fn find_draft(&self, now: &Snapshot, name: &str) -> Result<Arc<DraftView>, Problem> {
        match self {
            Self::Take(choice, _) | Self::Discard(choice) => choice.find(now, name),
            Self::Reset | Self::Reload => now.drafts.find(name, &now.branch),
        }
        .cloned()
    }

    /// Gives its summary, and the id of a draft that this one replaces.
    pub(super) fn apply(
        &self,
        now: &Snapshot,
        draft: &mut Draft,
        base: &DraftBase,
        actor: &str,
    ) -> Result<(String, Option<i64>), Problem> {
        let name = draft.state.name.clone();
        let summary = match self {
            Self::Reset if draft.is_saved() => "changed nothing: the draft holds nothing unsaved".into(),
            Self::Reset => {
                draft.reset(base);
                format!("dropped the unsaved edits of the draft {name}, which its undo brings back")
            }
            Self::Reload => {
                draft.reload();
                format!("dropped the unsaved edits and the undo list of the draft {name}")
            }
            Self::Take(_, new_name) => return take(now, draft, new_name.as_ref().unwrap_or(&name), actor),
            Self::Discard(_) => format!("discarded the draft {name}"),
        };
        Ok((summary, None))
    }
}

fn take(
    now: &Snapshot,
    draft: &mut Draft,
    new_name: &str,
    actor: &str,
) -> Result<(String, Option<i64>), Problem> {
    let replaced =
        now.drafts.get(new_name, &now.branch).map(|view| &view.draft).filter(|it| it.id != draft.id);
    if replaced.is_some_and(|it| !it.is_saved()) {
        return Err(Problem::invalid(format!(
            "this branch has a draft {new_name} of its own, with unsaved work: save or discard that first"
        )));
    }
    if !now.branch.admits(&draft.state.branch) {
        draft.forget_conflicts();
    }
    (draft.state.actor, draft.state.branch) = (actor.into(), now.branch.clone());
    let name = std::mem::replace(&mut draft.state.name, new_name.into());
    draft.note_change();
    let renamed = if new_name == name { String::new() } else { format!(", as {new_name}") };
    Ok((format!("{actor} took up the draft {name}{renamed}"), replaced.map(|it| it.id)))
}

impl DraftChoice {
    fn find<'a>(&self, now: &'a Snapshot, name: &str) -> Result<&'a Arc<DraftView>, Problem> {
        let branch = self.branch.clone().map_or_else(|| now.branch.clone(), |named| Branch(Some(named)));
        let view = now.drafts.find(name, &branch)?;
        // A draft with no branch shows on every branch, but it is not the one that a named branch asks for.
        if self.branch.is_some() && view.draft.state.branch != branch {
            let detail =
                format!("the draft {name} is parked on no git branch {}: leave branch out", branch.name());
            return Err(Problem::new(Code::UnknownDraft, detail));
        }
        if !view.is_parked(&now.branch) && self.must_be_closed.as_ref().is_some_and(|it| it.has_open(name)) {
            let detail = format!("someone has the draft {name} open: wait until they have closed it");
            return Err(Problem::new(Code::DraftOpen, detail));
        }
        if self.version.as_ref().is_some_and(|version| *version != view.draft.version()) {
            let detail = format!("the draft {name} has changed since you read it: look at it again");
            return Err(Problem::new(Code::DraftChanged, detail));
        }
        Ok(view)
    }
}
