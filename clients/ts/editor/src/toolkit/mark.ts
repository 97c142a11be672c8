/** A circle or a rectangle on the ground. Lengths are metres, and colours are CSS's. */
export interface Mark {
  shape: "circle" | "rectangle";
  centre: readonly number[];
  halfSize: readonly number[];
  outline: string;
  outlinePixels?: number;
  /** The outline's colour if left out. */
  fill?: string;
  fillOpacity?: number;
  /** A brush's, as a share of its radius. */
  falloff?: number;
}

type Outline = Pick<Mark, "shape" | "centre" | "halfSize">;

export function circle(centre: readonly number[], radius: number): Outline {
  return { shape: "circle", centre, halfSize: [radius, radius] };
}

/** Between two opposite corners, and `margin` beyond them. */
export function rectangle(corners: readonly (readonly number[])[], margin = 0): Outline {
  const [[west = 0, north = 0] = [], [east = 0, south = 0] = []] = corners;
  const halfSize = [Math.abs(east - west) / 2 + margin, Math.abs(south - north) / 2 + margin];
  return { shape: "rectangle", centre: [(west + east) / 2, (north + south) / 2], halfSize };
}
