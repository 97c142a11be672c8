//! Units of length.

use spawnite_protocol::{exchange::LengthUnit, wording::given};

/// Metres in one of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length(pub f64);

pub const METRE: Length = Length(1.0);
pub const FOOT: Length = Length(0.3048);
pub const US_FOOT: Length = Length(1200.0 / 3937.0);

/// Each with the name that an answer gives it, and the spellings in files.
const KNOWN: [(Length, &str, &[&str]); 7] = [
    (METRE, "metres", &["m", "metre", "metres", "meter", "meters"]),
    (FOOT, "feet", &["ft", "foot", "feet", "internationalfoot", "internationalfeet", "footinternational"]),
    (US_FOOT, "us-feet", &["ussurveyfoot", "ussurveyfeet", "ftus", "usft", "footus", "usfeet", "usfoot"]),
    (Length(0.1), "decimetres", &["dm", "decimetre", "decimetres", "decimeter", "decimeters"]),
    (Length(0.01), "centimetres", &["cm", "centimetre", "centimetres", "centimeter", "centimeters"]),
    (Length(0.001), "millimetres", &["mm", "millimetre", "millimetres", "millimeter", "millimeters"]),
    (Length(1000.0), "kilometres", &["km", "kilometre", "kilometres", "kilometer", "kilometers"]),
];

impl Length {
    /// Files round the length of a known unit in their own ways.
    pub fn new(metres: f64) -> Option<Self> {
        let known = KNOWN.iter().map(|unit| unit.0).find(|unit| (unit.0 / metres - 1.0).abs() < 5e-7);
        known.or((1e-6..1e6).contains(&metres).then_some(Self(metres)))
    }

    pub fn from_name(name: &str) -> Option<Self> {
        let letters = name.to_lowercase().replace(|letter: char| !letter.is_alphabetic(), "");
        KNOWN.iter().find(|unit| unit.2.contains(&&*letters)).map(|unit| unit.0)
    }

    pub fn from_epsg(code: u16) -> Option<Self> {
        match code {
            9001 => Some(METRE),
            9002 => Some(FOOT),
            9003 => Some(US_FOOT),
            1025 => Some(Self(0.001)),
            1033 => Some(Self(0.01)),
            9036 => Some(Self(1000.0)),
            _ => None,
        }
    }

    pub fn name(self) -> String {
        let known = KNOWN.iter().find(|unit| unit.0 == self);
        known.map_or_else(|| format!("units of {} m", given(self.0)), |unit| unit.1.into())
    }
}

impl From<LengthUnit> for Length {
    fn from(unit: LengthUnit) -> Self {
        match unit {
            LengthUnit::Metres => METRE,
            LengthUnit::Feet => FOOT,
            LengthUnit::UsFeet => US_FOOT,
            LengthUnit::Decimetres => Self(0.1),
            LengthUnit::Centimetres => Self(0.01),
            LengthUnit::Millimetres => Self(0.001),
        }
    }
}
