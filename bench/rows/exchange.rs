//! Ground on its way in and out.

use std::{
    fs::File,
    io::{Cursor, Write},
    time::{Duration, Instant},
};

use image::{ImageBuffer, ImageFormat, Luma};
use serde_json::{Value, json};
use spawnite_terrain::{Compiler, Engine, Point};

use crate::harness::{
    Result,
    coast::{self, Edits},
    daemon::Daemon,
    maps,
    node::Node,
    rounds::{Rounds, timed},
    scratch_folder,
    table::Row,
};

const IMPORT_CELLS: usize = 4096;

/// The full compile finds the base, the materials and the scatter already worked out, which makes it the harder baseline.
pub fn recompile() -> Result<Vec<Row>> {
    let (still, mut edits) = (coast::map(1024)?.map().clone(), Edits::sculpt()?);
    let (mut map, mut compiler) = (still.clone(), Compiler::default());
    let again = Box::new(|| {
        map = spawnite_terrain::run(&map, &[maps::edit(edits.take())?], Engine::default())?
            .change
            .after()
            .clone();
        let started = Instant::now();
        compiler.compile(&map)?;
        Ok(started.elapsed())
    });
    let times = Rounds { count: 10, runs: 3 }
        .interleave(vec![again, timed(|| Ok(Compiler::default().compile(&still)?))])?;
    if compiler.compile(&map)?.concat() != Compiler::default().compile(&map)?.concat() {
        return Err("the recompile differs from a full one".into());
    }
    Ok(vec![
        Row::cost(
            "recompiling a 1024 coast's glTF after one dab",
            times[0].median(),
            ("a full compile", times[1].median()),
        )
        .target(0.05),
    ])
}

/// Each import is a fresh daemon's, so that none finds its image already there.
pub fn import() -> Result<Vec<Row>> {
    let (source, side) = (maps::untouched(IMPORT_CELLS)?, IMPORT_CELLS as u32 + 1);
    let height = |column: u32, row: u32| {
        source.map().height(Point { column: column as usize, row: row as usize }).unwrap_or_default()
    };
    let mut png = Cursor::new(Vec::new());
    ImageBuffer::from_fn(side, side, |column, row| Luma([(height(column, row).0 + 10_000) as u16]))
        .write_to(&mut png, ImageFormat::Png)?;
    let (png, blank, folder, mut peak) = (png.into_inner(), maps::bytes(&source), scratch_folder()?, None);
    let imported = Box::new(|| {
        let daemon = Daemon::start(&blank)?;
        let client = daemon.client()?;
        let started = Instant::now();
        client.import("min=-10&max=55.535", &png)?;
        let took = started.elapsed();
        let highest = client.describe()?["highest"].as_f64().unwrap_or_default();
        peak = daemon.peak_mebibytes();
        if (5.0..=9.0).contains(&highest) {
            Ok(took)
        } else {
            Err(format!("the import's highest point is {highest} m").into())
        }
    });
    let bare = timed(|| {
        let decoded = image::load_from_memory(&png)?;
        let mut file = File::create(folder.path().join("copy.png"))?;
        file.write_all(&png).and_then(|()| file.sync_all())?;
        Ok(decoded)
    });
    let times = Rounds { count: 5, runs: 1 }.interleave(vec![imported, bare])?;
    Ok(vec![
        Row::cost(
            "importing a 4097² PNG, request to synced files",
            times[0].median(),
            ("its decode and write", times[1].median()),
        )
        .target(2.0),
        Row::memory("the daemon's peak memory in that, and a describe", peak, 400.0),
    ])
}

/// The baseline's write is our import of the same samples from a bare file, which needs no decoding.
pub fn crop() -> Result<Vec<Row>> {
    const WINDOW: [usize; 4] = [4000, 5000, 2048, 2048];
    let (folder, mut rasterio) = (scratch_folder()?, Node::python("window.py")?);
    let [survey, window] = ["survey.tif", "window.r32"].map(|name| folder.path().join(name));
    let lacking =
        |_| "the baseline did not start, and it needs rasterio: run `python3 -m pip install rasterio`";
    rasterio.call("prepare", json!(survey)).map_err(lacking)?;
    rasterio.call("run", json!(WINDOW))?;
    rasterio.call("save", json!(window))?;

    let (blank, crop) = (maps::bytes(&maps::untouched(64)?), WINDOW.map(|it| it.to_string()).join(","));
    let import = |file, flags: &[&str]| -> Result<_> {
        let daemon = Daemon::start(&blank)?;
        daemon.client()?;
        let started = Instant::now();
        let answer = daemon.import_by_command(file, &[&["--map", "part"], flags].concat())?;
        Ok((started.elapsed(), answer["file"]["storedAs"].clone(), daemon.peak_mebibytes()))
    };
    let (mut ours, mut theirs, mut peak) = (Value::Null, Value::Null, None);
    let cropped = Box::new(|| {
        let took;
        (took, ours, peak) = import(&survey, &["--crop", &crop])?;
        Ok(took)
    });
    let bare = Box::new(|| {
        let read = rasterio.call("run", json!(WINDOW))?.as_f64().ok_or("no time came")?;
        let written;
        (written, theirs, _) = import(&window, &["--cell", "10", "--byte-order", "little"])?;
        Ok(Duration::from_secs_f64(read) + written)
    });
    let times = Rounds { count: 5, runs: 1 }.interleave(vec![cropped, bare])?;
    // The stored image is named by its content.
    if ours != theirs || ours.is_null() {
        return Err("the crop differs from rasterio's window".into());
    }
    Ok(vec![
        Row::cost(
            "cropping 2048² from a tiled 10,812² GeoTIFF",
            times[0].median(),
            ("rasterio's read and our write", times[1].median()),
        )
        .target(2.0),
        Row::memory("the daemon's peak memory in that crop", peak, 300.0),
    ])
}
