//! The daemon's refusals name a request's fields. On the command line, those are flags.

use clap::Command;

/// Fields that are also plain words, as in "the draft is kept".
const PLAIN: [&str; 7] = ["branch", "draft", "force", "game", "remove", "revision", "revisions"];
/// After these, a plain word is the field.
const FIELD_VERBS: [&str; 5] = ["add", "give", "leave", "with", "without"];

/// A sentence with a command's flags in place of their fields. What is in quotes is left alone.
pub fn respell(sentence: &str, command: &Command) -> String {
    let flag_of =
        |field: &str| command.get_arguments().find(|arg| *arg.get_id() == super::id(field))?.get_long();
    let (mut respelt, mut is_quoted, mut is_led) = (Vec::new(), false, false);
    for piece in sentence.split(' ') {
        let word = piece.trim_end_matches([',', ':', '.']);
        let is_field =
            word.contains(|letter: char| letter.is_ascii_uppercase()) || (is_led && PLAIN.contains(&word));
        let flag = flag_of(word).filter(|_| is_field && !is_quoted);
        respelt
            .push(flag.map_or_else(|| piece.to_owned(), |flag| format!("--{flag}{}", &piece[word.len()..])));
        is_led =
            FIELD_VERBS.contains(&piece) || (is_led && (flag.is_some() || matches!(piece, "and" | "or")));
        is_quoted ^= piece.matches('"').count() % 2 == 1;
    }
    respelt.join(" ")
}
