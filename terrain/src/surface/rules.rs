//! Which material a cell has where nothing is painted.

use spawnite_protocol::{Problem, json::ValidationError};

use super::{
    Conditions, Scope, Shown, ShownTile, Sites,
    conditions::{slope_squared, water_reach},
};
use crate::{
    base::{Disc, PathLine},
    grid::{Lattice, TILE},
    materials::MaterialId,
};

#[derive(Debug, PartialEq)]
pub struct Rules {
    paths: Vec<(PathLine, MaterialId)>,
    materials: Vec<(Conditions, MaterialId)>,
    steep: MaterialId,
    /// Ground with a steepness over this is steep.
    pub steep_above: f64,
    regions: Vec<(Disc, MaterialId)>,
    base: MaterialId,
    /// Each with its blend in hundredths.
    overlays: Vec<(Conditions, MaterialId, u8)>,
}

impl Rules {
    pub fn read(scope: &Scope) -> Result<Self, ValidationError> {
        let (fields, ground) = (scope.document, &scope.document.ground);
        let mut rules = Self {
            paths: Vec::new(),
            materials: Vec::new(),
            steep: scope.material(&["ground", "steep"], ground.steep.as_deref().unwrap_or("rock"))?,
            steep_above: slope_squared(ground.steep_above.unwrap_or(35.0)),
            regions: Vec::new(),
            base: scope.material(&["ground", "base"], ground.base.as_deref().unwrap_or("grass"))?,
            overlays: Vec::new(),
        };
        for (name, path) in fields.paths.iter() {
            let surface =
                scope.material(&["paths", name, "surface"], path.surface.as_deref().unwrap_or("dirt"))?;
            rules.paths.extend(fields.is_shown(&path.group).then(|| (PathLine::new(path), surface)));
        }
        for (name, region) in fields.regions.iter() {
            if let Some(material) = &region.material {
                let material = scope.material(&["regions", name, "material"], material)?;
                rules.regions.extend(fields.is_shown(&region.group).then(|| (Disc::of(region), material)));
            }
        }
        for (index, rule) in ground.rules.iter().enumerate() {
            let index = index.to_string();
            let at = |key| ["ground", "rules", &index, key];
            let conditions = Conditions::read(&rule.conditions(), scope, &at("")[..3])?;
            if rule.material.is_none() && rule.overlay.is_none() {
                return Err(ValidationError::at(
                    &at("")[..3],
                    Problem::invalid("the rule lays nothing: give it a material, or an overlay with a blend"),
                ));
            }
            if let Some(material) = &rule.material {
                rules.materials.push((conditions.clone(), scope.material(&at("material"), material)?));
            }
            if let Some(overlay) = &rule.overlay {
                let blend = (rule.blend.unwrap_or(0.5) * 100.0).round_ties_even() as u8;
                rules.overlays.push((conditions, scope.material(&at("overlay"), overlay)?, blend));
            }
        }
        Ok(rules)
    }

    /// Every material that they can lay.
    pub fn materials(&self) -> impl Iterator<Item = MaterialId> {
        let named = self.paths.iter().map(|it| it.1).chain(self.materials.iter().map(|it| it.1));
        named
            .chain(self.regions.iter().map(|it| it.1))
            .chain(self.overlays.iter().map(|it| it.1))
            .chain([self.base, self.steep])
    }

    pub fn water_reach(&self) -> Option<f64> {
        water_reach(self.materials.iter().map(|it| &it.0).chain(self.overlays.iter().map(|it| &it.0)))
    }

    pub fn apply(&self, cells: &Lattice, sites: &Sites) -> ShownTile {
        let mut tile = [[Shown::plain(self.base); TILE]; TILE];
        if sites.part.is_empty() {
            return tile;
        }
        let extent = cells.extent_of(sites.part);
        // A later path or region lies over an earlier.
        let paths: Vec<_> = self
            .paths
            .iter()
            .rev()
            .filter_map(|(path, surface)| Some((path.near(extent)?, *surface)))
            .collect();
        let regions: Vec<_> = self
            .regions
            .iter()
            .rev()
            .filter(|(disc, _)| extent.distance(disc.centre) <= disc.reach())
            .collect();
        let mut materials: Vec<_> =
            self.materials.iter().map(|(conditions, material)| (conditions.evaluator(), *material)).collect();
        let mut overlays: Vec<_> = self
            .overlays
            .iter()
            .map(|(conditions, overlay, blend)| (conditions.evaluator(), (*overlay, *blend)))
            .collect();

        for (column, row) in sites.part.samples() {
            let site = sites.site(column, row);
            let material = (paths
                .iter()
                .find(|(path, _)| path.weight(path.distance(site.position)) > 0.5)
                .map(|it| it.1))
            .or_else(|| {
                materials
                    .iter_mut()
                    .find_map(|(evaluator, material)| evaluator.holds(&site, None).then_some(*material))
            })
            .or_else(|| (site.slope_squared > self.steep_above).then_some(self.steep))
            .or_else(|| regions.iter().find(|(disc, _)| disc.weight(site.position) > 0.5).map(|it| it.1))
            .unwrap_or(self.base);
            let overlay = overlays
                .iter_mut()
                .find_map(|(evaluator, overlay)| evaluator.holds(&site, None).then_some(*overlay));
            tile[row % TILE][column % TILE] = overlay
                .map_or(Shown::plain(material), |(overlay, blend)| Shown::mixed(material, overlay, blend));
        }
        tile
    }
}
