import { type ScatterInstance, type Schemas, type StandingProp, scaleOf } from "@spawnite/client";
import type { MakeEdit } from "../session/make-edit.ts";
import { entriesOf, keyOf } from "../state/entries.ts";
import type { Card } from "../state/hand.ts";
import { clampTo, rounded } from "../state/numbers.ts";
import { itemsOf, selectedIn, selectionOf } from "../state/selection.ts";
import { onGrid } from "../state/snap.ts";
import type { Stores } from "../state/stores.ts";
import { type Entity, type GroundPoint, type Item, type Target, toggled } from "../state/workspace.ts";
import { ownTiltOf } from "../toolkit/transforms.ts";

export type Placing = NonNullable<Schemas["PlaceEdit"]["props"]>[number];

/** Wide enough for a spot that came as 32-bit floats, and too narrow for its neighbour. */
const ONE_INSTANCE_METRES = 0.01;
const COPY_OFFSET_METRES = 2;

/** Selects things, and places and changes single props and the scatter's single instances. */
export class Entities {
  readonly #stores: Stores;
  readonly #edit: MakeEdit;

  constructor(stores: Stores, edit: MakeEdit) {
    this.#stores = stores;
    this.#edit = edit;
    stores.status.subscribe((now, before) => {
      if (now.props !== before.props) this.#forgetHidden(now.props);
    });
  }

  /** A feature, a region or a path comes with the handles of its points, which another gizmo would hide. */
  select(entity: Entity | undefined): void {
    const hasPoints = entity?.is === "feature" || entity?.is === "region" || entity?.is === "path";
    this.#stores.workspace.setState({ selection: entity, ...(hasPoints && { gizmo: "move" }) });
  }

  /** A click. With `adds`, it puts what is there into the selection, or takes it out. */
  selectAt(target: Target, adds = false): void {
    const found = entityAt(target);
    const [item] = itemsOf(found);
    if (adds && item) this.toggle(this.chosenFor(item));
    else if (!adds) this.select(item ? this.chosenFor(item, "deeper") : found);
  }

