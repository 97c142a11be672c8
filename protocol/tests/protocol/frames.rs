use serde_json::{Value, json};
use spawnite_protocol::{
    Problem, Revision, Spot,
    socket::{ClientFrame, ClientMessage, GridPatch, GroundChannel, GroundHeader, PatchOp, ServerFrame},
};

use crate::support::*;

fn message(frame: Value) -> Result<ClientMessage, Problem> {
    ClientFrame::read(&frame.to_string()).map(|frame| frame.message).map_err(|(_, problem)| problem)
}

#[test]
fn each_kind_of_client_frame_is_read() {
    let sent = json!({"tool": "smooth", "at": [1, 2]});
    let expected = read(sent.clone()).unwrap();
    let read = |frame| message(frame).unwrap();
    assert!(
        matches!(read(json!({"type": "edit", "edit": sent})), ClientMessage::Edit { edit } if edit == expected)
    );
    assert!(
        matches!(read(json!({"type": "stroke-begin", "edit": sent})), ClientMessage::StrokeBegin { edit } if edit == expected)
    );
    assert!(matches!(read(json!({"type": "stroke-end"})), ClientMessage::StrokeEnd));
    assert!(matches!(read(json!({"type": "stroke-cancel"})), ClientMessage::StrokeCancel));

    let ClientMessage::StrokeMove { points } =
        read(json!({"type": "stroke-move", "points": [[1, 2], [3, 4, 0.5]]}))
    else {
        panic!()
    };
    assert_eq!(
        points.iter().map(|point| (point.spot.x, point.pressure)).collect::<Vec<_>>(),
        [(1.0, 1.0), (3.0, 0.5)]
    );
    let ClientMessage::Ground { views, .. } =
        read(json!({"type": "ground", "views": [{"level": 2, "rect": [[0, 1], [2, 3]]}]}))
    else {
        panic!()
    };
    assert_eq!((views[0].level, views[0].rect), (2, Some([Spot::new(0.0, 1.0), Spot::new(2.0, 3.0)])));
}

#[test]
fn a_refusal_carries_the_frames_ref_where_that_could_be_read() {
    let reference =
        |text| ClientFrame::read(text).map(|frame| frame.reference).map_err(|(reference, _)| reference);
    assert_eq!(reference(r#"{"type": "stroke-end", "ref": 7}"#), Ok(Some(7)));
    assert_eq!(reference(r#"{"type": "nonsense", "ref": 7}"#), Err(Some(7)));
    assert_eq!(reference(r#"{"type": "stroke-end", "ref": "7"}"#), Err(None));
    assert_eq!(reference(r#"{"ref": 7"#), Err(None));
}

#[test]
fn a_bad_frame_gets_the_same_kind_of_sentence_as_a_bad_request() {
    let view = |view| json!({"type": "ground", "views": [view]});
    let cases = [
        (json!({"type": "stroke_end"}), "did you mean \"stroke-end\"?"),
        (json!({}), "the choices are edit, stroke-begin"),
        (json!({"type": "edit"}), "\"edit\" is missing"),
        (
            json!({"type": "edit", "edit": {"tool": "sculpt", "at": [0, 0], "radious": 1}}),
            "did you mean \"radius\"?",
        ),
        (json!({"type": "stroke-move", "ponits": []}), "did you mean \"points\"?"),
        (json!({"type": "stroke-move", "points": [[0, 0, 2]]}), "points[0] has a pressure of 2"),
        (json!({"type": "stroke-end", "points": []}), "takes no field \"points\""),
        (view(json!({"level": -1})), "views[0].level must be a whole number"),
        (view(json!({"level": 300})), "views[0].level must be a whole number from 0 to 255, not 300"),
        (view(json!({"level": 0, "rect": [[0, 0]]})), "views[0].rect has the wrong number of items"),
    ];
    for (frame, sentence) in cases {
        check_invalid(message(frame), sentence);
    }
}

#[test]
fn a_delta_is_sent_with_the_documented_names_and_more_only_when_there_is_more() {
    let delta = |more| ServerFrame::Delta {
        revision: Revision(15),
        actor: "cli".into(),
        summary: "raised".into(),
        ops: vec![
            PatchOp::Add { path: "/sea".into(), value: json!(1) },
            PatchOp::Remove { path: "/rim".into() },
        ],
        patches: vec![GridPatch {
            grid: "/terrain/height".into(),
            row: 8,
            column: 5,
            rows: vec![". 1".into()],
        }],
        more,
    };
    let expected = json!({
        "type": "delta", "revision": 15, "actor": "cli", "summary": "raised",
        "ops": [{"op": "add", "path": "/sea", "value": 1}, {"op": "remove", "path": "/rim"}],
        "patches": [{"grid": "/terrain/height", "row": 8, "column": 5, "rows": [". 1"]}],
    });
    assert_eq!(json!(delta(false)), expected);
    assert_eq!(json!(delta(true)), with(expected, json!({"more": true})));
}

#[test]
fn a_ground_header_is_twelve_little_endian_bytes() {
    let header = GroundHeader {
        channel: GroundChannel::Heights,
        level: 3,
        column: 0x0102,
        row: 8192,
        width: 64,
        height: 1,
    };
    assert_eq!(header.to_bytes(), [1, 3, 0, 0, 2, 1, 0, 32, 64, 0, 1, 0]);
}
