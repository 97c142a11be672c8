//! The tools. Each is one file of arithmetic; the place, the limits and the change are handled here.

mod base_move;
mod canvas;
mod flatten;
mod resample;
mod reset;
mod sculpt;
mod smooth;
mod stroke;
mod visits;

use canvas::Canvas;
use spawnite_protocol::{
    Problem,
    edit::{Edit, Place, Tool},
};
pub use stroke::Stroke;

use crate::{
    Change, Engine, Map,
    grid::{Frame, Lattice},
    place::Footprint,
};

/// What came of an edit.
#[derive(Clone)]
pub struct Outcome {
    pub change: Change,
    pub summary: String,
    pub warnings: Vec<String>,
}

impl Outcome {
    fn new(change: Change, summary: String) -> Self {
        Self { change, summary, warnings: Vec::new() }
    }

    fn nothing(map: &Map, why: &str) -> Self {
        Self::new(Change::between(map, map), format!("changed nothing: {why}"))
    }
}

/// A tool that works on the ground in a place.
trait GroundTool: Send + Sync {
    /// The grids that it weighs the place on.
    fn lattices(&self, frame: Frame) -> Vec<Lattice> {
        vec![frame.points()]
    }

    /// Whether it takes each sample once, at a line's strongest, instead of dab by dab.
    fn is_once(&self) -> bool {
        false
    }

    /// How many samples beyond its footprint it reads.
    fn margin(&self) -> usize {
        0
    }

    fn apply(&mut self, canvas: &mut Canvas, footprint: Footprint) -> Result<(), Problem>;

    /// What it did, to be followed by where: `raised 109 points by up to 0.3 m`.
    fn summary(&self, change: &Change) -> String;
}

type WholeMapTool<'a> = Box<dyn FnOnce(&Map) -> Result<Outcome, Problem> + 'a>;

enum Job<'a> {
    Ground(Box<dyn GroundTool>, &'a Place),
    WholeMap(WholeMapTool<'a>),
}

fn job<'a>(edit: &'a Edit, map: &Map) -> Result<Job<'a>, Problem> {
    let place = || edit.place.as_ref().ok_or_else(|| Problem::invalid("the edit has no place: give one"));
    let ground = |tool| Ok(Job::Ground(tool, place()?));
    match &edit.tool {
        Tool::Sculpt(tool) => ground(Box::new(sculpt::Sculptor::new(tool, place()?))),
        Tool::Smooth(tool) => ground(Box::new(smooth::Smoother::new(tool, place()?, map.frame()))),
        Tool::Flatten(tool) => ground(Box::new(flatten::Flattener::new(tool, place()?, map))),
        Tool::Reset(_) => ground(Box::new(reset::Resetter)),
        Tool::KeepHeights(_) => Ok(Job::WholeMap(Box::new(base_move::keep_heights))),
        Tool::MoveWithGround(_) => Ok(Job::WholeMap(Box::new(base_move::move_with_ground))),
        Tool::Resample(_) => Ok(Job::WholeMap(Box::new(resample::resample))),
    }
}

/// Runs edits one after another, each seeing the last, as one change. The map itself is left as it is.
pub fn run(map: &Map, edits: &[Edit], engine: Engine) -> Result<Outcome, Problem> {
    visits::check_batch(map, edits)?;
    let run_one = |map: &Map, edit: &Edit| match job(edit, map)? {
        Job::Ground(..) => Stroke::begin(map, edit.clone(), engine)?.finish(),
        Job::WholeMap(tool) => tool(map),
    };
    if let [edit] = edits {
        return run_one(map, edit);
    }
    let mut all = Outcome::new(Change::between(map, map), String::new());
    let mut summaries = Vec::new();
    for (index, edit) in edits.iter().enumerate() {
        let next =
            run_one(all.change.after(), edit).map_err(|problem| problem.within(format!("edits[{index}]")))?;
        all.change = all.change.then(next.change);
        summaries.push(next.summary);
        for warning in next.warnings {
            if !all.warnings.contains(&warning) {
                all.warnings.push(warning);
            }
        }
    }
    if all.change.is_empty() {
        return Ok(Outcome::nothing(map, "the edits left the map as it was"));
    }
    Ok(Outcome { summary: summarise_batch(summaries), ..all })
}

fn summarise_batch(mut summaries: Vec<String>) -> String {
    const TOLD: usize = 5;
    let count = summaries.len();
    if count > TOLD {
        summaries.truncate(TOLD);
        summaries.push(format!("and {} more", count - TOLD));
    }
    format!("{count} edits: {}", summaries.join("; "))
}
