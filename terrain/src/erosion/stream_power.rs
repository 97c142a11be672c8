//! One step of the stream power law: a stream cuts by its slope and by the area that it drains.
//!
//! Each point is solved after its receiver, so a step of any length is stable (Braun and Willett, 2013).

use super::{drainage::Drainage, float_grid::FloatGrid};

/// The share of its excess that a slope loses in a step. Losing all of it would leave flat facets.
const SLUMP: f32 = 0.6;

/// What each point is made of.
pub struct Rock {
    /// How readily it is cut.
    pub softness: FloatGrid,
    /// How far it may stand over its receiver, for each cell between them.
    pub talus: FloatGrid,
    /// The share of a step that it takes.
    pub shares: FloatGrid,
}

pub fn cut(heights: &mut FloatGrid, drainage: &Drainage, rock: &Rock) {
    let mut powers = drainage.areas();
    for (power, softness) in powers.iter_mut().zip(&rock.softness.values) {
        // The area to the power of 7/16, by roots, which are the same on every processor.
        let root = power.sqrt();
        *power = softness * root / root.sqrt().sqrt().sqrt();
    }
    for (point, receiver) in drainage.upstream() {
        let (below, length) = (heights.values[receiver], drainage.length(point, receiver));
        // A hollow silts up.
        let rise = (heights.values[point] - below).max(0.0) * length / (length + powers[point]);
        let cut = below + rise - SLUMP * (rise - rock.talus.values[point] * length).max(0.0);
        heights.values[point] += rock.shares.values[point] * (cut - heights.values[point]);
    }
}
