//! Small map files, and the forms that people save them in.

use proptest::{collection::vec, prelude::*};

use crate::jsonc::{is_filler, tokens};

pub const UNEDITED: &str = r#"{
    "seed": 7,
    "size": 8,
    "cell": 1,
    "hills": { "amplitude": 2, "wavelength": 100, "detail": 0.0 },
    "regions": {
        "пляж/浜~": { "center": [-0.0, 3], "radius": 2, "fade": 1 }
    },
    "paths": {},
    "props": {}
}
"#;

/// It has something under every kind of key.
pub const EDITED: &str = r##"{
    "seed": 7,
    "size": 8,
    "cell": 1,
    "hills": { "amplitude": 2, "wavelength": 100, "detail": 0.0 },
    "ground": {
        "base": "grass",
        "steepAbove": 40,
        "rules": [{ "above": 8, "overlay": "snow", "blend": 0.4 }]
    },
    "materials": { "grass": { "tint": "#7fae52", "tile": 2.5 } },
    "props": {
        "колодец 井戸": { "kind": "box", "position": [-0.0, 2.5], "yaw": 90 }
    },
    "music": { "track": "a \"calm\" // day", "id": 12345678901234567890 },
    "revision": 14,
    "terrain": {
        "size": 8,
        "cell": 1,
        "base": {
            "seed": 7,
            "hills": { "amplitude": 2, "wavelength": 100, "detail": 0.0 }
        },
        "palette": ["sand", "dirt"],
        "height": [
            ". . . . . . . . .",
            ". 0.25 0.5 0.25 . . . . .",
            ". -1.25 0 0.5 . . . . .",
            ". . . . . . . . .",
            ". . . . . . . . .",
            ". . . . . . . . .",
            ". . . . . . . . .",
            ". . . . . . . 0.001 .",
            ". . . . . . . . ."
        ],
        "paint": [
            "0 0 . . . . . .",
            "0 1 . . . . . .",
            ". . . . . . . .",
            ". . . . . . . .",
            ". . . . . . . .",
            ". . . . . . . .",
            ". . . . . . . .",
            ". . . . . . . ."
        ],
        "overlay": [
            ". 1 . . . . . .",
            ". . . . . . . .",
            ". . . . . . . .",
            ". . . . . . . .",
            ". . . . . . . .",
            ". . . . . . . .",
            ". . . . . . . .",
            ". . . . . . . ."
        ],
        "blend": [
            ". 0.3 . . . . . .",
            ". . . . . . . .",
            ". . . . . . . .",
            ". . . . . . . .",
            ". . . . . . . .",
            ". . . . . . . .",
            ". . . . . . . .",
            ". . . . . . . ."
        ],
        "scatter": {
            "tree": [
                ". . . . . . . .",
                ". . . . . . . .",
                ". . . . . . . .",
                ". . . . . . . .",
                ". . . . 1.5 2 . .",
                ". . . . 0 0.75 . .",
                ". . . . . . . .",
                ". . . . . . . ."
            ]
        },
        "erased": {
            "bush": [[-2.413725, 0.130154]]
        },
        "author": "level design"
    },
    "sea": -0.5
}
"##;

pub type Form = fn(&str) -> String;

/// Each changes how every line looks.
pub const LINE_FORMS: [(&str, Form); 6] = [
    ("clean", |text| text.into()),
    ("a byte-order mark", |text| format!("\u{feff}{text}")),
    ("CRLF", |text| text.replace('\n', "\r\n")),
    ("tabs", |text| text.replace("    ", "\t")),
    ("two spaces", |text| text.replace("    ", "  ")),
    ("no final newline", |text| text.trim_end().into()),
];

pub const OTHER_FORMS: [(&str, Form); 9] = [
    ("one long line", one_line),
    ("one spaced line", |text| one_line(text).replace(",\"", ", \"").replace("\":", "\": ")),
    ("exponents", |text| text.replace("100", "1e2").replace(": 8,", ": 0.8E+1,").replace(": 7,", ": 7e0,")),
    ("whole numbers with points", |text| {
        text.replace("100", "100.0").replace(": 7,", ": 7.0,").replace(": 14,", ": 14.0,")
    }),
    ("longer decimals", |text| text.replace(" 0.25 ", " 0.2500000 ").replace(" 0.001 ", " 1e-3 ")),
    ("extra spaces in rows", |text| text.replace("\". ", "\"  .   ").replace(" .\"", " \\t . \"")),
    ("runs", |text| text.replace(". . . . .", ".*5")),
    ("comments", |text| text.replace(",\n", ", // a \"note\", ]\n").replacen('{', "/* head */ {", 1)),
    ("trailing commas", |text| scatter(text, |_| "", |_| true)),
];

pub fn one_line(text: &str) -> String {
    tokens(text).into_iter().filter(|token| !is_filler(token)).collect()
}

/// Puts filler before tokens and commas before closing brackets, each chosen by the token's number.
/// That number stands in for a filler's `#`, so that no two comments are alike.
fn scatter(text: &str, filler: impl Fn(usize) -> &'static str, comma: impl Fn(usize) -> bool) -> String {
    let (tokens, mut out) = (tokens(text), String::new());
    for (index, &token) in tokens.iter().enumerate() {
        if is_filler(token) {
            out += token;
            continue;
        }
        out += &(filler(index).replace('#', &index.to_string()) + token);
        let closes =
            tokens[index + 1..].iter().find(|next| !is_filler(next)).is_some_and(|next| "]}".contains(next));
        if closes && !"[{,".contains(token) && comma(index) {
            out += &(filler(index + 1).replace('#', &format!("{index}b")) + ",");
        }
    }
    out
}

/// A text in two forms at once, often with comments, line ends and commas in awkward places.
pub fn any_form(texts: Vec<String>) -> impl Strategy<Value = String> {
    const FILLERS: [&str; 7] = ["/* #, */", " // # }\n", "\n", "  ", "/* #\n ] */ ", "\n// #\n", "/*#*/"];
    let forms =
        (0..LINE_FORMS.len(), 0..OTHER_FORMS.len() + 4, proptest::sample::select(vec![7, 12, 60, 250]));
    (0..texts.len(), forms, vec(any::<u8>(), 61), any::<bool>()).prop_map(
        move |(text, (line, other, rarity), dice, awkward)| {
            let mut text = OTHER_FORMS.get(other).map_or(texts[text].clone(), |(_, form)| form(&texts[text]));
            if awkward {
                let roll = |index: usize| usize::from(dice[index % dice.len()]);
                text = scatter(
                    &text,
                    |index| FILLERS.get(roll(index) % rarity).unwrap_or(&""),
                    |index| roll(index) % 2 == 0,
                );
            }
            LINE_FORMS[line].1(&text)
        },
    )
}
