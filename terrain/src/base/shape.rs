use std::sync::Arc;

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
    geometry::{Extent, Position, ease, encloses, fade_out, mix, sides},
    units::exact_millimetres,
};

/// A region's outline: a circle, or a polygon and the circle round it.
#[derive(Clone, Debug, PartialEq)]
pub struct Disc {
    pub centre: Position,
    pub radius: f64,
    pub fade: f64,
    pub corners: Option<Arc<[Position]>>,
}

impl Disc {
    pub fn of(region: &Region) -> Self {
        let fade = exact_millimetres(region.fade);
        let Some(corners) = region.corners() else {
            let (centre, radius) = (region.center.unwrap_or_default(), region.radius.unwrap_or(0.0));
            return Self { centre: centre.into(), radius: exact_millimetres(radius), fade, corners: None };
        };
        Self::round(corners.iter().map(|&corner| corner.into()).collect(), fade)
    }

    pub fn round(corners: Arc<[Position]>, fade: f64) -> Self {
        let centre = corners
            .iter()
            .map(|&it| Extent::at(it))
            .reduce(Extent::union)
            .map(Extent::centre)
            .unwrap_or_default();
        let radius = corners.iter().map(|&corner| (corner - centre).length()).fold(0.0, f64::max);
        Self { centre, radius, fade, corners: Some(corners) }
    }

    pub fn reach(&self) -> f64 {
        self.radius + self.fade
    }

    /// The box round it and its fade.
    pub fn extent(&self) -> Extent {
        let corners = self.corners.iter().flat_map(|corners| corners.iter()).map(|&it| Extent::at(it));
        corners.reduce(Extent::union).unwrap_or(Extent::at(self.centre).grown(self.radius)).grown(self.fade)
    }

    pub fn weight(&self, position: Position) -> f64 {
        let beyond = (position - self.centre).length() - self.radius;
        let beyond = match self.corners.as_deref().filter(|_| beyond <= self.fade) {
            None => beyond,
            Some(corners) if encloses(corners, position) => 0.0,
            Some(corners) => sides(corners).map(|side| side.distance(position)).fold(f64::MAX, f64::min),
        };
        fade_out(beyond, self.fade)
    }

    /// How far a position lies inside its edge. Outside, that is negative.
    pub fn depth(&self, position: Position) -> f64 {
        let Some(corners) = self.corners.as_deref() else {
            return self.radius - (position - self.centre).length();
        };
        let distance = sides(corners).map(|side| side.distance(position)).fold(f64::MAX, f64::min);
        if encloses(corners, position) { distance } else { -distance }
    }

    /// Whether a position is inside or on its edge.
    pub fn holds(&self, position: Position) -> bool {
        Self { fade: 0.0, ..self.clone() }.weight(position) > 0.0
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
        let regions: Vec<(Disc, Hills)> = fields
            .regions
            .values()
            .filter(|it| fields.shows(it.group.as_ref()))
            .filter_map(|region| Some((Disc::of(region), region.hills?)))
            .collect();
        let amplitude = regions.iter().map(|(_, hills)| hills.amplitude).fold(widest, f64::max);
        let bound = Millimetres(((amplitude + fields.rim) * 500.0).ceil() as i32).min(Millimetres::LIMIT);
        let paths =
            fields.paths.values().filter(|it| fields.shows(it.group.as_ref())).map(PathLine::new).collect();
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

    /// What its hills or its image cannot go below, regions aside. A recipe's bound is too loose to tell.
    pub fn known_floor(&self) -> Option<Millimetres> {
        let of_hills = Millimetres(-(self.hills.amplitude * 500.0).ceil() as i32);
        self.recipe.is_none().then(|| self.image_span().map_or(of_hills, |[lowest, _]| lowest))
    }

    /// Of the regions that shape the ground.
    pub fn region_centres(&self) -> impl Iterator<Item = Position> {
        self.regions.iter().map(|(disc, _)| disc.centre)
    }

    /// Reads heights within an extent, leaving out what is too far away to matter there.
    pub fn sampler(&self, extent: Extent) -> Sampler<'_> {
        let paths: Vec<PathStretch> = self.paths.iter().filter_map(|path| path.near(extent)).collect();
        // A path reads the ground under its line, which may lie outside the extent.
        let widest = self.paths.iter().map(|path| path.half_width + path.fade).fold(0.0, f64::max);
        let read = extent.grown(if paths.is_empty() { 0.0 } else { 2.0 * widest + 1.0 });
        let near = self.regions.iter().filter(|(disc, _)| read.distance(disc.centre) <= disc.reach());
        let regions = near.map(|(disc, hills)| (disc, HillSampler::new(self.seed, *hills))).collect();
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
    regions: Vec<(&'a Disc, HillSampler)>,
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
