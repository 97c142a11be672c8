use serde_json::{Value, json};
use spawnite_protocol::{
    Problem,
    exchange::{ExportFormat, ExportOptions, Sidecar},
    map_file::Family,
};
use spawnite_terrain::{Compiler, Export, Map};

use crate::{imports::import, support::*};

pub fn export(map: &Map, format: &str, options: Value) -> Result<(Vec<u8>, Sidecar), Problem> {
    let options: ExportOptions = serde_json::from_value(options).unwrap();
    let export = Export::new(map, serde_json::from_value(json!(format)).unwrap(), &options)?;
    let file = export.file(&mut Compiler::default())?;
    let bytes = file.pieces.collect::<Vec<_>>().concat();
    assert!(file.length.is_none_or(|length| length == bytes.len()));
    Ok((bytes, export.sidecar(source())?))
}

/// The numbers that an engine's field is to be given.
pub fn typed(sidecar: &Sidecar, field: &str) -> Vec<f64> {
    let setting = sidecar.settings.iter().find(|setting| setting.name == field).unwrap();
    setting.value.split([' ', ',']).filter_map(|word| word.parse().ok()).collect()
}

/// 100 m, which is no engine's size, and sloping so that any turn or flip shows.
fn slope() -> Map {
    shaped(100, |x, z| 20.0 + 0.1 * x + 0.3 * z)
}

#[test]
fn every_format_of_heights_comes_back_as_it_left() {
    let map = hilly(70, 0.5);
    for format in ["r32", "exr", "tiff", "png16", "r16"] {
        let (bytes, sidecar) = export(&map, format, json!({})).unwrap();
        let image = sidecar.image.unwrap();
        let options = match format {
            "r16" => json!({"format": format, "min": image.min, "max": image.max}),
            _ => json!({"name": format!("a.{}", sidecar.extension)}),
        };
        assert_eq!(heights(&import(None, &bytes, options).unwrap().map), heights(&map), "{format}");
    }
}

#[test]
fn a_range_that_would_clip_the_ground_is_refused_and_level_ground_has_one() {
    check_says(&export(&slope(), "r16", json!({"max": 30})).unwrap_err().detail, &["0 to 40 m", "wider"]);
    let (bytes, sidecar) = export(&flat(), "r16", json!({})).unwrap();
    assert_eq!((bytes, sidecar.image.unwrap().max), (vec![0; 65 * 65 * 2], Some(1.0)));
}

#[test]
fn unity_rebuilds_the_ground_from_the_numbers_printed() {
    let (bytes, sidecar) = export(&slope(), "r16", json!({"preset": "unity"})).unwrap();
    let (size, position) = (typed(&sidecar, "Terrain Size"), typed(&sidecar, "Transform Position"));
    assert_eq!((typed(&sidecar, "Resolution"), bytes.len()), (vec![129.0], 129 * 129 * 2));
    for (at, level) in bytes.as_chunks().0.iter().enumerate() {
        let (east, north) = (
            position[0] + size[0] * (at % 129) as f64 / 128.0,
            position[2] + size[2] * (at / 129) as f64 / 128.0,
        );
        let up = position[1] + size[1] * f64::from(u16::from_le_bytes(*level)) / 65536.0;
        assert!((up - (20.0 + 0.1 * east - 0.3 * north)).abs() < 0.001, "{east}, {north}: {up}");
    }
}

#[test]
fn unreal_rebuilds_the_ground_from_the_numbers_printed() {
    let (bytes, sidecar) = export(&slope(), "png16", json!({"preset": "unreal"})).unwrap();
    let (scale, location, image) = (
        typed(&sidecar, "Scale"),
        typed(&sidecar, "Location"),
        image::load_from_memory(&bytes).unwrap().into_luma16(),
    );
    let quads: f64 = ["Section Size", "Sections Per Component", "Number of Components"]
        .map(|field| typed(&sidecar, field)[0])
        .iter()
        .product();
    assert_eq!((image.dimensions(), quads), ((127, 127), 126.0));
    for (column, row, level) in image.enumerate_pixels() {
        let [x, y] = [column, row].map(|index| (f64::from(index) - 63.0) * scale[0] / 100.0);
        let z = (location[2] + (f64::from(level[0]) - 32768.0) / 128.0 * scale[2]) / 100.0;
        assert!((z - (20.0 + 0.1 * x + 0.3 * y)).abs() < 0.001, "{x}, {y}: {z}");
    }
    check_says(&export(&slope(), "exr", json!({"preset": "unreal"})).unwrap_err().detail, &["png16", "r16"]);
}

