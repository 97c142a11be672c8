use serde_json::{Value, json};
use spawnite_protocol::{
    Code, Problem, Revision, Spot, StrokePoint,
    edit::{Brush, Direction, EditRequest, Figure, Shape, Tool, place_fields, tools},
};

use crate::support::*;

fn dab() -> Value {
    json!({"tool": "sculpt", "at": [0, 0]})
}

fn dab_with(more: Value) -> Result<EditRequest, Problem> {
    read(with(dab(), more))
}

fn smooth(place: Value) -> Result<EditRequest, Problem> {
    read(with(json!({"tool": "smooth"}), place))
}

#[test]
fn what_is_left_out_or_null_takes_its_default() {
    let request =
        read(json!({"tool": "flatten", "at": [12, -40], "rect": null, "level": null, "dryRun": null}))
            .unwrap();
    let (edit, place) = (&request.edits[0], request.edits[0].place.as_ref().unwrap());
    assert_eq!(place.brush, Brush { radius: 5.0, strength: 1.0, falloff: 0.5, shape: Shape::Circle });
    assert_eq!(place.figure, Figure::Line(vec![StrokePoint { spot: Spot::new(12.0, -40.0), pressure: 1.0 }]));
    assert!(
        matches!(&edit.tool, Tool::Flatten(tool) if tool.level.is_none() && tool.direction == Direction::Both)
    );
    assert_eq!((place.invert, request.options), (false, Default::default()));
}

#[test]
fn each_default_in_the_schema_is_the_one_that_is_used() {
    let mut stated = 0;
    for name in ["sculpt", "smooth", "flatten"] {
        let (tool, edit) =
            (tools().iter().find(|tool| tool.name == name).unwrap(), with(dab(), json!({"tool": name})));
        for field in tool.fields.iter().chain(place_fields()) {
            let Some(default) = field.schema.get("default") else { continue };
            assert_eq!(
                read(with(edit.clone(), json!({&field.name: default}))).unwrap(),
                read(edit.clone()).unwrap()
            );
            stated += 1;
        }
    }
    assert!(stated >= 16);
}

#[test]
fn options_stand_beside_an_edit_or_a_batch() {
    for request in [dab(), json!({"edits": [dab(), dab()]})] {
        let options =
            read(with(request, json!({"revision": 14, "actor": "地図", "dryRun": true}))).unwrap().options;
        assert_eq!(
            (options.revision, options.actor.as_deref(), options.dry_run),
            (Some(Revision(14)), Some("地図"), true)
        );
    }
}

#[test]
fn a_whole_number_may_be_written_with_a_point() {
    assert_eq!(dab_with(json!({"revision": 14.0})).unwrap().options.revision, Some(Revision(14)));
}

#[test]
fn a_misspelt_field_never_runs_with_the_default() {
    check_invalid(dab_with(json!({"radious": 6})), "field \"radious\": did you mean \"radius\"?");
    check_invalid(dab_with(json!({"dry_run": true})), "did you mean \"dryRun\"?");
    check_invalid(dab_with(json!({"Strength": 1})), "did you mean \"strength\"?");
    check_invalid(
        dab_with(json!({"level": 2})),
        "unknown sculpt field \"level\": the choices are height, lower",
    );
    check_invalid(read(json!({"tool": "resample", "at": [0, 0]})), "unknown resample field \"at\"");
}

#[test]
fn a_misspelt_tool_or_choice_gets_the_nearest() {
    check_invalid(dab_with(json!({"tool": "scuplt"})), "unknown tool \"scuplt\": did you mean \"sculpt\"?");
    check_invalid(read(json!({"tool": "keep_heights"})), "did you mean \"keep-heights\"?");
    check_invalid(dab_with(json!({"tool": "bulldoze"})), "the choices are sculpt, smooth");
    check_invalid(dab_with(json!({"shape": "sqaure"})), "unknown shape \"sqaure\": did you mean \"square\"?");
    check_invalid(
        dab_with(json!({"tool": "flatten", "direction": "up"})),
        "the choices are both, raise and lower",
    );
    check_invalid(
        dab_with(json!({"shape": "a`b`c"})),
        "unknown shape \"a`b`c\": the choices are circle and square",
    );
    for tool in [json!(null), json!(3)] {
        check_invalid(dab_with(json!({"tool": tool})), "set \"tool\" to sculpt");
    }
}

