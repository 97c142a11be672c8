//! ESRI's ASCII grid: a few keys with their numbers, then every height.

use spawnite_protocol::{Code, Problem, exchange::ImportFormat, text::Text, wording::quoted};

use super::{Decoded, METRES_IN_A_DEGREE, Samples, check_claim, damaged};

const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];
/// The format's own, where the header names none.
const NO_DATA: f64 = -9999.0;
/// The format has no units. No survey is finer than this in metres, so a smaller cell is in degrees.
const FINEST_METRES: f64 = 0.02;

fn words(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

fn key_of(word: &[u8]) -> Option<&'static str> {
    KEYS.into_iter().find(|key| key.as_bytes().eq_ignore_ascii_case(word))
}

pub(super) fn has_header(bytes: &[u8]) -> bool {
    let start = Text::decode(&bytes[..bytes.len().min(64)]).map(|text| text.content).unwrap_or_default();
    words(start.as_bytes()).next().and_then(key_of).is_some_and(|key| key.starts_with('n'))
}

pub(super) fn read(bytes: &[u8]) -> Result<Decoded, Problem> {
    let text = Text::decode(bytes).map_err(|error| damaged("an ESRI grid", error))?;
    let bytes = text.content.as_bytes();
    let number = |word: &[u8]| {
        str::from_utf8(word).ok().and_then(|text| text.parse::<f64>().ok()).ok_or_else(|| {
            let line = 1 + memchr::memchr_iter(b'\n', &bytes[..word.as_ptr().addr() - bytes.as_ptr().addr()])
                .count();
            let word = quoted(&String::from_utf8_lossy(&word[..word.len().min(40)]));
            let detail = format!(
                "line {line} has {word} for a number: write numbers with a decimal point, between spaces"
            );
            Problem::new(Code::UnreadableImage, detail)
        })
    };
    let (mut words, mut header) = (words(bytes).peekable(), Vec::new());
    while let Some(key) = words.peek().and_then(|word| key_of(word)).filter(|_| header.len() < KEYS.len()) {
        header.push((key, words.nth(1).map(number).transpose()?));
    }
    let value = |key| header.iter().find(|(held, _)| *held == key)?.1;
    let side = |key| {
        let side = value(key).filter(|side| side.fract() == 0.0 && *side >= 0.0);
        side.map(|side| side as u64)
            .ok_or_else(|| damaged("an ESRI grid", format!("its header gives no whole {key}")))
    };
    let (width, height) = check_claim(side("ncols")?, side("nrows")?, 32, bytes)?;
    let no_data = value("nodata_value").unwrap_or(NO_DATA) as f32;
    let height_of =
        |word| number(word).map(|metres| if metres as f32 == no_data { f32::NAN } else { metres as f32 });
    let metres = words.by_ref().take(width * height).map(height_of).collect::<Result<Vec<f32>, _>>()?;
    let found = metres.len() + words.count();
    if found != width * height {
        return Err(damaged(
            "a whole ESRI grid",
            format!("it has {found} heights, and its header says {width} × {height}"),
        ));
    }
    let spacing = value("cellsize")
        .or(value("dy"))
        .map(|cell| if cell < FINEST_METRES { cell * METRES_IN_A_DEGREE } else { cell });
    Ok(Decoded { spacing, ..Decoded::new(ImportFormat::Asc, (width, height), 32, Samples::Metres(metres)) })
}
