//! What a move, a turn and a change of size do to each sort of entry.

use spawnite_protocol::{Spot, edit::Brush};

use crate::{
    Map,
    document::Sort,
    geometry::{Extent, Position, Turn},
    json::Json,
    units::{exact_millimetres, to_the_millimetre, to_the_thousandth},
};

/// The keys that hold one spot, and those that hold a list of them.
const SPOTS: [&str; 5] = ["position", "at", "center", "eye", "target"];
const LISTS: [&str; 4] = ["along", "rect", "polygon", "points"];

#[derive(Clone, Copy)]
pub struct Motion {
    pub about: Position,
    pub scale: f64,
    /// Degrees.
    pub turn: f64,
    pub offset: Position,
    /// Metres.
    pub lift: f64,
}

/// The first and the last number of `[x, z]` or `[x, y, z]`.
fn position_of(json: &Json) -> Option<Position> {
    let ([x, z] | [x, _, z]) = json.as_list()? else { return None };
    Some(Spot::new(x.as_f64()?, z.as_f64()?).into())
}

/// The keys of one sort that say where it is. Another of these keys would be the game's own.
fn has_key(sort: Sort, entry: &Json, key: &str) -> bool {
    let is_a_circle = || entry.get("center").is_some() && entry.get("radius").is_some();
    match sort {
        Sort::Prop => ["position", "at"].contains(&key),
        Sort::Region => key == if is_a_circle() { "center" } else { "polygon" },
        Sort::Path => key == "points",
        Sort::Feature => ["at", "along", "rect", "polygon"].contains(&key),
        Sort::View => ["eye", "target"].contains(&key),
    }
}

/// The box round an entry's points. A line beside a road has none.
pub fn extent_of(sort: Sort, entry: &Json) -> Option<Extent> {
    let own = |key: &&str| has_key(sort, entry, key);
    let spots = SPOTS.into_iter().filter(own).map(|key| &entry[key]);
    let listed = LISTS.into_iter().filter(own).flat_map(|key| entry[key].as_list().unwrap_or_default());
    spots.chain(listed).filter_map(position_of).map(Extent::at).reduce(Extent::union)
}

fn number(value: f64) -> Json {
    Json::of(&value)
}

/// Changes the number at a key, or each number of the list there.
fn adjust(entry: &mut Json, key: &str, change: impl Fn(f64) -> f64) {
    let one = |json: &Json| json.as_f64().map_or_else(|| json.clone(), |value| number(change(value)));
    if let Some(json) = entry.get_mut(key) {
        *json = json.as_list().map_or_else(|| one(json), |items| items.iter().map(one).collect());
    }
}

fn give_default(entry: &mut Json, key: &str, value: f64) {
    if entry[key].is_null() {
        entry[key] = number(value);
    }
}

impl Motion {
    pub const NONE: Self = Self {
        about: Position { x: 0.0, z: 0.0 },
        scale: 1.0,
        turn: 0.0,
        offset: Position { x: 0.0, z: 0.0 },
        lift: 0.0,
    };

    fn carry(&self, position: Position) -> Position {
        let carried =
            self.about + Turn::by(self.turn).apply((position - self.about) * self.scale) + self.offset;
        // What stays where it is keeps all its digits.
        if (carried - position).length() < 1e-6 { position } else { carried.rounded() }
    }

    /// Heights scale about the ground at the pivot, so that a stack stays a stack.
    fn raise(&self, map: &Map, height: f64) -> f64 {
        if (self.scale, self.lift) == (1.0, 0.0) {
            return height;
        }
        let ground = if self.scale == 1.0 { 0.0 } else { map.height_at(self.about) / 1000.0 };
        to_the_millimetre(ground + (height - ground) * self.scale + self.lift)
    }

    fn carry_spot(&self, map: &Map, json: &Json) -> Json {
        let Some(Spot { x, z }) = position_of(json).map(|position| self.carry(position).spot()) else {
            return json.clone();
        };
        let height = json.as_list().filter(|items| items.len() == 3).and_then(|items| items[1].as_f64());
        [Some(x), height.map(|height| self.raise(map, height)), Some(z)]
            .into_iter()
            .flatten()
            .map(number)
            .collect()
    }

    fn resize(&self, entry: &mut Json, keys: &[&str]) {
        for key in keys.iter().filter(|_| self.scale != 1.0) {
            adjust(entry, key, |size| (size * self.scale * 1e6).round() / 1e6);
        }
    }

