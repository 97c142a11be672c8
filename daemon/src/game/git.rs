//! What the daemon needs to know of the game's repository, read from its files since that is asked
//! before every edit.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use parking_lot::Mutex;
use spawnite_system::paths;

/// What HEAD names in a repository that keeps its refs in a reftable.
const REFTABLE_HEAD: &str = ".invalid";

/// The git branch that work belongs to. None outside a repository.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Branch(pub Option<String>);

impl Branch {
    /// Work from before `git init` belongs to every branch, and with no repository all work is at home.
    pub fn admits(&self, other: &Self) -> bool {
        self.0.is_none() || other.0.is_none() || self == other
    }

    pub fn name(&self) -> &str {
        self.0.as_deref().unwrap_or("none")
    }
}

pub struct Repository {
    pub(super) git_folder: PathBuf,
    work_tree: PathBuf,
}

impl Repository {
    pub fn around(game: &Path) -> Option<Self> {
        let dot_git = game.ancestors().map(|folder| folder.join(".git")).find(|path| path.exists())?;
        // In a worktree or a submodule it is a file that names the folder.
        let named = fs::read_to_string(&dot_git)
            .ok()
            .and_then(|text| Some(dot_git.parent()?.join(text.strip_prefix("gitdir:")?.trim())));
        Some(Self { work_tree: dot_git.parent()?.into(), git_folder: named.unwrap_or(dot_git) })
    }

    /// Where a game may keep files that no git command removes.
    pub fn private_folder(&self, game: &Path) -> Option<PathBuf> {
        let folder = self.git_folder.join("spawnite").join(game.strip_prefix(&self.work_tree).ok()?);
        self.git_folder.join("HEAD").exists().then_some(folder)
    }

    /// A detached HEAD counts as one branch, named HEAD.
    pub fn branch(&self) -> Branch {
        let Ok(head) = fs::read_to_string(self.git_folder.join("HEAD")) else { return Branch(None) };
        Branch(Some(match head.trim_end().strip_prefix("ref: refs/heads/") {
            Some(REFTABLE_HEAD) => self.branch_in_reftable(),
            name => name.unwrap_or("HEAD").into(),
        }))
    }

    /// Only git reads a reftable. It is asked again whenever the list of tables changes.
    fn branch_in_reftable(&self) -> String {
        static KNOWN: Mutex<Option<(String, String)>> = Mutex::new(None);
        let tables = fs::read_to_string(self.git_folder.join("reftable/tables.list")).unwrap_or_default();
        let mut known = KNOWN.lock();
        if let Some((_, name)) = known.as_ref().filter(|(listed, _)| *listed == tables) {
            return name.clone();
        }
        let mut git = Command::new("git");
        git.arg("--git-dir").arg(paths::plain(&self.git_folder)).args(["symbolic-ref", "--quiet", "HEAD"]);
        let Ok(output) = git.output() else { return "HEAD".into() };
        let head = String::from_utf8_lossy(&output.stdout);
        let name = head.trim_end().strip_prefix("refs/heads/").unwrap_or("HEAD");
        known.insert((tables, name.into())).1.clone()
    }
}
