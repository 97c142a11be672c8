//! One kind of scatter, with every setting resolved.

use spawnite_protocol::{
    Problem,
    json::ValidationError,
    map_file::{BIOME_KINDS, Collision, Family, Growth, KindEntry, Mask, SCATTER_KINDS, SHAPES},
    wording::{near_miss, number, quoted},
};

use super::{
    built_in::{habitat, with_defaults},
    seeds::SeedGrid,
};
use crate::{
    document::{Channel, Group},
    names::check_name,
    surface::{Conditions, Scope},
    units::exact_millimetres,
};

const USUAL_SCALE: [f64; 2] = [0.8, 1.25];
/// A kind that is drawn further than this many metres is sent with the distant scatter.
const NEAR: f64 = 100.0;

#[derive(Debug, PartialEq)]
pub struct Kind {
    pub name: String,
    pub family: Family,
    /// None for a built-in kind.
    pub model: Option<String>,
    pub scale: [f64; 2],
    pub align: f64,
    /// Millimetres at scale 1.
    pub sink: f64,
    /// Metres.
    pub draw_distance: Option<f64>,
    pub collision: Collision,
    pub mask: Option<Conditions>,
    /// Millimetres of water that it may stand in.
    pub water_depth: Option<f64>,
    /// How it grows in each of the rules' zones, the map's own first.
    pub stands: Vec<Stand>,
    /// Its own multipliers. None if its name is too long for a grid.
    pub channel: Option<Channel>,
    pub grids: [SeedGrid; 2],
    /// A built-in kind's grids at its family's spacing. The others are ranked against these whatever its own
    /// spacing is, so that a change to it moves none of them.
    pub ranked_grids: Option<[SeedGrid; 2]>,
}

/// How a kind grows in one zone.
#[derive(Debug, Default, PartialEq)]
pub struct Stand {
    pub density: f64,
    /// Each thins it.
    pub masks: Vec<Conditions>,
}

impl Kind {
    /// With no stands yet.
    pub fn read(name: &str, entry: &KindEntry, scope: &Scope) -> Result<Self, ValidationError> {
        let (fields, path) = (scope.document, ["scatter", "kinds", name]);
        let at = |key| [&path[..], &[key]].concat();
        let family = family_of(name, entry).map_err(|problem| ValidationError::at(&path, problem))?;
        let entry = &with_defaults(name, entry, fields.spec.cell());
        let scale = entry.scale.unwrap_or(USUAL_SCALE);
        if scale[0] <= 0.0 || scale[1] < scale[0] || scale[1] > 1000.0 {
            let advice = "give the least and then the most, above 0 and up to 1000, such as [0.8, 1.2]";
            return Err(ValidationError::at(&at("scale"), Problem::invalid(advice)));
        }
        // That bounds the instances of a tile.
        let least = fields.spec.cell() / 2.0;
        if let Some(spacing) = entry.spacing.filter(|&spacing| spacing < least) {
            let detail =
                format!("{} m is under half a cell: give {} m or more", number(spacing), number(least));
            return Err(ValidationError::at(&at("spacing"), Problem::limit(detail)));
        }
        let usual =
            SeedGrid::pair(fields.seed, fields.scatter.seed_offset, name, family, fields.spec.cells().step);
        let spaced = |spacing| usual.map(|grid| grid.spaced(exact_millimetres(spacing).round()));
        Ok(Self {
            name: name.into(),
            family,
            model: entry.model.clone(),
            scale,
            align: entry.align.unwrap_or(0.0),
            sink: entry.sink.map_or(0.0, exact_millimetres),
            draw_distance: entry.draw_distance,
            collision: entry.collision.unwrap_or(Collision::usual(family)),
            mask: entry.mask.as_ref().map(|mask| Conditions::read(mask, scope, &at("where"))).transpose()?,
            water_depth: entry.water_depth.map(exact_millimetres),
            stands: Vec::new(),
            channel: Group::Kinds.channel(name),
            grids: entry.spacing.map_or(usual, spaced),
            ranked_grids: SCATTER_KINDS.iter().any(|(own, _)| *own == name).then_some(usual),
        })
    }

    /// How it grows by a biome's entry at a path. It keeps to its family's habitat unless something says where it grows.
    pub fn stand(&self, growth: &Growth, scope: &Scope, path: &[&str]) -> Result<Stand, ValidationError> {
        let (density, mask) = growth.parts();
        let read = |mask: &Mask| Conditions::read(mask, scope, &[path, &["where"]].concat());
        let mut masks = Vec::from_iter(mask.map(read).transpose()?);
        if self.mask.is_none() && !masks.iter().any(|mask| mask.needs().materials) {
            masks.push(read(habitat(self.family))?);
        }
        Ok(Stand { density, masks })
    }

    /// The most that any zone gives it.
    pub fn highest_density(&self) -> f64 {
        self.stands.iter().map(|stand| stand.density).fold(0.0, f64::max)
    }

    /// Its own conditions, and those of each zone.
    pub fn masks(&self) -> impl Iterator<Item = &Conditions> {
        self.mask.iter().chain(self.stands.iter().flat_map(|stand| &stand.masks))
    }

    /// Whether it settles its place by rank alone, with the other built-in kinds of its family.
    pub fn is_ranked(&self) -> bool {
        self.ranked_grids == Some(self.grids)
    }

    pub fn shows_from_afar(&self) -> bool {
        matches!(self.family, Family::Tree | Family::Rock) || self.draw_distance.is_some_and(|it| it > NEAR)
    }
}

/// Refuses an entry that is neither a built-in kind's settings nor a whole kind of the game's.
fn family_of(name: &str, entry: &KindEntry) -> Result<Family, Problem> {
    check_name("a kind", name)?;
    let taken = || Problem::invalid("that name is built in: choose another");
    let built_in = || SCATTER_KINDS.iter().chain(BIOME_KINDS.iter().filter(|_| entry.model.is_none()));
    if let Some(&(_, family)) = built_in().find(|(own, _)| *own == name) {
        return match entry.family.filter(|&given| given != family) {
            _ if entry.model.is_some() => Err(taken()),
            Some(_) => Err(Problem::invalid(format!("its family is {}: leave family out", family.name()))),
            None => Ok(family),
        };
    }
    if SHAPES.contains(&name) || ["seedOffset", "clearing", "kinds"].contains(&name) {
        return Err(taken());
    }
    match (&entry.model, entry.family) {
        (Some(_), Some(family)) => Ok(family),
        (Some(_), None) => Err(Problem::invalid("\"family\" is missing: add tree, bush, rock or tuft")),
        (None, _) => {
            let meant = near_miss(name, &built_in().map(|(name, _)| *name).collect::<Vec<_>>()).map(quoted);
            let hint =
                meant.map(|meant| format!(", or did you mean the built-in {meant}?")).unwrap_or_default();
            Err(Problem::invalid(format!(
                "\"model\" is missing: a kind of your own needs a model and a family{hint}"
            )))
        }
    }
}
