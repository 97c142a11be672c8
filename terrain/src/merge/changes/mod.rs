//! What changed between two versions of a file, in sentences.

mod ground;

use serde_json::Value;
use spawnite_protocol::{
    Problem,
    edit::Changed,
    map_file::Family,
    wording::{count, list, quoted},
};

use super::{FileKind, Version, comments, erased, maps::own_fields, regions, stand_ins, words};
use crate::{
    Change, Map, MapFile,
    document::{
        Role,
        diff::{Step, is_reordered, steps, summarise, value_steps},
    },
    file::regions::Index,
    geometry::Extent,
    json::Json,
    text::PlainFile,
    tools::with_edges_moved,
};

/// The changes to one file, whose `name` is its path from the maps' folder. None is a file that is
/// not there. It is empty if the two differ only in layout, revision or the palette's numbering.
pub fn changes(name: &str, before: Option<&[u8]>, after: Option<&[u8]>) -> Result<Vec<String>, Problem> {
    let mut listed = match FileKind::of(name) {
        FileKind::Region => regions::as_maps(name, [before, after])?
            .map(|[old, new]| ground::changes(&old, &new))
            .unwrap_or_default(),
        FileKind::Index => {
            let read = |bytes: Option<&[u8]>| bytes.map_or(Ok(Index::default()), |it| Index::parse(name, it));
            let [before, after] = [read(before)?.ids, read(after)?.ids];
            let ways = [
                ("listed", after.difference(&before).count()),
                ("took out", before.difference(&after).count()),
            ];
            let ways = ways.iter().filter(|it| it.1 > 0);
            return Ok(ways.map(|(verb, regions)| format!("{verb} {}", count(*regions, "region"))).collect());
        }
        FileKind::Materials => {
            let read =
                |bytes: Option<&[u8]>| PlainFile::parse(name, bytes.unwrap_or(b"{}")).map(|it| it.json);
            fields(read(before)?, read(after)?)
        }
        FileKind::Map => {
            let before = before.map(|bytes| stand_ins::load(name, bytes, None)).transpose()?;
            let after = after
                .map(|bytes| stand_ins::load(name, bytes, before.as_ref().map(MapFile::map)))
                .transpose()?;
            // Rows that moved to region files were not reset.
            let has_regions = before.iter().chain(&after).any(|file| file.regions().is_some());
            let map = |file: &MapFile| {
                if has_regions { file.map().with_grids(Default::default()) } else { file.map().clone() }
            };
            let listed = maps(before.as_ref().map(map).as_ref(), after.as_ref().map(map).as_ref());
            storage(before.as_ref(), after.as_ref()).into_iter().chain(listed).collect()
        }
    };
    listed.extend(changed_comments(before, after));
    Ok(listed)
}

/// The changes to a map together with its region files. The earlier version's source says which of those are the same.
pub fn changes_to_whole(
    name: &str,
    before: Option<Version>,
    after: Option<Version>,
) -> Result<Vec<String>, Problem> {
    let new = after.map(|version| stand_ins::load_whole(name, version, None)).transpose()?;
    let old = before.map(|version| stand_ins::load_whole(name, version, new.as_ref())).transpose()?;
    let listed = maps(old.as_ref().map(MapFile::map), new.as_ref().map(MapFile::map));
    let comments = changed_comments(before.map(|it| it.main), after.map(|it| it.main));
    Ok(storage(old.as_ref(), new.as_ref()).into_iter().chain(listed).chain(comments).collect())
}

/// A change that no tool made, in one line: its entries, and then its ground.
pub fn in_brief(change: &Change) -> String {
    let mut steps = steps(change.before().json(), change.after().json());
    steps.retain(|step| !matches!(step.path(), ["revision" | "terrain"] | ["terrain", _, ..] if !step.path().starts_with(&["terrain", "layers"])));
    let Changed { points, cells, instances, bounds } = change.changed();
    let counts = [(points, "point"), (cells, "cell"), (instances, "scattered instance")];
    let counts: Vec<String> =
        counts.iter().filter(|it| it.0 > 0).map(|&(amount, noun)| count(amount, noun)).collect();
    let near = bounds.map(|[one, other]| {
        format!(" near {}", Extent::at(one.into()).including(other.into()).centre().spot())
    });
    let ground =
        (!counts.is_empty()).then(|| format!("changed {}{}", list(&counts, "and"), near.unwrap_or_default()));
    Some(summarise(&steps))
        .filter(|it| !it.is_empty())
        .into_iter()
        .chain(ground)
        .collect::<Vec<_>>()
        .join("; ")
}

