//! What changed between two versions of a file, in sentences.

mod ground;

use serde_json::Value;
use spawnite_protocol::{
    Problem,
    map_file::Family,
    wording::{count, quoted},
};

use super::{comments, erased, maps::own_fields, stand_ins, words};
use crate::{
    Library, Map,
    document::{
        Role,
        diff::{Step, is_reordered, value_steps},
    },
    json::Json,
    text::PlainFile,
    tools::with_edges_moved,
};

/// The changes to a map, or to materials.json if that is the file's `name`. None is a file that is
/// not there. It is empty if the two differ only in layout, revision or the palette's numbering.
pub fn changes(name: &str, before: Option<&[u8]>, after: Option<&[u8]>) -> Result<Vec<String>, Problem> {
    let mut listed = match name {
        Library::MATERIALS_FILE => {
            let read =
                |bytes: Option<&[u8]>| PlainFile::parse(name, bytes.unwrap_or(b"{}")).map(|it| it.json);
            fields(read(before)?, read(after)?)
        }
        _ => {
            let before = before.map(|bytes| stand_ins::load(name, bytes, None)).transpose()?;
            let before = before.as_ref().map(|file| file.map());
            let after = after.map(|bytes| stand_ins::load(name, bytes, before)).transpose()?;
            maps(before, after.as_ref().map(|file| file.map()))
        }
    };
    if let (Some(before), Some(after)) = (before, after) {
        for (verb, own, other) in [("added", after, before), ("removed", before, after)] {
            let comments = comments::only_in(own, &[other]);
            listed.extend(comments.iter().map(|comment| format!("{verb} the comment {}", quoted(comment))));
        }
    }
    Ok(listed)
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
    listed.extend(ground::changes(moved.as_ref().map_or(before, |(moved, _)| moved), after));
    listed.extend(Family::ALL.into_iter().flat_map(|family| erased_spots(family, &old, &new)));
    listed.extend(fields(old, new));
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
