use spawnite_protocol::{
    Notice, NoticeCode, Problem,
    edit::{Erode, Place},
    wording::{count, number},
};

use super::{Canvas, GroundTool, moves::Toward};
use crate::{
    Change,
    place::Footprint,
    surface::slope_squared,
    weathering::{Slide, Window},
};

pub const PASSES_OF_AN_AREA: u32 = 30;

pub struct Eroder {
    /// In degrees.
    talus: f64,
    passes: u32,
    by_dabs: bool,
}

impl Eroder {
    pub fn new(tool: &Erode, place: &Place) -> Self {
        let by_dabs = place.stroke().is_some();
        let passes = tool.passes.unwrap_or(if by_dabs { 1 } else { PASSES_OF_AN_AREA });
        Self { talus: tool.talus.unwrap_or(35.0), passes, by_dabs }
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
        let mut window = Window::read(&canvas.map, canvas.engine, field, bounds);
        let talus = slope_squared(self.talus).sqrt() * field.lattice.step;
        let mut slide = Slide::new(&window, talus as f32, canvas.engine);
        for done in 1..=self.passes {
            canvas.progress.check()?;
            slide.pass(&mut window);
            if !self.by_dabs {
                canvas.progress.report(done as f32 / self.passes as f32);
            }
        }
        drop(slide);
        canvas.move_heights(
            footprint,
            &Toward { strength: None, levels: |index, tile: &mut _| window.write_tile(index, tile) },
        );
        Ok(())
    }

    fn summary(&self, change: &Change) -> String {
        format!(
            "eroded {}, moving them by up to {}",
            count(change.changed().points, "point"),
            change.furthest_move()
        )
    }

    fn warning(&self, change: &Change) -> Option<Notice> {
        (change.furthest_move().0 == 0).then(|| {
            let talus = number(self.talus);
            NoticeCode::NoPointMoved
                .notice(format!("no point moved: nothing there is steeper than the talus of {talus}°"))
        })
    }
}
