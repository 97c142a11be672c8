//! Materials, props, masks, fields and the reads that list them.

use serde_json::{Value, json};

use crate::game::Game;

fn file(game: &Game, name: &str) -> Value {
    serde_json::from_str(&game.read(&format!("src/maps/{name}.json"))).unwrap()
}

#[test]
fn a_material_is_made_refined_duplicated_reset_and_removed() {
    let game = Game::flat();
    game.run("map material lava --from rock --tint #ff5500 --wet --animate scroll=0.05,0").exits(0);
    game.run("map material lava --wet=false --rotate=false --cover density=0.5,sway=false").exits(0);
    assert_eq!(
        file(&game, "field")["materials"]["lava"],
        json!({
            "from": "rock", "tint": "#ff5500", "wet": false, "rotate": false,
            "animate": { "scroll": [0.05, 0] }, "cover": { "density": 0.5, "sway": false },
        })
    );
    game.run("map material lava --duplicate").exits(0).prints("\nnames: lava-2\n");
    game.run("map terrain fill --all --material lava-2").exits(0);
    game.run("map materials").exits(0).prints("lava-2: #822a00, from rock, grows grass 0.5, in use");
    game.run("map material lava-2 --remove --replace-with snow").exits(0);
    assert_eq!(game.json("map query --at 0,0")["material"], "snow");
    game.run("map material lava --reset").exits(0);
    assert_eq!(file(&game, "field")["materials"], json!({ "lava": { "from": "rock" } }));
    game.run("map materials --name lvaa").exits(1).complains("did you mean \"lava\"?");
}

#[test]
fn a_shared_material_needs_no_map_and_reaches_them_all() {
    let game = Game::flat();
    game.run("add map cove --size 16").exits(0);
    game.run("map material grass --shared --tile 7 --game .").exits(0).prints("materials.json: ");
    game.run("map material --shared --texture-set flat").exits(0);
    assert_eq!(file(&game, "materials"), json!({ "set": "flat", "materials": { "grass": { "tile": 7 } } }));
    assert_eq!(game.json("map materials --map cove --name grass")["materials"][0]["tile"], 7.0);
    assert_eq!(file(&game, "field"), json!({ "size": 64 }));
    game.run("map undo --map cove").exits(0).prints("undid revision 2: chose the flat textures");
    assert_eq!(file(&game, "materials"), json!({ "materials": { "grass": { "tile": 7 } } }));
}

#[test]
fn props_are_placed_named_moved_listed_and_removed() {
    let game = Game::flat();
    game.write("src/models.json", r#"{ "villager": { "path": "villager.glb" } }"#);
    game.write("two.json", r#"[{ "kind": "box", "at": [9, 9] }, { "kind": "box", "at": [8, 8] }]"#);
    game.run("map place --model villager --at 3,4").exits(0).prints("names: villager\n");
    game.run("map place --model villager --at -3,2,4 --yaw -90 --scale 2")
        .exits(0)
        .prints("names: villager-2\n");
    game.run("map place --props @two.json --kind cone --name tip --at 0,0")
        .exits(0)
        .prints("box, box-2, tip");
    game.run("map place --name villager --at 5,5 --remove box,box-2 --remove tip").exits(0);
    assert_eq!(
        file(&game, "field")["props"],
        json!({
            "villager": { "model": "villager", "position": [5, 5], "yaw": 0, "scale": 1 },
            "villager-2": { "model": "villager", "position": [-3, 2, 4], "yaw": -90, "scale": 2 },
        })
    );
    let west = game.run("map props --rect 0,9:-9,0").exits(0).prints("1 prop\n").prints("Models: villager");
    west.prints("villager-2: model villager, at -3,4, fixed at 2 m, yaw -90, scale 2");
    game.run("map place --model vilager --at 0,0").exits(1).complains("did you mean \"villager\"?");
}

#[test]
fn heights_are_written_from_a_file_or_stdin_and_read_back() {
    let game = Game::flat();
    game.write("rows.json", "[[1, 2.5], [null, -4]]");
    game.run("map terrain set-heights --origin -1,0 --heights @rows.json").exits(0);
    game.run("map heights --rect -1,0:0,1").exits(0).prints("from -1,0\n1 2.5\n0 -4\n");
    let guarded = "map terrain set-heights --origin -1,0 --heights @- --expected 1,2.5";
    game.run_with_input(guarded, "[[7, 7]]").exits(0);
    game.run_with_input(guarded, "[[8, 8]]").exits(1);
    assert_eq!(game.json("map heights --rect -1,0:0,0")["heights"], json!([[7.0, 7.0]]));
}

#[test]
fn a_mask_and_a_maps_fields_are_written_as_pairs() {
    let game = Game::flat();
    game.run("map terrain flatten --rect -32,-32:0,32 --level 5").exits(0);
    game.run("map terrain fill --all --material snow --where above=4,flatter-than=10").exits(0);
    let material = |at| game.json(&format!("map query --at {at}"))["material"].take();
    assert_eq!([material("-9,0"), material("9,0")], ["snow", "grass"]);

    game.run("map terrain fields --set hills.amplitude=9").exits(1).complains("keep-heights");
    game.run("map terrain fields --set hills.amplitude=9 --on-base-move keep-heights").exits(0);
    assert_eq!(game.height("-9,0"), 5.0);
    game.run(
        "map terrain fields --set regions.camp.center=9,0,regions.camp.radius=4 --on-base-move keep-heights",
    )
    .exits(0);
    assert_eq!(game.json("map fields --key regions.camp"), json!({ "center": [9, 0], "radius": 4 }));
    game.run("map fields").exits(0).prints("\nhills: {\"amplitude\":9}\n");
    game.run("map fields --key regions.cmap").exits(1).complains("did you mean \"camp\"?");
}
