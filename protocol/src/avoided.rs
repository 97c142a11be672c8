use serde::{Deserialize, Serialize};
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{ArrayBuilder, RefOr, Schema},
};

use crate::Spot;

/// Ground that a walk or a planned road keeps off.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<f64>", into = "Vec<f64>")]
pub enum Avoided {
    Disc { centre: Spot, radius: f64 },
    Rect([Spot; 2]),
}

impl TryFrom<Vec<f64>> for Avoided {
    type Error = &'static str;

    fn try_from(numbers: Vec<f64>) -> Result<Self, Self::Error> {
        match numbers[..] {
            [x, z, radius] if radius > 0.0 => Ok(Self::Disc { centre: Spot::new(x, z), radius }),
            [x, z, other_x, other_z] => Ok(Self::Rect([Spot::new(x, z), Spot::new(other_x, other_z)])),
            _ => Err("must be a disc, [x, z, radius] with a radius above 0, or a rectangle, [x, z, x, z]"),
        }
    }
}

impl From<Avoided> for Vec<f64> {
    fn from(avoided: Avoided) -> Self {
        match avoided {
            Avoided::Disc { centre, radius } => vec![centre.x, centre.z, radius],
            Avoided::Rect([one, other]) => vec![one.x, one.z, other.x, other.z],
        }
    }
}

impl ToSchema for Avoided {}
impl PartialSchema for Avoided {
    fn schema() -> RefOr<Schema> {
        ArrayBuilder::new().items(f64::schema()).min_items(Some(3)).max_items(Some(4)).into()
    }
}
