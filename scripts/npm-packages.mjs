// Lays out the npm packages of one build, for `npm pack`, and prints their folders: `spawnited`, and its system's programs.
// FROM has the programs, LICENSE and THIRD-PARTY.txt.

import { chmodSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** By Rust's target. The release workflow builds each. */
const SYSTEMS = {
  "aarch64-apple-darwin": { os: ["darwin"], cpu: ["arm64"] },
  "x86_64-pc-windows-msvc": { os: ["win32"], cpu: ["x64"] },
  "x86_64-unknown-linux-gnu": { os: ["linux"], cpu: ["x64"], libc: ["glibc"] },
};
const source = join(import.meta.dirname, "../clients/npm");
const manifest = JSON.parse(readFileSync(join(source, "package.json"), "utf8"));
const nameOf = ({ os, cpu }) => `@spawnited/${os}-${cpu}`;
const writeManifest = (folder, fields) => writeFileSync(join(folder, "package.json"), `${JSON.stringify(fields, null, 2)}\n`);

function layOutLauncher(folder, from, version) {
  cpSync(source, folder, { recursive: true });
  cpSync(join(from, "LICENSE"), join(folder, "LICENSE"));
  const optionalDependencies = Object.fromEntries(Object.values(SYSTEMS).map((system) => [nameOf(system), version]));
  writeManifest(folder, { name: manifest.name, version, ...manifest, optionalDependencies });
}

function layOutPrograms(folder, from, version, system) {
  for (const file of ["LICENSE", "THIRD-PARTY.txt"]) cpSync(join(from, file), join(folder, file));
  for (const program of Object.keys(manifest.bin)) {
    const file = system.os.includes("win32") ? `${program}.exe` : program;
    cpSync(join(from, file), join(folder, "bin", file));
    chmodSync(join(folder, "bin", file), 0o755);
  }
  const description = `The programs of the package spawnited, for ${system.os} on ${system.cpu}`;
  // Yarn would otherwise keep the programs in a zip, from which they cannot be run.
  writeManifest(folder, { name: nameOf(system), version, description, license: manifest.license, ...system, preferUnplugged: true });
}

const [version, target, from, to] = process.argv.slice(2);
if (!to) {
  console.error("usage: node scripts/npm-packages.mjs VERSION TARGET FROM TO");
  process.exit(2);
}
if (Object.hasOwn(SYSTEMS, target)) {
  const [launcher, programs] = [join(to, "spawnited"), join(to, target)];
  layOutLauncher(launcher, from, version);
  layOutPrograms(programs, from, version, SYSTEMS[target]);
  console.log(`${launcher}\n${programs}`);
} else {
  console.error(`${target} has no npm package: to give it one, add it to scripts/npm-packages.mjs`);
}
