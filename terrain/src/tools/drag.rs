use spawnite_protocol::{NoticeCode, Problem, StrokePoint, edit::Edit, limits, wording::count};

use super::{Outcome, Stroke, feature, run};
use crate::{Change, Engine, Map};

/// Strokes drawn one after another that come to one change, as when a key changes the tool in mid-drag.
pub struct Drag {
    /// The strokes before the open one, and what they made of the map.
    earlier: Option<(Vec<Edit>, Outcome)>,
    open: Open,
    engine: Engine,
}

/// The stroke that is being drawn.
enum Open {
    Brush(Box<Stroke>),
    /// A feature is made afresh from all its points.
    Feature(Box<(Edit, Outcome)>),
}

impl Open {
    fn begin(map: &Map, edit: Edit, engine: Engine) -> Result<Self, Problem> {
        if !feature::makes_one(&edit) {
            return Ok(Self::Brush(Box::new(Stroke::begin(map, edit, engine)?)));
        }
        let outcome = run(map, std::slice::from_ref(&edit), engine)?;
        Ok(Self::Feature(Box::new((edit, outcome))))
    }

    fn extend(&mut self, points: &[StrokePoint], engine: Engine) -> Result<(), Problem> {
        match self {
            Self::Brush(stroke) => stroke.extend(points),
            Self::Feature(made) => {
                let edit = made.0.drawn_on(points)?;
                Self::begin(made.1.change.before(), edit, engine).map(|longer| *self = longer)
            }
        }
    }

    fn rebase(&mut self, map: &Map, engine: Engine) -> Result<(), Problem> {
        match self {
            Self::Brush(stroke) => stroke.rebase(map),
            Self::Feature(made) => Self::begin(map, made.0.clone(), engine).map(|again| *self = again),
        }
    }

    fn edit(&self) -> &Edit {
        match self {
            Self::Brush(stroke) => stroke.edit(),
            Self::Feature(made) => &made.0,
        }
    }

    fn preview(&self) -> &Map {
        match self {
            Self::Brush(stroke) => stroke.preview(),
            Self::Feature(made) => made.1.change.after(),
        }
    }

    fn finish(&self) -> Result<Outcome, Problem> {
        match self {
            Self::Brush(stroke) => stroke.finish(),
            Self::Feature(made) => Ok(made.1.clone()),
        }
    }
}

impl Drag {
    pub fn begin(map: &Map, edit: Edit, engine: Engine) -> Result<Self, Problem> {
        Ok(Self { earlier: None, open: Open::begin(map, edit, engine)?, engine })
    }

    pub fn extend(&mut self, points: &[StrokePoint]) -> Result<(), Problem> {
        self.open.extend(points, self.engine)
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
        self.open = Open::begin(so_far.change.after(), edit, self.engine)?;
        self.earlier = Some((edits, so_far));
        Ok(())
    }

    /// Moves it onto a newer snapshot, as if it had been drawn there. If that is refused, it stays as it was.
    pub fn rebase(&mut self, map: &Map) -> Result<(), Problem> {
        let Some((edits, so_far)) = &mut self.earlier else { return self.open.rebase(map, self.engine) };
        let old = so_far.change.before();
        if old.shares_fields_with(map) && Change::between(old, map).is_empty() {
            return Ok(());
        }
        let again = run(map, edits, self.engine)?;
        self.open.rebase(again.change.after(), self.engine)?;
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
