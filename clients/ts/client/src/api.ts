import createClient, { type Client } from "openapi-fetch";
import { readLink } from "./link.ts";
import type { paths } from "./protocol.ts";

export type Api = Client<paths>;

/** The daemon's HTTP routes, typed. A call gives `data`, or a problem as `error`. */
export function createApi(
  url: string,
  options: { token?: string; headers?: Record<string, string> } = {},
): Api {
  const link = readLink(url);
  const token = options.token ?? link.token;
  return createClient<paths>({
    baseUrl: link.url,
    headers: { ...options.headers, ...(token && { Authorization: `Bearer ${token}` }) },
  });
}
