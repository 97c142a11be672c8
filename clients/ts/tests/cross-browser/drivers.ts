// Playwright drives only its own patched Firefox and WebKit, so the real ones are worked through WebDriver.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import WebSocket from "ws";
import { drawOnDemand } from "../browser/editor/drawing.ts";

export const VIEWPORT = { width: 1100, height: 700 };

export type MouseStep = { type: "pointerMove"; x: number; y: number } | { type: "pointerDown" | "pointerUp" };

export interface Driver {
  readonly version: string;
  open(url: string): Promise<void>;
  /** The value of an expression in the page, as JSON carries it. */
  evaluate(expression: string): Promise<unknown>;
  mouse(steps: MouseStep[]): Promise<void>;
  pressWithControl(key: string): Promise<void>;
  screenshot(): Promise<Buffer>;
  close(): Promise<void>;
}

export async function chromium(page: Page): Promise<Driver> {
  await page.setViewportSize(VIEWPORT);
  await page.addInitScript(drawOnDemand);
  return {
    version: page.context().browser().version(),
    open: async (url) => void (await page.goto(url)),
    evaluate: (expression) => page.evaluate(expression),
    async mouse(steps) {
      for (const step of steps) {
        if (step.type === "pointerMove") await page.mouse.move(step.x, step.y);
        else await page.mouse[step.type === "pointerDown" ? "down" : "up"]();
      }
    },
    pressWithControl: (key) => page.keyboard.press(`Control+${key}`),
    screenshot: () => page.evaluate(() => globalThis.drawLatestFrame()).then(() => page.screenshot()),
    close: () => page.close(),
  };
}

/** By WebDriver BiDi, which it speaks itself. */
export async function firefox(): Promise<Driver> {
  const [port, profile] = [await freePort(), mkdtempSync(join(tmpdir(), "spawnite-firefox-"))];
  const flags = ["--no-remote", "--profile", profile, "--remote-debugging-port", String(port), "about:blank"];
  const program = spawn(process.env.FIREFOX ?? "firefox-esr", flags, { stdio: "ignore" });
  let socket: WebSocket;
  await expect(async () => {
    socket = new WebSocket(`ws://127.0.0.1:${port}/session`);
    await once(socket, "open");
  }).toPass({ timeout: 90_000 });
  const awaited = new Map<number, (reply) => void>();
  socket.on("message", (text) => {
    const reply = JSON.parse(String(text));
    awaited.get(reply.id)?.(reply);
  });
  const ask = async (method: string, params: object) => {
    const id = awaited.size;
    socket.send(JSON.stringify({ id, method, params }));
    const { error, message, result } = await new Promise<Record<string, never>>((heard) =>
      awaited.set(id, heard),
    );
    if (error) throw new Error(`${method}: ${message}`);
    return result;
  };
  const { capabilities } = await ask("session.new", { capabilities: {} });
  const [{ context }] = (await ask("browsingContext.getTree", {})).contexts;
  await ask("browsingContext.setViewport", { context, viewport: VIEWPORT });
  return {
    version: capabilities.browserVersion,
    ...inputs((actions) => ask("input.performActions", { context, actions })),
    open: (url) => ask("browsingContext.navigate", { context, url, wait: "complete" }),
    async evaluate(source) {
      const expression = `JSON.stringify((${source}) ?? null)`;
      const reply = await ask("script.evaluate", { expression, target: { context }, awaitPromise: false });
      if (reply.exceptionDetails) throw new Error(reply.exceptionDetails.text);
      return JSON.parse(reply.result.value);
    },
    screenshot: async () =>
      Buffer.from((await ask("browsingContext.captureScreenshot", { context })).data, "base64"),
    async close() {
      socket.close();
      await end(program);
      rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

/** By WebDriver over HTTP, through WebKitWebDriver. */
export async function webkit(): Promise<Driver> {
  const port = await freePort();
  const program = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  let session = "session";
  const ask = async (route: string, body?: object, method = body ? "POST" : "GET") => {
    const reply = await fetch(`http://127.0.0.1:${port}/${session}${route}`, {
      method,
      body: JSON.stringify(body),
    });
    const { value } = await reply.json();
    if (!reply.ok) throw new Error(`${route}: ${value.error} ${value.message}`);
    return value;
  };
  await expect(() => fetch(`http://127.0.0.1:${port}/status`)).toPass({ timeout: 30_000 });
  const { sessionId, capabilities } = await ask("", { capabilities: {} });
  session += `/${sessionId}`;
  const evaluate = (source: string) => ask("/execute/sync", { script: `return ${source}`, args: [] });
  const [across, down] = await evaluate("[outerWidth - innerWidth, outerHeight - innerHeight]");
  await ask("/window/rect", { width: VIEWPORT.width + across, height: VIEWPORT.height + down });
  return {
    version: capabilities.browserVersion,
    ...inputs((actions) => ask("/actions", { actions })),
    open: (url) => ask("/url", { url }),
    evaluate,
    screenshot: async () => Buffer.from(await ask("/screenshot"), "base64"),
    close: () => ask("", undefined, "DELETE").finally(() => end(program)),
  };
}

const CONTROL = "\uE009";

/** Both protocols word their actions alike. */
function inputs(perform: (sources: object[]) => Promise<void>): Pick<Driver, "mouse" | "pressWithControl"> {
  return {
    mouse(steps) {
      const actions = steps.map((step) => (step.type === "pointerMove" ? step : { ...step, button: 0 }));
      return perform([{ type: "pointer", id: "mouse", parameters: { pointerType: "mouse" }, actions }]);
    },
    pressWithControl(key) {
      const downs = [CONTROL, key].map((value) => ({ type: "keyDown", value }));
      const ups = [key, CONTROL].map((value) => ({ type: "keyUp", value }));
      return perform([{ type: "key", id: "keyboard", actions: [...downs, ...ups] }]);
    },
  };
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as { port: number };
  await once(server.close(), "close");
  return port;
}

async function end(program: ChildProcess): Promise<void> {
  if (program.kill()) await once(program, "exit");
}
