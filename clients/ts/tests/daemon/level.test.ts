// What arrives when real importers open a map's .glb.
import { execFile } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { validateBytes } from "gltf-validator";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { binary, Game } from "../fixtures/game.ts";
import { complaintsIn, runEditor } from "../fixtures/godot.ts";
import { compressed, tree } from "../fixtures/models.ts";

interface Arrived {
  name: string;
  position: [number, number, number];
  extras: Record<string, unknown>;
  triangles: number;
  copies?: number;
  floor?: number | null;
  children: Arrived[];
}

const IMPORTERS = join(import.meta.dirname, "../../../../tests/importers");
const game = new Game();
const run = async (program: string, ...words: string[]) =>
  (await promisify(execFile)(program, words, { cwd: game.folder, maxBuffer: 1 << 26 })).stdout;
const exported = (...flags: string[]) =>
  run(binary("spawnite"), "map", "export", "--map", "vale", "--texels", "2", ...flags);
let scatter: { kind: string; spot: [number, number]; y: number }[];

beforeAll(async () => {
  mkdirSync(join(game.folder, "public"));
  writeFileSync(join(game.folder, "public/oak.glb"), tree().glb());
  writeFileSync(join(game.folder, "public/hut.glb"), compressed("draco"));
  const dropped = (x: number, z: number) => ({ kind: "marker", position: [x, 30, z] });
  game.write("vale", {
    size: 96,
    sea: -4,
    properties: { music: "calm" },
    scatter: {
      treeTall: 0.2,
      rockBoulder: 0.3,
      grassTuft: 0.1,
      oak: 0.2,
      kinds: { oak: { family: "tree", model: "oak" } },
    },
    regions: { camp: { center: [-30, 30], radius: 6, properties: { safe: true } } },
    props: {
      home: { model: "hut", at: [20, 20], properties: { owner: "Zoë" } },
      crate: { kind: "box", at: [-20, 20] },
      overGround: dropped(-12.3, -20.2),
      overBridge: dropped(0.1, 0.3),
      overCrate: dropped(-20.1, 20.2),
      overHole: dropped(30, 30),
    },
  });
  await game.start();
  const edits = [
    { tool: "sculpt", at: [-12, -20], radius: 6, height: 3 },
    { tool: "sculpt", at: [34, -34], radius: 10, height: -8 },
    {
      tool: "holes",
      rect: [
        [28, 28],
        [32, 32],
      ],
    },
    {
      tool: "river",
      name: "brook",
      along: [
        [0, -48],
        [0, 48],
      ],
      widths: [10, 10],
      depth: 2,
    },
    {
      tool: "road",
      name: "lane",
      along: [
        [-24, 0],
        [24, 0],
      ],
      width: 5,
    },
  ];
  await game.edit("vale", { edits });
  scatter = (await (await fetch(new URL("/maps/vale/scatter", game.url))).json()).instances;
});
afterAll(() => game.remove());

function find(nodes: Arrived[], ...[name, ...rest]: string[]): Arrived {
  const node = nodes.find((it) => it.name === name);
  if (!node) throw new Error(`${name} is not among ${nodes.map((it) => it.name)}`);
  return rest.length > 0 ? find(node.children, ...rest) : node;
}

function checkLevel(level: Arrived[]): void {
  const { children: chunks, extras } = find(level, "ground");
  expect(chunks).toMatchObject(Array(4).fill({ isTextured: true }));
  expect(chunks.reduce((sum, it) => sum + it.triangles, 0)).toBe(2 * (96 * 96 - 16));
  expect(extras).toMatchObject({ sea: -4, properties: { music: "calm" } });

  const kinds = find(level, "scatter").children;
  expect(kinds.map((it) => it.name).sort()).toEqual(["grassTuft", "oak", "rockBoulder", "treeTall"]);
  const copiesOf = (kind: string) => find(kinds, kind).children.flatMap((chunk) => chunk.children);
  for (const { name } of kinds) {
    const children = copiesOf(name);
    const ours = scatter.filter((it) => it.kind === name);
    const arrives = ({ spot: [x, z], y }: (typeof ours)[0]) =>
      children.some(({ position: at }) => Math.hypot(at[0] - x, at[1] - y, at[2] - z) < 0.002);
    expect([children.length, ours.filter(arrives).length], name).toEqual([ours.length, ours.length]);
  }
  expect(find(copiesOf("oak"), "oak_0")).toMatchObject({ triangles: 10_000, isTextured: true });
  for (const name of ["treeTall", "rockBoulder", "grassTuft"]) {
    const copy = find(copiesOf(name), `${name}_0`);
    expect(copy, name).toMatchObject({ isColoured: true });
    expect(copy.triangles, name).toBeGreaterThan(100);
  }

  expect(find(level, "props").children).toHaveLength(6);
  expect(find(level, "props", "crate").triangles).toBe(12);
  expect(find(level, "props", "home").triangles).toBeGreaterThan(0);
  expect(find(level, "props", "home").extras).toMatchObject({ model: "hut", properties: { owner: "Zoë" } });
  expect(find(level, "regions", "camp").extras).toMatchObject({ radius: 6, properties: { safe: true } });
  expect(find(level, "water").children).toMatchObject(
    ["sea", "inland"].map((name) => ({ name, isSeeThrough: true })),
  );
  expect(find(level, "bridges").children).toMatchObject([{ name: "lane", isColoured: true }]);
}

test("Babylon.js gets the whole level, and as much scatter when it is instanced", async () => {
  const load = async (file: string, ...flags: string[]): Promise<Arrived[]> => {
    await exported("--out", file, ...flags);
    const { issues } = await validateBytes(new Uint8Array(readFileSync(join(game.folder, file))));
    expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
    return JSON.parse(await run(process.execPath, join(IMPORTERS, "babylon.mjs"), file));
  };
  checkLevel(await load("nodes.glb"));
  const kinds = find(await load("instanced.glb", "--instanced"), "scatter").children;
  expect(kinds.reduce((sum, it) => sum + (it.copies ?? 0), 0)).toBe(scatter.length);
});

test("Godot gets the whole level, and with its preset can stand on it", async () => {
  const project = new Game();
  onTestFinished(() => project.remove());
  writeFileSync(join(project.folder, "project.godot"), "config_version=5\n");
  copyFileSync(join(IMPORTERS, "godot.gd"), join(project.folder, "godot.gd"));
  await exported("--out", join(project.folder, "level.glb"), "--preset", "godot");
  expect(complaintsIn(await runEditor(project, "--import"))).toEqual([]);
  const printed = await runEditor(project, "--script", "godot.gd");
  const level: Arrived[] = JSON.parse(printed.slice(printed.indexOf("[{")));
  checkLevel(level);

  const floors = ["overGround", "overBridge", "overCrate", "overHole"].map(
    (it) => find(level, "props", it).floor,
  );
  const ground = await game.heightAt("vale", -12.3, -20.2);
  expect(ground).toBeGreaterThan(2);
  const { centerline } =
    find(level, "features").children.find((it) => it.extras.name === "lane")?.extras ?? {};
  const [, deck = Number.NaN] = (centerline as number[][]).find(([x = 9]) => Math.abs(x) < 1.5) ?? [];
  expect(floors).toEqual([
    expect.closeTo(ground, 1),
    expect.closeTo(deck + 0.05, 1),
    expect.closeTo(1),
    null,
  ]);
}, 120_000);
