use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{ArrayBuilder, RefOr, Schema},
};

use crate::wording::{given, number};

/// A place on the map in metres from the origin: x runs east and z south.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<f64>", into = "[f64; 2]")]
pub struct Spot {
    pub x: f64,
    pub z: f64,
}

impl Spot {
    pub const fn new(x: f64, z: f64) -> Self {
        Self { x, z }
    }
}

impl TryFrom<Vec<f64>> for Spot {
    type Error = String;

    fn try_from(numbers: Vec<f64>) -> Result<Self, String> {
        match numbers[..] {
            [x, z] => Ok(Self { x, z }),
            _ => Err(format!("must be two numbers, [x, z], not {}", numbers.len())),
        }
    }
}

impl From<Spot> for [f64; 2] {
    fn from(spot: Spot) -> Self {
        [spot.x, spot.z]
    }
}

/// Reads `12,40`, the form that query strings and flags use.
impl FromStr for Spot {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let finite = |part: &str| part.trim().parse::<f64>().ok().filter(|value| value.is_finite());
        text.split_once(',')
            .and_then(|(x, z)| Some(Self::new(finite(x)?, finite(z)?)))
            .ok_or_else(|| format!("{text:?} is not a spot: write x,z in metres, such as 12,-40.5"))
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", number(self.x), number(self.z))
    }
}

/// A point of a stroke, with the pen's pressure there.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Vec<f64>")]
pub struct StrokePoint {
    pub spot: Spot,
    pub pressure: f64,
}

impl From<Spot> for StrokePoint {
    fn from(spot: Spot) -> Self {
        Self { spot, pressure: 1.0 }
    }
}

impl TryFrom<Vec<f64>> for StrokePoint {
    type Error = String;

    fn try_from(numbers: Vec<f64>) -> Result<Self, String> {
        match numbers[..] {
            [x, z] => Ok(Spot::new(x, z).into()),
            [x, z, pressure] if (0.0..=1.0).contains(&pressure) => {
                Ok(Self { spot: Spot::new(x, z), pressure })
            }
            [_, _, third] => Err(format!(
                "has a pressure of {}: a point is [x, z], and a third number is the pen's pressure, from 0 to 1",
                given(third)
            )),
            _ => Err(format!(
                "must be two or three numbers, [x, z] or [x, z, pressure], not {}",
                numbers.len()
            )),
        }
    }
}

fn numbers(most: usize, description: &str) -> RefOr<Schema> {
    ArrayBuilder::new()
        .items(f64::schema())
        .min_items(Some(2))
        .max_items(Some(most))
        .description(Some(description))
        .into()
}

impl ToSchema for Spot {}
impl PartialSchema for Spot {
    fn schema() -> RefOr<Schema> {
        numbers(2, "[x, z] in metres from the origin. x runs east and z south.")
    }
}

impl ToSchema for StrokePoint {}
impl PartialSchema for StrokePoint {
    fn schema() -> RefOr<Schema> {
        numbers(3, "[x, z], or [x, z, pressure] with a pressure from 0 to 1 that scales the strength.")
    }
}
