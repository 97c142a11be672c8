//! What a write changes, and all that it leaves.

use proptest::{collection::vec, prelude::*};
use serde_json::{Value, json};
use spawnite_protocol::{Revision, maps::NewMap};
use spawnite_terrain::{Change, MapFile};

use crate::{
    jsonc::{respelt, tokens, values},
    random::{self, for_all},
    sample::{EDITED, UNEDITED, any_form},
    support::*,
};

fn dab() -> Value {
    json!({"tool": "sculpt", "at": [0, 0], "radius": 1, "height": 2})
}

fn reset() -> Value {
    json!({"tool": "reset", "all": true})
}

#[test]
fn a_write_changes_only_the_revision_and_the_rows_that_it_touched() {
    let written =
        commit(&load(EDITED), json!({"tool": "sculpt", "rect": [[-2, -3], [-1, -2]], "height": -0.5}));
    let expected = EDITED
        .replace("\"revision\": 14", "\"revision\": 15")
        .replace(". 0.25 0.5 0.25 .", ". 0.25 0 -0.25 .")
        .replace(". -1.25 0 0.5 .", ". -1.25 -0.5 0 .");
    assert_eq!((text(&written), written.byte_count()), (expected.clone(), expected.len()));
}

#[test]
fn the_first_write_adds_the_revision_and_the_block_at_the_end() {
    let expected = r#"    "props": {},
    "revision": 1,
    "terrain": {
        "size": 8,
        "cell": 1,
        "base": {
            "seed": 7,
            "hills": {
                "amplitude": 2,
                "wavelength": 100,
                "detail": 0
            },
            "regions": {
                "пляж/浜~": {
                    "center": [0, 3],
                    "radius": 2,
                    "fade": 1
                }
            },
            "paths": {}
        },
        "height": [
            ". . . . . . . . .",
            ". . . . . . . . .",
            ". . . . . . . . .",
            ". . . . . . . . .",
            ". . . . 2 . . . .",
            ". . . . . . . . .",
            ". . . . . . . . .",
            ". . . . . . . . .",
            ". . . . . . . . ."
        ]
    }"#;
    assert_eq!(text(&commit(&load(UNEDITED), dab())), UNEDITED.replace("    \"props\": {}", expected));
}

