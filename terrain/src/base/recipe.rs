//! A map's `landscape`: a landform at a size and a place, with its clearing.

use std::sync::Arc;

use spawnite_protocol::{
    Problem,
    map_file::{Clearing, Landscape, Style},
};

use super::{
    eroded::{Design, ErodedLand, Surface},
    landform::{ISLAND_DRAUGHT, Landform},
};
use crate::{
    Library,
    geometry::{Position, fade_out, mix},
    units::exact_millimetres,
};

/// A clearing eases into the land over this many of its radii.
const CLEARING_FADE: f64 = 2.0;

/// In millimetres, with nothing left out.
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    style: Style,
    seed: i64,
    relief: f64,
    feature_size: f64,
    centre: Position,
    /// None for generator 1, whose landforms are smooth.
    eroded: Option<Arc<ErodedLand>>,
    pub clearing: Option<Glade>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glade {
    pub centre: Position,
    pub radius: f64,
    pub height: f64,
}

impl Recipe {
    pub fn new(
        landscape: &Landscape,
        map_seed: i64,
        generator: Option<u32>,
        library: &Library,
    ) -> Result<Self, Problem> {
        landscape.sketch.iter().flatten().try_for_each(|mark| mark.check())?;
        let seed = landscape.seed.unwrap_or(map_seed);
        let is_eroded = generator == Some(2) || landscape.needs_erosion();
        let mut recipe = Self {
            style: landscape.style,
            seed,
            relief: exact_millimetres(landscape.relief.unwrap_or(30.0)),
            feature_size: exact_millimetres(landscape.feature_size.unwrap_or(128.0)).max(1.0),
            centre: landscape.center.map(Position::from).unwrap_or_default(),
            eroded: is_eroded.then(|| Arc::new(ErodedLand::new(Design::of(landscape, seed), library))),
            clearing: None,
        };
        let clearing = landscape.clearing.filter(|it| it.radius != Some(0.0));
        recipe.clearing = clearing.map(|it| recipe.glade(it)).filter(|glade| glade.radius > 0.0);
        Ok(recipe)
    }

    /// No height lies further from 0.
    pub fn bound(&self) -> f64 {
        self.relief.max(self.clearing.map_or(0.0, |glade| glade.height.abs()))
    }

    pub fn sampler(&self) -> RecipeSampler<'_> {
        let form = match &self.eroded {
            Some(land) => Form::Eroded(Box::new(land.surface()), land.design.has_sea()),
            None => Form::Smooth(Box::new(Landform::new(self.style, self.seed))),
        };
        RecipeSampler { recipe: self, form }
    }

    fn glade(&self, clearing: Clearing) -> Glade {
        let centre = clearing.center.map_or_else(|| self.lowland(), Position::from);
        // A valley's floor is narrower than a smooth landform's plain.
        let radius = (self.feature_size / 16.0).min(if self.eroded.is_some() {
            (self.feature_size / 32.0).max(8000.0)
        } else {
            f64::MAX
        });
        Glade {
            centre,
            radius: clearing.radius.map_or(radius, exact_millimetres),
            height: clearing
                .height
                .map_or_else(|| self.sampler().height(centre).round_ties_even(), exact_millimetres),
        }
    }

    /// If smooth, the middle of hills or a basin, the southern foot of a ridge, or just above an island's southern shore.
    fn lowland(&self) -> Position {
        let south = |share: f64| (self.centre + Position { x: 0.0, z: share * self.feature_size }).rounded();
        match (&self.eroded, self.style) {
            (Some(land), _) => (self.centre + land.lowland() * self.feature_size).rounded(),
            (_, Style::Ridge) => south(0.72),
            (_, Style::Island) => {
                let (mut land, mut inland) =
                    (self.sampler(), (0..=40).rev().map(|step| south(f64::from(step) / 50.0)));
                inland.find(|&position| land.height(position) > 0.09 * self.relief).unwrap_or(self.centre)
            }
            _ => self.centre,
        }
    }
}

pub struct RecipeSampler<'a> {
    recipe: &'a Recipe,
    form: Form<'a>,
}

enum Form<'a> {
    Smooth(Box<Landform>),
    /// With whether it has a sea.
    Eroded(Box<Surface<'a>>, bool),
}

impl RecipeSampler<'_> {
    pub fn height(&mut self, position: Position) -> f64 {
        let Recipe { style, relief, feature_size, centre, clearing, .. } = *self.recipe;
        let at = (position - centre) * (1.0 / feature_size);
        let below_zero = match style {
            Style::Hills => 0.5,
            Style::Island => ISLAND_DRAUGHT,
            _ => 0.0,
        };
        let share = match &mut self.form {
            Form::Smooth(landform) => landform.height(at) - below_zero,
            Form::Eroded(surface, false) => surface.height(at).max(0.0) - below_zero,
            Form::Eroded(surface, true) => {
                let height = surface.height(at);
                height * if height < 0.0 { ISLAND_DRAUGHT } else { 1.0 - ISLAND_DRAUGHT }
            }
        };
        clearing.map_or(share * relief, |glade| {
            let beyond = (position - glade.centre).length() - glade.radius;
            mix(share * relief, glade.height, fade_out(beyond, CLEARING_FADE * glade.radius))
        })
    }
}
