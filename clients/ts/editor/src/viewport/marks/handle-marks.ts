import { Group, type Vector3 } from "three";
import type { PlacedHandle, ShownFeature } from "../../gestures/features/feature-gesture.ts";
import { HANDLE, INSERTING } from "../../toolkit/colours.ts";
import { dots, EdgedSegments, joined } from "./edged-segments.ts";

const NAMES: Partial<Record<PlacedHandle["does"], string>> = {
  move: "Move",
  width: "Width",
  radius: "Size",
  turn: "Turn",
  raise: "Raise",
};

/** The word beside a handle. A point needs none. */
export function nameOf({ does, index }: PlacedHandle): string | undefined {
  return does === "width" && index !== undefined ? "Width here" : NAMES[does];
}

/** The selected feature's outline and its handles. Nothing hides them. */
export class HandleMarks {
  readonly object = new Group();
  readonly #line = new EdgedSegments(this.object, 2.5);
  readonly #inserts = new EdgedSegments(this.object, 7);
  readonly #points = new EdgedSegments(this.object, 11);
  readonly #named = new EdgedSegments(this.object, 13);
  readonly #active = new EdgedSegments(this.object, 18);

  show({ outline, handles }: ShownFeature, colour: string): void {
    const arrays = (points: Vector3[]) => points.map((point) => point.toArray());
    const dotsOf = (passes: (handle: PlacedHandle) => unknown) =>
      dots(arrays(handles.filter(passes).map(({ position }) => position)));
    const stalk = handles.some(({ does }) => does === "raise")
      ? handles.filter(({ does }) => does === "raise" || does === "move")
      : [];
    this.#line.show(
      [...joined(arrays(outline)), ...joined(arrays(stalk.map(({ position }) => position)))],
      colour,
    );
    this.#inserts.show(
      dotsOf(({ does }) => does === "insert"),
      INSERTING,
    );
    this.#points.show(
      dotsOf(({ does }) => does === "point"),
      colour,
    );
    this.#named.show(dotsOf(nameOf), HANDLE);
    this.#active.show(
      dotsOf(({ isActive }) => isActive),
      colour,
    );
  }

  dispose(): void {
    for (const part of [this.#line, this.#inserts, this.#points, this.#named, this.#active]) part.dispose();
  }
}
