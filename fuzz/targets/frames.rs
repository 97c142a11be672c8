#![no_main]

use spawnite_protocol::socket::{ClientFrame, ClientMessage};
use spawnite_terrain::{Drag, Engine, reads::GroundFeed, run};

// Each line is a frame, and goes as far into the tools as a socket would take it.
libfuzzer_sys::fuzz_target!(|text: &str| {
    let file = spawnite_fuzz::load(br#"{"size": 16, "sea": 0, "hills": {"amplitude": 6}}"#).unwrap();
    let (map, mut stroke) = (file.map(), None);
    for frame in text.lines().filter_map(|line| ClientFrame::read(line).ok()) {
        match (frame.message, &mut stroke) {
            (ClientMessage::Edit { edit }, _) => drop(run(map, &edit.edits, Engine::default())),
            (ClientMessage::StrokeBegin { mut edit }, _) => {
                stroke = Drag::begin(map, edit.edits.remove(0), Engine::default()).ok()
            }
            (ClientMessage::StrokeMove { points }, Some(stroke)) => drop(stroke.extend(&points)),
            (ClientMessage::StrokeSwitch { mut edit }, Some(stroke)) => {
                drop(stroke.switch(edit.edits.remove(0)))
            }
            (ClientMessage::StrokeEnd, Some(stroke)) => drop(stroke.finish()),
            (ClientMessage::Ground { views }, _) => {
                let mut feed = GroundFeed::default();
                drop(feed.watch(views, Some(map.grid_spec())).map(|()| feed.catch_up(map)));
            }
            _ => {}
        }
    }
});
