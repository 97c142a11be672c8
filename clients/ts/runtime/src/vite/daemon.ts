import { execFile } from "node:child_process";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { readLink } from "@spawnite/client";

export interface Link {
  readonly url: string;
  readonly headers: Record<string, string>;
  /** For a person to open. */
  readonly editor: string;
}

/** It outlives Vite by this long, so that a restart of Vite does not interrupt the editor. */
const IDLE_EXIT_SECONDS = 300;
export const KEEP_ALIVE_MS = (IDLE_EXIT_SECONDS * 1000) / 5;

/** One game's daemon, and the program that it runs from. */
export class Daemon {
  readonly #program: string;
  readonly #game: string;
  #link: Promise<Link> | undefined;

  constructor(program: string, game: string) {
    [this.#program, this.#game] = [program, game];
  }

  isInstalled(): Promise<boolean> {
    return promisify(execFile)(this.#program, ["--version"]).then(
      () => true,
      () => false,
    );
  }

  /** Where it listens. It is started if none runs. */
  link(): Promise<Link> {
    this.#link ??= this.#findOrStart().catch((error: unknown) => {
      this.forget();
      throw error;
    });
    return this.#link;
  }

  /** After it failed to answer: it may be gone, or on another port. */
  forget(): void {
    this.#link = undefined;
  }

  /** Asks it for a route, and starts it again first if it has gone. */
  get(route: string): Promise<Response> {
    const ask = async () => {
      const { url, headers } = await this.link();
      return fetch(url + route, { headers });
    };
    return ask().catch(() => {
      this.forget();
      return ask();
    });
  }

  /** Gives its answer. `note` hears of its warnings, and beforehand of what a long build will take. */
  async build(out: string, note: (text: string) => void): Promise<string> {
    const running = this.#run("build", "--out", out);
    if (running.stderr)
      createInterface(running.stderr).on("line", (line) => line.startsWith("error: ") || note(line));
    return (await running).stdout.trim();
  }

  async #findOrStart(): Promise<Link> {
    const status = () => this.#run("status", "--json");
    const start = () => this.#run("start", "--detach", "--idle-exit", String(IDLE_EXIT_SECONDS));
    // Someone else may start it at the same moment, and then theirs will do.
    const { stdout } = await status().catch(() =>
      start().then(status, (refusal: unknown) => status().catch(() => Promise.reject(refusal))),
    );
    const answer = JSON.parse(stdout) as { url: string; link?: string };
    const { token } = readLink(answer.link ?? "");
    const headers: Link["headers"] = token ? { Authorization: `Bearer ${token}` } : {};
    return { url: readLink(answer.url).url, headers, editor: answer.link ?? answer.url };
  }

  #run(command: string, ...flags: string[]) {
    const running = promisify(execFile)(this.#program, [command, "--game", this.#game, ...flags]);
    const printed = running.catch(({ stderr, message }: Error & { stderr?: string }) => {
      throw new Error(
        `\`spawnited ${command}\` failed: ${stderr?.trim().replace(/^error: /, "") || message}`,
      );
    });
    return Object.assign(printed, { stderr: running.child.stderr });
  }
}
