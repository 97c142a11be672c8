//! The commands and the MCP bridge, without the daemon.

fn main() -> std::process::ExitCode {
    let mut command = spawnite_cli::command("spawnite");
    let matches = command.get_matches_mut();
    spawnite_cli::run(command, &matches, spawnite_web::RUNTIME_PACKAGE, spawnite_daemon::read_library)
}
