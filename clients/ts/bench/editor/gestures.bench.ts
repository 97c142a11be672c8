import { once } from "node:events";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { build, preview } from "vite";
import { WebSocketServer } from "ws";
import { Game } from "../../tests/fixtures/game.ts";

process.env.SPAWNITE_BIN_DIR ??= join(import.meta.dirname, "../../../../target/release");

const HILLS = { size: 1024, seed: 7, hills: { amplitude: 24, wavelength: 150, detail: 0.4 } };
const MAPS = {
  hills: HILLS,
  coast: {
    ...HILLS,
    sea: -4,
    scatter: { treeRound: 0.25, treeTall: 0.15, bushRound: 0.4, rockBoulder: 0.15, grassTuft: 0.7 },
    ground: {
      rules: [
        { deeperThan: 0, material: "shallow-bed" },
        { shoreWithin: 3, material: "sand" },
      ],
    },
  },
};
const TARGET = 3;
/** Without these, the page's clock counts only tenths of a millisecond. */
const ISOLATED = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

async function servePage(outputDir: string) {
  const site = {
    root: import.meta.dirname,
    logLevel: "error",
    build: { outDir: outputDir, emptyOutDir: false },
  } as const;
  await build(site);
  const server = await preview({ ...site, preview: { host: "127.0.0.1", port: 0, headers: ISOLATED } });
  return { server, origin: new URL(server.resolvedUrls.local[0]).origin };
}

test("dragging 100 selected props among 10,000", async ({ page }, { outputDir }) => {
  const { server, origin } = await servePage(outputDir);
  const spots = Array.from({ length: 10_000 }, (_, at) => [(at % 100) - 50, Math.floor(at / 100) - 50]);
  const props = Object.fromEntries(spots.map((position, at) => [`box-${at}`, { kind: "box", position }]));
  const game = new Game();
  try {
    game.write("town", { size: 128, props });
    await game.start(["--allow-origin", origin]);
    await page.goto(origin);
    const { selected, moves, edits, previews, move, drop } = await page.evaluate(
      (daemon) => measureDrag(daemon, "town"),
      new URL(game.url).origin,
    );
    console.log(
      "| Props dragged | Pointer moves | Edits sent (1) | Previews sent | A move | From the drop until it has landed |",
    );
    console.log("|---|---|---|---|---|---|");
    console.log(
      `| ${selected} | ${moves} | ${edits} | ${previews} | ${move.toFixed(2)} ms | ${drop.toFixed(0)} ms |`,
    );
    expect([selected, edits]).toEqual([100, 1]);
  } finally {
    await game.remove();
    await server.close();
  }
});

test("from a pointer move that dabs until its heights are ready to draw", async ({ page }, { outputDir }) => {
  const { server, origin } = await servePage(outputDir);
  // It echoes bytes, and answers a number with that many.
  const echo = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  echo.on("connection", (socket) =>
    socket.on("message", (data, isBinary) => socket.send(isBinary ? data : Buffer.allocUnsafe(Number(data)))),
  );
  await once(echo, "listening");
  const game = new Game();
  try {
    for (const [name, map] of Object.entries(MAPS)) game.write(name, map);
    await game.start(["--allow-origin", origin]);
    await page.goto(origin);
    const milliseconds = (value: number) => `${value.toFixed(2)} ms`;
    console.log(
      `| Map | A dab | Of it, the page's code | Sent back | Echo of as much | Ratio (under ${TARGET}×) | The same, one way | Until materials and scatter too |`,
    );
    console.log("|---|---|---|---|---|---|---|---|");
    for (const name of Object.keys(MAPS)) {
      const addresses = [new URL(game.url).origin, name, `ws://127.0.0.1:${echo.address().port}`];
      const { dab, whole, inPage, bytes, echoed, fetched } = await page.evaluate(
        (them) => measure(...them),
        addresses,
      );
      const ratio = `${(dab / echoed).toFixed(2)}×, ${dab / echoed < TARGET ? "met" : "**missed**"}`;
      const oneWay = `${milliseconds(fetched)}, ${(dab / fetched).toFixed(2)}×`;
      const cells = [
        name,
        milliseconds(dab),
        milliseconds(inPage),
        `${(bytes / 1024).toFixed(1)} KiB`,
        milliseconds(echoed),
        ratio,
        oneWay,
        milliseconds(whole),
      ];
      console.log(`| ${cells.join(" | ")} |`);
    }
  } finally {
    await game.remove();
    echo.close();
    await server.close();
  }
});
