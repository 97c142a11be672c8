use spawnite_protocol::edit::EditAnswer;
use spawnite_terrain::{Change, requirements};

use crate::running::{compute, skips_requirements};

/// Work that has been stored, or tried as a dry run.
pub struct Written {
    pub answer: EditAnswer,
    /// None for a retry, and for an edit of materials.json.
    pub change: Option<Change>,
}

impl Written {
    /// Says how the map's requirements stand. It runs off the map's queue, so it holds up no other edit.
    pub async fn judged(self) -> EditAnswer {
        let Self { mut answer, change } = self;
        let Some(change) = change
            .filter(|it| !answer.unchanged && !skips_requirements() && requirements::has_any(it.after()))
        else {
            return answer;
        };
        // The work has landed, so it is answered even if this is cancelled.
        if let Ok((tally, broken)) =
            compute(move || Ok(requirements::broken(change.after(), &[change.before()]))).await
        {
            answer.requirements = Some(tally);
            answer.warnings.extend(broken);
        }
        answer
    }
}
