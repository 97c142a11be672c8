//! This version's folder must leave out nothing that this version offers.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use serde_json::{Value, json};

use super::{ROOT, THIS_RELEASE, exchanges, files};
use crate::{bridge::Bridge, game::Game};

/// A key, after all the keys of its object: a schema that is repeated counts once.
type Key<'a> = (BTreeSet<&'a str>, &'a str);

#[test]
fn the_game_has_every_key_of_the_map_s_schema() {
    let read = |path: &Path| serde_json::from_slice::<Value>(&fs::read(path).unwrap()).unwrap();
    let schema = read(&Path::new(ROOT).join("map.schema.json"));
    let paths = files(&THIS_RELEASE.join("game/src/maps"), "json");
    let maps: Vec<Value> =
        paths.iter().filter(|path| !path.ends_with("materials.json")).map(|path| read(path)).collect();
    let mut keys = BTreeMap::new();
    walk(&schema, &maps.iter().collect::<Vec<_>>(), "", &mut keys);
    assert!(!keys.is_empty());
    let lacking: Vec<String> = keys.into_values().flatten().collect();
    assert!(lacking.is_empty(), "making.txt writes no map with {lacking:#?}");
}

/// Notes each key of `schema`, with its path while none of `values` has it.
fn walk<'a>(schema: &'a Value, values: &[&Value], path: &str, keys: &mut BTreeMap<Key<'a>, Option<String>>) {
    for choice in schema["anyOf"].as_array().into_iter().flatten() {
        walk(choice, values, path, keys);
    }
    for unread in ["$ref", "oneOf", "allOf"] {
        assert!(schema.get(unread).is_none(), "this walk does not follow the {unread} at {path}");
    }
    if let Some(properties) = schema["properties"].as_object() {
        for (name, inner) in properties {
            let found: Vec<&Value> = values.iter().filter_map(|value| value.get(name)).collect();
            let path = format!("{path}/{name}");
            let key = (properties.keys().map(String::as_str).collect(), name.as_str());
            let lacking = keys.entry(key).or_insert_with(|| Some(path.clone()));
            if !found.is_empty() {
                *lacking = None;
            }
            walk(inner, &found, &path, keys);
        }
    }
    if let Some(inner) = schema.get("additionalProperties") {
        let entries = values.iter().filter_map(|value| value.as_object()).flat_map(|object| object.values());
        walk(inner, &entries.collect::<Vec<_>>(), &format!("{path}/*"), keys);
    }
    if let Some(inner) = schema.get("items") {
        let items = values.iter().filter_map(|value| value.as_array()).flatten();
        walk(inner, &items.collect::<Vec<_>>(), &format!("{path}/*"), keys);
    }
}

#[test]
fn every_operation_and_every_tool_succeeds_in_a_conversation() {
    let said: Vec<Value> = files(&THIS_RELEASE, "jsonl").iter().flat_map(|path| exchanges(path)).collect();
    let mut lacking = BTreeSet::new();
    for (method, route) in operations() {
        if !said.iter().filter_map(request).any(|(sent, target)| sent == method && fits(target, &route)) {
            lacking.insert(format!("{method} {route}"));
        }
    }
    let game = Game::flat();
    let listed = Bridge::start(&game, "", "agent").ask("tools/list", json!({}));
    for name in listed["tools"].as_array().unwrap().iter().map(|tool| tool["name"].as_str().unwrap()) {
        if !said.iter().any(|exchange| exchange["send"][0] == name && exchange["get"][0] == false) {
            lacking.insert(name.to_owned());
        }
    }
    let exceptions = fs::read_to_string(THIS_RELEASE.join("exceptions.txt")).unwrap();
    let excepted = exceptions.lines().map(|line| line.split_once(": ").expect("NAME: REASON").0.to_owned());
    assert_eq!(lacking, excepted.collect::<BTreeSet<_>>(), "what never succeeds, and exceptions.txt");
}

/// The method and route of each operation in openapi.yaml.
fn operations() -> Vec<(String, String)> {
    let text = fs::read_to_string(Path::new(ROOT).join("openapi.yaml")).unwrap();
    let (mut route, mut operations) = ("", Vec::new());
    for line in text.lines().skip_while(|&line| line != "paths:").take_while(|&line| line != "components:") {
        let key = line.trim_end_matches(':');
        if key.starts_with("  /") {
            route = key.trim();
        } else if let Some(method @ ("get" | "post" | "put" | "patch" | "delete")) = key.strip_prefix("    ")
        {
            operations.push((method.to_uppercase(), route.to_owned()));
        }
    }
    assert!(!operations.is_empty());
    operations
}

/// The method and target of an exchange's request, if it made one that succeeded.
fn request(exchange: &Value) -> Option<(&str, &str)> {
    let sent = &exchange["send"];
    match sent["on"].as_str() {
        Some(target) => Some(("GET", target)),
        None if exchange["get"][0].as_u64()? < 300 => sent[0].as_str().zip(sent[1].as_str()),
        None => None,
    }
}

fn fits(target: &str, route: &str) -> bool {
    let (steps, wanted) = (target.split('?').next().unwrap().split('/'), route.split('/'));
    steps.clone().count() == wanted.clone().count()
        && steps.zip(wanted).all(|(step, wanted)| step == wanted || wanted.starts_with('{'))
}
