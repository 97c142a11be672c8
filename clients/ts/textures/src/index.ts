import type { Look } from "./looks.ts";

export type { Look };

// Without `no-inline`, Vite would put any small image into the script itself.
const URLS = import.meta.glob<string>("../../built-in/textures/*/*.webp", {
  eager: true,
  query: "?no-inline",
  import: "default",
});

/**
 * Where a built-in material's images are, or undefined if it has none.
 *
 * `colour` is sRGB. `detail` is linear: red and green are the normal's x (right) and y (down the
 * image) as 0.5 + 0.5 n, and blue is the height.
 */
export function textureUrls(builtIn: string, look: Look): { colour: string; detail: string } | undefined {
  const stem = `../../built-in/textures/${builtIn}/${builtIn}-${look}`;
  const colour = URLS[`${stem}.webp`];
  const detail = URLS[`${stem}-detail.webp`];
  return colour && detail ? { colour, detail } : undefined;
}
