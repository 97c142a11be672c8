import { readLink } from "./link.ts";

/** One of the game's models. */
export interface GameModel {
  readonly name: string;
  /** Under the game's public folder. */
  readonly path: string;
  readonly bounds?: { readonly min: readonly number[]; readonly max: readonly number[] } | null;
  /** The animation that its props play, or false for none. Left out, one is chosen. */
  readonly idle?: string | boolean | null;
  /** Differs once its files have changed. A build gives none. */
  readonly version?: string | null;
}

/** Where a game's own textures and models come from. */
export interface GameFiles {
  /** The address of a path under the game's public folder. */
  url(path: string): string;
  /** To send with each request for one. */
  readonly headers?: Readonly<Record<string, string>>;
  /** Given a name, it may leave out the others. */
  models(name?: string): Promise<readonly GameModel[]>;
  /** A model's triangles, packed as the daemon gives them. Undefined if a build has none for it. */
  triangles?(name: string): Promise<Uint8Array<ArrayBuffer> | undefined>;
}

/** The game's files, as its daemon serves them. */
export function daemonFiles(url: string, options: { token?: string } = {}): GameFiles {
  const link = readLink(url);
  const token = options.token ?? link.token;
  const headers: Record<string, string> = token ? { Authorization: `Bearer ${token}` } : {};
  return {
    headers,
    url: (path) => `${link.url}/public/${path.split("/").filter(Boolean).map(encodeURIComponent).join("/")}`,
    async models(name) {
      const query = name === undefined ? "" : `?name=${encodeURIComponent(name)}`;
      const reply = await fetch(`${link.url}/models${query}`, { headers });
      if (!reply.ok) throw new Error(`the daemon answered ${reply.status} for the list of models`);
      return ((await reply.json()) as { models: GameModel[] }).models;
    },
    async triangles(name) {
      const reply = await fetch(`${link.url}/models/triangles?name=${encodeURIComponent(name)}`, { headers });
      if (!reply.ok) throw new Error(((await reply.json()) as { detail: string }).detail);
      return new Uint8Array(await reply.arrayBuffer());
    },
  };
}
