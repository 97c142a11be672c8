//! The pads of props. Each is laid out as a pad feature would be, and lies over those.

use std::{collections::HashMap, sync::Arc};

use spawnite_protocol::{
    Spot,
    json::ValidationError,
    map_file::{Feature, FeatureTool, PadSettings, Prop, PropScale},
};

use super::layout::Layout;
use crate::{
    Library,
    document::{Document, place_of},
    geometry::{Extent, Position, Turn},
    pose::{Pose, bounds_of},
    units::exact_millimetres,
};

/// Hidden ones too.
pub fn read(
    document: &Document,
    library: &Library,
    earlier: &[Arc<Layout>],
) -> Result<Vec<Arc<Layout>>, ValidationError> {
    let known: HashMap<&str, &Arc<Layout>> = earlier.iter().map(|layout| (&*layout.name, layout)).collect();
    let mut pads = Vec::new();
    for (prop_name, prop) in document.props.iter() {
        let Some(entry) = prop.pad_settings().and_then(|pad| entry_of(document, library, prop, pad)) else {
            continue;
        };
        // Works are told apart by their names.
        let mut name = format!("{prop_name}'s pad");
        while document.features.contains_key(&name) {
            name.push('\'');
        }
        pads.push(match known.get(&*name).filter(|it| *it.entry == entry) {
            Some(layout) => Arc::clone(layout),
            None => {
                let layout = Layout::new(&name, &Arc::new(entry), document.spec)
                    .map_err(|problem| ValidationError::at(&["props", prop_name, "pad"], problem))?;
                Arc::new(Layout { prop: Some(prop_name.into()), ..layout })
            }
        });
    }
    // The order of props is only layout, so it must not decide which pad lies on top.
    pads.sort_by(|one, other| one.name.cmp(&other.name));
    Ok(pads)
}

fn entry_of(document: &Document, library: &Library, prop: &Prop, pad: &PadSettings) -> Option<Feature> {
    let (spot, fixed) = place_of(prop)?;
    let angles = [0.0, prop.pitch.unwrap_or(0.0), prop.roll.unwrap_or(0.0)];
    let pose = Pose { position: [0.0; 3], angles, scales: prop.scale.unwrap_or(PropScale::ONE).axes() };
    let [least, most] = pose
        .tilted(bounds_of(document, library, prop.model.as_deref(), prop.kind.as_deref()))
        .map(|[x, _, z]| Position::from(Spot::new(x, z)));
    let footprint = match pad.size {
        Some(size) => {
            let half = Position { x: exact_millimetres(size.width), z: exact_millimetres(size.depth) } * 0.5;
            let middle = (least + most) * 0.5;
            Extent { min: middle - half, max: middle + half }
        }
        None => Extent { min: least, max: most },
    };
    // A prop takes its height from the ground at its origin, so that must be on the pad.
    let (corners, turn) =
        (footprint.including(Position::default()).corners(), Turn::by(prop.yaw.unwrap_or(0.0)));
    Some(Feature {
        tool: FeatureTool::Pad,
        polygon: Some(
            corners.map(|corner| (Position::from(spot) + turn.apply(corner)).rounded().spot()).into(),
        ),
        level: fixed.map(|level| level.clamp(-1e4, 1e4)),
        fade: pad.fade,
        material: pad.material.clone(),
        group: prop.group.clone(),
        ..Feature::default()
    })
}
