//! The things in sight, sorted by the part of the picture that each, or its shadow, may fall on.

use super::{
    camera::Camera,
    solids::{Figure, Hit},
    vector::{Ray, Vector, vector},
};
use crate::{
    Map,
    geometry::Extent,
    grid::{TILE, TileIndex},
    pictures::{
        ink::Pixel,
        things::{self, Thing},
    },
};

/// Pixels along the side of a bin.
const BIN: usize = 16;
/// The metres that must cover a pixel, for scatter to be drawn that far off.
const SMALLEST_TREE: f64 = 3.0;

pub struct Crowd {
    /// Nearest first, each with the least distance at which it can be met.
    figures: Vec<(Figure, f64)>,
    bodies: Vec<Vec<u32>>,
    shadows: Vec<Vec<u32>>,
    across: usize,
    sun: Vector,
}

impl Crowd {
    pub fn new(
        things: impl Iterator<Item = Thing>,
        camera: &Camera,
        sun: Vector,
        width: usize,
        height: usize,
    ) -> Self {
        let with_distance = |figure: Figure| {
            let distance = (figure.centre - camera.eye).length();
            (figure.radius * camera.focal > 0.5 * distance
                && camera.may_see(figure.centre, figure.radius * 4.0))
            .then_some((distance - figure.radius, figure))
        };
        let mut figures: Vec<_> =
            things.map(Figure::of).filter_map(with_distance).map(|(near, it)| (it, near)).collect();
        figures.sort_by(|one, other| one.1.total_cmp(&other.1));
        let (across, down) = (width.div_ceil(BIN), height.div_ceil(BIN));
        let [mut bodies, mut shadows] = [(); 2].map(|()| vec![Vec::new(); across * down]);
        for (index, (figure, _)) in figures.iter().enumerate() {
            let fall = sun * (-0.6 * figure.height() / sun.y);
            let shadow = (figure.centre + fall, figure.radius + 0.8 * fall.length());
            for (bins, (centre, radius)) in
                [(&mut bodies, (figure.centre, figure.radius)), (&mut shadows, shadow)]
            {
                let Some([from, to]) = bounds(camera, centre, radius) else { continue };
                let span = |from: f64, to: f64, most: usize| {
                    from as usize / BIN..(to as usize / BIN).saturating_add(1).min(most)
                };
                for row in span(from.y, to.y, down) {
                    span(from.x, to.x, across)
                        .for_each(|column| bins[row * across + column].push(index as u32));
                }
            }
        }
        Self { figures, bodies, shadows, across, sun }
    }

    fn bin(&self, at: Pixel) -> usize {
        at.y as usize / BIN * self.across + at.x as usize / BIN
    }

    /// The first thing that a pixel's ray meets, short of a distance.
    pub fn hit(&self, at: Pixel, ray: &Ray, mut short_of: f64) -> Option<Hit> {
        let mut first = None;
        for (figure, nearest) in self.bodies[self.bin(at)].iter().map(|&index| &self.figures[index as usize])
        {
            if *nearest > short_of {
                break;
            }
            if let Some(hit) = figure.hit(ray).filter(|hit| hit.distance < short_of) {
                (short_of, first) = (hit.distance, Some(hit));
            }
        }
        first
    }

    /// Whether a thing hides the sun from the point that a pixel shows, at a distance from the eye.
    pub fn shades(&self, at: Pixel, point: Vector, distance: f64) -> bool {
        let ray = Ray { from: point, way: self.sun };
        let figures = self.shadows[self.bin(at)].iter().map(|&index| &self.figures[index as usize]);
        figures
            .take_while(|(figure, nearest)| *nearest < distance + 8.0 * figure.radius + 30.0)
            .any(|(figure, _)| figure.hit(&ray).is_some())
    }
}

/// The corners of the pixels that a ball may cover.
fn bounds(camera: &Camera, centre: Vector, radius: f64) -> Option<[Pixel; 2]> {
    let everywhere = [Pixel { x: 0.0, y: 0.0 }, Pixel { x: f64::MAX, y: f64::MAX }];
    let nearest = camera.depth(centre) - radius;
    camera.may_see(centre, radius).then(|| match camera.project(centre).filter(|_| nearest > 0.0) {
        Some(at) => {
            // A ball away from the middle of the picture is drawn out.
            let reach =
                radius * camera.focal / nearest * (centre - camera.eye).length() / camera.depth(centre);
            [at.moved(-reach, -reach), at.moved(reach, reach)]
        }
        None => everywhere,
    })
}

/// The scatter that is near enough to show, on the tiles in sight. `heights` are the ground's least and most.
pub fn scatter_in_sight(map: &Map, camera: &Camera, heights: [f64; 2]) -> Vec<Thing> {
    let cells = map.grid_spec().cells();
    let radius =
        (TILE as f64 * map.grid_spec().cell() * 0.71 + 15.0).hypot((heights[1] - heights[0]) / 2.0 + 10.0);
    let in_sight = |index: TileIndex| {
        let extent = cells.extent_of(index.rect());
        let (centre, nearest) = (extent.centre().spot(), extent.clamp(camera.eye.spot().into()).spot());
        let distance =
            (Vector::over(nearest, camera.eye.y.clamp(heights[0], heights[1])) - camera.eye).length();
        let may_show = camera.may_see(vector(centre.x, (heights[0] + heights[1]) / 2.0, centre.z), radius);
        (may_show && distance < SMALLEST_TREE * camera.focal).then_some((distance, index))
    };
    let near = Extent::at(camera.eye.spot().into()).grown(SMALLEST_TREE * camera.focal * 1000.0 + cells.step);
    let near = cells.within(
        Extent { min: cells.map_extent.clamp(near.min), max: cells.map_extent.clamp(near.max) }
            .grown(cells.step),
    );
    let mut tiles: Vec<(f64, TileIndex)> = near.tiles().filter_map(in_sight).collect();
    tiles.sort_by(|one, other| one.0.total_cmp(&other.0));
    things::scatter(map, &tiles.iter().take(things::MOST_TILES).map(|(_, index)| *index).collect::<Vec<_>>())
}
