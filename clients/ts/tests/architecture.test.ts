import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";

const ROOT = new URL("../", import.meta.url);
const { workspaces } = JSON.parse(readFileSync(new URL("package.json", ROOT), "utf8"));

type Import = [from: string, to: string];

/** Every import between the packages' files, those of types included. */
function imports(): Import[] {
  const sources = [...workspaces.map((name) => `${name}/src`), "textures/generator"].flatMap((folder) =>
    readdirSync(new URL(folder, ROOT), { recursive: true })
      .map((path) => `${folder}/${path.replaceAll("\\", "/")}`)
      .filter((path) => /(?<!\.test)\.tsx?$/.test(path)),
  );
  return sources.flatMap((from) =>
    ts.preProcessFile(readFileSync(new URL(from, ROOT), "utf8")).importedFiles.flatMap(({ fileName }) => {
      if (fileName.startsWith(".")) return [[from, posix.join(from, "..", fileName)]];
      return fileName.startsWith("@spawnite/") ? [[from, `${fileName.split("/")[1]}/src`]] : [];
    }),
  );
}

/** The imports that make a cycle among the files and folders of any one folder. */
function cyclic(all: Import[]): string[] {
  const edges = all.map(([from, to]) => {
    const [ours, theirs] = [from.split("/"), to.split("/")];
    const depth = ours.findIndex((part, index) => part !== theirs[index]) + 1;
    const [tail, head] = [ours, theirs].map((parts) => parts.slice(0, depth).join("/"));
    return { tail, head, text: `${from} imports ${to}` };
  });
  const heads = new Map<string, string[]>();
  for (const { tail, head } of edges) heads.set(tail, [...(heads.get(tail) ?? []), head]);
  const reachedFrom = (start: string) => {
    const reached = new Set([start]);
    for (const node of reached) for (const next of heads.get(node) ?? []) reached.add(next);
    return reached;
  };
  return edges.filter(({ tail, head }) => reachedFrom(head).has(tail)).map(({ text }) => text);
}

const IMPORTS = imports();

test("no packages, folders or files import one another in a cycle", () => {
  expect(cyclic(IMPORTS)).toEqual([]);
});

test.each<Import>([
  ["editor/src/state/numbers.ts", "editor/src/ui/logo.svg"],
  ["client/src/id.ts", "ground/src"],
])("it would be a cycle if %s imported %s", (from, to) => {
  expect(cyclic([...IMPORTS, [from, to]])).toContain(`${from} imports ${to}`);
});
