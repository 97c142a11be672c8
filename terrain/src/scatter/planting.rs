use spawnite_protocol::{
    Code, Problem,
    json::ValidationError,
    limits,
    map_file::{KindEntry, SCATTER_KINDS, Scatter},
    wording::unknown,
};

use super::{Kind, SHORE};
use crate::{
    base::{Disc, PathLine},
    surface::{Conditions, Scope, water_reach},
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
    /// The built-in kinds, then the game's own.
    pub kinds: Vec<Kind>,
    pub patches: Vec<Patch>,
    pub paths: Vec<PathLine>,
}

impl Planting {
    pub fn read(scope: &Scope) -> Result<Self, ValidationError> {
        let (fields, scatter) = (scope.document, &scope.document.scatter);
        let built_in = SCATTER_KINDS.map(|(name, _)| name);
        let own: Vec<&str> =
            scatter.kinds.keys().map(|name| &**name).filter(|it| !built_in.contains(it)).collect();
        if own.len() > limits::OWN_KINDS {
            let detail = format!(
                "there are {} kinds, over the limit of {}: remove some",
                own.len(),
                limits::OWN_KINDS
            );
            return Err(ValidationError::at(&["scatter", "kinds"], Problem::limit(detail)));
        }
        let plain = KindEntry::default();
        let kind = |name: &str| {
            let kind = Kind::read(name, scatter.kinds.get(name).unwrap_or(&plain), scope)?;
            Ok(Kind { density: density(scatter, &["scatter"], name)?, ..kind })
        };
        let kinds: Vec<Kind> =
            built_in.into_iter().chain(own).map(kind).collect::<Result<_, ValidationError>>()?;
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
        Ok(Self {
            seed: fields.seed,
            kinds,
            patches,
            paths: fields.shown_paths().map(|(_, path)| PathLine::new(path)).collect(),
        })
    }

    /// A kind's place among them.
    pub fn number_of(&self, name: &str) -> Result<usize, Problem> {
        let names = || self.kinds.iter().map(|kind| &*kind.name);
        let unknown = || Problem::new(Code::UnknownKind, unknown("kind", name, &names().collect::<Vec<_>>()));
        names().position(|own| own == name).ok_or_else(unknown)
    }

    /// Whether a kind has a density anywhere.
    pub fn grows(&self, kind: usize) -> bool {
        self.kinds[kind].density > 0.0 || self.patches.iter().any(|patch| patch.densities[kind] > 0.0)
    }

    pub fn masks(&self) -> impl Iterator<Item = &Conditions> {
        self.kinds.iter().filter_map(|kind| kind.mask.as_ref())
    }

    /// How far from an instance water can matter, in millimetres.
    pub fn water_reach(&self) -> f64 {
        water_reach(self.masks()).unwrap_or(0.0).max(SHORE)
    }

    /// Whether paint can change what stands.
    pub fn reads_materials(&self) -> bool {
        self.masks().any(|mask| mask.material.is_some())
    }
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
