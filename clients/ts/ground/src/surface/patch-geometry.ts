import { Float32BufferAttribute, InstancedBufferGeometry } from "three";
import { PATCH_QUADS } from "./quadtree.ts";

type Triple = [number, number, number];

/**
 * A square of quads with a wall under each side. x and z count quads, and y is −1 at a wall's foot.
 * The shader lets a wall down only along the map's edge.
 */
export function patchGeometry(): InstancedBufferGeometry {
  const [positions, normals, indices]: [number[], number[], number[]] = [[], [], []];
  const addSheet = (rows: number, normal: Triple, place: (column: number, row: number) => Triple) => {
    const stride = PATCH_QUADS + 1;
    for (let row = 0; row <= rows; row++) {
      for (let column = 0; column <= PATCH_QUADS; column++) {
        const at = positions.length / 3;
        positions.push(...place(column, row));
        normals.push(...normal);
        if (row === rows || column === PATCH_QUADS) continue;
        indices.push(at, at + stride, at + 1, at + 1, at + stride, at + stride + 1);
      }
    }
  };
  const far = PATCH_QUADS;
  addSheet(far, [0, 1, 0], (column, row) => [column, 0, row]);
  addSheet(1, [0, 0, 1], (along, down) => [along, -down, far]);
  addSheet(1, [0, 0, -1], (along, down) => [far - along, -down, 0]);
  addSheet(1, [1, 0, 0], (along, down) => [far, -down, far - along]);
  addSheet(1, [-1, 0, 0], (along, down) => [0, -down, along]);

  const geometry = new InstancedBufferGeometry();
  geometry.setAttribute("position", new Float32BufferAttribute(positions, 3));
  geometry.setAttribute("normal", new Float32BufferAttribute(normals, 3));
  return geometry.setIndex(indices);
}