  /**
   * What a press on something means: its group, unless others of that group are already selected on their own. With
   * `deeper`, a press on the selected group goes into it.
   */
  chosenFor(item: Item, deeper?: "deeper"): Item {
    const [contents, { selection }] = [this.#stores.status.getState(), this.#stores.workspace.getState()];
    const group = entriesOf(contents).get(keyOf(item))?.group;
    const isOpen = selectedIn(contents, selection).entries.some((it) => it.group === group);
    const entersIt = deeper && selection?.is === "group" && selection.name === group;
    return !group || isOpen || entersIt ? item : { is: "group", name: group };
  }

  add(items: readonly Item[]): void {
    this.select(selectionOf([...itemsOf(this.#stores.workspace.getState().selection), ...items]));
  }

  toggle(item: Item): void {
    const all = itemsOf(this.#stores.workspace.getState().selection);
    const others = all.filter((it) => keyOf(it) !== keyOf(item));
    this.select(selectionOf(others.length < all.length ? others : [...all, item]));
  }

  /** All that shows, but for the views. */
  selectAll(): void {
    const hidden = new Set(this.#stores.workspace.getState().hidden);
    const shown = [...entriesOf(this.#stores.status.getState()).values()].filter((it) => {
      if (it.group || it.is === "view") return false;
      return !(it.is === "group" ? it.isHidden : it.is === "prop" ? hidden.has(it.name) : it.shape.hidden);
    });
    this.select(selectionOf(shown));
  }

  async place({ group, name }: Card, { x, z }: GroundPoint): Promise<void> {
    const what = group === "model" ? { model: name } : { kind: name };
    const placed = await this.#place({
      ...what,
      position: this.#ontoMap(onGrid(this.#stores, [rounded(x, 2), rounded(z, 2)])),
    });
    if (placed) this.select(group === "scatter" ? undefined : placed);
  }

  async change(name: string, fields: Placing): Promise<void> {
    await this.#place({ name, ...fields });
  }

  /**
   * Sets one number of a position. The others are read at its turn, so that two quick moves both count.
   * They are brought onto the map, or a prop off a corner could not come back one number at a time.
   */
  async move(prop: StandingProp, axis: number, metres: number): Promise<void> {
    const { name } = prop;
    await this.#edit(() => {
      const now = this.#stores.status.getState().props.find((it) => it.name === name) ?? prop;
      return {
        tool: "place",
        props: [{ name, position: this.#ontoMap(positionOf(now)).with(axis, metres) }],
      };
    });
  }

  /** A resize or a hand edit may have left it outside. */
  bringOntoMap(prop: StandingProp): void {
    void this.#place({ name: prop.name, position: this.#ontoMap(positionOf(prop)) });
  }

  /** Stands a copy beside a prop, on the side of the map's middle and `least` metres off or more. */
  async duplicate(prop: StandingProp, least = 0): Promise<void> {
    const { model, kind, yaw, scale, align, pad, group, properties } = prop;
    const { pitch, roll } = ownTiltOf(prop);
    const [x = 0, ...rest] = positionOf(prop);
    const [middle] = this.#stores.status.getState().grid.center;
    const position = this.#ontoMap([
      x + (x > middle ? -1 : 1) * Math.max(COPY_OFFSET_METRES * scaleOf(prop)[0], least),
      ...rest,
    ]);
    const tilt = { pitch: pitch || undefined, roll: roll || undefined };
    const copy = await this.#place({
      model,
      kind,
      position,
      yaw,
      scale,
      ...tilt,
      align,
      pad,
      group,
      properties,
    });
    if (copy) this.select(copy);
  }

  erase(instance: ScatterInstance): void {
    const { family, spot } = identify(instance);
    void this.#edit({
      tool: "scatter",
      at: spot,
      radius: ONE_INSTANCE_METRES,
      family: [family],
      erase: true,
    });
  }

  async makeEditable(instance: ScatterInstance): Promise<void> {
    const name = (await this.#edit({ tool: "make-editable", ...identify(instance) }))?.names?.[0];
    if (name) this.select({ is: "prop", name });
  }

  /** Only on this page: the file knows nothing of it. */
  toggleHidden(name: string): void {
    this.#stores.workspace.setState(({ hidden }) => ({ hidden: toggled(hidden, name) }));
  }

  /** A name is given out again once its prop has gone. */
  #forgetHidden(props: readonly StandingProp[]): void {
    const { workspace } = this.#stores;
    const { hidden } = workspace.getState();
    if (hidden.length === 0) return;
    const names = new Set(props.map(({ name }) => name));
    const standing = hidden.filter((name) => names.has(name));
    if (standing.length < hidden.length) workspace.setState({ hidden: standing });
  }

  #ontoMap(position: number[]): number[] {
    const { west, north, east, south } = this.#stores.status.getState().grid;
    // Rounded inward, since a survey's edge lies between two millimetres.
    const within = (first: number, last: number, metres = 0) =>
      clampTo({ min: Math.ceil(first * 1000) / 1000, max: Math.floor(last * 1000) / 1000 }, metres);
    return [within(west, east, position[0]), ...position.slice(1, -1), within(north, south, position.at(-1))];
  }

  async #place(prop: Placing): Promise<Entity | undefined> {
    const name = (await this.#edit({ tool: "place", props: [prop] }))?.names?.[0];
    return name === undefined ? undefined : { is: "prop", name };
  }
}

/** A tuft is too slight to select, and gives way to the shape that it grows on. */
export function entityAt({ entity, shape }: Target): Entity | undefined {
  const isTuft = entity?.is === "instance" && entity.instance.kind.family === "tuft";
  return entity && !isTuft ? entity : shape;
}

/** As the file has it: two numbers for a prop that stands on the ground, and three for a fixed one. */
export function positionOf({ position: [x = 0, y = 0, z = 0], grounded }: StandingProp): number[] {
  return grounded ? [x, z] : [x, y, z];
}

function identify({ kind, x, z }: ScatterInstance) {
  return { family: kind.family, spot: [rounded(x), rounded(z)] };
}
