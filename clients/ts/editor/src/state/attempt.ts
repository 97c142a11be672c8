/** For uses of the browser's storage, which may be full, turned off, or hold anything. */
export function attempt<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
