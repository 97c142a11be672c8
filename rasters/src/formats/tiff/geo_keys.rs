//! What GeoTIFF's tags and GDAL's say.

use spawnite_protocol::Problem;
use tiff::{
    TiffResult,
    tags::{Tag, Type, ValueBuffer},
};

use super::{Tiff, refusal};
use crate::{
    error::ambiguous,
    formats::Reading,
    geo::{
        crs::{Crs, Cylinder, Projection},
        placement::Placement,
        units::{FOOT, Length, METRE, US_FOOT},
    },
    samples::Samples,
    tile::{Body, Tile},
};

const GDAL_METADATA: Tag = Tag::Unknown(42112);

// The keys, and the values of them that matter here.
const MODEL_TYPE: u16 = 1024;
const PROJECTED: u16 = 1;
const GEOGRAPHIC: u16 = 2;
const RASTER_TYPE: u16 = 1025;
const PIXEL_IS_POINT: u16 = 2;
const GEOGRAPHIC_CRS: u16 = 2048;
const ANGULAR_UNITS: u16 = 2054;
const SEMI_MAJOR_AXIS: u16 = 2057;
const INVERSE_FLATTENING: u16 = 2059;
const PROJECTED_CRS: u16 = 3072;
const PROJECTION_METHOD: u16 = 3075;
const MERCATOR: u16 = 7;
const EQUIRECTANGULAR: u16 = 17;
const LINEAR_UNITS: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const STANDARD_PARALLEL: u16 = 3078;
const FALSE_NORTHING: u16 = 3083;
const SCALE_AT_ORIGIN: u16 = 3092;
const VERTICAL_CRS: u16 = 4096;
const VERTICAL_UNITS: u16 = 4099;
/// EPSG's code for Web Mercator before 3857.
const OLD_WEB_MERCATOR: u16 = 3785;

pub struct GeoTags {
    keys: Vec<u16>,
    doubles: Vec<f64>,
    citations: String,
    pixel_scale: Option<Vec<f64>>,
    tie_points: Vec<f64>,
    transformation: Vec<f64>,
    no_data: Option<String>,
    metadata: String,
}

impl GeoTags {
    pub fn read(tiff: &mut Tiff, reading: Reading) -> Result<Self, Problem> {
        // Names in these may be in a code page, and only keywords and numbers are read from them.
        let mut text = |tag| {
            let mut bytes = ValueBuffer::empty(Type::ASCII);
            let found = tiff.image_ifd().find_tag_buf(tag, &mut bytes)?;
            Ok(found.map(|_| String::from_utf8_lossy(bytes.as_bytes()).trim_end_matches('\0').to_owned()))
        };
        let [citations, no_data, metadata] =
            [Tag::GeoAsciiParamsTag, Tag::GdalNodata, GDAL_METADATA].map(&mut text);
        let mut doubles =
            |tag| Ok(checked(tiff.find_tag(tag), reading)?.and_then(|it| it.into_f64_vec().ok()));
        let [own, pixel_scale, tie_points, transformation]: [Result<_, Problem>; 4] = [
            Tag::GeoDoubleParamsTag,
            Tag::ModelPixelScaleTag,
            Tag::ModelTiepointTag,
            Tag::ModelTransformationTag,
        ]
        .map(&mut doubles);
        let keys = checked(tiff.find_tag(Tag::GeoKeyDirectoryTag), reading)?;
        Ok(Self {
            keys: keys.and_then(|value| value.into_u16_vec().ok()).unwrap_or_default(),
            doubles: own?.unwrap_or_default(),
            citations: checked(citations, reading)?.unwrap_or_default(),
            pixel_scale: pixel_scale?,
            tie_points: tie_points?.unwrap_or_default(),
            transformation: transformation?.unwrap_or_default(),
            no_data: checked(no_data, reading)?,
            metadata: checked(metadata, reading)?.unwrap_or_default(),
        })
    }

    pub fn is_survey(&self, reading: Reading) -> bool {
        let has_band_facts =
            || ["scale", "offset", "unittype"].iter().any(|role| self.band_item(role).is_some());
        !self.keys.is_empty()
            || self.pixel_scale.is_some()
            || self.no_data.is_some()
            || (reading == Reading::Import && (!self.transformation.is_empty() || has_band_facts()))
    }

    pub fn describe(&self, tile: &mut Tile, reading: Reading) {
        let is_heights = matches!(tile.body, Body::Heights(_) | Body::Decoded(Samples::Heights(_)));
        if is_heights {
            tile.no_data = self.no_data.as_ref().and_then(|text| text.trim().parse().ok());
        }
        if reading == Reading::Stored {
            let feet = self
                .code(VERTICAL_UNITS)
                .and_then(Length::from_epsg)
                .filter(|it| [FOOT, US_FOOT].contains(it));
            tile.scale = feet.filter(|_| is_heights).map_or(1.0, |unit| (unit.0 as f32).into());
            return;
        }
        (tile.placement, tile.crs) = (self.placement(), self.crs());
        if is_heights {
            let number = |role| self.band_item(role).map(|text| text.parse().unwrap_or(f64::NAN));
            (tile.scale, tile.offset) = (number("scale").unwrap_or(1.0), number("offset").unwrap_or(0.0));
            let stated = self.height_unit().filter(|_| tile.crs.is_none()).map(Length::name);
            tile.band_unit = self.band_item("unittype").map(Into::into).or(stated);
        }
    }

