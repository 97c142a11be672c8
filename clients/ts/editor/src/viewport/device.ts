import { gpuName, QUALITIES, type Quality } from "@spawnite/ground";

/** What the page found of the machine that it runs on. */
export interface Device {
  /** WebGL is drawn by the processor, so frames are dear. */
  software: boolean;
  /** When the user has chosen none. */
  quality: Quality;
  /** The address's `?quality=`, which wins until the user chooses another. */
  askedQuality: Quality | undefined;
  prefersStillness: MediaQueryList;
}

/** Undefined where the browser has no WebGL 2. */
export function probeDevice(): Device | undefined {
  const gl = document.createElement("canvas").getContext("webgl2");
  if (!gl) return undefined;
  const name = gpuName(gl);
  const software = /swiftshader|llvmpipe|softpipe|software|basic render/i.test(name ?? "");
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  const asked = new URLSearchParams(location.search).get("quality");
  return {
    software,
    quality: software || name === undefined || matchMedia("(pointer: coarse)").matches ? "low" : "high",
    askedQuality: QUALITIES.find((quality) => quality === asked),
    prefersStillness: matchMedia("(prefers-reduced-motion: reduce)"),
  };
}
