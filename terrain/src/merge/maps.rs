//! The merge of a map: its fields, then its grids, then whether the two stand together.

use serde_json::{Value, json};
use spawnite_protocol::{Problem, Revision, edit::EditRequest, json::Object};

use super::{
    ConflictKind, Remarks, Side, Sides, Version, base, edges, entries, layers, props, samples,
    stacked_heights, stand_ins, words,
};
use crate::{
    Change, Engine, Map, MapFile,
    document::{Channel, HOLE, Role, TerrainBlock},
    geometry::Position,
    grid::Grid,
    json::Json,
};

pub fn merge(name: &str, versions: Sides<&[u8]>, keep: Side) -> Result<(Vec<u8>, Remarks), Problem> {
    let mut earlier: Option<Map> = None;
    let files = versions.try_map(|side, bytes| {
        if side == Side::Ancestor && bytes.is_empty() {
            return Ok(None);
        }
        let file = stand_ins::load(name, bytes, earlier.as_ref())?;
        earlier = Some(file.map().clone());
        Ok(Some(file))
    })?;
    let files = files.as_ref().map(Option::as_ref);
    let all = || [files.ancestor, files.ours, files.theirs].into_iter().flatten();
    let (file, remarks) = match (all().any(|it| it.regions().is_some()), needs_regions(files)) {
        (false, _) => merge_files(files, files.map(|it| it.map(MapFile::map)), keep)?,
        (true, Some(reason)) => {
            let reason = format!(
                "{reason}, so the map must be merged together with its region files: run `spawnited git resolve`"
            );
            return Ok((versions.take(keep).to_vec(), Remarks::whole(reason)));
        }
        (true, None) => {
            let has_block = all().any(|it| it.map().document.has_block());
            let middle =
                files.ours.map(|it| it.map().document.block_spec.extent().centre()).unwrap_or_default();
            let maps = files.map(|it| {
                it.map(|it| if has_block { with_a_sample(it.map(), middle) } else { it.map().clone() })
            });
            merge_files(files, maps.as_ref().map(Option::as_ref), keep)?
        }
    };
    Ok((file.map(|file| file.pieces().concat()).unwrap_or_default(), remarks))
}

pub fn merge_whole(name: &str, versions: Sides<Version>, keep: Side) -> Result<(MapFile, Remarks), Problem> {
    let ours =
        stand_ins::load_whole(name, versions.ours, None).map_err(|problem| problem.within(Side::Ours))?;
    let files = versions.try_map(|side, version| match side {
        Side::Ours => Ok(Some(ours.clone())),
        Side::Ancestor if version.main.is_empty() => Ok(None),
        _ => stand_ins::load_whole(name, version, Some(&ours)).map(Some),
    })?;
    let files = files.as_ref().map(Option::as_ref);
    let (file, remarks) = merge_files(files, files.map(|it| it.map(MapFile::map)), keep)?;
    let file = file.unwrap_or_else(|| ours.clone());
    let is_whole = remarks.conflicts.iter().any(|it| it.kind == ConflictKind::Whole);
    let storage = files.map(|it| it.is_some_and(|it| it.regions().is_some())).agreed().filter(|_| !is_whole);
    let file = match (storage, file.regions().is_some()) {
        (Some(true), false) => file.in_regions()?,
        (Some(false), true) => file.in_one_file(files.theirs.is_some_and(MapFile::is_kept_whole))?,
        _ => file,
    };
    Ok((file, remarks))
}

/// Why the own files of maps with region files cannot be merged alone.
fn needs_regions(files: Sides<Option<&MapFile>>) -> Option<&'static str> {
    let has_layer = |file: Option<&MapFile>, id| file.is_some_and(|file| file.map().layer(id).is_some());
    let mut ids = files.ours?.map().layer_ids().flatten();
    if [files.ancestor, files.ours, files.theirs].into_iter().flatten().any(|it| it.regions().is_none()) {
        Some("a side has moved the grids to or from region files")
    } else {
        ids.any(|id| has_layer(files.theirs, id) && !has_layer(files.ancestor, id))
            .then_some("both sides added a layer of one name")
    }
}

