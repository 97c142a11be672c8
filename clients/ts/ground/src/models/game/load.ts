import type { GameFiles } from "@spawnite/client";
import { LoaderUtils, LoadingManager } from "three";
import { type Appearance, appearanceOf } from "../model.ts";
import { flatten } from "./flatten.ts";

/** Loads a glTF from under the game's public folder. What it throws says the cause and the fix. */
export async function loadGameModel(
  files: GameFiles,
  path: string,
  complain: (problem: string) => void,
): Promise<Appearance> {
  // Imported late, so that a map with no models fetches no loader.
  const [{ GLTFLoader }, { MeshoptDecoder }, bytes] = await Promise.all([
    import("three/addons/loaders/GLTFLoader.js"),
    import("three/addons/libs/meshopt_decoder.module.js"),
    fetchBytes(files, path),
  ]);
  const manager = new LoadingManager();
  let incomplete = false;
  manager.onError = () => {
    incomplete = true;
  };
  const { scene } = await new GLTFLoader(manager)
    .setMeshoptDecoder(MeshoptDecoder)
    .setRequestHeader({ ...files.headers })
    .parseAsync(bytes, LoaderUtils.extractUrlBase(files.url(path)))
    .catch((error: unknown) => {
      throw new Error(`public/${path} ${whyUnread(String(error), incomplete)}`);
    });
  const pieces = scene ? flatten(scene) : [];
  if (pieces.length === 0) throw new Error(`public/${path} holds no mesh, so export it again and reload`);
  if (incomplete) complain(`lacks a texture that public/${path} names: restore it and reload`);
  return appearanceOf(pieces);
}

async function fetchBytes(files: GameFiles, path: string): Promise<ArrayBuffer> {
  const reply = await fetch(files.url(path), { headers: files.headers }).catch(() => undefined);
  if (reply?.ok) return reply.arrayBuffer();
  const cause = reply ? `status ${reply.status}` : "no answer";
  throw new Error(`public/${path} could not be fetched (${cause}), so check that it is there and reload`);
}

function whyUnread(error: string, incomplete: boolean): string {
  if (/DRACO/.test(error)) return "is compressed with Draco, so export it with meshopt or none and reload";
  if (/KTX2/.test(error)) return "has KTX2 textures, so export it with PNG, JPEG or WebP ones and reload";
  if (incomplete) return "names a file that could not be fetched, so restore that and reload";
  return "is not a readable glTF 2, so export it again and reload";
}
