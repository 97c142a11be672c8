// The reference page that comes from map.schema.json.
import { isDeepStrictEqual } from "node:util";
import { CONDITIONS, isConditions } from "./api.mjs";
import { code, Fields, paragraphs, prose } from "./fields.mjs";

/** Objects that the schema spells out in several places, each of which gets one section. */
const NESTED = {
  "scatter.kinds": ({ scatter }) => scatter.properties.kinds.additionalProperties,
  "ground.rules": ({ ground }) => ground.properties.rules.items,
};

export function mapKeysPage(schema) {
  const keys = schema.properties;
  const sections = [
    ...Object.entries(keys).map(([name, key]) => [name, key.properties ? key : key.additionalProperties]),
    ...Object.entries(NESTED).map(([name, find]) => [name, find(keys)]),
  ].filter(([, entry]) => entry?.properties);
  const asked = keys.requirements.additionalProperties.properties;
  const fields = new Fields({}, (inner) => {
    if (isConditions(inner)) return CONDITIONS;
    if (Object.keys(inner.properties ?? {}).join() === "min,max") return "`{ min, max }`";
    const question = Object.keys(asked).find((key) => asked[key].properties === inner.properties);
    if (question && inner.properties) return `[question](questions.md#${question})`;
    const [name] =
      sections.find(([, { properties }]) => isDeepStrictEqual(properties, inner.properties)) ?? [];
    return name && `[${name}](#${name.replace(".", "").toLowerCase()})`;
  });
  const conditions = Object.keys(NESTED["scatter.kinds"](keys).properties.where.properties);
  const section = ([name, entry]) => {
    const isRule = name === "ground.rules";
    const without = isRule ? conditions.filter((condition) => condition !== "material") : [];
    const more = isRule ? ` A rule also takes any ${CONDITIONS} but ${code("material")}.` : "";
    const tools = name === "features" ? " See [the edit tools](edit-tools.md#road) for what each means." : "";
    return [`## ${name}`, prose(entry.description) + more + tools, fields.table(entry, { without })];
  };
  return paragraphs(
    "The keys of `src/maps/NAME.json`. [The map file](../map-file.md) explains how it is read and written.",
    fields.table(schema),
    sections.map(section),
  );
}
