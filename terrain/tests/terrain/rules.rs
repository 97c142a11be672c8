//! Which material a cell has where nothing is painted.

use std::{cell::RefCell, collections::BTreeSet};

use proptest::{collection::vec, option, prelude::*, sample::select};
use serde_json::{Value, json};
use spawnite_terrain::{Map, MapFile};

use crate::{random::for_all, support::*};

/// The rules as they are stated, a cell at a time, on a map with one straight path along z = 0.
struct Definition<'a> {
    map: &'a Map,
    wet: Vec<(f64, f64)>,
}

impl<'a> Definition<'a> {
    fn of(map: &'a Map) -> Self {
        let dry = Self { map, wet: Vec::new() };
        Self { map, wet: centres(map).filter(|&at| dry.ground(at).0 < map.sea().metres()).collect() }
    }

    /// The height and the slope at a cell's centre.
    fn ground(&self, (x, z): (f64, f64)) -> (f64, f64) {
        let half = self.map.grid_spec().cell() / 2.0;
        let corner =
            |(east, south): (f64, f64)| self.map.height(point(self.map, x + east * half, z + south * half));
        let [a, b, c, d] =
            [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)].map(|it| f64::from(corner(it).unwrap().0));
        ((a + b + c + d) / 4000.0, ((b + d - a - c).hypot(c + d - a - b) / 4000.0 / half).atan().to_degrees())
    }

    fn is_in(&self, region: &Value, (x, z): (f64, f64)) -> bool {
        let number = |value: &Value| value.as_f64().unwrap();
        let distance = (x - number(&region["center"][0])).hypot(z - number(&region["center"][1]));
        distance < number(&region["radius"]) + number(&region["fade"]) / 2.0
    }

    fn holds(&self, rule: &Value, at @ (x, z): (f64, f64)) -> bool {
        let ((height, slope), half) = (self.ground(at), self.map.grid_spec().cell() / 2.0);
        let depth = self.map.sea().metres() - height;
        let unless = |key: &str, holds: &dyn Fn(f64) -> bool| rule[key].as_f64().is_none_or(holds);
        let is_near = |within: f64| {
            self.wet.iter().any(|wet| (wet.0 - x).powi(2) + (wet.1 - z).powi(2) <= (within + half).powi(2))
        };
        unless("above", &|it| height > it)
            && unless("below", &|it| height < it)
            && unless("steeperThan", &|it| slope > it)
            && unless("flatterThan", &|it| slope < it)
            && unless("deeperThan", &|it| depth > it)
            && unless("shallowerThan", &|it| depth > 0.0 && depth < it)
            && rule["region"].as_str().is_none_or(|name| self.is_in(&self.map.fields()["regions"][name], at))
            && unless("shoreWithin", &|it| depth <= 0.0 && is_near(it))
    }

    fn look(&self, at: (f64, f64)) -> String {
        let fields = self.map.fields();
        let (road, rules) = (&fields["paths"]["road"], fields["ground"]["rules"].as_array().unwrap());
        let first = |key: &str| rules.iter().find(|rule| rule[key].is_string() && self.holds(rule, at));
        let mut regions = fields["regions"].as_object().unwrap().values().rev();
        let material = (at.1.abs()
            < road["halfWidth"].as_f64().unwrap() + road["fade"].as_f64().unwrap() / 2.0)
            .then_some("dirt")
            .or_else(|| first("material")?["material"].as_str())
            .or_else(|| (self.ground(at).1 > 35.0).then_some("rock"))
            .or_else(|| {
                regions.find(|it| it["material"].is_string() && self.is_in(it, at))?["material"].as_str()
            })
            .unwrap_or("grass");
        match first("overlay") {
            Some(rule) => format!("{material} (snow {:.0}%)", rule["blend"].as_f64().unwrap() * 100.0),
            None => material.into(),
        }
    }
}

fn rule(cell: f64) -> impl Strategy<Value = Value> {
    let number =
        |key: &'static str, least: f64, most: f64| (least..most).prop_map(move |it| json!({key: it}));
    let condition = prop_oneof![
        1 => number("above", 0.0, 6.0 * cell),
        1 => number("below", -6.0 * cell, 0.0),
        1 => number("steeperThan", 20.0, 50.0),
        1 => number("flatterThan", 0.0, 20.0),
        1 => number("deeperThan", 0.0, 2.0 * cell),
        1 => number("shallowerThan", 0.0, 2.0 * cell),
        3 => number("shoreWithin", 0.0, 12.0 * cell),
        1 => select(vec!["east", "plain"]).prop_map(|name| json!({"region": name})),
    ];
    let laid = prop_oneof![
        3 => select(vec!["sand", "ice", "mud"]).prop_map(|name| json!({"material": name})),
        1 => (1..=100).prop_map(|blend| json!({"overlay": "snow", "blend": f64::from(blend) / 100.0})),
    ];
    (laid, vec(condition, 1..3)).prop_map(|(laid, conditions)| conditions.into_iter().fold(laid, with))
}

