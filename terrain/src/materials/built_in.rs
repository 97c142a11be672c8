use spawnite_protocol::{
    map_file::CoverKind,
    surface::{Cover, Material},
};

/// Name, family, swatch, tile in metres, sharpness, roughness, and whether it may be turned.
type Row = (&'static str, &'static str, &'static str, f64, f64, f64, bool);

/// Textures with a direction, as sand's ripples and a cliff's strata have, keep their angle.
#[rustfmt::skip]
const TABLE: [Row; 14] = [
    ("grass",       "grass", "#6a9a3f", 4.0, 12.0, 0.95, true),
    ("dry-grass",   "grass", "#b5a55a", 4.0, 12.0, 0.95, true),
    ("dirt",        "dirt",  "#8a6846", 3.0, 10.0, 0.95, true),
    ("mud",         "dirt",  "#57432f", 3.0,  8.0, 0.6,  true),
    ("gravel",      "dirt",  "#938b7e", 2.0, 24.0, 0.9,  true),
    ("sand",        "sand",  "#dcc793", 4.0,  6.0, 0.9,  false),
    ("snow",        "snow",  "#eef3f7", 5.0,  8.0, 0.7,  true),
    ("ice",         "snow",  "#b4d6e6", 6.0, 16.0, 0.2,  true),
    ("rock",        "rock",  "#827e78", 5.0, 24.0, 0.85, true),
    ("cliff",       "rock",  "#776a5c", 8.0, 32.0, 0.9,  false),
    ("stone",       "rock",  "#9a968e", 2.5, 40.0, 0.8,  false),
    ("shallow-bed", "bed",   "#b3a67d", 3.0,  8.0, 0.7,  true),
    ("deep-bed",    "bed",   "#56634f", 5.0,  6.0, 0.7,  true),
    ("grid",        "grid",  "#9b9da1", 1.0, 64.0, 0.9,  false),
];

/// Before a built-in's name in `from`, it means that material without any entry that changes it.
pub const UNCHANGED: &str = "built-in:";

/// The built-in that a `from` such as `built-in:rock` names.
pub fn unchanged(from: &str) -> Option<Material> {
    material(from.strip_prefix(UNCHANGED)?)
}

pub fn names<'a>() -> impl Iterator<Item = &'a str> {
    TABLE.iter().map(|row| row.0)
}

pub fn material(name: &str) -> Option<Material> {
    let &(name, family, swatch, tile, sharpness, roughness, rotate) =
        TABLE.iter().find(|row| row.0 == name)?;
    Some(Material {
        name: name.into(),
        from: None,
        built_in: name.into(),
        family: family.into(),
        swatch: swatch.into(),
        tint: "#ffffff".into(),
        tint_amount: 1.0,
        tile,
        bumps: 1.0,
        sharpness,
        roughness,
        hex_tiling: false,
        rotate,
        wet: false,
        animate: None,
        texture: None,
        normal_texture: None,
        normal_convention: None,
        height_texture: None,
        roughness_texture: None,
        occlusion_texture: None,
        given_swatch: None,
        cover: (family == "grass").then(plain_cover),
        in_use: false,
    })
}

/// Its colour is left empty, to become the material's tinted swatch.
pub fn plain_cover() -> Cover {
    Cover { kind: CoverKind::Grass, density: 1.0, height: 0.32, colour: String::new(), sway: true }
}
