import { blur } from "../fields/blur.ts";
import { cells } from "../fields/cells.ts";
import { dome, ease, TURN } from "../fields/curves.ts";
import { bake, type Field } from "../fields/field.ts";
import { noise, warp } from "../fields/noise.ts";
import type { Random } from "../fields/random.ts";
import { anywhere, spread } from "../fields/scatter.ts";
import type { Material } from "../material.ts";
import { brushwork } from "../paint/brushwork.ts";
import { Canvas } from "../paint/canvas.ts";
import { mix, ramp, rgb, scale } from "../paint/colour.ts";
import { dab } from "../paint/dab.ts";
import { pebble } from "../paint/pebble.ts";
import { lightEdges, prominence, shadeHollows } from "../paint/shading.ts";

/** Fat, glossy lumps, with water standing between them. */
function stylised(random: Random): Canvas {
  const clay = ramp(0x45342b, 0x523e2e, 0x5e4832, 0x6e5539);
  const lumps = cells(random, spread(random, 150, 2), { rounding: 12, bend: [4.5, 9, 1] });
  const swell = noise(random, 11);
  const squeeze = noise(random, 8);
  const ground = blur(
    (x, y) => 2.4 * swell(x, y) + (2.1 + squeeze(x, y)) * dome((lumps.inset(x, y) + 2) / 15),
    2,
  );
  const depth: Field = (x, y) => -0.05 - ground(x, y);
  const canvas = new Canvas(
    (x, y) => Math.max(0, -depth(x, y)),
    (x, y) => clay(0.25 - 0.09 * depth(x, y)),
  );
  brushwork(canvas, random, { count: 1300, radius: 4, contrast: 0.06, angle: noise(random, 5) });
  const water = ramp(0x66543c, 0x52422e, 0x4a3c2a);
  canvas.glaze(rgb(0x382a24), (x, y) => 0.5 * ease(-1.2, 0, depth(x, y)));
  canvas.recolour((under, x, y) => mix(under, water(1.5 * depth(x, y)), ease(-0.12, 0.12, depth(x, y))));
  const painted = { shadow: rgb(0x352824), light: rgb(0x947a5a) };
  for (const at of spread(random, 90, 2)) {
    if (depth(at.x, at.y) > -0.5) continue;
    pebble(canvas, random, at, { radius: random.between(2, 6), colour: clay(0.7), worn: 0.9, painted });
  }
  shadeHollows(canvas, 3, 3, rgb(0xa49ca8));
  lightEdges(canvas, 3, 8, rgb(0x9a7f5e), 0.25);
  const crest = prominence(ground, 3);
  canvas.glaze(rgb(0xa8957c), (x, y) => 0.22 * ease(0.06, 0.085, crest(x, y)) * ease(0, -0.6, depth(x, y)));
  return canvas;
}

/** Churned clay, darker towards the water that stands in its hollows. */
function photographed(random: Random): Canvas {
  const clay = ramp(0x392b1e, 0x523e2a, 0x675038, 0x7b654a);
  const swell = bake(warp(random, noise(random, 11, { octaves: 5, gain: 0.44 }), 2.4, 12, 2));
  const stain = noise(random, 24, { octaves: 4, gain: 0.85 });
  const canvas = new Canvas(
    (x, y) => 2.8 * swell(x, y),
    (x, y) => clay(0.5 + 0.11 * swell(x, y) + 0.07 * stain(x, y)),
  );
  for (const at of anywhere(random, 520)) {
    const shape = {
      radius: random.between(2, 7),
      stretch: random.between(1, 3),
      angle: random.between(0, TURN),
    };
    const lift = shape.radius * random.within(0.4);
    dab(canvas, at, { ...shape, colour: clay(0.5 + lift / 5), opacity: 0.35, softness: 0.75, lift });
  }
  for (const at of anywhere(random, 2600)) {
    const radius = 0.9 + 3.4 * random.between(0, 1) ** 5;
    pebble(canvas, random, at, { radius, colour: scale(canvas.colour(at.x, at.y), random.between(1, 1.3)) });
  }
  shadeHollows(canvas, 2, 2, rgb(0x8c8480));
  lightEdges(canvas, 1, 4.5, rgb(0x9a8e7c), 0.3);
  const depth = bake((x, y) => -2.6 - canvas.height(x, y));
  canvas.lighten((x, y) => -0.2 * ease(-1.6, 0, depth(x, y)));
  canvas.glaze(rgb(0x4c3e2c), (x, y) => 0.55 * ease(-0.1, 0.3, depth(x, y)) + 0.35 * ease(0, 2, depth(x, y)));
  canvas.raise((x, y) => Math.max(0, depth(x, y)));
  return canvas;
}

export const mud: Material = { swatch: 0x57432f, stylised, photographed };
