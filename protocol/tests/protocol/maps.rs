use serde_json::{Value, json};
use spawnite_protocol::{Problem, json::parse_object, maps::NewMap};

use crate::support::*;

fn new_map(fields: Value) -> Result<NewMap, Problem> {
    NewMap::read(parse_object(with(json!({"name": "isle"}), fields).to_string().as_bytes())?)
}

#[test]
fn a_new_map_is_a_copy_or_fresh_ground_and_never_both() {
    assert_eq!(new_map(json!({"from": "meadow", "size": null})).unwrap().from.as_deref(), Some("meadow"));
    assert_eq!(new_map(json!({"size": 64, "seed": -3.0})).unwrap().seed, Some(-3));
    check_invalid(new_map(json!({"from": "meadow", "size": 64})), "give from or size, not both");
    check_invalid(new_map(json!({"name": null})), "\"name\" is missing");
}

#[test]
fn a_new_maps_fields_are_checked_at_any_depth() {
    check_invalid(new_map(json!({"szie": 64})), "unknown field \"szie\": did you mean \"size\"?");
    check_invalid(
        new_map(json!({"hills": {"amplitde": 4}})),
        "hills field \"amplitde\": did you mean \"amplitude\"?",
    );
    check_invalid(new_map(json!({"hills": {"detail": 2}})), "hills.detail is 2: give a number from 0 to 1");
    check_invalid(new_map(json!({"hills": 4})), "hills must be an object, not 4");
    check_invalid(new_map(json!({"hills": [4, 40]})), "hills must be an object, not a list");
}
