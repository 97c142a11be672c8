import { PerspectiveCamera } from "three";
import { expect, test, vi } from "vitest";
import { groundOf } from "../../tests/fixtures/ground.ts";
import { Ground } from "./ground.ts";

test("an edit uploads its rectangle once, and touches no mesh", () => {
  const store = groundOf(64, () => 0);
  const ground = new Ground(store);
  const renderer = { copyTextureToTexture: vi.fn() };
  const texture = ground.drape.uniforms.overviewHeights.value;
  const versions = () => [texture.version, ground.children[0].geometry.attributes.position.version];
  const before = versions();

  const rects = [
    { level: 0, column: 10, row: 20, width: 3, height: 2, heights: new Float32Array(6).fill(1) },
  ];
  store.apply({ grid: store.grid, views: [{ level: 0 }], rects, sea: 0 });
  ground.update(renderer, new PerspectiveCamera());
  ground.update(renderer, new PerspectiveCamera());

  const uploads = renderer.copyTextureToTexture.mock.calls.map(([, to, { min, max }]) => [
    to,
    ...min,
    ...max,
  ]);
  expect(uploads).toEqual([[texture, 10, 20, 13, 22]]);
  expect(versions()).toEqual(before);
});
