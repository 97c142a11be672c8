//! Maps to start from, and short ways to edit and read them. Spots and heights are in metres.

use std::sync::{Arc, LazyLock};

use serde_json::{Value, json};
use spawnite_protocol::{
    Code, Problem, Revision, Spot,
    edit::{Edit, EditRequest},
    map_file::Family,
    reads::Sample,
    surface::{Instance, Source},
};
use spawnite_terrain::{Engine, Library, Map, MapFile, Outcome, Point, reads, run};

/// A game with some materials.json, and the models villager and palm.
pub fn game(look: &str) -> Arc<Library> {
    let library = Library::default().with_models(vec!["villager".into(), "palm".into()]);
    Arc::new(library.with_shared_materials(Some(look.as_bytes())).unwrap())
}

pub fn load_in(game: &Arc<Library>, text: &str) -> MapFile {
    MapFile::parse("test.json", text.as_bytes(), game, None)
        .unwrap_or_else(|problem| panic!("{problem}\n{text}"))
}

pub fn load(text: &str) -> MapFile {
    static PLAIN: LazyLock<Arc<Library>> = LazyLock::new(|| game("{}"));
    load_in(&PLAIN, text)
}

pub fn map_of(fields: Value) -> Map {
    load(&fields.to_string()).map().clone()
}

/// 64 m, level at 0.
pub fn flat() -> Map {
    map_of(json!({"size": 64}))
}

pub fn hilly(cells: usize, cell: f64) -> Map {
    let hills = json!({"amplitude": 30, "wavelength": 25.0 * cell, "detail": 1});
    map_of(json!({"seed": 5, "size": cells as f64 * cell, "cell": cell, "hills": hills}))
}

/// A level base of 1 m cells, with every point edited to the height that `ground` gives its x and z.
pub fn shaped(size: i32, ground: impl Fn(f64, f64) -> f64) -> Map {
    let steps = || (-size / 2..=size / 2).map(f64::from);
    let row = |z| steps().map(|x| format!("{:.3}", ground(x, z))).collect::<Vec<_>>().join(" ");
    let rows: Vec<String> = steps().map(row).collect();
    map_of(json!({"size": size, "terrain": {"size": size, "cell": 1, "base": {}, "height": rows}}))
}

/// The map after someone set some of its keys by hand.
pub fn by_hand(map: &Map, changes: Value) -> Map {
    map_of(with(map.to_json(usize::MAX).unwrap(), changes))
}

