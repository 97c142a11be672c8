import { MeshLambertMaterial } from "three";
import type { Appearance } from "../model.ts";
import type { MeshBuilder } from "../nature/mesh-builder.ts";
import { house, tower } from "./buildings.ts";
import { fence, fencePost } from "./fence.ts";
import { wall, wallPost } from "./wall.ts";

/** The built-in fence and wall with their posts, and the buildings. */
export const BUILT = {
  fence: () => built(fence()),
  fencePost: () => built(fencePost()),
  wall: () => built(wall()),
  wallPost: () => built(wallPost()),
  house: () => built(house()),
  tower: () => built(tower()),
};

/** `builders` are its mesh from near, and any other for the distance. */
function built(builders: readonly MeshBuilder[]): Appearance {
  const material = new MeshLambertMaterial({ vertexColors: true });
  const [near = [], far = near] = builders.map((builder) => {
    // Without these, each copy would be bent and tinted as a plant is, and they would not meet.
    const geometry = builder.geometry();
    for (const name of ["rareColor", "clump", "habit"]) geometry.deleteAttribute(name);
    return [{ geometry, material }];
  });
  return {
    tiers: [
      { pieces: near, until: 1.5, castsShadow: true },
      { pieces: far, until: 4, castsShadow: true },
      { pieces: far, until: Infinity, castsShadow: false },
    ],
    plain: near,
  };
}
