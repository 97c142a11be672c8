//! The game's own files, as a browser gets them.

use std::{fs, os::unix::fs::symlink};

use serde_json::json;

use crate::rig::{Daemon, Game, eventually};

#[test]
fn a_public_file_comes_whole_with_its_type() {
    let game = Game::flat();
    let daemon = game.start();
    let long = "0123456789".repeat(100_000);
    for (path, content_type, text) in [
        ("a b/lava.PNG", "image/png", "png"),
        ("lava.webp", "image/webp", ""),
        ("props/deep/well.glb", "model/gltf-binary", &long),
        ("props/well.gltf", "model/gltf+json", "{}"),
        ("props/well.bin", "application/octet-stream", "bin"),
    ] {
        game.put(&format!("public/{path}"), text);
        let reply = daemon.get(&format!("/public/{}", path.replace(' ', "%20")));
        assert_eq!((reply.status, reply.header("content-type")), (200, content_type), "{path}");
        assert!(reply.text() == text && reply.header("content-length") == text.len().to_string(), "{path}");
    }
    for missing in ["props/cart.glb", "props", "lava.webp/more"] {
        daemon.get(&format!("/public/{missing}")).refused(404, "not-found").says("put it there");
    }
    daemon.post("/public/lava.webp", "").refused(405, "method-not-allowed");
}

#[test]
fn a_browser_keeps_its_copy_until_the_file_changes() {
    let game = Game::flat();
    game.put("public/lava.png", "old");
    let daemon = game.start();
    eventually("the file has a tag", || !daemon.get("/public/lava.png").header("etag").is_empty());
    let first = daemon.get("/public/lava.png");
    assert_eq!(first.header("cache-control"), "no-cache");
    let again = || daemon.request("GET", "/public/lava.png", &[("If-None-Match", first.header("etag"))], "");
    assert_eq!((again().status, again().text()), (304, String::new()));
    game.put("public/lava.png", "new");
    assert_eq!((again().status, again().text()), (200, "new".into()));
}

#[test]
fn nothing_outside_the_public_folder_is_served_by_its_spelling_or_its_link() {
    let game = Game::flat();
    game.put("art/private.png", "private");
    game.put("public/t/lava.png", "lava");
    symlink("../art/private.png", game.path("public/linked.png")).unwrap();
    symlink("../art", game.path("public/art")).unwrap();
    symlink("t/lava.png", game.path("public/alias.png")).unwrap();
    let daemon = game.start();
    assert_eq!(daemon.get("/public/alias.png").text(), "lava");
    for path in [
        "linked.png",
        "art/private.png",
        "../art/private.png",
        "t/../../art/private.png",
        "%2e%2e/art/private.png",
        "..%2Fart%2Fprivate.png",
        "..%5Cart%5Cprivate.png",
        "t/lava.png%00",
    ] {
        daemon.get(&format!("/public/{path}")).refused(400, "invalid-request").says("public folder");
    }
    daemon.get(&format!("/public/{}", game.path("art/private.png").display())).refused(404, "not-found");
}

#[test]
fn a_games_page_cannot_run_as_the_daemons() {
    let game = Game::flat();
    let daemon = game.start();
    for file in ["index.html", "logo.svg"] {
        game.put(&format!("public/{file}"), "<script></script>");
        let reply = daemon.get(&format!("/public/{file}"));
        assert!(reply.header("content-security-policy").starts_with("sandbox; default-src 'none'"));
        assert_eq!(reply.header("x-content-type-options"), "nosniff");
    }
}

#[test]
fn files_and_models_are_behind_the_guard_and_the_token() {
    let game = Game::flat();
    game.put("public/well.glb", "");
    let daemon = Daemon::start(&game, game.command("start --game . --host 0.0.0.0"));
    let token = game.address()["token"].as_str().unwrap().to_owned();
    for path in ["/public/well.glb", "/models"] {
        daemon.get(path).refused(401, "unauthorized");
        let with_token = format!("{path}?token={token}");
        assert_eq!(daemon.get(&with_token).status, 200);
        daemon
            .request("GET", &with_token, &[("Origin", "http://other.invalid")], "")
            .refused(403, "forbidden");
    }
}

#[test]
fn models_are_listed_with_their_paths_and_the_manifests_bounds() {
    let game = Game::flat();
    let daemon = game.start();
    assert_eq!(daemon.get("/models").ok(), json!({ "models": [] }));
    for file in ["props/well.glb", "a/tree.glb", "b/tree.GLB"] {
        game.put(&format!("public/{file}"), "");
    }
    let found = [("a/tree", "a/tree.glb"), ("b/tree", "b/tree.GLB"), ("well", "props/well.glb")]
        .map(|(name, path)| json!({ "name": name, "path": path, "bounds": null }));
    let without_what_the_files_say = || {
        let mut models = daemon.get("/models").ok()["models"].take();
        for model in models.as_array_mut().unwrap().iter_mut().map(|it| it.as_object_mut().unwrap()) {
            assert!(model.remove("version").is_some() && model.remove("problem").is_some(), "{model:?}");
        }
        models
    };
    assert_eq!(without_what_the_files_say(), json!(found));

    let bounds = json!({ "min": [-0.5, 0.0, -0.5], "max": [0.5, 1.8, 0.5] });
    let manifest = json!({
        "villager": { "path": "/people/v.glb", "bounds": bounds },
        "cart": { "path": "cart.gltf", "bounds": "unmeasured" },
    });
    game.put("src/models.json", &manifest.to_string());
    let listed = json!([
        { "name": "villager", "path": "people/v.glb", "bounds": bounds },
        { "name": "cart", "path": "cart.gltf", "bounds": null },
    ]);
    assert_eq!(without_what_the_files_say(), listed);
    fs::write(game.path("src/models.json"), "{\n\"well\": }").unwrap();
    daemon.get("/models").refused(409, "file-invalid").says("models.json, line 2");
}
