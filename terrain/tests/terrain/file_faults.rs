//! A file that cannot load gets a message with its name, the line, the cause and the fix.

use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::json;
use spawnite_protocol::{Code, Spot};
use spawnite_terrain::{MapFile, reads};

use crate::{
    jsonc::tokens,
    random::for_all,
    sample::{EDITED, LINE_FORMS, UNEDITED},
    support::*,
};

#[track_caller]
fn check_bytes(bytes: &[u8], line: usize, words: &[&str]) {
    let Err(problem) = MapFile::parse("isle.json", bytes, &Default::default(), None) else {
        panic!("it loaded")
    };
    assert_eq!(problem.code, Code::FileInvalid);
    assert!(problem.detail.starts_with(&format!("isle.json, line {line}, column ")), "{problem}");
    check_says(&problem.detail, words);
}

/// Spoils the sample, and expects a message about the line that was spoilt.
#[track_caller]
fn check(old: &str, new: &str, words: &[&str]) {
    let line = EDITED[..EDITED.find(old).unwrap()].matches('\n').count() + 1;
    for (_, form) in LINE_FORMS {
        check_bytes(form(&EDITED.replacen(old, new, 1)).as_bytes(), line, words);
    }
}

#[test]
fn a_duplicate_key_is_named_at_any_depth() {
    check("\"cell\": 1", "\"seed\": 1", &["\"seed\"", "duplicate", "remove or rename"]);
    check("\"tile\"", "\"t\\u0069nt\"", &["\"tint\"", "duplicate"]);
    check("\"paint\"", "\"height\"", &["\"height\"", "duplicate"]);
}

#[test]
fn a_row_of_the_wrong_length_says_how_long_it_must_be() {
    check(
        "0.001 .",
        "0.001",
        &["row 7 of terrain.height has 8 values", "8 m map at 1 m cells needs 9", "resample"],
    );
    check("1.5 2", "1.5 2 2", &["row 4 of terrain.scatter.tree has 9 values", "needs 8"]);
    check("0.001 .", "0.001 .*18446744073709551615", &["row 7 of terrain.height", "needs 9"]);
    check("\"height\": [", "\"height\": [\".\",", &["terrain.height has 10 rows", "needs 9"]);
}

#[test]
fn a_decimal_comma_is_never_guessed_at() {
    check("-1.25", "-1,25", &["row 2 of terrain.height", "decimal comma", "write -1.25"]);
    check("0.3 ", "0,3 ", &["terrain.blend", "decimal comma", "write 0.3"]);
    check("\"tile\": 2.5", "\"tile\": 2,5", &["decimal comma", "write a point"]);
    check("-0.5", "-0,5", &["decimal comma"]);
    check("-2.413725", "-2,413725", &["terrain.erased.bush[0]", "two numbers"]);
    check("-1.25 0 0.5", "-1.25, 0, 0.5,", &["separated by spaces"]);
}

#[test]
fn a_palette_index_out_of_range_says_how_many_there_are() {
    for index in ["2", "-1", "0.5", "sand"] {
        check(
            "\"0 1 .",
            &format!("\"0 {index} ."),
            &["row 1 of terrain.paint", index, "palette of 2", "terrain.palette"],
        );
    }
    check("\". 1 .", "\". 7 .", &["row 0 of terrain.overlay", "palette of 2"]);
}

#[test]
fn a_sample_that_is_no_number_or_out_of_range_is_named() {
    for word in ["NaN", "inf", "1e999", "1.2.3", "−1", "..", "1m"] {
        check("-1.25", word, &["row 2 of terrain.height", word, "no number"]);
    }
    check("-1.25", ".*0", &["no run"]);
    check("-1.25", "1e30", &["±10000 m"]);
    check("-1.25", "-10002", &["row 2 of terrain.height", "column 1", "±10000 m"]);
    check("0.3 ", "1.01 ", &["from 0 to 1"]);
    check("1.5 2", "1.5 2.5", &["from 0 to 2"]);
    check("\". -1.25 0 0.5 . . . . .\"", "[0, 1]", &["row 2 of terrain.height", "one string"]);
}

#[test]
fn text_that_is_not_utf8_says_how_to_save_it() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let utf16 = |text: &str| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
        check_bytes(&utf16("{\"size\": 8}"), 1, &["save the file as UTF-8"]);
        let half_a_letter = [utf16("\u{feff}{\n\""), order(0xd800).into(), utf16("\": 1}")].concat();
        check_bytes(&half_a_letter, 2, &["save the file as UTF-8"]);
    }
    check_bytes(b"{\n\"size\": 8,\n\"caf\xe9\": 1}", 3, &["not UTF-8", "save the file as UTF-8"]);
}

#[test]
fn a_field_of_the_wrong_type_or_size_is_named() {
    check("\"size\": 8", "\"size\": \"8\"", &["size must be a number", "\"8\""]);
    check("\"size\": 8", "\"size\": 8.5", &["whole number of cells", "size 9"]);
    check("\"size\": 8", "\"size\": -8", &["size is -8", "above 0"]);
    check("\"cell\": 1", "\"cell\": 0", &["cell is 0", "from 0.01"]);
    check("\"seed\": 7", "\"seed\": 7.5", &["seed must be a whole number"]);
    check("\"seed\": 7", "\"generator\": 3", &["generator is 3", "upgrade"]);
    check("\"wavelength\": 100", "\"wavelength\": 0", &["hills.wavelength is 0", "above 0"]);
    check(
        "{ \"amplitude\": 2, \"wavelength\": 100, \"detail\": 0.0 }",
        "[-2, 0]",
        &["hills must be an object"],
    );
    check("\"revision\": 14", "\"revision\": -1", &["revision must be a whole number"]);
    check("\"sea\": -0.5", "\"sea\": 1e400", &["too large"]);
    check_bytes(b"{\n\"seed\": 1\n}", 1, &["\"size\" is missing"]);
    check_bytes(
        b"{\"size\": 8,\n\"regions\": {\"a\": {\"radius\": 1}}}",
        2,
        &["regions.a: \"center\" is missing"],
    );
}

