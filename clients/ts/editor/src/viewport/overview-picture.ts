import { type GroundStore, HOLE } from "@spawnite/client";
import { Color, MathUtils, Vector3 } from "three";

/** North-west and above, as maps are lit. */
const LIGHT = new Vector3(-1, 1.4, -1).normalize();
const COLOURS = {
  bare: new Color("#999999"),
  forest: new Color("#27502f"),
  shallow: new Color("#52b8c6"),
  deep: new Color("#24609a"),
  lake: new Color("#3f8fb4"),
};
/** At this many trees a hectare, about two thirds of the ground is hidden. */
const THICK_FOREST = 200;

/** The whole map from above with north up, as RGBA. It reads only the coarsest ground held, so flying leaves it be. */
export function overviewPicture(
  store: GroundStore,
  width: number,
  height: number,
): Uint8ClampedArray<ArrayBuffer> {
  const pixels = new Uint8ClampedArray(width * height * 4);
  const { grid, sea } = store;
  const [heights, cells, forest] = [
    store.sheets.at(-1),
    store.materialSheets.at(-1),
    store.forestSheets.at(-1),
  ];
  if (!grid || !heights) return pixels;
  const spotOf = (column: number, row: number) =>
    [
      MathUtils.lerp(grid.west, grid.east, MathUtils.clamp((column + 0.5) / width, 0, 1)),
      MathUtils.lerp(grid.north, grid.south, MathUtils.clamp((row + 0.5) / height, 0, 1)),
    ] as const;
  const heightAt = (column: number, row: number) => heights.heightAt(...spotOf(column, row)) ?? 0;
  const swatches = store.materials.map(({ swatch }) => new Color(swatch));
  const lakes = lakeLevels(store, width, height);
  const [colour, facing] = [new Color(), new Vector3()];
  for (let at = 0; at < width * height; at++) {
    const [column, row] = [at % width, Math.floor(at / width)];
    const [ground, spot] = [heightAt(column, row), spotOf(column, row)];
    const [base = -1, overlay = -1, blend = 0, cover = 0] = cells?.texelAt(...spot) ?? [];
    colour.copy(swatches[base] ?? COLOURS.bare).lerp(swatches[overlay] ?? COLOURS.bare, blend / 100);
    colour.lerp(COLOURS.forest, 1 - Math.exp(-(forest?.treesAt(...spot) ?? 0) / THICK_FOREST));
    const [east, south] = [
      heightAt(column - 1, row) - heightAt(column + 1, row),
      heightAt(column, row - 1) - heightAt(column, row + 1),
    ];
    // Twice as steep as it is, since a pixel this wide smooths the slopes.
    facing.set(east, grid.width / width, south).normalize();
    colour.multiplyScalar(cover === HOLE ? 0 : 0.25 + Math.max(facing.dot(LIGHT), 0));
    if (ground < (lakes[at] ?? -Infinity)) colour.copy(COLOURS.lake);
    if (ground < sea) colour.lerpColors(COLOURS.shallow, COLOURS.deep, 1 - Math.exp((ground - sea) / 8));
    const { r, g, b } = colour.convertLinearToSRGB();
    pixels.set([255 * r, 255 * g, 255 * b, 255], 4 * at);
  }
  return pixels;
}

/** For each pixel, the height of the lake or the river whose pane holds its middle. */
function lakeLevels({ grid, waters }: GroundStore, width: number, height: number): Float32Array {
  const levels = new Float32Array(width * height).fill(-Infinity);
  if (!grid) return levels;
  const across = (column: number) => Math.round((column * width) / grid.columns);
  const down = (row: number) => Math.round((row * height) / grid.rows);
  for (const pane of waters) {
    for (let row = down(pane.row); row < down(pane.row + pane.height); row++)
      levels.fill(
        Math.max(...pane.levels),
        row * width + across(pane.column),
        row * width + across(pane.column + pane.width),
      );
  }
  return levels;
}