    /// The text of `<Item sample="0" role="…">`.
    fn band_item(&self, role: &str) -> Option<&str> {
        let role = format!("role=\"{role}\"");
        let mut items = self.metadata.split("<Item").filter_map(|item| item.split_once('>'));
        let (_, rest) = items
            .find(|(attributes, _)| attributes.contains(&role) && attributes.contains("sample=\"0\""))?;
        rest.split('<').next().map(str::trim)
    }

    /// A key's value, or its index in another tag.
    fn entry(&self, key: u16, location: u16) -> Option<u16> {
        self.keys
            .as_chunks::<4>()
            .0
            .iter()
            .skip(1)
            .find(|entry| entry[..2] == [key, location])
            .map(|entry| entry[3])
    }

    fn code(&self, key: u16) -> Option<u16> {
        self.entry(key, 0)
    }

    fn double(&self, key: u16) -> Option<f64> {
        self.doubles.get(usize::from(self.entry(key, Tag::GeoDoubleParamsTag.to_u16())?)).copied()
    }

    fn placement(&self) -> Option<Placement> {
        let centre = if self.code(RASTER_TYPE) == Some(PIXEL_IS_POINT) { 0.0 } else { 0.5 };
        let (tied, [column, row]) =
            match (self.pixel_scale.as_deref(), &self.tie_points[..], &self.transformation[..]) {
                (Some(&[east, south, ..]), &[column, row, _, x, y, ..], _) => {
                    (Placement::north_up(Some([x, y]), [east, south]), [column, row])
                }
                (_, _, &[a, b, _, x, d, e, _, y, ..]) => {
                    (Placement { origin: Some([x, y]), across: [a, d], down: [b, e] }, [0.0; 2])
                }
                (Some(&[east, south, ..]), ..) => (Placement::north_up(None, [east, south]), [0.0; 2]),
                _ => return None,
            };
        Some(Placement { origin: tied.position([centre - column, centre - row]), ..tied })
    }

    fn height_unit(&self) -> Option<Length> {
        let by_key = self.code(VERTICAL_UNITS).and_then(Length::from_epsg);
        by_key.or_else(|| Crs::height_unit_of_epsg(self.code(VERTICAL_CRS)?))
    }

    fn crs(&self) -> Option<Result<Crs, Problem>> {
        let projected = self.code(PROJECTED_CRS);
        let unit = self
            .code(LINEAR_UNITS)
            .and_then(Length::from_epsg)
            .or_else(|| Length::new(self.double(LINEAR_UNIT_SIZE)?));
        // ESRI writes a system that has no code as well-known text.
        let cited = self
            .citations
            .split_once("ESRI PE String = ")
            .and_then(|(_, rest)| Crs::from_wkt(rest.split('|').next()?));
        let crs = match (self.code(MODEL_TYPE), projected.and_then(Crs::from_epsg).or(cited)) {
            (Some(GEOGRAPHIC), _) => self.geographic(),
            (_, Some(known)) => Crs { unit: unit.unwrap_or(known.unit), ..known },
            _ if projected == Some(OLD_WEB_MERCATOR) => Crs::new(Projection::WebMercator, METRE),
            _ if unit.is_some() => self.user_defined(unit?),
            (Some(PROJECTED), None) => {
                let cause = "it names neither a known coordinate system nor a unit";
                return Some(Err(ambiguous(cause, "groundUnit", "give groundUnit")));
            }
            _ if self.code(GEOGRAPHIC_CRS).is_some() => self.geographic(),
            _ => return None,
        };
        Some(Ok(Crs { height_unit: self.height_unit().or(crs.height_unit), ..crs }))
    }

    fn geographic(&self) -> Crs {
        let known = self.code(GEOGRAPHIC_CRS).and_then(Crs::from_epsg);
        let mut crs = known
            .filter(|it| matches!(it.projection, Projection::Geographic(_)))
            .unwrap_or_else(Crs::degrees);
        let degrees =
            [(9101, 1_f64.to_degrees()), (9102, 1.0), (9103, 1.0 / 60.0), (9104, 1.0 / 3600.0), (9105, 0.9)];
        if let Some((_, degrees)) = degrees.into_iter().find(|it| Some(it.0) == self.code(ANGULAR_UNITS)) {
            crs.projection = Projection::Geographic(degrees);
        }
        if let Some(radius) = self.double(SEMI_MAJOR_AXIS) {
            crs.ellipsoid.radius = radius;
            crs.ellipsoid.inverse_flattening = self.double(INVERSE_FLATTENING).unwrap_or(0.0);
        }
        // Datums differ by metres, so tiles in degrees join whatever they name.
        Crs { name: String::new(), ..crs }
    }

    fn user_defined(&self, unit: Length) -> Crs {
        let cylinder = Cylinder {
            standard_parallel: self.double(STANDARD_PARALLEL).unwrap_or(0.0),
            scale: self.double(SCALE_AT_ORIGIN).unwrap_or(1.0),
            false_northing: self.double(FALSE_NORTHING).unwrap_or(0.0),
        };
        let projection = match self.code(PROJECTION_METHOD) {
            Some(MERCATOR) => Projection::Mercator(cylinder),
            Some(EQUIRECTANGULAR) => Projection::Equirectangular(cylinder),
            _ => Projection::Planar,
        };
        Crs { name: self.citations.clone(), projection, unit, ..self.geographic() }
    }
}

/// GDAL often writes these tags last. One that is cut off would change the heights, so an import refuses the file.
fn checked<T>(tag: TiffResult<Option<T>>, reading: Reading) -> Result<Option<T>, Problem> {
    tag.or_else(|error| if reading == Reading::Import { Err(refusal(error)) } else { Ok(None) })
}
