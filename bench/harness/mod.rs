//! What rows are measured with: maps, the daemon, Node, the clock and the table.

pub mod coast;
pub mod daemon;
pub mod machine;
pub mod maps;
pub mod node;
pub mod rounds;
pub mod socket;
pub mod subscriber;
pub mod table;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A folder on the disk that the build is on, since the system's own may be in memory.
pub fn scratch_folder() -> Result<tempfile::TempDir> {
    std::fs::create_dir_all(env!("CARGO_TARGET_TMPDIR"))?;
    Ok(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?)
}
