//! The ground rules that suit a recipe.

use serde_json::{Value, json};
use spawnite_protocol::map_file::{MarkKind, Style};

use crate::base::Design;

/// The `ground.steepAbove` that goes with these rules. Most of an eroded slope is steeper than the usual 35°, and would be bare.
pub const STEEP_ABOVE: f64 = 46.0;

const SANDSTONE: &str = "sandstone";

/// The one that these rules name and that is not built in, with its entry.
pub fn material_of(design: &Design) -> Option<(&'static str, Value)> {
    (design.style == Style::Canyon).then(|| (SANDSTONE, json!({ "from": "sand", "tint": "#c08468" })))
}

/// Lengths are in metres. Every edge is soft, and those on a height are rough, so that no contour line shows.
pub fn rules_of(design: &Design, relief: f64, feature_size: f64, cell: f64) -> Value {
    let metres = |metres: f64| ((metres * 10.0).round() / 10.0).max(0.1);
    let at = |share: f64| metres(relief * share * if design.has_sea() { 0.8 } else { 1.0 });
    // Hills lie round 0.
    let foot =
        if design.style == Style::Hills && !design.has_sea() { -(relief * 5.0).round() / 10.0 } else { 0.0 };
    let level = |share: f64| ((at(share) + foot) * 10.0).round() / 10.0;
    let line = |share: f64, ease: f64| [level(share - ease), level(share + ease), at(0.06)];
    let rough = metres(feature_size / 16.0);
    let patches =
        |part: f64, above: [f64; 2]| json!({ "scale": metres(feature_size / part), "above": above });
    let shore = [10.0, 18.0, 4.0].map(|reach| metres(reach * (10.0 * cell).min(1.0)));
    let mut rules = Vec::new();
    if design.has_sea() {
        rules.extend([
            json!({ "material": "deep-bed", "deeperThan": [at(0.08), at(0.14)] }),
            json!({ "material": "shallow-bed", "deeperThan": [at(0.012), at(0.04)] }),
            json!({ "material": "sand", "deeperThan": 0 }),
            json!({ "material": "sand", "below": [at(0.008), at(0.016), at(0.004)], "shoreWithin": shore, "flatterThan": [24, 34] }),
        ]);
    }
    if design.style == Style::Dunes {
        rules.push(json!({ "material": "sand" }));
        return rules.into();
    }
    if design.style == Style::Canyon {
        rules.extend([
            json!({ "material": SANDSTONE, "steeperThan": [38, 54, 3] }),
            json!({ "material": "sand", "overlay": SANDSTONE, "blend": 0.5, "steeperThan": [12, 26, 4] }),
            json!({ "material": "dry-grass", "wetness": [0.6, 0.95, 0.15], "below": line(0.14, 0.05), "edgeScale": rough }),
            json!({ "material": "sand", "overlay": "dirt", "blend": 0.22, "noise": patches(6.0, [-0.5, 0.9]) }),
            json!({ "material": "sand" }),
        ]);
        return rules.into();
    }
    // The tree line and the snow line, as shares of the land's height.
    let (trees, snow) = match design.style {
        _ if design.has(MarkKind::Range) => (0.54, Some(0.66)),
        Style::Mountains | Style::Valley => (0.5, Some(0.6)),
        Style::Ridge => (0.54, Some(0.66)),
        Style::Basin => (0.62, Some(0.76)),
        Style::Hills => (1.35, None),
        _ => (0.85, None),
    };
    if !design.has_sea() {
        rules.push(json!({ "material": "shallow-bed", "deeperThan": 0 }));
    }
    if let Some(snow) = snow.filter(|_| relief >= 30.0) {
        rules.extend([
            json!({ "material": "snow", "above": line(snow, 0.04), "flatterThan": [50, 58, 3], "edgeScale": rough }),
            // It lasts lower down where the sun does not reach it.
            json!({
                "material": "snow", "above": line(snow - 0.1, 0.04), "flatterThan": [44, 52, 3],
                "facing": { "toward": 0 }, "edgeScale": rough,
            }),
        ]);
    }
    let green = line(trees - 0.04, 0.04);
    rules.extend([
        json!({ "material": "cliff", "steeperThan": [52, 60, 2] }),
        json!({ "material": "rock", "above": line(trees, 0.06), "edgeScale": rough }),
        json!({ "material": "rock", "steeperThan": [38, 46, 3] }),
        json!({ "material": "rock", "steeperThan": [28, 38, 3], "above": line(trees - 0.14, 0.08), "edgeScale": rough }),
        json!({
            "overlay": "dry-grass", "blend": 0.45, "above": line(trees - 0.24, 0.1), "below": green,
            "flatterThan": [30, 38], "edgeScale": rough,
        }),
        json!({
            "overlay": "dry-grass", "blend": 0.4, "below": green, "flatterThan": [24, 30],
            "noise": patches(6.0, [0.15, 0.7]), "edgeScale": rough,
        }),
    ]);
    rules.into()
}
