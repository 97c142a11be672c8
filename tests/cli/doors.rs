//! Every tool, through each of the four ways in.

use serde_json::{Value, json};
use spawnite_protocol::edit::tools;

use crate::{bridge::Bridge, game::Game};

const FIELD: &str =
    r#"{ "size": 64, "seed": 3, "hills": { "amplitude": 4 }, "scatter": { "treeRound": 1 } }"#;
const PATH: &str = "src/maps/field.json";

/// Each edit as flags and as JSON.
fn edits(tree: &Value) -> Vec<(String, Value)> {
    let editable = format!("terrain make-editable --family tree --spot {},{}", tree[0], tree[1]);
    let edits = [
        (editable.as_str(), json!({ "tool": "make-editable", "family": "tree", "spot": tree })),
        ("terrain sculpt --at 1,2 --height 3", json!({ "tool": "sculpt", "at": [1, 2], "height": 3 })),
        ("terrain smooth --along 0,0:9,0", json!({ "tool": "smooth", "along": [[0, 0], [9, 0]] })),
        ("terrain flatten --at -9,9 --level 1", json!({ "tool": "flatten", "at": [-9, 9], "level": 1 })),
        (
            "material lava --from rock --tile 3 --rotate=false",
            json!({ "tool": "material", "name": "lava", "from": "rock", "tile": 3, "rotate": false }),
        ),
        (
            "material sand --tint #aa8844 --shared",
            json!({ "tool": "material", "name": "sand", "tint": "#aa8844", "game": true }),
        ),
        (
            "terrain paint --all --strength 0.4 --material lava --where noise.scale=9,noise.above=0.2",
            json!({
                "tool": "paint", "all": true, "strength": 0.4, "material": "lava",
                "where": { "noise": { "scale": 9, "above": 0.2 } },
            }),
        ),
        (
            "terrain fill --rect 0,0:4,3 --material sand",
            json!({ "tool": "fill", "rect": [[0, 0], [4, 3]], "material": "sand" }),
        ),
        (
            "terrain scatter --at 9,9 --family tree,bush --multiplier 2",
            json!({ "tool": "scatter", "at": [9, 9], "family": ["tree", "bush"], "multiplier": 2 }),
        ),
        (
            "terrain scatter --at -9,-9 --radius 20 --family tree --erase",
            json!({ "tool": "scatter", "at": [-9, -9], "radius": 20, "family": "tree", "erase": true }),
        ),
        ("terrain mask --at 2,2 --name burnt", json!({ "tool": "mask", "at": [2, 2], "name": "burnt" })),
        (
            "terrain biome --all --name desert --where above=-1,1,mask=burnt",
            json!({ "tool": "biome", "all": true, "name": "desert", "where": { "above": [-1, 1], "mask": "burnt" } }),
        ),
        ("terrain holes --at 2,2 --radius 4", json!({ "tool": "holes", "at": [2, 2], "radius": 4 })),
        (
            "layer add top --height-alpha -0.5",
            json!({ "tool": "layer", "action": "add", "name": "top", "heightAlpha": -0.5 }),
        ),
        ("terrain sculpt --at 9,2 --layer top", json!({ "tool": "sculpt", "at": [9, 2], "layer": "top" })),
        (
            "terrain ramp --along 0,0:9,0 --from 1 --to 2",
            json!({ "tool": "ramp", "along": [[0, 0], [9, 0]], "from": 1, "to": 2 }),
        ),
        (
            "terrain erode --all --talus 5 --passes 2",
            json!({ "tool": "erode", "all": true, "talus": 5, "passes": 2 }),
        ),
        ("terrain hydro --all --seed 2", json!({ "tool": "hydro", "all": true, "seed": 2 })),
        (
            "terrain noise --at 0,0 --scale 3 --ridged",
            json!({ "tool": "noise", "at": [0, 0], "scale": 3, "ridged": true }),
        ),
        ("terrain terrace --at 0,0 --step 0.5", json!({ "tool": "terrace", "at": [0, 0], "step": 0.5 })),
        (
            "terrain stamp --at -9,9 --radius 9 --stamp crater --mode add",
            json!({ "tool": "stamp", "at": [-9, 9], "radius": 9, "stamp": "crater", "mode": "add" }),
        ),
        ("terrain drainage --rivers 1 --lakes 0", json!({ "tool": "drainage", "rivers": 1, "lakes": 0 })),
        ("terrain lake --at -9,9 --name pond", json!({ "tool": "lake", "at": [-9, 9], "name": "pond" })),
        (
            "terrain copy --at 0,0 --to 9,-9 --mirror",
            json!({ "tool": "copy", "at": [0, 0], "to": [9, -9], "mirror": true }),
        ),
        (
            "terrain road --along -20,-20:20,-20 --max-grade 20",
            json!({ "tool": "road", "along": [[-20, -20], [20, -20]], "maxGrade": 20 }),
        ),
        (
            "terrain river --along -20,25:20,25 --depth 0.5",
            json!({ "tool": "river", "along": [[-20, 25], [20, 25]], "depth": 0.5 }),
        ),
        ("terrain pad --at 20,0 --name yard", json!({ "tool": "pad", "at": [20, 0], "name": "yard" })),
        (
            "terrain feature --name yard --move -2,1 --set level=1",
            json!({ "tool": "feature", "name": "yard", "move": [-2, 1], "set": { "level": 1 } }),
        ),
        ("terrain scale --at 0,0 --factor 1.3", json!({ "tool": "scale", "at": [0, 0], "factor": 1.3 })),
        ("terrain reset --at 1,2 --radius 2", json!({ "tool": "reset", "at": [1, 2], "radius": 2 })),
        ("terrain sea --level -1", json!({ "tool": "sea", "level": -1 })),
        (
            "terrain set-heights --origin 5,5 --heights 1,2:3,4.5",
            json!({ "tool": "set-heights", "origin": [5, 5], "heights": [[1, 2], [3, 4.5]] }),
        ),
        (
            "terrain fields --set hills.detail=0.2,scatter.rockFlat=1 --on-base-move move-with-ground",
            json!({
                "tool": "fields", "onBaseMove": "move-with-ground",
                "set": { "hills": { "detail": 0.2 }, "scatter": { "rockFlat": 1 } },
            }),
        ),
        (
            "place --kind box --at 3,4.5 --yaw 90",
            json!({ "tool": "place", "props": [{ "kind": "box", "position": [3, 4.5], "yaw": 90 }] }),
        ),
        (
            "place --kind box --at 9,9 --name hut --scale 4,2,3 --pad size=5,fade=2 --properties lives=3",
            json!({ "tool": "place", "props": [{
                "kind": "box", "position": [9, 9], "name": "hut", "scale": [4, 2, 3],
                "pad": { "size": 5, "fade": 2 }, "properties": { "lives": 3 },
            }] }),
        ),
        (
            "terrain line --name pen --along 0,0:9,0 --kind fence --joined=false",
            json!({ "tool": "line", "name": "pen", "along": [[0, 0], [9, 0]], "kind": "fence", "joined": false }),
        ),
        (
            "terrain region --name gate --set polygon=0,0:9,0:0,9",
            json!({ "tool": "region", "name": "gate", "set": { "polygon": [[0, 0], [9, 0], [0, 9]] } }),
        ),
        (
            "terrain path --set points=0,0:9,0,halfWidth=1 --on-base-move keep-heights",
            json!({ "tool": "path", "set": { "points": [[0, 0], [9, 0]], "halfWidth": 1 }, "onBaseMove": "keep-heights" }),
        ),
        (
            "terrain requirement --name near --set route.from=hut,route.to=0,9,length.max=99",
            json!({ "tool": "requirement", "name": "near", "set": { "route": { "from": "hut", "to": [0, 9] }, "length": { "max": 99 } } }),
        ),
        (
            "terrain requirement --name dry --set stats.rect=hut:9,9,wet.max=0,note=why:",
            json!({ "tool": "requirement", "name": "dry", "set": { "stats": { "rect": ["hut", [9, 9]] }, "wet": { "max": 0 }, "note": "why:" } }),
        ),
        (
            "terrain sculpt --at hut --ring 9 --arc -30,120 --rough 1",
            json!({ "tool": "sculpt", "at": "hut", "ring": 9, "arc": [-30, 120], "rough": 1 }),
        ),
        (
            "terrain sculpt --along hut:-9,9:9,20 --curve",
            json!({ "tool": "sculpt", "along": ["hut", [-9, 9], [9, 20]], "curve": true }),
        ),
        (
            "terrain view --set eye=0,9,9,target=0,0,0",
            json!({ "tool": "view", "set": { "eye": [0, 9, 9], "target": [0, 0, 0] } }),
        ),
        (
            "terrain properties --props hut --of-map --set team=red",
            json!({ "tool": "properties", "props": ["hut"], "ofMap": true, "set": { "team": "red" } }),
        ),
        (
            "terrain group --name farm --props hut --features pen --hidden=false",
            json!({ "tool": "group", "name": "farm", "props": ["hut"], "features": ["pen"], "hidden": false }),
        ),
        (
            "terrain transform --groups farm --move -2,0 --turn -15 --duplicate",
            json!({ "tool": "transform", "groups": ["farm"], "move": [-2, 0], "turn": -15, "duplicate": true }),
        ),
        (
            "terrain paste --entries props.a.kind=cone,props.a.position=0,0 --at 2,2",
            json!({ "tool": "paste", "entries": { "props": { "a": { "kind": "cone", "position": [0, 0] } } }, "at": [2, 2] }),
        ),
        ("terrain remove --groups farm", json!({ "tool": "remove", "groups": ["farm"] })),
        ("terrain keep-heights", json!({ "tool": "keep-heights" })),
        ("terrain move-with-ground", json!({ "tool": "move-with-ground" })),
        ("terrain resample", json!({ "tool": "resample" })),
        ("terrain resize --size 40 --crop", json!({ "tool": "resize", "size": 40, "crop": true })),
        ("terrain regenerate", json!({ "tool": "regenerate" })),
        (
            "terrain generate --style ridge --clearing radius=3",
            json!({ "tool": "generate", "style": "ridge", "clearing": { "radius": 3 } }),
        ),
    ];
    edits.into_iter().map(|(flags, edit)| (format!("map {flags}"), edit)).collect()
}

