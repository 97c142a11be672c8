//! The benchmark: `cargo bench`, or `cargo bench -- FILTER` for the groups whose names hold FILTER.
//! It prints a Markdown table. docs/performance.md gives the method.

mod harness;
mod rows;

use std::process::ExitCode;

use harness::{Result, machine, table};

fn main() -> ExitCode {
    let (flags, filters): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|word| word.starts_with('-'));
    // `cargo test --all-targets` starts this too, without the flag.
    if !flags.iter().any(|flag| flag == "--bench") {
        return ExitCode::SUCCESS;
    }
    match run(&filters) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(filters: &[String]) -> Result<()> {
    let is_wanted = |name: &str| filters.is_empty() || filters.iter().any(|filter| name.contains(filter));
    let groups: Vec<_> = rows::GROUPS.iter().filter(|(name, _)| is_wanted(name)).collect();
    if groups.is_empty() {
        let names: Vec<_> = rows::GROUPS.iter().map(|(name, _)| *name).collect();
        return Err(
            format!("no group matches {}: give one of {}", filters.join(" "), names.join(", ")).into()
        );
    }
    let machine = machine::describe()?;
    let mut rows = Vec::new();
    for (name, measure) in groups {
        eprintln!("measuring {name}");
        rows.extend(measure().map_err(|error| format!("{name}: {error}"))?);
    }
    println!("\n{machine}\n{}", table::print(&rows));
    Ok(())
}
