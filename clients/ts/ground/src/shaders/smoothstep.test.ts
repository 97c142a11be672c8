import { expect, test } from "vitest";

const shaders = import.meta.glob<string>("../../../{ground,editor}/src/**/*.glsl", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** The two edges of each call, with every name in them counted as 1. */
function edgesIn(glsl: string) {
  const term = "((?:[^(),]|\\([^()]*\\))+)";
  return [...glsl.matchAll(new RegExp(`smoothstep\\(${term},${term},`, "g"))].map(([call, ...edges]) => {
    const [low, high] = edges.map((edge) => Function(`return ${edge.replace(/\b[a-z]\w*/gi, "1")}`)());
    return { call, low, high };
  });
}

// GLSL leaves the other order undefined. A software renderer forgives it, so no picture would tell.
test("every smoothstep has its lower edge first", () => {
  const calls = Object.values(shaders).flatMap(edgesIn);
  expect(calls.length).toBe(Object.values(shaders).join().split("smoothstep(").length - 1);
  expect(calls.length).toBeGreaterThan(40);
  expect(calls.filter(({ low, high }) => !(low < high))).toEqual([]);
});
