use spawnite_protocol::{Problem, wording::quoted};

/// Refuses a path that could lead out of the game's public folder. A first slash is that folder,
/// as it is in the game's own URLs.
pub fn check_public_path(path: &str) -> Result<(), Problem> {
    let mut steps = path.strip_prefix('/').unwrap_or(path).split('/');
    let is_escaped_dot_or_slash =
        |step: &str| ["%2e", "%2f", "%5c"].iter().any(|escape| step.to_ascii_lowercase().contains(escape));
    let strays = |step: &str| {
        matches!(step, "" | "..")
            || step.contains(['\\', ':'])
            || step.contains(char::is_control)
            || is_escaped_dot_or_slash(step)
    };
    if steps.any(strays) {
        let detail = format!(
            "{} is not a path inside the game's public folder: write one as \"textures/lava.png\"",
            quoted(path)
        );
        return Err(Problem::invalid(detail));
    }
    Ok(())
}
