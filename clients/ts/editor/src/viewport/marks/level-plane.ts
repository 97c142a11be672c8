import { type GroundGrid, nearestWithin, toCells, toMetres } from "@spawnite/client";
import { Color, DoubleSide, Mesh, PlaneGeometry, ShaderMaterial, type Vector3Like, Vector4 } from "three";
import { ACCENT } from "../../toolkit/colours.ts";
import fragmentShader from "./level-plane.fragment.glsl?raw";
import vertexShader from "./level-plane.vertex.glsl?raw";

/** Flatten's level, as a grid over the whole map. Higher ground pokes through it. */
export class LevelPlane {
  readonly #edges = { value: new Vector4() };
  readonly mesh = new Mesh(
    new PlaneGeometry(2, 2, 16, 16).rotateX(-Math.PI / 2),
    new ShaderMaterial({
      uniforms: { edges: this.#edges, colour: { value: new Color(ACCENT) } },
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

  show(level: number | undefined, grid: GroundGrid | undefined, eye: Vector3Like): void {
    this.mesh.visible = level !== undefined && grid !== undefined;
    if (level === undefined || !grid) return;
    // It stands near the eye, on one of its own heavier lines.
    const [column = 0, row = 0] = toCells(grid, ...nearestWithin(grid, eye.x, eye.z)).map(
      (cells) => Math.floor(cells / 10) * 10,
    );
    const [x, z] = toMetres(grid, column, row);
    this.mesh.position.set(x, level, z);
    this.mesh.scale.set(grid.cell, 1, grid.cell);
    this.mesh.renderOrder = 10;
    this.#edges.value.set(-column, -row, grid.columns - column, grid.rows - row);
  }

  dispose(): void {
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
  }
}
