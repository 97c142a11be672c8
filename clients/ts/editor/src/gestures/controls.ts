import { type GroundStore, nearestWithin, type Spot } from "@spawnite/client";
import { deckHeightAt } from "@spawnite/ground/bridges";
import type { Intents } from "../intents/intents.ts";
import type { Drafting } from "../session/drafting.ts";
import type { ScreenMarks } from "../state/view-info.ts";
import type { Pixel } from "../state/workspace.ts";
import { spotOf, type ToolGesture } from "../toolkit/gesture.ts";
import type { ToolContext } from "../toolkit/tool.ts";
import { FeatureGesture } from "./features/feature-gesture.ts";
import type { GestureParts } from "./gesture-parts.ts";
import { KeyCursor } from "./key-cursor.ts";
import { PointerGestures, type Press } from "./pointer-gestures.ts";
import { Previewer } from "./previewer.ts";
import { BoxGesture } from "./selection/box-gesture.ts";
import { TransformGesture } from "./selection/transform-gesture.ts";

/** What the gestures ask of the open map. */
export interface MapSink {
  drafting: Pick<Drafting, "begin" | "switch" | "finish" | "abandon" | "edit" | "preview">;
  groundSettled(): Promise<void>;
  waterAt: ToolContext["waterAt"];
}

/** How near a press must be to take a point of a course, and how far a pointer must go to have moved on. */
const REACH_PIXELS = 14;

/** All the gestures over one map, and what they add up to. */
export class Controls {
  readonly pointers: PointerGestures;
  readonly keyCursor: KeyCursor;
  readonly handles: FeatureGesture;
  readonly transform: TransformGesture;
  readonly #box: BoxGesture;
  /** A key that changes what a drag does, while it is down. */
  held: Press["held"];
  readonly #parts: GestureParts;
  readonly #ground: GroundStore;
  readonly #previewer: Previewer;
  /** By the tool's name. */
  readonly #gestures = new Map<string | undefined, ToolGesture>();
  readonly #stopListening: (() => void)[];
  #hover: Pixel | undefined;
  /** Where the pointer was at the last edit or undo. A preview there would hide what that did. */
  #rest: { pixel: Pixel | undefined; spot: Spot | undefined } | undefined;

