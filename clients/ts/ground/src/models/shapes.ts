import {
  BoxGeometry,
  type BufferGeometry,
  ConeGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  Float32BufferAttribute,
  MeshBasicMaterial,
  MeshStandardMaterial,
  OctahedronGeometry,
  Shape,
  SphereGeometry,
  Vector2,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { type Appearance, appearanceOf } from "./model.ts";

/** Each is a metre across, and stands on its base. */
export const SHAPES = {
  box: () => clay(new BoxGeometry()),
  sphere: () => clay(new SphereGeometry(0.5, 24, 16)),
  cylinder: () => clay(new CylinderGeometry(0.5, 0.5, 1, 24)),
  cone: () => clay(new ConeGeometry(0.5, 1, 24)),
  ramp: () => clay(wedge()),
  marker,
};

/** A chequered magenta cube, which nobody takes for a real model. */
export function placeholder(): Appearance {
  const geometry = new BoxGeometry(1, 1, 1, 2, 2, 2).translate(0, 0.5, 0).toNonIndexed();
  const colours = Array.from({ length: geometry.getAttribute("position").count }, (_, corner) => {
    const square = Math.floor(corner / 6) % 4;
    return square === 0 || square === 3 ? [1, 0, 1] : [0.02, 0, 0.02];
  });
  geometry.setAttribute("color", new Float32BufferAttribute(colours.flat(), 3));
  return appearanceOf([{ geometry, material: new MeshBasicMaterial({ vertexColors: true }) }]);
}

function clay(centred: BufferGeometry): Appearance {
  const material = new MeshStandardMaterial({ color: "#ddd3c2", roughness: 0.8 });
  return appearanceOf([{ geometry: centred.translate(0, 0.5, 0), material }]);
}

/** It rises toward the north. */
function wedge(): BufferGeometry {
  const side = new Shape([new Vector2(0, 0), new Vector2(1, 0), new Vector2(1, 1)]);
  return new ExtrudeGeometry(side, { depth: 1, bevelEnabled: false }).rotateY(Math.PI / 2).center();
}

function marker(): Appearance {
  const geometry = mergeGeometries([
    new CylinderGeometry(0.035, 0.01, 0.8, 6).translate(0, 0.4, 0).toNonIndexed(),
    new OctahedronGeometry(0.24).scale(1, 1.4, 1).translate(0, 1.05, 0),
  ]);
  const pieces = [
    { geometry, material: new MeshStandardMaterial({ color: "#ff8a1f", emissive: "#7a2e00" }) },
  ];
  return { tiers: [{ pieces, until: Infinity, castsShadow: false }], plain: pieces, wispy: true };
}
