//! Pictures of a map.

use serde_json::Value;
use spawnite_protocol::{
    fields::Field,
    json::Object,
    pictures::{Picture, PictureAnswer, PictureRequest},
};

use super::{Report, map_path};
use crate::{
    daemon::{Connection, Reply},
    failure::Outcome,
};

/// What [`render`] takes.
pub fn fields() -> Vec<Field> {
    PictureRequest::fields().to_vec()
}

/// The report's text is the picture's caption.
pub fn render(daemon: &Connection, map: &str, request: Object) -> Outcome<Report> {
    let Reply::<PictureAnswer> { value: answer, json } = daemon.post(&map_path(map, "/render"), request)?;
    let report = Report { notices: answer.source.warnings, ..Report::new(String::new(), json) };
    Ok(showing(report, answer.picture, ""))
}

/// Moves a picture out of a report's JSON, where it lies at `pointer`, and ends the text with its caption.
pub(super) fn showing(report: Report, picture: Picture, pointer: &str) -> Report {
    let mut json: Value = serde_json::from_str(&report.json).unwrap_or_default();
    json.pointer_mut(pointer).and_then(|picture| picture.as_object_mut()?.shift_remove("png"));
    let text = format!("{}\n{}", report.text, picture.caption).trim_start().to_owned();
    Report { text, json: json.to_string(), picture: Some(picture.png), ..report }
}
