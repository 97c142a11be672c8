import { blur } from "../fields/blur.ts";
import { clamp, ease, terrace } from "../fields/curves.ts";
import { facets } from "../fields/facets.ts";
import { bake, type Field } from "../fields/field.ts";
import { noise, warp } from "../fields/noise.ts";
import { hash, type Random, signedHash } from "../fields/random.ts";
import { spread } from "../fields/scatter.ts";
import { type Strata, strata } from "../fields/strata.ts";
import type { Material } from "../material.ts";
import { brushwork } from "../paint/brushwork.ts";
import { Canvas } from "../paint/canvas.ts";
import { type Colour, ramp, rgb } from "../paint/colour.ts";
import { lightEdges, shadeHollows } from "../paint/shading.ts";

/** The field slid sideways by a different amount in each bed, so that each bed breaks in its own way. */
function perBed(beds: Strata, field: Field): Field {
  return bake((x, y) => field(x + beds.bed(x, y), y));
}

/** Cliffs are never turned, so their ledges may catch the sky and shade what lies below them. */
function shadeLedges(canvas: Canvas, drop: number, shadow: Colour, light: Colour): void {
  const soft = blur(canvas.height, 1);
  canvas.glaze(light, (x, y) => 0.4 * ease(0.2, 2.2, soft(x, y + 1) - soft(x, y - 1)));
  canvas.glaze(shadow, (x, y) => {
    let overhang = 0;
    for (let up = 1; up <= drop; up++)
      overhang = Math.max(overhang, soft(x, y - up) - soft(x, y) - 0.55 * up);
    return 0.55 * ease(0, 5, overhang);
  });
}

/** Tall, chiselled buttresses, faintly banded in warm and cool stone. Ledges that ran across them would read as courses of brick. */
function stylised(random: Random): Canvas {
  const bands = ramp(0x6c645f, 0x776a5d, 0x82705b, 0x8b7c66);
  const crags = facets(random, spread(random, 17, 2), { radius: 58, steepness: 0.5, stretch: 0.6 });
  const shards = facets(random, spread(random, 70, 1), { radius: 34, steepness: 0.36, stretch: 0.55 });
  const height = bake(warp(random, (x, y) => crags.height(x, y) + 0.6 * shards.height(x, y), 1.6, 7));
  const sag = noise(random, 3);
  const fold = bake((x, y) => 6 * sag(x, y) - 0.9 * height(x, y));
  const beds = noise(random, 1, { down: 9, octaves: 2 });
  const canvas = new Canvas(height, (x, y) => bands(0.5 + 0.2 * beds(x, y + fold(x, y))));
  canvas.lighten((x, y) => 0.05 * signedHash(shards.face(x, y), 0) + 0.08 * signedHash(crags.face(x, y), 0));
  const seams = noise(random, 2, { down: 36 });
  canvas.lighten((x, y) => 0.025 * terrace(0.8 * seams(x, y + fold(x, y)), 0.25));
  brushwork(canvas, random, { count: 900, radius: 3.5, contrast: 0.03, angle: () => Math.PI / 2 });
  shadeHollows(canvas, 2, 1.3, rgb(0x8c88a0));
  shadeHollows(canvas, 9, 1.3, rgb(0xa8a8c0));
  shadeLedges(canvas, 14, rgb(0x46404c), rgb(0xb8a280));
  lightEdges(canvas, 2, 5, rgb(0xc2ad8a), 0.35);
  return canvas;
}

/** Massive beds between bands of shale, shattered and streaked by rain. */
function photographed(random: Random): Canvas {
  const bands = ramp(0x5c5650, 0x72685d, 0x82715c, 0x968a79);
  const crags = facets(random, spread(random, 22, 2), { radius: 52, steepness: 0.55, stretch: 0.7 });
  const blocks = facets(random, spread(random, 130, 2), { radius: 18, steepness: 0.6, stretch: 0.6 });
  const chips = facets(random, spread(random, 700, 2), { radius: 6, steepness: 0.5, stretch: 1.8 });
  const sag = noise(random, 3, { octaves: 7, gain: 0.5 });
  const fold = bake((x, y) => 6 * sag(x, y) - 0.9 * crags.height(x, y) - 0.4 * chips.height(x, y));
  const thick = strata(random, { thicknesses: [9, 2, 5, 11, 3, 2, 7, 4, 2, 10, 3, 5], fold, pinch: 5 });
  const thicknesses = Array.from({ length: 56 }, () => random.between(0.4, 2));
  const thin = strata(random, { thicknesses, fold, pinch: 2 });
  const broken = perBed(thick, blocks.height);
  const face = perBed(thick, blocks.face);
  const jut = perBed(thick, noise(random, 5));
  const flaking = perBed(thin, noise(random, 9, { octaves: 2 }));
  const shale = perBed(thick, noise(random, 3, { down: 9 }));
  const rough = noise(random, 24, { octaves: 4, gain: 0.7 });
  const streaks = noise(random, 30, { down: 5, octaves: 3, gain: 0.7 });
  const rust = noise(random, 8, { octaves: 5, gain: 0.7 });
  const grain = noise(random, 200);
  const height = bake((x, y) => {
    const bevel = Math.min(thick.fromTop(x, y) / 4, thick.fromFoot(x, y) / 1.5, 1);
    const ledge = bevel * (3 + 5 * hash(thick.bed(x, y), 1) + 1.6 * jut(x, y) + 0.75 * broken(x, y));
    const leaf = clamp(thin.fromTop(x, y) / 3) * (1.4 + flaking(x, y)) * ease(-0.7, 0.9, shale(x, y));
    return (
      0.7 * crags.height(x, y) + 0.5 * ledge + 0.5 * leaf + 0.6 * chips.height(x, y) + 0.25 * rough(x, y)
    );
  });
  const canvas = new Canvas(height, (x, y) =>
    bands(
      0.5 + 0.14 * signedHash(thick.bed(x, y), 0) + 0.16 * signedHash(thin.bed(x, y), 0) + 0.1 * rust(x, y),
    ),
  );
  canvas.lighten(
    (x, y) => 0.035 * (grain(x, y) + rough(x, y) + streaks(x, y)) + 0.04 * signedHash(face(x, y), 0),
  );
  shadeHollows(canvas, 2, 1.5, rgb(0x787470));
  shadeHollows(canvas, 8, 1.5, rgb(0xa09c98));
  shadeLedges(canvas, 12, rgb(0x342f2b), rgb(0xa39886));
  canvas.softenRelief(0.4);
  return canvas;
}

export const cliff: Material = { swatch: 0x776a5c, stylised, photographed };