/// A block with no edits is dropped, so one sample stands for those in the region files.
fn with_a_sample(map: &Map, at: Position) -> Map {
    let cells = map.document.block_spec.cells();
    let (mut grid, (column, row)) = (Grid::new(cells.size), cells.nearest(at));
    grid.set(column, row, Some(HOLE));
    map.with_grids([(Channel::Holes, grid)].into_iter().collect())
}

/// None if the ancestor is to be kept, and there is none.
fn merge_files(
    files: Sides<Option<&MapFile>>,
    maps: Sides<Option<&Map>>,
    keep: Side,
) -> Result<(Option<MapFile>, Remarks), Problem> {
    let (Some(our_file), Sides { ancestor, ours: Some(ours), theirs: Some(theirs) }) = (files.ours, maps)
    else {
        return Err(Problem::invalid("a side of the merge is missing"));
    };
    let revisions = [files.ancestor, files.ours, files.theirs].map(|file| file?.revision());
    let revision = revisions.into_iter().flatten().max().unwrap_or(Revision(0)).next();

    let mut remarks = Remarks::default();
    let aligned = ancestor.and_then(|ancestor| edges::align(Sides { ancestor, ours, theirs }));
    let merged = aligned.transpose().and_then(|aligned| {
        let (ancestor, ours, theirs) = match &aligned {
            Some(maps) => (Some(&maps.ancestor), &maps.ours, &maps.theirs),
            None => (ancestor, ours, theirs),
        };
        same_grid(ours, theirs)?;
        merge_maps(ancestor, ours, theirs, keep, &mut remarks)
            .map_err(|problem| words::invalid_together(&problem))?
    });
    Ok(match (merged, files.take(keep)) {
        (Ok(map), _) => (Some(our_file.rewritten(&map, revision)?), remarks),
        (Err(reason), kept) => {
            (kept.map(|it| it.rewritten(it.map(), revision)).transpose()?, Remarks::whole(reason))
        }
    })
}

fn same_grid(ours: &Map, theirs: &Map) -> Result<(), String> {
    let specs =
        [(ours.grid_spec(), theirs.grid_spec()), (ours.document.block_spec, theirs.document.block_spec)];
    specs.iter().find(|(ours, theirs)| ours != theirs).map_or(Ok(()), |(ours, theirs)| {
        Err(format!("the grids differ: ours is on a {ours}, and theirs on a {theirs}"))
    })
}

/// The outer error is a merged map that would not load; the inner, one that would be wrong.
fn merge_maps(
    ancestor: Option<&Map>,
    ours: &Map,
    theirs: &Map,
    keep: Side,
    remarks: &mut Remarks,
) -> Result<Result<Map, String>, Problem> {
    let on_grid = ancestor_on_grid_of(ancestor, ours)?;
    if on_grid.document.block_spec != ours.document.block_spec {
        return Ok(Err("both sides changed the grid, and have edits that are yet to be resampled".into()));
    }
    let mut aligned = Sides {
        ancestor: on_grid,
        ours: ours.with_block_described()?,
        theirs: theirs.with_block_described()?,
    };
    layers::align(&mut aligned, keep, remarks)?;
    let maps = aligned.as_ref();
    let is_unsettled = base::is_unsettled(maps);

    let mut json = Sides { ancestor, ours: Some(ours), theirs: Some(theirs) }.map(own_fields);
    remarks.notes.extend(props::rename_collisions(&mut json));
    layers::take_entries(maps, &mut json);
    let mut json = entries::merge(json.as_ref(), keep, remarks);
    remarks.notes.extend(layers::part_names(&mut json, maps.ours));
    let (grids, palette) = samples::merge(maps, keep, remarks);
    if let Some(fields) = json.as_object_mut() {
        restore_bookkeeping(fields, maps, is_unsettled);
    }
    let fields = Map::read(Json::from(&json), &stand_ins::shared_by([ours, theirs])?, Some(ours))?;
    let mut merged = ours.with(&fields, grids).with_palette(&palette)?.without_trailing_slots()?;
    if !is_unsettled || merged.obstacle().is_none() {
        merged = merged.with_block_normalized()?;
    }

    if let Some(reason) = base::moved_under_edits(maps, &merged) {
        return Ok(Err(reason));
    }
    merged.check_palette()?;
    if merged.obstacle().is_none() {
        merged.check_heights(merged.grid_spec().points().whole().tiles())?;
    }
    merged.check_layers(ours)?;
    let stacked = stacked_heights([Change::between(maps.ancestor, maps.ours)], maps.theirs, &merged);
    remarks.notes.extend(stacked.into_iter().map(|notice| notice.message));
    // A side that was over the limit already is for check to report.
    let was_within = [ours, theirs].iter().all(|map| map.too_many_materials().is_none());
    merged.too_many_materials().filter(|_| was_within).map_or(Ok(Ok(merged)), Err)
}

