/** Parts a link, as `spawnited start` prints it, into the daemon's address and its token. */
export function readLink(link: string): { url: string; token: string | undefined } {
  const [, url = "", query] = link.match(/^([^?#]*)(\?[^#]*)?/) ?? [];
  return { url: url.replace(/\/$/, ""), token: new URLSearchParams(query).get("token") ?? undefined };
}
