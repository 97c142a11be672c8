import type { IncomingMessage, ServerResponse } from "node:http";
import { isIP } from "node:net";
import type { Duplex } from "node:stream";
import type { ViteDevServer } from "vite";
import WebSocket, { WebSocketServer } from "ws";
import type { Daemon } from "./daemon.ts";

export const RELAY = "/__spawnite";

const READS = /^\/(models(\/triangles)?|maps\/[^/]+\/presence|public\/.+)$/;
const SOCKET = /^\/maps\/[^/]+\/ws$/;
const LARGEST_FRAME = 2 ** 16;

/**
 * Lets the game's page read from the daemon through Vite's own port. The daemon trusts what comes from here, so
 * other sites are kept out as it would keep them out, and nothing that edits is passed on: `vite --host` may have
 * opened this port to a whole network.
 */
export function relay(server: ViteDevServer, daemon: Daemon): void {
  const { allowedHosts } = server.config.server;
  server.middlewares.use((request, response, next) => {
    const route = routeOf(request);
    // Vite serves any file under its root, and the daemon's token is one.
    if (/\.spawnite/i.test(decoded(request.url?.split("?")[0] ?? "")))
      refuse(response, 403, "that is the daemon's own folder");
    else if (!route) next();
    else if (!isOwnPage(request, allowedHosts)) refuse(response, 403, "only the game's own page may ask");
    else if (request.method !== "GET" || !READS.test(route.pathname))
      refuse(response, 404, "a game only reads its maps");
    else
      pass(daemon, route.pathname + queryOf(route), response).catch(({ message }: Error) =>
        refuse(response, 502, message),
      );
  });

  const sockets = new WebSocketServer({ noServer: true, maxPayload: LARGEST_FRAME });
  server.httpServer?.on("upgrade", (request: IncomingMessage, socket: Duplex, head: Buffer) => {
    const route = routeOf(request);
    if (!route) return;
    if (SOCKET.test(route.pathname) && isOwnPage(request, allowedHosts)) {
      sockets.handleUpgrade(
        request,
        socket,
        head,
        (page) => void join(page, daemon, route.pathname + route.search),
      );
    } else {
      socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n");
    }
  });
}

function routeOf({ url }: IncomingMessage): URL | undefined {
  return url?.startsWith(`${RELAY}/`) ? new URL(`http://daemon${url.slice(RELAY.length)}`) : undefined;
}

/** A model's name is the one parameter that is passed on. */
function queryOf({ pathname, searchParams }: URL): string {
  const name = pathname.startsWith("/models") ? searchParams.get("name") : null;
  return name === null ? "" : `?name=${encodeURIComponent(name)}`;
}

function decoded(path: string): string {
  return path.replace(/%([0-9a-f]{2})/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}

function isOwnPage({ headers }: IncomingMessage, allowed: readonly string[] | true | undefined): boolean {
  const host = String(headers.host ?? headers[":authority"]);
  const name = host.replace(/:\d+$/, "").replace(/^\[(.*)\]$/, "$1");
  const matches = (it: string) => it === name || (it.startsWith(".") && `.${name}`.endsWith(it));
  const isKnown = allowed === true || isIP(name) !== 0 || [".localhost", ...(allowed ?? [])].some(matches);
  return isKnown && (headers.origin === undefined || headers.origin.replace(/^https?:\/\//, "") === host);
}

function refuse(response: ServerResponse, status: number, detail: string): void {
  response
    .writeHead(status, { "Content-Type": "application/problem+json" })
    .end(JSON.stringify({ status, detail }));
}

async function pass(daemon: Daemon, route: string, response: ServerResponse): Promise<void> {
  const reply = await daemon.get(route);
  const body = Buffer.from(await reply.arrayBuffer());
  const headers = [...reply.headers].filter(([name]) =>
    /^(content-type|content-security-policy|x-)/.test(name),
  );
  response.writeHead(reply.status, { ...Object.fromEntries(headers), "Cache-Control": "no-cache" }).end(body);
}

/** Either side's closing closes the other, and the page then connects again. */
async function join(page: WebSocket, daemon: Daemon, route: string): Promise<void> {
  page.on("error", () => {}).pause();
  const link = await daemon.link().catch(() => undefined);
  if (!link || page.readyState !== WebSocket.OPEN) return page.terminate();
  const far = new WebSocket(link.url.replace(/^http/, "ws") + route, {
    headers: link.headers,
    maxPayload: 0,
  });
  far.on("open", () => page.resume());
  far.on("message", (data, binary) => page.send(data, { binary }));
  far.on("error", () => daemon.forget());
  far.on("close", () => {
    page.resume();
    page.close();
  });
  page.on("message", (data) => {
    const frame = viewsFrame(String(data));
    if (frame && far.readyState === WebSocket.OPEN) far.send(frame);
  });
  page.on("close", () => far.terminate());
}

/** Written afresh, so that the daemon cannot read it as anything else. */
function viewsFrame(text: string): string | undefined {
  try {
    const { type, views, ref } = JSON.parse(text);
    return type === "ground" ? JSON.stringify({ type, views, ref }) : undefined;
  } catch {
    return undefined;
  }
}
