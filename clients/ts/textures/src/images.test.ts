import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { generate } from "../generator/generate.ts";
import { MATERIALS } from "../generator/materials/index.ts";
import { decode } from "../generator/output/webp.ts";
import { rgb } from "../generator/paint/colour.ts";
import { textureUrls } from "./index.ts";
import { LOOKS } from "./looks.ts";

const CHANNELS = [0, 1, 2] as const;
const [RED, GREEN, BLUE] = CHANNELS;

const table = readFileSync(new URL("../../../../terrain/src/materials/built_in.rs", import.meta.url), "utf8");
const builtIns = [...table.matchAll(/\("([a-z-]+)", +"[a-z]+", +"#([0-9a-f]{6})"/g)]
  .map(([, name = "", swatch = ""]) => ({ name, swatch: rgb(Number.parseInt(swatch, 16)) }))
  .filter(({ name }) => name !== "grid");
const textures = builtIns.flatMap((builtIn) => LOOKS.map((look) => ({ ...builtIn, look })));

const committed = (name: string, ending: string) =>
  readFileSync(new URL(`../../built-in/textures/${name}/${name}-${ending}.webp`, import.meta.url));

const SIDE = 512;

function channelOf({ data }: ImageData, channel: number): Uint8Array {
  const values = new Uint8Array(SIDE * SIDE);
  for (let index = 0; index < values.length; index++) values[index] = data[4 * index + channel] ?? 0;
  return values;
}

const mean = (values: Uint8Array) => values.reduce((sum, value) => sum + value, 0) / values.length;

/**
 * How much each pair of lines differs from the pair before, the first being across the wrap.
 * Pairs, because WebP keeps one chroma sample for two lines and smooths between them only inside the image.
 */
function steps({ data }: ImageData, along: number, across: number): number[] {
  const pair = (index: number) => (data[index] ?? 0) + (data[index + 4 * across] ?? 0);
  return Array.from({ length: SIDE / 2 }, (_, index) => {
    const here = 4 * across * 2 * index;
    const before = 4 * across * ((2 * index + SIDE - 2) % SIDE);
    let sum = 0;
    for (let at = 0; at < SIDE; at++) {
      for (let channel = 0; channel < 3; channel++) {
        const offset = 4 * at * along + channel;
        sum += Math.abs(pair(here + offset) - pair(before + offset));
      }
    }
    return sum / (6 * SIDE);
  });
}

/** The correlation of one channel of the normal with the height's fall, `stride` texels on. */
function agreement({ data }: ImageData, channel: number, stride: number): number {
  const sums = { both: 0, leans: 0, falls: 0 };
  for (let index = SIDE; index < SIDE * (SIDE - 1); index += 3) {
    const lean = (data[4 * index + channel] ?? 0) - 127.5;
    const fall = (data[4 * (index - stride) + BLUE] ?? 0) - (data[4 * (index + stride) + BLUE] ?? 0);
    sums.both += lean * fall;
    sums.leans += lean * lean;
    sums.falls += fall * fall;
  }
  return sums.both / Math.sqrt(sums.leans * sums.falls);
}

test("the generator paints exactly the daemon's textured materials", () => {
  expect(Object.keys(MATERIALS)).toEqual(builtIns.map(({ name }) => name));
});

test("the images come to under 5 MB", () => {
  const files = textures.flatMap(({ name, look }) => [
    committed(name, look),
    committed(name, `${look}-detail`),
  ]);
  expect(files.reduce((bytes, file) => bytes + file.length, 0)).toBeLessThan(5_000_000);
});

describe.each(textures)("$name, $look", ({ name, look, swatch }) => {
  let colour: ImageData;
  let detail: ImageData;
  beforeAll(async () => {
    colour = await decode(committed(name, look));
    detail = await decode(committed(name, `${look}-detail`));
  });

  test("has two images of 512 by 512", () => {
    expect(textureUrls(name, look)).toBeDefined();
    expect([colour.width, colour.height, detail.width, detail.height]).toEqual([512, 512, 512, 512]);
  });

  test("differs no more across its edges than between lines inside it", () => {
    for (const image of [colour, detail]) {
      for (const [wrap = 0, ...inside] of [steps(image, 1, SIDE), steps(image, SIDE, 1)]) {
        // The encoder does not know that the edges meet, and rounds each in its own way.
        expect(wrap).toBeLessThan(1.1 * Math.max(...inside) + 0.5);
      }
    }
  });

  test("averages to the daemon's swatch", () => {
    for (const channel of CHANNELS) {
      expect(Math.abs(mean(channelOf(colour, channel)) - swatch[channel])).toBeLessThan(3);
    }
  });

  test("has normals that lean downhill, with y down the image", () => {
    expect(agreement(detail, RED, 1)).toBeGreaterThan(0.6);
    expect(agreement(detail, GREEN, SIDE)).toBeGreaterThan(0.6);
  });

  test("has heights that fill most of their range about the middle", () => {
    const heights = channelOf(detail, BLUE).sort();
    expect(Math.abs(mean(heights) / 255 - 0.5)).toBeLessThan(0.05);
    expect(
      (heights.at(-heights.length / 100) ?? 0) - (heights.at(heights.length / 100) ?? 0),
    ).toBeGreaterThan(0.6 * 255);
  });
});

// All twenty-six would take minutes. These use most of the brushes between them.
test.each([
  ["deep-bed", "stylised"],
  ["sand", "photographed"],
] as const)("%s, %s, is what the generator makes now", async (name, look) => {
  const material = MATERIALS[name];
  const made = material && (await generate(name, material, look));
  const stale = "run `npm run textures`";
  expect(made && committed(name, look).equals(made.colour), stale).toBe(true);
  expect(made && committed(name, `${look}-detail`).equals(made.detail), stale).toBe(true);
});