  constructor(
    parts: Omit<GestureParts, "gesture" | "handles" | "transform" | "box"> &
      Pick<Intents, "features" | "entities" | "selection">,
    ground: GroundStore,
    map: MapSink,
  ) {
    const { stores, camera, toolbox, courses } = parts;
    const { drafting, groundSettled, waterAt } = map;
    const heightAt = (spot: Spot) => deckHeightAt(ground, ...spot) ?? heightOn(ground, spot);
    this.handles = new FeatureGesture({ ...parts, heightAt });
    const edit: ToolContext["edit"] = (request) => drafting.edit(request);
    this.transform = new TransformGesture({ ...parts, edit, heightAt: (spot) => heightOn(ground, spot) });
    this.#box = new BoxGesture({ ...parts, heightAt });
    const ofEmptyHand = { handles: this.handles, transform: this.transform, box: this.#box };
    this.#parts = { ...parts, ...ofEmptyHand, gesture: () => this.gesture };
    this.#ground = ground;
    this.#previewer = new Previewer(stores, ground, { preview: (it) => drafting.preview(it), groundSettled });
    for (const tool of toolbox.all) {
      const gesture = tool.gesture({
        ...toolbox.handle(tool),
        edit,
        strokes: drafting,
        courses,
        heightAt: (spot) => heightOn(this.#previewer.bare, spot),
        waterAt,
        reachAt: (point) => camera.metresPerPixel(point) * REACH_PIXELS,
      });
      this.#gestures.set(tool.name, gesture);
    }
    this.pointers = new PointerGestures(this.#parts);
    this.keyCursor = new KeyCursor(this.#parts, ground);
    const onSettings = () => {
      this.#rest = undefined;
      this.gesture.onSettings?.();
    };
    this.#stopListening = [
      ground.on("change", () => this.transform.refresh()),
      stores.workspace.subscribe((now, before) => {
        if (now.selection !== before.selection || now.gizmo !== before.gizmo) this.transform.blur();
      }),
      stores.brush.subscribe(onSettings),
      toolbox.settings.subscribe(onSettings),
      stores.modifiers.subscribe(() => this.gesture.onSettings?.()),
      stores.hand.subscribe((now, before) => {
        this.#rest = undefined;
        if (now.tool !== before.tool) this.#leave(before.tool);
      }),
      stores.status.subscribe((now, before) => {
        if (now.pending > before.pending) this.#rest = { pixel: this.#hover, spot: this.keyCursor.spot };
      }),
    ];
  }

  /** The gesture of the tool in hand. */
  get gesture(): ToolGesture {
    const ofTool = this.#gestures.get(this.#parts.stores.hand.getState().tool);
    return ofTool ?? [this.transform, this.#box].find(({ drag }) => drag) ?? this.handles;
  }

  /** The gizmo, and the box that is selecting. */
  get screenMarks(): ScreenMarks {
    const hover = this.pointers.doing === "idle" ? this.#hover : undefined;
    return { ...this.transform.shown(hover), box: this.#box.drag?.corners };
  }

  /** The ground that the pointer aims at. */
  get aimedGround(): GroundStore {
    return this.gesture.aimsAtPreview ? this.#ground : this.#previewer.bare;
  }

  /** The spot that the user points at, by any means. */
  get spot(): Spot | undefined {
    const { menu } = this.#parts.stores.workspace.getState();
    const { doing, pinned } = this.pointers;
    if (menu?.is === "ground") return spotOf(menu.point);
    const hover =
      (doing === "idle" || doing === "pressed") && this.held !== "space" ? this.#hover : undefined;
    const pixel = pinned ?? hover;
    const fixed = this.gesture.drag?.spot ?? this.keyCursor.spot;
    const point = !fixed && pixel ? this.#parts.pick(pixel) : undefined;
    return fixed ?? (point && spotOf(point));
  }

  /** The canvas's CSS cursor. */
  get cursor(): string {
    const { tool, card, tapAction } = this.#parts.stores.hand.getState();
    const { doing } = this.pointers;
    if (this.#box.drag) return "crosshair";
    if (doing === "grabbing" || doing === "turning" || doing === "pulling") return "grabbing";
    if (doing === "adjusting" || this.held === "b") return "ew-resize";
    if (this.held === "space") return "grab";
    if (this.#hover && (this.handles.handleAt(this.#hover) || this.transform.handleAt(this.#hover)))
      return "move";
    return tool || card || tapAction ? "crosshair" : "default";
  }

  /** Where the pointer is over the view, if it is. */
  hover(pixel: Pixel | undefined): void {
    this.#hover = pixel;
    this.keyCursor.yieldTo(pixel);
  }

  /** Shift does not reach the tool while it is held with B, to set the strength. */
  holdModifiers({
    ctrlKey,
    metaKey,
    shiftKey,
  }: Pick<KeyboardEvent, "ctrlKey" | "metaKey" | "shiftKey">): void {
    const { modifiers } = this.#parts.stores;
    const [now, ctrl, shift] = [modifiers.getState(), ctrlKey || metaKey, shiftKey && this.held !== "b"];
    if (now.ctrl !== ctrl || now.shift !== shift) modifiers.setState({ ctrl, shift });
  }

  /** Enter presses at the keyboard's cursor. With none, it applies the course that the mouse laid. */
  get enterApplies(): boolean {
    return this.gesture.canApply === true && !this.keyCursor.spot;
  }

  pressEnter(alt: boolean): void {
    if (this.enterApplies) void this.gesture.apply?.();
    else this.keyCursor.press(alt);
  }

  /** Brings the preview up to date with the pointer and the brush. */
  preview(): void {
    this.#previewer.follow(() => {
      const isAiming = !this.#isResting() && !this.#parts.stores.workspace.getState().menu;
      return this.gesture.preview?.(isAiming ? this.spot : undefined);
    });
  }

  dispose(): void {
    for (const stop of this.#stopListening) stop();
    this.#previewer.dispose();
    this.#leave(this.#parts.stores.hand.getState().tool);
  }

  /** Drops what a tool was in the middle of. */
  #leave(name: string | undefined): void {
    const { stores, toolbox } = this.#parts;
    for (const gesture of [this.#gestures.get(name), this.handles, this.transform, this.#box])
      gesture?.cancel();
    toolbox.resetTransient(toolbox.named(name));
    stores.workspace.setState({ previewMessage: undefined });
  }

  #isResting(): boolean {
    if (!this.#rest) return false;
    const [{ pixel, spot }, now] = [this.#rest, this.#hover];
    const isNear = pixel && now && Math.hypot(pixel.x - now.x, pixel.y - now.y) < REACH_PIXELS;
    if (this.keyCursor.spot ? this.keyCursor.spot !== spot : !isNear) this.#rest = undefined;
    return this.#rest !== undefined;
  }
}

/** Off the map, the height at its edge. */
function heightOn(ground: GroundStore, [x, z]: Spot): number {
  return (ground.grid && ground.heightAt(...nearestWithin(ground.grid, x, z))) ?? 0;
}
