import type { Edit } from "@spawnite/client";
import { isEmpty } from "./conditions.ts";
import type { ScatterFields } from "./scatter.ts";
import type { GroundFields, Rule } from "./status.ts";

/** The place of the rule that lays a biome everywhere, or −1. No rule after it is reached. */
export const coveringRule = (rules: readonly Rule[] = []) =>
  rules.findIndex(({ biome, ...conditions }) => biome !== undefined && isEmpty(conditions));

export const wholeMapBiome = ({ rules, biome }: GroundFields) => rules?.[coveringRule(rules)]?.biome ?? biome;

/**
 * The edit that gives the whole map a biome, or none. `ground.biome` lies under the map's own rules and densities, so it would
 * hardly show on a map that has them. There a first rule lays it, and they come back when that is taken off.
 */
export function layingWholeMap(
  biome: string | undefined,
  ground: GroundFields,
  scatter: ScatterFields,
): Edit {
  const { rules = [] } = ground;
  const covering = coveringRule(rules);
  const set = (change: object): Edit => ({ tool: "fields", set: { ground: change } });
  if (covering >= 0) {
    const to = biome === undefined ? rules.toSpliced(covering, 1) : rules.with(covering, { biome });
    return set({ rules: to.length > 0 ? to : null });
  }
  const grows = Object.entries(scatter).some(
    ([key, value]) => key !== "seedOffset" && typeof value === "number",
  );
  const hasOwn = rules.length > 0 || grows || (ground.base ?? ground.steep) !== undefined;
  if (biome !== undefined && ground.biome === undefined && hasOwn)
    return set({ rules: [{ biome }, ...rules] });
  return set({ biome: biome ?? null });
}
