use serde_json::json;
use spawnite_protocol::map_file::Family;
use spawnite_terrain::Map;

use crate::support::*;

#[test]
fn nothing_grows_back_inside_a_prop_until_that_is_moved_away() {
    let wood = map_of(json!({"size": 64, "scatter": densities(1.0)}));
    let [made, built_over, erased] = [0, 10, 20].map(|index| standing(&wood, &[Family::Tree])[index].spot);
    let erase = |at| json!({"tool": "scatter", "at": at, "radius": 0.01, "family": "tree", "erase": true});
    let hut = json!({"tool": "place", "props": [{"kind": "box", "scale": 2, "at": [built_over.x, built_over.z + 0.5]}]});
    let edits = json!([{"tool": "make-editable", "family": "tree", "spot": made}, erase(built_over), hut, erase(erased)]);
    let map = edit(&wood, json!({"edits": edits}));
    let stand = |map: &Map| {
        let trees = standing(map, &[Family::Tree]);
        [made, built_over, erased].map(|spot| trees.iter().any(|tree| tree.spot == spot))
    };
    for regrow in [
        json!({"tool": "scatter", "multiplier": 2}),
        json!({"tool": "scatter", "clear": true}),
        json!({"tool": "reset"}),
    ] {
        let regrow = with(regrow, json!({"all": true}));
        assert_eq!(stand(&edit(&map, regrow.clone())), [false, false, true], "{regrow}");
        let moved = edit(&map, json!({"tool": "place", "props": [{"name": "tree1", "at": [31, 31]}]}));
        assert_eq!(stand(&edit(&moved, regrow)), [true, false, true]);
    }
}
