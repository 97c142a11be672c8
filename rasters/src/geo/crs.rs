//! As much of a coordinate system as it takes to measure the ground.

use spawnite_protocol::Problem;

use super::{
    units::{Length, METRE},
    wkt::Node,
};
use crate::error::ambiguous;

const PROJECTED: [&str; 5] = ["PROJCS", "PROJCRS", "PROJECTEDCRS", "LOCAL_CS", "ENGCRS"];
const GEOGRAPHIC: [&str; 4] = ["GEOGCS", "GEOGCRS", "GEODCRS", "GEOGRAPHICCRS"];
const VERTICAL: [&str; 4] = ["VERT_CS", "VERTCS", "VERTCRS", "VERTICALCRS"];
const UNIT: [&str; 3] = ["UNIT", "LENGTHUNIT", "ANGLEUNIT"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ellipsoid {
    pub radius: f64,
    pub inverse_flattening: f64,
}

pub const WGS84: Ellipsoid = Ellipsoid { radius: 6_378_137.0, inverse_flattening: 298.257_223_563 };

impl Ellipsoid {
    fn eccentricity_squared(self) -> f64 {
        let flattening = if self.inverse_flattening > 1.0 { 1.0 / self.inverse_flattening } else { 0.0 };
        flattening * (2.0 - flattening)
    }

    /// Metres in a radian of longitude and in one of latitude, at a latitude in radians.
    pub fn metres_per_radian(self, latitude: f64) -> [f64; 2] {
        let (sine, cosine) = libm::sincos(latitude);
        let squared = self.eccentricity_squared();
        let rest = 1.0 - squared * sine * sine;
        [self.radius * cosine / rest.sqrt(), self.radius * (1.0 - squared) / (rest * rest.sqrt())]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    /// Longitude and latitude, in units of this many degrees.
    Geographic(f64),
    WebMercator,
    Mercator(Cylinder),
    Equirectangular(Cylinder),
    /// Any other. Those that surveys use are made to keep distances, nearly.
    Planar,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cylinder {
    /// In degrees.
    pub standard_parallel: f64,
    pub scale: f64,
    pub false_northing: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Crs {
    /// Tiles of one survey have the same.
    pub name: String,
    pub projection: Projection,
    pub ellipsoid: Ellipsoid,
    /// Of projected coordinates.
    pub unit: Length,
    pub height_unit: Option<Length>,
}

impl Crs {
    pub fn new(projection: Projection, unit: Length) -> Self {
        Self { name: String::new(), projection, ellipsoid: WGS84, unit, height_unit: None }
    }

    pub fn degrees() -> Self {
        Self::new(Projection::Geographic(1.0), METRE)
    }

    pub fn with_heights_in_metres(self) -> Self {
        Self { height_unit: Some(METRE), ..self }
    }

    pub fn from_epsg(code: u16) -> Option<Self> {
        Self::from_wkt(epsg_utils::epsg_to_wkt2(code.into()).ok()?)
    }

    /// The unit of a vertical system.
    pub fn height_unit_of_epsg(code: u16) -> Option<Length> {
        height_unit(&Node::parse(epsg_utils::epsg_to_wkt2(code.into()).ok()?)?)
    }

    pub fn from_prj(text: &str) -> Result<Self, Problem> {
        Self::from_wkt(text).or_else(|| Self::from_arcinfo(text)).ok_or_else(|| {
            ambiguous(
                "its .prj names no coordinate system with a unit",
                "groundUnit",
                "mend it, or give groundUnit",
            )
        })
    }

    pub fn from_wkt(text: &str) -> Option<Self> {
        let root = Node::parse(text)?;
        let system = root.descendant(&PROJECTED).or_else(|| root.descendant(&GEOGRAPHIC))?;
        let (projection, unit) = if GEOGRAPHIC.contains(&&*system.keyword) {
            let degrees = unit_of(system).map_or(1.0, f64::to_degrees);
            (Projection::Geographic((degrees * 1e9).round() / 1e9), METRE)
        } else {
            (projection_of(system), Length::new(unit_of(system)?)?)
        };
        let ellipsoid = system.descendant(&["SPHEROID", "ELLIPSOID"]).and_then(|node| {
            let metres = node.child(&UNIT).and_then(|unit| unit.number(1)).unwrap_or(1.0);
            Some(Ellipsoid { radius: node.number(1)? * metres, inverse_flattening: node.number(2)? })
        });
        let (name, height_unit) = (system.name().into(), height_unit(&root));
        Some(Self { name, projection, ellipsoid: ellipsoid.unwrap_or(WGS84), unit, height_unit })
    }

    /// The older form, with a key and a value on each line.
    fn from_arcinfo(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        let value = |key| text.lines().find_map(|line| line.trim().strip_prefix(key)).map(str::trim);
        let crs = match (value("projection")?, value("units")?) {
            (_, "dd") => Self::degrees(),
            (_, "ds") => Self::new(Projection::Geographic(1.0 / 3600.0), METRE),
            (_, unit) => Self::new(Projection::Planar, Length::from_name(unit)?),
        };
        let name = value("zone").unwrap_or_default().into();
        Some(Self { name, height_unit: value("zunits").and_then(Length::from_name), ..crs })
    }

    /// The latitude in degrees at a northing, where the scale depends on it.
    pub fn latitude(&self, y: f64) -> Option<f64> {
        let gudermannian = |ratio: f64| libm::atan(libm::sinh(ratio));
        let radians = match self.projection {
            Projection::Planar => return None,
            Projection::Geographic(degrees) => return Some(y * degrees),
            Projection::WebMercator => gudermannian(y * self.unit.0 / self.ellipsoid.radius),
            Projection::Mercator(cylinder) => {
                let conformal =
                    gudermannian((y - cylinder.false_northing) * self.unit.0 / self.radius_of(cylinder));
                conformal + self.ellipsoid.eccentricity_squared() / 2.0 * libm::sin(2.0 * conformal)
            }
            Projection::Equirectangular(cylinder) => {
                (y - cylinder.false_northing) * self.unit.0 / self.ellipsoid.radius
            }
        };
        Some(radians.to_degrees())
    }

    /// Metres on the ground in a unit of x and in a unit of y, at a latitude in degrees.
    pub fn scale(&self, latitude: f64) -> [f64; 2] {
        let [east, north] = self.ellipsoid.metres_per_radian(latitude.to_radians());
        let (radius, unit) = (self.ellipsoid.radius, self.unit.0);
        match self.projection {
            Projection::Planar => [unit; 2],
            Projection::Geographic(degrees) => [east, north].map(|metres| metres * degrees.to_radians()),
            Projection::WebMercator => {
                [east, north * libm::cos(latitude.to_radians())].map(|metres| metres * unit / radius)
            }
            Projection::Mercator(cylinder) => [east * unit / self.radius_of(cylinder); 2],
            Projection::Equirectangular(cylinder) => {
                [east * unit / self.radius_of(cylinder), north * unit / radius]
            }
        }
    }

    fn radius_of(&self, cylinder: Cylinder) -> f64 {
        cylinder.scale * self.ellipsoid.metres_per_radian(cylinder.standard_parallel.to_radians())[0]
    }
}

/// Metres or radians. Version 2 may give it on each axis.
fn unit_of(system: &Node) -> Option<f64> {
    system.child(&UNIT).or_else(|| system.child(&["AXIS"])?.child(&UNIT))?.number(1)
}

fn height_unit(root: &Node) -> Option<Length> {
    Length::new(unit_of(root.descendant(&VERTICAL)?)?)
}

fn projection_of(system: &Node) -> Projection {
    let plain = |name: &str| name.to_lowercase().replace(['_', '-'], " ");
    let method = system.child(&["PROJECTION"]).or_else(|| system.child(&["CONVERSION"])?.child(&["METHOD"]));
    let (method, name) = (plain(method.map_or("", Node::name)), plain(system.name()));
    let parameter = |part: &str| {
        system.find(&|node| node.keyword == "PARAMETER" && plain(node.name()).contains(part))?.number(1)
    };
    let cylinder = Cylinder {
        standard_parallel: parameter("standard parallel").unwrap_or(0.0),
        scale: parameter("scale factor").unwrap_or(1.0),
        false_northing: parameter("false northing").unwrap_or(0.0),
    };
    let is_web = |text: &str| {
        ["pseudo mercator", "web mercator", "auxiliary sphere"].iter().any(|it| text.contains(it))
    };
    if is_web(&method) || is_web(&name) {
        Projection::WebMercator
    } else if method.starts_with("mercator") {
        Projection::Mercator(cylinder)
    } else if ["equirectangular", "equidistant cylindrical", "plate carree"]
        .iter()
        .any(|it| method.contains(it))
    {
        Projection::Equirectangular(cylinder)
    } else {
        Projection::Planar
    }
}
