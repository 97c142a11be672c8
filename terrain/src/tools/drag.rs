use spawnite_protocol::{NoticeCode, Problem, StrokePoint, edit::Edit, limits, wording::count};

use super::{Outcome, Stroke, run};
use crate::{Change, Engine, Map};

/// Strokes drawn one after another that come to one change, as when a key changes the tool in mid-drag.
pub struct Drag {
    /// The strokes before the open one, and what they made of the map.
    earlier: Option<(Vec<Edit>, Outcome)>,
    open: Stroke,
    engine: Engine,
}

impl Drag {
    pub fn begin(map: &Map, edit: Edit, engine: Engine) -> Result<Self, Problem> {
        Ok(Self { earlier: None, open: Stroke::begin(map, edit, engine)?, engine })
    }

    pub fn extend(&mut self, points: &[StrokePoint]) -> Result<(), Problem> {
        self.open.extend(points)
    }

    /// Ends the open stroke, and begins another over it. If that is refused, all stays as it was.
    pub fn switch(&mut self, edit: Edit) -> Result<(), Problem> {
        let mut edits = self.earlier.as_ref().map(|(edits, _)| edits.clone()).unwrap_or_default();
        edits.push(self.open.edit().clone());
        if edits.len() >= limits::EDITS_IN_BATCH {
            let most = limits::EDITS_IN_BATCH;
            return Err(Problem::limit(format!(
                "a stroke has {most} parts at most: end it, and begin another"
            )));
        }
        let so_far = self.finish()?;
        self.open = Stroke::begin(so_far.change.after(), edit, self.engine)?;
        self.earlier = Some((edits, so_far));
        Ok(())
    }

    /// Moves it onto a newer snapshot, as if it had been drawn there. If that is refused, it stays as it was.
    pub fn rebase(&mut self, map: &Map) -> Result<(), Problem> {
        let Some((edits, so_far)) = &mut self.earlier else { return self.open.rebase(map) };
        let old = so_far.change.before();
        if old.shares_fields_with(map) && Change::between(old, map).is_empty() {
            return Ok(());
        }
        let again = run(map, edits, self.engine)?;
        self.open.rebase(again.change.after())?;
        *so_far = again;
        Ok(())
    }

    /// The map with all of it laid over.
    pub fn preview(&self) -> &Map {
        self.open.preview()
    }

    /// All of it as one change to the map that it was begun on, or last moved onto.
    pub fn finish(&self) -> Result<Outcome, Problem> {
        let last = self.open.finish()?;
        let Some((edits, so_far)) = &self.earlier else { return Ok(last) };
        let all = so_far.clone().then(last);
        if all.change.is_empty() {
            return Ok(Outcome::nothing(so_far.change.before(), "the ground there is already so"));
        }
        let (changed, near) =
            (all.change.changed(), all.change.extent().map(|it| format!(" near {}", it.centre().spot())));
        let samples =
            if changed.points > 0 { count(changed.points, "point") } else { count(changed.cells, "cell") };
        let summary =
            format!("drew a stroke of {} parts over {samples}{}", edits.len() + 1, near.unwrap_or_default());
        // That one part showed nothing says nothing of the whole.
        let warnings = all.warnings.into_iter().filter(|it| it.code != NoticeCode::NoPointMoved).collect();
        Ok(Outcome { summary, warnings, ..all })
    }
}
