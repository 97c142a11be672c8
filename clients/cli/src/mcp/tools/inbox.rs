//! The tools that work with the creator: their requests, and playing in their editor.

use std::time::{Duration, Instant};

use serde_json::json;
use spawnite_protocol::{
    Problem, Spot,
    fields::{Field, fields_of, schema_of},
    pictures::Png,
    play::PlayRequest,
    requests::{AgentRequest, Waited},
    wording::{number, unknown},
};

use super::{Call, Tool, choice, required, switch, text};
use crate::{
    failure::Outcome,
    requests::{Report, inbox, optional, pictures, play},
};

/// Under the minute after which many clients give up on a call.
const WAIT_SECONDS: f64 = 50.0;
const LONGEST_WAIT_SECONDS: f64 = 3600.0;
/// A request to the daemon cannot be called back, so a wait is made of ones this short.
const POLL_TIMEOUT: Duration = Duration::from_secs(1);
/// Metres each way that a picture of a spot shows.
const PICTURE_RADIUS: f64 = 40.0;
const ACTIONS: [&str; 7] = ["send", "show", "undo", "redo", "reopen", "cancel", "dismiss"];

pub const TOOLS: &[Tool] = &[
    Tool {
        description: "The requests that the creator has sent from the editor.",
        fields: || vec![text("map")],
        ..Tool::reads("list_requests", "List the creator's requests", |mut call| {
            let map = call.take_map_name()?;
            inbox::list(&call.daemon.connection, map.as_deref())
        })
    },
    Tool {
        description: "Take a request: its words, spot and picture. Until you answer, your reads and edits go to the \
            ground that the creator sees, unsaved work included.",
        fields: || vec![required(id_field())],
        ..Tool::adds("take_request", "Take a request", |mut call| {
            let id = take_id(&mut call)?;
            inbox::take(&call.daemon, id, &call.caller.actor).map(|report| with_picture(&call, report))
        })
    },
    Tool {
        description: "Take the next request, waiting up to timeout seconds (=50).",
        fields: || vec![text("map"), optional("timeout", json!({ "type": "number" }))],
        takes_turns: false,
        ..Tool::adds("wait_for_request", "Wait for a request", wait)
    },
    Tool {
        description: "Finish a request: tell the creator what you did, or with declined why you could not.",
        fields: || vec![required(id_field()), required(text("answer")), switch("declined")],
        ..Tool::adds("answer_request", "Answer a request", |mut call| {
            let (id, answer) = (take_id(&mut call)?, call.take::<String>("answer")?.unwrap_or_default());
            let declined = call.take("declined")?.unwrap_or(false);
            inbox::answer(&call.daemon.connection, id, &call.caller.actor, &answer, declined)
        })
    },
    Tool {
        description: "Act on the request id: undo takes back all its edits, and redo makes them again. Or send one, with map, at and words.",
        fields: || {
            let own =
                [text("map"), optional("at", schema_of::<Spot>().into()), text("words"), switch("force")];
            [required(choice("action", ACTIONS)), id_field()].into_iter().chain(own).collect()
        },
        ..Tool::changes("manage_request", "Send, undo or drop a request", manage)
    },
    Tool {
        description: "Have the creator's editor walk a character from a spot, or get a link that does.",
        fields: fields_of::<PlayRequest>,
        ..Tool::adds("play_from_here", "Play from a spot", play_from_here)
    },
];

fn id_field() -> Field {
    optional("id", json!({ "type": "integer" }))
}

fn take_id(call: &mut Call) -> Outcome<u64> {
    Ok(call.take("id")?.ok_or_else(|| Problem::invalid("give id, the request's number in list_requests"))?)
}

