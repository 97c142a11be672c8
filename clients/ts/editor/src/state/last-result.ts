import { haveSameItems } from "@spawnite/client";

/** Wraps a pure function, so that it runs again only when an argument is another object. */
export function lastResult<Inputs extends unknown[], Result>(compute: (...inputs: Inputs) => Result) {
  let last: { inputs: Inputs; result: Result } | undefined;
  return (...inputs: Inputs): Result => {
    if (!last || !haveSameItems(last.inputs, inputs)) last = { inputs, result: compute(...inputs) };
    return last.result;
  };
}
