import { type GroundStore, haveSameItems, nearestWithin, type Spot } from "@spawnite/client";
import {
  BufferGeometry,
  DoubleSide,
  Float32BufferAttribute,
  Group,
  MathUtils,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  Shape as Polygon,
  ShapeGeometry,
  Vector2,
  Vector3,
} from "three";
import { TessellateModifier } from "three/addons/modifiers/TessellateModifier.js";
import { outlineOf } from "../../gestures/features/handles.ts";
import type { MapCamera } from "../../gestures/map-camera.ts";
import type { Pose } from "../../gestures/selection/outcome.ts";
import { itemOf, keyOf } from "../../state/entries.ts";
import { pointsOf, type Shape } from "../../state/features.ts";
import { lastResult } from "../../state/last-result.ts";
import type { SavedView } from "../../state/status.ts";
import { PATH, REGION, ROUTE, SELECTED, VIEW } from "../../toolkit/colours.ts";
import { EdgedSegments, joined } from "./edged-segments.ts";
import { localPoints } from "./local-points.ts";

/** How long a view's pyramid is on the screen, in pixels. */
const PYRAMID = 34;
const LEAST_TRIANGLE_METRES = 12;

export interface Outlined {
  shapes: readonly Shape[];
  views: readonly SavedView[];
  /** The keys of what is selected, which is drawn as `selected` has it instead. */
  keys: ReadonlySet<string>;
  selected: Pick<Pose, "outlines" | "views"> | undefined;
}

/** A line that stands nothing along itself, and so would not show. */
export const isRoute = ({ tool, model, kind, hidden }: Shape) =>
  tool === "line" && !model && !kind && !hidden;

