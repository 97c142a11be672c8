import type { Schemas } from "@spawnite/client";
import { sentence } from "../state/stores.ts";
import type { ImportOptions } from "../state/workspace.ts";
import type { Drafting } from "./drafting.ts";
import type { MapLink } from "./map-link.ts";
import { noticeText } from "./notices.ts";
import { dataOf } from "./replies.ts";
import type { Reshaping } from "./reshaping.ts";

export type ImportAnswer = Schemas["ImportAnswer"];
export type Sidecar = Schemas["Sidecar"];

export interface ImportRequest {
  file: File;
  /** More tiles, and the files that describe them. */
  others?: File[];
  /** Left out, it goes into the open map. */
  newMap?: string;
  options: ImportOptions;
}

export interface ExportRequest {
  format: Schemas["ExportFormat"];
  preset?: Schemas["Preset"];
  instanced?: boolean;
}

const ENDINGS: Partial<Record<ExportRequest["format"], string>> = {
  splat: "splat.png",
  control: "control.exr",
  objects: "objects.json",
};

/** An export's files, as `spawnite map export` names them: one for each page, and a sidecar if it needs one. */
export function filesOf({ map, format, preset, extension, pages, width }: Sidecar) {
  const ending = ENDINGS[format] ?? extension;
  const names = (pages ?? [[]]).map((_, page) => `${map}${page > 0 ? `-${page + 1}` : ""}.${ending}`);
  const needsSidecar = (preset !== null && width !== undefined) || ["r16", "png16", "splat"].includes(format);
  return { names, sidecar: needsSidecar ? `${names[0]}.json` : undefined };
}

/** Files into the game and out of the open map. Each method throws a `Refusal`. */
export class Exchange {
  readonly #link: MapLink;
  readonly #drafting: Drafting;
  readonly #reshaping: Reshaping;

  constructor(link: MapLink, drafting: Drafting, reshaping: Reshaping) {
    this.#link = link;
    this.#drafting = drafting;
    this.#reshaping = reshaping;
  }

  /** What the file holds, and how the map would look. */
  runDry(request: ImportRequest): Promise<ImportAnswer> {
    return this.#upload(request, { dryRun: true });
  }

  /** Paint on the open map is a step of the draft. Heights are the base, and are committed. */
  async import(request: ImportRequest): Promise<void> {
    const { live, queue, stores } = this.#link;
    const { actor, draft } = stores.settings.getState();
    const send = (more: ImportOptions) =>
      queue.deliver((id) => this.#upload(request, { actor, id, ...more }));
    if (request.newMap !== undefined) {
      // An existing map of that name is past revision 0, if it holds any work.
      stores.notify((await send({ revision: 0 })).summary);
    } else if (request.options.as === "heights") {
      if (live.draft?.unsaved && !(await this.#drafting.save())) {
        throw new Error("your unsaved edits could not be saved: close this, and settle them first");
      }
      await this.#reshaping.follow(() => send({}));
    } else {
      const { summary } = await send({ draft });
      if (stores.settings.getState().live) await this.#drafting.save();
      stores.notify(summary);
    }
  }

  /** Makes a material of each texture set, as one step of the draft. Gives their names, or undefined having said why not. */
  async importTextures(files: File[], material?: string): Promise<string[] | undefined> {
    const { api, live, queue, stores } = this.#link;
    if (files.length === 0 || !queue.accepts()) return undefined;
    stores.notify("reading the textures");
    return queue.run(async () => {
      const { actor, draft } = stores.settings.getState();
      const body = await formOf(files);
      let names: string[] = [];
      const { summary, notices } = await queue.deliver(async (id) => {
        const params = { path: { map: live.name }, query: { material, actor, draft, id } };
        const answer = await dataOf(api.POST("/maps/{map}/textures", { params, body }));
        names = answer.materials.map(({ name }) => name);
        return answer;
      });
      if (stores.settings.getState().live) await this.#drafting.save();
      stores.notify([summary, ...notices.map(noticeText)].map(sentence).join(" "));
      return names;
    });
  }

  /** What an export would hold, unsaved work included. */
  describe({ format, ...options }: ExportRequest): Promise<Sidecar> {
    const { api, live } = this.#link;
    const params = { path: { map: live.name, format }, query: { ...options, draft: live.draft?.name } };
    return dataOf(api.GET("/maps/{map}/export/{format}/sidecar", { params }));
  }

  /** Every file of an export, all of the same ground. */
  async export(request: ExportRequest): Promise<File[]> {
    const { api, live } = this.#link;
    const description = await this.describe(request);
    const [{ format, ...options }, { names, sidecar }] = [request, filesOf(description)];
    const range =
      format === "r16" || format === "png16" ? { min: description.min, max: description.max } : {};
    const query = { ...options, draft: live.draft?.name, revision: description.revision, ...range };
    const files = [];
    for (const [index, name] of names.entries()) {
      const params = { path: { map: live.name, format }, query: { ...query, page: index + 1 } };
      files.push(
        new File([await dataOf(api.GET("/maps/{map}/export/{format}", { params, parseAs: "blob" }))], name),
      );
    }
    return sidecar ? [...files, new File([`${JSON.stringify(description, null, 2)}\n`], sidecar)] : files;
  }

  async #upload(
    { file, others = [], newMap, options }: ImportRequest,
    more: ImportOptions,
  ): Promise<ImportAnswer> {
    const { api, live } = this.#link;
    const params = { path: { map: newMap ?? live.name }, query: { ...options, ...more } };
    return dataOf(api.POST("/maps/{map}/import", { params, body: await formOf([file, ...others], file) }));
  }
}

/** The browser streams the files from disk. The typed body cannot say that it is a form. `known` needs no naming. */
async function formOf(files: readonly File[], known?: File): Promise<never> {
  const form = new FormData();
  for (const part of files) {
    // A file that has changed or gone since it was chosen would look like a daemon that does not answer.
    await part
      .slice(0, 1)
      .arrayBuffer()
      .catch(() => {
        throw new Error(
          `${part === known ? "it" : part.name} cannot be read: choose the file again, and not its folder`,
        );
      });
    form.append("file", part);
  }
  return form as never;
}
