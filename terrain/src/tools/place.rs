use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;
use serde_json::Value;
use spawnite_protocol::{
    Code, Problem, Spot,
    edit::PlaceProps,
    json::{self, Object},
    map_file::Prop,
    wording::{count, list, quoted, unknown},
};

use super::{
    Outcome,
    objects::{drop_empty_groups, write_properties},
};
use crate::{
    Map,
    document::{DocumentEdit, MapFields, check_form},
    json::Json,
    names::check_name,
    sites::spot_of,
    units::json_number,
};

pub fn place(map: &Map, tool: &PlaceProps) -> Result<Outcome, Problem> {
    if let Some(name) = tool.remove.iter().find(|name| !map.document.props.contains_key(name)) {
        return Err(unknown_prop(name, map.document.props.json()));
    }
    let mut edit = DocumentEdit::new(&map.document);
    if !tool.remove.is_empty() {
        let removed: HashSet<&str> = tool.remove.iter().map(String::as_str).collect();
        edit.retain(MapFields::props(), |name| !removed.contains(name));
    }

    let mut namer = Namer {
        asked_for: tool.props.iter().filter_map(|prop| prop.get("name")?.as_str()).collect(),
        next: HashMap::new(),
    };
    let (mut names, mut placed, mut renames) = (IndexSet::<String>::new(), Vec::new(), Vec::new());
    for (index, given) in tool.props.iter().enumerate() {
        let standing = edit.get_json(MapFields::props()).unwrap_or(&Json::Null);
        // One may stand at another that this edit has placed or moved.
        let site = given.get("position").or(given.get("at")).and_then(Value::as_str);
        let is_placed = site.is_some_and(|it| names.contains(it.strip_prefix("props.").unwrap_or(it)));
        let so_far = is_placed.then(|| map.with_json(edit.json.clone())).transpose()?;
        let (name, prop) = complete(so_far.as_ref().unwrap_or(map), given, standing, &mut namer)
            .map_err(|problem| problem.within(format!("props[{index}]")))?;
        let new_name =
            renamed(given, &name, standing).map_err(|problem| problem.within(format!("props[{index}]")))?;
        if let Some(new_name) = &new_name {
            edit.set(MapFields::props().entry(&name), None);
            super::renaming::follow_rename(&mut edit.json, "prop", &name, new_name);
            renames.push(format!("{name} to {new_name}"));
        } else {
            placed.push(name.clone());
        }
        let name = new_name.unwrap_or(name);
        if !names.insert(name.clone()) {
            let detail = format!("an earlier prop of this edit is named {} too: rename one", quoted(&name));
            return Err(Problem::invalid(detail).within(format!("props[{index}]")));
        }
        edit.set_json(MapFields::props().entry(&name), prop);
    }
    drop_empty_groups(&mut edit.json);
    let (names, after) = (Vec::from_iter(names), map.with_json(edit.json)?);
    let listed = [("placed", &placed), ("renamed", &renames), ("removed", &tool.remove)]
        .into_iter()
        .filter(|(_, names)| !names.is_empty());
    let listed = listed.map(|(verb, names)| {
        format!("{verb} {}", if names.len() > 8 { count(names.len(), "prop") } else { list(names, "and") })
    });
    let outcome = Outcome::between(map, &after, listed.collect::<Vec<_>>().join(", "));
    Ok(Outcome { names, ..outcome })
}

