//! Reads a map's file into the map, and into the text that a later write starts from.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use bytes::Bytes;
use jsonc_parser::{ast, common::Ranged};
use rayon::prelude::*;
use spawnite_protocol::{Revision, json::ValidationError, limits};

use super::{
    GridText, LAST_REVISION, MapFile, RegionList, Skeleton,
    hollow::Hollow,
    rows::{RowFault, RowReader},
    skeleton::channels_of,
    storage,
};
use crate::{
    Library, Map,
    document::{Channel, Document},
    grid::{Grid, TILE, UNTOUCHED},
    json::Json,
    map::in_usual_order,
    text::syntax::{self, ParseError},
};

/// `bytes` are those of `text`, which the rows share until they are edited.
pub fn load(
    bytes: &Bytes,
    text: &str,
    library: &Arc<Library>,
    earlier: Option<&Map>,
) -> Result<MapFile, ParseError> {
    let hollow = Hollow::of(text);
    // Whatever is odd is left to a plain reading, which then has the file's own places to blame.
    if hollow.cut_count() > 0
        && let Ok(file) = read(bytes, &hollow, library, earlier)
    {
        return Ok(file);
    }
    read(bytes, &Hollow::uncut(text), library, earlier)
}

fn read(
    bytes: &Bytes,
    hollow: &Hollow,
    library: &Arc<Library>,
    earlier: Option<&Map>,
) -> Result<MapFile, ParseError> {
    let text = &*hollow.text;
    let mut root = syntax::parse(text)?;
    let lists: Vec<(Channel, ast::Array)> = channels_of(&root)
        .into_iter()
        .filter_map(|channel| Some((channel, take_list(&mut root, &channel.path())?)))
        .collect();
    let rows = lists.iter().flat_map(|(_, list)| &list.elements).filter_map(ast::Value::as_string_lit);
    if rows.filter_map(|row| hollow.taken_from(row.start()..row.end())).count() != hollow.cut_count() {
        return Err(ParseError::new(0, "a string that is no row was taken for one"));
    }
    let invalid =
        |invalid: ValidationError| ParseError::new(syntax::locate(&root, &invalid.path), invalid.sentence);

    let mut json = syntax::to_json(&root, text)?;
    let revision = json.as_object_mut().and_then(|fields| fields.shift_remove("revision"));
    let revision = revision.map(|stored| stored.as_u64().filter(|&revision| revision <= LAST_REVISION));
    let revision = revision.map(|revision| {
        let sentence =
            format!("revision must be a whole number from 0 to {LAST_REVISION}: mend it, or leave it out");
        revision.map(Revision).ok_or_else(|| invalid(ValidationError::invalid(&["revision"], sentence)))
    });
    let region_files = json[storage::KEY].as_bool();
    json.as_object_mut().filter(|_| region_files.is_some()).map(|fields| fields.shift_remove(storage::KEY));
    if let Some((channel, list)) = lists.first().filter(|_| region_files == Some(true)) {
        let (name, key) = (channel.path().join("."), storage::KEY);
        let sentence = format!(
            "{key} is true, but {name} has rows here: remove {key} to use these rows, or remove the rows to use the region files"
        );
        return Err(ParseError::new(list.start(), sentence));
    }
    let mut json = Json::from(&json);
    lists.iter().for_each(|(channel, _)| json.remove_at(&channel.path()));
    let bare = Map::read(json, library, earlier).map_err(invalid)?;

    let grids = lists
        .iter()
        .map(|(channel, list)| Ok((*channel, read_grid(&bare.document, *channel, list, hollow)?)));
    let grids = grids.collect::<Result<_, ParseError>>()?;
    let map = bare.with_grids(grids);
    check_heights(&map, &lists)?;
    map.check_palette().map_err(invalid)?;

    let inside = |list: &ast::Array| list.start() + 1..list.end() - 1;
    let cut = |(channel, list): &(Channel, ast::Array)| {
        let placed = |range: Range<usize>| hollow.place(range.start)..hollow.place(range.end);
        let rows: Vec<Range<usize>> =
            list.elements.iter().map(|row| placed(row.start()..row.end())).collect();
        (*channel, GridText::cut(bytes, placed(inside(list)), &rows))
    };
    let texts: BTreeMap<Channel, GridText> = lists.iter().map(cut).collect();
    let skeleton = Skeleton::new(&without(text, lists.iter().map(|(_, list)| inside(list)).collect()))?;
    let regions = (region_files == Some(true)).then(|| {
        (RegionList::empty(map.document.block_spec, Default::default()), in_usual_order(map.json().clone()))
    });
    Ok(MapFile {
        map,
        revision: revision.transpose()?,
        mark: Vec::new(),
        utf16: None,
        skeleton,
        texts,
        tag: Default::default(),
        region_files,
        regions,
    })
}

