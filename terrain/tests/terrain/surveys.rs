//! Real places as maps: their size, their heights and their materials.

use std::{collections::BTreeSet, io::Cursor};

use serde_json::{Value, json};
use spawnite_protocol::NoticeCode;
use spawnite_terrain::Map;

use crate::{
    imports::{Imported, import},
    support::*,
};

/// An ESRI grid whose heights are given by metres east and south of its middle.
fn survey([columns, rows]: [usize; 2], [east, south]: [f64; 2], height: impl Fn(f64, f64) -> f64) -> Vec<u8> {
    let metres = |index: usize, count: usize, step: f64| (index as f64 - (count - 1) as f64 / 2.0) * step;
    let at = |at: usize| {
        height(metres(at % columns, columns, east), metres(at / columns, rows, south)).to_string()
    };
    let heights: Vec<String> = (0..columns * rows).map(at).collect();
    format!(
        "ncols {columns} nrows {rows} xllcorner 5e5 yllcorner 5e6 dx {east} dy {south} {}",
        heights.join(" ")
    )
    .into()
}

/// 320 m by 160 m, rising a metre in ten to the east.
fn ramp() -> Vec<u8> {
    survey([33, 17], [10.0; 2], |x, _| 100.0 + x / 10.0)
}

fn new_map(bytes: &[u8], options: Value) -> Imported {
    import(None, bytes, options).unwrap()
}

fn shape(map: &Map) -> ([f64; 2], f64) {
    let size = map.grid_spec().size();
    ([size.width, size.depth], map.grid_spec().cell())
}

fn codes(imported: &Imported) -> Vec<NoticeCode> {
    imported.outcome.warnings.iter().map(|notice| notice.code).collect()
}

#[test]
fn a_round_hill_at_60_degrees_north_is_round() {
    let cone = |at: usize| {
        let [east, south] = [(at % 121, 55_800.0), (at / 121, 111_412.0)]
            .map(|(index, degree)| (index as f64 - 60.0) / 120.0 * degree);
        ((2000.0 - east.hypot(south) / 10.0).max(0.0).round() as i16).to_be_bytes()
    };
    let tile: Vec<u8> = (0..121 * 121).flat_map(cone).collect();
    let map = new_map(&tile, json!({"name": "tile.hgt", "latitude": 60})).map;
    for (x, z) in [(9300, 0), (-9300, 0), (0, 9300), (5580, -7440)] {
        assert!((height(&map, x, z) - 1070.0).abs() < 5.0, "{x}, {z}: {}", height(&map, x, z));
    }
}

#[test]
fn a_new_map_has_the_ground_s_size_in_square_cells_that_are_not_rounded() {
    let imported = new_map(&ramp(), json!({}));
    assert_eq!((shape(&imported.map), codes(&imported)), (([320.0, 160.0], 10.0), vec![]));
    assert_eq!(imported.file.ground_size, Some([320.0, 160.0]));
    let of_spacing = |spacing| shape(&new_map(&survey([5, 5], spacing, |_, _| 9.0), json!({})).map);
    assert_eq!(of_spacing([5.0, 10.0]), ([20.0, 40.0], 5.0));
    assert_eq!(of_spacing([0.3048; 2]), ([1.2192; 2], 0.3048));
    assert_eq!(of_spacing([1850.0; 2]), ([7400.0; 2], 925.0));
}

#[test]
fn a_cell_resamples_a_survey_at_its_true_size() {
    let imported = new_map(&ramp(), json!({"cell": 40}));
    assert_eq!(shape(&imported.map), ([320.0, 160.0], 40.0));
    assert_eq!([-160, 40, 160].map(|x| height(&imported.map, x, 0)), [84.0, 104.0, 116.0]);
    check_says(&imported.file.conversions[0].text, &["33 × 17", "9 × 5"]);
}

