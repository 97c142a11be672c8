//! The parameters of the tools for materials, scatter, the sea, props and fields.

use serde_json::json;
use spawnite_protocol::{Code, edit::Tool, map_file::Family};

use crate::support::*;

#[test]
fn a_tool_takes_exactly_one_of_its_actions() {
    for (request, text) in [
        (json!({"tool": "paint", "all": true}), "paint needs material or clear"),
        (json!({"tool": "paint", "all": true, "material": "ice", "clear": true}), "keep one"),
        (json!({"tool": "fill", "all": true, "material": "ice", "level": 0}), "keep one"),
        (json!({"tool": "scatter", "all": true}), "multiplier, erase or clear"),
        (json!({"tool": "scatter", "all": true, "multiplier": 0, "erase": true}), "keep one"),
        (json!({"tool": "sea"}), "level or clear"),
        (json!({"tool": "place"}), "give props"),
    ] {
        check_invalid(read(request), text);
    }
}

#[test]
fn a_family_is_one_or_a_list_or_left_out_for_all() {
    let scatter = |family| read(json!({"tool": "scatter", "all": true, "erase": true, "family": family}));
    let families = |family| match &scatter(family).unwrap().edits[0].tool {
        Tool::Scatter(tool) => tool.families(),
        other => panic!("{other:?}"),
    };
    assert_eq!(families(json!("rock")), [Family::Rock]);
    assert_eq!(families(json!(["tuft", "tree", "tuft"])), [Family::Tree, Family::Tuft]);
    assert_eq!(families(json!(null)), Family::ALL);
    check(
        scatter(json!("trees")),
        Code::UnknownFamily,
        "did you mean \"tree\"? The choices are tree, bush, rock and tuft",
    );
    check_invalid(scatter(json!([])), "or a list of them");
    check_invalid(read(json!({"tool": "make-editable", "family": "tuft", "spot": [0, 0]})), "painted only");
}

#[test]
fn a_misspelt_or_out_of_range_value_is_refused_at_any_depth() {
    let masked = |mask| json!({"tool": "smooth", "all": true, "where": mask});
    for (request, text) in [
        (masked(json!({"steeperthan": 30})), "did you mean \"steeperThan\""),
        (masked(json!({"noise": {"scale": 1, "abvoe": 0}})), "did you mean \"above\""),
        (masked(json!({"steeperThan": 91})), "where.steeperThan is 91"),
        (masked(json!([1, 2])), "where"),
        (json!({"tool": "material", "name": "ice", "cover": {"color": "#fff"}}), "did you mean \"colour\""),
        (json!({"tool": "scatter", "all": true, "multiplier": 2.1}), "from 0 to 2"),
        (json!({"tool": "fields", "set": {}, "onBaseMove": "keep-height"}), "did you mean \"keep-heights\""),
        (json!({"tool": "sea", "level": 1, "radius": 3}), "\"radius\""),
    ] {
        check_invalid(read(request), text);
    }
    check(read(json!({"tool": "sea", "level": -10_001})), Code::Limit, "10000");
}

#[test]
fn the_material_tool_refuses_actions_that_cannot_go_together() {
    for (more, text) in [
        (json!({}), "changes nothing"),
        (json!({"name": null, "wet": true}), "names no material"),
        (json!({"remove": true, "wet": true}), "another edit"),
        (json!({"replaceWith": "mud"}), "add remove"),
        (json!({"duplicate": true, "from": "mud"}), "leave from"),
        (json!({"textureSet": "flat"}), "add game"),
    ] {
        check_invalid(read(with(json!({"tool": "material", "name": "ice"}), more)), text);
    }
}

#[test]
fn heights_and_what_is_expected_of_them_are_one_rectangle() {
    let set = |more| read(with(json!({"tool": "set-heights", "origin": [0, 0], "heights": [[1, 2]]}), more));
    check_invalid(set(json!({"heights": [[]]})), "heights is empty");
    check_invalid(set(json!({"heights": [[1, 2], [3]]})), "heights[1] has 1");
    check_invalid(set(json!({"expected": [[1]]})), "expected[0] has 1");
    check_invalid(set(json!({"expected": []})), "expected has 0 rows");
    check(set(json!({"heights": [[10_001]]})), Code::Limit, "10000");
}
