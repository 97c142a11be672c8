//! What `start` tells its user.

use std::{io::Write, thread, time::Duration};

use spawnite_protocol::{VERSION, discovery::Address};

use crate::game::Game;

pub fn greet(game: &Game, url: &str, how_to_stop: &str) {
    // Only a name that needs no quoting goes into a line that is meant to be pasted into a shell.
    let is_plain =
        |name: &&str| name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter));
    let names = game.map_names();
    let map = names.iter().map(AsRef::as_ref).find(is_plain).unwrap_or("meadow");
    let _ = writeln!(
        std::io::stdout(),
        "spawnited {VERSION} is serving {}\n\n  \
         Editor  {url}\n  \
         API     {url}/docs\n  \
         Try     curl {url}/maps/{map}/terrain -d '{{\"tool\":\"sculpt\",\"at\":[0,0],\"radius\":6,\"height\":2}}'\n  \
         Stop    {how_to_stop}\n",
        game.root().display()
    );
}

pub fn open_editor(url: &str) {
    if let Err(error) = open::that_detached(url) {
        let _ = writeln!(std::io::stderr(), "No browser could be opened ({error}): open {url} yourself.");
    }
}

/// Says where the game's daemon is, and opens its editor if that was asked for.
pub fn already_running(game: &Game, open: bool) -> String {
    // It may be only just starting.
    let mut looks =
        (0..100).map(|_| Address::read(game.root()).ok_or_else(|| thread::sleep(Duration::from_millis(20))));
    match looks.find_map(Result::ok) {
        Some(Address { url, pid, .. }) => {
            if open {
                open_editor(&url);
            }
            format!(
                "this game's daemon is already running at {url} (pid {pid}): use it, or run `spawnited stop` first"
            )
        }
        None => {
            "another daemon holds this game, and has not said where it listens: wait for it to start or stop"
                .into()
        }
    }
}
