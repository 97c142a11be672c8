//! Places and turns in Unity's and Unreal's own axes and units, for models that their glTF importers brought in.

use serde_json::{Value, json};
use spawnite_protocol::exchange::Preset;

use crate::{pose::Pose, units::to_the_thousandth};

#[derive(Clone, Copy)]
pub enum Axes {
    /// Metres, with x east, y up and z north. Its importers mirror a model's x, and we mirror the world's z, so each
    /// model needs half a turn more.
    Unity,
    /// Centimetres, with x east, y south and z up. Its importer swaps a model's y and z in the same way.
    Unreal,
}

impl Axes {
    /// None where they are our own, as Godot's are.
    pub fn of(preset: Option<Preset>) -> Option<Self> {
        match preset? {
            Preset::Unity => Some(Self::Unity),
            Preset::Unreal => Some(Self::Unreal),
            Preset::Godot => None,
        }
    }

    pub fn to_text(self) -> &'static str {
        match self {
            Self::Unity => "in metres, with x east, y up and z north",
            Self::Unreal => "in centimetres, with x east, y south and z up",
        }
    }

    pub fn length(self, metres: f64) -> f64 {
        to_the_thousandth(metres * if matches!(self, Self::Unreal) { 100.0 } else { 1.0 }) + 0.0
    }

    pub fn point(self, [x, y, z]: [f64; 3]) -> Value {
        let own = match self {
            Self::Unity => [x, y, -z],
            Self::Unreal => [x, z, y],
        };
        vector(own.map(|metres| self.length(metres)))
    }

    /// Its `position`, `rotation` and `scale`, as the engine's inspector shows them.
    pub fn transform(self, pose: Pose) -> Value {
        let ([yaw, pitch, roll], [x, y, z]) = (pose.angles, pose.scales);
        let degrees = |angle: f64| to_the_thousandth(180.0 - (180.0 - angle).rem_euclid(360.0)) + 0.0;
        let (rotation, scale) = match self {
            Self::Unity => (vector([pitch, 180.0 - yaw, -roll].map(degrees)), [x, y, z]),
            Self::Unreal => {
                let [pitch, yaw, roll] = rotator(pose).map(degrees);
                (json!({ "pitch": pitch, "yaw": yaw, "roll": roll }), [x, z, y])
            }
        };
        json!({ "position": self.point(pose.position), "rotation": rotation, "scale": vector(scale) })
    }
}

/// Both engines read a vector from an object, and neither from a list.
fn vector([x, y, z]: [f64; 3]) -> Value {
    json!({ "x": x, "y": y, "z": z })
}

/// Unreal's pitch, yaw and roll, which turn in another order than ours.
fn rotator(pose: Pose) -> [f64; 3] {
    let turn = Pose { position: [0.0; 3], scales: [1.0; 3], ..pose };
    let [forward, up, right] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(|it| turn.apply(it));
    let level = libm::hypot(forward[0], forward[2]);
    // Pointing straight up or down, its yaw and its roll are one turn.
    let (yaw, roll) = match level > 1e-9 {
        true => (libm::atan2(forward[2], forward[0]), libm::atan2(-right[1], up[1])),
        false => (libm::atan2(-right[0], right[2]), 0.0),
    };
    [libm::atan2(forward[1], level), yaw, roll].map(f64::to_degrees)
}
