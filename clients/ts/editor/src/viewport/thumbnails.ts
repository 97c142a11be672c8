import type { Ground } from "@spawnite/ground";
import {
  Box3,
  DirectionalLight,
  HemisphereLight,
  Mesh,
  NeutralToneMapping,
  type Object3D,
  PerspectiveCamera,
  Scene,
  Sphere,
  Vector3,
  WebGLRenderer,
} from "three";
import type { Card } from "../state/hand.ts";

const SIDE_PIXELS = 160;
const FOV = 24;
const TOWARD_EYE = new Vector3(0.62, 0.48, 0.78).normalize();

/** Pictures of the things that cards place. Asking for one loads its model, ready for placing. */
export class Thumbnails {
  readonly #models: Ground["models"];
  /** By a geometry of each, since a model whose file changes gets new ones. */
  readonly #pictures = new WeakMap<object, string>();
  /** Made at the first picture, since most visits never open Assets. */
  #renderer: WebGLRenderer | undefined;
  #disposed = false;

  constructor(models: Ground["models"]) {
    this.#models = models;
  }

  /** An image's address, or undefined if the browser would not draw it. */
  async of({ group, name }: Pick<Card, "group" | "name">): Promise<string | undefined> {
    const object = await this.#models.objectOf(group === "model" ? { model: name } : { kind: name });
    const [first] = object.children;
    if (this.#disposed || !(first instanceof Mesh)) return undefined;
    try {
      if (!this.#pictures.has(first.geometry)) this.#pictures.set(first.geometry, this.#draw(object));
    } catch {
      return undefined;
    }
    return this.#pictures.get(first.geometry);
  }

  dispose(): void {
    this.#disposed = true;
    this.#renderer?.dispose();
    this.#renderer?.forceContextLoss();
  }

  #draw(object: Object3D): string {
    this.#renderer ??= new WebGLRenderer({ alpha: true, antialias: true });
    const renderer = this.#renderer;
    renderer.toneMapping = NeutralToneMapping;
    renderer.setSize(SIDE_PIXELS, SIDE_PIXELS, false);

    const { center, radius } = new Box3().setFromObject(object).getBoundingSphere(new Sphere());
    const distance = (radius * 1.08) / Math.sin((FOV / 2) * (Math.PI / 180));
    const camera = new PerspectiveCamera(FOV, 1, distance / 10, distance * 2);
    camera.position.copy(center).addScaledVector(TOWARD_EYE, distance);
    camera.lookAt(center);
    const sun = new DirectionalLight("#fff4e2", 2.6);
    sun.position.set(-0.4, 1, 0.8);
    renderer.render(new Scene().add(object, sun, new HemisphereLight("#dce9ff", "#8f8870", 1.6)), camera);
    return renderer.domElement.toDataURL();
  }
}
