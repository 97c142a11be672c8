//! A call's outcome as an MCP result: sentences, and the API's answer beside them.
//!
//! Several clients show their model the structured part alone, so it must be as short as the text, and
//! say as much. It would hide an image too, so beside one the answer goes into `_meta` instead.

use rmcp::model::{CallToolResult, ContentBlock};
use serde_json::{Value, json};
use spawnite_protocol::{json::Object, wording::printable};

use super::remedy;
use crate::{failure::Outcome, requests::Report};

const ANSWER_KEY: &str = "spawnite/answer";
/// An answer up to this long is given whole.
const WHOLE_CHARACTERS: usize = 4000;
/// So is one this long that offers a fix, which is no use in part.
const WITH_A_FIX_CHARACTERS: usize = 20_000;
/// What is kept of each list in a longer one.
const LIST_CHARACTERS: usize = 1200;

pub fn of(outcome: Outcome<Report>) -> CallToolResult {
    match outcome {
        Ok(report) => {
            let mut report =
                report.word_notices(|notice| match notice.remedy.as_deref().and_then(remedy::call) {
                    Some(call) => format!("{notice}\nhint: call {call}"),
                    None => notice.message,
                });
            let warnings = report.warnings.iter().map(|warning| format!("\nwarning: {warning}"));
            let text = report.text.clone() + &warnings.collect::<String>();
            let mut result = CallToolResult::success(vec![ContentBlock::text(printable(&text))]);
            let (picture, answer) = (report.picture.take(), structured(report).map(Value::from));
            match picture {
                Some(picture) => {
                    // A request's picture is whatever its sender made.
                    let kind = if picture.0.starts_with(b"\x89PNG") { "image/png" } else { "image/jpeg" };
                    // The sentences leave out what an edit wrote and where, which only its answer has.
                    let figures = answer.as_ref().filter(|it| it.get("changed").is_some());
                    let figures =
                        figures.map(|it| json!({ "revision": it["revision"], "changed": it["changed"] }));
                    if let Some(figures) = figures {
                        result.content = vec![ContentBlock::text(printable(&format!("{text}\n{figures}")))];
                    }
                    result.content.push(ContentBlock::image(picture.base64(), kind));
                    result.meta =
                        answer.map(|answer| Object::from_iter([(ANSWER_KEY.into(), answer)]).into());
                }
                None => result.structured_content = answer,
            }
            result
        }
        Err(mut failure) => {
            if let Some(call) = failure.remedy().as_ref().and_then(remedy::call) {
                failure.problem["detail"] = format!("{}\nhint: call {call}", failure.detail()).into();
            }
            let mut result = CallToolResult::error(vec![ContentBlock::text(printable(failure.detail()))]);
            let mut problem = failure.problem;
            if let Some(problem) = problem.as_object_mut() {
                problem.retain(|key, _| {
                    !["type", "title", "status", "remedy", "parameter", "within", "sizes"]
                        .contains(&key.as_str())
                });
            }
            result.structured_content = Some(problem);
            result
        }
    }
}

/// None for a report that is only text.
fn structured(Report { text, json, warnings, .. }: Report) -> Option<Object> {
    let mut answer = match serde_json::from_str(&json).ok()? {
        Value::Object(answer) => answer,
        other => Object::from_iter([("value".into(), other)]),
    };
    // A model reads the sentences, so their codes would only double the length.
    let json = match answer.shift_remove("notices") {
        Some(_) => serde_json::to_string(&answer).ok()?,
        None => json,
    };
    if json.len() > if json.contains("\"fix\":") { WITH_A_FIX_CHARACTERS } else { WHOLE_CHARACTERS } {
        answer.values_mut().for_each(keep_the_start);
        answer = first_that_fit(answer, WHOLE_CHARACTERS, |(_, value)| value).collect();
        answer.extend([("shortened".into(), true.into()), ("text".into(), text.into())]);
    }
    if !warnings.is_empty() {
        answer.insert("warnings".into(), warnings.into());
    }
    Some(answer)
}

fn keep_the_start(value: &mut Value) {
    *value = match value.take() {
        Value::Array(items) => first_that_fit(items, LIST_CHARACTERS, |item| item).collect(),
        Value::Object(entries) => first_that_fit(entries, LIST_CHARACTERS, |(_, value)| value).collect(),
        other => other,
    };
}

fn first_that_fit<T>(
    all: impl IntoIterator<Item = T>,
    room: usize,
    value_of: fn(&T) -> &Value,
) -> impl Iterator<Item = T> {
    let mut used = 0;
    all.into_iter().take_while(move |item| {
        used += value_of(item).to_string().len() + 1;
        used <= room
    })
}
