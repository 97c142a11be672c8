import { MANIFEST } from "./format.ts";

type Bytes = Uint8Array<ArrayBuffer>;

/** More would gain nothing over a network, and on a server would use up the file handles. */
const MOST_READS = 16;
/** Of parts as they were fetched. A window that moves needs those along its edges again. */
const MOST_KEPT_BYTES = 16 * 2 ** 20;

export async function fetchFile(file: URL): Promise<Bytes> {
  // The rest are named by their content, and may be cached for ever.
  const reply = await fetch(file, file.pathname.endsWith(MANIFEST) ? { cache: "no-cache" } : {});
  if (!reply.ok) throw new Error(`status ${reply.status}`);
  // Many servers answer for a missing file with the game's page.
  if (reply.headers.get("content-type")?.startsWith("text/html")) throw new Error("a page came instead");
  return new Uint8Array(await reply.arrayBuffer());
}

/** Reads a build's files, a few at a time. */
export class BuildFolder {
  /** With a slash at its end. */
  readonly url: URL;
  readonly #read: (file: URL) => Promise<Bytes>;
  /** The least recently used comes first. */
  readonly #kept = new Map<string, Bytes>();
  #keptBytes = 0;
  /** Equal parts share a file, and are often wanted together. */
  readonly #coming = new Map<string, Promise<Bytes>>();
  readonly #waiting: (() => void)[] = [];
  #reads = 0;

  constructor(url: URL, read: (file: URL) => Promise<Bytes> = fetchFile) {
    [this.url, this.#read] = [url, read];
  }

  async load<T>(name: string, parse: (bytes: Bytes) => T | Promise<T>): Promise<T> {
    const file = new URL(encodeURIComponent(name), this.url);
    if (this.#reads < MOST_READS) this.#reads++;
    else await new Promise<void>((turn) => this.#waiting.push(turn));
    try {
      const bytes = this.#kept.get(name) ?? (await this.#fetch(name, file));
      const value = await parse(bytes);
      this.#keep(name, bytes);
      return value;
    } catch (cause) {
      const why = (cause instanceof Error && cause.message) || "it is damaged";
      const fix = "run `spawnite build`, and put all that it writes there";
      throw new Error(`The terrain's ${file} could not be read (${why}): ${fix}.`, { cause });
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#reads--;
    }
  }

  /** Every part is gzip. */
  loadPart<T>(name: string, parse: (bytes: Bytes) => T): Promise<T> {
    return this.load(name, async (bytes) => {
      const unzipped = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
      return parse(new Uint8Array(await new Response(unzipped).arrayBuffer()));
    });
  }

  #fetch(name: string, file: URL): Promise<Bytes> {
    const coming = this.#coming.get(name) ?? this.#read(file).finally(() => this.#coming.delete(name));
    this.#coming.set(name, coming);
    return coming;
  }

  #keep(name: string, bytes: Bytes): void {
    if (!this.#kept.delete(name)) this.#keptBytes += bytes.length;
    this.#kept.set(name, bytes);
    for (const [oldest, { length }] of this.#kept) {
      if (this.#keptBytes <= MOST_KEPT_BYTES) break;
      this.#kept.delete(oldest);
      this.#keptBytes -= length;
    }
  }
}
