//! The tools that work on cells: what the ground is made of, and what stands on it.

use serde::{Deserialize, Deserializer};
use serde_json::Value;
use utoipa::ToSchema;

use super::{Layers, Parameters, check_height, check_one_of};
use crate::{
    Problem, Spot,
    edit::Place,
    limits,
    map_file::{Family, MaterialEntry, TextureSet},
};

/// Paint a material. At less than full strength or weight it mixes with what is there.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
pub struct Paint {
    /// The material to lay, such as grass, dirt, sand, rock, stone or snow.
    pub material: Option<String>,
    /// Take the paint off, handing the cells back to the map's rules.
    #[serde(default)]
    pub clear: bool,
}

impl Parameters for Paint {
    fn check(&self, _place: Option<&Place>) -> Result<(), Problem> {
        check_one_of("paint", &[("material", self.material.is_some()), ("clear", self.clear)])
    }
}

/// Paint every cell of a place whole, or flatten it to a level.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
pub struct Fill {
    /// The material to lay, such as grass, dirt, sand, rock, stone or snow.
    pub material: Option<String>,
    /// Take the paint off, handing the cells back to the map's rules.
    #[serde(default)]
    pub clear: bool,
    /// The height to flatten to, in metres.
    #[schema(minimum = -10000, maximum = 10000)]
    pub level: Option<f64>,
}

impl Parameters for Fill {
    fn check(&self, _place: Option<&Place>) -> Result<(), Problem> {
        check_one_of(
            "fill",
            &[("material", self.material.is_some()), ("clear", self.clear), ("level", self.level.is_some())],
        )?;
        check_height("level", self.level, limits::HEIGHT_METRES)
    }
}

/// Cut cells out of the ground, as for a cave's mouth. The heights beneath stay.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
pub struct Holes {
    /// Restore the cells instead.
    #[serde(default)]
    pub clear: bool,
}

impl Parameters for Holes {
    const LAYERS: Layers = Layers::None;
}

/// Make trees, bushes, rocks or grass stand thicker or thinner, or erase them one by one.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
pub struct Scatter {
    /// The families to work on: one, or a list. Left out, all four.
    #[serde(default, deserialize_with = "one_or_several_families")]
    #[schema(value_type = Option<Vec<Family>>)]
    family: Option<Vec<String>>,
    /// Instead of families: the kinds to work on, such as treeTall. One, or a list.
    #[serde(default, deserialize_with = "one_or_several_kinds")]
    #[schema(max_items = 100)]
    pub kind: Option<Vec<String>>,
    /// The share of the map's density to move toward: 0 is none, 2 double. Over 1 it grows erased ones back.
    #[schema(minimum = 0, maximum = 2)]
    pub multiplier: Option<f64>,
    /// Take out each instance that stands in the place.
    #[serde(default)]
    pub erase: bool,
    /// Drop the multipliers in the place, and grow its erased instances back.
    #[serde(default)]
    pub clear: bool,
}

fn one_or_several_families<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<Vec<String>>, D::Error> {
    one_or_several(deserializer, "tree, bush, rock or tuft")
}

fn one_or_several_kinds<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<String>>, D::Error> {
    one_or_several(deserializer, "the name of a kind of scatter")
}

fn one_or_several<'de, D: Deserializer<'de>>(
    deserializer: D,
    wanted: &str,
) -> Result<Option<Vec<String>>, D::Error> {
    let names = match Value::deserialize(deserializer)? {
        Value::Array(names) => names,
        name => vec![name],
    };
    let names: Option<Vec<String>> = names.iter().map(|name| name.as_str().map(Into::into)).collect();
    let wrong = || serde::de::Error::custom(format!("must be {wanted}, or a list of them"));
    names.filter(|names| !names.is_empty()).map(Some).ok_or_else(wrong)
}

impl Scatter {
    /// Each once, in their usual order.
    pub fn families(&self) -> Vec<Family> {
        let is_asked_for = |family: &Family| {
            self.family.as_ref().is_none_or(|names| names.iter().any(|name| name == family.name()))
        };
        Family::ALL.into_iter().filter(is_asked_for).collect()
    }
}

impl Parameters for Scatter {
    const LAYERS: Layers = Layers::None;

    fn check(&self, _place: Option<&Place>) -> Result<(), Problem> {
        self.family.iter().flatten().try_for_each(|name| Family::named(name).map(drop))?;
        if self.family.is_some() && self.kind.is_some() {
            return Err(Problem::invalid("a kind has its family already: give family or kind, not both"));
        }
        check_one_of(
            "scatter",
            &[("multiplier", self.multiplier.is_some()), ("erase", self.erase), ("clear", self.clear)],
        )
    }
}