#[test]
fn a_wrong_type_is_told_in_the_words_of_json() {
    let cases = [
        (json!({"radius": "6"}), "radius must be a number, not the text \"6\""),
        (json!({"radius": "6 \"m\""}), r#"radius must be a number, not the text "6 \"m\"""#),
        (json!({"radius": "6, expected 7"}), "radius must be a number, not the text \"6, expected 7\""),
        (json!({"radius": [6]}), "radius must be a number, not a list"),
        (json!({"lower": 1}), "lower must be true or false, not 1"),
        (json!({"at": "0,0"}), "at must be a list, not the text \"0,0\""),
        (json!({"at": {"x": 0, "z": 0}}), "at must be a list such as [x, z], or a name, not an object"),
        (json!({"at": [0, null]}), "at[1] must be a number, not null"),
        (json!({"at": [1]}), "at must be two or three numbers"),
        (json!({"at": [1, 0, 40]}), "at has a pressure of 40"),
        (json!({"at": null, "along": [1, 2]}), "along[0] must be a list such as [x, z], or a name, not 1"),
        (json!({"shape": 4}), "shape must be text in double quotes, not 4"),
        (json!({"revision": -1}), "revision must be a whole number from 0 up, not -1"),
        (json!({"revision": 1.5}), "revision must be a whole number from 0 up, not 1.5"),
        (json!({"actor": 7}), "actor must be text in double quotes, not 7"),
    ];
    for (fields, sentence) in cases {
        check_invalid(dab_with(fields), sentence);
    }
}

#[test]
fn a_users_text_is_cut_short_and_kept_on_one_line() {
    let text = "é\n".repeat(5000);
    for fields in [json!({&text: 1}), json!({"tool": text}), json!({"shape": text}), json!({"radius": text})]
    {
        let detail = dab_with(fields).unwrap_err().detail;
        assert!(detail.len() < 1000 && !detail.contains('\n'), "{detail}");
    }
}

#[test]
fn the_brush_keeps_to_its_ranges() {
    check_invalid(dab_with(json!({"strength": 0})), "strength is 0: give a number above 0 and up to 1");
    check_invalid(dab_with(json!({"strength": 50})), "strength is 50");
    check_invalid(dab_with(json!({"falloff": -0.1})), "falloff is -0.1: give a number from 0 to 1");
    check_invalid(dab_with(json!({"radius": 0})), "radius is 0: give a distance above 0");
    check_invalid(smooth(json!({"all": true, "reach": -1})), "reach is -1");
    check_invalid(smooth(json!({"rect": [[0, 0], [1, 1]], "fade": -1})), "fade is -1");
}

#[test]
fn a_value_just_out_of_range_is_not_shown_rounded_into_it() {
    check_invalid(dab_with(json!({"strength": 1.0001})), "strength is 1.0001");
    check_invalid(dab_with(json!({"falloff": -0.0001})), "falloff is -0.0001");
    check_invalid(dab_with(json!({"at": [0, 0, 1.0001]})), "pressure of 1.0001");
}

#[test]
fn an_edit_has_exactly_one_place() {
    check_invalid(smooth(json!({})), "give one of at, along, rect, polygon, region or all");
    check_invalid(smooth(json!({"all": false})), "has no place");
    check_invalid(dab_with(json!({"all": true})), "at and all: keep one");
    check_invalid(smooth(json!({"along": []})), "at least 1");
    check_invalid(smooth(json!({"rect": [[0, 0]]})), "two opposite corners");
    check_invalid(smooth(json!({"polygon": [[0, 0], [1, 1]]})), "at least 3");
    check_invalid(dab_with(json!({"fade": 2})), "fade goes with rect or polygon");
}

#[test]
fn sculpting_an_area_needs_a_height() {
    check_invalid(dab_with(json!({"at": null, "region": "beach"})), "needs height");
    check_invalid(dab_with(json!({"invert": true})), "needs height");
}

#[test]
fn each_limit_admits_its_own_value_and_refuses_the_next() {
    type Request = fn(usize) -> Value;
    let limits: [(usize, Request); 4] = [
        (10_000, |depth| json!({"tool": "flatten", "all": true, "level": -(depth as f64)})),
        (10_000, |points| json!({"tool": "smooth", "along": vec![[0, 0]; points]})),
        (10_000, |points| json!({"tool": "smooth", "polygon": vec![[0, 0]; points]})),
        (1000, |edits| json!({"edits": vec![dab(); edits]})),
    ];
    for (most, request) in limits {
        read(request(most)).unwrap();
        check(read(request(most + 1)), Code::Limit, &most.to_string());
    }
    check(dab_with(json!({"height": 1e300})), Code::Limit, "±10000 m");
}

#[test]
fn a_batch_names_the_edit_at_fault() {
    let batch = |second| read(json!({"edits": [dab(), second]}));
    check_invalid(batch(with(dab(), json!({"radious": 1}))), "edits[1]: unknown sculpt field \"radious\"");
    check_invalid(
        batch(with(dab(), json!({"revision": 1}))),
        "edits[1]: revision belongs to the whole batch",
    );
    check_invalid(batch(json!({"edits": [dab()]})), "edits[1]: ");
    check_invalid(batch(json!(5)), "edits[1]: an edit must be an object");
    check_invalid(read(json!({"edits": []})), "at least one edit");
    check_invalid(read(json!({"edits": [dab()], "radius": 3})), "\"radius\" cannot stand beside edits");
}

#[test]
fn an_actor_is_a_short_name_on_one_line() {
    dab_with(json!({"actor": "é".repeat(100)})).unwrap();
    for actor in [" ".into(), "a\nb".into(), "é".repeat(101)] {
        check_invalid(dab_with(json!({"actor": actor})), "1 to 100 characters");
    }
}
