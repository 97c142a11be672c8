//! The results, as Markdown.

use std::time::Duration;

/// One figure beside its baseline.
pub struct Row {
    work: String,
    figure: String,
    baseline: String,
    ratio: Ratio,
    /// The target, and whether it was met. A row without one is for information.
    target: Option<(String, Option<bool>)>,
}

#[derive(Clone, Copy)]
enum Ratio {
    Speed(f64),
    Cost(f64),
    None,
}

impl Row {
    /// Tells how many times as fast as the named baseline it is.
    pub fn speed(work: impl Into<String>, time: Duration, (name, baseline): (&str, Duration)) -> Self {
        Self {
            work: work.into(),
            figure: duration(time),
            baseline: format!("{name}: {}", duration(baseline)),
            ratio: Ratio::Speed(baseline.div_duration_f64(time)),
            target: None,
        }
    }

    /// Tells how many times the named baseline's time it takes.
    pub fn cost(work: impl Into<String>, time: Duration, baseline: (&str, Duration)) -> Self {
        Self { ratio: Ratio::Cost(time.div_duration_f64(baseline.1)), ..Self::speed(work, time, baseline) }
    }

    /// Mebibytes, where the system tells them, against the most allowed.
    pub fn memory(work: impl Into<String>, used: Option<f64>, most: f64) -> Self {
        Self {
            work: work.into(),
            figure: used.map_or(String::new(), |used| format!("{used:.0} MiB")),
            baseline: String::new(),
            ratio: Ratio::None,
            target: Some((format!("under {most} MiB"), used.map(|used| used < most))),
        }
    }

    /// Megabytes, against the most allowed.
    pub fn size(work: impl Into<String>, megabytes: f64, most: f64) -> Self {
        let target = Some((format!("under {most} MB"), Some(megabytes < most)));
        Self { figure: format!("{} MB", three_digits(megabytes)), target, ..Self::memory(work, None, most) }
    }

    /// The least speed or the most cost that will do.
    pub fn target(self, times: f64) -> Self {
        let target = match self.ratio {
            Ratio::Speed(speed) => (format!("{times}× or more"), Some(speed >= times)),
            Ratio::Cost(cost) => (format!("under {times}×"), Some(cost < times)),
            Ratio::None => return self,
        };
        Self { target: Some(target), ..self }
    }

    fn cells(&self) -> Vec<String> {
        let ratio = match self.ratio {
            Ratio::Speed(speed) => format!("{}× as fast", three_digits(speed)),
            Ratio::Cost(cost) => format!("{}× the time", three_digits(cost)),
            Ratio::None => String::new(),
        };
        let mut cells = vec![self.work.clone(), self.figure.clone(), self.baseline.clone(), ratio];
        if let Some((target, met)) = &self.target {
            let result = met.map_or("not measured", |met| if met { "met" } else { "**missed**" });
            cells.extend([target.clone(), result.into()]);
        }
        cells
    }
}

/// The rows with targets, then those without.
pub fn print(rows: &[Row]) -> String {
    const HEADINGS: [&str; 6] = ["Work", "spawnited", "Baseline", "Ratio", "Target", "Result"];
    let (judged, others): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row.target.is_some());
    let tables = [("", &HEADINGS[..], judged), ("\nFor information:\n", &HEADINGS[..4], others)];
    let tables = tables.into_iter().filter(|(.., rows)| !rows.is_empty());
    tables.map(|(title, headings, rows)| format!("{title}\n{}", aligned(headings, &rows))).collect()
}

fn aligned(headings: &[&str], rows: &[&Row]) -> String {
    let mut lines = vec![headings.iter().map(ToString::to_string).collect::<Vec<_>>()];
    lines.extend(rows.iter().map(|row| row.cells()));
    let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..headings.len()).map(width).collect();
    lines.insert(1, widths.iter().map(|&width| "-".repeat(width)).collect());
    let print = |line: &Vec<String>| {
        let cells = line.iter().zip(&widths).map(|(cell, &width)| format!("| {cell:width$} "));
        cells.collect::<String>() + "|\n"
    };
    lines.iter().map(print).collect()
}

fn duration(time: Duration) -> String {
    match time.as_secs_f64() * 1e6 {
        micros if micros < 1000.0 => format!("{} µs", three_digits(micros)),
        micros => format!("{} ms", three_digits(micros / 1000.0)),
    }
}

fn three_digits(value: f64) -> String {
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$}")
}
