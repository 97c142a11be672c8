//! The names of props, layers, materials and the like.

use spawnite_protocol::{Problem, wording::quoted};

/// Refuses a name that could not be shown in a list or typed in a command.
pub fn check_name(of: &str, name: &str) -> Result<(), Problem> {
    const LONGEST: usize = 100;
    if name.trim().is_empty() || name.chars().count() > LONGEST || name.contains(char::is_control) {
        return Err(Problem::invalid(format!(
            "{} cannot name {of}: give 1 to {LONGEST} characters on one line",
            quoted(name)
        )));
    }
    Ok(())
}

/// A name without its number.
pub fn stem(name: &str) -> &str {
    name.rsplit_once('-').filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(name, |(stem, _)| stem)
}

/// The name itself, or else the first of `name-2`, `name-3` and on that is not taken.
pub fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    // Cut short, so that the number does not take it past the limit on names.
    let stem: String = stem(name).chars().take(90).collect();
    let numbered = (2_usize..).map(|number| format!("{stem}-{number}"));
    std::iter::once(name.to_owned()).chain(numbered).find(|free| !is_taken(free)).unwrap_or_default()
}