#[test]
fn broken_json_is_placed_and_explained() {
    check("\"seed\": 7,", "\"seed\": 7", &["comma", "add one"]);
    check("\"seed\"", "“seed”", &["straight double quotes"]);
    check("\"seed\"", "'seed'", &["straight double quotes"]);
    check("\"seed\"", "seed", &["double quotes"]);
    check(
        "    \"revision\": 14,",
        "<<<<<<< HEAD\n\"revision\": 14,\n=======\n\"revision\": 15,\n>>>>>>> theirs",
        &["conflict"],
    );
    for word in ["NaN", "Infinity", "-Infinity"] {
        check("-0.5", word, &["no number in JSON", "finite"]);
        check("-2.413725", word, &["no number in JSON"]);
    }
    check_bytes(b"```json\n{\"size\": 8}\n```\n", 1, &["Markdown code fence", "remove"]);
    check_bytes(b" \n", 1, &["empty", "restore it from git"]);
    check_bytes(b"[]", 1, &["one JSON object"]);
    check_bytes(b"{\"size\": 8", 1, &["ends before"]);
}

#[test]
fn nesting_stops_at_64_levels() {
    let nested = |depth: usize| {
        format!("{{\"size\": 8, \"deep\": {}{}}}", "[".repeat(depth - 1), "]".repeat(depth - 1))
    };
    load(&nested(64));
    for depth in [65, 100_000] {
        check_bytes(nested(depth).as_bytes(), 1, &["64 levels"]);
    }
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    for length in 0..EDITED.trim_end().len() {
        let problem = MapFile::parse("isle.json", &EDITED.as_bytes()[..length], &Default::default(), None)
            .err()
            .unwrap();
        check_says(&problem.detail, &["isle.json, line "]);
    }
}

/// Whatever loads can be read, edited and written, and then loads again as the same map.
fn check_harmless(bytes: &[u8]) -> bool {
    let Ok(mut file) = MapFile::parse("isle.json", bytes, &Default::default(), None) else { return false };
    assert_eq!(file.pieces().concat(), bytes);
    if file.map().grid_spec().cell_count().columns > 100 {
        return true;
    }
    reads::check(&file);
    reads::describe(file.map(), crate::support::source(), Vec::new());
    drop(reads::query(file.map(), Spot::default()));
    let whole_map = ["resample", "keep-heights"].map(|tool| json!({"tool": tool}));
    for request in
        whole_map.into_iter().chain(["smooth", "reset"].map(|tool| json!({"tool": tool, "all": true})))
    {
        if let Ok(done) = attempt(file.map(), &request) {
            file = saved(&file, done.change.after());
            check_same(load(&text(&file)).map(), file.map());
        }
    }
    true
}

#[test]
fn no_damage_to_the_bytes_causes_a_panic() {
    let byte = prop_oneof![any::<u8>(), select(b"\"\\/*,:[]{}.-e019 \n\r".to_vec())];
    let loaded = std::cell::Cell::new(0);
    for_all(2000, vec((0..EDITED.len() - 9, 0..3_usize, vec(byte, 0..3)), 1..3), |damage| {
        let mut bytes = EDITED.as_bytes().to_vec();
        damage.into_iter().for_each(|(at, removed, added)| drop(bytes.splice(at..at + removed, added)));
        loaded.set(loaded.get() + usize::from(check_harmless(&bytes)));
    });
    assert!(loaded.get() > 100);
}

#[test]
fn no_odd_value_under_any_key_causes_a_panic() {
    let odd = [
        "null",
        "0",
        "-1",
        "16",
        "1e-300",
        "1e300",
        "9223372036854775807",
        "true",
        "\"\"",
        "[]",
        "{}",
        "[[], {}]",
    ];
    let shaped = UNEDITED.replace("\"paths\": {}", r#""rim": 1, "terrain": {}, "paths": {"a": {"points": [[0, 0], [1, 2], [3, 0]], "halfWidth": 1, "fade": 1}}"#);
    let mut loaded = 0;
    for sample in [EDITED, &shaped] {
        let tokens = tokens(sample);
        let starts =
            (2..tokens.len()).filter(|&at| tokens[at - 2] == ":" || tokens[at].parse::<f64>().is_ok());
        for start in starts {
            let mut depth = 0;
            let closes = |token: &&str| {
                depth += i32::from("[{".contains(token)) - i32::from("]}".contains(token));
                depth == 0
            };
            let end = start + tokens[start..].iter().position(closes).unwrap() + 1;
            for value in odd {
                let text = [&tokens[..start], &[value], &tokens[end..]].concat().concat();
                loaded += usize::from(check_harmless(text.as_bytes()));
            }
        }
    }
    assert!(loaded > 100);
}
