//! The conditions that rules, masks and a game's own kinds of scatter share.

use std::sync::Arc;

use spawnite_protocol::{Problem, json::ValidationError, limits, map_file::Mask, wording::number};

use super::Site;
use crate::{
    base::Disc,
    document::Document,
    features::{Features, Layout},
    materials::{Catalogue, MaterialId},
    noise::{Noise, stretch},
    units::exact_millimetres,
};

/// Keeps the patches apart from the hills' own layers of noise.
const PATCH_LAYER: usize = 101;

/// What the names in a map's conditions can refer to.
pub struct Scope<'a> {
    pub document: &'a Document,
    pub catalogue: &'a Catalogue,
    pub features: &'a Features,
}

impl Scope<'_> {
    /// The material that the value at a path names.
    pub fn material(&self, path: &[&str], name: &str) -> Result<MaterialId, ValidationError> {
        self.catalogue.id(name).map_err(|problem| ValidationError::at(path, problem))
    }
}

/// A slope in degrees as its squared rise over run, which a site's can be compared with directly.
pub fn slope_squared(degrees: f64) -> f64 {
    // Rounded, so that a rise of exactly 1 is not steeper than 45°.
    let rise = (libm::tan(degrees.to_radians()) * 1e12).round() / 1e12;
    rise * rise
}

/// Conditions in millimetres, with their names looked up. They hold where all of them do.
#[derive(Clone, Debug, PartialEq)]
pub struct Conditions {
    seed: i64,
    above: Option<f64>,
    below: Option<f64>,
    steeper_than: Option<f64>,
    flatter_than: Option<f64>,
    region: Option<Disc>,
    feature: Option<Arc<Layout>>,
    /// The noise's spacing and its threshold.
    patches: Option<(f64, f64)>,
    deeper_than: Option<f64>,
    shallower_than: Option<f64>,
    shore_within: Option<f64>,
    pub material: Option<MaterialId>,
}

impl Conditions {
    /// `path` is where the conditions stand, for messages.
    pub fn read(mask: &Mask, scope: &Scope, path: &[&str]) -> Result<Self, ValidationError> {
        let at = |key| [path, &[key]].concat();
        let furthest = limits::SHORE_CELLS as f64 * scope.document.spec.cell();
        if let Some(within) = mask.shore_within.filter(|&within| within > furthest) {
            let detail = format!(
                "{} m is over the limit of {} cells: give {} m at most",
                number(within),
                limits::SHORE_CELLS,
                number(furthest)
            );
            return Err(ValidationError::at(&at("shoreWithin"), Problem::limit(detail)));
        }
        let region = mask.region.as_ref().map(|name| {
            scope
                .document
                .region(name)
                .map(Disc::of)
                .map_err(|problem| ValidationError::at(&at("region"), problem))
        });
        let feature = mask.feature.as_ref().map(|name| {
            scope
                .features
                .named(name)
                .cloned()
                .map_err(|problem| ValidationError::at(&at("feature"), problem))
        });
        Ok(Self {
            feature: feature.transpose()?,
            seed: scope.document.seed,
            above: mask.above.map(exact_millimetres),
            below: mask.below.map(exact_millimetres),
            steeper_than: mask.steeper_than.map(slope_squared),
            flatter_than: mask.flatter_than.map(slope_squared),
            region: region.transpose()?,
            patches: mask.noise.map(|noise| (exact_millimetres(noise.scale) / 2.0, noise.above)),
            deeper_than: mask.deeper_than.map(exact_millimetres),
            shallower_than: mask.shallower_than.map(exact_millimetres),
            shore_within: mask.shore_within.map(exact_millimetres),
            material: mask.material.as_ref().map(|name| scope.material(&at("material"), name)).transpose()?,
        })
    }

    /// How far from a site they look for water, in millimetres. None if they ignore the sea.
    pub fn water_reach(&self) -> Option<f64> {
        self.shore_within.or(self.deeper_than.or(self.shallower_than).map(|_| 0.0))
    }

    /// The same, but for those on the slope.
    pub fn at_any_slope(&self) -> Self {
        Self { steeper_than: None, flatter_than: None, ..self.clone() }
    }

    #[inline]
    pub fn allows_height(&self, height: f64) -> bool {
        self.above.is_none_or(|above| height > above) && self.below.is_none_or(|below| height < below)
    }

    #[inline]
    pub fn allows_slope_squared(&self, slope_squared: f64) -> bool {
        self.steeper_than.is_none_or(|least| slope_squared > least)
            && self.flatter_than.is_none_or(|most| slope_squared < most)
    }

    pub fn evaluator(&self) -> MaskEvaluator<'_> {
        let noise = |(spacing, threshold)| (Noise::new(self.seed, PATCH_LAYER, spacing), threshold);
        MaskEvaluator { conditions: self, patches: self.patches.map(noise) }
    }
}

/// The furthest that any of some conditions looks for water.
pub fn water_reach<'a>(all: impl IntoIterator<Item = &'a Conditions>) -> Option<f64> {
    all.into_iter().filter_map(Conditions::water_reach).reduce(f64::max)
}

/// Conditions being tried at one site after another.
pub struct MaskEvaluator<'a> {
    conditions: &'a Conditions,
    patches: Option<(Noise, f64)>,
}

impl MaskEvaluator<'_> {
    /// `material` is the one that shows at the site. Rules, which decide that, have no condition on it.
    #[inline]
    pub fn holds(&mut self, site: &Site, material: Option<MaterialId>) -> bool {
        let it = self.conditions;
        let is_wet = site.depth > 0.0;
        it.allows_height(site.height)
            && it.allows_slope_squared(site.slope_squared)
            && it.deeper_than.is_none_or(|least| is_wet && site.depth > least)
            && it.shallower_than.is_none_or(|most| is_wet && site.depth < most)
            && it.shore_within.is_none_or(|within| !is_wet && site.shore <= within)
            && it.material.is_none_or(|wanted| material == Some(wanted))
            && it.region.as_ref().is_none_or(|disc| disc.weight(site.position) > 0.5)
            && it.feature.as_ref().is_none_or(|feature| feature.covers(site.position))
            && self
                .patches
                .as_mut()
                .is_none_or(|(noise, threshold)| stretch(noise.at(site.position)) > *threshold)
    }
}
