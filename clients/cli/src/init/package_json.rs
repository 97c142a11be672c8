//! A game's package.json, changed with its layout kept.

use std::path::{Path, PathBuf};

use jsonc_parser::cst::CstRootNode;
use serde_json::{Map, Value};
use spawnite_protocol::text::Text;

use crate::{
    failure::{Failure, Outcome},
    local_file::{read_if_there, replace},
};

const SECTIONS: [&str; 2] = ["dependencies", "devDependencies"];

pub struct PackageJson {
    path: PathBuf,
    mark: Vec<u8>,
    /// As the file was read.
    fields: Map<String, Value>,
    tree: CstRootNode,
    changed: bool,
}

impl PackageJson {
    pub fn read(game: &Path) -> Outcome<Self> {
        let path = game.join("package.json");
        let bytes = read_if_there(&path)?.ok_or_else(|| {
            Failure::file(format!(
                "{} has no project.godot and no package.json: run this in a Godot project, or in a Vite one, which `npm create vite` makes",
                game.display()
            ))
        })?;
        let broken =
            |cause: String| Failure::file(format!("{} is broken ({cause}): mend it first", path.display()));
        let Text { content, mark } = Text::decode(&bytes).map_err(|error| broken(error.to_string()))?;
        // npm takes only strict JSON, so that is what is checked.
        let fields: Map<String, Value> =
            serde_json::from_str(&content).map_err(|error| broken(error.to_string()))?;
        let tree =
            CstRootNode::parse(&content, &Default::default()).map_err(|error| broken(error.to_string()))?;
        match SECTIONS.iter().find(|section| fields.get(**section).is_some_and(|it| !it.is_object())) {
            Some(section) => Err(broken(format!("its {section} is not an object"))),
            None => Ok(Self { path, mark: mark.into(), fields, tree, changed: false }),
        }
    }

    pub fn is_module(&self) -> bool {
        self.fields.get("type").is_some_and(|it| it == "module")
    }

    pub fn version_of(&self, package: &str) -> Option<&str> {
        SECTIONS.iter().find_map(|section| self.fields.get(*section)?.get(package)?.as_str())
    }

    /// A package that is listed already stays in its section. A new one goes where npm would put it.
    pub fn set(&mut self, section: &str, package: &str, version: &str) {
        let root = self.tree.object_value_or_set();
        if let Some(listed) = SECTIONS.iter().find_map(|section| root.object_value(section)?.get(package)) {
            listed.set_value(version.into());
        } else {
            let section = root.object_value_or_set(section);
            let names = section.properties().into_iter().filter_map(|listed| listed.decoded_name());
            section.insert(names.take_while(|name| name.as_str() < package).count(), package, version.into());
        }
        self.changed = true;
    }

    pub fn save(&self) -> Outcome<()> {
        if !self.changed {
            return Ok(());
        }
        replace(&self.path, &[&self.mark, self.tree.to_string().as_bytes()].concat())
    }
}
