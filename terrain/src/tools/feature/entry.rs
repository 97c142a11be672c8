//! A feature's entry from the edit that makes it, and that edit from the entry.

use serde_json::json;
use spawnite_protocol::{
    Spot,
    edit::{Brush, Edit, Figure, Place, Tool},
    json::Object,
    map_file::{Feature, FeatureTool},
};

/// Its parameters alone. One with its default is left out, but for the size.
pub fn entry_of(edit: &Edit) -> Feature {
    let place = edit.place.as_ref().map(place_entry).unwrap_or_default();
    match edit.tool.clone() {
        Tool::Road(it) => Feature {
            tool: FeatureTool::Road,
            radius: place.radius.filter(|_| it.width.is_none() && it.widths.is_none()),
            max_grade: it.max_grade,
            max_grade_percent: it.max_grade_percent,
            material: it.material,
            width: it.width,
            widths: it.widths,
            levels: it.levels,
            banking: it.banking,
            bank_slope: it.bank_slope,
            bank_material: it.bank_material,
            crossing: it.crossing,
            turn_radius: it.turn_radius,
            avoid: it.avoid,
            group: it.group,
            properties: it.properties,
            ..place
        },
        Tool::River(it) => Feature {
            tool: FeatureTool::River,
            radius: place.radius.filter(|_| it.width.is_none() && it.widths.is_none()),
            depth: it.depth.filter(|_| it.depths.is_none()),
            depths: it.depths,
            width: it.width,
            widths: it.widths,
            bank_slope: it.bank_slope,
            material: it.material,
            group: it.group,
            properties: it.properties,
            ..place
        },
        Tool::Pad(it) => Feature {
            tool: FeatureTool::Pad,
            level: it.level,
            bank_slope: it.bank_slope,
            bank_material: it.bank_material,
            material: it.material,
            falloff: None,
            group: it.group,
            properties: it.properties,
            ..place
        },
        Tool::Stamp(it) => Feature {
            tool: FeatureTool::Stamp,
            stamp: Some(it.landform().into()),
            height: it.height,
            yaw: it.yaw,
            mode: Some(it.mode).filter(|&mode| mode != Default::default()),
            level: it.level,
            seed: it.seed,
            group: it.group,
            properties: it.properties,
            ..place
        },
        Tool::Line(it) => Feature {
            tool: FeatureTool::Line,
            along: it.along.map(|along| along.iter().filter_map(|site| site.given().copied()).collect()),
            smooth: it.smooth.then_some(true),
            side: it.side.filter(|_| it.beside.is_some()),
            offset: it.offset.filter(|_| it.beside.is_some()),
            beside: it.beside,
            height: it.height,
            model: it.model,
            kind: it.kind,
            spacing: it.spacing,
            joined: it.joined,
            scale: it.scale,
            yaw: it.yaw,
            group: it.group,
            properties: it.properties,
            ..place
        },
        _ => place,
    }
}

fn place_entry(Place { figure, brush, shaping, .. }: &Place) -> Feature {
    let (default, some_fade) = (Brush::DEFAULT, |fade: f64| Some(fade).filter(|&fade| fade > 0.0));
    let entry = Feature {
        strength: Some(brush.strength).filter(|&it| it != default.strength),
        rough: Some(shaping.rough).filter(|&it| it > 0.0),
        ..Feature::default()
    };
    match figure {
        Figure::Line(line) => {
            let spots: Vec<Spot> = line.iter().map(|point| point.spot).collect();
            Feature {
                at: spots.first().copied().filter(|_| spots.len() == 1),
                along: Some(spots).filter(|spots| spots.len() > 1),
                radius: Some(brush.radius),
                falloff: Some(brush.falloff).filter(|&it| it != default.falloff),
                shape: Some(brush.shape).filter(|&it| it != default.shape),
                ..entry
            }
        }
        Figure::Rect { corners, fade } => Feature { rect: Some(*corners), fade: some_fade(*fade), ..entry },
        Figure::Polygon { corners, fade } => {
            Feature { polygon: Some(corners.clone()), fade: some_fade(*fade), ..entry }
        }
        Figure::Region(_) | Figure::All => entry,
    }
}

/// The edit that would make an entry, less its name and its layer.
pub fn edit_of(entry: &Feature) -> Object {
    let mut edit = json!(entry).as_object().cloned().unwrap_or_default();
    edit.retain(|key, _| !["order", "version", "layer"].contains(&key.as_str()));
    edit
}
