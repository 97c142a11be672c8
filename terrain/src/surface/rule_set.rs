//! One list of rules: the map's own, or a biome's.

use std::borrow::Cow;

use spawnite_protocol::{Problem, json::ValidationError, map_file::Rule};

use super::{Conditions, Needs, Probe, Scope, edge::Edge, mixture::Mixture};
use crate::{geometry::Extent, materials::MaterialId};

#[derive(Clone, Debug, PartialEq)]
pub struct RuleSet {
    materials: Vec<(Conditions, MaterialId)>,
    /// Each with its blend in hundredths.
    overlays: Vec<(Conditions, MaterialId, f64)>,
    /// On the squared rise over run.
    steep: (Edge, MaterialId),
    base: MaterialId,
}

impl RuleSet {
    pub fn new(base: MaterialId, steep: (Edge, MaterialId)) -> Self {
        Self { materials: Vec::new(), overlays: Vec::new(), steep, base }
    }

    /// Adds a rule after the others, and gives its conditions.
    pub fn add(&mut self, rule: &Rule, scope: &Scope, path: &[&str]) -> Result<Conditions, ValidationError> {
        let at = |key| [path, &[key]].concat();
        let conditions = Conditions::read(&rule.conditions(), scope, path)?;
        let fault = if rule.material.is_none() && rule.overlay.is_none() && rule.biome.is_none() {
            Some("the rule lays nothing: give it a material, an overlay with a blend, or a biome")
        } else {
            (conditions.needs().materials).then_some(
                "rules decide the materials, so none can ask for one: take material out of not and any",
            )
        };
        fault.map_or(Ok(()), |fault| Err(ValidationError::at(path, Problem::invalid(fault))))?;
        if let Some(material) = &rule.material {
            self.materials.push((conditions.clone(), scope.material(&at("material"), material)?));
        }
        if let Some(overlay) = &rule.overlay {
            let blend = (rule.blend.unwrap_or(0.5) * 100.0).round_ties_even();
            self.overlays.push((conditions.clone(), scope.material(&at("overlay"), overlay)?, blend));
        }
        Ok(conditions)
    }

    /// Every material that it can lay.
    pub fn materials(&self) -> impl Iterator<Item = MaterialId> {
        let named = self.materials.iter().map(|it| it.1).chain(self.overlays.iter().map(|it| it.1));
        named.chain([self.base, self.steep.1])
    }

    pub fn needs(&self) -> Needs {
        let all = self.materials.iter().map(|it| &it.0).chain(self.overlays.iter().map(|it| &it.0));
        all.fold(Needs::default(), |needs, conditions| needs.and(conditions.needs()))
    }

    /// Made ready for the sites of an extent.
    pub fn near(&self, extent: Extent) -> NearRules<'_> {
        NearRules {
            rules: self,
            materials: self.materials.iter().map(|(when, material)| (when.near(extent), *material)).collect(),
            overlays: self
                .overlays
                .iter()
                .map(|(when, overlay, blend)| (when.near(extent), *overlay, *blend))
                .collect(),
        }
    }
}

pub struct NearRules<'a> {
    rules: &'a RuleSet,
    materials: Vec<(Cow<'a, Conditions>, MaterialId)>,
    overlays: Vec<(Cow<'a, Conditions>, MaterialId, f64)>,
}

impl NearRules<'_> {
    /// Hands out a share of a cell: each rule takes its weight of what the earlier ones left. `flat` gives
    /// what lies on ground that is not steep, if that is not the base.
    #[inline]
    pub fn lay_materials(
        &self,
        mut left: f64,
        probe: &mut Probe,
        flat: impl FnOnce(&Probe) -> Option<MaterialId>,
        mixture: &mut Mixture,
    ) {
        let mut take = |weight: f64, material| {
            if weight > 0.0 {
                mixture.materials.add(material, left * weight);
                left *= 1.0 - weight;
            }
            weight == 1.0
        };
        let (edge, steep) = self.rules.steep;
        if !self.materials.iter().any(|(conditions, material)| take(conditions.weight(probe), *material))
            && !take(edge.weight(probe.site.slope_squared, || 0.0), steep)
        {
            take(1.0, flat(probe).unwrap_or(self.rules.base));
        }
    }

    #[inline]
    pub fn lay_overlays(&self, mut left: f64, probe: &mut Probe, mixture: &mut Mixture) {
        for (conditions, overlay, blend) in &self.overlays {
            let weight = conditions.weight(probe);
            if weight > 0.0 {
                mixture.overlays.add(*overlay, left * weight * blend);
                left *= 1.0 - weight;
            }
            if weight == 1.0 {
                return;
            }
        }
    }
}
