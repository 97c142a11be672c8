import type { GroundCell, Spot } from "@spawnite/client";
import type { MakeEdit } from "../session/make-edit.ts";
import { keyOf } from "../state/entries.ts";
import { EMPTY_HAND, type SpotAction } from "../state/hand.ts";
import { NO_MODIFIERS } from "../state/modifiers.ts";
import { rounded } from "../state/numbers.ts";
import { itemsOf, selectedIn } from "../state/selection.ts";
import type { Stores } from "../state/stores.ts";
import type { GroundPoint, Pixel, Target } from "../state/workspace.ts";
import type { Toolbox } from "../toolkit/toolbox.ts";
import { copy } from "./clipboard.ts";
import type { Copying } from "./copying.ts";
import type { Entities } from "./entities.ts";

export interface SpotParts {
  stores: Stores;
  toolbox: Toolbox;
  edit: MakeEdit;
  entities: Entities;
  copying: Copying;
  cellAt(point: GroundPoint): GroundCell | undefined;
}

/** What a click, the ground's menu and the Sea field do to the ground. */
export class Spots {
  readonly #parts: SpotParts;

  constructor(parts: SpotParts) {
    this.#parts = parts;
  }

  /** A still press that no tool took. With `adds`, it keeps what is selected. */
  click(target: Target, adds = false): void {
    const { stores, entities } = this.#parts;
    const { tapAction, card } = stores.hand.getState();
    stores.clearRefusal();
    if (tapAction) this.act(tapAction, target);
    else if (!card) entities.selectAt(target, adds);
    else if (target.point) void entities.place(card, target.point);
    else stores.refuse("That is off the map: click the ground to place it.");
  }

  /** The eyedropper, which takes whatever the tool in hand has a use for. */
  sample(target: Target): void {
    const { tool, ...state } = this.#parts.toolbox.held;
    if (!tool) this.act("setSea", target);
    else if (tool.onHeight || tool.levels?.({ ...state, modifiers: NO_MODIFIERS }))
      this.act("pickHeight", target);
    else this.act("pickMaterial", target);
  }

  openMenu(pixel: Pixel, { point, entity }: Target): void {
    const { hand, workspace, status } = this.#parts.stores;
    const [selects, [item]] = [!hand.getState().tool, itemsOf(entity)];
    const { keys } = selectedIn(status.getState(), workspace.getState().selection);
    if (selects && item && keys.size > 1 && keys.has(keyOf(item)))
      workspace.setState({ menu: { is: "selection", pixel } });
    else if (selects && item?.is === "prop")
      workspace.setState({ menu: { is: "prop", name: item.name, pixel } });
    else workspace.setState({ menu: point && { is: "ground", pixel, point, entity } });
  }

  act(action: SpotAction, { point, entity }: Target): void {
    const { stores, entities, cellAt } = this.#parts;
    const { hand, brush, notify } = stores;
    const wasTapped = hand.getState().tapAction !== undefined;
    hand.setState({ tapAction: undefined });
    if (action === "remove") {
      if (entity?.is === "instance") entities.erase(entity.instance);
      else stores.refuse("No scattered tree, bush, rock or tuft stands there.");
      return;
    }
    if (!point) {
      stores.refuse("That is off the map.");
      return;
    }
    const [x, z, height] = [rounded(point.x, 2), rounded(point.z, 2), rounded(point.y, 2)];
    if (action === "sendToAgent" && entity?.is === "prop" && wasTapped) this.askAbout(entity.name);
    else if (action === "sendToAgent") stores.workspace.setState({ form: "send", requestTarget: { point } });
    if (action === "setSea") void this.setSea(height);
    if (action === "copyPosition") void copy(`${x}, ${z}, ${height}`, notify);
    if (action === "paste") {
      hand.setState(EMPTY_HAND);
      void this.#parts.copying.paste([x, z]);
    }
    if (action === "reset") this.#reset([x, z]);
    if (action === "pickHeight") this.#pickHeight(point.y);
    const material = action === "pickMaterial" && cellAt(point)?.material.name;
    if (material) {
      brush.setState({ material, clear: false });
      notify(`Paint and Fill now lay ${material}.`);
    }
  }

  /** Opens Send to agent on a prop, with the start of a sentence. */
  askAbout(prop: string, words?: string): void {
    const { status, workspace } = this.#parts.stores;
    const [x, y = 0, z = 0] = status.getState().props.find(({ name }) => name === prop)?.position ?? [];
    if (x !== undefined)
      workspace.setState({ form: "send", requestTarget: { point: { x, y, z }, prop, words } });
  }

  /** The water follows at once, and the rest when the edit lands. */
  async setSea(level: number): Promise<void> {
    const { workspace } = this.#parts.stores;
    workspace.setState({ draggedSea: level });
    await this.#parts.edit({ tool: "sea", level });
    if (workspace.getState().draggedSea === level) workspace.setState({ draggedSea: undefined });
  }

  /** Resets the ground under the brush as it is shown. A setting that the tool in hand hides does not count. */
  #reset(at: Spot): void {
    const { brush, size, footprint } = this.#parts.toolbox.held;
    void this.#parts.edit({
      tool: "reset",
      at,
      radius: brush[size],
      shape: footprint.shape,
      where: footprint.where,
    });
  }

  #pickHeight(metres: number): void {
    const { stores, toolbox } = this.#parts;
    const { tool } = toolbox.held;
    if (tool?.onHeight) tool.onHeight(toolbox.handle(tool), metres);
    else {
      stores.brush.setState({ level: rounded(metres) });
      stores.notify(`Flatten’s level is now ${rounded(metres)} m.`);
    }
  }
}
