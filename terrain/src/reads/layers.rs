use spawnite_protocol::{
    layers::{BOTTOM, EditLayer, LayerList},
    surface::Source,
    wording::{count, number},
};

use crate::{
    Map,
    document::{Alpha, Channel, Layer},
    grid::Grid,
};

/// Every layer, the bottom one first.
pub fn layers(map: &Map, source: Source) -> LayerList {
    LayerList { source, layers: [describe(map, 0, None)].into_iter().chain(upper_layers(map)).collect() }
}

pub(super) fn upper_layers(map: &Map) -> Vec<EditLayer> {
    map.document.layers.iter().zip(1..).map(|(layer, order)| describe(map, order, Some(layer))).collect()
}

fn describe(map: &Map, order: usize, layer: Option<&Layer>) -> EditLayer {
    let id = layer.map(|layer| layer.id);
    let held = |channel: Channel| map.grids.get(&channel.on(id)).map_or(0, Grid::count_touched);
    let mut it = EditLayer {
        id: id.map(|id| id.as_str().into()),
        name: layer.map_or(BOTTOM, |layer| &layer.name).into(),
        order,
        visible: layer.is_none_or(|layer| layer.visible),
        locked: layer.is_some_and(|layer| layer.locked),
        height_alpha: layer.map_or(Alpha::FULL, |layer| layer.height_alpha).share(),
        paint_alpha: layer.map_or(Alpha::FULL, |layer| layer.paint_alpha).share(),
        points: held(Channel::Height),
        cells: held(Channel::Paint),
        text: String::new(),
    };
    let facts = [
        (it.points + it.cells == 0).then(|| "empty".into()),
        (it.points > 0).then(|| count(it.points, "point")),
        (it.cells > 0).then(|| count(it.cells, "cell")),
        (!it.visible).then(|| "hidden".into()),
        it.locked.then(|| "locked".into()),
        (it.height_alpha != 1.0).then(|| format!("heights ×{}", number(it.height_alpha))),
        (it.paint_alpha != 1.0).then(|| format!("paint ×{}", number(it.paint_alpha))),
    ];
    it.text = format!("{} ({})", it.name, facts.into_iter().flatten().collect::<Vec<_>>().join(", "));
    it
}
