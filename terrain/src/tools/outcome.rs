use spawnite_protocol::{
    Notice, NoticeCode, Problem, RemedyAction, edit::Selection, map_file::Family, wording::count,
};

use crate::{Change, Map, fitted};

/// What came of an edit.
#[derive(Clone)]
pub struct Outcome {
    pub change: Change,
    pub summary: String,
    /// The summary of each edit of a batch.
    pub steps: Vec<String>,
    pub warnings: Vec<Notice>,
    /// The props placed, or the material or the layer made.
    pub names: Vec<String>,
    /// What was duplicated or pasted.
    pub copies: Selection,
}

impl Outcome {
    pub fn new(change: Change, summary: String) -> Self {
        Self {
            change,
            summary,
            steps: Vec::new(),
            warnings: Vec::new(),
            names: Vec::new(),
            copies: Selection::default(),
        }
    }

    /// For a change that no tool made, such as an undo, held to the same limits.
    pub fn of(change: Change, summary: String) -> Result<Self, Problem> {
        let before = change.before().clone();
        Self::new(change, summary).within_limits(&before)
    }

    pub fn nothing(map: &Map, why: &str) -> Self {
        Self::new(Change::between(map, map), format!("changed nothing: {why}"))
    }

    /// For a tool that makes the new map itself.
    pub(super) fn between(before: &Map, after: &Map, summary: String) -> Self {
        let change = Change::between(before, after);
        if change.is_empty() {
            Self::nothing(before, "the map is already so")
        } else {
            Self::new(change, summary)
        }
    }

    pub(super) fn then(mut self, next: Self) -> Self {
        let new: Vec<Notice> =
            next.warnings.into_iter().filter(|warning| !self.warnings.contains(warning)).collect();
        self.warnings.extend(new);
        self.names.extend(next.names);
        self.copies.extend(next.copies);
        Self { change: self.change.then(next.change), ..self }
    }

    /// Holds a whole commit to the limits that its edits may pass along the way, and warns if it
    /// leaves the ground refusing edits.
    pub(crate) fn within_limits(mut self, before: &Map) -> Result<Self, Problem> {
        let after = self.change.after();
        after.check_layers(before)?;
        if let Some(problem) = after.too_many_materials()
            && after.materials_in_use().len() > before.materials_in_use().len()
        {
            return Err(problem);
        }
        self.warnings.extend(after.obstacle().map(Notice::of_obstacle));
        self.warnings
            .extend(Family::ALL.into_iter().filter_map(|family| kept_spots_went(before, after, family)));
        self.warnings.extend(fitted::newly_too_steep(before, after));
        self.warnings.extend(after.newly_under_the_sea(before).map(|position| {
            let (at, sea) = (position.spot(), after.sea());
            let cause = format!(
                "the ground at {at} is now under the sea, which lies at {sea} until it is given a level"
            );
            let notice = NoticeCode::UnderSea.notice(cause).at(at).metres(sea.metres());
            notice.remedy(RemedyAction::SetSea, None, "lower the sea to keep the ground dry")
        }));
        Ok(self)
    }
}

/// Spots that all name nothing are kept, but only until one among them names an instance.
fn kept_spots_went(before: &Map, after: &Map, family: Family) -> Option<Notice> {
    let (old, new) = (before.erased_spots(family), after.erased_spots(family));
    let is_replaced = !old.is_empty() && new.first().is_some_and(|spot| !old.contains(spot));
    (is_replaced && before.live_spots(family).is_empty()).then(|| {
        let spots = count(old.len(), &format!("erased {} spot", family.name()));
        NoticeCode::DroppedSpots
            .notice(format!("dropped {spots} at which no instance stood"))
            .count(old.len())
    })
}
