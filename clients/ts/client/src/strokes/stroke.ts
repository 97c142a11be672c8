import type { Edit, EditAnswer, StrokePoint } from "../protocol.ts";

/** The daemon's limit. Switch or end a stroke before it holds more. */
export const MOST_STROKE_POINTS = 10_000;

type OtherPlace =
  "along" | "rect" | "polygon" | "region" | "all" | "invert" | "fade" | "ring" | "arc" | "curve" | "rough";
/** A ramp, a road and a river need two points to begin: preview them, and then send them whole. */
type FromPoint<E> = E extends { tool: "ramp" | "road" | "river" }
  ? never
  : "radius" extends keyof E
    ? Omit<E, "at" | OtherPlace> & { at: StrokePoint }
    : never;

/** A tool, its brush and the point where it first dabs. */
export type StrokeEdit = FromPoint<Edit>;

/** A stroke being drawn. Only this client's ground shows it until it ends. */
export interface Stroke {
  /** How many points it holds since it began or last switched, the first included. */
  readonly length: number;
  /** False once it is committed or dropped. */
  readonly open: boolean;
  /** Draws on to a point. The last point given again dabs there again. */
  move(point: StrokePoint): void;
  /** Goes on with another tool or brush from the edit's own point, as part of the same commit. */
  switchTo(edit: StrokeEdit): void;
  /**
   * Commits it. If the commit is refused it stays open, to be ended again or cancelled, and later
   * strokes wait for it.
   */
  end(): Promise<EditAnswer>;
  /** Drops it, unless its commit is already on the way. */
  cancel(): void;
}
