use spawnite_protocol::{
    Notice, NoticeCode, Problem,
    edit::{Erode, Hydro, Place},
    wording::{count, number},
};

use super::{Canvas, GroundTool, moves::Toward};
use crate::{
    Change,
    erosion::{Rain, Slide, Water, Window},
    place::Footprint,
    surface::slope_squared,
};

const PASSES_OF_AN_AREA: u32 = 30;

#[derive(Clone, Copy)]
enum Force {
    /// With the talus in degrees.
    Gravity(f64),
    /// With its seed.
    Rain(i64),
}

/// The erode and hydro tools.
pub struct Eroder {
    force: Force,
    passes: u32,
    by_dabs: bool,
}

impl Eroder {
    pub fn by_gravity(tool: &Erode, place: &Place) -> Self {
        Self::new(Force::Gravity(tool.talus.unwrap_or(35.0)), tool.passes, place)
    }

    pub fn by_rain(tool: &Hydro, place: &Place) -> Self {
        Self::new(Force::Rain(tool.seed.unwrap_or(0)), tool.passes, place)
    }

    fn new(force: Force, passes: Option<u32>, place: &Place) -> Self {
        let by_dabs = place.stroke().is_some();
        Self { force, passes: passes.unwrap_or(if by_dabs { 1 } else { PASSES_OF_AN_AREA }), by_dabs }
    }
}

impl GroundTool for Eroder {
    fn margin(&self) -> usize {
        1
    }

    fn passes(&self) -> u32 {
        self.passes
    }

    fn trades_between_points(&self) -> bool {
        true
    }

    fn apply(&mut self, canvas: &mut Canvas, footprint: Footprint) -> Result<(), Problem> {
        let Footprint::Field(field, bounds) = footprint else { return Ok(()) };
        if bounds.is_empty() {
            return Ok(());
        }
        let (mut window, step) =
            (Window::read(&canvas.map, canvas.engine, field, bounds), field.lattice.step);
        let mut dry = None;
        let mut pass: Box<dyn FnMut(&mut Window)> = match self.force {
            Force::Gravity(talus) => {
                let mut slide =
                    Slide::new(&window, (slope_squared(talus).sqrt() * step) as f32, canvas.engine);
                Box::new(move |window| slide.pass(window))
            }
            Force::Rain(seed) => {
                let size = field.lattice.size;
                let water = Water::near(&canvas.origin, bounds.grown(1, size));
                let floor = water.map(|water| window.flood(&water, size));
                dry = floor
                    .is_some()
                    .then(|| field.filtered(bounds, |column, row| window.has_weight(column, row)));
                let mut rain = Rain::new(&window, step as f32, seed, floor.unwrap_or_default());
                Box::new(move |window| rain.pass(window))
            }
        };
        for done in 1..=self.passes {
            canvas.progress.check()?;
            pass(&mut window);
            if !self.by_dabs {
                canvas.progress.report(done as f32 / self.passes as f32);
            }
        }
        drop(pass);
        canvas.move_heights(
            Footprint::Field(dry.as_ref().unwrap_or(field), bounds),
            &Toward { strength: None, levels: |index, tile: &mut _| window.write_tile(index, tile) },
        );
        Ok(())
    }

    fn summary(&self, change: &Change) -> String {
        let verb = if let Force::Rain(_) = self.force { "rained on" } else { "eroded" };
        let points = count(change.changed().points, "point");
        format!("{verb} {points}, moving them by up to {}", change.furthest_move())
    }

    fn warning(&self, change: &Change) -> Option<Notice> {
        (change.furthest_move().0 == 0).then(|| {
            NoticeCode::NoPointMoved.notice(match self.force {
                Force::Gravity(talus) => {
                    format!("no point moved: nothing there is steeper than the talus of {}°", number(talus))
                }
                Force::Rain(_) => "no point moved: rain needs a slope of dry ground to run down".into(),
            })
        })
    }
}
