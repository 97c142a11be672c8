import createClient, { type Client } from "openapi-fetch";
import type { paths } from "./protocol.ts";

export type Api = Client<paths>;

/** The daemon's HTTP routes, typed. A call gives `data`, or a problem as `error`. */
export function createApi(url: string): Api {
  return createClient<paths>({ baseUrl: url });
}
