import type { GameFiles } from "@spawnite/client";
import type { ModelShapes } from "./solids.ts";

/** Each of the game's models as the triangles that the daemon read from it. It needs no renderer, so it suits a server. */
export function modelTriangles(files: GameFiles): ModelShapes {
  return async (model) => {
    const packed = await files.triangles?.(model);
    if (!packed) return undefined;
    const unzipped = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
    const bytes = await new Response(unzipped).arrayBuffer();
    const positions = new Float32Array(bytes, 4, 3 * new DataView(bytes).getUint32(0, true));
    return { positions, indices: new Uint32Array(bytes, 4 + positions.byteLength) };
  };
}
