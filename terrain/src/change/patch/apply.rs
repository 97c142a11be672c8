//! Writes one side of a patch into a map, which others may have edited since.

use spawnite_protocol::{Code, Problem, Spot};

use super::{
    WriteSet,
    easing::eased_past,
    entries::{Entry, is_of_edges},
    layers,
    values::{Values, spot_keys},
};
use crate::{
    Change, Map,
    change::Written,
    document::{Affects, Channel, Grids, Key, MapFields, is_in_order, key_of, spot_order},
    grid::{Grid, Marks, UNTOUCHED},
};

/// `takes_header` puts the side's own grid and copy of the base back too.
pub fn apply(
    values: &Values,
    write_set: &WriteSet,
    map: &Map,
    takes_header: bool,
) -> Result<Change, Problem> {
    if write_set.whole || takes_header || map.obstacle().is_some() {
        return apply_on_one_grid(values, write_set, map, takes_header);
    }
    // If its entries grow or crop the map, the samples that the map has go along.
    let moved = with_edges_of(values, map)?;
    let (target, spec) = (moved.as_ref().unwrap_or(map), moved.as_ref().unwrap_or(map).grid_spec());
    let change = match values.spec != spec && values.spec.is_aligned_with(spec) {
        true if moved.is_none() => {
            eased_past(values.spec, apply_on_one_grid(&values.on(spec), &write_set.on(spec), map, false)?)?
        }
        true => apply_on_one_grid(&values.on(spec), &write_set.on(spec), target, false)?,
        false => apply_on_one_grid(values, write_set, target, false)?,
    };
    if moved.is_none() {
        return Ok(change);
    }
    // Moving an edge may have cropped off the last of a material.
    Ok(Change::between(map, &change.after().without_trailing_slots()?.with_block_normalized()?))
}

/// The map on the grid that some entries give it, if that is another one and is aligned with its own.
fn with_edges_of(values: &Values, map: &Map) -> Result<Option<Map>, Problem> {
    if !values.fields.entries.iter().any(|entry| is_of_edges(&entry.path)) {
        return Ok(None);
    }
    let mut entries = values.fields.entries.clone();
    entries.retain(|entry| is_of_edges(&entry.path) || ["cell", "heightmap"].contains(&&*entry.path[0]));
    let bare = map.with_grids(Grids::new()).with_block_described()?;
    let bare = bare.edited(|edit| Entry::write_all(&entries, &mut edit.json))?;
    let Some(grids) = map.grids_on(bare.grid_spec()).filter(|_| bare.grid_spec() != map.grid_spec()) else {
        return Ok(None);
    };
    let header = bare.document.has_block().then(|| bare.header());
    Ok(Some(bare.edited(|edit| header.iter().for_each(|header| edit.set_header(header)))?.with_grids(grids)))
}

fn apply_on_one_grid(
    values: &Values,
    write_set: &WriteSet,
    map: &Map,
    takes_header: bool,
) -> Result<Change, Problem> {
    let has_whole_layers = !write_set.whole_layers().is_empty();
    let widened = has_whole_layers.then(|| layers::widened(write_set, values, map));
    let write_set = widened.as_ref().unwrap_or(write_set);
    if write_set.has_samples()
        && !write_set.whole
        && values.spec != map.document.block_spec
        && !(takes_header && map.grids.is_empty())
    {
        let detail = format!(
            "that was done on a {}, and the edits are now on a {}: undo the resample first",
            values.spec, map.document.block_spec
        );
        return Err(Problem::new(Code::GridMismatch, detail));
    }
    let (grids, palette) = if write_set.whole {
        (values.grids.clone(), values.fields.palette.clone())
    } else {
        apply_samples(values, write_set, map)
    };
    let is_beneath_edits = |key: &Key| matches!(key.affects, Affects::Base | Affects::Grid);
    let bears_on_base = write_set
        .entries
        .iter()
        .any(|path| MapFields::KEYS.iter().any(|key| key.name == path[0] && is_beneath_edits(key)));
    let has_block = map.document.has_block();
    let bears_on_block = write_set.has_ground() || (has_block && (bears_on_base || takes_header));
    let header = match &values.fields.header {
        _ if !bears_on_block => None,
        Some(header) if takes_header => Some(header.clone()),
        // Recording a base that moved under the edits would lose their old heights for good.
        _ if map.obstacle().is_some() => None,
        _ => Some(map.header()),
    };

    let mut after = map.with_grids(grids).with_palette(&palette)?;
    after = after.edited(|edit| {
        header.iter().for_each(|header| edit.set_header(header));
        after.make_room_for_grids(edit);
        layers::write_with(values, write_set, &mut edit.json, |json| {
            Entry::write_all(&values.fields.entries, json)
        });
    })?;
    // A layer that goes may have been written in since, on another grid.
    let has_strays = after.grids.keys().filter_map(|it| it.layer()).any(|id| after.layer(id).is_none());
    if has_strays {
        after = after.with_layers(|_| {})?;
    }
    for (family, spots) in &values.fields.erased {
        let is_written = |spot: &&Spot| write_set.spots.contains(&(*family, key_of((**spot).into())));
        let mut merged: Vec<Spot> =
            map.erased_spots(*family).iter().filter(|spot| !is_written(spot)).copied().collect();
        let were_in_order = is_in_order(&merged) && is_in_order(spots);
        merged.extend(spots.iter().filter(is_written));
        if were_in_order {
            merged.sort_by(spot_order);
        } else if spot_keys(&merged) == spot_keys(spots) {
            // With no one else's spots to keep, the list comes back in its old order.
            merged.clone_from(spots);
        }
        after = after.with_erased(*family, &merged)?;
    }

    if write_set.has_paint() {
        after = after.without_trailing_slots()?;
    }
    after.check_palette()?;
    if bears_on_block && (after.grids.is_empty() || after.obstacle().is_none()) {
        after = after.with_block_normalized()?;
        after.check_heights(write_set.heights().flat_map(|(_, marks)| marks.tiles.indices()))?;
    }
    if write_set.whole || has_strays || after.document.block_spec != map.document.block_spec {
        return Ok(Change::between(map, &after));
    }
    let written: Written = write_set.grids().map(|(channel, marks)| (channel, marks.clone())).collect();
    Ok(Change::new(map.clone(), after, written))
}

