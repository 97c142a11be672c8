//! The tools for commits and drafts.

use spawnite_protocol::{Problem, edit::read_name, fields::Field, wording::unknown};

use super::{Call, Tool, choice, switch, text};
use crate::{
    failure::Outcome,
    requests::{Report, drafts, history},
};

pub const TOOLS: &[Tool] = &[
    Tool {
        description: "Undo your own latest edit, sparing others' work; again to go further back. Or redo, or \
            reverse chosen revisions by anyone. force overwrites later work there.",
        fields: || [vec![text("map"), switch("redo")], history::undo_fields()].concat(),
        ..Tool::changes("map_undo", "Undo or redo", undo)
    },
    Tool {
        description: "List drafts, or act on one. save commits it (force wins conflicts), reset and reload drop its \
            work, take adopts it (from a git branch), discard deletes it.",
        fields: draft_fields,
        ..Tool::changes("map_drafts", "List, save or drop drafts", on_drafts)
    },
    Tool {
        description: "Who changed what, newest first. before is a revision.",
        fields: || [vec![text("map")], history::list_fields()].concat(),
        ..Tool::reads("map_history", "List the commits", |mut call| {
            let map = call.take_map()?;
            history::list(&call.daemon.connection, &map, &call.arguments, "before")
        })
    },
];

fn undo(mut call: Call) -> Outcome<Report> {
    let map = call.take_map()?;
    let verb = if call.take("redo")?.unwrap_or(false) { "redo" } else { "undo" };
    let request = call.take_with_actor();
    history::reverse(&call.daemon, &map, verb, request)
}

/// The fields of every action on a draft at once.
fn draft_fields() -> Vec<Field> {
    let actions = drafts::ACTIONS.map(|(name, _)| name);
    let common = [text("map"), choice("action", ["list"].into_iter().chain(actions)), text("draft")];
    common.into_iter().chain(actions.into_iter().flat_map(drafts::fields)).collect()
}

fn on_drafts(mut call: Call) -> Outcome<Report> {
    let (map, action, draft) = (call.take_map()?, call.take::<String>("action")?, call.take("draft")?);
    // Some clients send every switch that they see.
    call.arguments.retain(|_, value| *value != false);
    let actions = drafts::ACTIONS.map(|(name, _)| name);
    let refusal = match (action.as_deref().filter(|action| *action != "list"), draft) {
        (None, None) if call.arguments.is_empty() => return drafts::list(&call.daemon.connection, &map),
        (None, _) => "a list takes only map: give action too, to work on a draft".into(),
        (Some(action), _) if !actions.contains(&action) => unknown("action", action, &actions),
        (Some(action), None) => format!("{action} needs draft: give its name"),
        (Some(action), Some(draft)) => {
            let fields = drafts::fields(action);
            match call.arguments.keys().find(|name| fields.iter().all(|field| field.name != **name)) {
                Some(stranger) => format!("{action} takes no {stranger}: leave it out"),
                None => {
                    let request = call.take_with_actor();
                    return drafts::act(&call.daemon, &map, &read_name("draft", draft)?, action, request);
                }
            }
        }
    };
    Err(Problem::invalid(refusal).into())
}
