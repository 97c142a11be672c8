import type { Edit, Spot } from "@spawnite/client";
import type { GroundPoint } from "../state/workspace.ts";
import type { ToolGesture } from "./gesture.ts";
import type { ToolContext } from "./tool.ts";

/** One of several gestures, by a setting of the tool. That of an unfinished course comes first. */
export class ChosenGesture implements ToolGesture {
  readonly #courses: ToolContext["courses"];
  readonly #course: ToolGesture;
  readonly #choose: () => ToolGesture;
  #chosen: ToolGesture;

  constructor({ courses }: Pick<ToolContext, "courses">, course: ToolGesture, choose: () => ToolGesture) {
    this.#courses = courses;
    this.#course = course;
    this.#choose = choose;
    this.#chosen = choose();
  }

  get drag() {
    return this.#now.drag;
  }

  get takesTwoPresses() {
    return this.#now.takesTwoPresses;
  }

  get actsOnClick() {
    return this.#now.actsOnClick;
  }

  get line() {
    return this.#now.line;
  }

  get curve() {
    return this.#now.curve;
  }

  get picked() {
    return this.#now.picked;
  }

  get rect() {
    return this.#now.rect;
  }

  get disc() {
    return this.#now.disc;
  }

  get aimsAtPreview() {
    return this.#now.aimsAtPreview;
  }

  get canApply() {
    return this.#now.canApply;
  }

  press(point: GroundPoint): void {
    this.#now.press(point);
  }

  move(point: GroundPoint): void {
    this.#now.move(point);
  }

  release(): void {
    this.#now.release();
  }

  releaseKey(): void {
    const now = this.#now;
    if (now.releaseKey) now.releaseKey();
    else now.release();
  }

  cancel(): void {
    this.#now.cancel();
  }

  preview(hover: Spot | undefined): Edit | undefined {
    return this.#now.preview?.(hover);
  }

  /** Another choice drops what the last was in the middle of. */
  onSettings(): void {
    const [before, now] = [this.#chosen, this.#choose()];
    this.#chosen = now;
    if (now === before) return;
    before.cancel();
    if (before === this.#course) this.#courses.discard();
  }

  async apply(): Promise<void> {
    await this.#now.apply?.();
  }

  removePicked(): void {
    this.#now.removePicked?.();
  }

  get #now(): ToolGesture {
    return this.#courses.held.points.length > 0 ? this.#course : this.#choose();
  }
}
