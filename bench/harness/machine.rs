use std::{env::consts, fs, process::Command, thread};

use spawnite_terrain::Engine;

use super::{Result, node};

/// The hardware and software that the figures belong to, in a sentence.
pub fn describe() -> Result<String> {
    let node = Command::new("node").arg("--version").output().map_err(node::missing)?;
    Ok(format!(
        "Measured on {}, {} cores, instruction set {}, {}, Node {}.",
        processor().unwrap_or_else(|| consts::ARCH.into()),
        thread::available_parallelism()?,
        Engine::default().name(),
        consts::OS,
        String::from_utf8(node.stdout)?.trim(),
    ))
}

fn processor() -> Option<String> {
    proc_field("cpuinfo", "model name").or_else(|| {
        let name = Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"]).output().ok()?;
        name.status.success().then(|| String::from_utf8_lossy(&name.stdout).trim().into())
    })
}

/// A `name: value` line of a file under /proc, where there is one.
pub fn proc_field(file: &str, name: &str) -> Option<String> {
    let text = fs::read_to_string(format!("/proc/{file}")).ok()?;
    let mut fields = text.lines().filter_map(|line| line.split_once(':'));
    Some(fields.find(|(key, _)| key.trim() == name)?.1.trim().into())
}
