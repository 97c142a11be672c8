import { MeshLambertMaterial } from "three";
import { type Appearance, HORIZON } from "../model.ts";
import { STRETCH } from "../placement.ts";
import { bushRound } from "./bush.ts";
import { bushDry } from "./bush-dry.ts";
import { cactus } from "./cactus.ts";
import { flowers } from "./flowers.ts";
import { log } from "./log.ts";
import type { MeshBuilder } from "./mesh-builder.ts";
import { treePalm } from "./palm.ts";
import { reeds } from "./reeds.ts";
import { rockBoulder, rockFlat } from "./rocks.ts";
import { treeDead } from "./tree-dead.ts";
import { treeRound } from "./tree-round.ts";
import { treeSnowy, treeTall } from "./tree-tall.ts";
import { grassTuft } from "./tuft.ts";

/** Where each mesh but the last gives way to the next, and how many of them cast a shadow. */
const TREE = { ends: [1, 5, HORIZON], casting: 3 };
const ROCK = { ends: [0.8, 4], casting: 2 };
const BUSH = { ends: [0.6], casting: 2 };
const TUFT = { ends: [0.35], casting: 0 };

/** The built-in kinds of scatter. */
export const NATURE = {
  treeRound: () => natural(treeRound(), TREE, STRETCH.treeRound),
  treeTall: () => natural(treeTall(), TREE, STRETCH.treeTall),
  bushRound: () => natural(bushRound(), BUSH, STRETCH.bushRound),
  rockBoulder: () => natural(rockBoulder(), ROCK, STRETCH.rockBoulder),
  rockFlat: () => natural(rockFlat(), ROCK, STRETCH.rockFlat),
  grassTuft: () => ({ ...natural(grassTuft(), TUFT, STRETCH.grassTuft), wispy: true }),
  treePalm: () => natural(treePalm(), TREE, STRETCH.treePalm),
  treeSnowy: () => natural(treeSnowy(), TREE, STRETCH.treeSnowy),
  treeDead: () => natural(treeDead(), TREE, STRETCH.treeDead),
  cactus: () => natural(cactus(), ROCK, STRETCH.cactus),
  bushDry: () => ({ ...natural(bushDry(), BUSH, STRETCH.bushDry), wispy: true }),
  reeds: () => ({ ...natural(reeds(), BUSH, STRETCH.reeds), wispy: true }),
  flowers: () => ({ ...natural(flowers(), TUFT, STRETCH.flowers), wispy: true }),
  log: () => natural(log(), ROCK, STRETCH.log),
};

function natural(
  builders: readonly MeshBuilder[],
  { ends, casting }: typeof TREE,
  stretch: number,
): Appearance {
  const material = new MeshLambertMaterial({ vertexColors: true });
  return {
    tiers: builders.map((builder, index) => ({
      pieces: [{ geometry: builder.geometry(), material, casting: builder.casting }],
      until: ends[index] ?? Infinity,
      castsShadow: index < casting,
    })),
    plain: builders.slice(0, 1).map((finest) => ({ geometry: finest.plainGeometry(), material })),
    stretch,
  };
}
