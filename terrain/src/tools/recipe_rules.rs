//! The ground rules that suit a recipe.

use serde_json::{Value, json};
use spawnite_protocol::map_file::{MarkKind, Style};

use crate::base::Design;

/// `relief` and `feature_size` are in metres. Every edge is soft, and those on a height are rough, so that no contour line shows.
pub fn rules_of(design: &Design, relief: f64, feature_size: f64) -> Value {
    let metres = |metres: f64| ((metres * 10.0).round() / 10.0).max(0.1);
    let at = |share: f64| metres(relief * share * if design.has_sea() { 0.8 } else { 1.0 });
    let line = |share: f64| [at(share - 0.025), at(share + 0.025), at(0.06)];
    let rough = metres(feature_size / 16.0);
    let patches =
        |part: f64, from: f64| json!({ "scale": metres(feature_size / part), "above": [from, 0.7] });
    let mut rules = vec![json!({ "material": "cliff", "steeperThan": [49, 57] })];
    if design.has_sea() {
        rules.extend([
            json!({ "material": "deep-bed", "deeperThan": [at(0.08), at(0.14)] }),
            json!({ "material": "shallow-bed", "deeperThan": [at(0.012), at(0.04)] }),
            json!({ "material": "sand", "below": [at(0.01), at(0.018), at(0.005)] }),
        ]);
    }
    if design.style == Style::Dunes {
        rules.push(json!({ "material": "sand" }));
        return rules.into();
    }
    if design.style == Style::Canyon {
        rules.extend([
            json!({ "material": "rock", "steeperThan": [32, 40] }),
            json!({ "material": "gravel", "steeperThan": [18, 26] }),
            json!({ "material": "dry-grass", "noise": patches(10.0, -0.4) }),
            json!({ "material": "dirt", "above": line(0.12), "edgeScale": rough }),
        ]);
        return rules.into();
    }
    // The tree line and the snow line, as shares of the land's height.
    let lines = match design.style {
        _ if design.has(MarkKind::Range) => Some((0.56, 0.68)),
        Style::Mountains | Style::Ridge | Style::Valley => Some((0.54, 0.66)),
        Style::Basin => Some((0.7, 0.85)),
        Style::Island | Style::Coast => Some((0.72, 0.88)),
        _ => None,
    };
    if let Some((rock, snow)) = lines {
        if relief >= 30.0 {
            let lying = |above: f64| json!({ "material": "snow", "above": line(above), "flatterThan": [42, 50], "edgeScale": rough });
            // It lasts lower down where the sun does not reach it.
            let mut shaded = lying(snow - 0.09);
            shaded["facing"] = json!({ "toward": 0 });
            rules.extend([lying(snow), shaded]);
        }
        rules.push(json!({ "material": "rock", "above": line(rock), "edgeScale": rough }));
    }
    rules.extend([
        // The two ease across the slope at which the map's own steep material begins at once.
        json!({ "material": "rock", "steeperThan": [31, 39] }),
        json!({ "material": "grass", "steeperThan": 35 }),
        json!({ "overlay": "dry-grass", "blend": 0.45, "flatterThan": [24, 30], "noise": patches(6.0, 0.15) }),
    ]);
    rules.into()
}
