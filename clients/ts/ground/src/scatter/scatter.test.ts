import { Ray, Vector3 } from "three";
import { expect, test } from "vitest";
import { drawn, type Sown, Stage, TREE, TUFT, takeUploads, tileOf } from "../../../tests/fixtures/stage.ts";
import { seeded } from "../models/random.ts";

const tree: Sown = [TREE, 0, 0, 0];
const tuft: Sown = [TUFT, 3, 0, 5];
const southOf = (x: number, y: number) => new Ray(new Vector3(x, y, 20), new Vector3(0, 0, -1));

test("only what is new to ground already shown grows in", () => {
  const stage = new Stage();
  expect(stage.send([tileOf([tree], { level: 1 })]), "opening").toBe(false);
  expect(stage.send([tileOf([tree, tuft])]), "a finer level").toBe(false);
  expect(stage.send([tileOf([tree, tuft])]), "sent again").toBe(false);
  expect(stage.send([tileOf([[TREE, 5, 0, 0]], { column: 64 })]), "streaming").toBe(false);
  expect(stage.send([tileOf([[TREE, 0, 1, 0]])]), "raised").toBe(false);
  expect(stage.send([tileOf([tree, tuft])]), "new").toBe(true);
  expect(stage.draw(), "a second on").toBe(false);
  stage.frame.reducedMotion = true;
  expect(stage.send([tileOf([tree, [TREE, 1, 0, 0]])]), "reduced motion").toBe(false);
});

test("after any run of changes, just the tile's instances are drawn, each at its height", () => {
  const [stage, random] = [new Stage(), seeded(5)];
  for (let round = 0; round < 30; round++) {
    const all = Array.from(
      { length: 300 },
      (_, at): Sown => [TREE, at / 64, Math.round(random(0, 1)), -3 * at],
    );
    const share = random(0, 1);
    const sown = all.filter(() => random(0, 1) < share);
    stage.camera.position.z = random(20, 400);
    stage.send([tileOf(sown)]);
    expect(drawn(stage.scatter.object)).toEqual(sown.map(([, ...place]) => place));
  }
});

test("raising one tree of a thousand uploads one block, and sending them again uploads nothing", () => {
  const stage = new Stage();
  const wood = Array.from({ length: 1000 }, (_, at): Sown => [TREE, at / 256, 0, 0]);
  stage.send([tileOf(wood)]);
  stage.send([tileOf(wood)]);
  expect(takeUploads(stage.scatter.object)).toBe(0);
  stage.send([tileOf(wood.with(0, [TREE, 0, 1, 0]))]);
  expect(takeUploads(stage.scatter.object)).toBe(8 * 13 * 4);
});

test("a tuft past the reach is left out, but neither a far tree nor one whose shadow may show", () => {
  const stage = new Stage();
  const [farTuft, farTree, justBehind, wellBehind]: Sown[] = [
    [TUFT, 0, 0, -41],
    [TREE, 1, 0, -3000],
    [TREE, 2, 0, 35],
    [TREE, 4, 0, 90],
  ];
  stage.send([tileOf([farTuft, justBehind, wellBehind, tuft]), tileOf([farTree], { column: 64 })]);
  expect(drawn(stage.scatter.object).map(([x]) => x)).toEqual([1, 2, 3]);
});

test("a ray picks the nearest of what is drawn", () => {
  const stage = new Stage();
  stage.send([tileOf([[TREE, 0, 0, -9], tree, tuft, [TUFT, 6, 0, -45]])]);
  expect(stage.scatter.pick(southOf(0, 0.5))).toMatchObject({
    instance: { z: 0 },
    distance: expect.closeTo(19.75, 0),
  });
  expect(stage.scatter.pick(southOf(3, 0.3))?.instance.kind.name).toBe("grassTuft");
  expect(stage.scatter.pick(southOf(1, 0.5)), "under the boughs").toBeUndefined();
  expect(stage.scatter.pick(southOf(6, 0.3)), "past the reach").toBeUndefined();
});