    fn turn_yaw(&self, entry: &mut Json) {
        if self.turn != 0.0 {
            give_default(entry, "yaw", 0.0);
            adjust(entry, "yaw", |yaw| {
                to_the_thousandth((yaw % 360.0 + self.turn % 360.0).rem_euclid(360.0)) % 360.0
            });
        }
    }

    pub fn apply(&self, map: &Map, sort: Sort, entry: &mut Json) {
        if sort == Sort::Feature {
            self.reshape_feature(map, entry);
        }
        for key in SPOTS.into_iter().chain(LISTS) {
            let Some(json) = entry.get(key).filter(|_| has_key(sort, entry, key)) else { continue };
            entry[key] = match json.as_list().filter(|_| LISTS.contains(&key)) {
                Some(spots) => spots.iter().map(|spot| self.carry_spot(map, spot)).collect(),
                None => self.carry_spot(map, json),
            };
        }
        match sort {
            Sort::Prop => self.reshape_prop(map, entry),
            Sort::Region => {
                self.resize(entry, &["radius", "fade"]);
                entry.get_mut("scatter").into_iter().for_each(|scatter| self.resize(scatter, &["clearing"]));
            }
            Sort::Path => self.resize(entry, &["halfWidth", "fade"]),
            Sort::Feature | Sort::View => {}
        }
    }

    fn reshape_prop(&self, map: &Map, prop: &mut Json) {
        self.turn_yaw(prop);
        if self.scale != 1.0 {
            give_default(prop, "scale", 1.0);
            self.resize(prop, &["scale"]);
            prop.get_mut("pad").into_iter().for_each(|pad| self.resize(pad, &["size"]));
        }
        let key = if prop.get("position").is_some() { "position" } else { "at" };
        if let (Some([x, z]), Some(at)) =
            (prop[key].as_list().filter(|_| self.lift != 0.0), position_of(&prop[key]))
        {
            let height = to_the_millimetre(map.height_at(at) / 1000.0 + self.lift);
            prop[key] = [x.clone(), number(height), z.clone()].into_iter().collect();
        }
    }

    /// All but its points.
    fn reshape_feature(&self, map: &Map, feature: &mut Json) {
        let tool = feature["tool"].as_str().unwrap_or_default().to_owned();
        if self.turn % 90.0 != 0.0 {
            self.keep_upright_shape(&tool, feature);
        }
        if tool == "stamp" {
            self.turn_yaw(feature);
        }
        if self.scale != 1.0 {
            let has = |keys: &[&str]| keys.iter().any(|key| feature.get(key).is_some());
            match &*tool {
                "line" if has(&["model", "kind"]) => give_default(feature, "scale", 1.0),
                "line" => {}
                _ if !has(&["rect", "polygon", "width", "widths"]) => {
                    give_default(feature, "radius", Brush::DEFAULT.radius)
                }
                _ => {}
            }
            self.resize(
                feature,
                &["radius", "fade", "rough", "width", "widths", "height", "spacing", "scale", "turnRadius"],
            );
        }
        adjust(feature, "level", |level| self.raise(map, level));
        adjust(feature, "levels", |level| self.raise(map, level));
        if tool == "line" && self.lift != 0.0 {
            give_default(feature, "height", 0.0);
            adjust(feature, "height", |height| to_the_millimetre(height + self.lift));
        }
    }

    /// A rectangle and a square can only be upright. A pad's becomes a polygon. A stamp's is turned back, since
    /// its yaw does the turning.
    fn keep_upright_shape(&self, tool: &str, feature: &mut Json) {
        let is_square = feature["shape"].as_str() == Some("square") && feature.get("at").is_some();
        let Some(extent) =
            extent_of(Sort::Feature, feature).filter(|_| is_square || feature.get("rect").is_some())
        else {
            return;
        };
        let spots = |corners: &[Position]| corners.iter().map(|corner| Json::of(&corner.spot())).collect();
        if tool == "pad" {
            let radius = exact_millimetres(feature["radius"].as_f64().unwrap_or(Brush::DEFAULT.radius));
            feature
                .make_object()
                .retain(|key, _| !["at", "rect", "radius", "shape", "falloff"].contains(&&**key));
            feature["polygon"] = spots(&extent.grown(if is_square { radius } else { 0.0 }).corners());
        } else if !is_square {
            let back =
                |corner: Position| extent.centre() + Turn::by(self.turn).undo(corner - extent.centre());
            feature["rect"] = spots(&[extent.min, extent.max].map(back));
        }
    }
}
