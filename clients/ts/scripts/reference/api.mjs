// The reference pages that come from openapi.yaml.
import { code, Fields, nameOf, paragraphs, prose, table } from "./fields.mjs";

const ROUTE_GROUPS = {
  maps: "Maps",
  edits: "Edits",
  reads: "Reads",
  questions: "Questions",
  history: "History",
  drafts: "Drafts",
  requests: "Requests to agents",
  exchange: "Import, export and builds",
  game: "The game's files",
  daemon: "The daemon",
};

/** Fields of nearly every answer, which each page mentions once. */
const ENVELOPE = ["map", "revision", "warnings", "notices"];

export const CONDITIONS = "[conditions](edit-tools.md#conditions)";

/** Conditions are spelt out wherever a schema takes them, so they are known by their fields. */
export const isConditions = ({ properties = {} }) =>
  "steeperThan" in properties && !("overlay" in properties);

const bodyOf = ({ content = {} } = {}) => content["application/json"]?.schema;
const answerOf = ({ responses }) => bodyOf(Object.values(responses)[0]);

export class ApiPages {
  #schemas;
  #operations;
  #fields;
  /** Where a named schema is described, unless that is on the page of types. */
  #homes = new Map([
    ["Edit", "edit-tools.md"],
    ["EditRequest", "edit-tools.md"],
    ["PictureRequest", "questions.md#render"],
  ]);
  /** The named schemas that some page links to. */
  #types = new Set();

  constructor({ paths, components: { schemas } }) {
    this.#schemas = schemas;
    this.#operations = Object.entries(paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) => ({ path, method, ...operation })),
    );
    this.#fields = new Fields(schemas, (schema) => this.#linkTo(schema));
    for (const { name, operation } of this.#questions()) {
      const named = [bodyOf(operation.requestBody), answerOf(operation)].map(nameOf).filter(Boolean);
      for (const schema of named) this.#homes.set(schema, `questions.md#${name}`);
    }
  }

  /** Each page's title and text, by its file's name. The types come last, since the others choose them. */
  pages() {
    return {
      "edit-tools.md": ["Edit tools", this.#toolsPage()],
      "questions.md": ["Questions and pictures", this.#questionsPage()],
      "routes.md": ["HTTP routes", this.#routesPage()],
      "frames.md": ["WebSocket frames", this.#framesPage()],
      "types.md": ["Types", this.#typesPage()],
    };
  }

  #linkTo(schema) {
    const { name, properties } = schema;
    if (isConditions(schema) || name === "Nested") return CONDITIONS;
    if (name === "Spot") return "`[x, z]`";
    if (this.#homes.has(name)) return `[${name}](${this.#homes.get(name)})`;
    if (!name || !properties) return undefined;
    this.#types.add(name);
    return `[${name}](types.md#${name.toLowerCase()})`;
  }

  #toolsPage() {
    const fields = this.#fields;
    const { Edit, EditBatch, Mask, ResetEdit, Selection } = this.#schemas;
    const { edits: _, ...options } = EditBatch.properties;
    // `reset` takes a place, and has no parameter of its own.
    const { tool: __, layer, ...rest } = ResetEdit.properties;
    const place = Object.fromEntries(Object.entries(rest).filter(([name]) => !(name in options)));
    const shared = {
      "[a place](#places)": place,
      "[a selection](#selections)": Selection.properties,
      "[`layer`](#layers)": { layer },
    };
    const tools = Edit.oneOf.map((tool) => fields.resolve(tool));
    const toolName = (tool) => tool.properties.tool.enum[0];
    const section = (tool) => {
      const has = ([name, schema]) => tool.properties[name]?.description === schema.description;
      const takes = Object.entries(shared).filter(([, group]) => Object.entries(group).every(has));
      const without = ["tool", ...[options, ...takes.map(([, group]) => group)].flatMap(Object.keys)];
      const also = takes.length > 0 ? ` It takes ${takes.map(([link]) => link).join(" and ")}.` : "";
      return [`### ${toolName(tool)}`, prose(tool.description) + also, fields.table(tool, { without })];
    };
    return paragraphs(
      "An edit is a `tool` and its parameters. [Edits](../edits.md) explains how they work. " +
        "On [the command line](../cli.md), it is `spawnite map terrain TOOL`, and each field is a flag in kebab-case.",
      tools.map((tool) => `[${code(toolName(tool))}](#${toolName(tool)})`).join(" · "),
      "## Shared fields",
      ["### Options", "Every edit takes these. In a batch they stand beside `edits`."],
      fields.table({ properties: options }),
      ["### Places", fields.table({ properties: place })],
      ["### Conditions", prose(Mask.description), fields.table(Mask)],
      ["### Selections", fields.table(Selection)],
      ["### Layers", fields.table({ properties: { layer } })],
      "## Tools",
      tools.map(section),
    );
  }

  #questions() {
    return this.#operations
      .filter(
        ({ method, path, tags }) => method === "post" && (tags[0] === "questions" || /render$/.test(path)),
      )
      .map((operation) => ({ name: operation.path.split("/").at(-1), operation }));
  }

  #questionsPage() {
    const section = ({ name, operation }) => [
      `## ${name}`,
      `${prose(operation.summary)}. ${prose(operation.description)}`.trim(),
      this.#fields.table(bodyOf(operation.requestBody)),
      "The answer:",
      this.#fields.table(answerOf(operation), { without: [...ENVELOPE, "text"], marksRequired: false }),
    ];
    return paragraphs(
      "Each is `POST /maps/{map}/NAME`, `spawnite map NAME` and, but for `mask`, the MCP tool `map_NAME`. " +
        `An answer also has ${ENVELOPE.map(code).join(", ")} and, in sentences, \`text\`. ` +
        "[Questions](../questions.md) explains how they are worked out.",
      this.#questions().map(section),
    );
  }

  #routesPage() {
    const groups = new Map(Object.keys(ROUTE_GROUPS).map((tag) => [tag, []]));
    for (const operation of this.#operations) {
      const [tag] = operation.tags;
      if (!groups.has(tag)) throw new Error(`the tag ${tag} has no heading: add it to ROUTE_GROUPS`);
      groups.get(tag).push(operation);
    }
    const questions = this.#questions().filter(({ operation }) => operation.tags[0] === "questions");
    const asked = questions.map(({ name, operation: { path, summary } }) => [
      `\`GET\`, [${code(`POST ${path}`)}](questions.md#${name})`,
      prose(summary),
    ]);
    const section = ([tag, operations]) => [
      `## ${ROUTE_GROUPS[tag]}`,
      tag === "questions"
        ? ["`GET` takes the same fields in the query string.", table(["Route", "Does"], asked)]
        : operations.map((operation) => this.#route(operation)),
    ];
    return paragraphs(
      "`{map}` is the name of `src/maps/{map}.json`, percent-encoded. " +
        "[The daemon](../daemon.md) covers what all routes share, and a running one shows them at `/docs`.",
      [...groups].map(section),
    );
  }

  #route(operation) {
    const { method, path, summary, description, parameters = [], requestBody } = operation;
    const isDraftRead = ({ name, in: where }) =>
      name === "draft" && where === "query" && !path.endsWith("/ws");
    const own = parameters.filter(
      (given) => !(given.name === "map" && given.in === "path") && !isDraftRead(given),
    );
    const properties = own.map(({ name, schema, description }) => [name, { ...schema, description }]);
    const required = own.filter((given) => given.required).map(({ name }) => name);
    const [body, answer] = [bodyOf(requestBody), answerOf(operation)];
    const sentences = [
      `${prose(summary)}.`,
      prose(description),
      body && `Body: ${this.#fields.typeOf(body)}.`,
      answer && `Answer: ${this.#fields.typeOf(answer)}.`,
      parameters.some(isDraftRead) && "It takes `?draft=`.",
    ];
    return [
      `### ${code(`${method.toUpperCase()} ${path}`)}`,
      sentences.filter(Boolean).join(" "),
      this.#fields.table({ properties: Object.fromEntries(properties), required }),
    ];
  }

  #framesPage() {
    const section = (given) => {
      const frame = this.#fields.resolve(given);
      const fields = this.#fields.table(frame, { without: ["type"], marksRequired: false });
      return [`### ${frame.properties.type.enum[0]}`, prose(frame.description), fields];
    };
    return paragraphs(
      "A text frame is a JSON object whose `type` is one of these. " +
        "[The WebSocket](../websocket.md) tells how they follow one another, and has the binary frames.",
      ["## From the daemon", this.#schemas.ServerFrame.oneOf.map(section)],
      ["## From a client", "Each may carry `ref`, a whole number that its reply repeats."],
      this.#schemas.ClientMessage.oneOf.map(section),
    );
  }

  #isBody(name) {
    const bodies = this.#operations.map(({ requestBody }) => bodyOf(requestBody)).filter(Boolean);
    return bodies.some((body) => this.#fields.resolve(body).name === name);
  }

  #typesPage() {
    const sections = new Map();
    this.#types.add("Problem").add("Notice");
    // A table may link to further types, which join the set as it is walked.
    for (const name of this.#types) {
      const schema = this.#fields.resolve(this.#schemas[name]);
      const without = "notices" in schema.properties ? ["warnings", "notices"] : [];
      const fields = this.#fields.table(schema, { without, marksRequired: this.#isBody(name) });
      sections.set(name, [`## ${name}`, prose(schema.description), fields]);
    }
    return paragraphs(
      "The bodies and answers of [the routes](routes.md). Most answers also have [`warnings` and `notices`](../codes.md#warnings).",
      [...sections.keys()].sort().map((name) => sections.get(name)),
    );
  }
}
