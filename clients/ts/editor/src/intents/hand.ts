import { BRUSH_SETTINGS, resized } from "../state/brush.ts";
import { CATEGORIES, type Card, type Category, EMPTY_HAND, type SpotAction } from "../state/hand.ts";
import { clampTo } from "../state/numbers.ts";
import type { Stores } from "../state/stores.ts";
import type { Panel } from "../state/workspace.ts";
import type { CourseEdits } from "../toolkit/courses.ts";
import type { Toolbox } from "../toolkit/toolbox.ts";

/** One press of a key. */
const STEP = { strength: 0.1, degrees: 15 };

/** Picks tools and cards up and puts them down, and keeps the sidebar in step. */
export class Hand {
  readonly #stores: Stores;
  readonly #toolbox: Toolbox;
  readonly #courses: CourseEdits;
  readonly #lastTools: Partial<Record<Category, string>> = {};

  constructor(stores: Stores, toolbox: Toolbox, courses: CourseEdits) {
    this.#stores = stores;
    this.#toolbox = toolbox;
    this.#courses = courses;
  }

  get isEmpty(): boolean {
    const { tool, card, tapAction } = this.#stores.hand.getState();
    return !tool && !card && !tapAction;
  }

  /** Whether the tool in hand has something marked out, such as a course. */
  get hasLayout(): boolean {
    return this.#courses.held.points.length > 0 || this.#toolbox.hasTransient;
  }

  /** With no tool named, the one last held. */
  holdTool(name = this.#lastOf(this.#stores.hand.getState().category)): void {
    const { hand, brush, workspace } = this.#stores;
    const category = this.#toolbox.named(name)?.category;
    if (!category) return;
    const isSameCategory = category === hand.getState().category;
    this.#lastTools[category] = name;
    hand.setState({ ...EMPTY_HAND, tool: name, category });
    // Clear means something else in each category.
    if (!isSameCategory) brush.setState({ clear: false });
    workspace.setState({ panel: "map", selection: undefined });
  }

  /** Holds the current category's tool with this digit, if there is one. */
  holdByKey(digit: number): void {
    const tool = this.#toolbox
      .inCategory(this.#stores.hand.getState().category)
      .find(({ key }) => key === digit);
    if (tool) this.holdTool(tool.name);
  }

  holdCategory(category: Category): void {
    this.holdTool(this.#lastOf(category));
  }

  stepCategory(by: 1 | -1): void {
    const index = CATEGORIES.indexOf(this.#stores.hand.getState().category);
    this.holdCategory(CATEGORIES.at((index + by) % CATEGORIES.length) ?? "sculpt");
  }

  resize(by: 1 | -1): void {
    const { tool, size, footprint } = this.#toolbox.held;
    const { range, set } = this.#toolbox.brushFields[size];
    if (footprint.radius === undefined) this.#stores.notify(`${tool?.name} has no size`);
    else set(resized(range, footprint.radius, by));
  }

  strengthen(by: 1 | -1): void {
    const { brush, notify } = this.#stores;
    const { tool, footprint } = this.#toolbox.held;
    if (footprint.strength === undefined) notify(`${tool?.name} always works at full strength`);
    else
      brush.setState({
        strength: clampTo(BRUSH_SETTINGS.strength.range, footprint.strength + by * STEP.strength),
      });
  }

  turnPatch(by: 1 | -1): void {
    const { tool } = this.#toolbox.held;
    tool?.onTurn?.(this.#toolbox.handle(tool), by * STEP.degrees);
  }

  dropLayout(): void {
    this.#courses.discard();
    this.#toolbox.resetTransient(this.#toolbox.held.tool);
    this.#stores.workspace.setState({ previewMessage: undefined });
  }

  /** Chooses the brush's material, and holds a tool that lays it. */
  holdMaterial(material: string): void {
    const toolbox = this.#toolbox;
    const { tool } = toolbox.held;
    this.#stores.brush.setState({ material, clear: false });
    for (const each of toolbox.all) each.onMaterial?.(toolbox.handle(each));
    this.holdTool((tool?.paints ? tool : toolbox.painter)?.name);
  }

  /** Most tools have nothing to clear, so turning it on with one holds Paint instead. */
  setClear(clear: boolean): void {
    if (clear && !this.#toolbox.held.tool?.clearTip) this.holdTool(this.#toolbox.painter?.name);
    this.#stores.brush.setState({ clear });
  }

  /** A second press puts it down. */
  toggleCard(card: Card): void {
    const held = this.#stores.hand.getState().card;
    const isHeld = held?.name === card.name && held.group === card.group;
    this.#stores.hand.setState({ ...EMPTY_HAND, card: isHeld ? undefined : card });
  }

  setTapAction(tapAction: SpotAction | undefined): void {
    this.#stores.hand.setState({ tapAction });
  }

  putDown(): void {
    this.#stores.hand.setState(EMPTY_HAND);
  }

  /** Leaving a panel puts down what was picked up in it. */
  openPanel(panel: Panel): void {
    const { workspace } = this.#stores;
    if (panel !== workspace.getState().panel) this.putDown();
    workspace.setState({ panel, sidebarOpen: true });
  }

  /** The open panel's own button folds the sidebar, which keeps the tool. */
  togglePanel(panel: Panel): void {
    const { workspace } = this.#stores;
    const now = workspace.getState();
    if (now.panel === panel && now.sidebarOpen) workspace.setState({ sidebarOpen: false });
    else this.openPanel(panel);
  }

  #lastOf(category: Category): string | undefined {
    return this.#lastTools[category] ?? this.#toolbox.inCategory(category)[0]?.name;
  }
}
