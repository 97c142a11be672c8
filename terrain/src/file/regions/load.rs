//! Reads a folder of regions into the map whose file names it.

use std::{collections::BTreeMap, sync::Arc};

use rayon::prelude::*;
use spawnite_protocol::{
    Code, Problem, limits,
    wording::{given, list, quoted},
};

use super::{ATTRIBUTES, Entry, INDEX, Index, Region, RegionId, RegionList, Tag};
use crate::{Map, document::Grids, progress::checkpoint};

/// So many are parsed at once, which bounds the text that is held.
const AT_ONCE: usize = 16;

/// The files of a map's folder.
pub trait RegionSource: Sync {
    /// None if there is no such file.
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Problem>;

    /// True only if a file is the one that the earlier map was read from.
    fn is_unchanged(&self, _name: &str) -> bool {
        false
    }
}

fn invalid(detail: String) -> Problem {
    Problem::new(Code::FileInvalid, detail)
}

impl RegionList {
    /// `bare` has the fields alone, and `folder` is for messages. The map's palette is not checked.
    pub(in crate::file) fn load(
        (bare, own_tag): (&Map, Tag),
        folder: &str,
        source: &dyn RegionSource,
        earlier: Option<(&Self, &Map)>,
    ) -> Result<(Self, Map), Problem> {
        let spec = bare.document.block_spec;
        let index = source.read(INDEX)?.ok_or_else(|| {
            invalid(format!("{folder}/{INDEX} is missing, and lists the files that hold the map's edits: restore the folder from git"))
        })?;
        let Index { ids, tag, .. } = Index::parse(&format!("{folder}/{INDEX}"), &index)?;
        // The earlier palette keeps its numbers, so that the tiles that index it can be shared.
        let earlier = earlier.filter(|(_, old)| old.document.block_spec == spec);
        let (mut entries, mut grids, mut palette) = match earlier {
            Some((list, old)) => {
                (BTreeMap::clone(&list.entries), old.grids.clone(), old.document.terrain.palette.clone())
            }
            None => (BTreeMap::new(), Grids::new(), bare.document.terrain.palette.clone()),
        };
        for (id, _) in Vec::from_iter(entries.extract_if(.., |id, _| !ids.contains(id))) {
            let empty = Region {
                corner: id.corner(spec),
                cell: spec.cell(),
                base: None,
                tag: None,
                palette: Vec::new(),
                grids: BTreeMap::new(),
            };
            empty.paste(id.start(spec), spec, &mut grids, &mut palette);
        }

        let news = Vec::from_iter(
            ids.iter().filter(|id| !(entries.contains_key(id) && source.is_unchanged(&id.name()))),
        );
        let mut missing = Vec::new();
        for some in news.chunks(AT_ONCE) {
            checkpoint();
            let read: Vec<_> = some.par_iter().map(|&&id| (id, read(bare, folder, source, id))).collect();
            for (id, read) in read {
                match read? {
                    None => missing.push(id.name()),
                    Some((entry, _)) if entries.insert(id, entry) == Some(entry) => {}
                    Some((_, region)) => region.paste(id.start(spec), spec, &mut grids, &mut palette),
                }
            }
        }
        if !missing.is_empty() {
            let others = missing.split_off(missing.len().min(8)).len();
            missing.extend((others > 0).then(|| format!("{others} more")));
            return Err(invalid(format!(
                "{folder} lacks {}, which its {INDEX} lists: restore from git, or ask whoever edited that ground to `git add` the folder. \
                 To give those edits up, take those lines out of {INDEX}",
                list(&missing, "and")
            )));
        }
        grids.retain(|_, grid| !grid.tiles.is_empty());
        check_layers(bare, folder, &grids)?;

        let fields = bare.with_palette(&palette)?;
        let map = earlier.map_or(&fields, |(_, old)| old).with(&fields, grids);
        let map = map.edited(|edit| map.make_room_for_grids(edit))?;
        check_heights(&map, folder)?;
        Ok((Self { entries: Arc::new(entries), ..Self::empty(spec, tag.unwrap_or(own_tag)) }, map))
    }
}

