// The brushes as a JavaScript editor would write them: plain loops over typed arrays, in metres.

/** `offsets` are added to the base, and `edited` is 1 where a brush has been. */
export function createGround(size, cell) {
  const side = Math.round(size / cell) + 1;
  return { side, cell, offsets: new Float32Array(side * side), edited: new Uint8Array(side * side) };
}

/** A dab in samples. `margin` keeps it that far from the map's edge. */
function footprint({ side, cell }, [x, z], radius, margin) {
  const middle = (side - 1) / 2;
  const centreX = x / cell + middle;
  const centreZ = z / cell + middle;
  const reach = radius / cell;
  return {
    centreX,
    centreZ,
    reach,
    left: Math.max(margin, Math.ceil(centreX - reach)) | 0,
    right: Math.min(side - 1 - margin, Math.floor(centreX + reach)) | 0,
    top: Math.max(margin, Math.ceil(centreZ - reach)) | 0,
    bottom: Math.min(side - 1 - margin, Math.floor(centreZ + reach)) | 0,
  };
}

function ease(t) {
  return t >= 1 ? 1 : t * t * (3 - 2 * t);
}

export function sculpt(ground, at, { radius, strength = 1, falloff = 0.5 }) {
  const { side, offsets, edited } = ground;
  const { centreX, centreZ, reach, left, right, top, bottom } = footprint(ground, at, radius, 0);
  const rise = (strength * radius) / 10;
  const slope = 1 / (reach * falloff);
  for (let row = top; row <= bottom; row++) {
    const dz = row - centreZ;
    for (let column = left; column <= right; column++) {
      const dx = column - centreX;
      const squared = dx * dx + dz * dz;
      if (squared >= reach * reach) continue;
      const index = row * side + column;
      offsets[index] += rise * ease((reach - Math.sqrt(squared)) * slope);
      edited[index] = 1;
    }
  }
}

/** Moves points toward the mean of the nine around them, as those were before the dab. */
export function smooth(ground, at, { radius, strength = 1, falloff = 0.5 }, { base, before }) {
  const { side, offsets, edited } = ground;
  const { centreX, centreZ, reach, left, right, top, bottom } = footprint(ground, at, radius, 1);
  const width = right - left + 3;
  for (let row = top - 1, to = 0; row <= bottom + 1; row++) {
    for (let from = row * side + left - 1, end = from + width; from < end; from++) {
      before[to++] = base[from] + offsets[from];
    }
  }
  const slope = 1 / (reach * falloff);
  for (let row = top; row <= bottom; row++) {
    const dz = row - centreZ;
    let here = (row - top + 1) * width + 1;
    // Sums of three slide along the row, so a point reads one new column.
    let middle = before[here - 1 - width] + before[here - 1] + before[here - 1 + width];
    let east = before[here - width] + before[here] + before[here + width];
    for (let column = left; column <= right; column++, here++) {
      const west = middle;
      middle = east;
      east = before[here + 1 - width] + before[here + 1] + before[here + 1 + width];
      const dx = column - centreX;
      const squared = dx * dx + dz * dz;
      if (squared >= reach * reach) continue;
      const pull = (west + middle + east) * (1 / 9) - before[here];
      const index = row * side + column;
      offsets[index] += strength * ease((reach - Math.sqrt(squared)) * slope) * pull;
      edited[index] = 1;
    }
  }
}
