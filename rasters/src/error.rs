//! The refusals that all formats share.

use std::fmt::Display;

use spawnite_protocol::{Code, Problem, RemedyAction, limits};

/// No codec that is checked against this packs bytes tighter, so a file that claims to has been cut short.
pub const TIGHTEST_PACKING: u64 = 4096;

/// Checks the size that a header claims for a file that is decoded whole, before any room is made for it.
pub fn check_whole(width: u64, height: u64, bits: u64, file_bytes: u64) -> Result<[usize; 2], Problem> {
    let (samples, most) = (width.saturating_mul(height), limits::IMPORT_SAMPLES as u64);
    if samples > most || samples.saturating_mul(bits) > most * 128 {
        return Err(too_large(width, height, most.isqrt(), "scale it down, or save it as a GeoTIFF"));
    }
    check_streamed(width, height, bits, file_bytes)
}

/// The same for a file that is read a row at a time, and so may be far larger.
pub fn check_streamed(width: u64, height: u64, bits: u64, file_bytes: u64) -> Result<[usize; 2], Problem> {
    let size = check_sides(width, height)?;
    if width * height * bits / 8 / TIGHTEST_PACKING <= file_bytes {
        return Ok(size);
    }
    let problem = damaged("whole", format!("it claims {width} × {height} samples in {file_bytes} bytes"));
    Err(if width * height > limits::IMPORT_SAMPLES as u64 { Problem::limit(problem.detail) } else { problem })
}

pub fn check_sides(width: u64, height: u64) -> Result<[usize; 2], Problem> {
    if width.max(height) > limits::SURVEY_SIDE as u64 {
        Err(too_large(width, height, limits::SURVEY_SIDE as u64, "cut out the part that you need"))
    } else if width.min(height) == 0 {
        Err(unreadable("it has no samples: give another file"))
    } else {
        Ok([width as usize, height as usize])
    }
}

fn too_large(width: u64, height: u64, side: u64, fix: &str) -> Problem {
    Problem::limit(format!("it is {width} × {height} samples, over the limit of {side} × {side}: {fix}"))
}

pub fn unreadable(detail: impl Into<String>) -> Problem {
    Problem::new(Code::UnreadableImage, detail)
}

pub fn damaged(expected: &str, cause: impl Display) -> Problem {
    let cause = cause.to_string();
    let cause = cause.trim().trim_end_matches('.');
    unreadable(format!("it is not {expected} ({cause}): it may be cut short, so download or save it again"))
}

pub fn read_failed(error: std::io::Error) -> Problem {
    damaged("readable to its end", error)
}

/// The file can be read in more than one way, and a parameter settles which.
pub fn ambiguous(cause: impl Into<String>, parameter: &str, advice: &str) -> Problem {
    Problem::invalid(cause).remedy_for(RemedyAction::SetParameter, parameter, advice)
}

/// An encoder refused samples that we made.
pub fn unwritten(cause: impl Display) -> Problem {
    Problem::new(Code::Internal, format!("the image could not be encoded ({cause}): please report this"))
}