/** What has no look of its own: regions, paths, routes and views. Nothing hides them. */
export class OutlineMarks {
  readonly object = new Group();
  /** Goes up whenever they change, but for the camera's doing. */
  version = 0;
  readonly #ground: GroundStore;
  readonly #fill = new Mesh(
    new BufferGeometry(),
    new MeshBasicMaterial({
      color: REGION,
      opacity: 0.16,
      transparent: true,
      depthTest: false,
      toneMapped: false,
      side: DoubleSide,
      forceSinglePass: true,
    }),
  );
  readonly #regions = new EdgedSegments(this.object, 2, 1.5);
  readonly #paths = new EdgedSegments(this.object, 2, 1.5);
  readonly #routes = new EdgedSegments(this.object, 2, 1.5);
  readonly #views = new EdgedSegments(this.object, 1.5, 0);
  readonly #selected = new EdgedSegments(this.object, 2, 0);
  readonly #selectedViews = new EdgedSegments(this.object, 2, 0);
  readonly #stopListening: () => void;
  /** The ground's sheets. It is a new list whenever a height changes. */
  #heights: readonly object[] = [];

  constructor(ground: GroundStore) {
    this.#ground = ground;
    this.#fill.frustumCulled = false;
    this.#fill.renderOrder = 19;
    this.object.add(this.#fill);
    this.#stopListening = ground.on("change", ({ written }) => {
      const isSame =
        haveSameItems(ground.sheets, this.#heights) && !written.some(({ sheet }) => "heights" in sheet);
      if (!isSame) this.#heights = [...ground.sheets];
    });
  }

  show({ shapes, views, keys, selected }: Outlined, camera: MapCamera): void {
    this.#showShapes(shapes, keys, shapes.length > 0 && this.#heights);
    this.#showSelected(selected?.outlines, selected && this.#heights);
    const others = views.filter(({ name }) => !keys.has(keyOf({ is: "view", name })));
    this.#views.show(
      others.flatMap((view) => pyramidOf(view, camera)),
      VIEW,
    );
    this.#selectedViews.show(
      selected?.views.flatMap((view) => pyramidOf(view, camera, "sighted")) ?? [],
      SELECTED,
    );
  }

  dispose(): void {
    this.#stopListening();
    const lines = [
      this.#regions,
      this.#paths,
      this.#routes,
      this.#views,
      this.#selected,
      this.#selectedViews,
    ];
    for (const part of [...lines, this.#fill.geometry, this.#fill.material]) part.dispose();
  }

  readonly #showShapes = lastResult(
    (shapes: readonly Shape[], keys: ReadonlySet<string>, _heights: unknown) => {
      const others = shapes.filter((shape) => !keys.has(keyOf(itemOf(shape))));
      const ends = (passes: (shape: Shape) => boolean) => this.#draped(others.filter(passes).map(outlineOf));
      this.#regions.show(
        ends(({ tool }) => tool === "region"),
        REGION,
      );
      this.#paths.show(
        ends(({ tool }) => tool === "path"),
        PATH,
      );
      this.#routes.show(ends(isRoute), ROUTE);
      const corners = others.filter(({ tool }) => tool === "region").flatMap(trianglesOf);
      const { origin, offsets } = localPoints(corners.flatMap((spot) => this.#onGround(spot)));
      const positions = new Float32BufferAttribute(offsets, 3);
      this.#fill.position.copy(origin);
      this.#fill.geometry.dispose();
      this.#fill.geometry = new BufferGeometry().setAttribute("position", positions);
      this.#fill.visible = corners.length > 0;
      this.version++;
    },
  );

  readonly #showSelected = lastResult((outlines: Pose["outlines"] | undefined, _heights: unknown) => {
    this.#selected.show(this.#draped(outlines ?? []), SELECTED);
    this.version++;
  });

  #draped(outlines: Pose["outlines"]): number[] {
    return outlines.flatMap((outline) => joined(outline.map((spot) => this.#onGround(spot))));
  }

  #onGround([x, z]: Spot): [number, number, number] {
    const { grid } = this.#ground;
    return [x, (grid && this.#ground.heightAt(...nearestWithin(grid, x, z))) ?? 0, z];
  }
}

const knownTriangles = new WeakMap<Shape, Spot[]>();

/** The corners of triangles that fill a region, and are small enough to follow the ground. */
function trianglesOf(region: Shape): Spot[] {
  const known = knownTriangles.get(region);
  if (known) return known;
  const corners = region.polygon ? pointsOf(region) : outlineOf(region);
  const flat = new ShapeGeometry(new Polygon(corners.map(([x, z]) => new Vector2(x, z))));
  flat.computeBoundingSphere();
  const longest = Math.max((flat.boundingSphere?.radius ?? 0) / 2, LEAST_TRIANGLE_METRES);
  const points = new TessellateModifier(longest, 6).modify(flat).getAttribute("position");
  const triangles = Array.from({ length: points.count }, (_, at): Spot => [points.getX(at), points.getY(at)]);
  knownTriangles.set(region, triangles);
  return triangles;
}

/** The ends of the segments that draw a camera. One that the eye is inside is left out. */
function pyramidOf(view: SavedView, camera: MapCamera, sighted?: "sighted"): number[] {
  const [eye, target] = [new Vector3().fromArray(view.eye), new Vector3().fromArray(view.target)];
  if (eye.distanceTo(camera.lens.position) < 1) return [];
  const length = PYRAMID * camera.metresPerPixel(eye);
  const half = length * Math.tan(MathUtils.degToRad(Math.min(view.fov ?? 50, 100) / 2));
  const pose = new Matrix4().lookAt(eye, target, new Vector3(0, 1, 0)).setPosition(eye);
  const corners = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
    [-1, -1],
  ].map(([x = 0, y = 0]) => new Vector3(x * half * 1.5, y * half, -length).applyMatrix4(pose).toArray());
  const rays = [...corners.slice(1), ...(sighted ? [view.target] : [])];
  return [...joined(corners), ...rays.flatMap((end) => [...view.eye, ...end])];
}
