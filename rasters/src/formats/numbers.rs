//! Numbers in text files, with a decimal point or a decimal comma.

use spawnite_protocol::{Problem, exchange::DecimalMark, wording::quoted};

use crate::error::{ambiguous, unreadable};

/// How programs spell a sample with no data.
const VOIDS: [&str; 9] = ["null", "nan", "-nan", "na", "n/a", "none", "nodata", "*", "-1.#ind"];

/// Reads one file's numbers, and notes what they show about its commas.
#[derive(Clone)]
pub struct Numbers {
    /// Given, or shown by a number that can be read in only one way.
    mark: Option<DecimalMark>,
    is_given: bool,
    /// The first number such as `1,234`, with its line.
    doubtful: Option<(usize, String)>,
}

impl Numbers {
    pub fn new(given: Option<DecimalMark>) -> Self {
        Self { mark: given, is_given: given.is_some(), doubtful: None }
    }

    /// NaN for a void.
    pub fn parse(&mut self, word: &[u8], line: usize) -> Result<f64, Problem> {
        let text = str::from_utf8(word).unwrap_or_default();
        let number = if !text.contains(',') {
            text.parse()
                .ok()
                .or_else(|| VOIDS.iter().any(|void| void.eq_ignore_ascii_case(text)).then_some(f64::NAN))
        } else if self.is_given && self.mark == Some(DecimalMark::Point) {
            is_grouped(text).then(|| text.replace(',', "").parse().ok()).flatten()
        } else {
            let number = text.replace(',', ".").parse().ok();
            if !is_grouped(text) {
                self.mark = Some(DecimalMark::Comma);
            } else if self.doubtful.is_none() {
                self.doubtful = Some((line, text.into()));
            }
            if number.is_none() && is_grouped(text) {
                return Err(doubt(line, text));
            }
            number
        };
        number.ok_or_else(|| {
            let word = quoted(&String::from_utf8_lossy(&word[..word.len().min(40)]));
            unreadable(format!("line {line} has {word} for a number: write only numbers there"))
        })
    }

    /// Refuses a file whose commas may be between thousands.
    pub fn finish(&self) -> Result<(), Problem> {
        match &self.doubtful {
            Some((line, word)) if self.mark.is_none() => Err(doubt(*line, word)),
            _ => Ok(()),
        }
    }
}

fn doubt(line: usize, word: &str) -> Problem {
    let cause =
        format!("line {line} has {}, whose comma could be a decimal mark or between thousands", quoted(word));
    ambiguous(cause, "decimal", "give decimal as comma or point")
}

/// Whether it has the form of `1,234` or `12,345,678.9`.
fn is_grouped(text: &str) -> bool {
    let whole = text.trim_start_matches('-').split('.').next().unwrap_or_default();
    let mut groups = whole.split(',');
    let first = groups.next().unwrap_or_default();
    (1..=3).contains(&first.len()) && !first.starts_with('0') && groups.all(|group| group.len() == 3)
}
