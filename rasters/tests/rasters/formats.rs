//! Each format gives the same ground.

use std::io::{Cursor, Write};

use serde_json::json;
use spawnite_protocol::{Code, exchange::ImportFormat};

use crate::support::*;

#[test]
fn every_format_gives_the_slope_in_metres_with_north_up() {
    for name in SLOPES {
        let read = try_read(&fixture(name), json!({}), None).unwrap_or_else(|problem| panic!("{problem}"));
        assert_eq!((read.size, read.filled), (SIZE, 0), "{name}");
        check_near(&read.values, &grid(SIZE, slope), 0.005, name);
        check_near(&read.spacing(), &[10.0; 2], 1e-4, name);
    }
}

#[test]
fn voids_are_filled_and_counted_however_they_are_marked() {
    let expected = read(&asc([0, 0], SIZE, |x, y| if x >= 16 && y >= 16 { -9999.0 } else { slope(x, y) }));
    assert!(expected.values.iter().all(|metres| (100.0..=223.0).contains(metres)));
    for name in VOIDED {
        let read = read(&fixture(name));
        assert_eq!((read.filled, &read.values), (8, &expected.values), "{name}");
    }
}

#[test]
fn a_transparent_pixel_of_a_grey_picture_is_a_void() {
    let mut png = Cursor::new(Vec::new());
    let pixel = |x, _| image::LumaA(if x == 1 { [0_u16, 0] } else { [1000 * x as u16, u16::MAX] });
    image::ImageBuffer::from_fn(3, 1, pixel).write_to(&mut png, image::ImageFormat::Png).unwrap();
    let read = read(&file("a.png", png.into_inner()));
    assert_eq!((read.values, read.filled), (vec![0.0, 1000.0, 2000.0], 1));
}

#[test]
fn a_webp_tile_is_read_unless_it_is_lossy() {
    check_near(&read(&fixture("tile.webp")).values, &grid(SIZE, slope), 1e-3, "lossless");
    check_refused(&fixture("lossy-terrain-rgb.webp"), json!({}), &["lossy"]);
}

#[test]
fn a_raw_file_of_8_bits_is_told_from_wider_ones_of_the_same_length() {
    let hill = |x: usize, y: usize| 30_000.0 + 20_000.0 * (x as f32 / 9.0).sin() * (y as f32 / 7.0).cos();
    let format =
        |bytes: Vec<u8>, options| open(&file("a.raw", bytes), options).map(|it| (it.format, it.size));
    let bytes = |size| grid(size, hill).into_iter().map(|it| (it / 256.0) as u8).collect::<Vec<_>>();
    let levels =
        |size| grid(size, hill).into_iter().flat_map(|it| (it as u16).to_le_bytes()).collect::<Vec<_>>();
    for side in [33, 64] {
        assert_eq!(format(bytes([side; 2]), json!({})).unwrap(), (ImportFormat::R8, [side; 2]));
    }
    assert_eq!(format(bytes([64, 32]), json!({"width": 64})).unwrap(), (ImportFormat::R8, [64, 32]));
    assert_eq!(format(levels([64, 32]), json!({"width": 64})).unwrap(), (ImportFormat::R16, [64, 32]));
    let doubled = bytes([64, 32]).into_iter().flat_map(|byte| [byte; 2]).collect();
    let floats = grid([32; 2], hill).into_iter().flat_map(f32::to_le_bytes).collect();
    for wider in [levels([64, 32]), doubled, floats] {
        assert_eq!(format(wider, json!({})).unwrap_err().code, Code::NeedsSize);
    }
    assert_eq!(read(&file("a.r8", [0, 1, 2, 255])).values, [0.0, 257.0, 514.0, 65535.0]);
}

fn zip(files: &Files) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_survey_is_read_out_of_its_archive_with_its_side_cars() {
    let tile = hgt("N59E010.hgt", slope);
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(&tile[0].1).unwrap();
    let clutter =
        [file("__MACOSX/._N59E010.hgt", "x"), file("thumb.png", "x"), file("outline.prj", "x")].concat();
    let zipped = zip(&[tile.clone(), clutter].concat());
    for packed in [file("download.zip", zipped.clone()), file("N59E010.hgt.gz", gzip.finish().unwrap())] {
        let (unpacked, plain) = (read(&packed), read(&tile));
        assert_eq!((unpacked.values, unpacked.ground), (plain.values, plain.ground));
    }
    check_near(&read(&file("a.zip", zip(&fixture("feet.asc")))).values, &grid(SIZE, slope), 0.005, "feet");
    check_refused(&file("a.zip", &zipped[..zipped.len() / 2]), json!({}), &["a.zip", "cut short"]);
    check_refused(&file("a.zip", zip(&file("readme.txt", "x"))), json!({}), &["no file of a known format"]);
}

#[test]
fn a_bil_needs_its_header_and_follows_it() {
    let (bil, header) = (
        file("a.bil", [9, 9, 0, 1, 0, 2, 7, 7, 7, 7, 255, 255, 0, 4]),
        "NROWS 2\r\nNCOLS 2\r\nNBANDS 2\r\nNBITS 16\r\nSKIPBYTES 2\r\n",
    );
    check_refused(&bil, json!({}), &[".hdr"]);
    let with = |more: &str| [bil.clone(), file("A.HDR", format!("{header}{more}"))].concat();
    assert_eq!(read(&with("BYTEORDER M")).values, [1.0, 2.0, -1.0, 4.0]);
    check_asks_for(&with(""), "byteOrder");
    check_refused(
        &[fixture("plain.tif"), file("other.prj", "")].concat(),
        json!({}),
        &["other.prj", "belongs to no file"],
    );
}

#[needs::shared("surveys")]
#[test]
fn the_sample_surveys_have_their_known_sizes_and_heights() {
    let square =
        ["merc_lat60.tif", "i16_scale.tif", "southup.tif", "rotated.tif", "zstd.tif", "lerc.tif", "gdal.xyz"];
    let others = [
        ("wgs84_lat60.tif", [494.0, 989.0]),
        ("nonsquare_px.tif", [160.0, 320.0]),
        ("ft_vert.tif", [97.5; 2]),
        ("ft_novert.tif", [97.5; 2]),
        ("feet.asc", [97.5; 2]),
        ("arcmin.tif", [59_300.0, 59_000.0]),
    ];
    let survey = |name| read(&files_in("../../shared/surveys", name));
    let expected = survey("zstd.tif").values;
    check_near(
        &[expected[0], expected.iter().copied().fold(0.0, f32::max)],
        &[100.0, 180.667],
        0.001,
        "heights",
    );
    for (name, size) in square.map(|name| (name, [320.0; 2])).into_iter().chain(others) {
        let read = survey(name);
        check_near(&read.values, &expected, 0.1, name);
        check_near(&read.ground.unwrap().size.map(|it| it as f32), &size, size[0] * 0.005, name);
    }
    check_near(&survey("tile_b.webp").values, &expected, 0.1, "tile_b.webp");
    for name in ["mask.tif", "sparse.tif"] {
        let read = survey(name);
        assert!(read.filled > 0 && read.values.iter().all(|metres| *metres >= 100.0), "{name}");
    }
    assert_eq!(
        (survey("u8.raw").size, survey("null.asc").filled, survey("comma.asc").values[0]),
        ([33; 2], 1, 1.5)
    );
}
