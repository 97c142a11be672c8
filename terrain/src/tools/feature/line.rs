//! What a line asks of its map, and what becomes of it when its road goes.

use spawnite_protocol::{
    Problem,
    map_file::{Feature, FeatureTool},
    wording::{name_of, quoted},
};

use crate::{Map, features::Form, json::Json, names::free_name};

/// Refuses a line whose road, model or kind is not there. A file may hold such a one.
pub fn check_line(map: &Map, entry: &Feature) -> Result<(), Problem> {
    if entry.tool != FeatureTool::Line {
        return Ok(());
    }
    if let Some(name) = &entry.beside
        && let tool = map.evaluator.features.named(name)?.entry.tool
        && tool != FeatureTool::Road
    {
        return Err(Problem::invalid(format!(
            "{} is a {}: give beside a road",
            quoted(name),
            name_of(&tool)
        )));
    }
    map.check_model_and_kind(entry.model.as_deref(), entry.kind.as_deref())
}

/// Gives the lines beside the roads that are going points of their own, so that they stay where they are.
pub fn detach_lines(map: &Map, json: &mut Json, is_going: impl Fn(&str) -> bool) {
    for layout in map.evaluator.features.all.iter().filter(|layout| !is_going(&layout.name)) {
        let (Form::Line(track), Some(road)) = (&layout.form, &layout.entry.beside) else { continue };
        if !is_going(road) {
            continue;
        }
        let mut entry = json["features"][&layout.name].clone();
        entry.make_object().retain(|key, _| !["beside", "side", "offset"].contains(&&**key));
        entry["smooth"] = Json::Bool(true);
        for (number, run) in track.runs().enumerate() {
            let count = (run.length() / 6000.0).ceil().clamp(3.0, 5000.0);
            let spot = |step: u32| Json::of(&run.at(run.length() * f64::from(step) / count).rounded().spot());
            entry["along"] = (0..=count as u32).map(spot).collect();
            let name = free_name(&layout.name, |name| number > 0 && json["features"].get(name).is_some());
            json["features"][&name] = entry.clone();
        }
    }
}
