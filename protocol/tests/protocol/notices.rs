use serde_json::json;
use spawnite_protocol::{NoticeCode, edit::EditAnswer};

#[test]
fn an_answer_stored_before_warnings_had_codes_keeps_its_sentences() {
    let stored = json!({
        "map": "field", "revision": 3, "changed": { "points": 1, "cells": 0, "bounds": null },
        "summary": "raised 1 point", "warnings": ["one", "two"],
    });
    let answer: EditAnswer = serde_json::from_value(stored.clone()).unwrap();
    assert_eq!(answer.warnings, ["one", "two"].map(|message| NoticeCode::Other.notice(message)));
    assert_eq!(json!(answer)["warnings"], stored["warnings"]);
}
