import { expect, test } from "vitest";
import { keyText } from "../wording.ts";
import { KEY_COMMANDS } from "./key-commands.ts";

test("each of the keys' commands is listed with the key that runs it", () => {
  const keys = Object.fromEntries(KEY_COMMANDS.map(({ label, command }) => [label, keyText(command)]));
  expect(Object.keys(keys).filter((label) => !keys[label])).toEqual([]);
  expect(keys).toMatchObject({
    Redo: "Ctrl+Shift+Z",
    Delete: "Del",
    "Smaller brush": "[",
    "Previous category": "Shift+C",
    "Frame the whole map": "Home",
    "Zoom out": "X",
  });
  expect(keyText({ do: "openPanel", panel: "checks" })).toBe("Ctrl+6");
});
