//! The entries of the objects export, in an engine's axes. Each has only what can be put into them.

use serde_json::{Value, json};
use spawnite_protocol::{
    Spot,
    surface::{Instance, StandingProp},
};

use super::axes::Axes;
use crate::{Map, fitted, pose::Pose, reads};

pub fn instance(axes: Axes, it: &Instance) -> Value {
    let angles = [it.yaw, it.pitch.unwrap_or(0.0), it.roll.unwrap_or(0.0)];
    let pose = Pose { position: [it.spot.x, it.y, it.spot.z], angles, scales: [it.scale; 3] };
    joined(json!({ "kind": it.kind }), axes.transform(pose))
}

pub fn prop(axes: Axes, it: &StandingProp) -> Value {
    let own = json!({
        "name": it.name, "model": it.model, "kind": it.kind, "line": it.line, "group": it.group, "properties": it.properties,
    });
    joined(own, axes.transform(Pose::of(it)))
}

/// The regions, the paths, the features and the waters.
pub fn named(axes: Axes, map: &Map) -> [Vec<Value>; 4] {
    let on_ground = |spot: Spot| axes.point([spot.x, map.height_at(spot.into()) / 1000.0, spot.z]);
    let all = |spots: &[Spot]| spots.iter().copied().map(on_ground).collect::<Vec<_>>();
    let regions = map.document.shown_regions().map(|(name, it)| {
        let shape = match it.corners() {
            Some(corners) => json!({ "polygon": all(corners) }),
            None => {
                json!({ "center": it.center.map(on_ground), "radius": it.radius.map(|it| axes.length(it)) })
            }
        };
        joined(json!({ "name": name, "group": it.group, "properties": it.properties }), shape)
    });
    let paths = map.document.shown_paths().map(|(name, it)| {
        let shape = json!({ "points": all(&it.points), "width": axes.length(2.0 * it.half_width) });
        joined(json!({ "name": name, "group": it.group, "properties": it.properties }), shape)
    });
    let features = fitted::shown(map).into_iter().map(|it| {
        let entry = &it.feature;
        joined(
            json!({ "name": it.name, "tool": entry.tool, "group": entry.group, "properties": entry.properties }),
            json!({
                "points": Vec::from_iter(it.centerline.iter().map(|&point| axes.point(point))),
                "widths": Vec::from_iter(it.centerline_widths.iter().map(|&width| axes.length(width))),
            }),
        )
    });
    let waters = reads::water_summaries(map).into_iter().map(|it| {
        json!({ "name": it.name, "isLake": it.is_lake, "position": axes.point([it.at.x, it.level, it.at.z]) })
    });
    [regions.collect(), paths.collect(), features.collect(), waters.collect()]
}

/// The keys of both that are not null.
fn joined(one: Value, other: Value) -> Value {
    let keys = [one, other]
        .into_iter()
        .filter_map(|it| if let Value::Object(keys) = it { Some(keys) } else { None });
    keys.flatten().filter(|(_, value)| !value.is_null()).collect()
}