/// The hand edit that gives a mending tool something to mend.
fn damage_for(tool: &str) -> Option<(&'static str, &'static str)> {
    match tool {
        "keep-heights" => Some(("\"seed\": 3", "\"seed\": 4")),
        "move-with-ground" => Some(("\"seed\": 4", "\"seed\": 5")),
        "resample" => Some(("\"size\": 64", "\"size\": 48")),
        _ => None,
    }
}

fn files(game: &Game) -> [String; 2] {
    [PATH, "src/maps/materials.json"].map(|file| if game.has(file) { game.read(file) } else { String::new() })
}

#[test]
fn every_tool_writes_the_same_bytes_over_http_the_socket_the_command_line_and_mcp() {
    let games = [(); 4].map(|()| Game::empty());
    games.iter().for_each(|game| game.write(PATH, FIELD));
    let [http, socket, cli, mcp] = &games;
    let (url, mut follower) = (http.url(), socket.follow("field"));
    let mut bridge = Bridge::start(mcp, "", "agent");
    let agent = ureq::Agent::config_builder().proxy(None).build().new_agent();

    let edits = edits(&cli.json("map scatter --family tree")["instances"][0]["spot"]);
    for tool in tools() {
        assert!(edits.iter().any(|(_, edit)| edit["tool"] == tool.name), "no edit of {}", tool.name);
    }
    for (line, mut edit) in edits {
        let tool = edit["tool"].as_str().unwrap().to_owned();
        if let Some((old, new)) = damage_for(&tool) {
            games.iter().for_each(|game| game.write(PATH, game.read(PATH).replacen(old, new, 1)));
        }
        let before = files(http);
        agent.post(format!("{url}/maps/field/terrain")).send(edit.to_string()).expect(&line);
        follower.edit(&edit);
        cli.run(&line).exits(0);
        let name = match tool.as_str() {
            "material" => "edit_material",
            "place" => "place_props",
            _ => "edit_terrain",
        };
        edit.as_object_mut().unwrap().retain(|key, _| key != "tool" || name == "edit_terrain");
        bridge.call(name, edit).expect(&line);

        assert_ne!(files(http), before, "{line}");
        for (door, game) in [("the socket", socket), ("the command line", cli), ("MCP", mcp)] {
            assert_eq!(files(game), files(http), "{door}: {line}");
        }
    }
}
