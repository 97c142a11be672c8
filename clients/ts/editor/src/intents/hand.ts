import { type Card, heededBy, resized, SIZES, type SpotAction, STRENGTH, UNLAID } from "../state/brush.ts";
import { within } from "../state/numbers.ts";
import type { Stores } from "../state/stores.ts";
import { turned } from "../state/tool-settings.ts";
import { CATEGORIES, type Category, categoryOf, TOOLS_OF, type Tool, traitsOf } from "../state/tools.ts";
import type { Panel } from "../state/workspace.ts";
import type { CourseEdits } from "./courses.ts";

const EMPTY = { tool: undefined, card: undefined, armed: undefined };
/** One press of a key. */
const STEP = { strength: 0.1, degrees: 15 };

/** Picks tools and cards up and puts them down, and keeps the sidebar in step. */
export class Hand {
  readonly #stores: Stores;
  readonly #courses: CourseEdits;
  readonly #lastTools: Partial<Record<Category, Tool>> = {};

  constructor(stores: Stores, courses: CourseEdits) {
    this.#stores = stores;
    this.#courses = courses;
  }

  get isEmpty(): boolean {
    const { tool, card, armed } = this.#stores.brush.getState();
    return !tool && !card && !armed;
  }

  /** Whether a course or Copy's source is marked out. */
  get hasLayout(): boolean {
    return this.#courses.held.points.length > 0 || this.#stores.brush.getState().source !== undefined;
  }

  /** With no tool named, the one last held. */
  holdTool(tool = this.#lastOf(this.#stores.brush.getState().category)): void {
    const { brush, workspace } = this.#stores;
    const [now, category] = [brush.getState(), categoryOf(tool)];
    this.#lastTools[category] = tool;
    // Clear means something else in each category.
    brush.setState({ ...EMPTY, tool, category, clear: now.clear && category === now.category });
    workspace.setState({ panel: "map", selection: undefined });
  }

  /** Past the category's last tool it does nothing, since wrapping round would hold the wrong one. */
  holdSlot(slot: number): void {
    const tool = TOOLS_OF[this.#stores.brush.getState().category][slot];
    if (tool) this.holdTool(tool);
  }

  holdCategory(category: Category): void {
    this.holdTool(this.#lastOf(category));
  }

  stepCategory(by: 1 | -1): void {
    const index = CATEGORIES.indexOf(this.#stores.brush.getState().category);
    this.holdCategory(CATEGORIES.at((index + by) % CATEGORIES.length) ?? "sculpt");
  }

  resize(by: 1 | -1): void {
    const brush = this.#stores.brush.getState();
    const { size } = traitsOf(brush.tool);
    if (size) this.#stores.brush.setState({ [size]: resized(SIZES[size], brush[size], by) });
    else this.#stores.tell(`${brush.tool} has no size`);
  }

  strengthen(by: 1 | -1): void {
    const { brush, tell } = this.#stores;
    const { tool, strength } = brush.getState();
    if (heededBy(brush.getState()).strength)
      brush.setState({ strength: within(STRENGTH, strength + by * STEP.strength) });
    else tell(`${tool} always works at full strength`);
  }

  turnPatch(by: 1 | -1): void {
    const { brush } = this.#stores;
    const { tool, stampYaw, copyYaw } = brush.getState();
    if (tool === "stamp") brush.setState({ stampYaw: turned(stampYaw, by * STEP.degrees) });
    if (tool === "copy") brush.setState({ copyYaw: turned(copyYaw, by * STEP.degrees) });
  }

  dropLayout(): void {
    this.#courses.discard();
    this.#stores.brush.setState(UNLAID);
  }

  /** Chooses what Paint and Fill lay, and holds Paint unless Fill is in hand. */
  holdMaterial(material: string): void {
    const { brush } = this.#stores;
    brush.setState({ material, clear: false, fills: "material" });
    this.holdTool(brush.getState().tool === "fill" ? "fill" : "paint");
  }

  /** Most tools have nothing to clear, so turning it on with one holds Paint instead. */
  setClear(clear: boolean): void {
    const { brush } = this.#stores;
    if (clear && !traitsOf(brush.getState().tool).clear) this.holdTool("paint");
    brush.setState({ clear });
  }

  /** A second press puts it down. */
  toggleCard(card: Card): void {
    const held = this.#stores.brush.getState().card;
    const isHeld = held?.name === card.name && held.group === card.group;
    this.#stores.brush.setState({ ...EMPTY, card: isHeld ? undefined : card });
  }

  arm(armed: SpotAction | undefined): void {
    this.#stores.brush.setState({ armed });
  }

  putDown(): void {
    this.#stores.brush.setState(EMPTY);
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

  #lastOf(category: Category): Tool {
    return this.#lastTools[category] ?? TOOLS_OF[category][0];
  }
}
