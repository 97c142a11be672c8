//! What each engine takes, and what its import dialog asks.

use spawnite_protocol::{
    Problem,
    exchange::{ExportFormat, Preset, Setting, SidecarImage},
    wording::{list, name_of, number},
};

use crate::GridSpec;

/// The sizes that Unreal's landscape guide recommends: samples, quads in a section, and sections along a component.
const UNREAL_SIZES: [(usize, usize, usize); 7] =
    [(127, 63, 2), (253, 63, 2), (505, 63, 2), (1009, 63, 2), (2017, 63, 2), (4033, 63, 2), (8129, 127, 2)];
/// At a Z scale of 1, this many levels make a centimetre, and the middle level lies at the landscape's own height.
const UNREAL_LEVELS_IN_A_UNIT: f64 = 128.0;
const UNREAL_MIDDLE: f64 = 32768.0;
const WHITE: f64 = 65535.0;

pub fn check_format(preset: Preset, format: ExportFormat) -> Result<(), Problem> {
    let formats = [preset.height_formats(), &[ExportFormat::Splat]].concat();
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

/// A heightmap's samples along a side, and the map's cells between two of them.
pub fn height_samples(preset: Option<Preset>, cells: usize) -> (usize, f64) {
    let across = |side: usize| (side, cells as f64 / (side - 1) as f64);
    match preset {
        None => across(cells + 1),
        Some(Preset::Unity) => across(cells.next_power_of_two().clamp(32, 4096) + 1),
        Some(Preset::Unreal) => across(unreal_size(cells).0),
        // Terrain3D's regions are a power of two samples wide, so the last point would start a new row of them.
        Some(Preset::Godot) => (cells, 1.0),
    }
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
    let (side, size, half) = (image.width, number(spec.size()), number(-spec.size() / 2.0));
    let fine = |value: f64| ((value * 1e5).round() / 1e5 + 0.0).to_string();
    let settings = match preset {
        Preset::Unity => vec![
            ("Depth", "Bit 16".into()),
            ("Resolution", side.to_string()),
            ("Byte Order", "Windows".into()),
            ("Flip Vertically", "off".into()),
            ("Terrain Size", format!("X {size}, Y {}, Z {size}", number(max - min))),
            ("Transform Position", format!("X {half}, Y {}, Z {half}", number(min))),
        ],
        Preset::Unreal => {
            let ((_, quads, sections), level) =
                (unreal_size(spec.cells_per_side()), (max - min) * 100.0 / WHITE);
            let (components, across) = ((side - 1) / (quads * sections), fine(image.cell * 100.0));
            vec![
                ("Location", format!("X 0, Y 0, Z {}", number(min * 100.0 + level * UNREAL_MIDDLE))),
                ("Scale", format!("X {across}, Y {across}, Z {}", fine(level * UNREAL_LEVELS_IN_A_UNIT))),
                ("Section Size", format!("{quads} × {quads} Quads")),
                ("Sections Per Component", format!("{sections} × {sections} Sections")),
                ("Number of Components", format!("{components} × {components}")),
                ("Overall Resolution", format!("{side} × {side}")),
            ]
        }
        Preset::Godot => {
            // The importer rounds the position to a whole region, so half the map should be whole regions.
            let region = [1024, 512, 256, 128, 64].into_iter().find(|region| side.is_multiple_of(2 * region));
            let corner = if region.is_some() { half } else { "0".into() };
            let mut settings = vec![
                ("Terrain3D Region Size", region.unwrap_or(if side > 2048 { 256 } else { 64 }).to_string()),
                ("Terrain3D Vertex Spacing", number(image.cell)),
                ("Import Position", format!("x {corner}, y {corner}")),
                ("Import Scale", "1".into()),
                ("Height Offset", "0".into()),
            ];
            if format == ExportFormat::R16 {
                settings.push(("R16 Range", format!("x {}, y {}", number(min), number(max))));
                settings.push(("R16 Size", format!("x {side}, y {side}")));
            }
            settings
        }
    };
    settings.into_iter().map(|(name, value)| Setting { name: name.into(), value }).collect()
}
