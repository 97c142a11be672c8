//! A repository in a temporary folder, with a game in it.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
    sync::Arc,
};

use serde_json::{Value, json};
use spawnite_protocol::{Problem, edit::EditRequest};
use spawnite_terrain::{Engine, Library, MapFile, Point, RegionList, RegionSource, run};
use tempfile::TempDir;

pub const SPAWNITE: &str = env!("CARGO_BIN_EXE_spawnite");
pub const SPAWNITED: &str = env!("CARGO_BIN_EXE_spawnited");
pub const FIELD: &str = "src/maps/field.json";
pub const REGIONS: &str = "src/maps/field.regions";
pub const LOOK: &str = "src/maps/materials.json";

/// Commands run in the game, which is a subfolder with an awkward name. Stops any daemon when dropped.
pub struct Repository {
    home: TempDir,
    pub game: PathBuf,
}

impl Repository {
    /// A game that git knows nothing of.
    pub fn unborn() -> Self {
        let home = TempDir::new().unwrap();
        let game = home.path().join("repository/-my game's [folder]");
        fs::create_dir_all(&game).unwrap();
        let config = "[user]\nname = test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n";
        fs::write(home.path().join(".gitconfig"), config).unwrap();
        let repository = Self { home, game };
        repository.write(FIELD, "{\n    \"size\": 64\n}\n");
        repository
    }

    /// With a flat map, `field`, committed on `main`.
    pub fn without_driver() -> Self {
        let repository = Self::unborn();
        repository.git("init ..").exits(0);
        repository.commit();
        repository
    }

    pub fn new() -> Self {
        let repository = Self::without_driver();
        repository.spawnite("git install").exits(0);
        repository.commit();
        repository
    }

    /// `line` is split at spaces. No installed `spawnited` is on its PATH.
    pub fn command(&self, program: impl AsRef<Path>, line: &str) -> Command {
        let path = env::var_os("PATH").unwrap();
        let path = env::split_paths(&path).filter(|folder| !folder.join("spawnited").exists());
        let mut command = Command::new(program.as_ref());
        command.args(line.split_whitespace()).current_dir(&self.game).env_clear();
        command.env("PATH", env::join_paths(path).unwrap());
        command.envs(["HOME", "GIT_CEILING_DIRECTORIES"].map(|name| (name, self.home.path())));
        command.envs([("GIT_CONFIG_NOSYSTEM", "1"), ("GIT_EDITOR", "true"), ("SPAWNITE_PORT", "0")]);
        command
    }

    pub fn git(&self, line: &str) -> Ran {
        Ran::of(&mut self.command("git", line))
    }

    pub fn spawnite(&self, line: &str) -> Ran {
        Ran::of(&mut self.command(SPAWNITE, line))
    }

    pub fn commit(&self) {
        self.git("add --all").exits(0);
        self.git("commit --message work").exits(0);
    }

    /// Commits one piece of work on a new branch `side`, and the other on `main`, where it stays.
    pub fn diverge(&self, ours: impl FnOnce(), theirs: impl FnOnce()) {
        self.git("switch --create side").exits(0);
        theirs();
        self.commit();
        self.git("switch main").exits(0);
        ours();
        self.commit();
    }

    pub fn unmerged(&self) -> bool {
        !self.git("ls-files --unmerged").exits(0).stdout.is_empty()
    }

    pub fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        let path = self.game.join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.game.join(file)).unwrap()
    }

    pub fn json(&self, file: &str) -> Value {
        serde_json::from_str(&self.read(file)).unwrap()
    }

    pub fn field(&self) -> MapFile {
        let library =
            Library::default().with_shared_materials(fs::read(self.game.join(LOOK)).ok().as_deref()).unwrap();
        let file = MapFile::parse("field.json", self.read(FIELD).as_bytes(), &Arc::new(library), None);
        file.unwrap().with_regions(REGIONS, self, None).unwrap()
    }

    /// Writes `field` with any region files.
    pub fn store(&self, file: &MapFile) {
        let changes = RegionList::changes(self.field().regions(), file.regions());
        changes
            .written
            .iter()
            .for_each(|name| self.write(&format!("{REGIONS}/{name}"), file.region_file(name).unwrap()));
        changes.removed.iter().for_each(|name| fs::remove_file(self.game.join(REGIONS).join(name)).unwrap());
        self.write(FIELD, file.pieces().concat());
    }

    /// Writes `field` as the daemon would, so that no daemon runs while git does.
    pub fn edit(&self, edit: Value) {
        let (file, request) = (self.field(), EditRequest::read(edit.as_object().unwrap().clone()).unwrap());
        let outcome = run(file.map(), &request.edits, Engine::default()).unwrap();
        let file =
            file.rewritten(outcome.change.after(), file.revision().unwrap_or_default().next()).unwrap();
        self.store(&file);
    }

    /// Levels the three rows from z = 0, between two values of x.
    pub fn level(&self, from: i32, to: i32, level: i32) {
        self.edit(json!({"tool": "flatten", "rect": [[from, 0], [to, 2]], "level": level}));
    }

    pub fn fill(&self, x: i32, material: &str) {
        self.edit(json!({"tool": "fill", "rect": [[x, 0], [x + 1, 1]], "material": material}));
    }

    /// Metres at x = 0 to 5 along z = 0.
    pub fn profile(&self) -> [i32; 6] {
        let file = self.field();
        std::array::from_fn(|x| file.map().height(Point { column: 32 + x, row: 32 }).unwrap().0 / 1000)
    }
}

impl RegionSource for Repository {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Problem> {
        Ok(fs::read(self.game.join(REGIONS).join(name)).ok())
    }
}

impl Drop for Repository {
    fn drop(&mut self) {
        let _ = self.command(SPAWNITE, "stop --game .").output();
    }
}

#[derive(Debug)]
pub struct Ran {
    code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let (output, text) = (command.output().unwrap(), |bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{self:#?}");
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stdout.contains(text) || self.stderr.contains(text), "no {text:?} in {self:#?}");
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}
