import {
  Color,
  DoubleSide,
  InstancedMesh,
  LinearMipmapLinearFilter,
  type Material,
  Matrix4,
  MeshBasicMaterial,
  MeshStandardMaterial,
  OrthographicCamera,
  PlaneGeometry,
  Scene,
  type Sphere,
  SRGBColorSpace,
  Vector3,
  Vector4,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { extend } from "../../shaders/extend.ts";
import type { Impostor, Piece } from "../model.ts";

/** Views along each side of the atlas, as in the shaders, and pixels along each side of a view. */
const [VIEWS, VIEW_PIXELS] = [8, 64];
/** Leaves an empty edge round each view. */
const MARGIN = 1.04;
const UP = new Vector3(0, 1, 0);

const OPAQUE = { uniforms: {}, fragment: { dithering_fragment: "gl_FragColor.a = 1.0;" } };
const NORMALS = {
  uniforms: {},
  vertex: { common: "$&\nvarying vec3 vOwnNormal;", begin_vertex: "$&\nvOwnNormal = normal;" },
  fragment: {
    common: "$&\nvarying vec3 vOwnNormal;",
    dithering_fragment:
      "gl_FragColor = vec4(normalize(vOwnNormal) * (gl_FrontFacing ? 0.5 : -0.5) + 0.5, 1.0);",
  },
};

/** Two triangles that look like these pieces from afar, in any light. `ball` holds them. */
export function impostorOf(pieces: readonly Piece[], ball: Sphere): Piece {
  const material = new MeshStandardMaterial({ roughness: 0.9, shadowSide: DoubleSide });
  return { geometry: new PlaneGeometry(2, 2), material, impostor: new Atlas(pieces, ball) };
}

/** Views from over a whole hemisphere, laid out as half an octahedron: colours on the left, and normals on the right. */
class Atlas implements Impostor {
  readonly uniforms;
  readonly #pieces: readonly Piece[];
  readonly #centre: Vector3;
  readonly #radius: number;
  readonly #target = new WebGLRenderTarget(2 * VIEWS * VIEW_PIXELS, VIEWS * VIEW_PIXELS, {
    colorSpace: SRGBColorSpace,
    generateMipmaps: true,
    minFilter: LinearMipmapLinearFilter,
  });

  constructor(pieces: readonly Piece[], { center, radius }: Sphere) {
    [this.#pieces, this.#centre, this.#radius] = [pieces, center, radius * MARGIN];
    this.uniforms = {
      impostorAtlas: { value: this.#target.texture },
      impostorBall: { value: new Vector4(center.x, center.y, center.z, this.#radius) },
      impostorIsUnlit: { value: pieces.every(({ material }) => material instanceof MeshBasicMaterial) },
    };
  }

  prepare(renderer: WebGLRenderer): void {
    // A renderer forgets its targets when its context is lost.
    if (!renderer.properties.has(this.#target)) this.#draw(renderer);
  }

  dispose(): void {
    this.#target.dispose();
  }

  #draw(renderer: WebGLRenderer): void {
    const meshes = this.#pieces.flatMap(({ geometry, material }) =>
      [OPAQUE, NORMALS].map((stages, half) => {
        const mesh = new InstancedMesh(geometry, extend(unlit(material), stages), VIEWS * VIEWS);
        for (let view = 0; view < mesh.count; view++) mesh.setMatrixAt(view, this.#matrixOf(view, half));
        mesh.frustumCulled = false;
        return mesh;
      }),
    );
    const { autoClear, xr } = renderer;
    const [target, inXr] = [renderer.getRenderTarget(), xr.enabled];
    const [colour, alpha] = [renderer.getClearColor(new Color()), renderer.getClearAlpha()];
    [renderer.autoClear, xr.enabled] = [true, false];
    renderer.setRenderTarget(this.#target);
    renderer.setClearColor(0, 0);
    renderer.render(new Scene().add(...meshes), new OrthographicCamera(0, 2 * VIEWS, VIEWS, 0, -1, 1));
    renderer.setRenderTarget(target);
    renderer.setClearColor(colour, alpha);
    [renderer.autoClear, xr.enabled] = [autoClear, inXr];
    for (const mesh of meshes) for (const owned of [mesh, mesh.material, mesh.geometry]) owned.dispose();
  }

  /** Turns the model to face the camera as one view sees it, and fits it to that view's square. */
  #matrixOf(view: number, half: number): Matrix4 {
    const [column, row] = [view % VIEWS, Math.floor(view / VIEWS)];
    const [u, v] = [(2 * column) / (VIEWS - 1) - 1, (2 * row) / (VIEWS - 1) - 1];
    const [x, z] = [(u + v) / 2, (u - v) / 2];
    const toward = new Vector3(x, 1 - Math.abs(x) - Math.abs(z), z).normalize();
    const right = new Vector3().crossVectors(UP, toward).normalize();
    const facing = new Matrix4()
      .makeBasis(right, new Vector3().crossVectors(toward, right), toward)
      .transpose();
    return new Matrix4()
      .makeTranslation(half * VIEWS + column + 0.5, row + 0.5, 0)
      .scale(new Vector3().setScalar(0.5 / this.#radius))
      .multiply(facing)
      .multiply(new Matrix4().makeTranslation(this.#centre.clone().negate()));
  }
}

/** A material's own colour, with what is mostly see-through cut out. */
function unlit(source: Material): MeshBasicMaterial {
  const { side, vertexColors, opacity, transparent } = source;
  const alphaTest = source.alphaTest || (transparent ? 0.3 : 0);
  const material = new MeshBasicMaterial({ side, vertexColors, opacity, alphaTest });
  if (source instanceof MeshStandardMaterial || source instanceof MeshBasicMaterial) {
    material.color.copy(source.color);
    material.map = source.map;
  }
  // Leaves shade one another, which a flat square cannot do.
  if (alphaTest > 0) material.color.multiplyScalar(0.8);
  // Metal scatters little light.
  if (source instanceof MeshStandardMaterial && !source.metalnessMap)
    material.color.multiplyScalar(1 - 0.7 * source.metalness);
  return material;
}
