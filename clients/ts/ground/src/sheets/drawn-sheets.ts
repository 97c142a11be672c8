/** As in heights.glsl. */
export const MOST_SHEETS = 8;

/** Of a store's sheets, the first of each level, coarsest first. The coarsest covers the map. */
export function drawnSheets<Sheet extends { level: number }>(sheets: readonly Sheet[]): Sheet[] {
  const [overview, ...windows] = sheets.filter(({ level }, at) => level !== sheets[at - 1]?.level).reverse();
  return overview ? [overview, ...windows.slice(1 - MOST_SHEETS)] : [];
}