#[test]
fn godot_gets_whole_regions_in_metres() {
    let map = hilly(128, 2.0);
    let (bytes, sidecar) = export(&map, "exr", json!({"preset": "godot"})).unwrap();
    assert_eq!(
        ["Terrain3D Region Size", "Terrain3D Vertex Spacing", "Import Position"]
            .map(|field| typed(&sidecar, field)[0]),
        [64.0, 2.0, -128.0]
    );
    let kept: Vec<i32> = heights(&map).chunks(129).take(128).flat_map(|row| &row[..128]).copied().collect();
    assert_eq!(heights(&import(None, &bytes, json!({})).unwrap().map), kept);
}

#[test]
fn splat_maps_add_up_to_a_whole_and_paint_the_same_ground_again() {
    let dab = |(step, material): (usize, &str)| json!({"tool": "paint", "at": [step as f64 * 7.0 - 20.0, step], "radius": 9, "strength": 0.7, "material": material});
    let edits: Vec<Value> =
        ["sand", "snow", "dirt", "stone", "mud", "ice"].into_iter().enumerate().map(dab).collect();
    let map = edit(&flat(), json!({"edits": edits}));
    let pages = export(&map, "splat", json!({})).unwrap().1.pages;
    let (mut sums, mut again) = (vec![0; 64 * 64], flat());
    for page in 1..=pages.len() {
        let bytes = export(&map, "splat", json!({"page": page})).unwrap().0;
        let image = image::load_from_memory(&bytes).unwrap().into_rgba8();
        sums.iter_mut()
            .zip(image.pixels())
            .for_each(|(sum, pixel)| *sum += pixel.0.map(u32::from).iter().sum::<u32>());
        again = import(Some(&again), &bytes, json!({})).unwrap().map;
    }
    assert_eq!((pages.len(), sums), (2, vec![255; 64 * 64]));
    let shares = |map: &Map| -> Vec<_> {
        let sorted = |cell: &spawnite_protocol::reads::Sample| {
            let blend = (cell.blend * 100.0).round() as u8;
            std::collections::BTreeSet::from([
                (Some(cell.material.clone()), 100 - blend),
                (cell.overlay.clone(), blend),
            ])
        };
        cells(map).iter().map(sorted).collect()
    };
    assert!(shares(&again) == shares(&map));
    check_says(&export(&map, "splat", json!({"page": 3})).unwrap_err().detail, &["2 pages"]);
}

#[test]
fn objects_are_all_the_scatter_and_the_props() {
    let map = map_of(
        json!({"size": 100, "scatter": densities(0.5), "props": {"a \"b\"": {"kind": "box", "position": [1, 2]}}}),
    );
    let objects: Value = serde_json::from_slice(&export(&map, "objects", json!({})).unwrap().0).unwrap();
    let (listed, standing) = (objects["scatter"].as_array().unwrap(), standing(&map, &Family::ALL));
    assert!(standing.len() > 100 && listed.len() == standing.len() && listed.contains(&json!(standing[50])));
    assert_eq!(
        (&objects["props"][0]["name"], &objects["props"][0]["position"]),
        (&json!("a \"b\""), &json!([1.0, 0.0, 2.0]))
    );
}

#[test]
fn r32_is_every_height_north_row_first() {
    let map = edit(&hilly(70, 1.0), json!({"tool": "sculpt", "at": [30, -30], "height": 4}));
    let expected =
        heights(&map).into_iter().flat_map(|height| ((f64::from(height) / 1000.0) as f32).to_le_bytes());
    assert!(export(&map, "r32", json!({})).unwrap().0.into_iter().eq(expected));
}

#[test]
fn objects_come_a_few_tiles_at_a_time_and_are_json_wherever_the_first_instance_stands() {
    let grove = json!({"wood": {"center": [200, 200], "radius": 30, "scatter": densities(1.0)}});
    for (more, least_pieces) in
        [(json!({}), 2), (json!({"regions": grove}), 3), (json!({"scatter": {"treeRound": 0.5}}), 10)]
    {
        let (map, options) = (map_of(with(json!({"size": 512}), more)), ExportOptions::default());
        let file = Export::new(&map, ExportFormat::Objects, &options).unwrap().file(&mut Compiler::default());
        let pieces: Vec<_> = file.unwrap().pieces.collect();
        let objects: Value = serde_json::from_slice(&pieces.concat()).unwrap();
        assert_eq!(objects["scatter"].as_array().unwrap().len(), standing(&map, &Family::ALL).len());
        assert!(pieces.len() >= least_pieces);
    }
}
