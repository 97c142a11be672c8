//! `completions`.

use clap::{Arg, ArgMatches, Command, value_parser};
use clap_complete::Shell;

use crate::{
    failure::{Failure, Outcome},
    requests::Report,
};

pub fn command() -> Command {
    Command::new("completions")
        .about("Print the script that completes these commands in a shell")
        .arg(Arg::new("shell").value_name("SHELL").required(true).value_parser(value_parser!(Shell)))
}

pub fn run(mut root: Command, matches: &ArgMatches) -> Outcome<Report> {
    let shell = *matches.get_one::<Shell>("shell").ok_or_else(|| Failure::usage("name a shell".into()))?;
    let (program, mut script) = (root.get_name().to_owned(), Vec::new());
    clap_complete::generate(shell, &mut root, &program, &mut script);
    let mut script = String::from_utf8_lossy(&script).into_owned();
    let terrain = root.find_subcommand("map").and_then(|map| map.find_subcommand("terrain"));
    if let (Shell::Fish, Some(terrain)) = (shell, terrain) {
        script += &fish_tools(&program, terrain);
    }
    Ok(Report::new(script, String::new()))
}

/// clap's script for fish stops two subcommands deep, just short of the tools' flags.
fn fish_tools(program: &str, terrain: &Command) -> String {
    let quote = |text: String| format!("'{}'", text.replace('\\', r"\\").replace('\'', r"\'"));
    let mut script = String::new();
    for tool in terrain.get_subcommands() {
        let seen = "__fish_seen_subcommand_from";
        let when = quote(format!("{seen} terrain; and {seen} {}", tool.get_name()));
        for flag in tool.get_arguments().filter(|flag| !flag.is_global_set()) {
            let (Some(long), Some(help)) = (flag.get_long(), flag.get_help()) else { continue };
            script += &format!("complete -c {program} -n {when} -l {long} -d {}", quote(help.to_string()));
            if flag.get_num_args().is_some_and(|values| values.min_values() > 0) {
                let choices = flag.get_possible_values();
                let choices: Vec<&str> = choices.iter().map(|choice| choice.get_name()).collect();
                script += &format!(" -x -a {}", quote(choices.join(" ")));
            }
            script.push('\n');
        }
    }
    script
}
