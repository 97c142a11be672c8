import type { GroundStore, Spot } from "@spawnite/client";
import { MathUtils } from "three";
import type { MakeEdit } from "../intents/edits.ts";
import type { Drafting } from "../session/drafting.ts";
import { UNLAID } from "../state/brush.ts";
import type { Tool } from "../state/tools.ts";
import type { Pixel } from "../state/workspace.ts";
import { BrushGesture } from "./brush-gesture.ts";
import { CourseGesture } from "./course-gesture.ts";
import { FillGesture } from "./fill-gesture.ts";
import type { GestureParts } from "./gesture-parts.ts";
import { KeyCursor } from "./key-cursor.ts";
import { LakeGesture, type WaterAt } from "./lake-gesture.ts";
import { PatchGesture } from "./patch-gesture.ts";
import { PointerGestures, type Press } from "./pointer-gestures.ts";
import { Previewer } from "./previewer.ts";
import { RampGesture } from "./ramp-gesture.ts";
import { spotOf, type ToolGesture } from "./tool-gesture.ts";

/** What the gestures ask of the open map. */
export interface MapSink {
  drafting: Pick<Drafting, "begin" | "switch" | "finish" | "abandon" | "edit" | "preview">;
  groundSettled(): Promise<void>;
  waterAt: WaterAt;
}

/** How near a press must be to take a point of a course, and how far a pointer must go to have moved on. */
const REACH_PIXELS = 14;

/** All the gestures over one map, and what they add up to. */
export class Controls {
  readonly pointers: PointerGestures;
  readonly keyCursor: KeyCursor;
  readonly course: CourseGesture;
  /** A key that changes what a drag does, while it is down. */
  held: Press["held"];
  readonly #parts: GestureParts;
  readonly #ground: GroundStore;
  readonly #previewer: Previewer;
  readonly #brush: BrushGesture;
  readonly #fill: FillGesture;
  readonly #ramp: RampGesture;
  /** Those of the tools that make no stroke. */
  readonly #gestures: Partial<Record<Tool, ToolGesture>>;
  readonly #stopListening: (() => void)[];
  #hover: Pixel | undefined;
  /** Where the pointer was at the last edit or undo. A preview there would hide what that did. */
  #rest: { pixel: Pixel | undefined; spot: Spot | undefined } | undefined;

