import type { Bounds } from "@spawnite/client";
import {
  Detour,
  NavMesh,
  NavMeshParams,
  Raw,
  type RawModule,
  RecastChunkyTriMesh,
  recastConfigDefaults,
  statusFailed,
  TrianglesArray,
  VerticesArray,
} from "recast-navigation";
import { buildTiledNavMeshRcConfig, generateTileNavMeshData } from "recast-navigation/generators";
import type { Triangles } from "../solids/chunks.ts";

/** Who walks on a navmesh, in metres and degrees. */
export interface Agent {
  radius: number;
  height: number;
  stepHeight: number;
  steepest: number;
}

/** Its area reaches past it, by the border that Recast reads. */
export interface Tile extends Bounds {
  readonly x: number;
  readonly y: number;
}

const TILE_VOXELS = 128;
const VOXEL_HEIGHT = 0.1;
/** Detour has 22 bits for a tile and a polygon in it, and a wooded tile needs 10 of them. */
const MOST_TILES = 2 ** 12;
const TRIANGLES_A_NODE = 2048;

/** Recast's side of the work: a tiled navmesh, and the making of each tile from triangles. */
export class Tiler {
  readonly navMesh: NavMesh;
  readonly tiles: Tile[] = [];
  readonly #config: RawModule.rcConfig;
  readonly #border: number;

  constructor({ west, north, east, south }: Bounds, { radius, height, stepHeight, steepest }: Agent) {
    const cs = Math.max(radius / 2, 0.05);
    const side = TILE_VOXELS * cs;
    const [across, down] = [Math.ceil((east - west) / side), Math.ceil((south - north) / side)];
    if (across * down > MOST_TILES) {
      const most = Math.floor(Math.sqrt(MOST_TILES) * side);
      throw new Error(
        `A navmesh for this agent covers at most ${most} m by ${most} m: give it a smaller rect.`,
      );
    }
    // Recast takes a slope for a ledge if it rises by more than a step over two voxels.
    const climb = Math.max(stepHeight, 2 * cs * Math.tan((Math.min(steepest, 75) * Math.PI) / 180));
    const { config, orig, maxTiles, maxPolysPerTile } = buildTiledNavMeshRcConfig({
      navMeshBounds: [
        [west, 0, north],
        [east, 1, south],
      ],
      recastConfig: {
        ...recastConfigDefaults,
        cs,
        ch: VOXEL_HEIGHT,
        tileSize: TILE_VOXELS,
        walkableSlopeAngle: steepest,
        walkableHeight: Math.ceil(height / VOXEL_HEIGHT),
        walkableClimb: Math.ceil(climb / VOXEL_HEIGHT),
        walkableRadius: Math.round(radius / cs),
        maxEdgeLen: TILE_VOXELS / 2,
        detailSampleMaxError: 2,
      },
    });
    [this.#config, this.#border, this.navMesh] = [config, config.borderSize * cs, new NavMesh()];
    this.navMesh.initTiled(
      NavMeshParams.create({ orig, tileWidth: side, tileHeight: side, maxTiles, maxPolys: maxPolysPerTile }),
    );
    for (let index = 0; index < across * down; index++) {
      const [x, y] = [index % across, Math.floor(index / across)];
      const [left, top, reach] = [
        west + x * side - this.#border,
        north + y * side - this.#border,
        side + 2 * this.#border,
      ];
      this.tiles.push({ x, y, west: left, north: top, east: left + reach, south: top + reach });
    }
  }

  /** Replaces a tile. One with nothing to walk on is left out. */
  build(tile: Tile, triangles: Triangles): void {
    const old = this.navMesh.getTileRefAt(tile.x, tile.y, 0);
    if (old) this.navMesh.removeTile(old);
    const data = triangles.indices.length > 0 && this.#generate(tile, triangles);
    if (data && statusFailed(this.navMesh.addTile(data, Detour.DT_TILE_FREE_DATA, 0).status)) {
      data.destroy();
      console.warn(
        `The navmesh has a gap at ${tile.west}, ${tile.north}, where too much stands: give it a smaller rect.`,
      );
    }
  }

  dispose(): void {
    this.navMesh.destroy();
    Raw.destroy(this.#config);
  }

  #generate({ x, y, west, north, east, south }: Tile, { positions, indices }: Triangles) {
    let [lowest, highest] = [Infinity, -Infinity];
    for (let at = 1; at < positions.length; at += 3) {
      [lowest, highest] = [Math.min(lowest, positions[at] ?? 0), Math.max(highest, positions[at] ?? 0)];
    }
    const [corners, triangles, tree] = [new VerticesArray(), new TrianglesArray(), new RecastChunkyTriMesh()];
    corners.copy(positions);
    triangles.copy(new Int32Array(indices.buffer));
    tree.init(corners, triangles, indices.length / 3, TRIANGLES_A_NODE);
    const border = this.#border;
    // Whole metres, so that neighbours' voxels are level with one another.
    const made = generateTileNavMeshData(corners, triangles, this.#config, tree, {
      x,
      y,
      bmin: [west + border, Math.floor(lowest) - 1, north + border],
      bmax: [east - border, Math.ceil(highest) + 1, south - border],
    });
    for (const owned of [corners, triangles, tree]) owned.destroy();
    return made.success ? made.data : undefined;
  }
}
