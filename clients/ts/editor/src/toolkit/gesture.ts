import type { Edit, Spot } from "@spawnite/client";
import { rounded } from "../state/numbers.ts";
import type { GroundPoint } from "../state/workspace.ts";

/** What a tool makes of a press, a drag and a lift over the ground. Only a pen has a `pressure`. */
export interface ToolGesture {
  /** Where it has got to and what it would level to, while it is under way. */
  readonly drag: { readonly spot?: Spot; readonly level?: number } | undefined;
  /** By keyboard, one Enter begins it and another ends it. */
  readonly takesTwoPresses?: boolean;
  /** It acts on a click, which a double click must not do twice. */
  readonly actsOnClick?: boolean;
  /** The points of a line to draw on the ground. */
  readonly line?: readonly Spot[];
  /** What to draw through them, where that is not a road's curve. */
  readonly curve?: readonly Spot[];
  /** The index of the line's selected point. */
  readonly picked?: number;
  /** The corners of a rectangle to draw on the ground. */
  readonly rect?: [Spot, Spot];
  readonly disc?: { at: Spot; radius: number };
  /** The pointer aims at the previewed ground, and not at the ground under the preview. */
  readonly aimsAtPreview?: boolean;
  /** Whether it holds work for `apply`. */
  readonly canApply?: boolean;
  press(point: GroundPoint, pressure?: number): void;
  move(point: GroundPoint, pressure?: number): void;
  release(): void;
  /** Enter was lifted, where that means more than a release. */
  releaseKey?(): void;
  cancel(): void;
  /** Takes an arrow key during its drag, in place of the keyboard's cursor. */
  nudge?(right: number, forward: number): void;
  /** The edit to show on the ground, given where an idle pointer is. */
  preview?(hover: Spot | undefined): Edit | undefined;
  /** The brush, the modifier keys or a setting changed. */
  onSettings?(): void;
  /** Enter, or the Apply button. */
  apply?(): Promise<void>;
  /** The Delete key. */
  removePicked?(): void;
}

export function spotOf({ x, z }: GroundPoint): Spot {
  return [rounded(x), rounded(z)];
}
