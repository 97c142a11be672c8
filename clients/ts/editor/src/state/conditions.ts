import type { Schemas } from "@spawnite/client";

export type ConditionSet = NonNullable<Schemas["PaintEdit"]["where"]>;
