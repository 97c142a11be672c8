//! The transform and paste tools.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use spawnite_protocol::{
    Problem,
    edit::{Paste, Selection, Transform},
    json::{self, ValidationError},
    wording::{escaped, list, number, quoted, unknown},
};

use super::{
    finish,
    motion::{Motion, extent_of},
    selected::Selected,
};
use crate::{
    Map,
    base::Disc,
    document::Sort,
    geometry::{Extent, Position},
    json::Json,
    names::{check_name, stem},
    sites::{area_of_feature, spot_in},
    tools::{Outcome, feature::check_line},
};

/// An entry, and the name that it has or would like.
type Entry<'a> = (Sort, &'a str, Json);

pub fn transform(map: &Map, tool: &Transform) -> Result<Outcome, Problem> {
    let selection = tool.selection();
    let mut selected = Selected::of(map, &selection)?;
    check_something_moves(map, &selected)?;
    if tool.duplicate {
        let beside = map.document.features.iter().filter(|(_, line)| {
            line.beside.as_ref().is_some_and(|road| selected.0.contains(&(Sort::Feature, &**road)))
        });
        let beside: Vec<_> = beside.map(|(name, _)| (Sort::Feature, name)).collect();
        selected.0.extend(beside);
    }
    let mut entries: Vec<Entry> =
        selected.iter().map(|(sort, name)| (sort, name, map.json()[sort.table()][name].clone())).collect();
    let motion = Motion {
        about: spot_in(map, "about", tool.about.as_ref())?
            .map_or_else(|| middle_of(&entries), Position::from),
        scale: tool.scale.unwrap_or(1.0),
        turn: tool.turn.unwrap_or(0.0),
        offset: tool.offset.map(Position::from).unwrap_or_default(),
        lift: tool.lift.unwrap_or(0.0),
    };
    let pads = pads_among(map, &entries);
    for (sort, name, entry) in &mut entries {
        let was_on_the_map = check_on_the_map(map, *sort, name, entry).is_ok();
        let lift = if rides_on(&pads, *sort, entry) { 0.0 } else { motion.lift };
        Motion { lift, ..motion }.apply(map, *sort, entry);
        check_on_the_map(map, *sort, name, entry)
            .or_else(|problem| if was_on_the_map { Err(problem) } else { Ok(()) })?;
    }
    let done = [
        tool.duplicate.then(|| "duplicated".into()),
        tool.scale.map(|scale| format!("scaled by {}", number(scale))),
        tool.turn.map(|turn| format!("turned by {}°", number(turn))),
        tool.offset.map(|offset| format!("moved by {offset}")),
        tool.lift.map(|lift| format!("raised by {} m", number(lift))),
    ];
    let done: Vec<String> = done.into_iter().flatten().collect();
    let what = match &tool.groups[..] {
        [group] if selection == Selection { groups: vec![group.clone()], ..Selection::default() } => {
            format!("group {}", quoted(group))
        }
        _ => selected.to_text(),
    };
    let mut json = map.json().clone();
    let mut copies = Selection::default();
    if tool.duplicate {
        copies = add(map, &mut json, entries, |group| tool.groups.iter().any(|it| it == group));
    } else {
        entries.into_iter().for_each(|(sort, name, entry)| json[sort.table()][name] = entry);
    }
    Ok(naming(finish(map, json, tool.on_base_move, format!("{what}: {}", list(&done, "and")))?, copies))
}

fn pads_among(map: &Map, entries: &[Entry]) -> Vec<Disc> {
    let pads = entries.iter().filter(|(sort, _, entry)| {
        *sort == Sort::Feature && entry["tool"].as_str() == Some("pad") && !entry["level"].is_null()
    });
    pads.filter_map(|(_, name, _)| area_of_feature(map, name)).collect()
}

/// What follows the ground on a pad rises with the pad, and would be lifted twice.
fn rides_on(pads: &[Disc], sort: Sort, entry: &Json) -> bool {
    let follows_the_ground = match sort {
        Sort::Prop => {
            ["position", "at"].iter().any(|&key| entry[key].as_list().is_some_and(|it| it.len() == 2))
        }
        _ => sort == Sort::Feature && entry["tool"].as_str() == Some("line"),
    };
    follows_the_ground
        && extent_of(sort, entry).is_some_and(|it| pads.iter().any(|pad| pad.holds(it.centre())))
}

/// A line beside a road has no points of its own.
fn check_something_moves(map: &Map, selected: &Selected) -> Result<(), Problem> {
    let road_of =
        |(sort, name)| map.document.features.get(name).filter(|_| sort == Sort::Feature)?.beside.as_ref();
    match selected.iter().map(road_of).collect::<Option<Vec<_>>>().as_deref() {
        Some([road, ..]) => Err(Problem::invalid(format!(
            "{} follows the road {}: transform the road, or set the line's offset",
            selected.to_text(),
            quoted(road)
        ))),
        _ => Ok(()),
    }
}