fn wait(mut call: Call) -> Outcome<Report> {
    let (map, seconds) = (call.take_map_name()?, call.take("timeout")?.unwrap_or(WAIT_SECONDS));
    if !(0.0..=LONGEST_WAIT_SECONDS).contains(&seconds) {
        return Err(
            Problem::invalid(format!("timeout must be from 0 to {LONGEST_WAIT_SECONDS} seconds")).into()
        );
    }
    let (started, patience) = (Instant::now(), Duration::from_secs_f64(seconds));
    loop {
        let slice = patience.saturating_sub(started.elapsed()).min(POLL_TIMEOUT);
        let report = inbox::wait(&call.daemon, &call.caller.actor, map.as_deref(), Some(slice))?;
        match serde_json::from_str(&report.json).ok().and_then(|waited: Waited| waited.request) {
            // The agent will never hear of it, so it must not hold it.
            Some(request) if call.caller.is_cancelled() => {
                return inbox::act(&call.daemon.connection, request.id, "reopen");
            }
            Some(request) => {
                return Ok(with_picture(&call, Report { json: json!(request).to_string(), ..report }));
            }
            None if call.caller.is_cancelled() || started.elapsed() >= patience => {
                return Ok(Report {
                    text: format!("no request came in {} s: wait again", number(seconds)),
                    ..report
                });
            }
            None => call.caller.send_progress(started.elapsed().as_secs_f64(), seconds),
        }
    }
}

/// Adds what the creator saw, or else the ground round the spot. The words are worth having without either.
fn with_picture(call: &Call, report: Report) -> Report {
    let Ok(AgentRequest { id, map, at, draft, picture, .. }) = serde_json::from_str(&report.json) else {
        return report;
    };
    let daemon = &call.daemon.connection;
    if let Some(bytes) = picture.and_then(|_| inbox::picture(daemon, id).ok()) {
        return Report { picture: Some(Png(bytes)), ..report };
    }
    let rect = [-PICTURE_RADIUS, PICTURE_RADIUS].map(|reach| [at.x + reach, at.z + reach]);
    let view = [("rect", json!(rect)), ("marks", json!([at])), ("size", json!(640))];
    let view = view.into_iter().map(|(name, value)| (name.into(), value)).collect();
    match pictures::render(&daemon.with_draft(draft.as_deref()), &map, view) {
        Ok(drawn) => {
            Report { text: format!("{}\n{}", report.text, drawn.text), picture: drawn.picture, ..report }
        }
        Err(_) => report,
    }
}

fn manage(mut call: Call) -> Outcome<Report> {
    let action = call.take::<String>("action")?.unwrap_or_default();
    if !ACTIONS.contains(&&*action) {
        return Err(Problem::invalid(unknown("action", &action, &ACTIONS)).into());
    }
    // Some clients send every switch that they see.
    call.arguments.retain(|_, value| *value != false);
    if action == "send" {
        let map = call.take_map()?;
        call.arguments.insert("map".into(), map.into());
        let request = call.take_with_actor();
        return inbox::send(&call.daemon.connection, request);
    }
    let id = take_id(&mut call)?;
    match (action.as_str(), call.arguments.keys().next()) {
        (verb @ ("undo" | "redo"), _) => {
            let request = call.take_with_actor();
            inbox::reverse(&call.daemon.connection, id, verb, request)
        }
        (_, Some(stranger)) => {
            Err(Problem::invalid(format!("{action} takes no {stranger}: leave it out")).into())
        }
        ("show", _) => inbox::show(&call.daemon, id).map(|report| with_picture(&call, report)),
        ("dismiss", _) => inbox::dismiss(&call.daemon.connection, id),
        (verb, _) => inbox::act(&call.daemon.connection, id, verb),
    }
}

fn play_from_here(call: Call) -> Outcome<Report> {
    let report = play::from_here(&call.daemon.connection, call.arguments, false)?;
    // The token is not for an agent's transcript, and the creator's browser has it already.
    let Some(token) = &call.daemon.connection.link().token else { return Ok(report) };
    let bare = |text: &str| text.replace(&format!("&token={token}"), "");
    Ok(Report { text: bare(&report.text), json: bare(&report.json), ..report })
}