/// A prop's name, and the prop as the file is to hold it, with its defaults written out.
fn complete(
    map: &Map,
    given: &Object,
    standing: &Json,
    namer: &mut Namer,
) -> Result<(String, Json), Problem> {
    let mut given = given.clone();
    // Null takes these out. For any other key it says nothing.
    let cleared = ["pitch", "roll", "align", "pad", "group", "properties"];
    given.retain(|key, value| key != "newName" && (!value.is_null() || cleared.contains(&key.as_str())));
    let name = given
        .shift_remove("name")
        .map(|name| json::read::<String>(&name).map_err(|invalid| Problem::from(invalid).within("name")))
        .transpose()?;
    name.as_deref().map_or(Ok(()), |name| check_name("a prop", name))?;
    if !given.contains_key("position")
        && let Some(at) = given.shift_remove("at")
    {
        given.insert("position".into(), at);
    }
    if let Some(position) = given.get_mut("position").filter(|it| it.is_string()) {
        let spot = json::read(position).map_err(Problem::from).and_then(|site| spot_of(map, &site));
        let Spot { x, z } = spot.map_err(|problem| problem.within("position"))?;
        *position = [x, z].map(json_number).into_iter().collect();
    }
    let what = ["model", "kind"].into_iter().find(|&key| given.contains_key(key));
    let mut prop = match (what, &name) {
        (None, Some(name)) => standing.get(name).cloned().ok_or_else(|| unknown_prop(name, standing))?,
        (what, _) => {
            // The keys with nothing yet take their usual places.
            let unset = [what.unwrap_or("model"), "position"].map(|key| (key, Json::Null));
            unset.into_iter().chain([("yaw", Json::of(&0)), ("scale", Json::of(&1))]).collect()
        }
    };
    if given.contains_key("position") {
        prop.remove_at(&["at"]);
    }
    let properties = given.get("properties").and_then(Value::as_object).cloned();
    given.retain(|key, _| key != "properties" || properties.is_none());
    prop.merge(&Value::Object(given));
    properties.iter().for_each(|properties| write_properties(&mut prop, properties));
    let typed: Prop = read_prop(&prop, name.as_deref().and_then(|name| standing.get(name)))?;
    check_form(&typed)?;
    map.check_prop(&typed)?;
    let card = typed.model.or(typed.kind).unwrap_or_default();
    Ok((name.unwrap_or_else(|| namer.name(card, standing)), prop))
}

/// A value that the prop had, and that is ignored, does not stop it being changed.
fn read_prop(prop: &Json, old: Option<&Json>) -> Result<Prop, Problem> {
    let mut prop = prop.clone();
    loop {
        match json::read(&prop.to_value()) {
            Ok(typed) => return Ok(typed),
            Err(invalid) => {
                match invalid.path.first().filter(|key| {
                    old.is_some_and(|old| old.get(key).is_some() && old.get(key) == prop.get(key))
                }) {
                    Some(key) => prop.remove_at(&[key]),
                    None => return Err(invalid.into()),
                }
            }
        }
    }
}

/// A standing prop's new name, if it is given another.
fn renamed(given: &Object, name: &str, standing: &Json) -> Result<Option<String>, Problem> {
    let new_name: Option<String> = json::read(given.get("newName").unwrap_or(&Value::Null))
        .map_err(|invalid| Problem::from(invalid).within("newName"))?;
    let Some(new_name) = new_name.filter(|new| new != name) else { return Ok(None) };
    standing.get(name).ok_or_else(|| unknown_prop(name, standing))?;
    check_name("a prop", &new_name)?;
    match standing.get(&new_name) {
        Some(_) => {
            Err(Problem::invalid(format!("there is a prop {} already: give another name", quoted(&new_name))))
        }
        None => Ok(Some(new_name)),
    }
}

fn unknown_prop(name: &str, props: &Json) -> Problem {
    Problem::new(
        Code::UnknownProp,
        unknown("prop", name, &props.members().map(|(name, _)| name).collect::<Vec<_>>()),
    )
}

/// Gives out `villager`, `villager-2` and on.
struct Namer<'a> {
    /// Names that other props of this edit ask for.
    asked_for: HashSet<&'a str>,
    /// For each model or kind, the last number tried, and whether each number up to the count of props is taken.
    next: HashMap<String, (usize, Vec<bool>)>,
}

impl Namer<'_> {
    fn name(&mut self, card: String, standing: &Json) -> String {
        // One pass over the names is much quicker than trying thousands in turn.
        let (number, taken) = self.next.entry(card.clone()).or_insert_with(|| {
            let mut taken = vec![false; standing.members().count() + 1];
            let digits =
                standing.members().filter_map(|(name, _)| name.strip_prefix(&card)?.strip_prefix('-'));
            let numbers =
                digits.filter(|it| !it.starts_with(['0', '+'])).filter_map(|it| it.parse::<usize>().ok());
            numbers.for_each(|number| taken.get_mut(number).into_iter().for_each(|it| *it = number > 1));
            (0, taken)
        });
        loop {
            *number += 1 + taken.iter().skip(*number + 1).take_while(|&&is_taken| is_taken).count();
            let name = if *number == 1 { card.clone() } else { format!("{card}-{number}") };
            if standing.get(&name).is_none() && !self.asked_for.contains(name.as_str()) {
                return name;
            }
        }
    }
}
