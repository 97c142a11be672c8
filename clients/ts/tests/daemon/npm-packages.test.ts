// The npm packages, installed from tarballs on a PATH with no Rust and no spawnite, and with no registry but the test's.
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { loadMap } from "@spawnite/runtime/server";
import { spawnite } from "@spawnite/runtime/vite";
import * as vite from "vite";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { binary, Game } from "../fixtures/game.ts";

const SCRIPT = join(import.meta.dirname, "../../../../scripts/npm-packages.mjs");
const TARGETS = {
  "darwin-arm64": "aarch64-apple-darwin",
  "linux-x64": "x86_64-unknown-linux-gnu",
  "win32-x64": "x86_64-pc-windows-msvc",
};
const SYSTEM = `${process.platform}-${process.arch}`;
const PROGRAMS = ["spawnite", "spawnited"] as const;
const VERSION = execFileSync(binary("spawnited"), ["--version"], { encoding: "utf8" }).trim().split(" ")[1];
const onPackagedSystem = test.runIf(SYSTEM in TARGETS);

const scratch = fs.mkdtempSync(join(tmpdir(), "spawnite-npm-"));
const tarball = (name: string) => join(scratch, `${name.replace("@", "").replace("/", "-")}-${VERSION}.tgz`);
/** By name. Their programs are stand-ins, which print their target. */
const manifests = new Map<string, object>();

async function run(cwd: string, program: string, ...words: string[]): Promise<string> {
  return (await promisify(execFile)(program, words, { cwd })).stdout;
}

/** Gives the folders of `spawnited` and of the target's package. */
async function layOut(target: string, writeProgram: (path: string) => void): Promise<string[]> {
  const from = fs.mkdtempSync(join(scratch, "build-"));
  for (const file of ["LICENSE", "THIRD-PARTY.txt"]) fs.writeFileSync(join(from, file), file);
  for (const name of PROGRAMS) writeProgram(join(from, target.includes("windows") ? `${name}.exe` : name));
  return (await run(from, "node", SCRIPT, VERSION, target, from, join(from, "npm"))).trim().split("\n");
}

function emptyProject(): Game {
  const game = new Game();
  onTestFinished(() => game.remove());
  fs.writeFileSync(join(game.folder, "package.json"), '{ "type": "module" }');
  fs.writeFileSync(join(game.folder, "index.html"), "<title>Game</title>");
  return game;
}

/** Gives the warnings. */
async function viteBuild(game: Game): Promise<string[]> {
  const warnings: string[] = [];
  const customLogger = { ...vite.createLogger("silent"), warn: (text: string) => warnings.push(text) };
  await vite
    .build({ root: game.folder, configFile: false, logLevel: "silent", customLogger, plugins: [spawnite()] })
    .catch((error) => Promise.reject(new Error([...warnings, error.message].join("\n"))));
  return warnings;
}

beforeAll(async () => {
  const tools = join(scratch, "tools");
  fs.mkdirSync(tools);
  fs.symlinkSync(process.execPath, join(tools, "node"));
  for (const tool of ["npm", "npx", "sh", "git", "tar"]) {
    const places = process.env.PATH.split(delimiter).map((folder) => join(folder, tool));
    fs.symlinkSync(places.find(fs.existsSync), join(tools, tool));
  }
  // What `npm test` tells its children would point these npms at the workspace.
  for (const name of Object.keys(process.env)) if (/^npm_/i.test(name)) vi.stubEnv(name, undefined);
  const npm = {
    cache: join(scratch, "cache"),
    audit: "false",
    fund: "false",
    update_notifier: "false",
    offline: "true",
  };
  for (const [name, value] of Object.entries(npm)) vi.stubEnv(`npm_config_${name}`, value);
  for (const [name, value] of Object.entries({ PATH: tools, SPAWNITED: "", SPAWNITE_PORT: "0" }))
    vi.stubEnv(name, value);

  const folders = await Promise.all(
    Object.values(TARGETS).map((target) =>
      layOut(target, (path) => fs.writeFileSync(path, `#!/bin/sh\necho ${target}\n`)),
    ),
  );
  const packages = [folders[0][0], ...folders.map(([, programs]) => programs)];
  await run(scratch, "npm", "pack", ...packages);
  for (const folder of packages) {
    const manifest = JSON.parse(fs.readFileSync(join(folder, "package.json"), "utf8"));
    manifests.set(manifest.name, manifest);
  }
}, 60_000);

afterAll(() => {
  vi.unstubAllEnvs();
  fs.rmSync(scratch, { recursive: true });
});