#[test]
fn size_shrinks_the_heights_with_the_ground_and_exaggerate_scales_them() {
    let ends = |options| {
        let map = new_map(&ramp(), options).map;
        (shape(&map).0, [-16, 16].map(|x| height(&map, x, 0)))
    };
    assert_eq!(ends(json!({"size": 32})), ([32.0, 16.0], [8.4, 11.6]));
    assert_eq!(ends(json!({"size": 32, "exaggerate": 2})).1, [16.8, 23.2]);
    assert_eq!(ends(json!({"size": 32, "min": 0})).1, [0.0, 3.2]);
    assert_eq!(ends(json!({"size": 32, "min": 0, "max": 9})).1, [0.0, 9.0]);
    assert_eq!(ends(json!({"size": [32, 64]})), ([32.0, 64.0], [16.8, 23.2]));
    assert_eq!(ends(json!({"size": [32, 32]})).0, [32.0; 2]);
    let level = new_map(&survey([3, 3], [10.0; 2], |_, _| 50.0), json!({"size": 2})).map;
    assert_eq!(height(&level, 0, 0), 5.0);
    let both = import(None, &ramp(), json!({"exaggerate": 2, "max": 9})).err().unwrap();
    check_says(&both.detail, &["exaggerate and max"]);
}

#[test]
fn the_same_import_again_changes_nothing() {
    let options = json!({"size": 32, "exaggerate": 3});
    let map = new_map(&ramp(), options.clone()).map;
    assert!(import(Some(&map), &ramp(), options).unwrap().outcome.change.is_empty());
}

#[test]
fn a_crop_becomes_a_map_of_its_own_size() {
    let imported = new_map(&ramp(), json!({"crop": [16, 2, 5, 9]}));
    assert_eq!(shape(&imported.map).0, [40.0, 80.0]);
    assert_eq!([-20, 20].map(|x| height(&imported.map, x, 0)), [100.0, 104.0]);
    assert_eq!((imported.file.width, imported.file.crop), (33, [16, 2, 5, 9]));
}

#[test]
fn on_a_map_of_another_shape_it_warns_or_keeps_its_true_proportions() {
    // As many samples each way, on ground twice as wide as it is deep.
    let oblong = survey([33, 33], [4.0, 2.0], |x, z| 100.0 + x + z);
    assert!(codes(&import(Some(&flat()), &oblong, json!({})).unwrap()).contains(&NoticeCode::Stretched));
    let cropped = import(Some(&flat()), &oblong, json!({"fit": "crop"})).unwrap().map;
    assert_eq!([(20, 0), (0, 20)].map(|(x, z)| height(&cropped, x, z)), [120.0; 2]);
    assert_eq!(cropped.fields().get("ground"), None);
}

#[test]
fn a_new_map_from_a_survey_has_materials_by_slope_and_height() {
    let mountain = |x: f64, z: f64| 3600.0 * (-(x * x + z * z) / 3e7).exp() + 60.0 - (x.abs() / 150.0);
    for (options, scale) in [(json!({}), 1.0), (json!({"size": 256}), 0.01)] {
        let map = new_map(&survey([65, 65], [400.0; 2], mountain), options).map;
        let at = |x: i32| sample(&map, f64::from(x) * scale, 1.0 * scale).material;
        assert_eq!([at(100), at(3900), at(9500), at(12_700)], ["snow", "rock", "grass", "sand"]);
    }
    let plain = new_map(&survey([9, 9], [10.0; 2], |x, _| 50.0 + x / 100.0), json!({})).map;
    assert_eq!(
        BTreeSet::from_iter([-35, 0, 35].map(|x| sample(&plain, x, 0).material)),
        ["grass".into()].into()
    );
}

#[test]
fn heights_from_0_to_a_little_over_1_are_not_left_flat_in_silence() {
    let imported = new_map(&[0.0, 0.5, 0.7, 1.005].map(f32::to_le_bytes).concat(), json!({"format": "r32"}));
    assert_eq!(codes(&imported), [NoticeCode::UnitRangeHeights]);
}

#[test]
fn a_splat_map_with_no_alpha_weight_paints() {
    for last in [[0, 0, 235, 0], [0, 0, 0, 240]] {
        let pixel = |x, _| {
            image::Rgba(if x < 4 {
                [0_u8, 240, 0, 0]
            } else if x < 7 {
                [0, 0, 235, 0]
            } else {
                last
            })
        };
        let mut png = Cursor::new(Vec::new());
        image::ImageBuffer::from_fn(8, 8, pixel).write_to(&mut png, image::ImageFormat::Png).unwrap();
        let options = json!({"materials": ["grass", "sand", "rock", "snow"]});
        let map = import(Some(&flat()), png.get_ref(), options).unwrap().map;
        assert_eq!([-20, 12].map(|x| sample(&map, x, 0).material), ["sand", "rock"]);
    }
}
