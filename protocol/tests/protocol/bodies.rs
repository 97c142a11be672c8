//! A request's bytes, and the problem that answers bad ones.

use serde_json::json;
use spawnite_protocol::{Code, Problem, Spot, json::parse_object};

use crate::support::*;

#[test]
fn a_body_is_one_json_object_with_or_without_a_byte_order_mark() {
    assert_eq!(parse_object("\u{feff}{\"a\": 1}\r\n".as_bytes()).unwrap()["a"], 1);
    assert_eq!(parse_object(b"\xff\xfe{\0\"\0a\0\"\0:\x001\0}\0").unwrap()["a"], 1);
    check_invalid(parse_object(b" \n"), "the request is empty");
    check_invalid(parse_object(b"[{}]"), "must be a JSON object");
    check_invalid(parse_object(b"{tool: sculpt}"), "the shell kept its double quotes");
    for broken in [&b"{\"a\": 1e999}"[..], b"{\"a\": \"\xff\"}", b"{} {}", b"]]]{", b"{\"a\": \"\\"] {
        check_invalid(parse_object(broken), "not JSON");
    }
}

#[test]
fn nesting_stops_at_64_levels_and_brackets_in_text_do_not_count() {
    let nested = |depth: usize| {
        parse_object(format!("{{\"a\": {}{}}}", "[".repeat(depth - 1), "]".repeat(depth - 1)).as_bytes())
    };
    nested(64).unwrap();
    check(nested(65), Code::Limit, "64 levels");
    check(nested(1_000_000), Code::Limit, "64 levels");
    parse_object(json!({"a": "\\", "b": "\"[".repeat(200)}).to_string().as_bytes()).unwrap();
}

#[test]
fn a_huge_list_is_refused_before_it_is_parsed() {
    let unfinished = format!("{{\"along\": [{}", "[0,0],".repeat(200_000));
    check(parse_object(unfinished.as_bytes()), Code::Limit, "10000 points");
}

#[test]
fn a_problem_has_a_stable_code_and_its_status() {
    let cases = [
        (Code::InvalidRequest, "invalid-request", 400),
        (Code::OutsideMap, "outside-map", 422),
        (Code::UnknownRegion, "unknown-region", 422),
        (Code::Limit, "limit", 422),
        (Code::Forbidden, "forbidden", 403),
        (Code::UnknownMap, "unknown-map", 404),
        (Code::TooLarge, "too-large", 413),
        (Code::StaleRevision, "stale-revision", 409),
        (Code::BaseMoved, "base-moved", 409),
        (Code::GridMismatch, "grid-mismatch", 409),
        (Code::FileInvalid, "file-invalid", 409),
        (Code::FileMissing, "file-missing", 409),
        (Code::Busy, "busy", 503),
        (Code::WriteFailed, "write-failed", 507),
    ];
    for (code, name, status) in cases {
        let sent = json!(Problem::new(code, "why"));
        assert_eq!(
            [&sent["code"], &sent["status"], &sent["detail"]],
            [&json!(name), &json!(status), &json!("why")]
        );
        assert!(sent["type"].is_string() && sent["title"].is_string());
    }
}

#[test]
fn a_client_can_read_a_problem_whose_code_is_newer_than_it_is() {
    let sent = with(json!(Problem::invalid("why")), json!({"code": "not-invented-yet"}));
    assert_eq!(serde_json::from_value::<Problem>(sent).unwrap().detail, "why");
}

#[test]
fn a_spot_in_a_query_string_is_two_finite_numbers() {
    assert_eq!("-30, 8.5".parse(), Ok(Spot::new(-30.0, 8.5)));
    for text in ["", "1", "1,2,3", "1;2", "NaN,0", "0,inf"] {
        assert!(text.parse::<Spot>().unwrap_err().contains("write x,z"), "{text}");
    }
}