/// The ancestor's samples where the sides' lie: none if there is no ancestor, and resampled if both
/// sides moved to one new grid.
fn ancestor_on_grid_of(ancestor: Option<&Map>, ours: &Map) -> Result<Map, Problem> {
    let Some(ancestor) = ancestor else {
        let blank = ours.with_grids(Default::default());
        return Ok(if blank.document.layers.is_empty() {
            blank
        } else {
            blank.with_layers(|edit| edit.retain(TerrainBlock::layers(), |_| false))?
        });
    };
    let (ancestor, spec) = (ancestor.with_block_described()?, ours.document.block_spec);
    if ancestor.document.block_spec == spec || ours.grid_spec() != spec {
        return Ok(ancestor);
    }
    let resized = ancestor.edited(|edit| edit.set_grid(spec))?;
    let resample = EditRequest::read(Object::from_iter([("tool".to_owned(), json!("resample"))]))?;
    Ok(crate::run(&resized, &resample.edits, Engine::default())?.change.after().clone())
}

/// What a person or a tool set, without the block's bookkeeping.
pub fn own_fields(map: Option<&Map>) -> Value {
    let mut json = map.map_or_else(|| json!({}), Map::fields);
    if let Some(Value::Object(block)) = json.get_mut("terrain") {
        block.retain(|key, _| !is_bookkeeping(key));
    }
    json
}

/// Puts back ours' bookkeeping, so that its text stays wherever it still holds.
fn restore_bookkeeping(fields: &mut Object, maps: Sides<&Map>, is_unsettled: bool) {
    let merged = fields.get("terrain").and_then(Value::as_object).cloned();
    let ours = maps.ours.json()["terrain"].members();
    let mut block: Object = ours
        .filter(|(key, _)| is_bookkeeping(key))
        .map(|(key, value)| (key.into(), value.to_value()))
        .collect();
    if is_unsettled {
        block.extend(grid_keys(maps.ours));
        block.extend(base::record(maps).map(|record| ("base".to_owned(), record)));
    }
    if merged.is_some() || !block.is_empty() {
        block.extend(merged.unwrap_or_default());
        fields.insert("terrain".into(), block.into());
    }
}

fn is_bookkeeping(key: &str) -> bool {
    Role::at(&["terrain", key]).is_bookkeeping()
}

fn grid_keys(map: &Map) -> impl Iterator<Item = (String, Value)> {
    let spec = map.document.block_spec;
    let keys = [("size", json!(spec.size())), ("center", json!(spec.center())), ("cell", json!(spec.cell()))];
    keys.into_iter().filter(|(_, value)| !value.is_null()).map(|(key, value)| (key.into(), value))
}
