import { expect } from "@playwright/test";
import { differing } from "../viewer/pixels.ts";
import { test } from "../viewer/test.ts";

const WOOD = {
  seed: 3,
  size: 64,
  sea: -0.5,
  hills: { amplitude: 4, wavelength: 30, detail: 0.3 },
  scatter: { treeRound: 0.5, rockFlat: 0.5, grassTuft: 0.5 },
  props: { crate: { kind: "box", position: [0, 0] } },
};
const AMONG_THE_TREES = { eye: [0, 4, 9], target: [0, 1, 0] };
const LOW = { quality: "low" };

test("the picture returns after a lost context, with the edits made meanwhile", async ({ view }) => {
  view.game.write("field", WOOD);
  await view.open("field", AMONG_THE_TREES, LOW);
  const before = await view.picture();
  const edits = [
    { tool: "sculpt", at: [0, 2], radius: 4, height: 2 },
    { tool: "paint", at: [0, 2], radius: 4, material: "snow" },
  ];
  await view.game.edit("field", { edits });
  const edited = await view.picture();
  expect(differing(before, edited).length).toBeGreaterThan(2000);

  for (const [action, expected] of [
    ["undo", before],
    ["redo", edited],
  ] as const) {
    await view.page.evaluate(async () => {
      const lost = new Promise((done) =>
        viewer.renderer.domElement.addEventListener("webglcontextlost", done),
      );
      viewer.renderer.forceContextLoss();
      await lost;
    });
    await fetch(`${view.game.url}/maps/field/${action}`, { method: "POST", body: "{}" });
    expect(differing(expected, await view.picture()).length).toBeGreaterThan(40_000);
    await view.page.evaluate(async () => {
      const asked = new Promise((done) => viewer.ground.addEventListener("redraw", done));
      viewer.renderer.forceContextRestore();
      await asked;
    });
    expect(differing(expected, await view.picture())).toEqual([]);
  }
  view.errors.splice(0, Infinity, ...view.errors.filter((line) => !/context.(lost|restored)/i.test(line)));
});

test("an idle frame uploads and creates nothing, and a dab uploads its rectangle alone", async ({ view }) => {
  view.game.write("field", { ...WOOD, size: 512, scatter: {}, props: {} });
  await view.open("field", AMONG_THE_TREES, LOW);
  const counts = async () => {
    await view.picture();
    return view.page.evaluate(() => viewer.gl.take());
  };
  await counts();
  expect(await counts()).toMatchObject({ bytes: 0, created: 0 });

  // Drawn as it arrives, since the land's shade follows only once edits pause.
  const drawn = await view.page.evaluateHandle(() => {
    const frames = [];
    viewer.live.ground.on("change", () => {
      viewer.draw();
      frames.push(viewer.gl.take());
    });
    return frames;
  });
  await view.game.edit("field", { tool: "sculpt", at: [30, -30], radius: 5, strength: 0.1 });
  const last = await counts();
  const [{ bytes, created }, ...later] = [...(await drawn.jsonValue()), last];
  const shade = later.reduce((sum, it) => ({
    bytes: sum.bytes + it.bytes,
    created: sum.created + it.created,
  }));
  // 9 × 9 heights, and the cells round them, of 4 bytes each.
  expect([bytes >= 81 * 4, bytes <= 2 * 13 * 13 * 4, created]).toEqual([true, true, 0]);
  // Occlusion reaches 54 texels each way.
  expect([shade.bytes > 0, shade.bytes <= (9 + 2 * 54) ** 2 * 4, shade.created]).toEqual([true, true, 0]);
});

test("dispose frees all that was on the GPU, and stops following the store", async ({ view }) => {
  view.game.write("field", WOOD);
  await view.open("field", AMONG_THE_TREES, LOW);
  // Three keeps a few objects of its own once it has drawn a lit, shadowed mesh.
  const threesOwn = await view.page.evaluate(() => {
    const { three, renderer, camera, gl } = viewer;
    const mesh = new three.Mesh(new three.BoxGeometry(), new three.MeshStandardMaterial());
    renderer.render(new three.Scene().add(mesh), camera);
    for (const owned of [mesh.geometry, mesh.material]) owned.dispose();
    return gl.alive();
  });
  await view.picture();
  await view.page.evaluate(() => {
    viewer.ground.dispose();
    viewer.daylight.dispose();
  });
  const asked = [];
  view.page.on("request", (request) => asked.push(request.url()));
  await view.game.edit("field", { tool: "paint", at: [0, 0], material: "snow" });
  await view.page.evaluate(() => viewer.live.groundSettled());
  expect(await view.page.evaluate(() => viewer.gl.alive())).toEqual(threesOwn);
  expect(asked).toEqual([]);
});
