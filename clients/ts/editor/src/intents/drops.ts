import { messageOf } from "../session/replies.ts";
import type { Stores } from "../state/stores.ts";

/** More than any model or texture set has. A dropped folder is not read past this. */
const MOST_FILES = 1024;

const pathsInFolders = new WeakMap<File, string>();

/** A file's name, after the folders that it was dropped in. */
export function pathOf(file: File): string {
  return pathsInFolders.get(file) ?? file.name;
}

/** What is done with one sort of dropped file. */
export interface DropHandler {
  /** Whether the files of one drop are of its sort. */
  takes(files: readonly File[]): boolean | Promise<boolean>;
  /** What it throws is shown as a refusal. */
  take(files: File[]): Promise<void>;
}

/** Gives the files of each drop to the first handler that takes them. */
export class Drops {
  readonly #stores: Stores;
  readonly #handlers: readonly DropHandler[];

  constructor(stores: Stores, handlers: readonly DropHandler[]) {
    this.#stores = stores;
    this.#handlers = handlers;
  }

  /** Lets the user choose files instead, as a phone or a keyboard must. `accept` lists their extensions. */
  choose(accept: string): void {
    const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple: true });
    input.onchange = () => this.offer([...(input.files ?? [])]);
    input.click();
  }

  async offer(dropped: File[] | Promise<File[]>): Promise<void> {
    try {
      const files = await dropped;
      for (const handler of this.#handlers) {
        if (await handler.takes(files)) return await handler.take(files);
      }
    } catch (error) {
      this.#stores.refuse(messageOf(error));
    }
  }
}

/** The files of a drop, with those inside its folders. Call it during the event, while the browser shows them. */
export async function filesOf({ files, items }: DataTransfer): Promise<File[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return [...files];
  const found: File[] = [];
  for (const entry of entries) {
    if (entries.length > MOST_FILES) throw new Error(`That is over ${MOST_FILES} files. Drop fewer.`);
    if (entry.name.startsWith(".")) continue;
    if (entry.isDirectory) {
      entries.push(...(await childrenOf(entry as FileSystemDirectoryEntry)));
      continue;
    }
    const file = await new Promise<File>((take, fail) => (entry as FileSystemFileEntry).file(take, fail));
    pathsInFolders.set(file, entry.fullPath.slice(1));
    found.push(file);
  }
  return found;
}

/** A reader gives a folder's entries in batches, and then an empty one. */
async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const [reader, children] = [folder.createReader(), [] as FileSystemEntry[]];
  while (children.length <= MOST_FILES) {
    const batch = await new Promise<FileSystemEntry[]>((take, fail) => reader.readEntries(take, fail));
    if (batch.length === 0) break;
    children.push(...batch);
  }
  return children;
}