#[test]
fn every_cell_is_what_the_first_step_that_applies_makes_it() {
    let frames = select(vec![(1, 1.0), (2, 3.0), (64, 1.0), (71, 0.3), (71, 2.5), (80, 1.0)]);
    let cases = frames.prop_flat_map(|(cells, cell): (i32, f64)| {
        (Just((f64::from(cells) * cell, cell)), 0..99, option::weighted(0.9, -6..0), vec(rule(cell), 0..5))
    });
    let seen = RefCell::new(BTreeSet::new());
    for_all(40, cases, |((size, cell), seed, sea, rules)| {
        let disc =
            |x: f64| json!({"center": [x * size, 0.1 * size], "radius": size / 5.0, "fade": 3.0 * cell});
        let map = map_of(json!({
            "seed": seed, "size": size, "cell": cell, "sea": sea.map(|sea| f64::from(sea) * cell), "ground": {"rules": rules},
            "hills": {"amplitude": 16.0 * cell, "wavelength": 30.0 * cell, "detail": 0.3},
            "regions": {
                "west": with(disc(-0.1), json!({"material": "gravel"})),
                "east": with(disc(0.1), json!({"material": "stone"})),
                "plain": disc(0.0),
            },
            "paths": {"road": {"points": [[-size, 0], [size, 0]], "halfWidth": 1.2 * cell, "fade": 1.4 * cell}},
        }));
        let definition = Definition::of(&map);
        for (at, found) in centres(&map).zip(cells(&map)) {
            assert_eq!(look_of(&found), definition.look(at), "at {at:?}");
            seen.borrow_mut().insert(found.overlay.unwrap_or(found.material));
        }
    });
    assert_eq!(seen.borrow().len(), 9, "{seen:?}");
}

#[test]
fn a_pond_makes_a_shore_several_tiles_away_and_takes_it_along_when_it_goes() {
    let dry = map_of(json!({"size": 256, "ground": {"rules": [{"shoreWithin": 140, "material": "sand"}]}}));
    let looks = |map: &Map| [-120.5, 10.5, 25.5].map(|x| look(map, x, 0.5));
    assert_eq!(looks(&dry), ["grass"; 3], "a default sea wets nothing");
    let pond = edit(&dry, json!({"tool": "flatten", "rect": [[-125, -3], [-119, 3]], "level": -5}));
    assert_eq!(looks(&pond), ["grass", "sand", "grass"]);
    assert_eq!(looks(&edit(&pond, json!({"tool": "sea", "level": -6}))), ["grass"; 3]);
    assert_eq!(looks(&edit(&pond, json!({"tool": "reset", "all": true}))), ["grass"; 3]);
}

#[test]
fn paint_wins_over_a_path_and_over_overlay_rules_and_clear_hands_the_cell_back() {
    let map = map_of(json!({
        "size": 8, "paths": {"road": {"points": [[-4, 0], [4, 0]], "halfWidth": 1, "surface": "stone"}},
        "ground": {"base": "mud", "rules": [{"overlay": "snow", "blend": 0.4}, {"overlay": "ice", "blend": 1}]},
    }));
    assert_eq!([look(&map, 0, 0), look(&map, 0, 3)], ["stone (snow 40%)", "mud (snow 40%)"]);
    let painted = edit(&map, json!({"tool": "fill", "all": true, "material": "sand"}));
    assert_eq!(look(&painted, 0, 0), "sand");
    assert_eq!(
        look(&edit(&painted, json!({"tool": "paint", "at": [0, 0], "clear": true})), 0, 0),
        "stone (snow 40%)"
    );
}

#[test]
fn a_higher_noise_threshold_keeps_part_of_the_same_patches() {
    let patches = |scale: f64, above: f64| -> Vec<bool> {
        let rule = json!({"noise": {"scale": scale, "above": above}, "material": "mud"});
        cells(&map_of(json!({"size": 64, "ground": {"rules": [rule]}})))
            .iter()
            .map(|it| it.material == "mud")
            .collect()
    };
    let [all, half, few, none] = [-1.0, 0.0, 0.5, 1.0].map(|above| patches(5.0, above));
    let count = |cells: &[bool]| cells.iter().filter(|it| **it).count();
    assert_eq!([count(&all), count(&none)], [4096, 0]);
    assert!((1600..2500).contains(&count(&half)) && (200..1400).contains(&count(&few)));
    assert!(few.iter().zip(&half).all(|(few, half)| few <= half));
    let edges = |cells: &[bool]| cells.windows(2).filter(|pair| pair[0] != pair[1]).count();
    assert!(edges(&patches(20.0, 0.0)) * 2 < edges(&half));
}

#[test]
fn a_wrong_rule_names_its_line() {
    let cases = [
        (r#"{"material": "snad"}"#, "did you mean \"sand\"? The choices are grass"),
        (r#"{"overlay": "snwo"}"#, "did you mean \"snow\""),
        (r#"{"region": "baech", "material": "sand"}"#, "did you mean \"beach\""),
        (r#"{"above": 3}"#, "give it a material"),
        (r#"{"above": "high", "material": "sand"}"#, "above must be a number"),
        (r#"{"steeperThan": 91, "material": "sand"}"#, "0 to 90"),
        (r#"{"overlay": "snow", "blend": 40}"#, "0 to 1"),
        (r#"{"noise": {"scale": 0}, "material": "sand"}"#, "above 0"),
        (r#"{"noise": {"scale": 4, "above": 2}, "material": "sand"}"#, "-1 to 1"),
        (r#"{"shoreWithin": 1e9, "material": "sand"}"#, "at most"),
        (r#""sand""#, "must be an object"),
    ];
    for (rule, words) in cases {
        let start =
            r#"{"size": 8, "regions": {"beach": {"center": [0, 0], "radius": 1}}, "ground": {"rules": ["#;
        let file = format!("{start}\n{{\"material\": \"mud\"}},\n{rule}\n]}}}}");
        let problem = MapFile::parse("isle.json", file.as_bytes(), &game("{}"), None).err().unwrap();
        check_says(&problem.detail, &["isle.json, line 3,", "ground.rules[1]", words]);
    }
}
