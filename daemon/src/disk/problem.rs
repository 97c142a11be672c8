use spawnite_protocol::{Code, Problem};
use spawnite_system::held;

use super::WriteError;

/// The refusal for a write of `path` that did not happen.
pub fn write_problem(path: &str, error: WriteError) -> Problem {
    match error {
        WriteError::Overtaken => Problem::new(
            Code::Busy,
            format!("another program keeps changing {path}: try again once it has finished"),
        ),
        WriteError::Failed(error) => {
            tracing::error!("{path} could not be written: {error}");
            let fix = match held::is_held(&error) {
                true => "close the program that has it open, or make it writable, and try again",
                false => "check the disk's free space and the folder's permissions, and try again",
            };
            Problem::new(
                Code::WriteFailed,
                format!("{path} could not be written ({error}), and is as it was: {fix}"),
            )
        }
    }
}