/// Takes a grid's rows out of the tree, and leaves an empty list there.
fn take_list<'text>(root: &mut ast::Object<'text>, path: &[&str]) -> Option<ast::Array<'text>> {
    let (key, rest) = path.split_first()?;
    match &mut root.properties.iter_mut().find(|property| property.name.as_str() == *key)?.value {
        ast::Value::Object(owner) => take_list(owner, rest),
        ast::Value::Array(list) if rest.is_empty() => {
            Some(ast::Array { range: list.range, elements: std::mem::take(&mut list.elements) })
        }
        _ => None,
    }
}

fn read_grid(
    document: &Document,
    channel: Channel,
    list: &ast::Array,
    hollow: &Hollow,
) -> Result<Grid, ParseError> {
    let (spec, name) = (document.block_spec, channel.path().join("."));
    let size = channel.lattice(spec).size;
    let invalid = |at, what: String, needed: usize| {
        let fix = "If the map's size or cell changed, leave terrain.size and terrain.cell as they were and \
            resample the edits; otherwise restore the rows from git";
        ParseError::new(at, format!("{what}, and a {spec} needs {needed}. {fix}"))
    };
    if list.elements.len() != size.rows {
        return Err(invalid(list.start(), format!("{name} has {} rows", list.elements.len()), size.rows));
    }
    let reader = RowReader::new(channel, document.terrain.palette.len());
    let mut grid = Grid::new(size);
    let bands =
        grid.tiles.bands_mut(0..size.in_tiles().rows).par_iter_mut().zip(list.elements.par_chunks(TILE));
    let fault = bands.enumerate().find_map_first(|(number, (band, rows))| {
        let mut samples = vec![UNTOUCHED; size.columns];
        rows.iter().enumerate().find_map(|(line, node)| {
            let row = format_args!("row {} of {name}", number * TILE + line);
            let Some(string) = node.as_string_lit() else {
                return Some(ParseError::new(
                    node.start(),
                    format!("{row} must be one string of values between spaces"),
                ));
            };
            match reader
                .read(hollow.taken_from(node.start()..node.end()).unwrap_or(&string.value), &mut samples)
            {
                Err(RowFault::Length(count)) => {
                    return Some(invalid(node.start(), format!("{row} has {count} values"), size.columns));
                }
                Err(RowFault::Value(at, what)) => {
                    return Some(ParseError::new(node.start() + 1 + at, format!("{row} {what}")));
                }
                Ok(()) => {}
            }
            for (column, part) in samples.chunks(TILE).enumerate() {
                if part.iter().any(|&sample| sample != UNTOUCHED) {
                    band.tile_mut(column).0[line][..part.len()].copy_from_slice(part);
                }
            }
            None
        })
    });
    fault.map_or(Ok(grid), Err)
}

fn check_heights(map: &Map, lists: &[(Channel, ast::Array)]) -> Result<(), ParseError> {
    // Over a base that moved, keep-heights can still bring the ground back within the limit.
    let tiles = map.grid_spec().points().whole().tiles().filter(|_| map.evaluator.old_base.is_none());
    let Some((point, height)) = map.height_past_limit(tiles) else { return Ok(()) };
    let moves_it = |(channel, grid): (Channel, &Grid)| {
        Some((grid.get(point.column, point.row)?.abs(), lists.iter().find(|(held, _)| *held == channel)?))
    };
    let Some((_, (channel, list))) = map.height_grids().filter_map(moves_it).max_by_key(|(far, _)| *far)
    else {
        return Ok(());
    };
    let sentence = format!(
        "row {} of {} puts column {} at {height}, past the limit of ±{} m on heights: write a smaller value",
        point.row,
        channel.path().join("."),
        point.column,
        limits::HEIGHT_METRES
    );
    Err(ParseError::new(list.elements[point.row].start(), sentence))
}

fn without(text: &str, mut holes: Vec<Range<usize>>) -> String {
    holes.sort_by_key(|hole| hole.start);
    let starts = std::iter::once(0).chain(holes.iter().map(|hole| hole.end));
    let ends = holes.iter().map(|hole| hole.start).chain([text.len()]);
    starts.zip(ends).map(|(start, end)| &text[start..end]).collect()
}
