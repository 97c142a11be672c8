//! Files as people save them load as the clean file does, and keep their form.

use serde_json::{Value, json};
use spawnite_terrain::reads::check;

use crate::{
    jsonc::values,
    sample::{EDITED, LINE_FORMS, OTHER_FORMS, UNEDITED, one_line},
    support::*,
};

fn dab() -> Value {
    json!({"tool": "sculpt", "at": [0, 0], "radius": 1, "height": 2})
}

#[test]
fn every_form_loads_as_the_clean_file_does_and_keeps_its_bytes() {
    for (name, form) in LINE_FORMS.iter().chain(&OTHER_FORMS) {
        assert!(*name == "clean" || form(EDITED) != EDITED, "{name} changes nothing");
        for clean in [UNEDITED, EDITED] {
            let file = load(&form(clean));
            check_same(file.map(), load(clean).map());
            assert_eq!((text(&file), file.revision()), (form(clean), load(clean).revision()), "{name}");
        }
    }
}

#[test]
fn new_text_follows_the_files_indent_and_line_ends() {
    for (name, form) in LINE_FORMS {
        for clean in [UNEDITED, EDITED] {
            assert_eq!(
                text(&commit(&load(&form(clean)), dab())),
                form(&text(&commit(&load(clean), dab()))),
                "{name}"
            );
        }
    }
}

#[test]
fn a_write_keeps_every_spelling_outside_the_row_that_it_touched() {
    for (name, form) in &OTHER_FORMS[2..] {
        let (before, after) = (form(EDITED), text(&commit(&load(&form(EDITED)), dab())));
        assert_eq!(before.lines().count(), after.lines().count());
        let changed: Vec<&str> =
            after.lines().zip(before.lines()).filter(|(new, old)| new != old).map(|(new, _)| new).collect();
        let note = if *name == "comments" { " // a \"note\", ]" } else { "" };
        assert_eq!(
            changed,
            [format!("    \"revision\": 15,{note}"), format!("            \". . . . 2 . . . .\",{note}")],
            "{name}"
        );
    }
}

#[test]
fn in_a_file_of_one_long_line_each_grid_row_gets_its_own() {
    let written = text(&commit(&load(r#"{"size":2,"sea":0.0}"#), dab()));
    let expected = r#"{"size":2,"sea":0.0,"revision":1,"terrain":{"size":2,"cell":1,"base":{},"height":[
". . .",
". 2 .",
". . ."
]}}"#;
    assert_eq!(written, expected);

    let written = text(&commit(&load(&one_line(EDITED)), dab()));
    assert_eq!(written.replace('\n', ""), one_line(&text(&commit(&load(EDITED), dab()))));
    assert!(written.lines().any(|line| line == "\". . . . 2 . . . .\","));
}

#[test]
fn heights_with_more_decimals_round_half_to_even_and_stay_until_their_row_is_touched() {
    let long = EDITED.replace("\". -1.25 0 0.5 .", "\"0.0025 -1.2504 -0.0 0.30000000000000004 0.0035");
    let file = load(&long);
    assert_eq!(
        [-4, -3, -2, -1, 0].map(|x| offset(file.map(), x, -2)),
        [0.002, -1.25, 0.0, 0.3, 0.004].map(Some)
    );
    assert!(text(&commit(&file, dab())).contains("0.30000000000000004"));
    let touched = commit(&file, with(dab(), json!({"at": [4, -2]})));
    assert!(text(&touched).contains("\"0.002 -1.25 0 0.3 0.004 . . . 2\""));
}

#[test]
fn names_in_any_script_can_be_used_however_they_are_escaped() {
    for source in [UNEDITED.to_owned(), UNEDITED.replace("/浜", "\\/\\u6d5c")] {
        let file = commit(&load(&source), json!({"tool": "sculpt", "region": "пляж/浜~", "height": 1}));
        assert_eq!(offset(load(&text(&file)).map(), 0, 3), Some(1.0));
        assert_eq!(values(&text(&file))["terrain"]["base"]["regions"], values(UNEDITED)["regions"]);
    }
}

#[test]
fn check_warns_of_comments_and_trailing_commas_wherever_they_stand() {
    let cases = [
        ("\"seed\": 7,", "\"seed\": 7, // lucky", "comments"),
        ("0.001 .\",", "0.001 .\", /* a pebble */", "comments"),
        ("-0.5\n", "-0.5,\n", "trailing commas"),
        (". . . . . . . . .\"\n", ". . . . . . . . .\",\n", "trailing commas"),
    ];
    for (old, new, what) in cases {
        let findings = check(&load(&EDITED.replacen(old, new, 1)));
        let loose: Vec<_> = findings.iter().filter(|finding| finding.code == "not-strict-json").collect();
        assert_eq!(loose.len(), 1, "{new}");
        check_says(&loose[0].detail, &[what, "bundler"]);
    }
    let both = load(&EDITED.replacen(". . . . . . . . .\"\n", ". . . . . . . . .\" /* last */,\n", 1));
    assert_eq!(check(&both).iter().filter(|finding| finding.code == "not-strict-json").count(), 2);
    assert!(check(&load(EDITED)).iter().all(|finding| finding.code != "not-strict-json"));
}

#[test]
fn a_comment_stays_with_its_line_when_keys_are_added_after_it() {
    let written = text(&commit(&load("{\n  \"size\": 2 // tiny\n  // the end\n}"), dab()));
    assert!(
        written.starts_with("{\n  \"size\": 2, // tiny\n  \"revision\": 1,\n  \"terrain\": {\n"),
        "{written}"
    );
    assert!(written.ends_with("\n  }\n  // the end\n}"), "{written}");
}
