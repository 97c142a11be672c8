//! What a file says about distances and units.

use serde_json::json;
use spawnite_protocol::exchange::ConversionKind::*;

use crate::support::*;

/// From the published lengths of a degree on WGS 84 at 60° N.
const ARC_SECOND: [f32; 2] = [55_800.0 / 3600.0, 111_412.0 / 3600.0];

#[test]
fn degrees_and_mercator_are_measured_at_their_latitude() {
    for (name, spacing) in [
        ("degrees.tif", ARC_SECOND),
        ("web-mercator.tif", [10.025, 10.008]),
        ("mercator.tif", [10.025; 2]),
        ("oblong.tif", [5.0, 10.0]),
    ] {
        check_near(&read(&fixture(name)).spacing(), &spacing, 0.001, name);
    }
}

#[test]
fn each_conversion_is_stated() {
    for (name, conversions) in [
        ("plain.tif", &[][..]),
        ("degrees.tif", &[Degrees, OblongSamples]),
        ("web-mercator.tif", &[Projection]),
        ("compound-feet.tif", &[GroundUnit, HeightUnit]),
        ("feet-with-metres-up.tif", &[GroundUnit]),
        ("state-plane.tif", &[GroundUnit, AssumedHeightUnit]),
        ("band-in-feet.tif", &[HeightUnit]),
        ("scaled.tif", &[ScaleAndOffset]),
        ("south-up.tif", &[Flipped]),
        ("rotated.tif", &[Rotated]),
    ] {
        assert_eq!(read(&fixture(name)).conversions, conversions, "{name}");
    }
    assert!(read(&fixture("rotated.tif")).ground.unwrap().conversions[0].text.contains("20° east"));
}

#[test]
fn an_srtm_tile_lies_where_its_name_says_and_a_crop_is_measured_where_it_is() {
    let top = json!({"crop": [0, 0, 2, 2]});
    let minute = ARC_SECOND.map(|metres| metres * 60.0);
    check_near(&read_with(&hgt("n59e010.SRTMGL1.hgt", slope), top).spacing(), &minute, 0.3, "named");
    check_near(
        &read_with(&hgt("S61W010.hgt", slope), json!({"crop": [0, 0, 2, 2]})).spacing(),
        &minute,
        0.3,
        "south",
    );
    check_asks_for(&hgt("tile.hgt", slope), "latitude");
    check_near(&read_with(&hgt("tile.hgt", slope), json!({"latitude": 60})).spacing(), &minute, 0.1, "given");
}

#[test]
fn a_web_tile_lies_where_its_name_says() {
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(16, 16, image::Rgb([128, 9, 0]))
        .write_to(&mut png, image::ImageFormat::Png)
        .unwrap();
    let tile = |name| file(name, png.get_ref().clone());
    // At zoom 10 a tile is 39,136 m wide at the equator, and this row lies at 59.98° N.
    check_near(&read(&tile("10/540/297.png")).spacing(), &[1227.0, 1225.0], 1.5, "tile");
    assert_eq!(read(&[tile("dem-10-540-297@2x.png"), tile("dem-10-541-297@2x.png")].concat()).size, [32, 16]);
    assert_eq!(read(&tile("297.png")).ground, None);
}

#[test]
fn an_ambiguous_unit_is_refused_until_its_parameter_is_given() {
    check_asks_for(&fixture("band-in-cubits.tif"), "heightUnit");
    assert_eq!(read_with(&fixture("band-in-cubits.tif"), json!({"heightUnit": "feet"})).values[0], 30.48);
    let grid = |x, y, cell| {
        file("a.asc", format!("ncols 2 nrows 2 xllcenter {x} yllcenter {y} cellsize {cell} 1 2 3 4"))
    };
    check_asks_for(&grid(10.0, 60.0, 0.1), "groundUnit");
    check_asks_for(&grid(0.0, 0.0, 0.01), "groundUnit");
    assert_eq!(read_with(&grid(10.0, 60.0, 0.1), json!({"groundUnit": "metres"})).spacing(), [0.1; 2]);
    assert_eq!(read(&grid(5e5, 5e6, 0.01)).spacing(), [0.01; 2]);
    let guessed = read(&grid(10.0, 60.0, 1.0 / 3600.0));
    check_near(&guessed.spacing(), &ARC_SECOND, 0.001, "degrees");
    assert_eq!(guessed.conversions[0], AssumedDegrees);
    check_asks_for(&[grid(5e5, 5e6, 1.0), file("a.prj", "PROJCS[")].concat(), "groundUnit");
    check_refused(&fixture("sheared.tif"), json!({}), &["sheared", "gdalwarp"]);
}

#[test]
fn each_dialect_of_prj_gives_its_units() {
    for (prj, spacing, height) in [
        (
            r#"PROJCS["a",GEOGCS["b",UNIT["Degree",0.01745]],UNIT["Foot",0.3048]],VERTCS["c",UNIT["Meter",1.0]]"#,
            3.048,
            100.0,
        ),
        (r#"COMPD_CS["a",PROJCS["b",UNIT["metre",1]],VERT_CS["c",UNIT["foot",0.3048]]]"#, 10.0, 30.48),
        (r#"PROJCRS["a [x]",CS[Cartesian,2],AXIS["x",east,LENGTHUNIT["foot",0.3048]]]"#, 3.048, 30.48),
        ("Projection UTM\r\nZone 32\r\nZunits FEET\r\nUnits METERS\r\n", 10.0, 30.48),
    ] {
        let read = read(&[asc([0, 0], [2, 2], slope), file("0-0.asc.prj", prj)].concat());
        assert_eq!((read.spacing(), read.values[0]), ([spacing; 2], height), "{prj}");
    }
}

#[test]
fn flip_says_that_the_south_is_first_whether_or_not_the_file_does() {
    let flipped = |name| read_with(&fixture(name), json!({"flip": true})).values;
    assert_eq!(flipped("south-up.tif"), grid(SIZE, slope));
    assert_eq!(flipped("plain.tif"), grid(SIZE, |x, y| slope(x, 17 - y)));
}

#[test]
fn a_world_file_places_a_picture() {
    let read = read(&[file("a.r8", [0; 4]), file("a.wld", "2,5\n0\n0\n-4\n500000\n5000000\n")].concat());
    assert_eq!(read.spacing(), [2.5, 4.0]);
}
