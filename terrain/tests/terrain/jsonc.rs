//! A second, simple reader of JSON with comments, which shares nothing with the one under test.

use serde_json::Value;

/// Strings, comments, runs of white space, punctuation and words. Joined, they are the text again.
pub fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let until = |stops: &dyn Fn(char) -> bool| text.find(stops).unwrap_or(text.len());
        let length = match first {
            '"' => {
                let mut escaped = false;
                let closes = |byte: u8| {
                    !std::mem::replace(&mut escaped, false)
                        && (byte == b'"' || {
                            escaped = byte == b'\\';
                            false
                        })
                };
                text.bytes().skip(1).position(closes).unwrap() + 2
            }
            '/' if text.starts_with("//") => until(&|it| it == '\r' || it == '\n'),
            '/' => text.find("*/").unwrap() + 2,
            '{' | '}' | '[' | ']' | ',' | ':' | '\u{feff}' => first.len_utf8(),
            _ if first.is_whitespace() => until(&|it| !it.is_whitespace()),
            _ => until(&|it| it.is_whitespace() || ",]}/".contains(it)),
        };
        tokens.push(&text[..length]);
        text = &text[length..];
    }
    tokens
}

pub fn is_filler(token: &str) -> bool {
    token.starts_with(['/', '\u{feff}']) || token.trim().is_empty()
}

/// A file's values less its revision, each spelt one way.
pub fn values(text: &str) -> Value {
    let tokens: Vec<&str> = tokens(text).into_iter().filter(|token| !is_filler(token)).collect();
    let trails = |index: usize| tokens[index] == "," && matches!(tokens[index + 1], "]" | "}");
    let strict: String =
        (0..tokens.len()).filter(|&index| !trails(index)).map(|index| tokens[index]).collect();
    let mut json: Value = serde_json::from_str(&strict).unwrap();
    json.as_object_mut().unwrap().shift_remove("revision");
    respelt(json)
}

/// Numbers as f64, and grid rows with a value to a sample.
pub fn respelt(json: Value) -> Value {
    let item = |item: Value| {
        item.as_str().and_then(samples).map_or_else(|| respelt(item), |row| row.join(" ").into())
    };
    match json {
        Value::Number(number) => (number.as_f64().unwrap() + 0.0).into(),
        Value::Array(items) => items.into_iter().map(item).collect(),
        Value::Object(object) => object.into_iter().map(|(key, value)| (key, respelt(value))).collect(),
        other => other,
    }
}

/// None for text that is no row.
pub fn samples(row: &str) -> Option<Vec<String>> {
    let mut samples = Vec::new();
    for word in row.split_whitespace() {
        match word.strip_prefix(".*") {
            Some(run) => samples.extend(vec![".".to_owned(); run.parse().ok()?]),
            None if word == "." => samples.push(word.into()),
            None => samples.push((word.parse::<f64>().ok()? + 0.0).to_string()),
        }
    }
    Some(samples)
}