pub fn with(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

pub fn edits(request: &Value) -> Result<Vec<Edit>, Problem> {
    Ok(EditRequest::read(request.as_object().unwrap().clone())?.edits)
}

pub fn attempt(map: &Map, request: &Value) -> Result<Outcome, Problem> {
    run(map, &edits(request)?, Engine::default())
}

#[track_caller]
pub fn outcome(map: &Map, request: Value) -> Outcome {
    attempt(map, &request).unwrap()
}

#[track_caller]
pub fn edit(map: &Map, request: Value) -> Map {
    outcome(map, request).change.after().clone()
}

#[track_caller]
pub fn check_refused(map: &Map, request: Value, code: Code, words: &[&str]) {
    let Err(problem) = attempt(map, &request) else { panic!("{request} was not refused") };
    assert_eq!(problem.code, code, "{problem}");
    check_says(&problem.detail, words);
}

#[track_caller]
pub fn check_says(sentence: &str, words: &[&str]) {
    for word in words {
        assert!(sentence.contains(word), "{word:?} is not in: {sentence}");
    }
}

/// The file that holds a map, at the next revision.
pub fn saved(file: &MapFile, map: &Map) -> MapFile {
    file.rewritten(map, file.revision().unwrap_or_default().next()).unwrap()
}

#[track_caller]
pub fn commit(file: &MapFile, request: Value) -> MapFile {
    saved(file, &edit(file.map(), request))
}

pub fn text(file: &MapFile) -> String {
    String::from_utf8(file.pieces().concat()).unwrap()
}

/// The north-west one.
pub fn corner(map: &Map) -> Spot {
    let (size, center) = (map.grid_spec().size(), map.grid_spec().center().unwrap_or_default());
    Spot::new(center.x - size.width / 2.0, center.z - size.depth / 2.0)
}

pub fn point(map: &Map, x: impl Into<f64>, z: impl Into<f64>) -> Point {
    let index = |metres: f64| (metres / map.grid_spec().cell()).round() as usize;
    Point { column: index(x.into() - corner(map).x), row: index(z.into() - corner(map).z) }
}

pub fn height(map: &Map, x: impl Into<f64>, z: impl Into<f64>) -> f64 {
    map.height(point(map, x, z)).unwrap().metres()
}

pub fn offset(map: &Map, x: impl Into<f64>, z: impl Into<f64>) -> Option<f64> {
    map.offset(point(map, x, z)).map(|offset| offset.metres())
}

/// Every point, north row first.
pub fn points(map: &Map) -> impl Iterator<Item = Point> + use<> {
    let cells = map.grid_spec().cell_count();
    (0..=cells.rows).flat_map(move |row| (0..=cells.columns).map(move |column| Point { column, row }))
}

/// In millimetres.
pub fn heights(map: &Map) -> Vec<i32> {
    points(map).map(|point| map.height(point).unwrap().0).collect()
}

/// In millimetres.
pub fn offsets(map: &Map) -> Vec<Option<i32>> {
    points(map).map(|point| map.offset(point).map(|offset| offset.0)).collect()
}

pub fn edited(map: &Map) -> usize {
    offsets(map).iter().flatten().count()
}

/// Checks the offsets at x = `from`, `from` + 1, … along z = 0, written as a row of the file is.
#[track_caller]
pub fn check_profile(map: &Map, from: i32, expected: &str) {
    let spell = |x| offset(map, x, 0).map_or(".".into(), |metres| metres.to_string());
    let found: Vec<String> = (from..).take(expected.split(' ').count()).map(spell).collect();
    assert_eq!(found.join(" "), expected);
}

/// Names the first point that differs, instead of printing two whole grids.
#[track_caller]
pub fn check_offsets(map: &Map, expected: &[Option<i32>]) {
    let found = offsets(map);
    assert_eq!(found.len(), expected.len());
    for ((point, found), expected) in points(map).zip(&found).zip(expected) {
        assert_eq!(found, expected, "at {point:?}");
    }
}

#[track_caller]
pub fn check_same(map: &Map, expected: &Map) {
    check_offsets(map, &offsets(expected));
    assert_eq!(map.to_json(usize::MAX), expected.to_json(usize::MAX));
}

pub fn source() -> Source {
    Source { map: "test".into(), revision: Revision(3), warnings: Vec::new() }
}

pub fn sample(map: &Map, x: impl Into<f64>, z: impl Into<f64>) -> Sample {
    reads::query(map, Spot::new(x.into(), z.into())).unwrap()
}

/// Every cell's centre, north row first.
pub fn centres(map: &Map) -> impl Iterator<Item = (f64, f64)> + use<> {
    let (cells, cell, corner) = (map.grid_spec().cell_count(), map.grid_spec().cell(), corner(map));
    let from_edge = move |index: usize| (index as f64 + 0.5) * cell;
    (0..cells.area())
        .map(move |it| (corner.x + from_edge(it % cells.columns), corner.z + from_edge(it / cells.columns)))
}

pub fn cells(map: &Map) -> Vec<Sample> {
    centres(map).map(|(x, z)| sample(map, x, z)).collect()
}

/// `grass`, or `grass (dirt 30%)`.
pub fn look_of(cell: &Sample) -> String {
    let overlay = cell.overlay.as_ref().map(|name| format!(" ({name} {:.0}%)", cell.blend * 100.0));
    cell.material.clone() + &overlay.unwrap_or_default()
}

pub fn look(map: &Map, x: impl Into<f64>, z: impl Into<f64>) -> String {
    look_of(&sample(map, x, z))
}

pub fn standing(map: &Map, families: &[Family]) -> Vec<Instance> {
    reads::scatter(map, families, None, source()).unwrap().instances
}

/// The terrain block, with its grids.
pub fn block(map: &Map) -> Value {
    map.to_json(usize::MAX).unwrap()["terrain"].take()
}

/// Every built-in kind of scatter at one density.
pub fn densities(density: f64) -> Value {
    spawnite_protocol::map_file::SCATTER_KINDS.iter().map(|&(kind, _)| (kind, density)).collect()
}

/// The sentences of check's findings that have a code.
pub fn findings(map: &Map, code: &str) -> Vec<String> {
    let file = load_in(map.library(), &map.to_json(usize::MAX).unwrap().to_string());
    reads::check(&file).into_iter().filter(|it| it.code == code).map(|it| it.detail).collect()
}

pub trait Messages {
    /// A line for each warning.
    fn messages(&self) -> String;
}

impl Messages for [spawnite_protocol::Notice] {
    fn messages(&self) -> String {
        self.iter().map(|notice| format!("{notice}\n")).collect()
    }
}