impl RegionList {
    /// The files that a folder needs and lacks, or has only a ruin of. One with a git conflict is no ruin.
    pub(in crate::file) fn damaged(
        &self,
        bare: &Map,
        source: &dyn RegionSource,
    ) -> Result<Vec<String>, Problem> {
        let has_conflict = |name: &str| {
            source
                .read(name)
                .ok()
                .flatten()
                .is_some_and(|it| memchr::memmem::find(&it, b"\n<<<<<<<").is_some())
        };
        let index = source.read(INDEX)?.and_then(|bytes| Index::parse(INDEX, &bytes).ok());
        let ids = index.as_ref().map_or_else(|| self.entries.keys().copied().collect(), |it| it.ids.clone());
        let is_damaged = |id: &RegionId| !matches!(read(bare, "", source, *id), Ok(Some(_)));
        let mut names: Vec<String> = ids.into_par_iter().filter(is_damaged).map(RegionId::name).collect();
        names.extend(index.is_none().then(|| INDEX.into()));
        names.extend(source.read(ATTRIBUTES)?.is_none().then(|| ATTRIBUTES.into()));
        names.retain(|name| !has_conflict(name));
        Ok(names)
    }
}

fn read(
    bare: &Map,
    folder: &str,
    source: &dyn RegionSource,
    id: RegionId,
) -> Result<Option<(Entry, Region)>, Problem> {
    let (spec, name) = (bare.document.block_spec, format!("{folder}/{}", id.name()));
    let Some(bytes) = source.read(&id.name())? else { return Ok(None) };
    let (region, corner) = (Region::parse(&name, &bytes)?, id.corner(spec).rounded());
    if region.cell != spec.cell() || (region.corner - corner).length() > 1.5 {
        return Err(invalid(format!(
            "{name} was made for {} m cells from {}, and on a {spec} it lies at {}. If a merge brought it, undo that, \
             give both branches one grid and merge again; otherwise restore it from git",
            given(region.cell),
            region.corner.spot(),
            corner.spot(),
        )));
    }
    if region.overhangs(id.start(spec), spec) {
        return Err(invalid(format!(
            "{name} has edits beyond the edge of a {spec}. If a merge cropped the map, undo that, extend the cropped \
             branch and merge again; otherwise restore it from git"
        )));
    }
    let region = Region { corner, ..region };
    Ok(Some((Entry::of(&region), region)))
}

fn check_layers(bare: &Map, folder: &str, grids: &Grids) -> Result<(), Problem> {
    for (channel, grid) in grids {
        if let Some(id) = channel.layer().filter(|&id| bare.layer(id).is_none()) {
            let (column, row) = grid.touched().samples().next().unwrap_or_default();
            let (name, id) = (
                RegionId::holding(bare.document.block_spec, column, row).name(),
                serde_json::json!(id.as_str()),
            );
            return Err(invalid(format!(
                "{folder}/{name} has edits on the layer {}, which the map lacks, as when one branch removed it and another \
                 edited it: add {id}: {{ \"name\": {id} }} to terrain.layers in the map's file",
                quoted(id.as_str().unwrap_or_default())
            )));
        }
    }
    Ok(())
}

fn check_heights(map: &Map, folder: &str) -> Result<(), Problem> {
    // Over a base that moved, keep-heights can still bring the ground back within the limit.
    let offsets = map.offsets().filter(|_| map.evaluator.old_base.is_none());
    let tiles = offsets.into_iter().flat_map(|grid| grid.tiles.indices());
    map.height_past_limit(tiles).map_or(Ok(()), |(point, height)| {
        Err(invalid(format!(
            "{folder}/{} puts the ground at {} at {height}, past the limit of ±{} m on heights: write a smaller value",
            RegionId::holding(map.grid_spec(), point.column, point.row).name(),
            map.grid_spec().points().position(point.column, point.row).spot(),
            limits::HEIGHT_METRES
        )))
    })
}