onPackagedSystem("from tarballs, the commands and the Vite plugin run the packaged programs", async () => {
  const game = emptyProject();
  const [, real] = await layOut(TARGETS[SYSTEM], (path) => fs.copyFileSync(binary(basename(path)), path));
  // Not compressed, since `npm pack` is slow on a debug build.
  await run(dirname(real), "tar", "-cf", join(scratch, "real.tar"), basename(real));
  const others = [...manifests.keys()].filter((name) => !name.endsWith(SYSTEM)).map(tarball);
  await run(game.folder, "npm", "install", "--save-optional", join(scratch, "real.tar"), ...others);
  const lock = fs.readFileSync(join(game.folder, "package-lock.json"), "utf8");
  expect(lock).not.toContain("hasInstallScript");
  // It refuses a lock file that lacks another system's package.
  await run(game.folder, "npm", "ci", "--dry-run");
  const bin = (name: string) => join(game.folder, "node_modules/.bin", name);

  const daemon = spawn(bin("spawnited"), ["start", "--game", game.folder], { stdio: "ignore" });
  onTestFinished(() => void daemon.kill());
  await expect.poll(() => game.address()).toBeDefined();
  await run(game.folder, bin("spawnite"), "add", "map", "cove", "--size", "8");
  await expect(run(game.folder, bin("spawnite"), "no such")).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringContaining("'no such'"),
  });
  daemon.kill("SIGTERM");
  expect(await once(daemon, "exit")).toEqual([0, null]);
  expect(game.address()).toBeUndefined();

  expect(await viteBuild(game)).toEqual([]);
  expect((await loadMap("cove", { build: join(game.folder, "dist/terrain") })).size).toBe(8);

  // Git runs its drivers without the PATH that npx gives.
  game.git("init");
  await run(game.folder, "npx", "--no", "spawnite", "git", "install");
  const driver = await run(game.folder, "git", "config", "merge.spawnite.driver");
  expect(driver).toContain(`node_modules/@spawnited/${SYSTEM}/bin/spawnited`);

  // The committed build serves where the program cannot run.
  fs.chmodSync(join(game.folder, "node_modules/@spawnited", SYSTEM, "bin/spawnited"), 0o644);
  await expect(run(game.folder, bin("spawnited"), "status")).rejects.toThrow("cannot be run (EACCES)");
  expect(await viteBuild(game)).toEqual([expect.stringContaining("bin/spawnited cannot be run")]);
});

onPackagedSystem(
  "from a registry, only this system's programs come, and their absence is named",
  async () => {
    const fetched: string[] = [];
    const registry = createServer((request, response) => {
      const [name, file] = decodeURIComponent(request.url.slice(1)).split("/-/");
      if (!manifests.has(name)) return response.writeHead(404).end();
      if (file) {
        fetched.push(name);
        return response.end(fs.readFileSync(tarball(name)));
      }
      const version = { ...manifests.get(name), dist: { tarball: `${url}/${name}/-/package.tgz` } };
      response.end(
        JSON.stringify({ name, "dist-tags": { latest: VERSION }, versions: { [VERSION]: version } }),
      );
    }).listen(0, "127.0.0.1");
    onTestFinished(() => void registry.close());
    await once(registry, "listening");
    const url = `http://127.0.0.1:${registry.address().port}`;

    const game = emptyProject();
    const { folder } = game;
    await run(
      folder,
      "npm",
      "install",
      "spawnited",
      "--no-offline",
      "--noproxy=127.0.0.1",
      `--registry=${url}`,
      `--cache=${folder}/cache`,
    );
    expect(fetched.sort()).toEqual([`@spawnited/${SYSTEM}`, "spawnited"]);
    const launch = () => run(folder, join(folder, "node_modules/.bin/spawnited"));
    expect(await launch()).toBe(`${TARGETS[SYSTEM]}\n`);

    const installed = join(folder, "node_modules/@spawnited", SYSTEM);
    expect(fs.readdirSync(installed).sort()).toEqual(["LICENSE", "THIRD-PARTY.txt", "bin", "package.json"]);
    fs.writeFileSync(join(installed, "package.json"), '{ "version": "0.0.1" }');
    await expect(launch()).rejects.toThrow(`spawnited is ${VERSION}, but @spawnited/${SYSTEM} is 0.0.1`);

    fs.rmSync(installed, { recursive: true });
    const missing = `@spawnited/${SYSTEM}, which holds spawnited's programs, is not installed`;
    await expect(launch()).rejects.toThrow(missing);
    await expect(viteBuild(game)).rejects.toThrow(missing);
  },
);
