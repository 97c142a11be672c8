import { expect, test } from "vitest";
import { coalesced } from "./coalesced.ts";
import { pause } from "./replies.ts";

test("asks during a read share one later read, even if the first fails", async () => {
  const events: string[] = [];
  const reread = coalesced(async () => {
    events.push("begin");
    await pause(5);
    if (events.push("end") === 2) throw new Error("the daemon did not answer");
  });
  void reread();
  await pause(0);
  await Promise.race([reread(), reread(), reread()]);
  expect(events).toEqual(["begin", "end", "begin", "end"]);
  await pause(20);
  expect(events).toHaveLength(4);
});
