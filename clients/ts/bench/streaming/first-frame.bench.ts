// What a built game fetches of its terrain, from a host that compresses nothing. Prints Markdown.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Spot } from "@spawnite/client";
import { type OpenOptions, openMap } from "@spawnite/runtime";
import { expect, onTestFinished, test } from "vitest";
import { binary } from "../../tests/fixtures/game.ts";
import { host } from "../../tests/fixtures/host.ts";
import { gameWith } from "../../tests/fixtures/live.ts";

const MOST_BYTES = 1_500_000;
const STARTS = [-400, 0, 400].flatMap((x) => [-400, 0, 400].map((z): Spot => [x, z]));
const PUBLISHED = {
  rect: [
    [-1024, -1024],
    [1024, 1024],
  ],
};

const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(2)} MB`;

async function measure(size: number): Promise<string[]> {
  const game = await gameWith({});
  const run = (...words: string[]) => execFileSync(binary("spawnite"), [...words, "--game", game.folder]);
  run("add", "map", "land", "--size", String(size), "--style", "mountains");
  await game.edit(
    "land",
    size > 8192 ? { tool: "fields", set: { publish: PUBLISHED } } : { tool: "drainage" },
  );
  const built = JSON.parse(String(run("build", "--json")));

  const visit = async (options: OpenOptions & { at: Spot }) => {
    const { url, sent, close } = await host(join(game.folder, "public/terrain"));
    onTestFinished(close);
    const map = await openMap("land", { build: url, stream: true, ...options });
    expect(map.heightAt(...options.at)).toBeCloseTo(await game.heightAt("land", ...options.at), 2);
    return { map, sent };
  };
  let first = { files: 0, bytes: 0 };
  for (const at of STARTS) {
    const { sent } = await visit({ at });
    if (sent.bytes > first.bytes) first = sent;
  }
  const sharp = [];
  for (const budget of ["low", "medium", "high"] as const) {
    const { map, sent } = await visit({ at: [0, 0], budget });
    await map.lookFrom([0, 0]);
    sharp.push(megabytes(sent.bytes));
  }
  return [
    size.toLocaleString("en"),
    megabytes(built.bytes),
    `${megabytes(first.bytes)} in ${first.files} files`,
    first.bytes < MOST_BYTES ? "met" : "**missed**",
    sharp.join(", "),
  ];
}

test("terrain fetched before the first frame", async () => {
  const rows = [
    ["Cells a side", "The build", "Before the first frame", "Under 1.5 MB", "Once sharp: low, medium, high"],
    Array(5).fill("---"),
    await measure(1024),
    await measure(65_536),
  ];
  console.log(rows.map((cells) => `| ${cells.join(" | ")} |`).join("\n"));
});
