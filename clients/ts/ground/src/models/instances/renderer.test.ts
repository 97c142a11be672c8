import {
  AnimationClip,
  BoxGeometry,
  Euler,
  Group,
  MathUtils,
  Matrix4,
  Mesh,
  Quaternion,
  Vector3,
} from "three";
import { expect, test } from "vitest";
import { drawCalls, drawn, type Sown, Stage, TREE, TUFT, tileOf } from "../../../../tests/fixtures/stage.ts";
import { Model } from "../model.ts";
import { SHAPES } from "../shapes.ts";
import { ModelInstance } from "./instance.ts";
import { InstanceRenderer } from "./renderer.ts";

test("a copy is scaled, rolled, pitched and then turned", () => {
  const placement = { x: 1, y: 2, z: 3, yaw: 40, pitch: -25, roll: 70, scale: 4, scales: [2, 3, 4] as const };
  const turn = new Quaternion().setFromEuler(new Euler(...[-25, 40, 70].map(MathUtils.degToRad), "YXZ"));
  const { elements } = new Matrix4().compose(new Vector3(1, 2, 3), turn, new Vector3(2, 3, 4));
  expect(new ModelInstance(new Model(), placement).matrix(new Matrix4()).elements).toEqual(
    elements.map((it) => expect.closeTo(it)),
  );
});

test("a kind's draw distance ends a tree, and carries a tuft, in near tiles and far", () => {
  const stage = new Stage();
  const near: Sown[] = [
    [TREE, 1, 0, -100],
    [TUFT, 2, 0, -100],
    [TUFT, 3, 0, -200],
  ];
  stage.send([tileOf(near), tileOf([[TREE, 4, 0, -1500]], { column: 64 })]);
  const { scatter } = stage.store;
  scatter.kinds = scatter.kinds.map((kind) => ({
    ...kind,
    drawDistance: kind.family === "tree" ? 1200 : 150,
  }));
  stage.scatter.follow();
  const from = (z: number) => {
    stage.camera.position.z = z;
    stage.draw();
    return drawn(stage.scatter.object).map(([x]) => x);
  };
  expect([from(20), from(-400), from(20), from(1150)]).toEqual([[1, 2], [4], [1, 2], []]);
});

test("only the nearest props play, each is drawn once, and one that is removed stops", () => {
  const stage = new Stage();
  stage.draw();
  const idle = {
    scene: new Group().add(new Mesh(new BoxGeometry())),
    clip: new AnimationClip("idle", 1, []),
  };
  const [model, renderer] = [
    new Model({ ...SHAPES.box(), idle }),
    new InstanceRenderer(stage.frame, stage.models.materials),
  ];
  const copies = Array.from(
    { length: 60 },
    (_, at) => new ModelInstance(model, { x: 0, y: 0, z: at - 59, yaw: 0, scale: 1 }),
  );
  const show = () => {
    renderer.flush();
    renderer.object.updateMatrixWorld();
    const playing = drawCalls(renderer.object).filter(({ geometry }) => !geometry.hasAttribute("copyPlace"));
    const still = drawCalls(renderer.object).reduce(
      (sum, { geometry }) => sum + (geometry.instanceCount ?? 0),
      0,
    );
    return [playing.length, still, Math.min(...playing.map(({ matrixWorld }) => matrixWorld.elements[14]))];
  };
  for (const copy of copies) renderer.arrange(copy, "unknown");
  expect(show()).toEqual([48, 12, -47]);
  for (const copy of copies.slice(40)) copy.batch.remove(copy);
  expect(show()).toEqual([40, 0, -59]);
});
