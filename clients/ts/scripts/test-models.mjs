// Writes tests/models: one red shape in each compressed form, by the formats' own encoders.
// It is a block 2 m wide, 1 m high and 1 m deep that stands on the origin, with a 1 m cube on its west half.
import { mkdirSync, writeFileSync } from "node:fs";
import draco3d from "draco3d";
import { MeshoptEncoder } from "meshoptimizer";
import { BoxGeometry } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { GltfWriter, unlit } from "../tests/fixtures/gltf-writer.mjs";

const FOLDER = new URL("../../../tests/models/", import.meta.url);
const shape = mergeGeometries([
  new BoxGeometry(2, 1, 1).translate(0, 0.5, 0),
  new BoxGeometry().translate(-0.5, 1.5, 0),
]);
const [positions, corners] = [shape.attributes.position.array, Uint32Array.from(shape.index.array)];

function finish(writer, extensions, primitive, more = {}) {
  Object.assign(writer.json, {
    extensionsUsed: [...extensions, "KHR_materials_unlit"],
    extensionsRequired: extensions,
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ ...primitive, material: 0 }] }],
    materials: [unlit([1, 0, 0, 1])],
    ...more,
  });
  return writer.glb();
}

async function draco() {
  const codec = await draco3d.createEncoderModule({});
  const [builder, mesh, encoder] = [new codec.MeshBuilder(), new codec.Mesh(), new codec.Encoder()];
  builder.AddFacesToMesh(mesh, corners.length / 3, corners);
  const id = builder.AddFloatAttributeToMesh(mesh, codec.POSITION, positions.length / 3, 3, positions);
  encoder.SetAttributeQuantization(codec.POSITION, 14);
  encoder.SetTrackEncodedProperties(true);
  const encoded = new codec.DracoInt8Array();
  const length = encoder.EncodeMeshToDracoBuffer(mesh, encoded);
  const writer = new GltfWriter();
  const bufferView = writer.view(Int8Array.from({ length }, (_, at) => encoded.GetValue(at)));
  return finish(writer, ["KHR_draco_mesh_compression"], {
    attributes: { POSITION: writer.accessor(positions, 3, { count: encoder.GetNumberOfEncodedPoints() }) },
    indices: writer.accessor(corners, 1, {}),
    extensions: { KHR_draco_mesh_compression: { bufferView, attributes: { POSITION: id } } },
  });
}

/** Quantised to millimetres, which its node undoes. */
async function meshopt() {
  await MeshoptEncoder.ready;
  const writer = new GltfWriter();
  let byteOffset = 0;
  const view = (array, byteStride, mode) => {
    const [count, { byteLength }] = [array.byteLength / byteStride, array];
    const packed = MeshoptEncoder.encodeGltfBuffer(new Uint8Array(array.buffer), count, byteStride, mode);
    const extensions = { EXT_meshopt_compression: { ...writer.append(packed), byteStride, count, mode } };
    const stride = mode === "ATTRIBUTES" ? { byteStride } : {};
    writer.json.bufferViews.push({ buffer: 1, byteOffset, byteLength, ...stride, extensions });
    byteOffset += byteLength;
    return { bufferView: writer.json.bufferViews.length - 1 };
  };
  const whole = Uint16Array.from(positions, (metres) => Math.round((metres + 1) * 1000));
  const padded = new Uint16Array((whole.length / 3) * 4).map((_, at) =>
    at % 4 === 3 ? 0 : whole[at - (at >> 2)],
  );
  const primitive = {
    attributes: { POSITION: writer.accessor(whole, 3, view(padded, 8, "ATTRIBUTES")) },
    indices: writer.accessor(corners, 1, view(corners, 4, "TRIANGLES")),
  };
  return finish(writer, ["EXT_meshopt_compression", "KHR_mesh_quantization"], primitive, {
    nodes: [{ mesh: 0, translation: [-1, -1, -1], scale: [0.001, 0.001, 0.001] }],
    buffers: [{ byteLength: byteOffset, extensions: { EXT_meshopt_compression: { fallback: true } } }],
  });
}

/** White, but for its texture: one UASTC block of solid red. */
function ktx2() {
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const [solidMode, red] = [0x17n, 0xff0000ffn];
  const block = Buffer.from(BigUint64Array.of(solidMode | (red << 5n), 0n).buffer);
  const [uastc, bt709, srgb] = [166, 1, 2];
  const format = words(
    44,
    0,
    2 | (40 << 16),
    uastc | (bt709 << 8) | (srgb << 16),
    0x0303,
    16,
    0,
    127 << 16,
    0,
    0,
    -1,
  );
  const texture = Buffer.concat([
    Buffer.from("\xabKTX 20\xbb\r\n\x1a\n", "latin1"),
    words(0, 1, 4, 4, 0, 0, 1, 1, 0),
    // Where its format is, and then its one level.
    words(104, format.length, 0, 0, 0, 0, 0, 0),
    words(160, 0, block.length, 0, block.length, 0),
    format,
    Buffer.alloc(12),
    block,
  ]);
  const writer = new GltfWriter();
  return finish(writer, ["KHR_texture_basisu"], writer.primitive(shape), {
    materials: [unlit([1, 1, 1, 1], { baseColorTexture: { index: 0 } })],
    textures: [{ extensions: { KHR_texture_basisu: { source: 0 } } }],
    images: [{ bufferView: writer.view(texture), mimeType: "image/ktx2" }],
  });
}

mkdirSync(FOLDER, { recursive: true });
for (const make of [draco, meshopt, ktx2]) writeFileSync(new URL(`${make.name}.glb`, FOLDER), await make());
