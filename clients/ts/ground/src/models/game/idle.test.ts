import { AnimationClip, NumberKeyframeTrack, QuaternionKeyframeTrack } from "three";
import { expect, test } from "vitest";
import { idleAmong } from "./idle.ts";

const lifting = (name: string, heights: number[]) =>
  new AnimationClip(name, -1, [new NumberKeyframeTrack(".position[y]", [...heights.keys()], heights)]);

function turning(name: string, degrees: number, steps: number): AnimationClip {
  const halves = Array.from({ length: steps + 1 }, (_, step) => ((degrees / 360) * Math.PI * step) / steps);
  const values = halves.flatMap((half) => [0, Math.sin(half), 0, Math.cos(half)]);
  return new AnimationClip(name, -1, [
    new QuaternionKeyframeTrack(".quaternion", [...halves.keys()], values),
  ]);
}

test.each([
  [[lifting("Walk", [0, 1, 0]), lifting("Idle_Hurt", [0, 1]), lifting("Rig|Idle", [0, 1])], "Rig|Idle"],
  [[lifting("Walk", [0, 1, 0]), lifting("Run", [0, 1, 0])], undefined],
  [[lifting("Bob", [0, 1, 0])], "Bob"],
  [[turning("Sails", 360, 4)], "Sails"],
  [[turning("Sails, a frame short", 345, 23)], "Sails, a frame short"],
  [[turning("Open", 90, 24)], undefined],
  [[lifting("Rise", [0, 1])], undefined],
])("a prop plays what is called idle, or a lone loop: %#", (clips, name) => {
  expect(idleAmong(clips)?.name).toBe(name);
});
