//! The material tool's work on a `materials` object, a map's or the game's.

use serde_json::{Value, json};
use spawnite_protocol::{Problem, edit::Material, json::Object, map_file::TEXTURE_FIELDS, wording::list};

use super::{Catalogue, built_in::UNCHANGED, entry::copy_of};
use crate::{json::merge, names::stem};

pub struct Refined {
    pub summary: String,
    /// The name of a material that did not exist before.
    pub made: Option<String>,
}

/// Changes the `materials` of a file's fields.
pub fn refine(
    fields: &mut Object,
    name: &str,
    tool: &Material,
    catalogue: &Catalogue,
) -> Result<Refined, Problem> {
    let has_slash = |field: &&str| {
        tool.entry.get(*field).and_then(Value::as_str).is_some_and(|path| path.starts_with('/'))
    };
    if let Some(field) = TEXTURE_FIELDS.into_iter().find(has_slash) {
        return Err(Problem::invalid(format!(
            "{field} is a path inside the game's public folder: leave its first slash out"
        )));
    }
    if !tool.entry.contains_key("from") {
        catalogue.id(name).map_err(|problem| Problem {
            detail: format!("{problem}. A new material needs from"),
            ..problem
        })?;
    }
    let mut entries = fields.get("materials").and_then(Value::as_object).cloned().unwrap_or_default();
    let had_entries = !entries.is_empty();
    let refined =
        if tool.remove { remove(&mut entries, name) } else { write(&mut entries, name, tool, catalogue) };
    if !entries.is_empty() {
        fields.insert("materials".into(), entries.into());
    } else if had_entries {
        fields.shift_remove("materials");
    }
    Ok(refined)
}

fn write(entries: &mut Object, source: &str, tool: &Material, catalogue: &Catalogue) -> Refined {
    let name = if tool.duplicate { copy_name(source, catalogue) } else { source.to_owned() };
    let mut entry = entries.get(&name).cloned().unwrap_or_else(|| json!({}));
    if let Some(original) = catalogue.find(source).filter(|_| tool.duplicate) {
        entry = copy_of(catalogue.get(original));
    } else if let (true, Value::Object(fields)) = (tool.reset, &mut entry) {
        fields.retain(|key, _| key == "from");
    }
    merge(&mut entry, &tool.entry.clone().into());

    let is_new = catalogue.find(&name).is_none();
    let summary = match entry["from"].as_str() {
        _ if tool.duplicate => format!("made the material {name} from {source}"),
        Some(parent) if is_new && parent.starts_with(UNCHANGED) && tool.entry.contains_key("texture") => {
            format!("made the material {name}")
        }
        Some(parent) if is_new => format!("made the material {name} from {parent}"),
        _ if tool.entry.is_empty() => format!("reset the material {name}"),
        _ if TEXTURE_FIELDS.iter().all(|field| tool.entry.contains_key(*field)) => {
            format!("set the textures of the material {name}")
        }
        _ => format!("set {} of the material {name}", list(&tool.entry.keys().collect::<Vec<_>>(), "and")),
    };
    if entry.as_object().is_some_and(Object::is_empty) {
        entries.shift_remove(&name);
    } else {
        entries.insert(name.clone(), entry);
    }
    Refined { summary, made: is_new.then_some(name) }
}

/// Materials made from the one that goes take its settings in, and so keep their look.
fn remove(entries: &mut Object, name: &str) -> Refined {
    if let Some(removed) = entries.shift_remove(name) {
        for child in entries.values_mut().filter(|entry| entry["from"] == name) {
            let mut heir = removed.clone();
            merge(&mut heir, child);
            heir["from"] = removed.get("from").unwrap_or(&child["from"]).clone();
            *child = heir;
        }
    }
    Refined { summary: format!("removed the material {name}"), made: None }
}

/// `rock-2` for `rock`, and `rock-3` for `rock-2`.
fn copy_name(source: &str, catalogue: &Catalogue) -> String {
    (2_u32..)
        .map(|number| format!("{}-{number}", stem(source)))
        .find(|name| catalogue.find(name).is_none())
        .unwrap_or_default()
}
