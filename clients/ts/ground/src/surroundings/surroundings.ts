import type { GroundChange } from "@spawnite/client";
import { BufferGeometry, Group, Mesh, MeshLambertMaterial } from "three";
import type { Fields } from "../fields.ts";
import { Deferred } from "../frame/deferred.ts";
import type { Part, PartContext } from "../frame/part.ts";
import { extend } from "../shaders/extend.ts";
import { Noise } from "../shaders/noise.ts";
import { drawnSheets } from "../sheets/drawn-sheets.ts";
import { LAND_LIT } from "../sky/land-lit.ts";
import stages from "./country.fragment.glsl?raw";
import { countryRound } from "./country.ts";
import { type EdgePoint, edgeOf } from "./edge.ts";

/** What lies past the map's edge: country where the edge is dry, and the sea where it is not. It is only scenery. */
export class Surroundings implements Part {
  readonly object = new Group();
  /** Turn it off where a game has scenery of its own there. */
  shown = true;
  readonly #context: PartContext;
  readonly #fields: Fields;
  readonly #mesh: Mesh<BufferGeometry, MeshLambertMaterial>;
  readonly #rebuild: Deferred;
  #seen: readonly unknown[] = [];
  #edge: readonly EdgePoint[] = [];
  #built = "";
  #lowest = 0;
  #highest = 0;

  constructor(context: PartContext, fields: Fields) {
    [this.#context, this.#fields] = [context, fields];
    const material = extend(new MeshLambertMaterial({ vertexColors: true }), {
      uniforms: fields.uniforms,
      vertex: { common: "$&\nvarying vec3 vCountry;", begin_vertex: "$&\nvCountry = position;" },
      fragment: {
        ...LAND_LIT,
        common: ["$&", Noise.glsl, stages].join("\n"),
        color_fragment: "$&\ndiffuseColor.rgb = countryColour(diffuseColor.rgb);",
        normal_fragment_maps: "$&\nnormal = countryNormal(normal);",
      },
    });
    this.#mesh = new Mesh(new BufferGeometry(), material);
    Object.assign(this.#mesh, {
      name: "surroundings",
      frustumCulled: false,
      receiveShadow: true,
      renderOrder: 0.6,
    });
    this.object.add(this.#mesh);
    this.#rebuild = new Deferred(context, () => this.#build());
  }

  /** Whether the sea reaches the map's edge. If not, it is only lakes. */
  get hasOpenSea(): boolean {
    return this.#lowest < this.#fields.sea;
  }

  follow({ written }: GroundChange): void {
    const { sheets, materialSheets, materials, sea } = this.#context.store;
    const [seen, before] = [
      [drawnSheets(sheets)[0], drawnSheets(materialSheets)[0], materials, sea],
      this.#seen,
    ];
    this.#seen = seen;
    const touchesEdge = written.some(
      ({ sheet, rect }) =>
        seen.some((it) => it === sheet) &&
        (rect.column === 0 ||
          rect.row === 0 ||
          rect.column + rect.width >= sheet.width ||
          rect.row + rect.height >= sheet.height),
    );
    if (seen[0] !== before[0]) this.#rebuild.runNow();
    else if (touchesEdge || seen.some((it, index) => it !== before[index])) this.#rebuild.ask();
  }

  update(): boolean {
    const { sea } = this.#fields;
    this.#mesh.visible = this.shown && this.#edge.length > 0 && this.#highest >= sea;
    return false;
  }

  dispose(): void {
    this.#rebuild.cancel();
    this.#mesh.geometry.dispose();
    this.#mesh.material.dispose();
  }

  #build(): void {
    const { store } = this.#context;
    this.#edge = store.grid && store.sheets.length > 0 ? edgeOf(store, store.grid) : [];
    const built = JSON.stringify([this.#edge, store.sea]);
    if (built === this.#built || this.#edge.length === 0) return;
    const heights = this.#edge.map(({ height }) => height);
    [this.#built, this.#lowest, this.#highest] = [built, Math.min(...heights), Math.max(...heights)];
    this.#mesh.geometry.dispose();
    this.#mesh.geometry = countryRound(this.#edge, store.sea);
  }
}