/// Paint a named mask, which any rule or where can then ask for as {"mask": name}.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
pub struct PaintMask {
    /// The mask. A new name makes one.
    pub name: String,
    /// The weight to move toward, from 0 to 1.
    #[schema(default = 1, minimum = 0, maximum = 1)]
    pub value: Option<f64>,
    /// Move toward 0. A mask that is clear everywhere is gone.
    #[serde(default)]
    pub clear: bool,
}

impl Parameters for PaintMask {
    const LAYERS: Layers = Layers::None;

    fn check(&self, _place: Option<&Place>) -> Result<(), Problem> {
        match self.clear && self.value.is_some() {
            true => Err(Problem::invalid("clear is a value of 0: give value or clear, not both")),
            false => Ok(()),
        }
    }
}

/// Paint a biome: its materials, plants, rocks and grass, blended into what is around it.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
pub struct PaintBiome {
    /// temperate, alpine, desert, tropical, marsh, tundra, or one of the map's ground.biomes.
    pub name: Option<String>,
    /// Take that biome's paint off, or with no name every biome's.
    #[serde(default)]
    pub clear: bool,
}

impl Parameters for PaintBiome {
    const LAYERS: Layers = Layers::None;

    fn check(&self, _place: Option<&Place>) -> Result<(), Problem> {
        match self.name.is_none() && !self.clear {
            true => Err(Problem::invalid("the edit names no biome: give name, such as desert, or clear")),
            false => Ok(()),
        }
    }
}

/// Turn one scattered tree, bush or rock into a prop that can be moved.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
pub struct MakeEditable {
    /// The instance's family.
    #[schema(value_type = Family)]
    pub family: String,
    /// The instance's [x, z], as the list of scatter gives it.
    pub spot: Spot,
}

impl Parameters for MakeEditable {
    const TAKES_PLACE: bool = false;
    const LAYERS: Layers = Layers::None;

    fn check(&self, _place: Option<&Place>) -> Result<(), Problem> {
        match Family::named(&self.family)? {
            Family::Tuft => Err(Problem::invalid("grass tufts stay painted only: give tree, bush or rock")),
            _ => Ok(()),
        }
    }
}

/// Refine a material, make a new one from another, or take one off the map.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Material {
    /// The material. A new name needs from.
    pub name: Option<String>,
    /// The entry's fields, as they are to be written.
    #[serde(flatten)]
    #[schema(value_type = MaterialEntry)]
    pub entry: crate::json::Object,
    /// Make an independent copy of this one, named as rock-2 is from rock, and refine that instead.
    #[serde(default)]
    pub duplicate: bool,
    /// Drop what has been refined, before any fields given here apply.
    #[serde(default)]
    pub reset: bool,
    /// Take the material off the map.
    #[serde(default)]
    pub remove: bool,
    /// With remove: the material to stand wherever this one did.
    pub replace_with: Option<String>,
    /// Write materials.json, which all the game's maps share, instead of this map.
    #[serde(default)]
    pub game: bool,
    /// With game: which textures the built-in materials draw with.
    pub texture_set: Option<TextureSet>,
}

impl Parameters for Material {
    const TAKES_PLACE: bool = false;

    fn check(&self, _place: Option<&Place>) -> Result<(), Problem> {
        crate::json::read::<MaterialEntry>(&self.entry.clone().into())?;
        let refines = !self.entry.is_empty() || self.duplicate || self.reset;
        let fault = if self.texture_set.is_some() && !self.game {
            "textureSet is the whole game's: add game"
        } else if self.name.is_none() && (refines || self.remove || self.texture_set.is_none()) {
            "the edit names no material: give its name"
        } else if self.remove && refines {
            "remove takes only replaceWith beside it: send the rest as another edit"
        } else if self.replace_with.is_some() && (!self.remove || self.game) {
            "replaceWith goes with remove, on one map at a time: add remove, and leave game out"
        } else if self.duplicate && (self.reset || self.entry.contains_key("from")) {
            "a duplicate is made from the material named: leave from and reset out"
        } else if self.name.is_some() && !refines && !self.remove {
            "the edit changes nothing about the material: give a field such as tint, or duplicate, reset or remove"
        } else {
            return Ok(());
        };
        Err(Problem::invalid(fault))
    }
}
