import { Color, Triangle, Vector3 } from "three";
import type { Model } from "../models/model.ts";

/** For a model that is coloured by a texture, or has not loaded. */
const LEAF_GREEN = new Color("#3f6f3c");
const USUAL_WIDTH_METRES = 4.5;
/** Much of a crown that the eye sees lies in its own shade. */
const SELF_SHADE = 0.72;

/** How a tree looks from too far off to make out. */
export interface Crown {
  readonly colour: Color;
  /** Seen from above. */
  readonly squareMetres: number;
}

export function crownOf(model: Model | undefined): Crown {
  const size = model?.look && model.bounds.getSize(new Vector3());
  const colour = (model && meanColourOf(model)) ?? LEAF_GREEN.clone();
  const squareMetres = (Math.PI / 4) * (size ? size.x * size.z : USUAL_WIDTH_METRES ** 2);
  return { colour: colour.multiplyScalar(SELF_SHADE), squareMetres };
}

/** Of the faces that do not look down, weighed by their areas. */
function meanColourOf({ look }: Model): Color | undefined {
  const [sum, colour, face, normal] = [new Color(0), new Color(), new Triangle(), new Vector3()];
  let total = 0;
  for (const { geometry, material } of look?.plain ?? []) {
    if ("map" in material && material.map) return undefined;
    const { index, attributes } = geometry;
    const { position, color } = attributes;
    const vertex = (at: number) => index?.getX(at) ?? at;
    for (let at = 0; position && at + 2 < (index ?? position).count; at += 3) {
      face.setFromAttributeAndIndices(position, vertex(at), vertex(at + 1), vertex(at + 2));
      if (face.getNormal(normal).y < -0.3) continue;
      if (color) colour.fromBufferAttribute(color, vertex(at));
      else colour.setScalar(1);
      if ("color" in material && material.color instanceof Color) colour.multiply(material.color);
      sum.add(colour.multiplyScalar(face.getArea()));
      total += face.getArea();
    }
  }
  return total > 0 ? sum.multiplyScalar(1 / total) : undefined;
}
