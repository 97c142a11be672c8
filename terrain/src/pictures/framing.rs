//! Where a change shows.

use spawnite_protocol::Spot;

use super::things;
use crate::{
    Change, GridSpec, Map,
    base::Disc,
    document::{Affects, Key, MapFields, Role, position_of},
    features::Form,
    geometry::{Extent, Position},
    grid::Grid,
};

/// Enough of the surroundings to tell where a small edit lies.
const FEWEST_CELLS: f64 = 40.0;

/// The ground that a change altered. None for the whole map.
pub fn altered_by(change: &Change) -> Option<Extent> {
    let (before, after) = (change.before(), change.after());
    // An item has a place of its own. Any other key that affects the ground may affect all of it.
    let shows_everywhere = |key: &&Key| {
        key.affects != Affects::Nothing && !matches!(key.role, Role::Collection { of: Role::Item, .. })
    };
    if MapFields::KEYS
        .iter()
        .filter(shows_everywhere)
        .any(|key| before.json()[key.name] != after.json()[key.name])
    {
        return None;
    }
    let erased =
        before.document.erased_difference(&after.document).map(|(_, key)| Extent::at(position_of(key)));
    let parts = change.extent().into_iter().chain(erased).chain(waters(before, after));
    let parts = parts.chain(entries(before, after)).chain(entries(after, before));
    let whole = after.grid_spec().extent();
    parts.filter(|it| it.overlaps(whole)).reduce(|all, it| all.including(it.min).including(it.max))
}

/// An extent with a margin, kept on the map, out to whole metres.
pub fn around(changed: Extent, spec: GridSpec) -> [Spot; 2] {
    let (span, whole) = (changed.max - changed.min, spec.extent());
    let least = (span.chebyshev_length() * 0.9).max(FEWEST_CELLS * spec.points().step);
    let ends = |axis: fn(Position) -> f64| {
        let half =
            (axis(span) + span.chebyshev_length() * 0.4).max(least).min(axis(whole.max - whole.min)) / 2.0;
        let centre = axis(changed.centre()).max(axis(whole.min) + half).min(axis(whole.max) - half);
        [((centre - half) / 1000.0).floor(), ((centre + half) / 1000.0).ceil()]
    };
    let ([west, east], [north, south]) = (ends(|it| it.x), ends(|it| it.z));
    [Spot::new(west, north), Spot::new(east, south)]
}

fn waters(before: &Map, after: &Map) -> Option<Extent> {
    let points = after.grid_spec().points();
    let none = Grid::new(points.size);
    let [was, is] = [before, after].map(|map| map.water_levels().unwrap_or(&none));
    let bounds = was.differences(is).bounds();
    (!bounds.is_empty()).then(|| points.extent_of(bounds))
}

/// The regions, paths, lines and props of one map that the other lacks or has otherwise.
fn entries(map: &Map, other: &Map) -> Vec<Extent> {
    let disc = |spot: Spot, metres: f64| Extent::at(spot.into()).grown(metres.min(1e9) * 1000.0);
    let (ours, theirs) = (&map.document, &other.document);
    let (regions, paths) =
        (ours.regions.changed_from(&theirs.regions), ours.paths.changed_from(&theirs.paths));
    let props = things::props(map)
        .into_iter()
        .filter(|(name, _)| ours.props.json()[name] != theirs.props.json()[name]);
    let lines = map.evaluator.features.all.iter().filter(|it| {
        matches!(it.form, Form::Line(_)) && ours.features.json()[&it.name] != theirs.features.json()[&it.name]
    });
    (regions.map(|(_, region)| Disc::of(region).extent()))
        .chain(lines.map(|line| line.extent))
        .chain(
            paths.flat_map(|(_, path)| path.points.iter().map(|&at| disc(at, path.half_width + path.fade))),
        )
        .chain(props.map(|(_, prop)| disc(prop.spot, prop.radius())))
        .collect()
}
