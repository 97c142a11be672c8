//! The pieces that messages are made of, so that every part of the product words them alike.

use serde::Serialize;

/// A number to three decimals at most, with no trailing zeros and never `-0`.
pub fn number(value: f64) -> String {
    if value.abs() >= 1e15 || (value != 0.0 && value.abs() < 1e-9) {
        return format!("{value:e}");
    }
    let rounded = (value * 1000.0).round() / 1000.0;
    (rounded + 0.0).to_string()
}

/// A number that the user gave, to nine decimals, so that 1.0001 is not refused as "1".
pub fn given(value: f64) -> String {
    let rounded = (value * 1e9).round() / 1e9;
    if value.abs() < 1e6 && rounded != 0.0 { rounded.to_string() } else { number(value) }
}

/// `1 point`, `109 points`.
pub fn count(amount: usize, noun: &str) -> String {
    format!("{amount} {noun}{}", if amount == 1 { "" } else { "s" })
}

/// A user's text in quotes, cut short so that it cannot swamp the sentence.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut shown: String = text.chars().take(LONGEST).collect();
    if shown.len() < text.len() {
        shown.push('…');
    }
    escaped(&serde_json::Value::from(shown).to_string())
}

/// A user's text with its control characters written as JSON escapes, so that it stays one line of plain text.
pub fn escaped(text: &str) -> String {
    escaped_except(text, &[])
}

/// Lines of text, or JSON, that a terminal shows as they are and takes no command from.
pub fn printable(text: &str) -> String {
    escaped_except(&text.replace("\r\n", "\n"), &['\n', '\t'])
}

fn escaped_except(text: &str, kept: &[char]) -> String {
    // These break a line, or reverse the text that follows.
    let is_layout = |it| matches!(it, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            _ if kept.contains(&character) || !(character.is_control() || is_layout(character)) => {
                shown.push(character)
            }
            '\n' => shown += "\\n",
            '\t' => shown += "\\t",
            _ => shown += &format!("\\u{:04x}", u32::from(character)),
        }
    }
    shown
}

/// `a, b and c`, cut short after a few dozen.
pub fn list<T: AsRef<str>>(items: &[T], last_joiner: &str) -> String {
    const MOST: usize = 30;
    let mut shown: Vec<String> = items.iter().take(MOST).map(|item| escaped(item.as_ref())).collect();
    if items.len() > MOST {
        shown.push(format!("{} more", items.len() - MOST));
    }
    match shown.pop() {
        Some(last) if !shown.is_empty() => format!("{} {last_joiner} {last}", shown.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// The choice that `word` is most likely a misspelling of.
pub fn near_miss<'a, T: AsRef<str>>(word: &str, choices: &'a [T]) -> Option<&'a str> {
    let fold = |text: &str| text.to_lowercase().replace(['-', '_', ' '], "");
    let folded = fold(word);
    let length = folded.chars().count();
    let allowed = if length <= 5 { 1 } else { 2 };
    choices
        .iter()
        .map(|choice| (choice.as_ref(), fold(choice.as_ref())))
        .filter(|(_, other)| other.chars().count().abs_diff(length) <= allowed)
        .map(|(choice, other)| (strsim::osa_distance(&folded, &other), choice))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, choice)| choice)
}

/// `unknown tool "scuplt": did you mean "sculpt"? The choices are …`
pub fn unknown<T: AsRef<str>>(noun: &str, word: &str, choices: &[T]) -> String {
    let start = format!("unknown {noun} {}", quoted(word));
    let all = list(choices, "and");
    match (near_miss(word, choices), choices.len()) {
        (_, 0) => format!("{start}: there are none"),
        (Some(meant), 1) => format!("{start}: did you mean {}?", quoted(meant)),
        (Some(meant), _) => format!("{start}: did you mean {}? The choices are {all}", quoted(meant)),
        (None, 1) => format!("{start}: the only choice is {all}"),
        (None, _) => format!("{start}: the choices are {all}"),
    }
}

/// The name that a unit variant has in JSON.
pub fn name_of(variant: &impl Serialize) -> String {
    match serde_json::to_value(variant) {
        Ok(serde_json::Value::String(name)) => name,
        _ => String::new(),
    }
}

/// Two sentences, of which the first may end in a question mark already.
pub fn then(first: &str, second: &str) -> String {
    format!("{first}{} {second}", if first.ends_with('?') { "" } else { "." })
}
