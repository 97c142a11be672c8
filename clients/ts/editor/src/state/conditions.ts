import type { Schemas } from "@spawnite/client";

/** The API's schema cannot say that these nest. */
export type ConditionSet = Omit<NonNullable<Schemas["PaintEdit"]["where"]>, "not" | "any"> & {
  not?: ConditionSet;
  any?: ConditionSet[];
};

/** A number; a pair to ease between; or a pair, and how far noise moves it. */
export type Threshold = number | number[];

export const isEmpty = (set: object) => Object.values(set).every((value) => value === undefined);
