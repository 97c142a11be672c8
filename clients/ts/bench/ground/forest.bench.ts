// What a forest of one of a game's own models asks of a GPU at High, shadows included. Prints Markdown.
import { tree } from "../../tests/fixtures/models.ts";
import { test } from "../../tests/viewer/test.ts";

const FOREST = {
  size: 2048,
  seed: 7,
  hills: { amplitude: 24, wavelength: 250, detail: 0.3 },
  scatter: { oak: 1, kinds: { oak: { model: "oak", family: "tree", spacing: 5.4 } } },
};
const EYES = {
  "eye height": { eye: [0, 0], target: [30, -60] },
  "60 m up": { eye: [0, 60, 100], target: [0, 0, 0] },
  "all of it in sight": { eye: [0, 1500, 2000], target: [0, 0, 0] },
};

test.use({ viewport: { width: 64, height: 36 } });

test("forest", async ({ view }) => {
  view.publish("oak.glb", tree().glb());
  view.game.write("forest", FOREST);
  await view.open("forest", EYES["eye height"], { motion: "" });
  const rows = [
    "| Copies of a 10,000-triangle tree | Eye | Draw calls | Triangles | Under 150 and 3 million |",
    "|---|---|---|---|---|",
  ];
  for (const [eye, place] of Object.entries(EYES)) {
    await view.look(place);
    // The first frame also draws the impostor's pictures, once.
    await view.picture();
    const { copies, drawCalls, triangles } = await view.page.evaluate(() => {
      viewer.gl.take();
      viewer.draw();
      return {
        copies: viewer.live.ground.scatter.tiles.reduce((sum, { count }) => sum + count, 0),
        ...viewer.gl.take(),
      };
    });
    const isMet = copies >= 100_000 && drawCalls < 150 && triangles < 3_000_000;
    const cells = [copies, eye, drawCalls, triangles, isMet ? "met" : "**missed**"];
    rows.push(`| ${cells.map((cell) => cell.toLocaleString("en")).join(" | ")} |`);
  }
  console.log(rows.join("\n"));
});
