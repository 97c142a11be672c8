import { expect, test } from "vitest";
import { recordedControls } from "../../../tests/fixtures/controls.ts";

const box = { name: "box", kind: "box", position: [70, 90, -80], grounded: true, yaw: 0, scale: 1 };

test("a prop is not hidden because a deleted one of its name was", () => {
  const { intents, stores } = recordedControls();
  const cone = { ...box, name: "cone" };
  stores.status.setState({ props: [box, cone] });
  for (const name of ["box", "cone"]) intents.entities.toggleHidden(name);
  stores.status.setState({ props: [cone] });
  stores.status.setState({ props: [box, cone] });
  expect(stores.workspace.getState().hidden).toEqual(["cone"]);
});

test("a prop off a corner comes onto the map when it is moved, brought back or copied", async () => {
  const { edits, intents } = recordedControls();
  intents.entities.move(box, 0, 10);
  intents.entities.bringOntoMap({ ...box, grounded: false });
  await intents.entities.duplicate(box);
  const positions = edits.map((edit) => (typeof edit === "function" ? edit() : edit).props[0].position);
  expect(positions).toEqual([
    [10, -50],
    [50, 90, -50],
    [50, -50],
  ]);
});
