use serde_json::Value;
use spawnite_protocol::{Code, Problem, edit::EditRequest, json::parse_object};

pub fn read(request: Value) -> Result<EditRequest, Problem> {
    EditRequest::read(parse_object(request.to_string().as_bytes())?)
}

pub fn with(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

/// Expects a refusal whose sentence holds some text.
#[track_caller]
pub fn check<T>(result: Result<T, Problem>, code: Code, text: &str) {
    let Err(problem) = result else { panic!("it was not refused") };
    assert!(problem.detail.contains(text), "{text:?} is not in: {problem}");
    assert_eq!(problem.code, code, "{problem}");
}

#[track_caller]
pub fn check_invalid<T>(result: Result<T, Problem>, text: &str) {
    check(result, Code::InvalidRequest, text);
}
