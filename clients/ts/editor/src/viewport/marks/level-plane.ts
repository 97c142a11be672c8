import type { GroundGrid } from "@spawnite/client";
import { Color, DoubleSide, Mesh, PlaneGeometry, ShaderMaterial, Vector2 } from "three";
import { ACCENT } from "../../toolkit/colours.ts";
import fragmentShader from "./level-plane.fragment.glsl?raw";
import vertexShader from "./level-plane.vertex.glsl?raw";

/** Flatten's level, as a grid over the whole map. Higher ground pokes through it. */
export class LevelPlane {
  readonly #cells = { value: new Vector2() };
  readonly mesh = new Mesh(
    new PlaneGeometry(1, 1, 16, 16).rotateX(-Math.PI / 2),
    new ShaderMaterial({
      uniforms: { cells: this.#cells, colour: { value: new Color(ACCENT) } },
      vertexShader,
      fragmentShader,
      transparent: true,
      toneMapped: false,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
      // Ground that has reached the level shows the grid, not a flicker of both.
      polygonOffset: true,
      polygonOffsetFactor: -1,
      polygonOffsetUnits: -4,
    }),
  );

  show(level: number | undefined, grid: GroundGrid | undefined): void {
    this.mesh.visible = level !== undefined && grid !== undefined;
    if (level === undefined || !grid) return;
    this.mesh.position.set(grid.center[0], level, grid.center[1]);
    this.mesh.scale.set(grid.width, 1, grid.depth);
    this.mesh.renderOrder = 10;
    this.#cells.value.set(grid.columns, grid.rows);
  }

  dispose(): void {
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
  }
}
