// The baseline of a dab. It times itself, so the pipe costs it nothing.

import { readFileSync, writeFileSync } from "node:fs";
import { createGround, sculpt, smooth } from "./brush.mjs";
import { serve } from "./calls.mjs";

let job;
let arrays;
let ground;

function draw(dabs) {
  const tool = { sculpt, smooth }[job.brush.tool];
  for (const at of dabs) tool(ground, at, job.brush, arrays);
}

await serve({
  prepare(given) {
    job = given;
    const base = new Float32Array(new Uint8Array(readFileSync(job.base)).buffer);
    arrays = { base, before: new Float32Array(base.length) };
    ground = createGround(Math.sqrt(base.length) - 1, 1);
  },

  /** Draws the stroke on fresh ground, and gives the seconds that all but its first lap took. */
  run() {
    ground.offsets.fill(0);
    ground.edited.fill(0);
    draw(job.dabs.slice(0, job.lap));
    const rest = job.dabs.slice(job.lap);
    const started = performance.now();
    draw(rest);
    return (performance.now() - started) / 1000;
  },

  save(path) {
    const offsets = ground.offsets.map((offset, index) => (ground.edited[index] ? offset : Number.NaN));
    writeFileSync(path, offsets);
  },
});
