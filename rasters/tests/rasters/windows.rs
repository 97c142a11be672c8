//! Crops, reduction and mosaics.

use std::{
    io::{self, Seek, SeekFrom},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use serde_json::json;
use spawnite_rasters::{Dataset, Heights, InputFile};

use crate::support::*;

#[test]
fn a_crop_of_any_format_is_that_part_of_the_whole() {
    for name in SLOPES {
        let (files, whole) = (fixture(name), read(&fixture(name)).values);
        for_all(12, (0..18_usize, 0..16_usize, 2..20_usize, 2..18_usize), |(left, top, width, height)| {
            let size = [width.min(20 - left), height.min(18 - top)];
            let part = read_with(&files, json!({"crop": [left, top, size[0], size[1]]}));
            assert_eq!(part.values, grid(size, |x, y| whole[(top + y) * 20 + left + x]), "{name}");
        });
    }
    for name in VOIDED {
        assert_eq!(read_with(&fixture(name), json!({"crop": [13, 15, 5, 3]})).filled, 4, "{name}");
    }
    for crop in [[19, 0, 2, 2], [0, 0, 1, 5], [u32::MAX; 4]] {
        check_refused(&fixture("plain.tif"), json!({"crop": crop}), &["20 × 18", "crop"]);
    }
}

#[test]
fn reducing_keeps_an_even_slope_and_its_corners() {
    for name in ["lzw.tif", "terrain.bt", "east-first.tif"] {
        for_all(60, [2..=20_usize, 2..=18], |size| {
            let at = |x: usize, y: usize| {
                100.0 + 38.0 * x as f32 / (size[0] - 1) as f32 + 85.0 * y as f32 / (size[1] - 1) as f32
            };
            check_near(
                &try_read(&fixture(name), json!({}), Some(size)).unwrap().values,
                &grid(size, at),
                1e-3,
                name,
            );
        });
    }
}

#[test]
fn reducing_averages_fine_detail_and_leaves_voids_out() {
    let ridges = asc([0, 0], [41; 2], |x, y| if (x, y) == (20, 20) { -9999.0 } else { (x % 2 * 10) as f32 });
    let reduced = try_read(&ridges, json!({}), Some([5; 2])).unwrap();
    check_near(&reduced.values[11..14], &[5.0; 3], 0.06, "ridges");
    assert_eq!(reduced.filled, 0);
}

#[test]
fn tiles_join_into_the_ground_that_one_file_would_give() {
    let hills = |x: usize, y: usize| (x * x % 17 + y * y % 13) as f32;
    for_all(40, (2..17_usize, 2..15_usize, 0..3_usize, [2..=20_usize, 2..=18]), |(x, y, overlap, size)| {
        let tiles = [
            asc([x, y], [20 - x, 18 - y], hills),
            asc([0, 0], [x + overlap, y + overlap], hills),
            asc([0, y], [x + overlap, 18 - y], hills),
            asc([x, 0], [20 - x, y + overlap], hills),
        ];
        let [joined, whole] = [tiles.concat(), asc([0, 0], SIZE, hills)]
            .map(|it| try_read(&it, json!({}), Some(size)).unwrap());
        check_near(&joined.values, &whole.values, 1e-3, "joined");
        assert_eq!(joined.ground.unwrap().size, [190.0, 170.0]);
    });
}

#[test]
fn srtm_tiles_share_their_edges_and_a_missing_corner_is_filled() {
    let tiles = [
        hgt("N00W001.hgt", slope),
        hgt("N00E000.hgt", |x, y| slope(x + 60, y)),
        hgt("S01W001.hgt", |x, y| slope(x, y + 60)),
    ];
    assert_eq!(read(&tiles[..2].concat()).values, grid([121, 61], slope));
    assert_eq!(read(&tiles.concat()).filled, 60 * 60);
}

#[test]
fn one_tile_s_data_shows_through_another_s_blank_margin() {
    let west = asc([0, 0], [12, 18], |x, y| if x >= 10 { -9999.0 } else { slope(x, y) });
    let east = asc([8, 0], [12, 18], |x, y| if x < 10 { -9999.0 } else { slope(x, y) });
    assert_eq!(read(&[west, east].concat()).values, grid(SIZE, slope));
}

#[test]
fn files_that_are_not_tiles_of_one_grid_are_refused() {
    for (files, words) in [
        ([hgt("N00E000.hgt", slope), hgt("N00E002.hgt", slope)], "does not adjoin"),
        ([hgt("N00E000.hgt", slope), hgt("tile.hgt", slope)], "\"tile.hgt\" does not say where"),
        ([fixture("plain.tif"), fixture("lzw.tif")], "the same ground"),
        ([fixture("plain.tif"), fixture("oblong.tif")], "one grid"),
        ([fixture("plain.tif"), fixture("degrees.tif")], "one coordinate system"),
    ] {
        check_refused(&files.concat(), json!({}), &[words]);
    }
}

/// A file of zeros that counts the bytes that are read.
struct Zeros {
    length: u64,
    read: Arc<AtomicUsize>,
}

impl io::Read for Zeros {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        out.fill(0);
        self.read.fetch_add(out.len(), Relaxed);
        Ok(out.len())
    }
}

impl Seek for Zeros {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        Ok(if let SeekFrom::Start(offset) = to { offset } else { self.length })
    }
}

#[test]
fn a_crop_of_a_vast_file_reads_little_more_than_itself() {
    let read = Arc::new(AtomicUsize::new(0));
    let source = Box::new(Zeros { length: 2 * 60_001 * 60_001, read: Arc::clone(&read) });
    let options = serde_json::from_value(json!({"crop": [50_000, 40_000, 100, 100]})).unwrap();
    let dataset =
        Dataset::open(vec![InputFile::new(Some("N00E000.hgt".into()), source).unwrap()], &options).unwrap();
    let window = dataset.window().unwrap();
    let data = dataset.heights(&window, window.size(), &mut drop).unwrap();
    assert!(matches!(data.heights, Heights::Metres(metres) if metres == [0.0; 100 * 100]));
    assert!(read.load(Relaxed) < 100_000, "{read:?}");
}

#[test]
fn a_grey_png_too_large_to_hold_is_read_by_rows() {
    let (mut bytes, [width, height]) = (Vec::new(), [100_000, 672]);
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_depth(png::BitDepth::One);
    encoder.set_compression(png::Compression::NoCompression);
    let mut pixels = vec![0; (width * height / 8) as usize];
    pixels[width as usize / 8 * 2 + 1] = 0b1000_0000;
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    assert_eq!(
        read_with(&file("a.png", bytes), json!({"crop": [7, 1, 2, 2]})).values,
        [0.0, 0.0, 0.0, 65535.0]
    );
}
