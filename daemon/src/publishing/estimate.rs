//! What a build would take, judged from a few of its parts.

use std::time::Instant;

use spawnite_terrain::reads::BuildPlan;

/// To write a file and sync it.
const SECONDS_A_FILE: f64 = 0.002;

#[derive(Default)]
pub struct Estimate {
    pub files: f64,
    pub bytes: f64,
    pub seconds: f64,
}

impl Estimate {
    pub fn add(&mut self, plan: &BuildPlan) {
        // The map's index.
        self.files += 1.0;
        // What is worked out once for a map, such as its erosion, must not count for every part.
        let started = Instant::now();
        plan.prepare();
        self.seconds += started.elapsed().as_secs_f64();
        for sample in plan.samples() {
            let started = Instant::now();
            let lengths = sample.lengths();
            let seconds = started.elapsed().as_secs_f64() + SECONDS_A_FILE * lengths.len() as f64;
            self.files += sample.weight * lengths.len() as f64;
            self.bytes += sample.weight * lengths.iter().sum::<usize>() as f64;
            self.seconds += sample.weight * seconds;
        }
    }

    /// `about 660 files and 24 MiB, in roughly 9 seconds`
    pub fn text(&self) -> String {
        let size = match self.bytes / 1024.0 {
            kibibytes if kibibytes < 10_000.0 => format!("{} KiB", kibibytes.ceil()),
            kibibytes => format!("{:.0} MiB", kibibytes / 1024.0),
        };
        let time = match self.seconds {
            seconds if seconds < 1.5 => "a second".into(),
            seconds if seconds < 100.0 => format!("{seconds:.0} seconds"),
            seconds => format!("{:.0} minutes", seconds / 60.0),
        };
        format!("about {:.0} files and {size}, in roughly {time}", self.files)
    }
}
