import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { PNG } from "pngjs";
import { preview } from "vite";
import { binary } from "../fixtures/game.ts";
import { install } from "../fixtures/install.ts";
import { BLUE, block, bobbing, compressed, tree } from "../fixtures/models.ts";
import { pixelsWhere, type Rgb } from "../viewer/pixels.ts";
import { test } from "../viewer/test.ts";
import type { Viewer } from "../viewer/viewer.ts";

const FLAT = { size: 64, sea: -5, ground: { base: "sand" } };
const BESIDE = { eye: [0, 2, 14], target: [0, 2, 0] };
const LEAST = { quality: "minimum" };

const isRed = ([red, green, blue]: Rgb) => red > 150 && green < 60 && blue < 60;
const isBlue = ([red, green, blue]: Rgb) => blue > 150 && green < 60 && red < 60;
const isLeaf = ([red, green, blue]: Rgb) => green > red + 12 && green > blue + 25;

const at = (model: string, x = 0) => ({ model, position: [x, 0] });
const problemsOf = (view: Viewer) => view.page.evaluate(() => viewer.problems);

test("a shipped game draws Draco, meshopt, KTX2 and .gltf models with its own files alone", async ({
  view,
  page,
}) => {
  const { game } = view;
  const run = (program: string, ...words: string[]) =>
    execFileSync(program, words, {
      cwd: game.folder,
      env: { ...process.env, SPAWNITED: binary("spawnited"), SPAWNITE_PORT: "0" },
    });
  const names = ["draco", "meshopt", "ktx2"] as const;
  for (const name of names) view.publish(`${name}.glb`, compressed(name));
  const { text, bin } = block(1.7).gltf("its%20data.bin");
  view.publish("parted.gltf", text);
  view.publish("its data.bin", bin);
  game.write("field", {
    ...FLAT,
    props: Object.fromEntries([...names, "parted"].map((name, n) => [name, at(name, 3 * n - 4.5)])),
  });
  writeFileSync(
    join(game.folder, "package.json"),
    '{ "type": "module", "devDependencies": { "vite": "8" } }',
  );
  writeFileSync(
    join(game.folder, "index.html"),
    `<script type="module">
      import { openMap, Terrain } from "@spawnite/runtime";
      import { PerspectiveCamera, Scene, WebGLRenderer } from "three";
      openMap("field").then(async (map) => {
        const [terrain, renderer] = [new Terrain(map, { quality: "minimum" }), new WebGLRenderer()];
        const camera = new PerspectiveCamera(50, 2).translateY(1).translateZ(8);
        await terrain.loaded();
        terrain.update(renderer, camera);
        renderer.render(new Scene().add(terrain), camera);
        window.picture = renderer.domElement.toDataURL().split(",")[1];
      });
    </script>`,
  );
  run(binary("spawnite"), "init");
  install(game.folder);
  run(process.execPath, "node_modules/vite/bin/vite.js", "build", "--base", "/game/", "--logLevel", "error");
  const server = await preview({
    root: game.folder,
    configFile: false,
    base: "/game/",
    preview: { host: "127.0.0.1", port: 0 },
  });
  try {
    const [url] = server.resolvedUrls.local;
    const strays: string[] = [];
    page.on(
      "request",
      (request) =>
        request.url().startsWith(url) || /^(blob|data):/.test(request.url()) || strays.push(request.url()),
    );
    await page.goto(url);
    const picture = PNG.sync.read(
      Buffer.from(await (await page.waitForFunction(() => window.picture)).jsonValue(), "base64"),
    );
    const quarters = pixelsWhere(picture, isRed).map(
      ([column]) => Math.floor((column - picture.width / 2) / 60) + 2,
    );
    for (const quarter of [0, 1, 2, 3])
      expect(quarters.filter((it) => it === quarter).length).toBeGreaterThan(900);
    expect(strays).toEqual([]);
  } finally {
    await server.close();
  }
});

test("a changed file is drawn anew, a broken one says so once, and nothing is left behind", async ({
  view,
}) => {
  const count = async (colour: typeof isRed) => pixelsWhere(await view.picture(), colour).length;
  const geometries = () => view.page.evaluate(() => viewer.renderer.info.memory.geometries);
  view.publish("hut.glb", block(2).glb());
  view.game.write("field", { ...FLAT, props: { one: at("hut", -3), two: at("hut", 3) } });
  await view.open("field", BESIDE, LEAST);
  const [small, held] = [await count(isRed), await geometries()];
  expect(small).toBeGreaterThan(1000);

  view.publish("hut.glb", "half a file");
  await expect
    .poll(() => problemsOf(view))
    .toEqual([expect.stringMatching(/public\/hut\.glb.*export it again/)]);
  view.publish("hut.glb", block(4, BLUE).glb());
  await expect.poll(() => count(isBlue)).toBeGreaterThan(3 * small);
  expect([await count(isRed), await geometries(), (await problemsOf(view)).length]).toEqual([0, held, 1]);
});

test("props play their idle animation, unless the manifest says not to", async ({ view }) => {
  const file = bobbing({ jump: [0, -9, 0], Idle: [0, 3, 0] }).glb();
  view.publish("buoy.glb", file);
  view.game.write("field", { ...FLAT, props: { one: at("buoy") } });
  await view.open("field", BESIDE, { ...LEAST, motion: "" });
  const travel = async () => {
    const tops = [];
    for (const seconds of [0, 0.5, 1, 1.5])
      tops.push(pixelsWhere(await view.pictureAt(seconds), isRed)[0][1]);
    return Math.max(...tops) - Math.min(...tops);
  };
  expect(await travel()).toBeGreaterThan(18);
  mkdirSync(join(view.game.folder, "src"), { recursive: true });
  writeFileSync(
    join(view.game.folder, "src/models.json"),
    '{ "buoy": { "path": "buoy.glb", "idle": false } }',
  );
  await expect.poll(travel).toBe(0);
});

test("a far tree is two triangles that cover what its mesh does, even after a lost context", async ({
  view,
}) => {
  view.publish("oak.glb", tree().glb());
  view.game.write("field", {
    ...FLAT,
    props: { one: { ...at("oak"), yaw: 40, roll: 20, scale: [1.4, 1, 1] } },
  });
  // The lens keeps it one size.
  const from = async (metres: number) => {
    await view.look({ eye: [0, 5 + metres / 3, metres], target: [0, 5, 0], fov: 800 / metres });
    const leaves = pixelsWhere(await view.picture(), isLeaf);
    const triangles = await view.page.evaluate(() => {
      let sum = 0;
      viewer.ground.props.object.traverseVisible(({ geometry }) => {
        if (geometry) sum += Math.min(geometry.drawRange.count, geometry.index.count) / 3;
      });
      return sum;
    });
    return {
      triangles,
      cover: leaves.length,
      middle: leaves.reduce((sum, [x]) => sum + x, 0) / leaves.length,
    };
  };
  await view.open("field", BESIDE, LEAST);
  const [near, further, far] = [await from(20), await from(90), await from(300)];
  expect([near.triangles, further.triangles < 700, far.triangles]).toEqual([10_000, true, 2]);
  for (const { cover, middle } of [further, far]) {
    expect(Math.abs(cover / near.cover - 1)).toBeLessThan(0.25);
    expect(Math.abs(middle - near.middle)).toBeLessThan(5);
  }

  await view.loseAndRestoreContext();
  expect(await from(300)).toEqual(far);
});
