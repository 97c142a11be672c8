// Writes meshes as a binary glTF.

const [UNSIGNED_SHORT, FLOAT, VERTICES, INDICES] = [5123, 5126, 34962, 34963];

/** The values of one attribute at each corner. A `Uint16Array` holds shares of 0 to 1. */
export interface Attribute {
  readonly size: 2 | 3 | 4;
  readonly values: Float32Array | Uint16Array;
}

export class GlbWriter {
  readonly #meshes: object[] = [];
  readonly #accessors: object[] = [];
  readonly #views: object[] = [];
  readonly #pieces: Uint8Array[] = [];
  #length = 0;

  /** Gives the number of its accessor. */
  attribute(name: string, { size, values }: Attribute): number {
    const along = (axis: number) => values.filter((_, at) => at % size === axis);
    const bounds = (most: typeof Math.max) => [0, 1, 2].map((axis) => most(...along(axis)));
    return this.#accessor(values, VERTICES, {
      type: `VEC${size}`,
      count: values.length / size,
      ...(values instanceof Uint16Array && { normalized: true }),
      ...(name === "POSITION" && { min: bounds(Math.min), max: bounds(Math.max) }),
    });
  }

  /** Gives the mesh's number. */
  mesh(name: string, attributes: Readonly<Record<string, number>>, corners: readonly number[]): number {
    const indices = this.#accessor(Uint16Array.from(corners), INDICES, {
      type: "SCALAR",
      count: corners.length,
    });
    return this.#meshes.push({ name, primitives: [{ attributes, indices, material: 0 }] }) - 1;
  }

  /** The scene shows the first mesh alone. */
  finish(name: string, material: object): Buffer {
    const document = {
      asset: { version: "2.0", generator: "spawnited" },
      scene: 0,
      scenes: [{ nodes: [0] }],
      nodes: [{ name, mesh: 0 }],
      meshes: this.#meshes,
      materials: [material],
      accessors: this.#accessors,
      bufferViews: this.#views,
      buffers: [{ byteLength: this.#length }],
    };
    const text = JSON.stringify(document);
    const json = Buffer.from(text.padEnd(Math.ceil(text.length / 4) * 4));
    return Buffer.concat([
      Buffer.from("glTF"),
      word(2),
      word(28 + json.length + this.#length),
      word(json.length),
      Buffer.from("JSON"),
      json,
      word(this.#length),
      Buffer.from("BIN\0"),
      ...this.#pieces,
    ]);
  }

  #accessor(values: Attribute["values"], target: number, rest: object): number {
    const padded = new Uint8Array(Math.ceil(values.byteLength / 4) * 4);
    padded.set(new Uint8Array(values.buffer));
    const view = { buffer: 0, byteOffset: this.#length, byteLength: values.byteLength, target };
    this.#pieces.push(padded);
    this.#length += padded.length;
    const componentType = values instanceof Float32Array ? FLOAT : UNSIGNED_SHORT;
    return this.#accessors.push({ bufferView: this.#views.push(view) - 1, componentType, ...rest }) - 1;
  }
}

function word(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32LE(value);
  return bytes;
}
