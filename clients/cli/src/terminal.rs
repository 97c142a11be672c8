//! All that the commands print. `println!` is never used, because it panics on a closed pipe. Names and
//! messages come from other people's files, so control characters are escaped on the way out.

use std::{
    io::{self, ErrorKind, IsTerminal, Write},
    process::ExitCode,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle};
use spawnite_protocol::wording::printable;

use crate::{failure::Outcome, requests::Report};

/// Work that ends sooner than this shows no spinner.
const SPINNER_DELAY: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(80);

/// Prints how a command ended: 0 if it did its work, 1 for a refusal or a failed check, 2 for bad usage.
pub fn conclude(outcome: Outcome<Report>, as_json: bool) -> ExitCode {
    let (printed, code) = match outcome {
        Ok(report) if as_json => (print(&report.json), u8::from(!report.ok)),
        Ok(report) => {
            let printed = print(&report.text);
            report.warnings.iter().for_each(|warning| note(&format!("warning: {warning}")));
            (printed, u8::from(!report.ok))
        }
        Err(failure) => {
            let code = if failure.is_usage { 2 } else { 1 };
            if !as_json {
                note(&format!("error: {}", failure.detail()));
                return code.into();
            }
            (print(&failure.problem.to_string()), code)
        }
    };
    match printed {
        // A reader that has seen enough, as `head` has, is no fault.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            note(&format!("error: the command ran, but its answer could not be printed ({error})"));
            ExitCode::FAILURE
        }
        _ => code.into(),
    }
}

fn print(text: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{}", printable(text.trim_end()))
}

pub fn note(text: &str) {
    // With stderr gone, there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{}", printable(text));
}

pub fn is_watched() -> bool {
    io::stderr().is_terminal()
}

/// Does the work, under a spinner if it takes long and a person is watching.
pub fn with_spinner<T>(doing: &str, work: impl FnOnce() -> T) -> T {
    with_progress(doing, || None, work)
}

/// The same, with a bar in the spinner's place once `done` gives a share from 0 to 1.
pub fn with_progress<T>(doing: &str, done: impl Fn() -> Option<f32> + Send, work: impl FnOnce() -> T) -> T {
    if !is_watched() {
        return work();
    }
    thread::scope(|scope| {
        let (_working, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            let style =
                |it| ProgressStyle::with_template(it).unwrap_or_else(|_| ProgressStyle::default_spinner());
            let spinner = ProgressBar::new(100)
                .with_style(style("{spinner} {msg} {elapsed}"))
                .with_message(doing.to_owned());
            let mut pause = SPINNER_DELAY;
            while ended.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                if let Some(done) = done() {
                    spinner.set_style(style("{msg} {bar:30} {percent}% {elapsed}, Ctrl+C cancels"));
                    spinner.set_position((done * 100.0) as u64);
                }
                spinner.tick();
                pause = TICK;
            }
            spinner.finish_and_clear();
        });
        work()
    })
}
