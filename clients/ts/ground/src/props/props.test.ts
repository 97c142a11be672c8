import { rotationOf, scaleOf } from "@spawnite/client";
import { Box3, Matrix4, Quaternion, Ray, Vector3 } from "three";
import { expect, test } from "vitest";
import { drawCalls, drawn, Stage, TREE, tileOf } from "../../../tests/fixtures/stage.ts";

const box = { name: "box", kind: "box" };
const north = new Ray(new Vector3(0, 0.5, 20), new Vector3(0, 0, -1));

test("a placed prop grows in, and one that the map opens with or that moves stands at once", () => {
  const stage = new Stage();
  expect(stage.send([tileOf([])], [box])).toBe(false);
  expect(stage.send([], [{ ...box, position: [1, 2, 3] }])).toBe(false);
  expect(drawn(stage.props.object)).toEqual([[1, 2, 3]]);
  expect(stage.send([], [])).toBe(false);
  expect(drawn(stage.props.object)).toEqual([]);
  expect(stage.send([], [box])).toBe(true);
});

test("Make editable and its undo play no pop, and keep the tree's own look", () => {
  const stage = new Stage();
  const traits = ({ object }: Stage["props" | "scatter"]) =>
    drawCalls(object)[0].geometry.getAttribute("copyTraits").array.slice(0, 8);
  stage.send([tileOf([[TREE, 1.234, 0, -5.678]])]);
  const scattered = traits(stage.scatter);
  expect(stage.send([tileOf([])], [{ kind: "treeTall", position: [1.234, 0, -5.678] }])).toBe(false);
  expect(traits(stage.props)).toEqual(scattered);
  expect(stage.send([tileOf([[TREE, 1.234, 0, -5.678]])])).toBe(false);
});

test("a thousand props of one thing are one draw call", () => {
  const stage = new Stage();
  stage.send(
    [],
    Array.from({ length: 1000 }, (_, at) => ({ name: `box-${at}`, kind: "box" })),
  );
  expect(drawCalls(stage.props.object)).toHaveLength(1);
  expect(drawn(stage.props.object)).toHaveLength(1000);
});

test("a hidden prop, and a marker until markers are shown, is neither drawn nor picked", () => {
  const stage = new Stage();
  stage.send([], [box, { name: "spawn", kind: "marker", position: [0, 0, 5] }]);
  expect(stage.props.pick(north)).toEqual({ name: "box", distance: 19.5 });
  stage.props.setHidden("box", true);
  stage.draw();
  expect([stage.props.pick(north), drawn(stage.props.object)]).toEqual([undefined, []]);
  stage.props.showMarkers = true;
  stage.draw();
  expect(stage.props.pick(north)?.name).toBe("spawn");
});

test.each(["box", "sphere", "cylinder", "cone", "ramp"])("a %s is a metre across, on its base", (kind) => {
  const stage = new Stage();
  stage.send([], [{ kind, position: [5, 1, 0], yaw: 90, scale: 2 }]);
  const { min, max } = stage.props.boundsOf("it", new Box3());
  expect([...min, ...max]).toEqual([4, 1, -1, 6, 3, 1].map((metres) => expect.closeTo(metres)));
});

test("a scattered tree has the bounds of the prop that is made of it", () => {
  const stage = new Stage();
  stage.send([tileOf([[TREE, 3, 1, -5]])]);
  const [tree] = stage.store.scatter.instances();
  const scattered = stage.scatter.boundsOf(tree, new Box3());
  stage.send([tileOf([])], [{ kind: "treeTall", position: [3, 1, -5], yaw: tree.yaw, scale: tree.scale }]);
  expect(scattered.max.y).toBeGreaterThan(7);
  expect(scattered).toEqual(stage.props.boundsOf("it", new Box3()));
});

test("a tilted and stretched prop is drawn as its rotation and its scale say", () => {
  const stage = new Stage();
  stage.send([], [{ kind: "box", position: [1, 2, 3], yaw: 30, pitch: 20, roll: -50, scale: [1, 2, 3] }]);
  const [prop] = stage.store.props;
  const rotation = new Quaternion().copy(rotationOf(prop));
  const { elements } = new Matrix4().compose(new Vector3(1, 2, 3), rotation, new Vector3(...scaleOf(prop)));
  expect(stage.props.matrixOf("it", new Matrix4()).elements).toEqual(
    elements.map((it) => expect.closeTo(it)),
  );
});

test("a previewed prop stands where it is dragged, whatever the store says, until the preview ends", () => {
  const stage = new Stage();
  stage.send([], [box]);
  stage.props.preview(new Map([["box", { ...stage.store.props[0], position: [0, 0, 5] }]]));
  stage.send([], [{ ...box, position: [1, 0, 0] }]);
  expect([drawn(stage.props.object), stage.props.pick(north).distance]).toEqual([[[0, 0, 5]], 14.5]);
  stage.props.preview();
  stage.draw();
  expect(drawn(stage.props.object)).toEqual([[1, 0, 0]]);
});

test.each(["fence", "wall"])(
  "a %s reaches from one end of its 2 m to the other, and is picked as its line",
  (kind) => {
    const stage = new Stage();
    stage.send([], [{ kind, line: "pen", position: [0, -0.15, 0] }]);
    const { min, max } = stage.props.localBoundsOf("it", new Box3());
    expect([min.x, max.x].map((x) => Math.abs(Math.abs(x) - 1.025) < 0.04)).toEqual([true, true]);
    expect(stage.props.pick(north).line).toBe("pen");
  },
);
