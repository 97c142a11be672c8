import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { load } from "js-yaml";
import { expect, test } from "vitest";
import { FOLDER, generateReference } from "../scripts/reference/main.mjs";

const ROOT = join(import.meta.dirname, "../../..");

const read = (path: string) => readFileSync(path, "utf8");
const docs = readdirSync(join(ROOT, "docs"), { recursive: true, encoding: "utf8" }).map((path) =>
  join(ROOT, "docs", path),
);
const pages = [...readdirSync(ROOT).map((name) => join(ROOT, name)), ...docs].filter((path) =>
  path.endsWith(".md"),
);

const withoutBlocks = (page: string) => read(page).replace(/^```.*?^```/gms, "");

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(page: string): string[] {
  const counts = new Map<string, number>();
  return [...withoutBlocks(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) => {
    const slug = heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-");
    const count = counts.get(slug) ?? 0;
    counts.set(slug, count + 1);
    return count === 0 ? slug : `${slug}-${count}`;
  });
}

const links = pages.flatMap((page) =>
  [...withoutBlocks(page).matchAll(/\]\(([^)\s]+)\)|src="([^"]+)"/g)]
    .map((match) => match[1] ?? match[2])
    .filter((link) => !/^https?:/.test(link))
    .map((link) => {
      const [path, anchor] = link.split("#");
      return { page, link, target: path ? join(dirname(page), path) : page, anchor };
    }),
);

test("the generated reference is what the schemas give (if not: npm run generate)", () => {
  const folder = fileURLToPath(FOLDER);
  const committed = readdirSync(folder).map((name) => [name, read(join(folder, name))]);
  expect(Object.fromEntries(committed)).toEqual(generateReference());
});

test("every link leads to a file, and to a heading in it", () => {
  const anchors = new Map(pages.map((page) => [page, anchorsOf(page)]));
  const broken = links.filter(
    ({ target, anchor }) => !existsSync(target) || (anchor && !anchors.get(target)?.includes(anchor)),
  );
  expect(links.length).toBeGreaterThan(100);
  expect(broken.map(({ page, link }) => `${relative(ROOT, page)}: ${link}`)).toEqual([]);
});

test("every page and every image is linked from another page", () => {
  const linked = new Set(links.filter(({ page, target }) => page !== target).map(({ target }) => target));
  expect(docs.filter((path) => /\.\w+$/.test(path) && !linked.has(path))).toEqual([]);
});

test.each(["Code", "NoticeCode"])("the page of codes explains each %s", (name) => {
  const codes: string[] = load(read(join(ROOT, "openapi.yaml"))).components.schemas[name].enum;
  const page = read(join(ROOT, "docs/reference/codes.md"));
  expect(codes.filter((code) => !page.includes(`\`${code}\``))).toEqual([]);
});