/// The map's grids with the side's samples in them, and the palette that they then need.
fn apply_samples(values: &Values, write_set: &WriteSet, map: &Map) -> (Grids, Vec<String>) {
    let mut grids = map.grids.clone();
    let write = |grids: &mut Grids, channel: Channel, marks: &Marks, source: Option<&Grid>| {
        let blank = Grid::new(channel.lattice(values.spec).size);
        if source.is_some() || grids.contains_key(&channel) {
            let grid = grids.entry(channel).or_insert_with(|| blank.clone());
            grid.copy_from(source.unwrap_or(&blank), marks);
            grid.prune(marks);
        }
    };
    for (channel, marks) in write_set.grids() {
        write(&mut grids, channel, marks, values.grids.get(&channel).filter(|_| !channel.is_indexed()));
    }
    let mut palette = map.document.terrain.palette.to_vec();
    if write_set.has_paint() {
        let kept = map.slot_use.after(&map.grids, &grids);
        let mut taken: Vec<bool> = (0..palette.len()).map(|slot| kept.is_used(slot)).collect();
        // If the cells that stay agree with the side's palette, that comes back as it was.
        if (0..palette.len()).all(|slot| !taken[slot] || values.fields.palette.get(slot) == palette.get(slot))
        {
            palette.clone_from(&values.fields.palette);
            taken.resize(palette.len(), false);
        }
        let mut slots = vec![UNTOUCHED; values.fields.palette.len()];
        for (channel, marks) in write_set.grids().filter(|(channel, _)| channel.is_indexed()) {
            let Some(source) = values.grids.get(&channel) else { continue };
            let mut renumbered = Grid::new(source.size());
            for (column, row, old) in marks
                .samples()
                .filter_map(|(column, row)| Some((column, row, source.get(column, row)? as usize)))
            {
                if slots[old] == UNTOUCHED {
                    slots[old] = slot_for(&values.fields.palette[old], old, &mut palette, &mut taken);
                }
                renumbered.set(column, row, Some(slots[old]));
            }
            write(&mut grids, channel, marks, Some(&renumbered));
        }
    }
    grids.retain(|_, grid| !grid.tiles.is_empty());
    (grids, palette)
}

/// The slot that it had, else another of its name, else the first that is free, else a new one.
fn slot_for(name: &String, old: usize, palette: &mut Vec<String>, taken: &mut Vec<bool>) -> i32 {
    let own = (palette.get(old) == Some(name))
        .then_some(old)
        .or_else(|| palette.iter().position(|held| held == name));
    let slot = own.or_else(|| taken.iter().position(|taken| !taken)).unwrap_or(palette.len());
    palette.resize(palette.len().max(slot + 1), String::new());
    taken.resize(palette.len(), false);
    (palette[slot], taken[slot]) = (name.clone(), true);
    slot as i32
}
