//! Models whose files cannot be drawn as they are.

use spawnite_protocol::reads::Finding;

use crate::Map;

/// One finding for each model, however many props use it.
pub fn broken(map: &Map) -> impl Iterator<Item = Finding> {
    let problems = map.models_in_use().into_iter().filter_map(|name| map.library().model_problem(&name));
    problems.map(|detail| Finding::warning("broken-model", detail))
}
