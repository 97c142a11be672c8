//! Conditions and requirements follow the new name of what they refer to.

use std::sync::Arc;

use crate::{
    json::Json,
    sites::{ENDS, TABLES},
};

/// The keys of a question that hold spots, which may be names.
const OF_SITES: [&str; 12] =
    ["from", "to", "pairs", "among", "places", "at", "along", "rect", "polygon", "near", "into", "path"];

/// `noun` is `prop`, `region`, `path`, `feature` or `group`. The map must no longer have it under its old name.
pub fn follow_rename(map: &mut Json, noun: &str, old: &str, new: &str) {
    for section in ["ground", "scatter", "requirements"] {
        map.get_mut(section).into_iter().for_each(|json| rename(json, noun, old, new));
    }
    // A bare name that another thing still has goes on meaning that.
    let is_shared = TABLES.iter().any(|&table| map[table].get(old).is_some());
    let starts = [format!("{noun}s.")].into_iter().chain((!is_shared && noun != "view").then(String::new));
    let forms = starts
        .flat_map(|start| ["", ENDS[0], ENDS[1]].map(|end| [old, new].map(|it| format!("{start}{it}{end}"))));
    let forms: Vec<[String; 2]> = forms.collect();
    let questions = map.get_mut("requirements").into_iter().flat_map(values).flat_map(values);
    for question in questions {
        for key in OF_SITES {
            question.get_mut(key).into_iter().for_each(|sites| rename_sites(sites, &forms));
        }
    }
}

fn values(json: &mut Json) -> impl Iterator<Item = &mut Json> {
    let members = if let Json::Object(members) = json { Some(Arc::make_mut(members)) } else { None };
    members.into_iter().flat_map(|members| members.values_mut())
}

fn rename_sites(json: &mut Json, forms: &[[String; 2]]) {
    if let Some([_, new]) = forms.iter().find(|[old, _]| json.as_str() == Some(old)) {
        *json = new.as_str().into();
    } else if let Json::List(items) = json {
        Arc::make_mut(items).iter_mut().for_each(|item| rename_sites(item, forms));
    }
}

fn rename(json: &mut Json, key: &str, old: &str, new: &str) {
    match json {
        Json::List(items) => Arc::make_mut(items).iter_mut().for_each(|item| rename(item, key, old, new)),
        Json::Object(members) => {
            for (own, value) in Arc::make_mut(members) {
                match &**own == key && value.as_str() == Some(old) {
                    true => *value = new.into(),
                    false => rename(value, key, old, new),
                }
            }
        }
        _ => {}
    }
}
