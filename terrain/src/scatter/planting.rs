use spawnite_protocol::{
    Code, Problem,
    json::ValidationError,
    limits,
    map_file::{BIOME_KINDS, KindEntry, SCATTER_KINDS, Scatter},
    wording::unknown,
};

use super::{Kind, SHORE, kind::Stand};
use crate::{
    base::{Disc, PathLine},
    surface::{Biome, Needs, Scope, Zone},
    units::exact_millimetres,
};

/// A region that has scatter of its own.
#[derive(Debug, PartialEq)]
pub struct Patch {
    pub disc: Disc,
    pub clearing: f64,
    pub seed_offset: i64,
    /// One for each kind.
    pub densities: Vec<f64>,
}

/// All in a map's fields that decides where its scatter stands.
#[derive(Debug, PartialEq)]
pub struct Planting {
    pub seed: i64,
    /// The first built-in kinds, the game's own, and then the biomes'.
    pub kinds: Vec<Kind>,
    pub patches: Vec<Patch>,
    pub paths: Vec<PathLine>,
    /// What the kinds that grow read of the ground.
    pub needs: Needs,
}

impl Planting {
    pub fn read(scope: &Scope, zones: &[Zone]) -> Result<Self, ValidationError> {
        let (fields, scatter) = (scope.document, &scope.document.scatter);
        let built_in = SCATTER_KINDS.map(|(name, _)| name);
        let own = scatter.kinds.iter().filter(|(name, entry)| {
            let is_a_biome_kind = entry.model.is_none() && BIOME_KINDS.iter().any(|(own, _)| own == name);
            !built_in.contains(&name.as_str()) && !is_a_biome_kind
        });
        let own: Vec<&str> = own.map(|(name, _)| name.as_str()).collect();
        if own.len() > limits::OWN_KINDS {
            let detail = format!(
                "there are {} kinds, over the limit of {}: remove some",
                own.len(),
                limits::OWN_KINDS
            );
            return Err(ValidationError::at(&["scatter", "kinds"], Problem::limit(detail)));
        }
        let plain = KindEntry::default();
        let names = built_in.into_iter().chain(own.iter().copied());
        let names = names.chain(BIOME_KINDS.iter().map(|(name, _)| *name).filter(|name| !own.contains(name)));
        let kind = |name: &str| {
            let kind = Kind::read(name, scatter.kinds.get(name).unwrap_or(&plain), scope)?;
            Ok(Kind { stands: stands_of(&kind, scope, zones)?, ..kind })
        };
        let kinds: Vec<Kind> = names.map(kind).collect::<Result<_, ValidationError>>()?;
        let mut patches = Vec::new();
        for (name, region) in fields.shown_regions() {
            let Some(own) = &region.scatter else { continue };
            let densities = kinds
                .iter()
                .map(|kind| density(own, &["regions", name, "scatter"], &kind.name))
                .collect::<Result<_, _>>()?;
            patches.push(Patch {
                disc: Disc::of(region),
                clearing: exact_millimetres(own.clearing),
                seed_offset: own.seed_offset,
                densities,
            });
        }
        let mut planting = Self {
            seed: fields.seed,
            kinds,
            patches,
            paths: fields.shown_paths().map(|(_, path)| PathLine::new(path)).collect(),
            needs: Needs::default(),
        };
        let growing = planting.kinds.iter().enumerate().filter(|(number, _)| planting.grows(*number));
        let shore = Needs { water: Some(SHORE), ..Needs::default() };
        planting.needs =
            growing.flat_map(|(_, kind)| kind.masks()).fold(shore, |all, mask| all.and(mask.needs()));
        planting.check_biomes(scope)?;
        Ok(planting)
    }

    /// The map's own biomes must be right before they are painted.
    fn check_biomes(&self, scope: &Scope) -> Result<(), ValidationError> {
        for biome in Biome::declared(scope.document)? {
            for name in biome.own_kinds() {
                let path = ["ground", "biomes", biome.name, "scatter", name];
                let number = self.number_of(name).map_err(|problem| ValidationError::at(&path, problem))?;
                stand_in(biome, &self.kinds[number], scope)?;
            }
        }
        Ok(())
    }

    /// A kind's place among them.
    pub fn number_of(&self, name: &str) -> Result<usize, Problem> {
        let names = || self.kinds.iter().map(|kind| &*kind.name);
        let unknown = || Problem::new(Code::UnknownKind, unknown("kind", name, &names().collect::<Vec<_>>()));
        names().position(|own| own == name).ok_or_else(unknown)
    }

    /// Whether a kind has a density anywhere.
    pub fn grows(&self, kind: usize) -> bool {
        self.kinds[kind].highest_density() > 0.0
            || self.patches.iter().any(|patch| patch.densities[kind] > 0.0)
    }
}

/// The map's own density of a kind lies over that of the whole map's biome.
fn stands_of(kind: &Kind, scope: &Scope, zones: &[Zone]) -> Result<Vec<Stand>, ValidationError> {
    let scatter = &scope.document.scatter;
    let stand = |(number, zone): (usize, &Zone)| {
        let biome = zone.biome.as_ref().and_then(|name| Biome::named(name, scope.document).ok());
        let inherited = biome.map(|biome| stand_in(biome, kind, scope)).transpose()?.unwrap_or_default();
        Ok(match number == 0 && scatter.densities.contains_key(&kind.name) {
            true => Stand { density: density(scatter, &["scatter"], &kind.name)?, ..inherited },
            false => inherited,
        })
    };
    zones.iter().enumerate().map(stand).collect()
}

fn stand_in(biome: Biome, kind: &Kind, scope: &Scope) -> Result<Stand, ValidationError> {
    let path = ["ground", "biomes", biome.name, "scatter", &kind.name];
    biome.growth(&kind.name).map_or_else(|| Ok(Stand::default()), |growth| kind.stand(growth, scope, &path))
}

fn density(scatter: &Scatter, owner: &[&str], kind: &str) -> Result<f64, ValidationError> {
    let Some(given) = scatter.densities.get(kind) else { return Ok(0.0) };
    let wrong = || {
        ValidationError::at(
            &[owner, &[kind]].concat(),
            Problem::invalid(format!("{given} is no density: give a number from 0 to 1")),
        )
    };
    given.as_f64().filter(|density| (0.0..=1.0).contains(density)).ok_or_else(wrong)
}
