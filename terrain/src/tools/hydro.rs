use spawnite_protocol::{
    Notice, NoticeCode, Problem,
    edit::{Hydro, Place},
    wording::{count, number},
};

use super::{Canvas, GroundTool, erode::PASSES_OF_AN_AREA, moves::Toward};
use crate::{
    Change,
    erosion::Valleys,
    grid::{GridSpec, Lattice, Rect},
    place::Footprint,
    units::exact_millimetres,
    weathering::{Rain, Water, Window},
};

/// Valleys across a place, and the most millimetres between them, unless their size is given.
const VALLEYS_ACROSS: f64 = 16.0 / 3.0;
const WIDEST: f64 = 384_000.0;

pub struct Rainmaker {
    tool: Hydro,
    passes: u32,
    /// A brush's, in millimetres.
    diameter: Option<f64>,
}

impl Rainmaker {
    pub fn new(tool: &Hydro, place: &Place, spec: GridSpec) -> Result<Self, Problem> {
        let least = Valleys::CELLS_APART * spec.cell();
        if let Some(size) = tool.valley_size.filter(|&size| size < least) {
            return Err(Problem::invalid(format!(
                "valleys {} m apart would not show on cells of {} m: give a valleySize of {} or more",
                number(size),
                number(spec.cell()),
                number(least)
            )));
        }
        let diameter = place.stroke().map(|_| 2.0 * exact_millimetres(place.brush.radius));
        let passes = tool.passes.unwrap_or(if diameter.is_some() { 1 } else { PASSES_OF_AN_AREA });
        Ok(Self { tool: tool.clone(), passes, diameter })
    }

    fn valley_size(&self, points: &Lattice, bounds: Rect) -> f64 {
        let across = self.diameter.unwrap_or((bounds.width().min(bounds.height()) - 1) as f64 * points.step);
        let suiting = (across / VALLEYS_ACROSS).min(WIDEST).max(2.0 * Valleys::CELLS_APART * points.step);
        self.tool.valley_size.map_or(suiting, exact_millimetres)
    }
}

impl GroundTool for Rainmaker {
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
        let (mut window, size) =
            (Window::read(&canvas.map, canvas.engine, field, bounds), field.lattice.size);
        let floor =
            Water::near(&canvas.origin, bounds.grown(1, size)).map(|water| window.flood(&water, size));
        let dry =
            floor.is_some().then(|| field.filtered(bounds, |column, row| window.has_weight(column, row)));
        let rain = Rain {
            valley_size: self.valley_size(&field.lattice, bounds),
            seed: self.tool.seed.unwrap_or(0),
            amount: (self.tool.amount.unwrap_or(1.0) * f64::from(self.passes) / f64::from(PASSES_OF_AN_AREA))
                as f32,
            hardness: self.tool.hardness.unwrap_or(0.5) as f32,
        };
        let report = |done| {
            if self.diameter.is_none() {
                canvas.progress.report(done);
            }
            canvas.progress.check()
        };
        rain.fall((&mut window, &floor.unwrap_or_default()), &field.lattice, canvas.engine, &report)?;
        canvas.move_heights(
            Footprint::Field(dry.as_ref().unwrap_or(field), bounds),
            &Toward { strength: None, levels: |index, tile: &mut _| window.write_tile(index, tile) },
        );
        Ok(())
    }

    fn summary(&self, change: &Change) -> String {
        format!(
            "rained on {}, moving them by up to {}",
            count(change.changed().points, "point"),
            change.furthest_move()
        )
    }

    fn warning(&self, change: &Change) -> Option<Notice> {
        (change.furthest_move().0 == 0).then(|| {
            NoticeCode::NoPointMoved.notice("no point moved: rain needs a slope of dry ground to run down")
        })
    }
}
