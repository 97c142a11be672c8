//! The files of a map's folder, each merged and compared by itself, as git hands them over.

use serde_json::{Value, json};
use spawnite_protocol::Problem;

use super::{Remarks, Side, Sides, samples, stand_ins};
use crate::{
    Map,
    document::Grids,
    file::regions::{Index, Region, RegionId, SIDE},
    geometry::Position,
    json::Json,
};

/// It cannot conflict: a region is listed unless a side took it out.
pub fn merge_index(name: &str, versions: Sides<&[u8]>) -> Result<(Vec<u8>, Remarks), Problem> {
    let indices = versions.try_map(|side, bytes| match side {
        Side::Ancestor if bytes.is_empty() => Ok(Index::default()),
        _ => Index::parse(name, bytes),
    })?;
    let is_kept = |id: &&RegionId| indices.as_ref().map(|it| it.ids.contains(id)).agreed() == Some(true);
    let ids = indices.ours.ids.union(&indices.theirs.ids).filter(is_kept).copied().collect();
    let span = indices.as_ref().map(|it| it.span).agreed().unwrap_or(indices.ours.span);
    Ok((Index { ids, span, tag: indices.ours.tag }.text(), Remarks::default()))
}

pub fn merge(name: &str, versions: Sides<&[u8]>, keep: Side) -> Result<(Vec<u8>, Remarks), Problem> {
    let read = |side, bytes: &[u8]| {
        (side != Side::Ancestor || !bytes.is_empty()).then(|| Region::parse(name, bytes)).transpose()
    };
    let Sides { ancestor, ours: Some(ours), theirs: Some(theirs) } = versions.try_map(read)? else {
        return Err(Problem::invalid("a side of the merge is missing"));
    };
    let ancestor = ancestor.unwrap_or_else(|| ours.emptied());
    let regions = Sides { ancestor: &ancestor, ours: &ours, theirs: &theirs };
    let whole = |reason: &str| Ok((versions.take(keep).to_vec(), Remarks::whole(reason.into())));
    if [&ancestor, &theirs].iter().any(|other| (other.corner, other.cell) != (ours.corner, ours.cell)) {
        return whole(
            "a side changed the map's cell or moved its points, or git has taken one region for another",
        );
    }
    if [&ancestor, &theirs].iter().any(|other| other.tag.zip(ours.tag).is_some_and(|(one, own)| one != own)) {
        return whole(
            "git has taken one map's region for another's, or a side has made the region files afresh",
        );
    }
    let maps = regions.try_map(|_, region| as_map(region))?;
    let has_moved_heights = |side: &Region| {
        let heights = |region: &Region| {
            Vec::from_iter(
                region.grids.iter().filter(|(it, _)| it.is_on_points()).map(|(it, grid)| (*it, grid.clone())),
            )
        };
        let (was, is) = (heights(&ancestor), heights(side));
        was.len() != is.len()
            || was.iter().zip(&is).any(|(was, is)| was.0 != is.0 || !was.1.differences(&is.1).is_empty())
    };
    let base = match (ours.base, theirs.base) {
        (Some(one), Some(other)) if one != other => match regions.map(|it| it.base).agreed() {
            Some(base)
                if [&ours, &theirs].iter().all(|side| side.base == base || !has_moved_heights(side)) =>
            {
                base
            }
            _ => return whole("one side moved the base in this region, and the other edited heights in it"),
        },
        (ours, theirs) => ours.or(theirs),
    };
    let mut remarks = Remarks::default();
    let (grids, palette) = samples::merge(maps.as_ref(), keep, &mut remarks);
    let merged = Region::cut(&maps.ours.with_grids(grids).with_palette(&palette)?, [0, 0], ours.corner);
    Ok((Region { base: base.filter(|_| merged.has_heights()), tag: ours.tag, ..merged }.text(), remarks))
}

/// Two versions of a region as maps. One that is not there is untouched ground.
pub fn as_maps(name: &str, versions: [Option<&[u8]>; 2]) -> Result<Option<[Map; 2]>, Problem> {
    let [before, after] = versions.map(|bytes| bytes.map(|bytes| Region::parse(name, bytes)).transpose());
    let (before, after) = (before?, after?);
    let Some(empty) = after.as_ref().or(before.as_ref()).map(Region::emptied) else { return Ok(None) };
    let (before, after) =
        (as_map(before.as_ref().unwrap_or(&empty))?, as_map(after.as_ref().unwrap_or(&empty))?);
    // Sharing a base says that it has not changed.
    let after =
        before.with(&Map::read(after.json().clone(), after.library(), Some(&before))?, after.grids.clone());
    Ok(Some([before, after]))
}

/// A flat map that lies where the region does, and has its samples.
fn as_map(region: &Region) -> Result<Map, Problem> {
    let size = SIDE as f64 * region.cell;
    let centre = (region.corner + Position { x: size, z: size } * 500.0).spot();
    let ids = region.grids.keys().filter_map(|channel| channel.layer());
    let layers: Value = ids.map(|id| (id.as_str().to_owned(), json!({ "name": id.as_str() }))).collect();
    let names = Vec::from_iter(region.palette.iter().map(|(name, _)| name.as_str()));
    let fields = json!({ "size": size, "center": centre, "cell": region.cell, "terrain": { "palette": names, "layers": layers } });
    let bare = Map::read(Json::from(&fields), &stand_ins::library_of(names.into_iter().collect())?, None)?;
    let (mut grids, mut palette) = (Grids::new(), bare.document.terrain.palette.clone());
    region.clone().paste([0, 0], bare.grid_spec(), &mut grids, &mut palette);
    Ok(bare.with_grids(grids))
}
