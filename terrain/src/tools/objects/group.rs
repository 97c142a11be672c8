//! The group and remove tools.

use spawnite_protocol::{
    Problem,
    edit::{EditGroup, Remove, Selection},
    wording::{list, quoted},
};

use super::{finish, remove_entry, selected::Selected};
use crate::{
    Map,
    document::Sort,
    json::Json,
    names::{check_name, free_name},
    tools::renaming::follow_rename,
    tools::{Outcome, feature::detach_lines},
};

pub fn remove(map: &Map, tool: &Remove) -> Result<Outcome, Problem> {
    let selection = tool.selection();
    let (selected, mut json) = (Selected::of(map, &selection)?, map.json().clone());
    detach_lines(map, &mut json, |name| selected.0.contains(&(Sort::Feature, name)));
    for sort in Sort::ALL.into_iter().filter(|&sort| selected.iter().any(|it| it.0 == sort)) {
        json[sort.table()].make_object().retain(|name, _| !selected.0.contains(&(sort, &**name)));
    }
    if json["features"].is_empty_object() {
        json.remove_at(&["features"]);
    }
    tool.groups.iter().for_each(|group| remove_entry(&mut json, "groups", group));
    finish(map, json, tool.on_base_move, format!("removed {}", selected.to_text()))
}

pub fn group(map: &Map, tool: &EditGroup) -> Result<Outcome, Problem> {
    let (sizes, selection, mut json) = (map.document.group_sizes(), tool.selection(), map.json().clone());
    let name = tool.name.clone().unwrap_or_else(|| free_name("group", |name| sizes.contains_key(name)));
    // With no new members, it must be there already.
    let is_there = sizes.contains_key(&*name) || selection.is_empty();
    let own = Selection { groups: Vec::from_iter(is_there.then(|| name.clone())), ..Selection::default() };
    let named = Selected::of(map, &selection)?;
    if tool.ungroup {
        let mut leaving = if selection.is_empty() { Selected::of(map, &own)? } else { named };
        let is_in_it =
            |entry: &Json| entry["group"].as_str().is_some_and(|it| tool.name.is_none() || it == name);
        leaving.0.retain(|(sort, name)| is_in_it(&map.json()[sort.table()][name]));
        leaving.iter().for_each(|(sort, name)| json.remove_at(&[sort.table(), name, "group"]));
        return finish(map, json, tool.on_base_move, format!("ungrouped {}", leaving.to_text()));
    }

    let new_name = tool.new_name.as_ref().unwrap_or(&name);
    check_name("a group", new_name)?;
    let is_renamed = *new_name != name;
    if is_renamed && sizes.contains_key(&**new_name) {
        let advice = "give another name, or merge them by naming one in the other's groups";
        return Err(Problem::invalid(format!("there is a group {} already: {advice}", quoted(new_name))));
    }
    let members = (is_renamed || tool.hidden.is_some()).then(|| Selected::of(map, &own)).transpose()?;
    for (sort, member) in named.iter().chain(members.iter().filter(|_| is_renamed).flat_map(Selected::iter)) {
        json[sort.table()][member]["group"] = new_name.as_str().into();
    }
    let mut settings = json["groups"].get(&name).cloned().unwrap_or_else(Json::object);
    match tool.hidden {
        Some(true) => settings["hidden"] = Json::Bool(true),
        Some(false) => settings.remove_at(&["hidden"]),
        None => {}
    }
    if is_renamed || settings.is_empty_object() {
        remove_entry(&mut json, "groups", &name);
    }
    if !settings.is_empty_object() {
        json["groups"][new_name] = settings;
    }
    let done = [
        (!selection.is_empty()).then(|| format!("added {}", named.to_text())),
        tool.hidden.map(|hidden| if hidden { "hidden" } else { "shown" }.into()),
        is_renamed.then(|| format!("renamed to {}", quoted(new_name))),
    ];
    let summary =
        format!("group {}: {}", quoted(&name), list(&Vec::from_iter(done.into_iter().flatten()), "and"));
    if is_renamed {
        follow_rename(&mut json, "group", &name, new_name);
    }
    Ok(Outcome { names: vec![new_name.clone()], ..finish(map, json, tool.on_base_move, summary)? })
}
