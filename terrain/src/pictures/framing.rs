//! Where a change shows.

use serde_json::Value;
use spawnite_protocol::Spot;

use super::things;
use crate::{Change, GridSpec, Map, geometry::Extent, grid::Grid};

/// Fields that can alter the look of all the ground.
const EVERYWHERE: [&str; 11] = [
    "size",
    "cell",
    "seed",
    "hills",
    "landscape",
    "heightmap",
    "rim",
    "sea",
    "scatter",
    "ground",
    "materials",
];
/// Enough of the surroundings to tell where a small edit lies.
const FEWEST_CELLS: f64 = 40.0;

/// The ground that a change altered. None for the whole map.
pub fn altered_by(change: &Change) -> Option<Extent> {
    let (before, after) = (change.before(), change.after());
    if EVERYWHERE.iter().any(|key| before.fields().get(key) != after.fields().get(key)) {
        return None;
    }
    let erased = before.plan.erased.difference(&after.plan.erased).map(Extent::at);
    let parts = change.extent().into_iter().chain(erased).chain(waters(before, after));
    let parts = parts.chain(entries(before, after)).chain(entries(after, before));
    let whole = after.grid_spec().extent();
    parts.filter(|it| it.overlaps(whole)).reduce(|all, it| all.including(it.min).including(it.max))
}

/// An extent with a margin, kept on the map, out to whole metres.
pub fn around(changed: Extent, spec: GridSpec) -> [Spot; 2] {
    let (span, edge) = (changed.max - changed.min, spec.extent().max.x);
    let least = (span.chebyshev_length() * 0.9).max(FEWEST_CELLS * spec.points().step);
    let ends = |centre: f64, own: f64| {
        let half = ((own + span.chebyshev_length() * 0.4).max(least) / 2.0).min(edge);
        let centre = centre.clamp(half - edge, edge - half);
        [((centre - half) / 1000.0).floor(), ((centre + half) / 1000.0).ceil()]
    };
    let ([west, east], [north, south]) = (ends(changed.centre().x, span.x), ends(changed.centre().z, span.z));
    [Spot::new(west, north), Spot::new(east, south)]
}

fn waters(before: &Map, after: &Map) -> Option<Extent> {
    let points = after.grid_spec().points();
    let none = Grid::new(points.side);
    let [was, is] = [before, after].map(|map| map.water_levels().unwrap_or(&none));
    let bounds = was.differences(is).bounds();
    (!bounds.is_empty()).then(|| points.extent_of(bounds))
}

/// The regions, paths and props of one map that the other lacks or has otherwise.
fn entries(map: &Map, other: &Map) -> Vec<Extent> {
    let differs = |key: &str, name: &str| {
        let [ours, theirs]: [&Value; 2] = [map, other].map(|map| &map.fields()[key][name]);
        ours != theirs
    };
    let disc = |spot: Spot, metres: f64| Extent::at(spot.into()).grown(metres.min(1e9) * 1000.0);
    let fields = &map.plan.fields;
    let regions = fields.regions.iter().filter(|(name, _)| differs("regions", name));
    let paths = fields.paths.iter().filter(|(name, _)| differs("paths", name));
    let props = things::props(map).into_iter().filter(|(name, _)| differs("props", name));
    (regions.map(|(_, region)| disc(region.center, region.radius + region.fade)))
        .chain(
            paths.flat_map(|(_, path)| path.points.iter().map(|&at| disc(at, path.half_width + path.fade))),
        )
        .chain(props.map(|(_, prop)| disc(prop.spot, prop.radius())))
        .collect()
}
