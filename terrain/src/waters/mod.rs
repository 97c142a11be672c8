//! Lakes and rivers, as the height of the water over each point.
//!
//! A river's water follows from the fields. A lake's follows from the ground as it is now, so it
//! spreads into whatever is dug beside it, and drains down to a breach.

mod flood;
mod sea;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub use flood::{Flood, brim, pit_below};
use spawnite_protocol::{
    Problem, Spot,
    json::ValidationError,
    limits,
    map_file::{MapFields, WaterBody},
};

use crate::{
    Engine, Map, Millimetres,
    geometry::Position,
    grid::{Grid, Lattice, TILE, Tile, TileIndex, UNTOUCHED},
    place::Course,
    units::exact_millimetres,
};

/// A map's `waters`, with what has been worked out of them. Snapshots share one while they and the base hold.
pub struct Waters(pub Vec<(String, Body)>);

pub enum Body {
    Lake { at: Position, level: Millimetres, last: Mutex<Option<Arc<Flood>>> },
    River { course: Course, levels: OnceLock<Grid> },
}

/// The waters over one snapshot's ground.
pub struct Wet {
    /// The highest surface at each point, in millimetres. It reaches a point past the shore, where the
    /// ground is above it.
    pub levels: Grid,
    /// For each body, its own surface, and its flood if it is a lake.
    pub bodies: Vec<(Grid, Option<Arc<Flood>>)>,
}

impl Waters {
    pub fn read(fields: &MapFields, points: &Lattice) -> Result<Self, ValidationError> {
        if fields.waters.len() > limits::WATERS {
            let detail = format!("a map has {} lakes and rivers at most: take some out", limits::WATERS);
            return Err(ValidationError::at(&["waters"], Problem::limit(detail)));
        }
        let read = |(name, water): (&String, &WaterBody)| {
            Ok((
                name.clone(),
                Body::read(water, points)
                    .map_err(|problem| ValidationError::at(&["waters", name], problem))?,
            ))
        };
        fields.waters.iter().map(read).collect::<Result<_, _>>().map(Self)
    }
}

impl Body {
    fn read(water: &WaterBody, lattice: &Lattice) -> Result<Self, Problem> {
        match water {
            WaterBody { at: Some(at), level: Some(level), points: None, half_width: None } => {
                Ok(Self::Lake {
                    at: (*at).into(),
                    level: Millimetres::from_metres(*level),
                    last: Mutex::default(),
                })
            }
            WaterBody { at: None, level: None, points: Some(line), half_width: Some(half_width) } => {
                let mut line: Vec<(Position, f64)> =
                    line.iter().map(|&[x, y, z]| (Spot::new(x, z).into(), exact_millimetres(y))).collect();
                line.dedup_by_key(|(position, _)| *position);
                let (points, levels): (Vec<Position>, Vec<f64>) = line.into_iter().unzip();
                if points.len() < 2
                    || levels.iter().any(|level| level.abs() > f64::from(Millimetres::LIMIT.0))
                {
                    return Err(Problem::invalid(format!(
                        "a river needs two points or more, each [x, y, z] with y within ±{} m: mend its points",
                        limits::HEIGHT_METRES
                    )));
                }
                let course =
                    Course { points, levels, radius: exact_millimetres(*half_width), square_ends: false };
                course.check_cost(lattice)?;
                Ok(Self::River { course, levels: OnceLock::new() })
            }
            _ => Err(Problem::invalid("give a lake at and level, or a river points and halfWidth")),
        }
    }

    fn over(&self, map: &Map) -> (Grid, Option<Arc<Flood>>) {
        let points = map.grid_spec().points();
        match self {
            Self::River { course, levels } => {
                (levels.get_or_init(|| surface_of(course, points)).clone(), None)
            }
            Self::Lake { at, level, last } => {
                let last = || last.lock().unwrap_or_else(PoisonError::into_inner);
                let held = last().clone().filter(|flood| flood.holds_for(map));
                let flood = held.unwrap_or_else(|| Arc::new(Flood::from(map, *at, *level)));
                *last() = Some(Arc::clone(&flood));
                (flood.levels.clone(), Some(flood))
            }
        }
    }
}

fn surface_of(course: &Course, points: Lattice) -> Grid {
    // On one thread: one that waits on rayon inside a `OnceLock` may be handed a job that asks for it again.
    let band = course.lay(Engine::default().with_threads_from(usize::MAX), points, |_| 1.0);
    let mut grid = Grid::new(points.side);
    for ((index, weights), (_, levels)) in band.weights.iter().zip(band.levels.iter()) {
        let level = |row: usize, column: usize| {
            if weights.0[row][column] > 0.0 { levels.0[row][column] as i32 } else { UNTOUCHED }
        };
        let tile = Tile(std::array::from_fn(|row| std::array::from_fn(|column| level(row, column))));
        grid.tiles.set(index, Some(tile.into()));
    }
    grid
}

/// A surface's height at a position, if all the points round it have one.
pub fn level_at(levels: &Grid, points: &Lattice, position: Position) -> Option<f64> {
    let around = points.around(position).into_iter().filter(|(_, share)| *share > 0.0);
    around.map(|((column, row), share)| Some(f64::from(levels.get(column, row)?) * share)).sum()
}

impl Map {
    /// None on a map with no lake or river.
    pub(crate) fn wet(&self) -> Option<&Wet> {
        let Waters(waters) = &*self.plan.waters;
        (!waters.is_empty()).then(|| {
            self.wet.get_or_init(|| {
                let bodies: Vec<_> = waters.iter().map(|(_, body)| body.over(self)).collect();
                let mut levels = Grid::new(self.grid_spec().points().side);
                for (index, tile) in bodies.iter().flat_map(|(surface, _)| surface.tiles.iter()) {
                    if levels.tiles.get(index).is_none() {
                        levels.tiles.set(index, Some(Arc::clone(tile)));
                        continue;
                    }
                    let highest = levels.tiles.tile_mut(index).0.as_flattened_mut();
                    highest
                        .iter_mut()
                        .zip(tile.0.as_flattened())
                        .for_each(|(it, &other)| *it = other.max(*it));
                }
                Wet { levels, bodies }
            })
        })
    }

    pub(crate) fn water_levels(&self) -> Option<&Grid> {
        self.wet().map(|wet| &wet.levels)
    }

    /// Tells whether a cell of a tile lies under a lake or a river.
    pub(crate) fn flooded(&self, index: TileIndex) -> impl Fn(usize, usize) -> bool + '_ {
        let (spec, corner) = (self.grid_spec(), index.rect());
        let levels = self.water_levels().filter(|levels| levels.tiles.get(index).is_some());
        move |column, row| {
            levels.is_some_and(|levels| {
                let centre = spec.cells().position(corner.left + column % TILE, corner.top + row % TILE);
                level_at(levels, &spec.points(), centre).is_some_and(|level| level > self.height_at(centre))
            })
        }
    }

    /// The name and the surface of the highest lake or river that stands over the ground at a position.
    pub(crate) fn water_at(&self, position: Position) -> Option<(&str, f64)> {
        let (wet, points) = (self.wet()?, self.grid_spec().points());
        let surfaces = self.plan.waters.0.iter().zip(&wet.bodies);
        surfaces
            .filter_map(|((name, _), (surface, _))| {
                Some((name.as_str(), level_at(surface, &points, position)?))
            })
            .max_by(|one, other| one.1.total_cmp(&other.1))
            .filter(|(_, level)| *level > self.height_at(position))
    }
}
