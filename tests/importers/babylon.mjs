// Loads a .glb in Babylon.js, and prints its nodes as JSON, as godot.gd does.
import { readFileSync } from "node:fs";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { LoadAssetContainerAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { Scene } from "@babylonjs/core/scene.js";
import "@babylonjs/loaders/glTF/2.0/index.js";

Logger.LogLevels = Logger.WarningLogLevel | Logger.ErrorLogLevel;
const scene = new Scene(new NullEngine());
scene.useRightHandedSystem = true;
const { rootNodes } = await LoadAssetContainerAsync(readFileSync(process.argv[2]), scene, {
  pluginExtension: ".glb",
});

/** A mesh of several materials becomes a child for each. */
const isPrimitive = (node) => /_primitive\d+$/.test(node.name);

function describe(node) {
  const meshes = [node, ...node.getChildren(isPrimitive)].filter((it) => it.getTotalIndices?.() > 0);
  return {
    name: node.name,
    position: node.computeWorldMatrix(true).getTranslation().asArray(),
    extras: node.metadata?.gltf?.extras ?? {},
    triangles: meshes.reduce((sum, it) => sum + it.getTotalIndices() / 3, 0),
    copies: meshes[0]?.thinInstanceCount ?? 0,
    isTextured: meshes.some((it) => Boolean(it.material.albedoTexture)),
    isColoured: meshes.some((it) => it.isVerticesDataPresent("color")),
    isSeeThrough: meshes.some((it) => it.material.alpha < 1),
    children: node.getChildren((it) => !isPrimitive(it)).map(describe),
  };
}

console.log(JSON.stringify(rootNodes[0].getChildren().map(describe)));
