const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The merge patch that leaves exactly `next` where `old` was. */
export function replacing(old: unknown, next: unknown): unknown {
  if (!isObject(next)) return next ?? null;
  const was = new Map(isObject(old) ? Object.entries(old) : []);
  const kept = Object.entries(next).filter(([, value]) => value !== undefined);
  return Object.fromEntries([
    ...[...was.keys()].map((key) => [key, null]),
    ...kept.map(([key, value]) => [key, replacing(was.get(key), value)]),
  ]);
}
