import type { EditAnswer, EditRequest } from "@spawnite/client";

/**
 * Makes one undo step on the open map, or gives undefined having said why it could not. A function is
 * called once the edits before it have landed.
 */
export type MakeEdit = (edit: EditRequest | (() => EditRequest)) => Promise<EditAnswer | undefined>;

/** A region or a path may shape the base. What was sculpted there then rises and falls with it. */
export const ON_BASE_MOVE = { onBaseMove: "move-with-ground" } as const;
