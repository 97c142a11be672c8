//! Roads that can no longer keep their grade.

use serde_json::json;
use spawnite_protocol::{reads::Finding, wording::quoted};

use super::fixes::Defect;
use crate::{Map, fitted::why_too_steep, walking::trial_of_features};

pub fn too_steep(map: &Map) -> impl Iterator<Item = Defect<'_>> {
    map.fit().into_iter().flat_map(|fit| fit.roads()).filter_map(move |(work, survey)| {
        let ((cause, _), name) = (why_too_steep(work, survey)?, &work.layout.name);
        let detail = format!("road {} {cause}: plan it again, or raise its maxGrade", quoted(name));
        let entry = &work.layout.entry;
        // Planning chooses new points, which would lose what was set for each.
        let has_own_points = entry.widths.is_some() || entry.levels.is_some() || entry.banking.is_some();
        let edits = vec![json!({ "tool": "feature", "name": name, "set": { "plan": true } })];
        Some(Defect::new(Finding::warning("steep-road", detail), move || {
            (!has_own_points && trial_of_features(map, &edits).is_some()).then_some(edits)
        }))
    })
}
