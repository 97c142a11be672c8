import type { GroundCell } from "@spawnite/client";
import { areaEdit, resetEdit } from "../gestures/brush-edits.ts";
import { levels, type SpotAction } from "../state/brush.ts";
import { rounded } from "../state/numbers.ts";
import type { Stores } from "../state/stores.ts";
import type { GroundPoint, Pixel, Target } from "../state/workspace.ts";
import { copy } from "./clipboard.ts";
import type { MakeEdit } from "./edits.ts";
import type { Entities } from "./entities.ts";

export interface SpotParts {
  stores: Stores;
  edit: MakeEdit;
  entities: Entities;
  cellAt(point: GroundPoint): GroundCell | undefined;
}

/** What a click, the ground's menu and the Sea field do to the ground. */
export class Spots {
  readonly #parts: SpotParts;

  constructor(parts: SpotParts) {
    this.#parts = parts;
  }

  /** A still press that no tool took. */
  click(target: Target): void {
    const { stores, entities } = this.#parts;
    const { armed, card } = stores.brush.getState();
    stores.withdrawRefusal();
    if (armed) this.act(armed, target);
    else if (!card) entities.select(target.entity);
    else if (target.point) void entities.place(card, target.point);
    else stores.refuse("That is off the map: click the ground to place it.");
  }

  /** The eyedropper, which takes whatever the tool in hand has a use for. */
  sample(target: Target): void {
    const brush = this.#parts.stores.brush.getState();
    if (!brush.tool) this.act("setSea", target);
    else if (brush.tool === "lake" || levels({ ...brush, smoothing: false })) this.act("pickHeight", target);
    else this.act("pickMaterial", target);
  }

  openMenu(pixel: Pixel, { point, entity }: Target): void {
    const { brush, workspace } = this.#parts.stores;
    const selects = !brush.getState().tool;
    if (selects && entity?.is === "prop") workspace.setState({ menu: { ...entity, pixel } });
    else workspace.setState({ menu: point && { is: "ground", pixel, point, entity } });
  }

  act(action: SpotAction, { point, entity }: Target): void {
    const { stores, edit, entities, cellAt } = this.#parts;
    const { brush, tell } = stores;
    const wasArmed = brush.getState().armed !== undefined;
    brush.setState({ armed: undefined });
    if (action === "remove") {
      if (entity?.is === "instance") entities.remove(entity);
      else stores.refuse("No scattered tree, bush, rock or tuft stands there.");
      return;
    }
    if (!point) {
      stores.refuse("That is off the map.");
      return;
    }
    const [x, z, height] = [rounded(point.x, 2), rounded(point.z, 2), rounded(point.y, 2)];
    if (action === "sendToAgent" && entity?.is === "prop" && wasArmed) this.askAbout(entity.name);
    else if (action === "sendToAgent") stores.workspace.setState({ form: "send", asking: { point } });
    if (action === "setSea") void this.setSea(height);
    if (action === "copyPosition") void copy(`${x}, ${z}, ${height}`, tell);
    if (action === "reset") void edit(resetEdit(brush.getState(), [x, z]));
    if (action === "pickHeight" && brush.getState().tool === "lake") {
      brush.setState({ lakeLevel: height });
      tell(`Lake’s level is now ${height} m.`);
    } else if (action === "pickHeight") {
      brush.setState({ level: rounded(point.y) });
      tell(`Flatten’s level is now ${rounded(point.y)} m.`);
    }
    const material = action === "pickMaterial" && cellAt(point)?.material.name;
    if (material) {
      brush.setState({ material, clear: false });
      tell(`Paint and Fill now lay ${material}.`);
    }
  }

  /** Opens Send to agent on a prop, with the start of a sentence. */
  askAbout(prop: string, words?: string): void {
    const { status, workspace } = this.#parts.stores;
    const [x, y = 0, z = 0] = status.getState().props.find(({ name }) => name === prop)?.position ?? [];
    if (x !== undefined) workspace.setState({ form: "send", asking: { point: { x, y, z }, prop, words } });
  }

  fillRegion(region: string): void {
    const { stores, edit } = this.#parts;
    const brush = stores.brush.getState();
    const fill = areaEdit(brush, { region }, brush.level);
    if (typeof fill === "string") stores.refuse(fill);
    else void edit(fill);
  }

  /** The water follows at once, and the rest when the edit lands. */
  async setSea(level: number): Promise<void> {
    const { workspace } = this.#parts.stores;
    workspace.setState({ draggedSea: level });
    await this.#parts.edit({ tool: "sea", level });
    if (workspace.getState().draggedSea === level) workspace.setState({ draggedSea: undefined });
  }
}
