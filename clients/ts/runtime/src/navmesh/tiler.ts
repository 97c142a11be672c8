import type { Bounds, SampleRect } from "@spawnite/client";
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
  readonly #bounds: Bounds;
  /** Metres along a tile, without its border. */
  readonly #side: number;
  readonly #config: RawModule.rcConfig;
  readonly #border: number;

  /** It holds all the tiles within `bounds`, unless it `roams`: then it holds as many as it can, from anywhere there. */
  constructor(bounds: Bounds, { radius, height, stepHeight, steepest }: Agent, roams: boolean) {
    const { west, north } = bounds;
    const cs = Math.max(radius / 2, 0.05);
    const side = TILE_VOXELS * cs;
    [this.#bounds, this.#side] = [bounds, side];
    const widest = Math.sqrt(MOST_TILES) * side;
    const { east, south } = roams
      ? { east: west + widest - side / 2, south: north + widest - side / 2 }
      : bounds;
    const count = Math.ceil((east - west) / side) * Math.ceil((south - north) / side);
    this.checkRoom(count, "give it a smaller rect, or players to follow");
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
  }

  checkRoom(tiles: number, fix: string): void {
    if (tiles <= MOST_TILES) return;
    const most = Math.floor(Math.sqrt(MOST_TILES) * this.#side);
    throw new Error(`A navmesh for this agent covers at most ${most} m by ${most} m: ${fix}.`);
  }

  /** The columns and rows of the tiles that hold any of an area, within its bounds. */
  placesOver(area: Bounds = this.#bounds): SampleRect {
    const { west, north, east, south } = this.#bounds;
    const span = (from: number, to: number, start: number, end: number) => {
      const first = Math.floor((Math.max(from, start) - start) / this.#side);
      return [first, Math.max(Math.ceil((Math.min(to, end) - start) / this.#side) - first, 0)] as const;
    };
    const [column, width] = span(area.west, area.east, west, east);
    const [row, height] = span(area.north, area.south, north, south);
    return { column, row, width, height };
  }

  *tilesAt({ column, row, width, height }: SampleRect): Generator<Tile> {
    const [side, border] = [this.#side, this.#border];
    for (let y = row; y < row + height; y++) {
      for (let x = column; x < column + width; x++) {
        const [west, north] = [this.#bounds.west + x * side - border, this.#bounds.north + y * side - border];
        yield { x, y, west, north, east: west + side + 2 * border, south: north + side + 2 * border };
      }
    }
  }

  remove({ x, y }: Tile): void {
    const old = this.navMesh.getTileRefAt(x, y, 0);
    if (old) this.navMesh.removeTile(old);
  }

  /** Replaces a tile. One with nothing to walk on is left out. */
  build(tile: Tile, triangles: Triangles): void {
    this.remove(tile);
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
