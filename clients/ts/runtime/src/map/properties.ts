/** The game's own data on a prop, a region, a path, a feature or a map. */
export type Properties = Readonly<Record<string, unknown>>;

/** The game's types of properties, by name. The file that `spawnite types` writes adds them. */
// biome-ignore lint/suspicious/noEmptyInterface: a game adds to it, which an alias would not allow.
export interface GameTypes {}

/** Any name will do until the game has declared some. */
type TypeName = [keyof GameTypes] extends [never] ? string : keyof GameTypes;
type Typed<Name> = { readonly properties: Name extends keyof GameTypes ? GameTypes[Name] : Properties };

interface Owner {
  readonly properties?: Properties | null;
}

/** Whether something's properties have a type. */
export function hasType<T extends Owner, Name extends TypeName>(
  owner: T | undefined,
  type: Name,
): owner is T & Typed<Name> {
  return owner?.properties?.type === type;
}

/** Those of a map's `markers`, `props`, `regions`, `paths` or `features` that have a type, each with its name. */
export function ofType<T extends Owner, Name extends TypeName>(
  owners: Readonly<Record<string, T>>,
  type: Name,
): (Omit<T, "properties"> & Typed<Name> & { readonly name: string })[] {
  return Object.entries(owners).flatMap(([name, owner]) =>
    hasType(owner, type) ? [{ ...owner, name }] : [],
  );
}
