//! A refusal's or a warning's way out, as a command.

use spawnite_protocol::{Remedy, RemedyAction};

/// None where the refusal's own words are enough.
pub fn command(Remedy { action, name, .. }: &Remedy) -> Option<String> {
    let name = shell_word(name.as_deref().unwrap_or_default());
    let command = match action {
        RemedyAction::UnlockLayer => format!("map layer unlock {name}"),
        RemedyAction::ShowLayer => format!("map layer show {name}"),
        RemedyAction::AddLayer => format!("map layer add {name}"),
        RemedyAction::RemoveMaterial => "map material NAME --remove --replace-with OTHER".into(),
        RemedyAction::Resample => "map terrain resample".into(),
        RemedyAction::SettleBase => {
            "map terrain keep-heights`, or `spawnite map terrain move-with-ground".into()
        }
        RemedyAction::SetSea => "map terrain sea --level METRES".into(),
        RemedyAction::ResetGround => "map terrain reset --at X,Z --radius METRES".into(),
        RemedyAction::ReadHistory => "map history".into(),
        RemedyAction::ListScatter => "map scatter".into(),
        RemedyAction::Build => "build".into(),
        RemedyAction::AddMap => "add map island --from meadow".into(),
        RemedyAction::CopyMap => format!("add map NAME --from {name}"),
        RemedyAction::RestoreMap => format!("add map {name} --from {name}"),
        RemedyAction::SetParameter | RemedyAction::Other => return None,
    };
    Some(format!("`spawnite {command}`"))
}

/// A name is the user's text, and the command may be pasted into a shell.
fn shell_word(name: &str) -> String {
    let name: String = name.chars().filter(|letter| !letter.is_control()).collect();
    match name.chars().all(|letter| letter.is_alphanumeric() || "-_.".contains(letter)) {
        true => name,
        false => format!("'{}'", name.replace('\'', r"'\''")),
    }
}
