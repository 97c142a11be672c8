// A JSON Schema's fields as a Markdown table.

/** Numbers of a large map are easier to read with separators. */
const number = (value) => value.toLocaleString("en-US", { useGrouping: Math.abs(value) >= 10_000 });

const TUPLES = { 2: "pair", 3: "triple" };

export const code = (text) => `\`${text}\``;

/** A description on one line, with nothing that Markdown would take for a tag or for a table's edge. */
export const prose = (text = "") =>
  text
    .replace(/\s+/g, " ")
    .replace(/`[^`]*`|</g, (match) => (match === "<" ? "&lt;" : match))
    .replaceAll("|", "\\|");

export const paragraphs = (...parts) => parts.flat(Infinity).filter(Boolean).join("\n\n");

export function table(headings, rows) {
  if (rows.length === 0) return "";
  const filled = headings.map((_, column) => rows.some((row) => row[column]));
  const line = (cells) => `| ${cells.filter((_, column) => filled[column]).join(" | ")} |`;
  return [line(headings), line(headings.map(() => "---")), ...rows.map(line)].join("\n");
}

export const nameOf = (schema) => schema.$ref?.split("/").at(-1);

const choicesOf = (schema) => (schema.oneOf ?? schema.anyOf)?.filter(({ type }) => type !== "null");

function rangeOf({ minimum, exclusiveMinimum, maximum }) {
  const [least, most] = [minimum ?? exclusiveMinimum, maximum].map((end) => end !== undefined && number(end));
  if (exclusiveMinimum !== undefined) return most ? ` over ${least}, up to ${most}` : ` over ${least}`;
  if (least) return most ? ` from ${least} to ${most}` : ` from ${least}`;
  return most ? ` up to ${most}` : "";
}

function lengthOf({ minItems, maxItems }) {
  if (maxItems === undefined) return "";
  if (minItems === maxItems) return `${maxItems} `;
  return minItems ? `${minItems} to ${number(maxItems)} ` : `up to ${number(maxItems)} `;
}

export class Fields {
  #schemas;
  #linkTo;

  /** `linkTo(schema)` gives a link for an object that is described elsewhere, or else nothing. */
  constructor(schemas, linkTo) {
    [this.#schemas, this.#linkTo] = [schemas, linkTo];
  }

  /** One plain schema, with its reference followed, its parts joined and its null left out. */
  resolve(schema) {
    const { $ref, allOf, oneOf, anyOf, ...own } = schema;
    const choices = choicesOf(schema);
    if ($ref) return { ...this.resolve(this.#schemas[nameOf(schema)]), name: nameOf(schema), ...own };
    if (choices?.length === 1) return { ...this.resolve(choices[0]), ...own };
    if (!allOf) return schema;
    const parts = allOf.map((part) => this.resolve(part));
    const properties = Object.assign({}, ...parts.map((part) => part.properties));
    return { type: "object", properties, required: parts.flatMap((part) => part.required ?? []), ...own };
  }

  typeOf(given, isPlural = false) {
    const schema = this.resolve(given);
    const noun = (word) => (isPlural ? `${word}s` : word);
    const link = this.#linkTo(schema);
    if (link) return link;
    if (schema.enum) return schema.enum.map(code).join(", ");
    const choices = choicesOf(schema);
    const isSite = choices?.map((choice) => this.resolve(choice).type).join() === "array,string";
    if (isSite) return `${noun("spot")} or ${noun("name")}`;
    if (choices) return [...new Set(choices.map((choice) => this.typeOf(choice, isPlural)))].join(", or ");
    const type = [schema.type].flat().find((type) => type !== "null") ?? "value";
    if (type === "array") {
      const isTuple = schema.items?.type === "number" && schema.minItems >= 2 && schema.maxItems <= 3;
      if (isTuple)
        return [...new Set([schema.minItems, schema.maxItems])]
          .map((size) => noun(TUPLES[size]))
          .join(" or ");
      const items = this.typeOf(schema.items ?? {}, true);
      return `${noun("list")} of ${lengthOf(schema)}${items}`;
    }
    if (!schema.properties && schema.additionalProperties?.constructor === Object) {
      const entries = this.typeOf(schema.additionalProperties, true);
      if (entries !== "values") return `${entries} by name`;
    }
    // Every count has this minimum, so it says nothing.
    const isCount = type === "integer" && schema.minimum === 0 && schema.maximum === undefined;
    return noun(type) + (isCount ? "" : rangeOf(schema));
  }

  /** `without` names the fields that are described elsewhere. */
  table(schema, { without = [], marksRequired = true } = {}) {
    const rows = this.#rows(this.resolve(schema), "", without).map(
      ([name, type, isRequired, value, text]) => [
        name,
        type,
        isRequired && marksRequired ? "Required" : value,
        text,
      ],
    );
    return table(["Field", "Type", "Default", "Meaning"], rows);
  }

  #rows({ properties = {}, required = [] }, prefix, without = []) {
    return Object.entries(properties)
      .filter(([name]) => !without.includes(name))
      .flatMap(([name, given]) => {
        const schema = this.resolve(given);
        const value = schema.default ?? "";
        const shown = value === "" ? "" : code(typeof value === "string" ? value : JSON.stringify(value));
        const row = [code(prefix + name), this.typeOf(given), required.includes(name), shown];
        return [[...row, prose(schema.description)], ...this.#inner(schema, prefix + name)];
      });
  }

  /** The rows of the objects inside a field, under dotted names. */
  #inner(given, path) {
    const schema = this.resolve(given);
    if (this.#linkTo(schema)) return [];
    if (schema.properties) return this.#rows(schema, `${path}.`);
    if (schema.items) return this.#inner(schema.items, `${path}[]`);
    if (schema.additionalProperties?.constructor === Object) {
      return this.#inner(schema.additionalProperties, `${path}.NAME`);
    }
    return (choicesOf(schema) ?? []).flatMap((choice) => this.#inner(choice, path));
  }
}
