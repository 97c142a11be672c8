//! Lakes and rivers, as the height of the water over each point.
//!
//! A river's water follows from the fields. A lake's follows from the ground as it is now, so it
//! spreads into whatever is dug beside it, and drains down to a breach.

mod flood;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub use flood::{Flood, brim, pit_below};
use spawnite_protocol::{Problem, Spot, json::ValidationError, limits, map_file::WaterBody};

use crate::{
    Engine, Millimetres,
    base::Heightfield,
    document::Document,
    geometry::Position,
    grid::{Grid, Lattice, Tile, UNTOUCHED},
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
    pub fn read(document: &Document) -> Result<Self, ValidationError> {
        if document.waters.len() > limits::WATERS {
            let detail = format!("a map has {} lakes and rivers at most: take some out", limits::WATERS);
            return Err(ValidationError::at(&["waters"], Problem::limit(detail)));
        }
        let read = |(name, water): (&str, &WaterBody)| {
            Ok((
                name.into(),
                Body::read(water, &document.spec.points())
                    .map_err(|problem| ValidationError::at(&["waters", name], problem))?,
            ))
        };
        document.waters.iter().map(read).collect::<Result<_, _>>().map(Self)
    }

    pub fn over(&self, ground: Heightfield) -> Wet {
        let bodies: Vec<_> = self.0.iter().map(|(_, body)| body.over(ground)).collect();
        let mut levels = Grid::new(ground.points.size);
        for (index, tile) in bodies.iter().flat_map(|(surface, _)| surface.tiles.iter()) {
            if !levels.tiles.has(index) {
                levels.tiles.set(index, Some(Arc::clone(tile)));
                continue;
            }
            let highest = levels.tiles.tile_mut(index).0.as_flattened_mut();
            highest.iter_mut().zip(tile.0.as_flattened()).for_each(|(it, &other)| *it = other.max(*it));
        }
        Wet { levels, bodies }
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

    fn over(&self, ground: Heightfield) -> (Grid, Option<Arc<Flood>>) {
        match self {
            Self::River { course, levels } => {
                (levels.get_or_init(|| surface_of(course, ground.points)).clone(), None)
            }
            Self::Lake { at, level, last } => {
                let last = || last.lock().unwrap_or_else(PoisonError::into_inner);
                let held = last().clone().filter(|flood| flood.holds_for(ground));
                let flood = held.unwrap_or_else(|| Arc::new(Flood::from(ground, *at, *level)));
                *last() = Some(Arc::clone(&flood));
                (flood.levels.clone(), Some(flood))
            }
        }
    }
}

fn surface_of(course: &Course, points: Lattice) -> Grid {
    // On one thread: one that waits on rayon inside a `OnceLock` may be handed a job that asks for it again.
    let band = course.rasterize(Engine::default().with_threads_from(usize::MAX), points, |_| 1.0);
    let mut grid = Grid::new(points.size);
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
