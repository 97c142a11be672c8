//! The ground rules that suit a recipe.

use serde_json::{Value, json};
use spawnite_protocol::map_file::{MarkKind, Style};

use crate::base::Design;

/// `relief` and `feature_size` are in metres.
pub fn rules_of(design: &Design, relief: f64, feature_size: f64) -> Value {
    let metres = |metres: f64| ((metres * 10.0).round() / 10.0).max(0.1);
    let at = |share: f64| metres(relief * share * if design.has_sea() { 0.8 } else { 1.0 });
    let patches = |part: f64, above: f64| json!({ "scale": metres(feature_size / part), "above": above });
    let mut rules = vec![json!({ "material": "cliff", "steeperThan": 52 })];
    if design.has_sea() {
        rules.extend([
            json!({ "material": "deep-bed", "deeperThan": at(0.11) }),
            json!({ "material": "shallow-bed", "deeperThan": at(0.025) }),
            json!({ "material": "sand", "below": at(0.014) }),
        ]);
    }
    if design.style == Style::Dunes {
        rules.push(json!({ "material": "sand" }));
        return rules.into();
    }
    if design.style == Style::Canyon {
        rules.extend([
            json!({ "material": "rock", "steeperThan": 36 }),
            json!({ "material": "gravel", "steeperThan": 22 }),
            json!({ "material": "dry-grass", "noise": patches(10.0, 0.0) }),
            json!({ "material": "dirt", "above": at(0.12) }),
        ]);
        return rules.into();
    }
    // The tree line and the snow line, as shares of the land's height.
    let lines = match design.style {
        _ if design.has(MarkKind::Range) => Some((0.58, 0.7)),
        Style::Mountains | Style::Ridge | Style::Valley => Some((0.56, 0.68)),
        Style::Basin => Some((0.7, 0.85)),
        Style::Island | Style::Coast => Some((0.72, 0.88)),
        _ => None,
    };
    if let Some((rock, snow)) = lines {
        rules.extend(
            (relief >= 30.0).then(|| json!({ "material": "snow", "above": at(snow), "flatterThan": 46 })),
        );
        rules.push(json!({ "material": "rock", "above": at(rock + 0.05) }));
        rules.push(json!({ "material": "rock", "above": at(rock - 0.04), "noise": patches(14.0, 0.0) }));
    }
    rules.push(json!({ "overlay": "rock", "blend": 0.4, "steeperThan": 29, "flatterThan": 35 }));
    rules.push(
        json!({ "overlay": "dry-grass", "blend": 0.45, "flatterThan": 29, "noise": patches(6.0, 0.35) }),
    );
    rules.into()
}
