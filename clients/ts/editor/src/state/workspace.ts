import type { Bounds, Material, paths, Requirement, ScatterInstance, Spot } from "@spawnite/client";
import { createStore } from "zustand/vanilla";

/** In the order of the rail, which gives each its key. */
export const PANELS = ["entities", "map", "assets", "history", "land", "checks"] as const;
export type Panel = (typeof PANELS)[number];

/** A place in the view, in CSS pixels from its top left. */
export interface Pixel {
  x: number;
  y: number;
}

export interface GroundPoint {
  x: number;
  y: number;
  z: number;
}

/** Something of the map, by its name. */
export interface Item {
  is: "prop" | "feature" | "region" | "path" | "view" | "group";
  name: string;
  /** The index of its selected point. */
  point?: number;
}

export type Entity =
  // `firstName` is what it was selected as, if it has been renamed since.
  | (Item & { firstName?: string })
  | { is: "several"; items: readonly Item[] }
  | { is: "instance"; instance: ScatterInstance }
  | { is: "map" };

export const GIZMOS = ["move", "turn", "scale"] as const;
export type Gizmo = (typeof GIZMOS)[number];

/** What is under the pointer. */
export interface Target {
  point: GroundPoint | undefined;
  entity: Entity | undefined;
  /** The feature, region or path that holds the ground there. */
  shape?: Item;
}

export type Menu = { pixel: Pixel } & (
  | { is: "ground"; point: GroundPoint; entity: Entity | undefined }
  | { is: "prop"; name: string }
  | { is: "selection" }
);

export interface Question {
  title: string;
  detail: string;
  /** Beside Cancel. The last is the one that is asked about. */
  answers: { label: string; destroys?: boolean; run(): void }[];
}

/** A dialog that makes a map, remakes the open one, takes something in or out, or finds a place or a command. */
export type Form =
  | "create"
  | "generate"
  | "regenerate"
  | "resize"
  | "send"
  | "import"
  | "export"
  | "publish"
  | "go-to"
  | "palette";

/** What the Send to agent form opens on. */
export interface RequestTarget {
  point: GroundPoint;
  prop?: string;
  /** A start, for the user to finish. */
  words?: string;
}

export type ImportOptions = NonNullable<paths["/maps/{map}/import"]["post"]["parameters"]["query"]>;

/** What to import, with what an export's sidecar says. */
export interface PendingImport {
  file: File;
  /** The tiles that adjoin it, and the files that describe them, such as a .prj. */
  others: File[];
  options: ImportOptions;
  /** The sidecar's name, if one came with it. */
  sidecar?: string;
}

export interface Notice {
  text: string;
  /** Whose commit it announces. */
  actor?: string;
  /** For a refusal, what it is about. */
  refuses?: string;
}

/** The daemon's warning about the previewed edit, or its refusal. */
export interface PreviewMessage {
  text: string;
  refuses: boolean;
}

/** A commit's place on the ground. */
export interface Highlight {
  revision: number;
  actor: string;
  bounds: number[][];
}

/** Requirements that have just stopped holding. */
export interface Broken {
  names: readonly string[];
  /** A Save wrote that to the file. */
  isSaved: boolean;
}

/** What belongs to one map, and goes when another opens. */
export interface MapWorkspace {
  selection: Entity | undefined;
  hidden: readonly string[];
  menu: Menu | undefined;
  requestTarget: RequestTarget | undefined;
  /** Set while the user plays. Another array starts again. */
  playingFrom: Spot | undefined;
  /** Values that are being dragged, which the ground shows before they are edits. */
  draggedMaterial: Material | undefined;
  draggedSea: number | undefined;
  /** The edges that the open form would give the map, or its published area. */
  formOutline: Bounds | undefined;
  highlights: readonly Highlight[];
  previewMessage: PreviewMessage | undefined;
  /** The name of the one that is unfolded, which shows on the ground even if it holds. */
  chosenRequirement: string | undefined;
  /** One that is being filled in, and is not in the map yet. */
  newRequirement: Requirement | undefined;
  broken: Broken | undefined;
  /** The id of the layer that the tools write, which a rename keeps. Null is the bottom one. */
  activeLayer: string | null;
  /** The layers that were chosen, the latest first. The first that the map has is the active one. */
  chosenLayers: readonly (string | null)[];
}

export interface Workspace extends MapWorkspace {
  panel: Panel;
  sidebarOpen: boolean;
  gizmo: Gizmo;
  /** Presses select as they do with Shift, for a screen that has no keys. */
  selectsMany: boolean;
  /** The ids of the folded sections. */
  folded: readonly string[];
  question: Question | undefined;
  form: Form | undefined;
  pendingImport: PendingImport | undefined;
  showsKeys: boolean;
  /** Each is a new object, so that a repeat shows again. */
  notice: Notice | undefined;
}

export const INITIAL_MAP_WORKSPACE: MapWorkspace = {
  selection: undefined,
  hidden: [],
  menu: undefined,
  requestTarget: undefined,
  playingFrom: undefined,
  draggedMaterial: undefined,
  draggedSea: undefined,
  formOutline: undefined,
  highlights: [],
  previewMessage: undefined,
  chosenRequirement: undefined,
  newRequirement: undefined,
  broken: undefined,
  activeLayer: null,
  chosenLayers: [],
};

export type WorkspaceStore = ReturnType<typeof createWorkspaceStore>;

export function createWorkspaceStore() {
  return createStore<Workspace>(() => ({
    ...INITIAL_MAP_WORKSPACE,
    panel: "map",
    sidebarOpen: true,
    gizmo: "move",
    selectsMany: false,
    folded: ["layers"],
    question: undefined,
    form: undefined,
    pendingImport: undefined,
    showsKeys: false,
    notice: undefined,
  }));
}

/** A list with an item taken out if it is there, and else put in. */
export function toggled<Item>(list: readonly Item[], item: Item): Item[] {
  return list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
}
