//! Judges a map's requirements, and says which a change has broken.

mod measure;

use measure::{Judgement, judge};
use rayon::prelude::*;
use spawnite_protocol::{
    Notice, NoticeCode,
    edit::RequirementTally,
    reads::{Finding, Severity},
    requirements::{Requirement, RequirementList, Verdict},
    surface::Source,
    text::to_utf8,
    wording::{count, escaped, quoted},
};

use crate::{Map, json::Json, questions::Effort};

const TABLE: &str = "requirements";

fn entries(map: &Map) -> Vec<(&str, &Json)> {
    map.json()[TABLE].members().filter(|(_, entry)| Requirement::is_meant_by(&entry.to_value())).collect()
}

fn judge_all(map: &Map, effort: Effort) -> Vec<(&str, &Json, Judgement)> {
    entries(map).into_par_iter().map(|(name, entry)| (name, entry, judge(map, entry, effort))).collect()
}

pub fn has_any(map: &Map) -> bool {
    !entries(map).is_empty()
}

/// False only if a map's file has none. It need not load.
pub fn may_have_any(file: &[u8]) -> bool {
    memchr::memmem::find(&to_utf8(file), TABLE.as_bytes()).is_some()
}

pub fn all_hold(map: &Map) -> bool {
    judge_all(map, Effort::Verdict).iter().all(|(.., it)| it.holds)
}

/// Every requirement, judged.
pub fn list(map: &Map, source: Source) -> RequirementList {
    let verdict = |(name, entry, Judgement { holds, text, at, line, .. }): (&str, &Json, _)| Verdict {
        name: name.into(),
        requirement: entry.to_value(),
        holds,
        text,
        at,
        line,
    };
    let requirements: Vec<Verdict> = judge_all(map, Effort::Cause).into_iter().map(verdict).collect();
    let line = |it: &Verdict| {
        format!("\n- {} {}: {}", escaped(&it.name), if it.holds { "holds" } else { "FAILS" }, it.text)
    };
    let text = match (requirements.iter().filter(|it| it.holds).count(), requirements.len()) {
        (_, 0) => "The map has no requirements.".into(),
        (met, all) => format!(
            "{met} of {} met.{}",
            count(all, "requirement"),
            requirements.iter().map(line).collect::<String>()
        ),
    };
    RequirementList { source, requirements, text }
}

/// An error for each that fails, and a warning for each entry that is not one.
pub(crate) fn findings(map: &Map) -> Vec<Finding> {
    let failures =
        judge_all(map, Effort::Fix).into_iter().filter(|(.., it)| !it.holds).map(|(name, _, it)| Finding {
            code: "requirement-failed".into(),
            severity: Severity::Error,
            detail: format!("requirement {}: {}", quoted(name), it.text),
            fix: it.fix,
        });
    let others =
        map.json()[TABLE].members().filter(|(_, entry)| !Requirement::is_meant_by(&entry.to_value()));
    let others =
        others.map(|(name, _)| format!("requirements.{} asks no question. It is ignored", escaped(name)));
    failures.chain(others.map(|detail| Finding::warning("unsupported-key", detail))).collect()
}

/// How the requirements stand on a map that was made of others, with a warning for each that fails now and
/// did not on the first of those.
pub fn broken(map: &Map, earlier: &[&Map]) -> (RequirementTally, Vec<Notice>) {
    let mut failed = judge_all(map, Effort::Verdict);
    let all = failed.len();
    failed.retain(|(.., it)| !it.holds);
    let warn = |(name, entry, _): &(&str, &Json, Judgement)| {
        let held = |map: &&Map| {
            (map.json()[TABLE].get(name) == Some(entry)).then(|| judge(map, entry, Effort::Verdict).holds)
        };
        let before: Vec<Option<bool>> = earlier.iter().map(held).collect();
        if before.first() == Some(&Some(false)) {
            return None;
        }
        let (it, name) = (judge(map, entry, Effort::Cause), *name);
        let lead = if before.contains(&Some(true)) {
            "this broke requirement NAME"
        } else {
            "requirement NAME does not hold yet"
        };
        let message = format!("{}: {}", lead.replace("NAME", &quoted(name)), it.text);
        Some(Notice {
            at: it.at.first().copied(),
            ..NoticeCode::RequirementFailed.notice(message).names([name])
        })
    };
    let warnings = failed.par_iter().filter_map(warn).collect();
    (
        RequirementTally { met: all - failed.len(), failed: failed.iter().map(|it| it.0.into()).collect() },
        warnings,
    )
}
