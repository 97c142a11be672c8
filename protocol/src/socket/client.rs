use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};

use super::GroundChannel;
use crate::{
    Problem, Revision, Spot, StrokePoint,
    edit::{EditRequest, read_name},
    fields::schema_of,
    json::{self, Object},
    presence::Cursor,
    wording::{quoted, unknown},
};

/// How a connection starts.
#[derive(Clone, Debug, Default, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct SocketOptions {
    /// Resume after this revision, with the missed deltas instead of a snapshot where they are still kept.
    #[serde(default, deserialize_with = "json::from_text")]
    #[param(value_type = Option<u64>)]
    pub since: Option<Revision>,
    /// The epoch of the snapshot that `since` counts from.
    pub epoch: Option<String>,
    /// `none` leaves the grids out of snapshots and deltas.
    #[param(inline)]
    pub grids: Option<Grids>,
    /// Who this socket's edits are by, unless an edit says. `ws` if left out.
    pub actor: Option<String>,
    /// Lay this draft over the socket's ground, and put its edits and strokes there unless they name another.
    pub draft: Option<String>,
    /// Send `presence` frames. A socket that shares its cursor gets them too.
    #[serde(default, deserialize_with = "json::from_text")]
    pub presence: Option<bool>,
    /// This is an editor: send it `requests` and `play` frames.
    #[serde(default, deserialize_with = "json::from_text")]
    pub editor: Option<bool>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Grids {
    #[default]
    All,
    None,
}

/// What a client asks for.
#[derive(Clone, Debug, ToSchema)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum ClientMessage {
    /// Commits an edit or a batch, as `POST /maps/{map}/terrain` does.
    Edit { edit: EditRequest },
    /// Starts a stroke from an edit whose place is `at` or `along`. Only this socket's ground shows it.
    StrokeBegin { edit: EditRequest },
    /// Draws the stroke on through these points.
    StrokeMove { points: Vec<StrokePoint> },
    /// Goes on with another tool or brush, from this edit's own place. It is all committed as one, under the
    /// options of stroke-begin.
    StrokeSwitch { edit: EditRequest },
    /// Commits the stroke. If that is refused, the stroke stays open, to be ended again or cancelled.
    StrokeEnd,
    /// Drops the stroke.
    StrokeCancel,
    /// Shows an edit or a batch on this socket's ground alone, in place of the last, and answers as a dry run does.
    /// With no edit, shows none. The socket's next edit or stroke ends it too.
    Preview {
        #[schema(nullable = false)]
        edit: Option<EditRequest>,
    },
    /// Says which ground to keep this client supplied with, in place of any earlier wish.
    Ground { views: Vec<GroundView> },
    /// Shows the others where this client points.
    Cursor(Cursor),
}

/// A text frame from a client.
#[derive(ToSchema)]
pub struct ClientFrame {
    /// Any number, to match the reply to this frame.
    #[schema(rename = "ref", nullable = false)]
    pub reference: Option<u64>,
    #[serde(flatten)]
    pub message: ClientMessage,
}

/// Part of the ground at one level of detail.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct GroundView {
    /// Level n keeps every 2ⁿth point, and the last.
    #[schema(maximum = 16)]
    pub level: u8,
    /// Two opposite corners in metres. Left out, the whole map.
    #[schema(min_items = 2, max_items = 2, nullable = false)]
    pub rect: Option<[Spot; 2]>,
    /// What to send of it. Left out, the heights alone.
    #[schema(nullable = false)]
    pub channels: Option<Vec<GroundChannel>>,
}

impl ClientFrame {
    /// Reads a frame. A refusal comes with the frame's `ref`, where that much could be read.
    #[expect(clippy::result_large_err, reason = "a frame is larger still")]
    pub fn read(text: &str) -> Result<Self, (Option<u64>, Problem)> {
        let mut frame = json::parse_object(text.as_bytes()).map_err(|problem| (None, problem))?;
        let reference = match frame.shift_remove("ref") {
            None | Some(Value::Null) => None,
            Some(value) => {
                Some(value.as_u64().ok_or((None, Problem::invalid("ref must be a whole number from 0 up")))?)
            }
        };
        ClientMessage::read(frame)
            .map(|message| Self { reference, message })
            .map_err(|problem| (reference, problem))
    }
}

impl ClientMessage {
    fn read(mut frame: Object) -> Result<Self, Problem> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct WithEdit {
            edit: Object,
        }
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct WithPoints {
            points: Vec<StrokePoint>,
        }
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct WithViews {
            views: Vec<GroundView>,
        }
        const TYPES: [&str; 9] = [
            "edit",
            "stroke-begin",
            "stroke-move",
            "stroke-switch",
            "stroke-end",
            "stroke-cancel",
            "preview",
            "ground",
            "cursor",
        ];

        let kind = frame.shift_remove("type").unwrap_or_default();
        let kind = kind.as_str().unwrap_or_default();
        let stray = frame.keys().next().map(|key| quoted(key));
        let rest = Value::Object(frame);
        let edit = || EditRequest::read(json::read::<WithEdit>(&rest)?.edit);
        match (kind, stray) {
            ("edit", _) => Ok(Self::Edit { edit: edit()? }),
            ("stroke-begin", _) => Ok(Self::StrokeBegin { edit: edit()? }),
            ("stroke-move", _) => Ok(Self::StrokeMove { points: json::read::<WithPoints>(&rest)?.points }),
            ("stroke-switch", _) => Ok(Self::StrokeSwitch { edit: edit()? }),
            ("stroke-end", None) => Ok(Self::StrokeEnd),
            ("stroke-cancel", None) => Ok(Self::StrokeCancel),
            ("stroke-end" | "stroke-cancel", Some(key)) => {
                Err(Problem::invalid(format!("{kind} takes no field {key}: leave it out")))
            }
            ("preview", None) => Ok(Self::Preview { edit: None }),
            ("preview", _) => Ok(Self::Preview { edit: Some(edit()?) }),
            ("ground", _) => Ok(Self::Ground { views: json::read::<WithViews>(&rest)?.views }),
            ("cursor", _) => {
                static SCHEMA: LazyLock<Object> = LazyLock::new(schema_of::<Cursor>);
                let cursor: Cursor = json::read_strictly(&rest, &SCHEMA)?;
                Ok(Self::Cursor(Cursor {
                    tool: cursor.tool.map(|tool| read_name("tool", tool)).transpose()?,
                    ..cursor
                }))
            }
            _ => Err(Problem::invalid(unknown("frame type", kind, &TYPES))),
        }
    }
}
