import type { Schemas } from "@spawnite/client";

export type AgentRequest = Schemas["AgentRequest"];
export type Agent = Schemas["Agent"];

export function isOpen({ state }: AgentRequest): boolean {
  return state === "waiting" || state === "taken";
}

/** Whether the agent did something for it that has not been undone. */
export function hasWork({ edits }: AgentRequest): boolean {
  return edits.some(({ undone }) => !undone);
}

type Asked = Pick<AgentRequest, "words" | "map" | "at" | "header"> &
  Partial<Pick<AgentRequest, "id" | "prop" | "draft">>;

/** For pasting to an agent that is not connected. One that has been sent is taken by its id. */
export function asText({ id, words, map, at, header, prop, draft }: Asked): string {
  const how =
    id === undefined
      ? draft && `I have unsaved edits in the draft ${draft}: give it as --draft to each read and edit.`
      : `Run \`spawnite requests take ${id}\` first, and \`spawnite requests answer ${id} TEXT\` when you are done.`;
  const place = `On the map ${map}, at x ${at[0]}, z ${at[1]}: ${header}`;
  const tools = "Use the `spawnite map` commands: see `spawnite --help`.";
  return [words, "", place, prop && `The prop: ${prop}`, tools, how]
    .filter((line) => line != null)
    .join("\n");
}
