//! Text formats, as people and spreadsheets save them.

use serde_json::json;

use crate::support::*;

const HEIGHTS: [f32; 4] = [1.5, 2.0, 3.25, 4.0];
const ASC: &str = "ncols 2\nnrows 2\ncellsize 2.5\n1.5 2\n3.25 4\n";
const XYZ: &str = "100 202.5 1.5\n102.5 202.5 2\n100 200 3.25\n102.5 200 4\n";

#[track_caller]
fn check(name: &str, bytes: impl Into<Vec<u8>>) {
    let read = read(&file(name, bytes));
    assert_eq!((&read.values[..], read.spacing()), (&HEIGHTS[..], [2.5; 2]));
}

#[test]
fn marks_line_ends_and_decimal_commas_change_nothing() {
    for (name, text) in [("a.asc", ASC), ("a.txt", ASC), ("a.xyz", XYZ)] {
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            check(name, marked.encode_utf16().flat_map(order).collect::<Vec<u8>>());
        }
        check(name, marked);
        check(name, text.replace('\n', "\r"));
        check(name, text.trim_end().replace(' ', "\t"));
        check(name, text.replace('.', ","));
    }
}

#[test]
fn xyz_takes_separators_headings_and_any_order() {
    check("a.csv", XYZ.replace(' ', ","));
    check("a.csv", format!("Survey of 2024\n\n\"X\", \"Y\", \"Z\"\n{}", XYZ.replace(' ', ", ")));
    check("a.csv", format!("{};;\n", XYZ.replace(' ', ";").replace('.', ",")));
    check("a.xyz", XYZ.lines().rev().collect::<Vec<_>>().join("\n"));
    check(
        "a.csv",
        "id,northing,easting,elevation (m)\n1,200,100,3.25\n2,202.5,100,1.5\n3,200,102.5,4\n4,202.5,102.5,2\n",
    );
    assert_eq!(read(&file("a.xyz", XYZ.split_once('\n').unwrap().1)).filled, 1);
}

#[test]
fn xyz_that_is_no_whole_grid_is_refused() {
    let refused = |text: &str, words| check_refused(&file("a.xyz", text), json!({}), words);
    refused("0.13 4.71 1\n9.27 0.02 2\n5.55 5.56 3\n5.57 5.59 4\n", &["gdal_grid"]);
    refused(&XYZ[..XYZ.len() - 3], &["line 4", "cut short"]);
    refused(XYZ.trim_end().rsplit_once('\n').unwrap().0, &["cut short"]);
    refused(&XYZ.replace('\n', " 7\n"), &["4 fields"]);
    refused(&XYZ.replace("1.5", "#REF!"), &["line 1", "#REF!"]);
    refused(&XYZ.repeat(2), &["twice"]);
    refused(&XYZ.replace("3.25", "high"), &["line 3", "\"high\""]);
}

#[test]
fn null_is_a_void() {
    let read = read(&file("a.asc", "ncols 3 nrows 1 NODATA_value null 10 NULL 20"));
    assert_eq!((read.values, read.filled), (vec![10.0, 15.0, 20.0], 1));
}

#[test]
fn a_comma_that_could_be_between_thousands_is_not_guessed() {
    let grid = |cell| file("a.asc", format!("ncols 2\nnrows 1\ncellsize {cell}\n987 1,234"));
    check_asks_for(&grid("2"), "decimal");
    assert_eq!(read_with(&grid("2"), json!({"decimal": "point"})).values, [987.0, 1234.0]);
    assert_eq!(read_with(&grid("2"), json!({"decimal": "comma"})).values, [987.0, 1.234]);
    assert_eq!(read(&grid("2,5")).values, [987.0, 1.234]);
}
