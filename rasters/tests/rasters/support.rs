use std::{fs, path::Path};

use serde_json::{Value, json};
use spawnite_protocol::{Problem, exchange::ConversionKind};
use spawnite_rasters::{Dataset, Ground, Heights, InputFile};

/// Names and bytes.
pub type Files = Vec<(String, Vec<u8>)>;

/// The size of the slope that each fixture holds.
pub const SIZE: [usize; 2] = [20, 18];

pub fn slope(column: usize, row: usize) -> f32 {
    (100 + 2 * column + 5 * row) as f32
}

pub fn grid([width, height]: [usize; 2], value: impl Fn(usize, usize) -> f32) -> Vec<f32> {
    (0..width * height).map(|at| value(at % width, at / width)).collect()
}

/// A file of a folder, and then its side-cars.
pub fn files_in(folder: &str, name: &str) -> Files {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).join(name);
    let sidecars = ["hdr", "prj"].map(|end| path.with_extension(end)).into_iter().filter(|it| it.exists());
    let read =
        |path: std::path::PathBuf| (path.file_name().unwrap().display().to_string(), fs::read(path).unwrap());
    [path.clone()].into_iter().chain(sidecars).map(read).collect()
}

pub fn fixture(name: &str) -> Files {
    files_in("tests/fixtures", name)
}

pub fn file(name: &str, bytes: impl Into<Vec<u8>>) -> Files {
    vec![(name.into(), bytes.into())]
}

pub fn open(files: &Files, options: Value) -> Result<Dataset, Problem> {
    let files = files.iter().map(|(name, bytes)| InputFile::from_bytes(Some(name.clone()), bytes.clone()));
    Dataset::open(files.collect(), &serde_json::from_value(options).unwrap())
}

#[derive(Debug)]
pub struct Read {
    pub size: [usize; 2],
    pub values: Vec<f32>,
    pub filled: usize,
    pub ground: Option<Ground>,
    pub conversions: Vec<ConversionKind>,
}

impl Read {
    pub fn spacing(&self) -> [f32; 2] {
        self.ground.as_ref().unwrap().spacing.map(|metres| metres as f32)
    }
}

pub fn try_read(files: &Files, options: Value, size: Option<[usize; 2]>) -> Result<Read, Problem> {
    let dataset = open(files, options)?;
    let window = dataset.window()?;
    let (ground, size) = (dataset.ground(&window)?, size.unwrap_or(window.size()));
    let conversions = ground.iter().flat_map(|it| it.conversions.clone()).chain(dataset.conversions());
    let conversions = conversions.map(|it| it.kind).collect();
    let data = dataset.heights(&window, size, &mut drop)?;
    let values = match data.heights {
        Heights::Metres(metres) => metres,
        Heights::Levels(levels) => levels.into_iter().map(f32::from).collect(),
    };
    Ok(Read { size, values, filled: data.filled, ground, conversions })
}

#[track_caller]
pub fn read_with(files: &Files, options: Value) -> Read {
    try_read(files, options, None).unwrap()
}

#[track_caller]
pub fn read(files: &Files) -> Read {
    read_with(files, json!({}))
}

#[track_caller]
pub fn check_refused(files: &Files, options: Value, words: &[&str]) -> Problem {
    let problem = try_read(files, options, None).unwrap_err();
    assert!(words.iter().all(|word| problem.detail.contains(word)), "{problem}");
    problem
}

/// The refusal names the parameter, in words and as data.
#[track_caller]
pub fn check_asks_for(files: &Files, parameter: &str) {
    let problem = check_refused(files, json!({}), &[parameter]);
    assert_eq!(problem.remedy.unwrap().name.as_deref(), Some(parameter));
}

#[track_caller]
pub fn check_near(found: &[f32], expected: &[f32], tolerance: f32, label: &str) {
    let is_near = found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() <= tolerance);
    assert!(is_near && found.len() == expected.len(), "{label}: {found:?} is not {expected:?}");
}

/// An SRTM tile of 61 samples a side.
pub fn hgt(name: &str, height: impl Fn(usize, usize) -> f32) -> Files {
    file(name, grid([61; 2], height).into_iter().flat_map(|it| (it as i16).to_be_bytes()).collect::<Vec<_>>())
}

/// A part of the slope as an ESRI grid of 10 m cells, in its place.
pub fn asc(
    [left, top]: [usize; 2],
    [width, height]: [usize; 2],
    value: impl Fn(usize, usize) -> f32,
) -> Files {
    let (x, y) = (5000 + 10 * left, 9000 - 10 * (top + height));
    let values: Vec<String> =
        grid([width, height], |x, y| value(left + x, top + y)).iter().map(f32::to_string).collect();
    let header = format!("ncols {width}\nnrows {height}\nxllcorner {x}\nyllcorner {y}\ncellsize 10");
    file(&format!("{left}-{top}.asc"), format!("{header}\n{}\n", values.join(" ")))
}

/// Each fixture that holds the whole slope, with its samples 10 m apart.
pub const SLOPES: [&str; 25] = [
    "plain.tif",
    "lzw.tif",
    "float-predictor.tif",
    "packbits.tif",
    "zstd.tif",
    "lerc.tif",
    "lerc-zstd.tif",
    "bands.tif",
    "planes.tif",
    "scaled.tif",
    "band-in-feet.tif",
    "compound-feet.tif",
    "feet-with-metres-up.tif",
    "state-plane.tif",
    "south-up.tif",
    "east-first.tif",
    "quarter-turn.tif",
    "rotated.tif",
    "terrain-rgb.tif",
    "esri.bil",
    "envi.bip",
    "terrain.bt",
    "terragen.ter",
    "feet.asc",
    "points.xyz",
];
/// Each that has no data in the 4 × 2 samples at its south-east corner.
pub const VOIDED: [&str; 5] = ["no-data.tif", "mask.tif", "alpha.tif", "sparse.tif", "lerc-voids.tif"];

pub fn for_all<S: proptest::strategy::Strategy>(cases: u32, strategy: S, check: impl Fn(S::Value)) {
    use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let passing = |value| {
        check(value);
        Ok(())
    };
    runner.run(&strategy, passing).unwrap();
}
