//! A region's file. docs/reference/map-file.md has the format.

use std::collections::{BTreeMap, HashMap};

use indexmap::IndexMap;
use jsonc_parser::{ast, common::Ranged};
use serde::Deserialize;
use serde_json::json;
use spawnite_protocol::{Problem, Spot, json, wording::quoted};

use super::{
    super::{
        hollow::Hollow,
        rows::{RowFault, RowFormat, RowReader},
    },
    Tag,
    id::SIDE,
    region::{Region, SIZE},
};
use crate::{
    document::Channel,
    geometry::Position,
    grid::{Grid, TILE, TileIndex, UNTOUCHED},
    text::syntax::{self, ParseError},
    units::json_number,
};

const RESTORE: &str = "restore the file from git";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Heading {
    corner: Spot,
    cell: f64,
    base: Option<String>,
    #[serde(default)]
    palette: IndexMap<String, usize>,
}

impl Region {
    pub fn text(&self) -> Vec<u8> {
        let corner = self.corner.spot();
        let [x, z, cell] = [corner.x, corner.z, self.cell].map(json_number);
        let mut head = format!("{{\n  \"corner\": [{x}, {z}],\n  \"cell\": {cell}");
        head.extend(self.base.map(|base| format!(",\n  \"base\": \"{base:016x}\"")));
        // The counts make any two sides that painted here change this line, so a merge by lines cannot mix palettes.
        let palette =
            Vec::from_iter(self.palette.iter().map(|(name, count)| format!("{}: {count}", json!(name))));
        head.extend((!palette.is_empty()).then(|| format!(",\n  \"palette\": {{ {} }}", palette.join(", "))));
        let mut text = head.into_bytes();
        let keys = row_keys(self.corner, self.cell);
        let tag = self.tag.map(|tag| format!(" {tag}")).unwrap_or_default();
        for (channel, grid) in &self.grids {
            text.extend(format!(",\n  {}: {{", json!(channel.pointer())).bytes());
            for (row, key) in keys.iter().enumerate() {
                let comma = if row == 0 { "" } else { "," };
                [comma, "\n    \"", key, &tag, "\": \""]
                    .iter()
                    .for_each(|part| text.extend_from_slice(part.as_bytes()));
                RowFormat::with_runs(*channel).write(grid, row, 0..SIDE, &mut text);
                text.push(b'"');
            }
            text.extend_from_slice(b"\n  }");
        }
        text.extend_from_slice(b"\n}\n");
        text
    }

    /// `name` is for messages.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let text = syntax::decode(name, bytes)?.content;
        // Whatever is odd is left to a plain reading, which has the file's own places to blame.
        read(&Hollow::of(&text))
            .or_else(|_| read(&Hollow::uncut(&text)))
            .map_err(|error| error.into_problem(name, text.as_bytes()))
    }
}

/// Each row's is its first point. With the map's tag, no two regions have a line in common, and git neither takes one file for
/// another that was renamed, nor merges the rows of one into another.
fn row_keys(corner: Position, cell: f64) -> Vec<String> {
    let x = json_number(corner.spot().x).to_string();
    let z = |row: usize| (corner + Position { x: 0.0, z: row as f64 * cell * 1000.0 }).rounded().spot().z;
    (0..SIDE).map(|row| format!("{x},{}", json_number(z(row)))).collect()
}

fn read(hollow: &Hollow) -> Result<Region, ParseError> {
    let mut root = syntax::parse(&hollow.text)?;
    let (lists, own) = root.properties.drain(..).partition(|it| it.name.as_str().starts_with('/'));
    let lists: Vec<ast::ObjectProp> = lists;
    root.properties = own;
    let heading: Heading = json::read(&syntax::to_json(&root, &hollow.text)?).map_err(|invalid| {
        ParseError::new(syntax::locate(&root, &invalid.path), format!("{}, or {RESTORE}", invalid.sentence))
    })?;
    let invalid = |key: &str| {
        ParseError::new(
            syntax::locate(&root, &[key.into()]),
            format!("{key} is not as it was written: {RESTORE}"),
        )
    };
    let base =
        heading.base.map(|base| u64::from_str_radix(&base, 16).map_err(|_| invalid("base"))).transpose()?;
    let mut names = Vec::from_iter(heading.palette.into_keys());
    names.sort();

    let corner = Position::from(heading.corner).rounded();
    let (mut grids, keys) = (BTreeMap::new(), row_keys(corner, heading.cell));
    for list in &lists {
        let key = list.name.as_str();
        let channel =
            Channel::at_pointer(key).filter(|channel| !grids.contains_key(channel)).ok_or_else(|| {
                ParseError::new(
                    list.start(),
                    format!("{} names no grid, or one twice: {RESTORE}", quoted(key)),
                )
            })?;
        grids.insert(channel, read_grid(list, &keys, RowReader::new(channel, names.len()), hollow)?);
    }
    grids.retain(|_, grid: &mut Grid| !grid.tiles.is_empty());
    let first_row = lists.first().and_then(|list| list.value.as_object()?.properties.first());
    let tag = first_row.and_then(|row| Tag::split(row.name.as_str()).1);
    Ok(Region { corner, cell: heading.cell, base, tag, palette: Vec::new(), grids }.painted_with(&names))
}

fn read_grid(
    list: &ast::ObjectProp,
    keys: &[String],
    reader: RowReader,
    hollow: &Hollow,
) -> Result<Grid, ParseError> {
    let key = list.name.as_str();
    let rows = list.value.as_object().map(|it| &it.properties).filter(|rows| rows.len() == SIDE);
    let rows = rows.ok_or_else(|| {
        ParseError::new(list.start(), format!("{key} must be an object of {SIDE} rows: {RESTORE}"))
    })?;
    let rows: HashMap<&str, &ast::Value> =
        rows.iter().map(|it| (Tag::split(it.name.as_str()).0, &it.value)).collect();
    let (mut grid, mut samples) = (Grid::new(SIZE), [UNTOUCHED; SIDE]);
    for (row, name) in keys.iter().enumerate() {
        let node = rows.get(name.as_str()).ok_or_else(|| {
            ParseError::new(list.start(), format!("{key} lacks the row \"{name}\": {RESTORE}"))
        })?;
        let fault = |at: usize, what: String| {
            ParseError::new(node.start() + at, format!("row \"{name}\" of {key} {what}"))
        };
        let string = node
            .as_string_lit()
            .ok_or_else(|| fault(0, "must be one string of values between spaces".into()))?;
        let text = hollow.taken_from(node.start()..node.end()).unwrap_or(&string.value);
        reader.read(text, &mut samples).map_err(|wrong| match wrong {
            RowFault::Length(count) => fault(0, format!("has {count} values, and needs {SIDE}: {RESTORE}")),
            RowFault::Value(at, what) => fault(1 + at, what),
        })?;
        for (column, part) in samples.chunks(TILE).enumerate() {
            if part.iter().any(|&sample| sample != UNTOUCHED) {
                grid.tiles.tile_mut(TileIndex { row: row / TILE, column }).0[row % TILE]
                    .copy_from_slice(part);
            }
        }
    }
    Ok(grid)
}
