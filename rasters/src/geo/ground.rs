//! Settles a file's units, and measures its samples on the ground.

use spawnite_protocol::{
    Problem,
    exchange::{Conversion, ConversionKind, ImportOptions},
    wording::{given, number, quoted},
};

use super::{
    crs::{Crs, Projection},
    placement::Placement,
    units::{Length, METRE},
};
use crate::{
    error::{ambiguous, unreadable},
    window::Window,
};

/// With no coordinate system, a finer cell than this is far likelier in degrees than in metres.
const FINEST_METRES: f64 = 0.02;
/// And a cell from this up is far likelier in metres.
const COARSEST_DEGREES: f64 = 0.25;
/// The sine of the most that a grid's axes may be off a right angle.
const MAX_SKEW: f64 = 0.02;

/// A window's true measures.
#[derive(Clone, Debug, PartialEq)]
pub struct Ground {
    /// Metres between samples, east and south.
    pub spacing: [f64; 2],
    /// Metres from the first sample to the last, east and south.
    pub size: [f64; 2],
    /// Of the file's coordinates.
    pub unit: String,
    pub conversions: Vec<Conversion>,
}

/// `placement` is north up, and `extent` is the size of all that it places.
pub fn measure(
    placement: &Placement,
    stated: Option<&Result<Crs, Problem>>,
    extent: [usize; 2],
    window: &Window,
    options: &ImportOptions,
) -> Result<Ground, Problem> {
    let mut conversions = Vec::new();
    let mut note = |kind, text: String| conversions.push(Conversion { kind, text });
    let crs = match chosen_crs(stated, options) {
        Some(crs) => crs?,
        None => guess_crs(placement, extent).inspect(|crs| {
            if crs.projection != Projection::Planar {
                let text = "it names no coordinate system, and its coordinates look like degrees";
                note(ConversionKind::AssumedDegrees, text.into());
            }
        })?,
    };
    let centre = [&window.columns, &window.rows].map(|span| (span.start + span.end - 1) as f64 / 2.0);
    let latitude = latitude_of(&crs, placement.position(centre), options)?;
    let [east, north] = crs.scale(latitude);
    let [across, down] = [placement.across, placement.down].map(|[x, y]| [x * east, y * north]);
    let spacing = [across, down].map(|[x, y]| libm::hypot(x, y));
    if !spacing.iter().all(|metres| (1e-4..=1e6).contains(metres)) {
        let cause = format!("its samples would be {} by {} m apart", given(spacing[0]), given(spacing[1]));
        return Err(ambiguous(cause, "groundUnit", "mend its header, or give groundUnit"));
    }
    if (across[0] * down[0] + across[1] * down[1]).abs() > MAX_SKEW * spacing[0] * spacing[1] {
        return Err(unreadable("its grid is sheared: straighten it with `gdalwarp in.tif out.tif`"));
    }

    let at = format!("at {}° {}", number(latitude.abs()), if latitude < 0.0 { "S" } else { "N" });
    match crs.projection {
        Projection::Geographic(_) => note(ConversionKind::Degrees, format!("degrees to metres {at}")),
        Projection::Planar => {}
        _ => note(ConversionKind::Projection, format!("the projection's scale to true metres {at}")),
    }
    let is_geographic = matches!(crs.projection, Projection::Geographic(_));
    if !is_geographic && crs.unit != METRE {
        note(ConversionKind::GroundUnit, format!("distances from {} to metres", crs.unit.name()));
    }
    if (spacing[0] / spacing[1] - 1.0).abs() > 0.005 {
        let text = format!(
            "samples {} m apart to the east and {} m to the south",
            number(spacing[0]),
            number(spacing[1])
        );
        note(ConversionKind::OblongSamples, text);
    }
    let turn = libm::atan2(across[1], across[0]).to_degrees();
    if turn.abs() >= 0.01 {
        let side = if turn > 0.0 { "west" } else { "east" };
        note(
            ConversionKind::Rotated,
            format!("the map's north is the grid's, {}° {side} of north", number(turn.abs())),
        );
    }
    let size = [0, 1].map(|axis| spacing[axis] * (window.size()[axis] - 1) as f64);
    Ok(Ground {
        spacing,
        size,
        unit: if is_geographic { "degrees".into() } else { crs.unit.name() },
        conversions,
    })
}

