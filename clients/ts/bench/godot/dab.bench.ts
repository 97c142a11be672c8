// The time from sending a dab until Godot's textures and colliders have it, on a small map and a large one.
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Godot, godotGame } from "../../tests/fixtures/godot.ts";
import type { Hit } from "../../tests/godot/glen.ts";

process.env.SPAWNITE_BIN_DIR ??= join(import.meta.dirname, "../../../../target/release");

const SIZES = [256, 4096];
const [ROUNDS, DABS, WARMING] = [4, 60, 6];
const TARGET = 1.5;
const LAND = { seed: 3, hills: { amplitude: 8, wavelength: 90 }, sea: -20 };
const SCATTER = { treeRound: 0.3, treeTall: 0.25, bushRound: 0.35, rockBoulder: 0.3, grassTuft: 0.6 };

const median = (values: number[]) => values.toSorted((one, other) => one - other)[values.length >> 1];

test("a dab reaches Godot's ground and collision", async () => {
  const game = await godotGame();
  onTestFinished(() => game.remove());
  for (const size of SIZES) game.write(`map${size}`, { size, ...LAND, scatter: SCATTER });
  await game.start();
  // With a real renderer, so that the textures are uploaded. No frame is drawn.
  const godot = await Godot.start(game, { renderer: "gl_compatibility" });
  onTestFinished(() => godot.stop());

  const times = SIZES.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [side, size] of SIZES.entries()) {
      const map = `map${size}`;
      expect(await godot.call("open", { map })).toBe("");
      await godot.call("go_to", 20, 30);
      for (let dab = 0; dab < WARMING + DABS; dab++) {
        await godot.call("settle");
        const changes = await godot.evaluate<number>("changes");
        const started = performance.now();
        const answered = game.edit(map, {
          tool: "sculpt",
          at: [24, 24],
          radius: 6,
          height: dab % 2 ? -0.4 : 0.5,
        });
        await godot.call("until_changes", changes + 1);
        if (dab >= WARMING) times[side].push(performance.now() - started);
        await answered;
        const [hit] = await godot.call<Hit[]>("rays", [[24.001, 24.001]], "ground");
        expect(hit?.at[1]).toBeCloseTo(await game.heightAt(map, 24, 24), 2);
      }
    }
  }
  const [small, large] = times.map(median);
  const result = large / small < TARGET ? "met" : "**missed**";
  console.log(
    `| A dab | ${small.toFixed(1)} ms | ${large.toFixed(1)} ms | ${(large / small).toFixed(2)}× | under ${TARGET}× | ${result} |`,
  );
});
