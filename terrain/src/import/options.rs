//! What an import's options make of a file, and which of them it has no use for.

use spawnite_protocol::{
    Problem, RemedyAction,
    exchange::{Content, ImportFormat, ImportOptions, ImportSize},
    wording::list,
};
use spawnite_rasters::{Dataset, Kind};

use super::paint;
use crate::grid::GridSpec;

/// Both are for a new map, but the same import may be run on it again.
pub fn check_size_and_cell(options: &ImportOptions, spec: GridSpec) -> Result<(), Problem> {
    let differs = |size| match size {
        ImportSize::LongerSide(side) => side != spec.size().longer(),
        ImportSize::Exactly(size) => size != spec.size(),
    };
    if !options.size.is_some_and(differs) && options.cell.is_none_or(|cell| cell == spec.cell()) {
        return Ok(());
    }
    let problem = Problem::invalid(format!("size and cell are for a new map, and this is a {spec}"));
    Err(problem.remedy_for(
        RemedyAction::SetParameter,
        "size",
        "leave them out, resize it first, or name a new map",
    ))
}

pub fn content_of(dataset: &Dataset, options: &ImportOptions) -> Content {
    let has_materials = options.materials.is_some();
    let has_range =
        options.min.is_some() || options.max.is_some() || options.baked || options.exaggerate.is_some();
    options.content.unwrap_or_else(|| match dataset.stored_colours() {
        _ if dataset.kind == Kind::Metres || has_range => Content::Heights,
        _ if dataset.materials.is_some() => Content::Splat,
        Some(colours) if paint::are_weights(colours, has_materials) => Content::Splat,
        Some(_) => Content::Colours,
        None if has_materials => Content::Splat,
        None => Content::Heights,
    })
}

pub fn refuse_options_of_other_formats(
    dataset: &Dataset,
    has_ground: bool,
    options: &ImportOptions,
) -> Result<(), Problem> {
    let Dataset { format, kind, size: [width, height], .. } = *dataset;
    let is_other = |given: Option<u32>, found: usize| {
        dataset.tiles == 1 && given.is_some_and(|given| given as usize != found)
    };
    let detail = if is_other(options.width, width) || is_other(options.height, height) {
        format!("the file says that it is {width} × {height}: leave width and height out")
    } else if options.byte_order.is_some() && options.byte_order != dataset.byte_order {
        "only a RAW file's byte order can be chosen: leave byteOrder out".into()
    } else if options.smooth && (dataset.bits != 8 || kind == Kind::Metres) {
        "only an 8-bit image has terraces to take out: leave smooth out".into()
    } else if options.height_unit.is_some() && kind != Kind::Metres {
        "the file holds levels, which have no unit: leave heightUnit out, and give min and max".into()
    } else if (options.ground_unit.is_some() || options.latitude.is_some()) && !has_ground {
        "the file has no coordinates: leave groundUnit and latitude out, and give cell".into()
    } else if options.decimal.is_some() && !matches!(format, ImportFormat::Asc | ImportFormat::Xyz) {
        "only a text file has a decimal mark: leave decimal out".into()
    } else if options.exaggerate.is_some() && options.max.is_some() {
        "exaggerate and max both set how high it is: leave one out".into()
    } else {
        return Ok(());
    };
    Err(Problem::invalid(detail))
}

/// An option that would do nothing shows that the file is not taken as its sender meant.
pub fn refuse_idle_options(content: Content, options: &ImportOptions) -> Result<(), Problem> {
    let (taken, given): (_, &[_]) = match content {
        Content::Heights => {
            ("heights", &[("materials", options.materials.is_some()), ("layer", options.layer.is_some())])
        }
        _ => (
            "paint",
            &[
                ("min", options.min.is_some()),
                ("max", options.max.is_some()),
                ("exaggerate", options.exaggerate.is_some()),
                ("baked", options.baked),
                ("smooth", options.smooth),
                ("onBaseMove", options.on_base_move.is_some()),
            ],
        ),
    };
    let idle: Vec<&str> = given.iter().filter(|(_, is_given)| *is_given).map(|(name, _)| *name).collect();
    if idle.is_empty() {
        return Ok(());
    }
    let cause = format!("the file is taken as {taken}, which has no use for {}", list(&idle, "and"));
    let advice = "leave that out, or set \"as\" to heights, colours or splat";
    Err(Problem::invalid(cause).remedy_for(RemedyAction::SetParameter, "as", advice))
}
