import { ease, terrace } from "../fields/curves.ts";
import { facets } from "../fields/facets.ts";
import { bake } from "../fields/field.ts";
import { noise, warp } from "../fields/noise.ts";
import { type Random, signedHash } from "../fields/random.ts";
import { spread } from "../fields/scatter.ts";
import type { Material } from "../material.ts";
import { brushwork } from "../paint/brushwork.ts";
import { Canvas } from "../paint/canvas.ts";
import { ramp, rgb } from "../paint/colour.ts";
import { lightEdges, prominence, shadeHollows } from "../paint/shading.ts";

/** Big chiselled planes, warm on top and cool down their sides, with bright edges. Dark joints all round each would read as masonry. */
function stylised(random: Random): Canvas {
  const greys = ramp(0x5f6069, 0x757476, 0x88837b, 0x9f9786);
  const slabs = facets(random, spread(random, 16, 2), { radius: 62, steepness: 0.42 });
  const chips = facets(random, spread(random, 75, 1), { radius: 28, steepness: 0.32, stretch: 1.4 });
  const height = bake(warp(random, (x, y) => slabs.height(x, y) + 0.75 * chips.height(x, y), 1.2, 10));
  const above = prominence(height, 24);
  const canvas = new Canvas(height, (x, y) => {
    const face = 0.21 * signedHash(slabs.face(x, y), 0) + 0.14 * signedHash(chips.face(x, y), 0);
    return greys(0.56 + face + 0.5 * above(x, y));
  });
  brushwork(canvas, random, {
    count: 1300,
    radius: 4,
    contrast: 0.04,
    angle: (x, y) => slabs.face(x | 0, y | 0),
  });
  shadeHollows(canvas, 2, 1.7, rgb(0x808098));
  shadeHollows(canvas, 7, 1, rgb(0xb0b0c4));
  lightEdges(canvas, 2, 6, rgb(0xd2c8b0), 0.3);
  return canvas;
}

/** Fractured stone at three scales, pitted, stained and spotted with lichen. */
function photographed(random: Random): Canvas {
  const greys = ramp(0x5c5a58, 0x817d77, 0xa59f94);
  const slabs = facets(random, spread(random, 40, 10), { radius: 32, steepness: 0.55 });
  const flakes = facets(random, spread(random, 150, 3), { radius: 13, steepness: 0.36, stretch: 1.7 });
  const chips = facets(random, spread(random, 1000, 2), { radius: 7, steepness: 0.3 });
  const rough = noise(random, 14, { octaves: 5, gain: 0.58 });
  const broken = bake((x, y) => slabs.height(x, y) + 1.1 * flakes.height(x, y) + 0.6 * chips.height(x, y));
  const worn = bake(warp(random, broken, 1.2, 10, 4));
  const tones = bake(
    (x, y) => 0.13 * signedHash(slabs.face(x, y), 0) + 0.11 * signedHash(flakes.face(x, y), 0),
  );
  const stain = noise(random, 12, { octaves: 5, gain: 0.8 });
  const rust = noise(random, 8, { octaves: 5, gain: 0.65 });
  const lichen = noise(random, 16, { octaves: 4, gain: 0.8 });
  const grain = noise(random, 200);
  const canvas = new Canvas(
    (x, y) => worn(x, y) + 0.4 * terrace(0.8 * rough(x, y), 0.4),
    (x, y) => greys(0.5 + tones(x, y) + 0.075 * stain(x, y)),
  );
  canvas.glaze(rgb(0x8f7a5e), (x, y) => 0.4 * ease(0.2, 2, rust(x, y)));
  canvas.glaze(rgb(0xb1b39c), (x, y) => 0.5 * ease(1.6, 1.95, lichen(x, y)));
  canvas.lighten((x, y) => 0.032 * grain(x, y));
  shadeHollows(canvas, 2, 1.9, rgb(0x686664));
  shadeHollows(canvas, 8, 2, rgb(0x9c9a98));
  lightEdges(canvas, 1, 3.5, rgb(0xc4bfb4), 0.35);
  return canvas;
}

export const rock: Material = { swatch: 0x827e78, stylised, photographed };
