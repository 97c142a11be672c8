//! Region files and coarse reads: cost follows what is touched and seen.

use std::{
    fs,
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use serde_json::json;
use spawnite_protocol::discovery::MAPS_FOLDER;

use super::commit::EDIT;
use crate::harness::{
    Result,
    daemon::{Client, Daemon},
    maps,
    rounds::{Contender, Rounds, timed},
    table::Row,
};

/// A dab where four regions meet, which writes them all through the journal.
const AT_A_CORNER: &str = r#"{"tool":"sculpt","at":[128,128],"radius":6,"strength":0.5}"#;

/// Stored as the daemon stores it.
fn fully_edited(cells: usize) -> Result<(Daemon, Client)> {
    let daemon = Daemon::start(&maps::bytes(&maps::untouched(cells)?))?;
    let client = daemon.client()?;
    client.edit(r#"{"tool":"flatten","all":true,"level":2,"strength":0.5}"#)?;
    Ok((daemon, client))
}

/// Of the files under a folder that some work replaces.
fn megabytes_written(folder: &Path, work: impl FnOnce() -> Result<serde_json::Value>) -> Result<f64> {
    fn list(folder: &Path, files: &mut Vec<(std::time::SystemTime, u64)>) -> Result<()> {
        for entry in fs::read_dir(folder)? {
            let (path, facts) = entry.and_then(|entry| Ok((entry.path(), entry.metadata()?)))?;
            if facts.is_dir() { list(&path, files)? } else { files.push((facts.modified()?, facts.len())) }
        }
        Ok(())
    }
    let (mut before, mut after) = (Vec::new(), Vec::new());
    list(folder, &mut before)?;
    work()?;
    list(folder, &mut after)?;
    Ok(after.iter().filter(|file| !before.contains(file)).map(|(_, bytes)| *bytes as f64 / 1e6).sum())
}

pub fn dabs() -> Result<Vec<Row>> {
    let ((_small, on_small), mut rows) = (fully_edited(256)?, Vec::new());
    for cells in [4096, 8192] {
        let (mut daemon, client) = fully_edited(cells)?;
        let sides = vec![
            timed(|| client.edit(EDIT)),
            timed(|| client.edit(AT_A_CORNER)),
            timed(|| on_small.edit(EDIT)),
        ];
        let times = Rounds { count: 40, runs: 5 }.interleave(sides)?;
        let (work, baseline) =
            (format!("a dab on a fully edited {cells} map"), ("256 map", times[2].median()));
        let written = megabytes_written(&daemon.folder().join(MAPS_FOLDER), || client.edit(AT_A_CORNER))?;
        rows.extend([
            Row::cost(&work, times[0].median(), baseline).target(2.0),
            Row::cost("the same where four regions meet", times[1].median(), baseline),
            Row::size("what that one writes", written, 2.0),
        ]);

        let open = |daemon: &Daemon| -> Result<Duration> {
            let (client, started) = (daemon.client()?, Instant::now());
            client.query("12,40")?;
            Ok(started.elapsed())
        };
        daemon.restart()?;
        let uncached = open(&daemon)?;
        daemon.client()?.describe()?;
        rows.push(Row::memory(
            "the peak memory in opening and describing it",
            daemon.peak_mebibytes(),
            1024.0,
        ));
        daemon.restart_cleanly()?;
        rows.extend([
            Row::cost(
                format!("opening that {cells} map from its cache"),
                open(&daemon)?,
                ("with none", uncached),
            ),
            Row::memory("the peak memory in opening it from its cache", daemon.peak_mebibytes(), 1024.0),
        ]);
    }
    Ok(rows)
}

pub fn first_looks() -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for style in [None, Some("mountains")] {
        let mut peaks = [None; 3];
        let look = |(cells, peak): (usize, &mut Option<f64>)| -> Result<Duration> {
            let hills = style.is_none().then(|| json!({ "amplitude": 18, "wavelength": 110, "detail": 0.4 }));
            let mut daemon = Daemon::start(&maps::bytes(&maps::fresh(
                json!({ "size": cells, "style": style, "hills": hills }),
            )?))?;
            // Adding a map erodes its land and stores that, so the first look does not.
            daemon.client()?.query("0,0")?;
            daemon.restart()?;
            let (client, started) = (daemon.client()?, Instant::now());
            client.post("render")?;
            client.describe()?;
            let time = started.elapsed();
            *peak = daemon.peak_mebibytes();
            Ok(time)
        };
        let sizes = [1024, 8192, 65_536].into_iter().zip(&mut peaks);
        let sides =
            sizes.map(|(cells, peak)| Box::new(move || look((cells, &mut *peak))) as Contender).collect();
        let times = Rounds { count: 3, runs: 1 }.interleave(sides)?;
        for (side, cells, target) in [(1, "8192", 3.0), (2, "65,536", 5.0)] {
            let work = format!(
                "the first picture and describe of a fresh {cells} map of {}",
                style.unwrap_or("hills")
            );
            rows.push(Row::cost(work, times[side].median(), ("1024 map", times[0].median())).target(target));
            rows.push(Row::memory("the peak memory in those", peaks[side], 500.0));
        }
    }
    Ok(rows)
}

fn run(program: &str, line: &str, game: &Path) -> Result<()> {
    let mut command = Command::new(program);
    command.args(line.split(' ')).current_dir(game);
    for role in ["AUTHOR", "COMMITTER"] {
        command
            .env(format!("GIT_{role}_NAME"), "bench")
            .env(format!("GIT_{role}_EMAIL"), "bench@example.invalid");
    }
    let output = command.output()?;
    output.status.success().then_some(()).ok_or_else(|| format!("{program} {line}: {output:?}").into())
}

/// Both dabs fall in one region, so the driver runs.
pub fn merges() -> Result<Vec<Row>> {
    let mut sides: Vec<Contender> = Vec::new();
    for cells in [4096, 256] {
        let (mut daemon, client) = fully_edited(cells)?;
        let game = daemon.folder().to_owned();
        let git = move |lines: &[&str]| lines.iter().try_for_each(|line| run("git", line, &game));
        git(&["init -q -b main"])?;
        run(env!("CARGO_BIN_EXE_spawnite"), "git install", daemon.folder())?;
        git(&["add src .gitattributes", "commit -q -m start", "switch -q -c side"])?;
        client.edit(EDIT)?;
        git(&["commit -q -a -m theirs", "switch -q main"])?;
        client.edit(&EDIT.replace("[12,40]", "[40,40]"))?;
        git(&["commit -q -a -m ours", "tag ours"])?;
        daemon.end()?;
        sides.push(Box::new(move || {
            git(&["reset -q --hard ours"])?;
            let started = Instant::now();
            git(&["merge -q --no-edit side"])?;
            let time = started.elapsed();
            daemon.map_path().exists().then_some(time).ok_or_else(|| "the map is gone".into())
        }));
    }
    let times = Rounds { count: 10, runs: 2 }.interleave(sides)?;
    Ok(vec![
        Row::cost(
            "merging two dabs on a fully edited 4096 map",
            times[0].median(),
            ("256 map", times[1].median()),
        )
        .target(2.0),
    ])
}
