/** What is read of a glTF before it is loaded. */
export interface GltfJson {
  extensionsUsed?: string[];
  buffers?: { uri?: string }[];
  images?: { uri?: string }[];
}

const GLB_MAGIC = 0x46546c67;
const JSON_START = 20;

/** The JSON of a .gltf or a .glb. Throws if it has none. */
export function jsonOf(bytes: ArrayBuffer): GltfJson {
  const view = new DataView(bytes);
  const isBinary = view.getUint32(0, true) === GLB_MAGIC;
  const text = isBinary ? new Uint8Array(bytes, JSON_START, view.getUint32(12, true)) : bytes;
  const { extensionsUsed = [], buffers = [], images = [] } = JSON.parse(new TextDecoder().decode(text));
  return { extensionsUsed: [...extensionsUsed], buffers: [...buffers], images: [...images] };
}

/** The path under the public folder of a file that a model names, or undefined for one outside it. */
export function sidePath(model: string, uri: string): string | undefined {
  if (/^([a-z][a-z0-9+.-]*:|\/\/)/i.test(uri)) return undefined;
  const steps = uri.startsWith("/") ? [] : model.split("/").slice(0, -1);
  for (const step of decoded(uri).split(/[\\/]/)) {
    if (step === ".." && steps.pop() === undefined) return undefined;
    if (!["", ".", ".."].includes(step)) steps.push(step);
  }
  return steps.join("/");
}

/** Some exporters write a name with its percent signs as they are. */
function decoded(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}
