import type { Problem, Schemas } from "@spawnite/client";

const WAY_OUT = "choose a way out, under the map's name";
/** The editor places one prop at a time, so its place in the request says nothing. */
const ONLY_PROP = "props[0]";

/** Actions that are left out have no place in the editor, and only the cause is shown. */
const ADVICE: Partial<Record<Schemas["RemedyAction"], string>> = {
  "unlock-layer": "unlock it first",
  "show-layer": "show it first",
  "add-layer": "choose another under Layers",
  "remove-material": "paint over one that you can spare",
  resample: WAY_OUT,
  "settle-base": WAY_OUT,
  "read-history": "History lists the edits",
  "restore-map": "put the file back, and this page follows",
};

/** By the name of the parameter that another client would set. */
const PARAMETER_ADVICE: Partial<Record<string, string>> = {
  maxGrade: "raise Max grade, or lengthen the road",
  publish: "under Publish, choose a smaller part of that map for players to go in",
  revision: "try again",
};

/**
 * A problem as the editor words it. The daemon's own advice is for those who call its API. `omitted` is a part
 * of the request that the text need not name.
 */
export function problemText({ detail, remedy, within }: Problem, omitted = ONLY_PROP): string {
  const text = remedy?.cause ?? detail;
  const cause = within === omitted ? text.slice(`${within}: `.length) : text;
  const advice =
    remedy &&
    (remedy.action === "set-parameter" ? PARAMETER_ADVICE[remedy.name ?? ""] : ADVICE[remedy.action]);
  return advice ? `${cause}: ${advice}` : cause;
}
