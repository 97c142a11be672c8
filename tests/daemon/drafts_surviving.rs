//! A draft outlives the daemon, `git clean` and a switch of branch.

use serde_json::json;

use crate::rig::{
    Daemon, Game,
    draft::{Draft, by, fill},
    raise, with,
};

/// Leaves `ana` with a conflict that the values do not show.
fn write_over_and_put_back(daemon: &Daemon) {
    Draft(daemon, "ana").edit(raise(0, 0));
    Draft(daemon, "ana").edit(fill(4, 4, "sand"));
    daemon.edit(by("agent", raise(0, 0))).ok();
    daemon.edit(by("agent", json!({ "tool": "reset", "all": true }))).ok();
}

/// On `main`. On `other` the point (0, 0) is at 5 m, and there is mud at (4, 4).
fn two_branches() -> Game {
    let game = Game::flat();
    game.put(".gitignore", ".spawnite/\n");
    game.commit();
    game.git("switch -q -c other");
    let edits = [with(raise(0, 0), json!({ "height": 5 })), fill(4, 4, "mud")];
    game.start().edit(json!({ "edits": edits })).ok();
    game.git("commit -q -a -m other");
    game.git("switch -q main");
    game
}

#[test]
fn a_draft_keeps_its_values_steps_and_conflicts_through_a_stop_or_a_kill() {
    for end in [Daemon::stop, drop] {
        let game = Game::flat();
        let daemon = game.start();
        write_over_and_put_back(&daemon);
        let state = Draft(&daemon, "ana").state();
        end(daemon);

        let daemon = game.start();
        let ana = Draft(&daemon, "ana");
        assert_eq!((ana.state(), ana.height(0, 0)), (state, 1.0));
        ana.save().refused(409, "overlap").says("agent");
        assert_eq!(ana.query(5, 5)["material"], "sand");
        ana.run("undo");
        assert_eq!(ana.query(5, 5)["material"], "grass");
    }
}

#[test]
fn an_edit_made_while_the_daemon_was_stopped_conflicts_only_where_the_draft_wrote() {
    let game = Game::flat();
    let daemon = game.start();
    Draft(&daemon, "ana").edit(json!({ "tool": "sea", "level": 1 }));
    Draft(&daemon, "bo").edit(raise(0, 0));
    daemon.stop();
    game.change(|map| map["sea"] = json!(3));
    let daemon = game.start();
    Draft(&daemon, "ana").save().refused(409, "overlap").says("file");
    Draft(&daemon, "bo").save().ok();
    assert_eq!((daemon.height(0, 0), game.json("field")["sea"].clone()), (1.0, json!(3)));
}

#[test]
fn git_clean_under_a_running_daemon_costs_a_draft_nothing() {
    let game = Game::flat();
    game.commit();
    let daemon = game.start();
    write_over_and_put_back(&daemon);
    game.git("clean -q -f -d -x");
    let ana = Draft(&daemon, "ana");
    ana.edit(raise(9, 9));
    ana.edit(raise(9, 9));
    ana.run("undo");
    assert_eq!(ana.rivals(), json!(["agent"]));
    drop(daemon);

    let daemon = game.start();
    let ana = Draft(&daemon, "ana");
    assert_eq!([ana.height(0, 0), ana.height(9, 9)], [1.0, 1.0]);
    assert_eq!(ana.query(5, 5)["material"], "sand");
}