/// The file's own system, with the unit that the options give.
fn chosen_crs(
    stated: Option<&Result<Crs, Problem>>,
    options: &ImportOptions,
) -> Option<Result<Crs, Problem>> {
    let Some(unit) = options.ground_unit else { return stated.cloned() };
    Some(Ok(match (unit.length(), stated) {
        (None, _) => Crs::degrees(),
        (Some(unit), Some(Ok(crs))) if !matches!(crs.projection, Projection::Geographic(_)) => {
            Crs { unit: unit.into(), ..crs.clone() }
        }
        (Some(unit), _) => Crs::new(Projection::Planar, unit.into()),
    }))
}

fn guess_crs(placement: &Placement, extent: [usize; 2]) -> Result<Crs, Problem> {
    let cell = placement.determinant().abs().sqrt();
    let corners = [[0.0; 2], extent.map(|side| (side - 1) as f64)].map(|corner| placement.position(corner));
    let corners: Vec<[f64; 2]> = corners.into_iter().flatten().collect();
    let fits_the_globe = corners.iter().all(|[x, y]| x.abs() <= 360.0 + cell && y.abs() <= 90.0 + cell);
    // A grid that starts at zero was made in a program, and says nothing by where it lies.
    let is_local =
        corners.is_empty() || [0, 1].iter().all(|&axis| corners.iter().any(|it| it[axis].abs() <= cell));
    if !fits_the_globe || cell >= COARSEST_DEGREES || (is_local && cell >= FINEST_METRES) {
        Ok(Crs::new(Projection::Planar, METRE))
    } else if !is_local && cell < FINEST_METRES {
        Ok(Crs::degrees())
    } else {
        let cause = format!(
            "it names no coordinate system, and a cell of {} could be degrees or metres",
            given(cell)
        );
        Err(ambiguous(cause, "groundUnit", "send its .prj with it, or give groundUnit"))
    }
}

/// In degrees. It is 0 where the scale does not depend on it.
fn latitude_of(crs: &Crs, centre: Option<[f64; 2]>, options: &ImportOptions) -> Result<f64, Problem> {
    match (crs.projection, options.latitude.or_else(|| crs.latitude(centre?[1]))) {
        (Projection::Planar, _) if options.latitude.is_some() => {
            Err(ambiguous("its distances do not depend on its latitude", "latitude", "leave latitude out"))
        }
        (Projection::Planar, _) => Ok(0.0),
        (_, Some(latitude)) if latitude.abs() < 90.0 => Ok(latitude),
        (_, Some(latitude)) => {
            let cause = format!("its coordinates put it at a latitude of {}°", number(latitude));
            Err(ambiguous(cause, "groundUnit", "give groundUnit, if they are not degrees"))
        }
        (_, None) => Err(ambiguous(
            "it does not say where it lies, and the width of a degree depends on that",
            "latitude",
            "give latitude, or an SRTM tile's own name, such as N44W072.hgt",
        )),
    }
}

/// The unit of a file's heights, and whether that is only taken from the unit of its distances.
pub fn height_unit(
    band_unit: Option<&str>,
    stated: Option<&Result<Crs, Problem>>,
    options: &ImportOptions,
) -> Result<(Length, bool), Problem> {
    if let Some(unit) = options.height_unit {
        return Ok((unit.into(), false));
    }
    let undecided = |cause: String| ambiguous(cause, "heightUnit", "give heightUnit");
    let band = band_unit
        .map(str::trim)
        .filter(|name| !["", "unspecified", "unknown"].contains(&&*name.to_lowercase()));
    let band = band.map(|name| {
        Length::from_name(name)
            .ok_or_else(|| undecided(format!("its heights are in {}, which is no known unit", quoted(name))))
    });
    let vertical = stated.and_then(|crs| crs.as_ref().ok()?.height_unit);
    match (band.transpose()?, vertical) {
        (Some(band), Some(vertical)) if (band.0 / vertical.0 - 1.0).abs() > 1e-3 => Err(undecided(format!(
            "its band says that heights are in {}, and its coordinate system says {}",
            band.name(),
            vertical.name()
        ))),
        (_, Some(unit)) | (Some(unit), None) => Ok((unit, false)),
        (None, None) => {
            let across = chosen_crs(stated, options).transpose()?.map_or(METRE, |crs| crs.unit);
            // No survey gives heights in kilometres.
            Ok(if across.0 < 1.0 { (across, true) } else { (METRE, false) })
        }
    }
}
