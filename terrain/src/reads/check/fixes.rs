//! A finding's fix is worked out only if the finding is told, and offered only if it works.

use serde_json::{Value, json};
use spawnite_protocol::reads::{Finding, one_request};

use crate::{Map, walking::trial};

/// How many findings of one sort are told one by one.
pub const MAX_LISTED: usize = 20;

pub type Edits = Vec<Value>;

/// A finding, and the way to its fix.
pub struct Defect<'a> {
    finding: Finding,
    mend: Box<dyn FnOnce() -> Option<Edits> + 'a>,
}

impl<'a> Defect<'a> {
    pub fn new(finding: Finding, mend: impl FnOnce() -> Option<Edits> + 'a) -> Self {
        Self { finding, mend: Box::new(mend) }
    }

    pub fn into_finding(self) -> Finding {
        Finding { fix: (self.mend)().map(one_request), ..self.finding }
    }
}

/// The first few, and a count of the rest.
pub fn few<'a>(faults: impl IntoIterator<Item = Defect<'a>>) -> Vec<Finding> {
    let mut faults = Vec::from_iter(faults);
    let rest = if faults.len() > MAX_LISTED + 1 { faults.split_off(MAX_LISTED) } else { Vec::new() };
    let detail = counted(rest.len());
    let rest = rest.into_iter().next().map(|first| Finding { detail, ..first.finding });
    faults.into_iter().map(Defect::into_finding).chain(rest).collect()
}

pub fn counted(rest: usize) -> String {
    format!("and {rest} more of this sort")
}

/// The first plan that the map takes, that loses nothing, and that leaves it mended.
pub fn first_that_works(
    map: &Map,
    plans: impl IntoIterator<Item = Edits>,
    is_mended: impl Fn(&Map) -> bool,
) -> Option<Edits> {
    plans.into_iter().find(|plan| trial(map, plan).is_some_and(|after| is_mended(&after)))
}

/// The edit that sets the value at a path of the map's fields.
pub fn setting(path: &[impl AsRef<str>], value: Value) -> Value {
    let set = path.iter().rev().fold(value, |value, key| json!({ key.as_ref(): value }));
    json!({ "tool": "fields", "set": set })
}
