//! A file that Prettier laid out stays as Prettier would lay it out. Each expected text is its output.

use serde_json::{Value, json};

use crate::support::*;

fn written(source: &str, request: Value) -> String {
    text(&commit(&load(source), request))
}

fn raise(height: f64) -> Value {
    json!({"tool": "sculpt", "all": true, "height": height})
}

#[test]
fn a_map_that_fitted_on_one_line_opens_out_round_its_first_grid() {
    let start = r#"{
    "size": 64,
    "revision": 1,
    "terrain": {
        "size": 64,
        "cell": 1,
        "base": {},
        "height": [
            "1 1 1"#;
    let block = r#""terrain": { "size": 64, "cell": 1, "base": {} }"#;
    for source in ["{ \"size\": 64 }\n".to_owned(), format!("{{\n    \"size\": 64,\n    {block}\n}}\n")] {
        let file = written(&source, raise(1.0));
        assert_eq!(&file[..start.len()], start);
        assert!(file.ends_with("1 1\"\n        ]\n    }\n}\n"));
    }
}

#[test]
fn a_tiny_grid_stands_on_one_line_while_it_fits() {
    let short = written("{\n  \"size\": 2\n}\n", raise(1.0));
    check_says(&short, &["\n    \"height\": [\"1 1 1\", \"1 1 1\", \"1 1 1\"]\n"]);
    let long = written(&short, raise(100.125));
    let row = "      \"101.125 101.125 101.125\"";
    check_says(&long, &[&format!("\n    \"height\": [\n{row},\n{row},\n{row}\n    ]\n")]);
    assert_eq!(written(&long, raise(-100.125)), short.replace("\"revision\": 1", "\"revision\": 3"));
}

#[test]
fn a_dropped_first_key_leaves_no_blank_line_at_the_top() {
    let source =
        "{\n  \"terrain\": { \"height\": [\"1 .\", \". .\"] },\n\n  \"size\": 1,\n  \"revision\": 1\n}\n";
    assert_eq!(
        written(source, json!({"tool": "reset", "all": true})),
        "{\n  \"size\": 1,\n  \"revision\": 2\n}\n"
    );
}

#[test]
fn lists_in_the_copy_of_the_base_break_where_prettier_breaks_them() {
    let path = |points| json!({"points": points, "halfWidth": 1});
    let marks: Vec<i32> = (1000..1014).collect();
    let paths = json!({"a": path(json!([[0, 0]])), "b": with(path(json!([[0, 1], [2, 3]])), json!({"marks": marks}))});
    let expected = r#"
      "paths": {
        "a": {
          "points": [[0, 0]],
          "halfWidth": 1
        },
        "b": {
          "points": [
            [0, 1],
            [2, 3]
          ],
          "halfWidth": 1,
          "marks": [
            1000, 1001, 1002, 1003, 1004, 1005, 1006, 1007, 1008, 1009, 1010,
            1011, 1012, 1013
          ]
        }
      },
      "order": {
        "paths": ["a", "b"]
      }
"#;
    check_says(&written(&format!("{{\n  \"size\": 8,\n  \"paths\": {paths}\n}}\n"), raise(1.0)), &[expected]);
}
