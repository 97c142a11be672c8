//! `map material`: the material tool, with the name up front.

use clap::Command;

use super::terrain;
use crate::flags;

pub const TOOL: &str = "material";

pub fn command() -> Command {
    terrain::command_of(TOOL)
        .mut_arg(flags::id("name"), |name| name.long(None).required_unless_present(flags::id("textureSet")))
}
