//! Merges a layer into the one beneath it, leaving the ground as it shows.

use std::{collections::BTreeSet, sync::Arc};

use spawnite_protocol::Problem;

use super::{Canvas, painter::Painter};
use crate::{
    Engine, Map,
    document::{Alpha, Channel, Layer, MapFields},
    grid::{Grid, TILE, TileIndex},
    map::{sum_of_tile, terms},
};

/// `lower` is the layer just beneath `upper`.
pub fn collapse(map: &Map, upper: &Layer, lower: Option<&Layer>) -> Result<Map, Problem> {
    [Some(upper), lower].into_iter().flatten().try_for_each(Layer::check_writable)?;
    let has = |channel: Channel| map.grids.contains_key(&channel.on(Some(upper.id)));
    let (has_heights, has_paint) =
        (has(Channel::Height), has(Channel::Paint) && upper.paint_alpha != Alpha::NONE);
    let mut after = if has_paint { with_paint_merged(map, upper, lower)? } else { map.clone() };
    if has_heights {
        let mut grids = after.grids.clone();
        grids.insert(Channel::Height.on(lower.map(|layer| layer.id)), heights_merged(map, upper, lower));
        after = after.with_grids(grids);
    }
    Ok(after.with_layers(|edit| {
        edit.set(upper.id.entry(), None);
        for name in map.features_of(Some(upper.id)) {
            let id = lower.map(|lower| lower.id.as_str().into());
            edit.update_some(MapFields::features().entry(name), |feature| feature.layer = id);
        }
        let Some(lower) = lower else { return };
        // No one alpha could give both layers' rounded values, so the alphas go into the samples.
        edit.update_some(lower.id.entry(), |entry| {
            if has_heights && lower.height_alpha != Alpha::FULL {
                entry.height_alpha = Some(1.0);
            }
            if has_paint && lower.paint_alpha != Alpha::FULL {
                entry.paint_alpha = Some(1.0);
            }
        });
    })?)
}

fn heights_merged(map: &Map, upper: &Layer, lower: Option<&Layer>) -> Grid {
    let mut both = terms(&map.document, &map.grids);
    both.retain(|term| {
        [Some(upper.id), lower.map(|layer| layer.id)].contains(&term.channel.and_then(Channel::layer))
    });
    let mut merged = Grid::new(map.grid_spec().points().size);
    for index in tiles_of(both.iter().map(|term| term.grid)) {
        merged.tiles.set_slot(index, sum_of_tile(&both, index));
    }
    merged
}

/// Each cell that either layer shows on is painted, on the lower, with what shows there up to the upper.
fn with_paint_merged(map: &Map, upper: &Layer, lower: Option<&Layer>) -> Result<Map, Problem> {
    let (mut canvas, mut painter) = (Canvas::new(map, Engine::default()), Painter::new(map));
    canvas.target = lower.map(|layer| layer.id);
    let pair = [canvas.target, Some(upper.id)];
    let up_to_upper: Vec<_> =
        map.layer_ids().take_while(|&layer| layer != pair[1]).chain([pair[1]]).collect();
    for index in tiles_of(pair.iter().filter_map(|&layer| map.grid(Channel::Paint.on(layer)))) {
        let mut layer_paints: Vec<_> =
            map.layer_paints(index).filter(|layer_paint| up_to_upper.contains(&layer_paint.layer)).collect();
        let mut shown = Arc::clone(&map.ruled(index).shown);
        layer_paints.iter().for_each(|layer_paint| layer_paint.apply_to(Arc::make_mut(&mut shown)));
        layer_paints.retain(|layer_paint| pair.contains(&layer_paint.layer));
        let merged = |cell| {
            (
                cell,
                layer_paints
                    .iter()
                    .any(|layer_paint| layer_paint.holds(cell))
                    .then(|| shown.as_flattened()[cell]),
            )
        };
        painter.write(&mut canvas, index, (0..TILE * TILE).map(merged));
    }
    painter.record_palette(&mut canvas)?;
    Ok(canvas.change().after().clone())
}

fn tiles_of<'a>(grids: impl Iterator<Item = &'a Grid>) -> BTreeSet<TileIndex> {
    grids.flat_map(|grid| grid.tiles.indices()).collect()
}
