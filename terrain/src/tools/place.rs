use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;
use serde_json::{Value, json};
use spawnite_protocol::{
    Code, Problem,
    edit::PlaceProps,
    json::{self, Object},
    map_file::Prop,
    wording::{count, list, quoted, unknown},
};

use super::Outcome;
use crate::{
    Map,
    change::fields::merge,
    map::{check_form, check_name},
};

pub fn place(map: &Map, tool: &PlaceProps) -> Result<Outcome, Problem> {
    let mut props = map.fields()["props"].as_object().cloned().unwrap_or_default();
    if let Some(name) = tool.remove.iter().find(|name| !props.contains_key(*name)) {
        return Err(unknown_prop(name, &props));
    }
    let going: HashSet<&String> = tool.remove.iter().collect();
    props.retain(|name, _| !going.contains(name));

    let mut namer = Namer {
        asked_for: tool.props.iter().filter_map(|prop| prop.get("name")?.as_str()).collect(),
        next: HashMap::new(),
    };
    let mut names = IndexSet::new();
    for (index, given) in tool.props.iter().enumerate() {
        let (name, prop) = complete(map, given, &props, &mut namer)
            .map_err(|problem| problem.within(format!("props[{index}]")))?;
        if !names.insert(name.clone()) {
            let detail = format!("an earlier prop of this edit is named {} too: rename one", quoted(&name));
            return Err(Problem::invalid(detail).within(format!("props[{index}]")));
        }
        props.insert(name, prop);
    }
    let names = Vec::from_iter(names);
    let after = map.rewritten(|fields| drop(fields.insert("props".into(), props.into())))?;
    let told =
        [("placed", &names), ("removed", &tool.remove)].into_iter().filter(|(_, names)| !names.is_empty());
    let told = told.map(|(verb, names)| {
        format!("{verb} {}", if names.len() > 8 { count(names.len(), "prop") } else { list(names, "and") })
    });
    let outcome = Outcome::between(map, &after, told.collect::<Vec<_>>().join(", "));
    Ok(Outcome { names, ..outcome })
}

/// A prop's name, and the prop as the file is to hold it, with its defaults written out.
fn complete(
    map: &Map,
    given: &Object,
    standing: &Object,
    namer: &mut Namer,
) -> Result<(String, Value), Problem> {
    let mut given = given.clone();
    given.retain(|_, value| !value.is_null());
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
    let what = ["model", "kind"].into_iter().find(|&key| given.contains_key(key));
    let mut prop = match (what, &name) {
        (None, Some(name)) => standing.get(name).cloned().ok_or_else(|| unknown_prop(name, standing))?,
        (what, _) => json!({ what.unwrap_or("model"): null, "position": null, "yaw": 0, "scale": 1 }),
    };
    if let (true, Some(at)) = (given.contains_key("position"), prop.as_object_mut()) {
        at.shift_remove("at");
    }
    merge(&mut prop, &given.into());
    let typed: Prop = json::read(&prop)?;
    check_form(&typed)?;
    map.check_prop(&typed)?;
    let card = typed.model.or(typed.kind).unwrap_or_default();
    Ok((name.unwrap_or_else(|| namer.name(card, standing)), prop))
}

fn unknown_prop(name: &str, props: &Object) -> Problem {
    Problem::new(Code::UnknownProp, unknown("prop", name, &props.keys().collect::<Vec<_>>()))
}

/// Gives out `villager`, `villager-2` and on.
struct Namer<'a> {
    /// Names that other props of this edit ask for.
    asked_for: HashSet<&'a str>,
    next: HashMap<String, usize>,
}

impl Namer<'_> {
    fn name(&mut self, card: String, standing: &Object) -> String {
        let number = self.next.entry(card.clone()).or_insert(0);
        loop {
            *number += 1;
            let name = if *number == 1 { card.clone() } else { format!("{card}-{number}") };
            if !standing.contains_key(&name) && !self.asked_for.contains(name.as_str()) {
                return name;
            }
        }
    }
}