#[test]
fn switching_branch_and_back_parks_and_restores_a_draft_whether_or_not_the_daemon_runs() {
    let game = two_branches();
    let mut daemon = game.start();
    Draft(&daemon, "ana").edit(fill(4, 4, "sand"));
    for round in 1..=12 {
        Draft(&daemon, "ana").edit(raise(0, 0));
        for (branch, is_stopped) in [("other", round % 4 == 0), ("main", round % 3 == 0)] {
            if is_stopped {
                daemon.stop();
                game.git(&format!("switch -q {branch}"));
                daemon = game.start();
            } else {
                game.git(&format!("switch -q {branch}"));
            }
            if branch == "other" {
                let ana = Draft(&daemon, "ana");
                ana.ask("save", json!({ "force": true })).refused(409, "draft-parked").says("main");
                assert_eq!(
                    (daemon.height(0, 0), daemon.read("drafts")["drafts"][0]["parked"].clone()),
                    (5.0, json!(true))
                );
                // The same point, on another branch.
                daemon.edit(raise(0, 0)).ok();
                daemon.post("/maps/field/undo", "{}").ok();
                game.git("commit -q -a -m again");
            }
        }
        // Check waits for a changed file to load, however long that takes.
        daemon.read("check");
        let ana = Draft(&daemon, "ana");
        assert_eq!((ana.height(0, 0), ana.rivals()), (f64::from(round), json!([])));
        assert_eq!(game.git("status --porcelain"), "");
    }
    Draft(&daemon, "ana").save().ok();
    assert_eq!((daemon.height(0, 0), daemon.read("query?at=5,5")["material"].clone()), (12.0, json!("sand")));
}

#[test]
fn switches_faster_than_the_daemon_follows_leave_no_conflict() {
    let game = two_branches();
    let daemon = game.start();
    let ana = Draft(&daemon, "ana");
    ana.edit(raise(0, 0));
    let mut socket = ana.open();
    for _ in 0..40 {
        game.git("switch -q other");
        game.git("switch -q main");
    }
    socket.assert_mirrors(&daemon, &game);
    ana.save().ok();
    assert_eq!(daemon.height(0, 0), 1.0);
}

#[test]
fn each_branch_has_its_own_draft_of_a_name_and_a_parked_one_can_be_brought_over() {
    let game = two_branches();
    let daemon = game.start();
    let ana = Draft(&daemon, "ana");
    ana.edit(raise(9, 9));
    let mut socket = ana.open();
    socket.watch_all(0);
    game.git("switch -q other");
    daemon.read("check");
    assert!(socket.catch_up().ground[&0] == daemon.heights());
    assert!(socket.seen("draft").last().unwrap()["draft"].is_null());

    ana.edit(raise(-9, -9));
    ana.ask("take", json!({ "branch": "main" })).refused(400, "invalid-request").says("unsaved");
    ana.save().ok();
    assert_eq!([daemon.height(-9, -9), daemon.height(9, 9)], [1.0, 0.0]);
    ana.ask("take", json!({ "branch": "main" })).ok();
    ana.save().ok();
    assert_eq!([daemon.height(0, 0), daemon.height(-9, -9), daemon.height(9, 9)], [5.0, 1.0, 1.0]);
    assert_eq!(daemon.read("drafts")["drafts"].as_array().unwrap().len(), 1);
}

#[test]
fn a_new_branch_with_the_same_file_parks_a_draft_too_and_it_can_be_discarded_from_there() {
    let game = two_branches();
    let daemon = game.start();
    let ana = Draft(&daemon, "ana");
    ana.edit(raise(0, 0));
    game.git("switch -q -c third");
    ana.save().refused(409, "draft-parked").says("with branch main");
    daemon.request("DELETE", "/maps/field/drafts/ana?branch=main", &[], "").ok();
    assert_eq!(
        (daemon.read("drafts")["drafts"].clone(), game.git("status --porcelain")),
        (json!([]), String::new())
    );
}

#[test]
fn a_git_merge_into_the_drafts_own_branch_conflicts_where_it_changed_the_values() {
    let game = two_branches();
    let daemon = game.start();
    Draft(&daemon, "ana").edit(raise(0, 0));
    Draft(&daemon, "bo").edit(fill(9, 9, "sand"));
    game.git("merge -q other");
    Draft(&daemon, "ana").save().refused(409, "overlap").says("(0, 0)");
    Draft(&daemon, "bo").save().ok();
    assert_eq!(
        [5, 10].map(|x| daemon.read(&format!("query?at={x},{x}"))["material"].clone()),
        ["mud", "sand"]
    );
}