#[test]
fn numbers_are_the_shortest_decimals() {
    let heights = [0.3, -1.25, -0.0004, 10.0, 0.001, -0.01, 100.101, -10_000.0, 9999.999];
    let dabs: Vec<Value> = heights
        .iter()
        .zip(-4..)
        .map(|(height, x)| with(dab(), json!({"at": [x, 0], "height": height})))
        .collect();
    let written = text(&commit(&load(r#"{"size": 8}"#), json!({"edits": dabs})));
    check_says(&written, &["\"0.3 -1.25 0 10 0.001 -0.01 100.101 -10000 9999.999\""]);
}

#[test]
fn many_keys_changed_at_once_leave_what_changing_them_one_by_one_does() {
    let source = "{\n    \"size\": 8,\n    \"revision\": 1,\n    \"notes\": {\n        \"a\": 1,\n        \"b\": [1, 2],\n\n        \
        \"c\": { \"d\": 1 },\n        \"e\": 1,\n        \"f\": 1,\n        \"g\": 1\n    }\n}\n";
    let change = proptest::sample::select(vec![json!(null), json!(null), json!(1), json!([[1, 2], [3, 4]])]);
    for_all(300, (any_form(vec![source.into()]), vec(change, 6)), |(source, changes)| {
        let changes: Vec<(&str, Value)> = ["a", "b", "c", "e", "f", "g"].into_iter().zip(changes).collect();
        let set = |file: MapFile, changes: &[(&str, Value)]| {
            commit(&file, json!({"tool": "fields", "set": {"notes": Value::from_iter(changes.to_vec())}}))
        };
        let (at_once, one_by_one) =
            (set(load(&source), &changes), changes.chunks(1).fold(load(&source), set));
        let [at_once, one_by_one] = [at_once, one_by_one].map(|file| text(&file));
        assert_eq!(values(&at_once), values(&one_by_one));
        assert_eq!(comments(&at_once), comments(&one_by_one));
    });
}

#[test]
fn a_revision_may_gain_digits() {
    let file = load(EDITED);
    for revision in [9, 10, 1_000_000] {
        let written = file.rewritten(file.map(), Revision(revision)).unwrap();
        assert_eq!(text(&written), EDITED.replace(": 14,", &format!(": {revision},")));
    }
}

#[test]
fn an_empty_block_is_dropped() {
    let written = commit(&commit(&load(UNEDITED), dab()), reset());
    assert_eq!(text(&written), UNEDITED.replace("\"props\": {}", "\"props\": {},\n    \"revision\": 2"));
}

#[test]
fn an_empty_grid_is_dropped_from_a_block_that_holds_more() {
    let noted =
        UNEDITED.replace("\"props\": {}", "\"terrain\": {\n        \"author\": \"level design\"\n    }");
    let block = &values(&text(&commit(&commit(&load(&noted), dab()), reset())))["terrain"];
    assert_eq!((block.get("height"), &block["author"]), (None, &json!("level design")));
}

#[test]
fn a_grid_that_was_loaded_empty_goes_at_the_next_write() {
    let source = r#"{"size": 2, "terrain": {"height": [". . .", ". . .", ". . ."], "scatter": {"tree": [". .", ". ."]}}}"#;
    assert!(outcome(load(source).map(), reset()).change.is_empty());
    assert_eq!(values(&text(&commit(&commit(&load(source), dab()), reset()))), json!({"size": 2.0}));
}

#[test]
fn recording_a_new_base_rewrites_only_what_differs_in_the_copy() {
    let reseeded = EDITED.replacen("\"seed\": 7", "\"seed\": 8", 1);
    let written = commit(&load(&reseeded), json!({"tool": "move-with-ground"}));
    assert_eq!(text(&written), EDITED.replace("\"seed\": 7", "\"seed\": 8").replace(": 14,", ": 15,"));
}

#[test]
fn maps_over_1024_cells_write_runs_and_smaller_ones_never_do() {
    let at = json!({"rect": [[-512, -512], [-511, -512]]});
    let write = |size: i32| {
        text(&commit(
            &load(&json!({"size": size}).to_string()),
            with(with(dab(), json!({"at": null, "radius": null})), at.clone()),
        ))
    };
    assert!(!write(1024).contains('*'));
    let large = write(1026);
    assert_eq!(
        large.lines().skip(1).take(3).collect::<Vec<_>>(),
        ["\".*1027\",", "\". 2 2 .*1024\",", "\".*1027\","]
    );
    assert_eq!(load(&large).map().offset(spawnite_terrain::Point { column: 2, row: 1 }).unwrap().0, 2000);
}

#[test]
fn a_fresh_map_has_what_was_asked_for_and_no_edits() {
    let request = json!({"name": "isle", "size": 50, "cell": 0.5, "hills": {"amplitude": 4}, "sea": -1.5});
    let file =
        MapFile::fresh(&NewMap::read(request.as_object().unwrap().clone()).unwrap(), &Default::default())
            .unwrap();
    let map = load(&text(&file)).map().clone();
    assert_eq!((map.grid_spec().cell_count().columns, map.sea().0, edited(&map)), (100, -1500, 0));
    assert_eq!(map.fields()["hills"]["amplitude"], 4);
}

#[test]
fn the_fingerprint_changes_with_any_byte() {
    let mut seen = vec![load(EDITED).fingerprint()];
    for (old, new) in [
        ("{", "\u{feff}{"),
        ("0.001", "0.002"),
        ("0.001", "0.0010"),
        ("0.75", "0.7"),
        (": 14", ": 15"),
        ("]", " ]"),
        (".\"\n", ".\" \n"),
    ] {
        let fingerprint = load(&EDITED.replacen(old, new, 1)).fingerprint();
        assert!(!seen.contains(&fingerprint), "{new}");
        seen.push(fingerprint);
    }
}

/// Files in every state that a write can start from.
pub fn starts() -> Vec<String> {
    let sculpted = text(&commit(&load(UNEDITED), dab()));
    let block = |block: &str| UNEDITED.replace("\"paths\"", &format!("\"terrain\": {block},\n    \"paths\""));
    vec![
        UNEDITED.into(),
        EDITED.into(),
        EDITED.replacen("\"size\": 8", "\"size\": 4", 1),
        EDITED.replacen("\"seed\": 7", "\"rim\": 2", 1),
        UNEDITED.replace("\"size\": 8,\n    \"cell\": 1", "\"size\": 7,\n    \"cell\": 0.1"),
        "{ \"size\": 2 }\n".into(),
        "{\n    \"terrain\": { \"height\": [\"1 .\", \". .\"] },\n    \"size\": 1\n}\n".into(),
        sculpted.replacen("\"cell\": 1", "\"cell\": 0.25", 1),
        sculpted.replacen(
            "\"regions\": {",
            "\"regions\": {\"a\": {\"center\": [0, 0], \"radius\": 9, \"hills\": {}},",
            1,
        ),
        sculpted.replacen("\"regions\"", "\"retired\"", 1),
        sculpted,
        block("{}"),
        block("null"),
        block("{ \"height\": null, \"base\": {}, \"scatter\": {} }"),
    ]
}

/// Edits, each with whatever it takes to clear the way for it.
pub fn requests() -> impl Strategy<Value = Vec<Value>> {
    let request = prop_oneof![4 => random::edit(8.0, 1.0), 1 => Just(reset()), 1 => Just(dab())];
    (proptest::sample::select(vec!["keep-heights", "move-with-ground"]), vec(request, 4)).prop_map(
        |(settle, edits)| [vec![json!({"tool": "resample"}), json!({"tool": settle})], edits].concat(),
    )
}

/// The comments that stand outside the terrain block, which runs from its key to its comma.
fn comments(text: &str) -> Vec<&str> {
    let (mut depth, mut in_block) = (0, false);
    let outside = |token: &&str| {
        depth += i32::from("[{".contains(token)) - i32::from("]}".contains(token));
        in_block = *token == "\"terrain\"" || (in_block && (depth, *token) != (1, ","));
        !in_block
    };
    tokens(text).into_iter().filter(outside).filter(|token| token.starts_with('/')).collect()
}

#[test]
fn whatever_the_form_and_the_edits_the_written_bytes_load_as_the_same_file() {
    let writes = std::cell::Cell::new(0);
    for_all(500, (any_form(starts()), requests()), |(source, requests)| {
        let (mut file, mut expected) = (load(&source), values(&source));
        expected.as_object_mut().unwrap().shift_remove("terrain");
        for request in requests {
            let Some(done) = attempt(file.map(), &request).ok().filter(|done| !done.change.is_empty()) else {
                continue;
            };
            file = saved(&file, done.change.after());
            writes.set(writes.get() + 1);
            let written = text(&file);
            let reloaded = load(&written);
            check_same(reloaded.map(), done.change.after());
            assert!(Change::between(file.map(), reloaded.map()).is_empty(), "{written}");
            assert_eq!((reloaded.fingerprint(), reloaded.revision()), (file.fingerprint(), file.revision()));
            let mut kept = tokens(&written).into_iter();
            assert_eq!(comments(&source).into_iter().find(|&comment| !kept.any(|it| it == comment)), None);
            assert!(
                !source.contains("\r\n") || !written.replace("\r\n", "").contains(['\r', '\n']),
                "{written:?}"
            );

            let mut found = values(&written);
            assert_eq!(found, respelt(file.map().to_json(usize::MAX).unwrap()));
            found.as_object_mut().unwrap().shift_remove("terrain");
            assert_eq!(found, expected);
        }
    });
    assert!(writes.get() > 1000);
}
