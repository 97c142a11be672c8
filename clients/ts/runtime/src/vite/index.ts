import { join, relative, resolve } from "node:path";
import { normalizePath, type Plugin, type ResolvedConfig, type ViteDevServer } from "vite";
import { BUILD_FOLDER } from "../map/built/format.ts";
import { Daemon, KEEP_ALIVE_MS } from "./daemon.ts";
import { packagedDaemon } from "./npm-package.ts";
import { RELAY, relay } from "./relay.ts";
import { MAPS_FOLDER, whyStale } from "./staleness.ts";

export interface SpawniteOptions {
  /** The path of `spawnited`, or false to use the committed build. Left out, `$SPAWNITED`, the project's npm package or the PATH's. */
  daemon?: string | false;
  /** The folder that has `src/maps`, from Vite's root. Left out, that root. */
  game?: string;
}

/** Serves a game its maps: live from the daemon in development, and built into `public/terrain` for release. */
export function spawnite(options: SpawniteOptions = {}): Plugin {
  let game: string;
  let daemon: Daemon | undefined;
  let config: ResolvedConfig;
  let warning: string | undefined;
  let publishing: Promise<void> | undefined;

  return {
    name: "spawnite",
    apply: (_, { isPreview }) => !isPreview,

    config: {
      // Last, to see the root and the base that other plugins chose.
      order: "post",
      async handler({ root = ".", base = "/" }, { command, mode }) {
        game = resolve(root, options.game ?? ".");
        // Vitest loads the game's config too, and its tests should start nothing.
        ({ daemon, warning } = mode === "test" ? {} : await findDaemon(options, root, game));
        const serving = command === "serve";
        const path = serving ? new URL(base, "http://host").pathname : base || "./";
        return {
          define: {
            __SPAWNITE_BASE__: JSON.stringify(path.replace(/\/?$/, "/")),
            __SPAWNITE_RELAY__: JSON.stringify(serving && daemon ? RELAY : false),
          },
          // Bundled ahead, it would lose its textures, which it finds by its own address.
          // Three is named, or a game that reaches it only through other packages would load it twice.
          // Recast would be too, by a game that imports it.
          optimizeDeps: {
            exclude: ["@spawnite/runtime", "recast-navigation", "@recast-navigation/core"],
            include: ["three"],
          },
          server: { watch: { ignored: ["**/.spawnite/**"] } },
        };
      },
    },

    configResolved(resolved) {
      config = resolved;
      if (warning) config.logger.warn(`spawnite: ${warning}.`);
    },

    async configureServer(server) {
      if (daemon) return serveLive(server, daemon);
      if (config.mode === "test") return;
      const stale = whyStale(game, buildFolder(config));
      config.logger.warn(
        `spawnite: with no daemon, the maps come from their last build${stale ? `, but ${stale}` : ""}.`,
      );
    },

    // The page hears of a map's edits from the daemon, and need not reload for them.
    hotUpdate: {
      order: "pre",
      handler: ({ file }) =>
        daemon && file.startsWith(normalizePath(join(game, MAPS_FOLDER, "/"))) ? [] : undefined,
    },

    async buildStart() {
      if (config.command !== "build") return;
      if (this.meta.watchMode) publishing = undefined;
      publishing ??= publish(config, game, daemon);
      await publishing;
    },
  };
}

export default spawnite;

interface Found {
  daemon?: Daemon;
  /** Why the project's npm package was passed over. */
  warning?: string;
}

async function findDaemon(options: SpawniteOptions, root: string, game: string): Promise<Found> {
  const named = options.daemon ?? (process.env.SPAWNITED || undefined);
  if (named === false) return {};
  const installed = async (program: string) => {
    const daemon = new Daemon(program, game);
    return (await daemon.isInstalled()) ? daemon : undefined;
  };
  if (named) {
    const daemon = await installed(/[\\/]/.test(named) ? resolve(root, named) : named);
    if (daemon) return { daemon };
    throw new Error(`spawnite: ${named} cannot be run: correct the option \`daemon\`, or $SPAWNITED.`);
  }
  // A package that cannot run is no error, since a host that only builds the game can use the committed build.
  let warning: string | undefined;
  try {
    const packaged = await packagedDaemon(root);
    const daemon = packaged && (await installed(packaged));
    if (daemon) return { daemon };
    if (packaged) warning = `${packaged} cannot be run: run it yourself to see why`;
  } catch (error) {
    warning = error instanceof Error ? error.message : String(error);
  }
  return { daemon: await installed("spawnited"), warning };
}

function buildFolder({ publicDir }: ResolvedConfig): string {
  if (!publicDir) throw new Error("spawnite: the maps are built into Vite's publicDir, so turn that on.");
  return join(publicDir, BUILD_FOLDER);
}

async function serveLive(server: ViteDevServer, daemon: Daemon): Promise<void> {
  const { httpServer, printUrls, config } = server;
  if (!httpServer)
    throw new Error(
      "spawnite: in middleware mode there is no socket to follow edits on: pass `daemon: false`.",
    );
  const { editor } = await daemon.link();
  relay(server, daemon);
  const keepAlive = setInterval(() => daemon.get("/health").catch(() => {}), KEEP_ALIVE_MS).unref();
  httpServer.once("close", () => clearInterval(keepAlive));
  server.printUrls = () => {
    printUrls();
    config.logger.info(`  ➜  Terrain: ${editor}`);
  };
}

async function publish(config: ResolvedConfig, game: string, daemon: Daemon | undefined): Promise<void> {
  const folder = buildFolder(config);
  const say = (text: string) => config.logger.info(`spawnite: ${text}`);
  if (daemon) return say(await daemon.build(folder, say));
  const [stale, name] = [whyStale(game, folder), normalizePath(relative(game, folder))];
  if (!stale) return say(`with no daemon, the build in ${name} is used. It is up to date.`);
  throw new Error(
    `The maps' build in ${name} cannot be used: ${stale}. Install spawnited here, or run \`spawnite build\` where it is installed and commit ${name}.`,
  );
}