#[needs::git("2.45")]
#[test]
fn branches_are_told_apart_in_a_repository_with_a_reftable() {
    let game = Game::flat();
    game.git("init -q -b main --ref-format=reftable");
    game.commit();
    let daemon = game.start();
    let ana = Draft(&daemon, "ana");
    ana.edit(raise(0, 0));
    game.git("switch -q -c other");
    ana.save().refused(409, "draft-parked").says("main");
    game.git("switch -q main");
    ana.save().ok();
}

#[test]
fn a_conflict_with_a_commit_does_not_hide_one_with_git_in_the_same_step() {
    let game = two_branches();
    let daemon = game.start();
    let ana = Draft(&daemon, "ana");
    ana.edit(json!({ "edits": [raise(0, 0), raise(9, 9)] }));
    game.git("merge -q other");
    daemon.edit(by("agent", raise(9, 9))).ok();
    ana.save().refused(409, "overlap").says("agent has since written 1 point near (9, 9)");
    ana.save().refused(409, "overlap").says("file has since written 1 point near (0, 0)");
}

#[test]
fn an_undo_past_a_save_conflicts_with_what_git_brought_since_but_not_with_a_switch_and_back() {
    let game = two_branches();
    let daemon = game.start();
    let ana = Draft(&daemon, "ana");
    for edit in [raise(0, 0), raise(9, 9), raise(9, 9)] {
        ana.edit(edit);
    }
    ana.save().ok();
    game.git("commit -q -a -m saved");
    for branch in ["other", "main"] {
        game.git(&format!("switch -q {branch}"));
        daemon.read("check");
    }
    for (action, steps) in [("undo", 3), ("redo", 3)] {
        (0..steps).for_each(|_| drop(ana.run(action)));
        assert_eq!(ana.rivals(), json!([]));
    }
    ana.edit(json!({ "tool": "sea", "level": 2 }));
    ana.save().ok();
    game.git("checkout -q other -- src");
    (0..4).for_each(|_| drop(ana.run("undo")));
    drop(daemon);
    let daemon = game.start();
    let refusal = Draft(&daemon, "ana").save().json(409);
    assert_eq!(refusal["overlaps"][0]["bounds"], json!([[0.0, 0.0], [9.0, 9.0]]), "{refusal}");
    assert_eq!(daemon.height(0, 0), 5.0);
}

#[test]
fn a_detached_head_is_one_branch_whose_drafts_are_parked_apart_from_the_others() {
    let game = two_branches();
    let daemon = game.start();
    let (ana, bo) = (Draft(&daemon, "ana"), Draft(&daemon, "bo"));
    ana.edit(raise(0, 0));
    game.git("switch -q --detach other");
    ana.save().refused(409, "draft-parked").says("main");
    bo.edit(raise(9, 9));
    assert_eq!((&bo.state()["branch"], bo.height(0, 0)), (&json!("HEAD"), 5.0));

    game.git("switch -q main");
    bo.save().refused(409, "draft-parked").says("HEAD");
    assert_eq!((ana.rivals(), ana.height(0, 0)), (json!([]), 1.0));
    game.git("switch -q --detach main");
    bo.save().ok();
    assert_eq!((daemon.height(9, 9), daemon.height(0, 0)), (1.0, 0.0));
}

#[test]
fn in_a_git_worktree_a_draft_follows_that_worktrees_branch_alone() {
    let (checkout, game) = (two_branches(), Game::empty());
    checkout.git(&format!("worktree add -q -b hills {}", game.root().display()));
    let daemon = game.start();
    let ana = Draft(&daemon, "ana");
    ana.edit(raise(0, 0));
    checkout.git("switch -q --detach");
    assert_eq!((&ana.state()["branch"], &ana.state()["parked"]), (&json!("hills"), &json!(false)));

    game.git("switch -q other");
    ana.save().refused(409, "draft-parked").says("hills");
    assert_eq!(daemon.height(0, 0), 5.0);
    game.git("switch -q hills");
    ana.save().ok();
    assert_eq!((daemon.height(0, 0), checkout.git("status --porcelain")), (1.0, String::new()));
}
