//! Edit layers: what each is called, and how much of it shows. Their samples are among the map's grids.

use std::{collections::BTreeSet, fmt};

use spawnite_protocol::{
    Code, Problem, RemedyAction, json::ValidationError, layers::BOTTOM, limits, map_file::LayerEntry,
    wording::quoted,
};

use super::{At, MapFields, TerrainBlock};
use crate::{
    json::{Json, Members},
    names::{check_name, free_name},
};

/// A layer's key in the file. It is held in place, so that a channel can carry it and stay `Copy`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct LayerId {
    bytes: [u8; Self::LONGEST],
    length: u8,
}

impl LayerId {
    pub(super) const LONGEST: usize = 40;

    pub fn new(key: &str) -> Option<Self> {
        let mut bytes = [0; Self::LONGEST];
        bytes.get_mut(..key.len())?.copy_from_slice(key.as_bytes());
        Some(Self { bytes, length: key.len() as u8 })
    }

    /// Made from a name, so that the same edits give the same file, and two branches seldom take one id.
    pub fn free(name: &str, is_taken: impl Fn(&str) -> bool) -> Self {
        let plain: String = name.chars().map(|it| if it.is_alphanumeric() { it } else { '-' }).collect();
        let short = &plain[..plain.floor_char_boundary(Self::LONGEST - 8)];
        Self::new(&free_name(short, is_taken)).unwrap_or(Self { bytes: [0; Self::LONGEST], length: 0 })
    }

    /// Names its entry in the file.
    pub fn entry(self) -> At<Option<LayerEntry>> {
        TerrainBlock::layers().entry(self.as_str())
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..usize::from(self.length)]).unwrap_or_default()
    }
}

impl fmt::Debug for LayerId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

/// A share in millionths, so that scaling by it is exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alpha(pub i32);

impl Alpha {
    pub const NONE: Self = Self(0);
    pub const FULL: Self = Self(1_000_000);

    fn read(share: Option<f64>) -> Self {
        share.map_or(Self::FULL, |share| Self((share * 1e6).round() as i32))
    }

    pub fn share(self) -> f64 {
        f64::from(self.0) / 1e6
    }

    /// Rounds half to even. The product is a whole number that f64 holds, so a tie is a true one.
    #[inline(always)]
    pub fn scale(self, millimetres: i32) -> i32 {
        (f64::from(millimetres) * f64::from(self.0) / 1e6).round_ties_even() as i32
    }
}

/// A layer above the bottom one. Wherever a layer is an `Option`, None is the bottom.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub id: LayerId,
    pub name: String,
    pub order: f64,
    pub visible: bool,
    pub locked: bool,
    pub height_alpha: Alpha,
    pub paint_alpha: Alpha,
}

impl Layer {
    /// Lowest first.
    pub fn read_all(fields: &MapFields) -> Result<Vec<Self>, ValidationError> {
        let mut layers: Vec<Self> = Vec::new();
        for (key, entry) in fields.terrain.layers.iter() {
            let at = |problem| ValidationError::at(&["terrain", "layers", key], problem);
            check_room_for(&entry.name, &layers).map_err(at)?;
            layers.push(Self::read(key, entry).map_err(at)?);
        }
        layers.sort_by(|one, other| one.order.total_cmp(&other.order).then(one.id.cmp(&other.id)));
        Ok(layers)
    }

    fn read(key: &str, entry: &LayerEntry) -> Result<Self, Problem> {
        let too_long = || Problem::invalid(format!("its id is over {} bytes: shorten it", LayerId::LONGEST));
        Ok(Self {
            id: LayerId::new(key).ok_or_else(too_long)?,
            name: entry.name.clone(),
            order: entry.order,
            visible: entry.visible.unwrap_or(true),
            locked: entry.locked,
            height_alpha: Alpha::read(entry.height_alpha),
            paint_alpha: Alpha::read(entry.paint_alpha),
        })
    }

    pub fn check_unlocked(&self) -> Result<(), Problem> {
        if self.locked {
            Err(self.refusal("locked", RemedyAction::UnlockLayer, "unlock it first"))
        } else {
            Ok(())
        }
    }

    /// Work on a hidden layer would look like a tool that does nothing.
    pub fn check_writable(&self) -> Result<(), Problem> {
        self.check_unlocked()?;
        if self.visible {
            Ok(())
        } else {
            Err(self.refusal("hidden", RemedyAction::ShowLayer, "show it first"))
        }
    }

    fn refusal(&self, state: &str, action: RemedyAction, advice: &str) -> Problem {
        Problem::new(Code::LayerLocked, format!("{self} is {state}")).remedy_for(action, &self.name, advice)
    }
}

impl fmt::Display for Layer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "layer {}", quoted(&self.name))
    }
}

/// Refuses a name that one more layer beside some others could not have, or one layer too many.
pub fn check_room_for(name: &str, others: &[Layer]) -> Result<(), Problem> {
    check_name("a layer", name)?;
    if name == BOTTOM || others.iter().any(|other| other.name == name) {
        return Err(Problem::invalid(format!(
            "there is already a layer {}: give another name",
            quoted(name)
        )));
    }
    if others.len() >= limits::LAYERS {
        return Err(Problem::limit(format!(
            "a map has {} layers at most above the bottom one: collapse or remove one",
            limits::LAYERS
        )));
    }
    Ok(())
}

/// Where two entries of `terrain.layers` have one name, numbers the one whose id `gives_way`. Returns
/// each old name with its new one.
pub fn deduplicate_layer_names(
    entries: &mut Members,
    gives_way: impl Fn(&str) -> bool,
) -> Vec<(String, String)> {
    let name_of = |entry: &Json| entry["name"].as_str().unwrap_or_default().to_owned();
    let (mut taken, mut seen): (BTreeSet<String>, _) =
        (entries.values().map(name_of).collect(), BTreeSet::new());
    let mut entries: Vec<_> = entries.iter_mut().collect();
    entries.sort_by_key(|(id, _)| gives_way(id));
    let mut renamed = Vec::new();
    for (_, entry) in entries.into_iter().filter(|(_, entry)| !seen.insert(name_of(entry))) {
        let old = name_of(entry);
        let new = free_name(&old, |name| taken.contains(name));
        taken.insert(new.clone());
        entry["name"] = new.as_str().into();
        renamed.push((old, new));
    }
    renamed
}
