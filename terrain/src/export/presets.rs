//! What each engine takes, and what its import dialog asks.

use spawnite_protocol::{
    Notice, NoticeCode, Problem,
    exchange::{ExportFormat, Preset, Setting, SidecarImage},
    wording::{list, name_of, number},
};

use super::terrain3d::Regions;
use crate::{GridSize, GridSpec};

/// The sizes that Unreal's landscape guide recommends: samples, quads in a section, and sections along a component.
const UNREAL_SIZES: [(usize, usize, usize); 7] =
    [(127, 63, 2), (253, 63, 2), (505, 63, 2), (1009, 63, 2), (2017, 63, 2), (4033, 63, 2), (8129, 127, 2)];
/// At a Z scale of 1, this many levels make a centimetre, and the middle level lies at the landscape's own height.
const UNREAL_LEVELS_IN_A_UNIT: f64 = 128.0;
const UNREAL_MIDDLE: f64 = 32768.0;
/// The most that a terrain of Unity's may be across, and high, in metres.
const UNITY_LARGEST: [f64; 2] = [100_000.0, 10_000.0];
const WHITE: f64 = 65535.0;

pub fn check_format(preset: Preset, format: ExportFormat) -> Result<(), Problem> {
    let mut formats =
        [preset.height_formats(), &[ExportFormat::Splat, ExportFormat::Objects, ExportFormat::Glb]].concat();
    formats.extend((preset == Preset::Godot).then_some(ExportFormat::Control));
    if formats.contains(&format) {
        return Ok(());
    }
    let taken: Vec<String> =
        formats.iter().map(|it| format!("{} (.{})", name_of(it), extension(Some(preset), *it))).collect();
    Err(Problem::invalid(format!(
        "the preset {} is for {}, not {}: choose one of those",
        name_of(&preset),
        list(&taken, "or"),
        name_of(&format)
    )))
}

pub fn extension(preset: Option<Preset>, format: ExportFormat) -> &'static str {
    // Unity's file picker shows no other.
    if (preset, format) == (Some(Preset::Unity), ExportFormat::R16) { "raw" } else { format.extension() }
}

/// A heightmap's samples, and the map's cells between two of them, east and south.
pub fn height_samples(preset: Option<Preset>, spec: GridSpec) -> (GridSize, [f64; 2]) {
    let cells = spec.cell_count();
    let size = match preset {
        None => cells.map(|cells| cells + 1),
        // Unity's heightmap is always square, and is stretched to the terrain's width and length.
        Some(Preset::Unity) => cells.map(|_| cells.longer().next_power_of_two().clamp(32, 4096) + 1),
        Some(Preset::Unreal) => {
            let (longer, quads, sections) = unreal_size(cells.longer());
            // The shorter side takes as many whole components as keep its samples about as close.
            let components = |own: usize| (own * (longer - 1)).div_ceil(cells.longer() * quads * sections);
            cells.map(|own| components(own) * quads * sections + 1)
        }
        Some(Preset::Godot) => return (Regions::of(spec).samples, [1.0; 2]),
    };
    (size, [cells.columns as f64 / (size.columns - 1) as f64, cells.rows as f64 / (size.rows - 1) as f64])
}

/// The smallest that loses next to nothing: 253 samples serve a map of 256 cells.
fn unreal_size(cells: usize) -> (usize, usize, usize) {
    let fitting = UNREAL_SIZES.into_iter().find(|(side, ..)| side * 103 > cells * 100);
    fitting.unwrap_or(UNREAL_SIZES[UNREAL_SIZES.len() - 1])
}

pub fn height_settings(
    preset: Preset,
    format: ExportFormat,
    spec: GridSpec,
    image: &SidecarImage,
    [min, max]: [f64; 2],
) -> Vec<Setting> {
    let (columns, rows, size) = (image.width, image.height, spec.size());
    let (corner, far, middle) =
        (spec.extent().min.spot(), spec.extent().max.spot(), spec.center().unwrap_or_default());
    let fine = |value: f64| ((value * 1e5).round() / 1e5 + 0.0).to_string();
    let settings = match preset {
        Preset::Unity => vec![
            ("Depth", "Bit 16".into()),
            ("Resolution", columns.to_string()),
            ("Byte Order", "Windows".into()),
            ("Flip Vertically", "off".into()),
            (
                "Terrain Size",
                format!("X {}, Y {}, Z {}", number(size.width), number(max - min), number(size.depth)),
            ),
            // Unity's z runs north.
            (
                "Transform Position",
                format!("X {}, Y {}, Z {}", number(corner.x), number(min), number(-far.z)),
            ),
        ],
        Preset::Unreal => {
            let ((_, quads, sections), level) =
                (unreal_size(spec.cell_count().longer()), (max - min) * 100.0 / WHITE);
            let components = [columns, rows].map(|samples| (samples - 1) / (quads * sections));
            let [across, down] =
                [image.cell, image.cell_depth.unwrap_or(image.cell)].map(|it| fine(it * 100.0));
            let [x, y, z] =
                [middle.x * 100.0, middle.z * 100.0, min * 100.0 + level * UNREAL_MIDDLE].map(number);
            vec![
                ("Location", format!("X {x}, Y {y}, Z {z}")),
                ("Scale", format!("X {across}, Y {down}, Z {}", fine(level * UNREAL_LEVELS_IN_A_UNIT))),
                ("Section Size", format!("{quads} × {quads} Quads")),
                ("Sections Per Component", format!("{sections} × {sections} Sections")),
                ("Number of Components", format!("{} × {}", components[0], components[1])),
                ("Overall Resolution", format!("{columns} × {rows}")),
            ]
        }
        Preset::Godot => {
            let mut settings = Regions::of(spec).settings();
            settings.extend([("Import Scale", "1".into()), ("Height Offset", "0".into())]);
            if format == ExportFormat::R16 {
                settings.push(("R16 Range", format!("x {}, y {}", number(min), number(max))));
                settings.push(("R16 Size", format!("x {columns}, y {rows}")));
            }
            settings
        }
    };
    settings.into_iter().map(|(name, value)| Setting { name: name.into(), value }).collect()
}

/// Where the engine would refuse [`height_settings`], or change them.
pub fn past_limits(preset: Preset, spec: GridSpec, [min, max]: [f64; 2]) -> Option<Notice> {
    let [across, high] = UNITY_LARGEST;
    match preset {
        Preset::Godot => Regions::of(spec).warning(),
        Preset::Unity => (spec.size().longer() > across || max - min > high).then(|| {
            NoticeCode::EngineLimit.notice(format!(
                "a terrain of Unity's is {across} m across and {high} m high at most: crop the map, or scale its heights"
            ))
        }),
        Preset::Unreal => None,
    }
}
