use spawnite_protocol::{
    Problem,
    map_file::{BaseFields, Hills, Region},
};

use super::{
    heightmap::LaidImage,
    hills::HillSampler,
    path::{PathLine, PathStretch},
    recipe::{Recipe, RecipeSampler},
};
use crate::{
    Library, Millimetres,
    geometry::{Extent, Position, ease, fade_out, mix},
    units::exact_millimetres,
};

/// A region's outline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Disc {
    pub centre: Position,
    radius: f64,
    fade: f64,
}

impl Disc {
    pub fn of(region: &Region) -> Self {
        let (radius, fade) = (exact_millimetres(region.radius), exact_millimetres(region.fade));
        Self { centre: region.center.into(), radius, fade }
    }

    pub fn reach(self) -> f64 {
        self.radius + self.fade
    }

    pub fn weight(self, position: Position) -> f64 {
        fade_out((position - self.centre).length() - self.radius, self.fade)
    }
}

/// All that decides the base's heights, and nothing else: equal shapes bake equal ground.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    seed: i64,
    hills: Hills,
    recipe: Option<Recipe>,
    image: Option<LaidImage>,
    regions: Vec<(Disc, Hills)>,
    paths: Vec<PathLine>,
    rim: f64,
    map_extent: Extent,
    /// Half the largest amplitude.
    crest: f64,
    bound: Millimetres,
}

impl Shape {
    pub fn new(fields: &BaseFields, map_extent: Extent, library: &Library) -> Result<Self, Problem> {
        if fields.order.is_some() {
            return Self::new(&fields.clone().in_order(), map_extent, library);
        }
        let Some(entry) = &fields.heightmap else {
            let recipe =
                fields.landscape.as_ref().map(|it| Recipe::new(it, fields.seed, fields.generator, library));
            return Ok(Self::over(None, recipe.transpose()?, fields, map_extent));
        };
        let image = LaidImage::new(entry, library, map_extent)?;
        let on_top = match entry.baked {
            true => BaseFields::default(),
            false => BaseFields { hills: None, landscape: None, ..fields.clone() },
        };
        Ok(Self::over(Some(image), None, &on_top, map_extent))
    }

    fn over(
        image: Option<LaidImage>,
        recipe: Option<Recipe>,
        fields: &BaseFields,
        map_extent: Extent,
    ) -> Self {
        let hills = fields.hills.filter(|_| recipe.is_none()).unwrap_or_default();
        let widest = recipe.as_ref().map_or(hills.amplitude, |recipe| recipe.bound() / 500.0);
        let widest =
            image.iter().flat_map(LaidImage::span).fold(widest, |widest, end| widest.max(end.abs() / 500.0));
        let regions: Vec<(Disc, Hills)> =
            fields.regions.values().filter_map(|region| Some((Disc::of(region), region.hills?))).collect();
        let amplitude = regions.iter().map(|(_, hills)| hills.amplitude).fold(widest, f64::max);
        let bound = Millimetres(((amplitude + fields.rim) * 500.0).ceil() as i32).min(Millimetres::LIMIT);
        let paths = fields.paths.values().map(PathLine::new).collect();
        Self {
            seed: fields.seed,
            hills,
            recipe,
            image,
            regions,
            paths,
            rim: exact_millimetres(fields.rim),
            map_extent,
            crest: amplitude * 500.0,
            bound,
        }
    }

    pub fn bound(&self) -> Millimetres {
        self.bound
    }

    pub fn image_span(&self) -> Option<[Millimetres; 2]> {
        Some(self.image.as_ref()?.span().map(|end| Millimetres(end.round_ties_even() as i32)))
    }

    /// Reads heights within an extent, leaving out what is too far away to matter there.
    pub fn sampler(&self, extent: Extent) -> Sampler<'_> {
        let paths: Vec<PathStretch> = self.paths.iter().filter_map(|path| path.near(extent)).collect();
        // A path reads the ground under its line, which may lie outside the extent.
        let widest = self.paths.iter().map(|path| path.half_width + path.fade).fold(0.0, f64::max);
        let read = extent.grown(if paths.is_empty() { 0.0 } else { 2.0 * widest + 1.0 });
        let near = self.regions.iter().filter(|(disc, _)| read.distance(disc.centre) <= disc.reach());
        let regions = near.map(|&(disc, hills)| (disc, HillSampler::new(self.seed, hills))).collect();
        let (hills, recipe) =
            (HillSampler::new(self.seed, self.hills), self.recipe.as_ref().map(Recipe::sampler));
        Sampler { shape: self, land: Land { hills, recipe, image: self.image.as_ref(), regions }, paths }
    }

    pub fn rim_height(&self, position: Position) -> f64 {
        if self.rim == 0.0 {
            return 0.0;
        }
        let (from_min, to_max) = (position - self.map_extent.min, self.map_extent.max - position);
        let inland = |from_edge: f64| 1.0 - ease(1.0 - from_edge / self.rim);
        (1.0 - inland(from_min.x.min(to_max.x)) * inland(from_min.z.min(to_max.z))) * self.rim / 2.0
    }
}

pub struct Sampler<'a> {
    shape: &'a Shape,
    land: Land<'a>,
    paths: Vec<PathStretch<'a>>,
}

impl Sampler<'_> {
    pub fn height(&mut self, position: Position) -> Millimetres {
        let mut height = self.land.height(position);
        for path in &self.paths {
            let distance = path.distance(position);
            let weight = path.weight(distance);
            if weight > 0.0 {
                let level = path.level(position, distance, |on_line| self.land.height(on_line));
                height = mix(height, level.clamp(-self.shape.crest, self.shape.crest), weight);
            }
        }
        let limit = Millimetres::LIMIT.0;
        Millimetres(
            ((height + self.shape.rim_height(position)).round_ties_even() as i32).clamp(-limit, limit),
        )
    }
}

/// The hills, the recipe or the image, with the regions' own blended in.
struct Land<'a> {
    hills: HillSampler,
    recipe: Option<RecipeSampler<'a>>,
    image: Option<&'a LaidImage>,
    regions: Vec<(Disc, HillSampler)>,
}

impl Land<'_> {
    fn height(&mut self, position: Position) -> f64 {
        let mut height = match (self.image, &mut self.recipe) {
            (Some(image), _) => image.height(position),
            (None, Some(recipe)) => recipe.height(position),
            (None, None) => self.hills.height(position),
        };
        for (disc, hills) in &mut self.regions {
            let weight = disc.weight(position);
            if weight > 0.0 {
                height = mix(height, hills.height(position), weight);
            }
        }
        height
    }
}
