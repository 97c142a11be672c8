import type { GameFiles, GameModel } from "@spawnite/client";
import { AnimationMixer, Camera, Light, Line, type Object3D, Points } from "three";
import type { GLTF, GLTFParser } from "three/addons/loaders/GLTFLoader.js";
import { withLevelsOfDetail } from "../detail/levels.ts";
import type { Appearance, Idle } from "../model.ts";
import { withLoader } from "./decoders.ts";
import { flatten } from "./flatten.ts";
import { type GltfJson, jsonOf, sidePath } from "./gltf-file.ts";
import { idleAmong } from "./idle.ts";

/** Loads a glTF from under the game's public folder. What it throws says the cause and the fix. */
export async function loadGameModel(
  files: GameFiles,
  { path, idle: wanted }: GameModel,
  complain: (problem: string) => void,
): Promise<Appearance> {
  const { gltf, flaw } = await readGltf(files, path);
  const { scene, animations } = gltf;
  const named = animations.find(({ name }) => name === wanted);
  const clip = wanted === false ? undefined : (named ?? idleAmong(animations));
  // Copies that stand still do so in its first frame, and not with their arms out.
  if (scene && clip) new AnimationMixer(scene).clipAction(clip).play().getMixer().update(0);
  const pieces = scene ? flatten(scene) : [];
  if (pieces.length === 0) throw new Error(`public/${path} holds no mesh, so export it again`);
  if (flaw) complain(flaw);
  else if (typeof wanted === "string" && !named) {
    const has = animations.map(({ name }) => `"${name}"`).join(", ") || "none";
    complain(`has no animation "${wanted}" (public/${path} has ${has}): correct its idle in src/models.json`);
  }
  const idle: Idle | undefined = clip && { scene: meshesOnly(scene), clip };
  return { ...(await withLevelsOfDetail(pieces)), idle };
}

/** `flaw` is what it can be drawn without. */
async function readGltf(files: GameFiles, path: string): Promise<{ gltf: GLTF; flaw: string | undefined }> {
  const unreadable = new Error(`public/${path} is not a readable glTF 2, so export it again`);
  const file = await fetchFile(files, path).catch(({ message }: Error) => {
    throw new Error(`${message}, so check that it is there`);
  });
  const bytes = await file.arrayBuffer();
  let json: GltfJson;
  try {
    json = jsonOf(bytes);
  } catch {
    throw unreadable;
  }

  // Side files are fetched here, so that none comes from another site, or is sent the game's token.
  const addresses = new Map<string, string>();
  const fetchAll = async (entries: GltfJson["buffers"] = []) => {
    const uris = entries.flatMap((it) =>
      typeof it?.uri === "string" && !/^data:/.test(it.uri) ? it.uri : [],
    );
    const fetches = [...new Set(uris)].map(async (uri) => {
      const side = sidePath(path, uri);
      if (side === undefined) throw new Error(`${uri} is outside the public folder`);
      addresses.set(uri, URL.createObjectURL(await fetchFile(files, side)));
    });
    const failure = (await Promise.allSettled(fetches)).find((it) => it.status === "rejected");
    return failure && `${failure.reason.message}, so put it where public/${path} looks for it`;
  };
  const useFetched = (parser: GLTFParser) => {
    for (const entry of [...(parser.json.buffers ?? []), ...(parser.json.images ?? [])]) {
      if (entry.uri !== undefined && !/^data:/.test(entry.uri))
        entry.uri = addresses.get(entry.uri) ?? "data:,";
    }
    return { name: "side files" };
  };
  try {
    const [noBuffer, noImage] = await Promise.all([fetchAll(json.buffers), fetchAll(json.images)]);
    if (noBuffer) throw new Error(noBuffer);
    const parsing = withLoader(json.extensionsUsed ?? [], (it) =>
      it.register(useFetched).parseAsync(bytes, ""),
    );
    const gltf = await parsing.catch(() => Promise.reject(unreadable));
    const textures: unknown[] = await gltf.parser.getDependencies("texture").catch(() => [null]);
    const broken = textures.includes(null) ? `one in public/${path} cannot be read, so export it again` : "";
    return { gltf, flaw: noImage || broken ? `lacks a texture: ${noImage ?? broken}` : undefined };
  } finally {
    for (const address of addresses.values()) URL.revokeObjectURL(address);
  }
}

async function fetchFile(files: GameFiles, path: string): Promise<Blob> {
  const reply = await fetch(files.url(path), { headers: files.headers }).catch(() => undefined);
  // Many servers answer for a missing file with the game's page.
  const isAPage = reply?.headers.get("content-type")?.startsWith("text/html");
  if (reply?.ok && !isAPage) return reply.blob();
  const cause = reply ? `status ${reply.ok ? 404 : reply.status}` : "no answer";
  throw new Error(`public/${path} could not be fetched (${cause})`);
}

/** Copies that stand still show meshes alone, and so must those that play. */
function meshesOnly(scene: Object3D): Object3D {
  scene.traverse((part) => {
    if ([Light, Camera, Line, Points].some((sort) => part instanceof sort)) part.layers.disableAll();
  });
  return scene;
}