fn storage(before: Option<&MapFile>, after: Option<&MapFile>) -> Option<String> {
    let [was, is] = [before?, after?].map(|file| file.regions().is_some());
    (was != is).then(|| {
        if is { "moved the grids to region files" } else { "moved the grids into the map's own file" }.into()
    })
}

fn changed_comments(before: Option<&[u8]>, after: Option<&[u8]>) -> Vec<String> {
    let Some((before, after)) = before.zip(after) else { return Vec::new() };
    let only_in = |(verb, own, other): (&'static str, _, _)| {
        comments::only_in(own, &[other])
            .into_iter()
            .map(move |comment| format!("{verb} the comment {}", quoted(&comment)))
    };
    [("added", after, before), ("removed", before, after)].into_iter().flat_map(only_in).collect()
}

fn maps(before: Option<&Map>, after: Option<&Map>) -> Vec<String> {
    let Some(after) = after else {
        return before.iter().map(|map| format!("removed the whole {}", map.grid_spec())).collect();
    };
    let [old, new] = [before, Some(after)].map(own_fields);
    let blank = after.with_grids(Default::default());
    let mut listed = Vec::from_iter(before.is_none().then(|| format!("added a new {}", after.grid_spec())));
    // What only follows from moving an edge is left out.
    let (spec, before) = (after.grid_spec(), before.unwrap_or(&blank));
    let is_aligned = before.grid_spec().is_aligned_with(spec) && after.obstacle().is_none();
    let moved = is_aligned.then(|| with_edges_moved(before, spec).ok()).flatten();
    let erased: Vec<String> =
        Family::ALL.into_iter().flat_map(|family| erased_spots(family, &old, &new)).collect();
    listed.extend(fields(old, new));
    listed.extend(ground::changes(moved.as_ref().map_or(before, |(moved, _)| moved), after));
    listed.extend(erased);
    listed
}

fn erased_spots(family: Family, before: &Value, after: &Value) -> Vec<String> {
    let [before, after] =
        [before, after].map(|json| erased::spots(json["terrain"]["erased"].get(family.name())));
    let ways = [("erased", &after, &before), ("brought back", &before, &after)];
    let listed = ways.into_iter().filter_map(|(verb, own, other)| {
        let spots: Vec<&Value> =
            own.iter().filter(|(key, _)| !other.contains_key(*key)).map(|it| *it.1).collect();
        let instances = count(spots.len(), &format!("{} instance", family.name()));
        let shown = words::value(&spots.iter().copied().cloned().collect());
        (!spots.is_empty()).then(|| format!("{verb} {instances}, at {shown}"))
    });
    listed.collect()
}

fn fields(before: Value, after: Value) -> Vec<String> {
    let declared = Role::declared();
    let [before, after] = [before, after].map(|json| {
        let mut json = Json::from(&json);
        for (path, key) in &declared {
            match key.role {
                // Spots and samples are listed on their own.
                Role::Collection { of: Role::Spots, .. } | Role::Grids => json.remove_at(path),
                // The first entry of a collection is listed as an entry.
                role if role.is_container() => drop(json.make_at(path).make_object()),
                _ => {}
            }
        }
        json
    });
    let (key, value) = (words::key, |json: &Json| words::value(&json.to_value()));
    let describe = |step: &Step| match step {
        Step::Add { path, value: new, .. } => format!("added {}: {}", key(path), value(new)),
        Step::Replace { path, old, value: new } => {
            format!("changed {} from {} to {}", key(path), value(old), value(new))
        }
        Step::Remove { path } => format!("removed {}", key(path)),
    };
    let reordered = declared.iter().filter(|(path, key)| {
        key.role.is_ordered()
            && before.at(path).zip(after.at(path)).is_some_and(|(old, new)| is_reordered(old, new))
    });
    let reordered = reordered.map(|(path, _)| format!("put {} in another order", key(path)));
    value_steps(&before, &after).iter().map(describe).chain(reordered).collect()
}
