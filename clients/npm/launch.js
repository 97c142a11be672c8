import { spawn } from "node:child_process";
import { constants } from "node:os";
import { delimiter } from "node:path";
import { locate } from "./locate.js";

/** Runs a program with this process's arguments, streams and signals, and exits as it does. */
export function launch(program) {
  try {
    const child = spawn(locate(program), process.argv.slice(2), { stdio: "inherit", env: environment() });
    child.on("error", (error) =>
      fail(`${child.spawnfile} cannot be run (${error.code}): install spawnited again`),
    );
    child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
      // On Windows the program hears the console itself, and `kill` would not let it finish its writes.
      process.on(signal, () => process.platform === "win32" || child.kill(signal));
    }
  } catch (error) {
    fail(error.message);
  }
}

/**
 * Without the folders that npx and `npm run` put on the PATH. Git and agents will not have those, so `git install` and
 * `mcp install` must not find `spawnited` there.
 */
function environment() {
  const lasting = (path) =>
    path
      .split(delimiter)
      .filter((folder) => !/node_modules[\\/]\.bin[\\/]?$/.test(folder))
      .join(delimiter);
  return Object.fromEntries(
    Object.entries(process.env).map(([name, value]) => [name, /^path$/i.test(name) ? lasting(value) : value]),
  );
}

function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}
