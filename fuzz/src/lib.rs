//! What the targets share. Large maps are left out, since they only make each run slow.

use spawnite_protocol::{
    Revision,
    edit::EditRequest,
    exchange::{ImportOptions, ImportSize},
    json,
};
use spawnite_terrain::{Engine, Import, InputFile, MapFile, Raster, reads, run};

const MOST_CELLS: usize = 96;

pub fn load(bytes: &[u8]) -> Option<MapFile> {
    MapFile::parse("fuzz.json", bytes, &Default::default(), None).ok()
}

pub fn is_small(file: &MapFile) -> bool {
    let written_on = &file.map().fields()["terrain"];
    let cells = written_on["size"].as_f64().unwrap_or(0.0)
        / written_on["cell"].as_f64().unwrap_or(file.map().grid_spec().cell());
    file.map().grid_spec().cell_count().columns.max(cells as usize) <= MOST_CELLS
}

/// A file that loads keeps its bytes, can be checked, and loads again after an edit.
pub fn use_file(bytes: &[u8]) {
    let Some(file) = load(bytes).filter(is_small) else { return };
    assert_eq!(file.pieces().concat(), bytes);
    reads::check(&file);
    let edit = br#"{"edits": [{"tool": "sculpt", "at": [0, 0]}, {"tool": "paint", "at": [0, 0], "material": "ice"}]}"#;
    let request = EditRequest::read(json::parse_object(edit).unwrap()).unwrap();
    if let Ok(outcome) = run(file.map(), &request.edits, Engine::default()) {
        let written = file.rewritten(outcome.change.after(), Revision(1)).unwrap();
        assert_eq!(load(&written.pieces().concat()).unwrap().fingerprint(), written.fingerprint());
    }
}

/// What an import keeps can be read again.
pub fn import(files: &[(&str, &[u8])], options: ImportOptions) {
    let files =
        files.iter().map(|(name, bytes)| InputFile::from_bytes(Some(name.to_string()), bytes.to_vec()));
    // A few bytes can hold level ground of any size, which would only be slow.
    let options = ImportOptions { size: Some(ImportSize::LongerSide(16.0)), ..options };
    if let Some(image) = Import::read(files.collect(), options, None).ok().as_ref().and_then(Import::image) {
        Raster::read(&image.name, image.bytes.clone()).unwrap();
    }
}
