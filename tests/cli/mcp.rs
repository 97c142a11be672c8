use std::{
    io::{BufRead, BufReader, Lines, Write},
    process::{Child, ChildStdout, Stdio},
};

use serde_json::{Value, json};

use crate::game::{Game, SPAWNITE};

/// A bridge, spoken to in JSON-RPC as a client would.
struct Bridge {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
    sent: u64,
}

impl Bridge {
    fn start(game: &Game, flags: &str, client: &str) -> Self {
        let mut command = game.command(SPAWNITE, &format!("mcp {flags}"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut bridge = Self { child, lines, sent: 0 };
        let client = json!({ "name": client, "version": "1" });
        bridge.send(
            "initialize",
            json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client }),
        );
        assert!(bridge.receive()["instructions"].as_str().unwrap().contains("metres"));
        bridge.write(&json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }));
        bridge
    }

    fn write(&mut self, message: &Value) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{message}").unwrap();
    }

    fn send(&mut self, method: &str, params: Value) {
        self.sent += 1;
        self.write(&json!({ "jsonrpc": "2.0", "id": self.sent, "method": method, "params": params }));
    }

    fn receive(&mut self) -> Value {
        serde_json::from_str::<Value>(&self.lines.next().unwrap().unwrap()).unwrap()["result"].take()
    }

    fn call(&mut self, name: &str, arguments: Value) -> Result<String, String> {
        self.send("tools/call", json!({ "name": name, "arguments": arguments }));
        let result = self.receive();
        let text = result["content"][0]["text"].as_str().unwrap().to_owned();
        if result["isError"] == true { Err(text) } else { Ok(text) }
    }
}

impl Drop for Bridge {
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        let status = self.child.wait().unwrap();
        assert!(status.success() || std::thread::panicking(), "the bridge ended with {status}");
    }
}

fn hill() -> Value {
    json!({ "tool": "sculpt", "at": [0, 0], "height": 1 })
}

#[test]
fn the_tools_have_flat_schemas_and_say_whether_they_write() {
    let game = Game::flat();
    let mut bridge = Bridge::start(&game, "", "agent");
    bridge.send("tools/list", json!({}));
    let listed = bridge.receive();
    for word in ["$ref", "oneOf", "anyOf", "allOf"] {
        assert!(!listed.to_string().contains(word), "{word}");
    }
    let tools = listed["tools"].as_array().unwrap().iter();
    let writers = tools.filter(|tool| tool["annotations"]["readOnlyHint"] != true);
    assert_eq!(writers.map(|tool| &tool["name"]).collect::<Vec<_>>(), ["edit_terrain", "add_map"]);
    assert!(!game.has(".spawnite"), "listing tools needs no daemon");
}

#[test]
fn an_agent_adds_a_map_shapes_it_and_reads_it_back() {
    let game = Game::empty();
    let mut bridge = Bridge::start(&game, "", "agent");
    assert!(bridge.call("edit_terrain", hill()).unwrap_err().contains("set map to"));
    bridge.call("add_map", json!({ "name": "isle", "size": 32, "from": null })).unwrap();
    assert!(
        bridge.call("edit_terrain", json!({ "edits": [hill(), hill()] })).unwrap().contains("revision 1")
    );
    assert!(bridge.call("map_query", json!({ "at": [0, 0] })).unwrap().contains("2 m"));
    assert!(bridge.call("map_list", json!({})).unwrap().contains("isle: 32 m"));
    for (tool, command) in [("map_describe", "map describe"), ("map_check", "map check")] {
        assert_eq!(
            bridge.call(tool, json!({ "map": "isle" })).unwrap().trim(),
            game.run(command).stdout.trim()
        );
    }
}

#[test]
fn a_refusal_is_an_error_result_with_its_sentence() {
    let game = Game::flat();
    let mut bridge = Bridge::start(&game, "", "agent");
    for (tool, arguments, sentence) in [
        ("edit_terrain", json!({ "tool": "sculpt", "at": [0, 0], "radious": 3 }), "did you mean \"radius\"?"),
        ("edit_terrain", json!({ "tool": "smooth", "at": [0, 0], "level": 3 }), "\"level\""),
        ("map_describe", json!({ "mapp": "field" }), "did you mean \"map\"?"),
        ("map_describe", json!({ "map": 7 }), "map must be"),
        ("map_query", json!({}), "give either at"),
        ("map_query", json!({ "at": [1] }), "two numbers"),
    ] {
        let refusal = bridge.call(tool, arguments).unwrap_err();
        assert!(refusal.contains(sentence), "{refusal}");
    }
    assert_eq!(game.json("map describe")["revision"], 0);
}

#[test]
fn the_actor_is_the_flags_or_else_the_clients_name() {
    let game = Game::flat();
    let mut follower = game.follow("field");
    for (flags, client, actor) in
        [("", "agent", "agent"), ("--actor builder", "agent", "builder"), ("", "\n", "mcp")]
    {
        Bridge::start(&game, flags, client).call("edit_terrain", hill()).unwrap();
        assert_eq!(follower.next("delta")["actor"], actor);
    }
}

#[test]
fn the_bridge_outlives_its_daemon() {
    let game = Game::flat();
    let mut bridge = Bridge::start(&game, "", "agent");
    bridge.call("edit_terrain", hill()).unwrap();
    game.run("stop").exits(0).prints("stopped");
    bridge.call("edit_terrain", hill()).unwrap();
    assert_eq!(game.height("0,0"), 2.0);
}

#[test]
fn calls_sent_without_waiting_take_effect_in_order() {
    let game = Game::flat();
    let mut bridge = Bridge::start(&game, "", "agent");
    for revision in 0..12 {
        let edit = json!({ "tool": "sculpt", "at": [0, 0], "revision": revision });
        bridge.send("tools/call", json!({ "name": "edit_terrain", "arguments": edit }));
    }
    for _ in 0..12 {
        let result = bridge.receive();
        assert_eq!(result["isError"], false, "{result}");
    }
}
