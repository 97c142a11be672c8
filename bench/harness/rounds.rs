//! Sides take turns, so that whatever else the machine is doing falls on all of them alike.

use std::time::{Duration, Instant};

use super::Result;

/// Does its work once, and says how long the part that counts took.
pub type Contender<'a> = Box<dyn FnMut() -> Result<Duration> + 'a>;

/// A side whose whole work counts.
pub fn timed<'a, T>(mut work: impl FnMut() -> Result<T> + 'a) -> Contender<'a> {
    Box::new(move || {
        let started = Instant::now();
        work()?;
        Ok(started.elapsed())
    })
}

/// One side's times, fastest first.
pub struct Times(Vec<Duration>);

impl Times {
    /// For pure arithmetic, which noise can only slow.
    pub fn fastest(&self) -> Duration {
        self.0[0]
    }

    pub fn median(&self) -> Duration {
        self.0[self.0.len() / 2]
    }
}

#[derive(Clone, Copy)]
pub struct Rounds {
    /// Rounds that count. One more comes first, to warm every side up.
    pub count: usize,
    /// Runs in a row in each side's turn.
    pub runs: usize,
}

impl Rounds {
    pub fn runs_in_all(self) -> usize {
        (self.count + 1) * self.runs
    }

    pub fn interleave(self, mut sides: Vec<Contender>) -> Result<Vec<Times>> {
        let mut times = vec![Vec::new(); sides.len()];
        for _ in 0..=self.count {
            for (side, times) in sides.iter_mut().zip(&mut times) {
                for _ in 0..self.runs {
                    times.push(side()?);
                }
            }
        }
        let warm_and_sorted = |mut times: Vec<Duration>| {
            times.drain(..self.runs);
            times.sort();
            Times(times)
        };
        Ok(times.into_iter().map(warm_and_sorted).collect())
    }
}
