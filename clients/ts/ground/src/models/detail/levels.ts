import { Box3, Sphere, Vector3 } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { LEVELS } from "../../frame/quality.ts";
import { type Appearance, appearanceOf, type Piece, type Tier } from "../model.ts";
import { impostorOf } from "./impostor.ts";

/** A model of no more triangles than this is drawn whole at every distance. */
const LIGHT = 48;
/** What the coarsest mesh aims at, unless that is under a 64th of the model. */
const COARSEST = 500;
const MOST_MESHES = 4;
/** Distances at High, in sizes of the model: where it first gives way, and where its impostor begins. */
const [FIRST_END, LAST_END] = [2.5, 14];
/** How far a mesh may stray from the model, as a share of the distance at which it is first seen. */
const ERROR = 0.006;
/** Metres. A smaller model counts as this large, or it would coarsen at arm's length. */
const SMALLEST = 1.5;
const PROP_RANGE = 2;

/** A model with coarser meshes for further off, and then an impostor. */
export async function withLevelsOfDetail(plain: readonly Piece[]): Promise<Appearance> {
  const [triangles, ball] = [trianglesOf(plain), ballRound(plain)];
  if (triangles <= LIGHT || !(ball.radius > 0 && ball.radius < Infinity)) return appearanceOf(plain);
  const size = 2 * ball.radius;
  const steps = Math.min(
    Math.max(Math.round(Math.log(triangles / COARSEST) / Math.log(4)), 0),
    MOST_MESHES - 1,
  );
  // A mesh that is cheap already is kept for longer.
  const lastEnd = LAST_END * Math.sqrt(Math.max(COARSEST / triangles, 1));
  const endOf = (level: number) =>
    level >= steps ? lastEnd : FIRST_END * (lastEnd / FIRST_END) ** (level / steps);

  const meshes = [plain];
  /** Casts the shadow of the coarsest mesh, of which a forest has the most. */
  let lastCaster: readonly Piece[] = [];
  if (steps > 0) {
    // Imported late, so that a map with no heavy model fetches no simplifier.
    const { ready, Simplifier } = await import("./simplify.ts");
    await ready;
    const simplifiers = plain.map((piece) => ({ material: piece.material, it: new Simplifier(piece, size) }));
    const meshOf = (share: number, level: number) => {
      const error = ERROR * endOf(level - 1) * size;
      return simplifiers.map(({ material, it }) => ({ material, geometry: it.keeping(share, error) }));
    };
    const leastShare = Math.max(COARSEST / triangles, 1 / 64);
    for (let level = 1; level <= steps; level++) meshes.push(meshOf(leastShare ** (level / steps), level));
    // It strays no further than that mesh may, or it would shade it.
    lastCaster = meshOf(leastShare / 4, steps);
  }

  const tiers: Tier[] = meshes.map((pieces, level) => ({
    pieces: pieces
      .map((piece, at) => castingAs(piece, (meshes[level + 1] ?? lastCaster)[at]))
      .filter((it) => cornersOf(it) > 0),
    until: (endOf(level) * Math.max(size, SMALLEST)) / LEVELS.high.smallScatterReach,
    castsShadow: true,
  }));
  const pictured = meshes.find((pieces) => trianglesOf(pieces) <= 8 * COARSEST) ?? meshes.at(-1) ?? plain;
  tiers.push({ pieces: [impostorOf(pictured, ballRound(pictured))], until: Infinity, castsShadow: true });
  return { tiers, plain, propRange: PROP_RANGE };
}

/** Shadows are drawn once for each cascade, so the next level casts them. */
function castingAs(piece: Piece, coarser: Piece | undefined): Piece {
  if (!coarser || cornersOf(coarser) === 0) return piece;
  const geometry = mergeGeometries([piece.geometry, coarser.geometry]);
  return { ...piece, geometry, shadowFrom: cornersOf(piece) };
}

function cornersOf({ geometry }: Piece): number {
  return geometry.index?.count ?? 0;
}

function trianglesOf(pieces: readonly Piece[]): number {
  return pieces.reduce((sum, piece) => sum + cornersOf(piece) / 3, 0);
}

function ballRound(pieces: readonly Piece[]): Sphere {
  const [box, ball, point] = [new Box3(), new Sphere(undefined, 0), new Vector3()];
  const eachPoint = (take: () => void) => {
    for (const { geometry } of pieces) {
      const positions = geometry.getAttribute("position");
      for (let at = 0; at < positions.count; at++) {
        point.fromBufferAttribute(positions, at);
        take();
      }
    }
  };
  eachPoint(() => box.expandByPoint(point));
  box.getCenter(ball.center);
  eachPoint(() => {
    ball.radius = Math.max(ball.radius, point.distanceTo(ball.center));
  });
  return ball;
}
