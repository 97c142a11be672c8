import type { Edit, EditAnswer } from "@spawnite/client";

/**
 * Makes one undo step on the open map, or gives undefined having said why it could not. A function is
 * called once the edits before it have landed.
 */
export type MakeEdit = (edit: Edit | (() => Edit)) => Promise<EditAnswer | undefined>;
