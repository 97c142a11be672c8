//! A game's project.godot, changed with all else in it kept.

use std::ops::Range;

const SECTION: &str = "[editor_plugins]";
/// What Godot 4 writes as `config_version`.
const GODOT_4: u32 = 5;

/// A section's heading, or a key and its value, which may run over several lines.
#[derive(Default)]
struct Statement {
    /// Without its comments and the space between its words.
    text: String,
    /// Just past its first opening bracket.
    opening: Option<usize>,
    /// Its strings, with their quotes.
    strings: Vec<Range<usize>>,
    /// The end of its last line, before the line break.
    end: usize,
}

/// The text with a plugin among those enabled, or None if it is there already. An error follows the file's name.
pub fn with_plugin(text: &str, plugin: &str) -> Result<Option<String>, String> {
    let all = statements(text).ok_or("is broken (a string or a bracket is not closed): mend it first")?;
    let version = all.iter().find_map(|it| it.text.strip_prefix("config_version=")?.parse::<u32>().ok());
    if version.is_some_and(|version| version < GODOT_4) {
        return Err("is of Godot 3, and the add-on needs Godot 4: convert the project first".into());
    }
    // Where either is given twice, the last counts.
    let (mut is_within, mut heading, mut enabled) = (false, None, None);
    for statement in &all {
        if statement.text.starts_with('[') {
            is_within = statement.text == SECTION;
            heading = Some(statement).filter(|_| is_within).or(heading);
        } else if is_within && statement.text.starts_with("enabled=") {
            enabled = Some(statement);
        }
    }
    let (quoted, line_end) = (format!("\"{plugin}\""), if text.contains("\r\n") { "\r\n" } else { "\n" });
    let entry = format!("{line_end}{line_end}enabled=PackedStringArray({quoted})");
    let (at, added) = match (enabled, heading) {
        (Some(list), _) if list.strings.iter().any(|it| text[it.clone()] == quoted) => return Ok(None),
        (Some(list), _) => {
            let opening = list.opening.ok_or("is broken (its enabled plugins are no list): mend it first")?;
            list.strings.last().map_or((opening, quoted.clone()), |last| (last.end, format!(", {quoted}")))
        }
        (None, Some(heading)) => (heading.end, entry),
        (None, None) => {
            let gap =
                line_end.repeat(if text.is_empty() { 0 } else { 2 - usize::from(text.ends_with('\n')) });
            (text.len(), format!("{gap}{SECTION}{entry}{line_end}"))
        }
    };
    Ok(Some([&text[..at], &added, &text[at..]].concat()))
}

/// None if the text ends inside a string or a bracket.
fn statements(text: &str) -> Option<Vec<Statement>> {
    let (mut all, mut current, mut depth) = (Vec::new(), Statement::default(), 0_usize);
    let mut letters = text.char_indices().chain([(text.len(), '\n')]).peekable();
    while let Some((at, letter)) = letters.next() {
        match letter {
            ';' => while letters.next_if(|&(_, it)| it != '\n').is_some() {},
            '\n' if depth == 0 && !current.text.is_empty() && !current.text.ends_with('=') => {
                current.end = at - usize::from(text[..at].ends_with('\r'));
                all.push(std::mem::take(&mut current));
            }
            '"' => loop {
                match letters.next()? {
                    (_, '\\') => _ = letters.next(),
                    (last, '"') => {
                        current.strings.push(at..last + 1);
                        current.text.push_str(&text[at..=last]);
                        break;
                    }
                    _ => {}
                }
            },
            _ if letter.is_whitespace() => {}
            _ => {
                current.text.push(letter);
                if "([{".contains(letter) {
                    (depth, current.opening) = (depth + 1, current.opening.or(Some(at + 1)));
                } else if ")]}".contains(letter) {
                    depth = depth.saturating_sub(1);
                }
            }
        }
    }
    current.text.is_empty().then_some(all)
}
