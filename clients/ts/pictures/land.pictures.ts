// Each map is made as a user would make it, with the default rules and scatter unless it says otherwise.
import { test } from "../tests/viewer/test.ts";
import { addMap, Sheet } from "./studio.ts";

test.beforeEach(({ view }) => view.start());

test("landscape.jpg", async ({ view }) => {
  await addMap(view.game, { name: "alps", size: 1024, style: "mountains", seed: 7 });
  await view.game.edit("alps", { tool: "drainage", width: 22 });
  const sheet = new Sheet(view, 1400, 700);
  await sheet.add("alps", { eye: [-330, 48, -290], target: [-150, 62, 250], fov: 36 });
  await sheet.save("landscape");
});

test("styles.jpg", async ({ view }) => {
  const styles = "hills mountains ridge valley basin canyon dunes coast island archipelago".split(" ");
  const sheet = new Sheet(view, 300, 240);
  for (const style of styles) {
    await addMap(view.game, { name: style, size: 1024, style });
    await sheet.add(style, { eye: [420, 430, 720], target: [30, -10, 60], fov: 42 }, style);
  }
  await sheet.save("styles", 5);
});

test("erosion.jpg", async ({ view }) => {
  const { game } = view;
  const camera = { eye: [110, 85, 160], target: [0, 8, 0], fov: 30 };
  const sheet = new Sheet(view, 700, 420);
  await addMap(game, { name: "alps", size: 256 });
  const rules = [
    { material: "snow", above: [34, 40, 3] },
    { material: "rock", steeperThan: [28, 40] },
  ];
  await game.edit("alps", { tool: "fields", set: { ground: { rules, steepAbove: 46 } } });
  await game.edit("alps", { tool: "sculpt", at: [0, 0], radius: 110, falloff: 1, height: 50 });
  await sheet.add("alps", camera, "before");
  await game.edit("alps", { tool: "hydro", all: true });
  await sheet.add("alps", camera, "after hydro");
  await sheet.save("erosion", 2);
});

test("biomes.jpg", async ({ view }) => {
  const { game } = view;
  const sheet = new Sheet(view, 480, 300);
  await addMap(game, { name: "dale", size: 256, style: "valley", seed: 3, relief: 26 });
  await game.edit("dale", { tool: "drainage", rivers: 2, width: 40 });
  for (const name of ["temperate", "alpine", "desert", "tropical", "marsh", "tundra"]) {
    await game.edit("dale", { tool: "biome", name, all: true });
    await sheet.add("dale", { eye: [70, 13, 15], target: [10, 2, -5], fov: 42 }, name);
  }
  await sheet.save("biomes", 3);
});

test("waters.jpg", async ({ view }) => {
  const { game } = view;
  await addMap(game, { name: "tarn", size: 384, style: "basin", seed: 1 });
  await game.edit("tarn", { tool: "drainage", width: 24 });
  const sheet = new Sheet(view, 1200, 560);
  await sheet.add("tarn", { eye: [170, 130, 190], target: [10, 0, 10], fov: 34 });
  await sheet.save("waters");
});