  constructor(parts: Omit<GestureParts, "tool">, ground: GroundStore, map: MapSink) {
    const { stores, camera, courses } = parts;
    const { drafting, groundSettled } = map;
    const edit: MakeEdit = (request) => drafting.edit(request);
    this.#parts = { ...parts, tool: () => this.tool };
    this.#ground = ground;
    this.#previewer = new Previewer(stores, ground, { preview: (it) => drafting.preview(it), groundSettled });
    this.#brush = new BrushGesture(stores, drafting);
    this.#fill = new FillGesture(stores, edit);
    this.#ramp = new RampGesture(stores, edit);
    this.course = new CourseGesture({
      stores,
      courses,
      edit,
      reachAt: (point) => camera.metresPerPixel(point) * REACH_PIXELS,
    });
    const patch = new PatchGesture(stores, edit, (spot) => this.#bareHeightAt(spot));
    this.#gestures = {
      fill: this.#fill,
      ramp: this.#ramp,
      stamp: patch,
      copy: patch,
      road: this.course,
      river: this.course,
      lake: new LakeGesture(stores, edit, map.waterAt),
    };
    this.pointers = new PointerGestures(this.#parts);
    this.keyCursor = new KeyCursor(this.#parts, ground);
    this.#stopListening = [
      stores.brush.subscribe((now, before) => {
        const isHeldKey = now.flipped !== before.flipped || now.smoothing !== before.smoothing;
        if (!isHeldKey && now.remark === before.remark) this.#rest = undefined;
        if (now.tool === before.tool) return;
        if (before.tool) this.#gestures[before.tool]?.cancel();
        stores.brush.setState(UNLAID);
      }),
      stores.status.subscribe((now, before) => {
        if (now.pending > before.pending) this.#rest = { pixel: this.#hover, spot: this.keyCursor.spot };
      }),
    ];
  }

  get tool(): ToolGesture {
    const { tool } = this.#parts.stores.brush.getState();
    return (tool && this.#gestures[tool]) ?? this.#brush;
  }

  /** The ground that the pointer aims at. A course's points are taken where they are seen, on its preview. */
  get aimedGround(): GroundStore {
    return this.tool === this.course ? this.#ground : this.#previewer.bare;
  }

  /** The points of the ramp, the road or the river that is being laid. */
  get line(): readonly Spot[] {
    const { drag } = this.#ramp;
    return drag ? [drag.start, drag.spot] : this.#parts.courses.held.points;
  }

  /** Fill's rectangle, from its first corner until its edit has landed. */
  get rect(): [Spot, Spot] | undefined {
    const drag = this.#fill.drag ?? this.#fill.landing;
    return drag && [drag.start, drag.spot];
  }

  /** The spot that the creator points at, by any means. */
  get spot(): Spot | undefined {
    const { menu } = this.#parts.stores.workspace.getState();
    const { doing, pinned } = this.pointers;
    if (menu?.is === "ground") return spotOf(menu.point);
    const hover =
      (doing === "idle" || doing === "pressed") && this.held !== "space" ? this.#hover : undefined;
    const pixel = pinned ?? hover;
    const fixed = this.tool.drag?.spot ?? this.keyCursor.spot;
    const point = !fixed && pixel ? this.#parts.pick(pixel) : undefined;
    return fixed ?? (point && spotOf(point));
  }

  /** The canvas's CSS cursor. */
  get cursor(): string {
    const { tool, card, armed } = this.#parts.stores.brush.getState();
    const { doing } = this.pointers;
    if (doing === "grabbing" || doing === "turning") return "grabbing";
    if (doing === "adjusting" || this.held === "b") return "ew-resize";
    if (this.held === "space") return "grab";
    return tool || card || armed ? "crosshair" : "default";
  }

  /** Where the pointer is over the view, if it is. */
  hover(pixel: Pixel | undefined): void {
    this.#hover = pixel;
    this.keyCursor.yieldTo(pixel);
  }

  /** Ctrl or ⌘ flips Sculpt and Holes, and Shift smooths, unless it is there to set the strength. */
  holdModifiers({
    ctrlKey,
    metaKey,
    shiftKey,
  }: Pick<KeyboardEvent, "ctrlKey" | "metaKey" | "shiftKey">): void {
    const { brush } = this.#parts.stores;
    const [now, flipped, smoothing] = [brush.getState(), ctrlKey || metaKey, shiftKey && this.held !== "b"];
    if (now.flipped !== flipped || now.smoothing !== smoothing) brush.setState({ flipped, smoothing });
  }

  /** Enter presses at the keyboard's cursor. With none, it applies the course that the mouse laid. */
  get enterApplies(): boolean {
    return this.#parts.courses.held.points.length > 0 && !this.keyCursor.spot;
  }

  pressEnter(alt: boolean): void {
    if (this.enterApplies) void this.course.apply();
    else this.keyCursor.press(alt);
  }

  /** Brings the preview up to date with the pointer and the brush. */
  preview(): void {
    this.#previewer.follow(() => {
      const isAiming = !this.#isResting() && !this.#parts.stores.workspace.getState().menu;
      return this.tool.preview?.(isAiming ? this.spot : undefined);
    });
  }

  dispose(): void {
    for (const stop of this.#stopListening) stop();
    this.#brush.dispose();
    this.#previewer.dispose();
    this.#parts.stores.brush.setState(UNLAID);
  }

  #isResting(): boolean {
    if (!this.#rest) return false;
    const [{ pixel, spot }, now] = [this.#rest, this.#hover];
    const isNear = pixel && now && Math.hypot(pixel.x - now.x, pixel.y - now.y) < REACH_PIXELS;
    if (this.keyCursor.spot ? this.keyCursor.spot !== spot : !isNear) this.#rest = undefined;
    return this.#rest !== undefined;
  }

  /** Off the map, the height at its edge. */
  #bareHeightAt([x = 0, z = 0]: Spot): number {
    const { bare } = this.#previewer;
    const half = (bare.grid?.size ?? 0) / 2;
    return bare.heightAt(MathUtils.clamp(x, -half, half), MathUtils.clamp(z, -half, half)) ?? 0;
  }
}
