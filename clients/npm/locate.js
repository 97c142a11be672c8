import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const require = createRequire(import.meta.url);
const { version, optionalDependencies } = require("./package.json");

/** The path of `spawnite` or `spawnited` for this system. The Vite plugin calls this too. */
export function locate(program) {
  const system = `${process.platform}-${process.arch}`;
  const name = `@spawnited/${system}`;
  if (!(name in optionalDependencies))
    throw new Error(`spawnited has no npm package for ${system}: build it from its source, with cargo`);
  const manifest = manifestOf(name);
  const found = require(manifest).version;
  if (found !== version)
    throw new Error(`spawnited is ${version}, but ${name} is ${found}: install the same version of both`);
  return join(dirname(manifest), "bin", process.platform === "win32" ? `${program}.exe` : program);
}

function manifestOf(name) {
  try {
    return require.resolve(`${name}/package.json`);
  } catch {
    const musl = process.platform === "linux" && !process.report.getReport().header.glibcVersionRuntime;
    throw new Error(
      musl
        ? "spawnited's npm package needs glibc, which this Linux lacks: build it from its source, with cargo"
        : `${name}, which holds spawnited's programs, is not installed: install it on this system, with optional dependencies allowed`,
    );
  }
}
