//! A file that an agent names, which must be inside the game.

use std::{
    fs,
    path::{Component, Path, PathBuf},
};

use spawnite_protocol::{Problem, wording::quoted};
use spawnite_system::paths;

use super::Call;
use crate::{failure::Outcome, requests::Report};

pub struct GameFile {
    pub game: PathBuf,
    /// From the game's folder, with symbolic links resolved.
    pub inside: PathBuf,
}

impl GameFile {
    pub fn named_in(call: &mut Call) -> Outcome<Self> {
        Self::new(call.daemon.game()?, &call.take::<String>("file")?.unwrap_or_default())
    }

    pub fn new(game: PathBuf, name: &str) -> Outcome<Self> {
        let file = Self { inside: resolve(&game, Path::new(name))?, game };
        // Its sidecar and its further pages are named after it, and any of them may be a link.
        let (path, stem) = (file.path(), file.inside.file_prefix().unwrap_or_default());
        for beside in
            path.parent().and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten().flatten()
        {
            if beside.file_name().as_encoded_bytes().starts_with(stem.as_encoded_bytes()) {
                resolve(&file.game, &beside.path())?;
            }
        }
        Ok(file)
    }

    pub fn path(&self) -> PathBuf {
        self.game.join(&self.inside)
    }

    /// With paths and switches as a tool takes them.
    pub fn with_mcp_wording(&self, outcome: Outcome<Report>) -> Outcome<Report> {
        let root = self.game.join("").display().to_string();
        let brief = |text: &str| text.replace(&root, "").replace("--force", "force");
        match outcome {
            Ok(report) => Ok(Report { text: brief(&report.text), json: brief(&report.json), ..report }),
            Err(mut failure) => {
                failure.problem["detail"] = brief(failure.detail()).into();
                Err(failure)
            }
        }
    }
}

/// Hidden names are refused too, which keeps a tool out of `.git` and `.spawnite`.
fn resolve(game: &Path, named: &Path) -> Result<PathBuf, Problem> {
    let whole = game.join(named);
    let there = whole.ancestors().find(|above| above.symlink_metadata().is_ok());
    let real = there.and_then(|there| {
        let (real, rest) = (there.canonicalize().ok()?, whole.strip_prefix(there).ok()?);
        Some(paths::plain(&real).components().chain(rest.components()).collect::<PathBuf>())
    });
    let is_plain = |step| matches!(step, Component::Normal(name) if !name.to_string_lossy().starts_with('.'));
    let inside = real.as_deref().and_then(|real| real.strip_prefix(game).ok());
    let inside = inside.filter(|path| path.file_name().is_some() && path.components().all(is_plain));
    inside.map(Path::to_owned).ok_or_else(|| {
        let named = quoted(&named.strip_prefix(game).unwrap_or(named).to_string_lossy());
        Problem::invalid(format!(
            "{named} is outside the game, or hidden: give a path from the game's folder, such as art/land.png"
        ))
    })
}
