import { type ScatterInstance, type Schemas, type StandingProp, scaleOf } from "@spawnite/client";
import type { MakeEdit } from "../session/make-edit.ts";
import type { Card } from "../state/hand.ts";
import { clampTo, rounded } from "../state/numbers.ts";
import type { Stores } from "../state/stores.ts";
import { type Entity, type GroundPoint, type Target, toggled } from "../state/workspace.ts";

type Placing = NonNullable<Schemas["PlaceEdit"]["props"]>[number];

/** Wide enough for a spot that came as 32-bit floats, and too narrow for its neighbour. */
const ONE_INSTANCE_METRES = 0.01;
const COPY_OFFSET_METRES = 2;

/** Places, selects and changes props, and the scatter's single instances. */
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

  select(entity: Entity | undefined): void {
    this.#stores.workspace.setState({ selection: entity });
  }

  /** A tuft is too slight to select, and gives way to the feature that it grows on. */
  selectAt({ entity, feature }: Target): void {
    const isTuft = entity?.is === "instance" && entity.instance.kind.family === "tuft";
    if (entity && !isTuft) this.select(entity);
    else this.select(feature === undefined ? undefined : { is: "feature", name: feature });
  }

  async place({ group, name }: Card, { x, z }: GroundPoint): Promise<void> {
    const what = group === "model" ? { model: name } : { kind: name };
    const placed = await this.#place({ ...what, position: [rounded(x, 2), rounded(z, 2)] });
    if (placed) this.select(group === "scatter" ? undefined : placed);
  }

  change(name: string, fields: Pick<Placing, "yaw" | "scale">): void {
    void this.#place({ name, ...fields });
  }

  /**
   * Sets one number of a position. The others are read at its turn, so that two quick moves both count.
   * They are brought onto the map, or a prop off a corner could not come back one number at a time.
   */
  move(prop: StandingProp, axis: number, metres: number): void {
    const { name } = prop;
    void this.#edit(() => {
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

  /** Stands a copy beside a prop, on the side of the map's middle. */
  async duplicate(prop: StandingProp): Promise<void> {
    const { model, kind, yaw, scale } = prop;
    const [x = 0, ...rest] = positionOf(prop);
    const [middle] = this.#stores.status.getState().grid.center;
    const position = this.#ontoMap([
      x + (x > middle ? -1 : 1) * COPY_OFFSET_METRES * scaleOf(prop)[0],
      ...rest,
    ]);
    const copy = await this.#place({ model, kind, yaw, scale, position });
    if (copy) this.select(copy);
  }

  remove(entity: Exclude<Entity, { is: "feature" }>): void {
    if (entity.is === "prop") void this.#edit({ tool: "place", remove: [entity.name] });
    else {
      const { family, spot } = identify(entity.instance);
      void this.#edit({
        tool: "scatter",
        at: spot,
        radius: ONE_INSTANCE_METRES,
        family: [family],
        erase: true,
      });
    }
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
    const standing = hidden.filter((name) => props.some((prop) => prop.name === name));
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

/** As the file has it: two numbers for a prop that stands on the ground, and three for a fixed one. */
export function positionOf({ position: [x = 0, y = 0, z = 0], grounded }: StandingProp): number[] {
  return grounded ? [x, z] : [x, y, z];
}

function identify({ kind, x, z }: ScatterInstance) {
  return { family: kind.family, spot: [rounded(x), rounded(z)] };
}
