//! The budget of memory for tiles of samples.

use std::{thread, time::Duration};

use spawnite_system::paging;

use crate::game::Game;

const DEFAULT_MEBIBYTES: usize = 256;
const TRIM_EVERY: Duration = Duration::from_millis(500);

#[global_allocator]
static ALLOCATOR: paging::Allocator = paging::Allocator;

pub fn keep_to_budget(game: &Game) {
    let asked = std::env::var("SPAWNITE_TILE_MIB").ok().and_then(|text| text.parse().ok());
    let budget = asked.unwrap_or(DEFAULT_MEBIBYTES).saturating_mul(1 << 20);
    let trim = || {
        loop {
            thread::sleep(TRIM_EVERY);
            paging::trim();
        }
    };
    let paged = tempfile::tempfile_in(game.state_folder()).and_then(|file| paging::page_to(file, budget));
    if let Err(error) = paged.and_then(|()| thread::Builder::new().name("trim".into()).spawn(trim)) {
        tracing::warn!("tiles cannot be paged out ({error}), so all edits stay in memory");
    }
}