pub fn paste(map: &Map, tool: &Paste) -> Result<Outcome, Problem> {
    let (tables, mut entries) = (Sort::ALL.map(Sort::table), Vec::new());
    for (key, table) in &tool.entries {
        let sort = Sort::ALL.into_iter().find(|sort| sort.table() == key);
        let sort = sort.ok_or_else(|| Problem::invalid(unknown("entries field", key, &tables)))?;
        json::read_at::<IndexMap<String, json::Object>>(&["entries".into(), key.clone()], table)?;
        for (name, entry) in table.as_object().into_iter().flatten() {
            check_name(&format!("a {}", sort.noun()), name)?;
            let mut entry = Json::from(entry);
            // Another map's layer of the same id is another layer.
            if sort == Sort::Feature {
                entry.remove_at(&["layer"]);
            }
            entries.push((sort, &**name, entry));
        }
    }
    if entries.is_empty() {
        return Err(Problem::invalid(format!("entries is empty: give any of {}", list(&tables, "or"))));
    }
    let offset = spot_in(map, "at", tool.at.as_ref())?
        .map(|at| Position::from(at) - middle_of(&entries))
        .or(tool.offset.map(Position::from));
    for (sort, name, entry) in &mut entries {
        Motion { offset: offset.unwrap_or_default(), ..Motion::NONE }.apply(map, *sort, entry);
        check_on_the_map(map, *sort, name, entry)?;
    }
    let what = Selected(entries.iter().map(|entry| (entry.0, entry.1)).collect()).to_text();
    let mut json = map.json().clone();
    let copies = add(map, &mut json, entries, |_| true);
    let outcome = finish(map, json, tool.on_base_move, format!("pasted {what}"))?;
    let after = outcome.change.after();
    for (name, prop) in after.document.props.changed_from(&map.document.props) {
        after.check_prop(prop).map_err(|problem| ValidationError::at(&["props", name], problem))?;
    }
    for (name, feature) in after.document.features.changed_from(&map.document.features) {
        check_line(after, feature).map_err(|problem| ValidationError::at(&["features", name], problem))?;
    }
    Ok(naming(outcome, copies))
}

fn naming(outcome: Outcome, copies: Selection) -> Outcome {
    let Selection { props, regions, paths, features, views, groups } = copies.clone();
    Outcome { names: [props, regions, paths, features, views, groups].concat(), copies, ..outcome }
}

fn middle_of(entries: &[Entry]) -> Position {
    let extents = entries.iter().filter_map(|(sort, _, entry)| extent_of(*sort, entry));
    extents.reduce(Extent::union).map(|all| all.centre().rounded()).unwrap_or_default()
}

fn check_on_the_map(map: &Map, sort: Sort, name: &str, entry: &Json) -> Result<(), Problem> {
    let reach = entry["radius"].as_f64().filter(|_| sort != Sort::Prop).unwrap_or(0.0) * 1000.0;
    match extent_of(sort, entry)
        .filter(|it| sort != Sort::View && !it.grown(reach).overlaps(map.grid_spec().extent()))
    {
        Some(off) => Err(map.grid_spec().outside(&format!(
            "{} {} at {}",
            sort.noun(),
            escaped(name),
            off.centre().rounded().spot()
        ))),
        None => Ok(()),
    }
}

/// Adds entries under free names. The members of a group that `is_copied` go into a new group.
fn add(map: &Map, json: &mut Json, mut entries: Vec<Entry>, is_copied: impl Fn(&str) -> bool) -> Selection {
    // The copies lie over one another as the originals do.
    let rank = |(sort, name, entry): &Entry| match sort {
        Sort::Feature => entry["order"].as_f64().unwrap_or(0.0),
        Sort::Prop | Sort::View => 0.0,
        _ => map.json()[sort.table()]
            .as_object()
            .and_then(|it| it.get_index_of(*name))
            .map_or(f64::MAX, |it| it as f64),
    };
    entries.sort_by(|one, other| one.0.cmp(&other.0).then(rank(one).total_cmp(&rank(other))));
    let mut namers = Sort::ALL.map(|sort| Namer::beside(map.json()[sort.table()].members().map(|it| it.0)));
    namers[Sort::Feature as usize].taken.extend(map.document.waters.keys().map(Into::into));
    let names: IndexMap<(Sort, &str), String> =
        entries.iter().map(|&(sort, name, _)| ((sort, name), namers[sort as usize].free(name))).collect();
    let (mut groups, mut group_namer) =
        (IndexMap::<String, String>::new(), Namer::beside(map.document.group_sizes().into_keys()));
    let mut order = map.document.features.values().map(|it| it.order).fold(0.0, f64::max).floor();
    for (sort, name, mut entry) in entries {
        if let Some(old) = entry["group"].as_str().filter(|group| sort != Sort::View && is_copied(group)) {
            entry["group"] =
                groups.entry(old.into()).or_insert_with(|| group_namer.free(old)).as_str().into();
        }
        if sort == Sort::Feature {
            order += 1.0;
            entry["order"] = Json::of(&order);
            if let Some(road) =
                entry["beside"].as_str().and_then(|road| names.iter().find(|it| *it.0 == (sort, road)))
            {
                entry["beside"] = road.1.as_str().into();
            }
        }
        json[sort.table()][&names[&(sort, name)]] = entry;
    }
    let [props, regions, paths, features, views] =
        Sort::ALL.map(|sort| names.iter().filter(|it| it.0.0 == sort).map(|it| it.1.clone()).collect());
    Selection { props, regions, paths, features, views, groups: groups.into_values().collect() }
}

/// Gives a name itself, or else `name-2`, `name-3` and on, without trying the same numbers again for each.
struct Namer {
    taken: HashSet<String>,
    last: HashMap<String, usize>,
}

impl Namer {
    fn beside<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        Self { taken: names.map(Into::into).collect(), last: HashMap::new() }
    }

    fn free(&mut self, name: &str) -> String {
        let stem: String = stem(name).chars().take(90).collect();
        let (last, mut free) = (self.last.entry(stem.clone()).or_insert(1), name.to_owned());
        while !self.taken.insert(free.clone()) {
            *last += 1;
            free = format!("{stem}-{last}");
        }
        free
    }
}
