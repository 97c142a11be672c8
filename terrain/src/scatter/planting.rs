use spawnite_protocol::{
    Problem,
    json::ValidationError,
    limits,
    map_file::{Family, OwnKind, SCATTER_KINDS, SHAPES, Scatter},
};

use super::{SHORE, seeds::SeedGrid};
use crate::{
    base::{Disc, PathLine},
    names::check_name,
    surface::{Conditions, Scope, water_reach},
    units::exact_millimetres,
};

const USUAL_SCALE: [f64; 2] = [0.8, 1.25];

#[derive(Debug, PartialEq)]
pub struct Kind {
    pub name: String,
    pub family: Family,
    /// None for a built-in kind.
    pub model: Option<String>,
    pub scale: [f64; 2],
    pub mask: Option<Conditions>,
    pub density: f64,
    pub grids: [SeedGrid; 2],
}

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
        if scatter.kinds.len() > limits::OWN_KINDS {
            let detail = format!(
                "there are {} kinds, over the limit of {}: remove some",
                scatter.kinds.len(),
                limits::OWN_KINDS
            );
            return Err(ValidationError::at(&["scatter", "kinds"], Problem::limit(detail)));
        }
        let kind = |name: &str, family| {
            let grids = SeedGrid::pair(
                fields.seed,
                scatter.seed_offset,
                name,
                family,
                scope.document.spec.cells().step,
            );
            let density = density(scatter, &["scatter"], name)?;
            Ok(Kind {
                name: name.into(),
                family,
                model: None,
                scale: USUAL_SCALE,
                mask: None,
                density,
                grids,
            })
        };
        let mut kinds: Vec<Kind> = SCATTER_KINDS
            .iter()
            .map(|&(name, family)| kind(name, family))
            .collect::<Result<_, ValidationError>>()?;
        for (name, own) in &scatter.kinds {
            check_own_kind(name, own)?;
            let mask = own
                .mask
                .as_ref()
                .map(|mask| Conditions::read(mask, scope, &["scatter", "kinds", name, "where"]))
                .transpose()?;
            kinds.push(Kind {
                model: Some(own.model.clone()),
                scale: own.scale.unwrap_or(USUAL_SCALE),
                mask,
                ..kind(name, own.family)?
            });
        }
        let mut patches = Vec::new();
        for (name, region) in fields.regions.iter() {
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
            paths: fields.paths.values().map(PathLine::new).collect(),
        })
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

fn check_own_kind(name: &str, kind: &OwnKind) -> Result<(), ValidationError> {
    let path = ["scatter", "kinds", name, "scale"];
    check_name("a kind", name).map_err(|problem| ValidationError::at(&path[..3], problem))?;
    let mut taken =
        SCATTER_KINDS.iter().map(|(name, _)| *name).chain(SHAPES).chain(["seedOffset", "clearing", "kinds"]);
    if taken.any(|taken| taken == name) {
        return Err(ValidationError::at(
            &path[..3],
            Problem::invalid("that name is built in: choose another"),
        ));
    }
    if kind.scale.is_some_and(|[least, most]| least <= 0.0 || most < least || most > 1000.0) {
        return Err(ValidationError::at(
            &path,
            Problem::invalid("give the least and then the most, above 0 and up to 1000, such as [0.8, 1.2]"),
        ));
    }
    Ok(())
}
