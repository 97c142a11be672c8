import type { MakeEdit } from "../session/make-edit.ts";
import type { OpenMap } from "../session/open-map.ts";
import type { Stores } from "../state/stores.ts";
import { CourseEdits } from "../toolkit/courses.ts";
import type { Tool } from "../toolkit/tool.ts";
import { Toolbox } from "../toolkit/toolbox.ts";
import { Copying } from "./copying.ts";
import { Entities } from "./entities.ts";
import { Features } from "./features.ts";
import { Hand } from "./hand.ts";
import { Layers } from "./layers.ts";
import { Materials } from "./materials.ts";
import { Requirements } from "./requirements.ts";
import { SelectionEdits } from "./selection-edits.ts";
import { Spots } from "./spots.ts";
import { TextureSets } from "./texture-sets.ts";
import { Transfers } from "./transfers.ts";
import { Undo } from "./undo.ts";
import { Views } from "./views.ts";

export type Intents = ReturnType<typeof createIntents>;

/** All that a user can ask for, by a button, a menu or a key, of whichever map is open. */
export function createIntents(stores: Stores, tools: readonly Tool[], openMap: () => OpenMap | undefined) {
  const edit: MakeEdit = async (request) => openMap()?.drafting.edit(request);
  const toolbox = new Toolbox(stores, tools);
  const courses = new CourseEdits(
    stores,
    tools.filter(({ course }) => course).map(({ name }) => name),
  );
  const hand = new Hand(stores, toolbox, courses);
  const entities = new Entities(stores, edit);
  const selection = new SelectionEdits(stores, edit, entities);
  const copying = new Copying({
    stores,
    edit,
    selection,
    readFields: async (keys) => openMap()?.fields(keys),
  });
  const materials = new Materials(stores, edit, hand);
  const spots = new Spots({
    stores,
    toolbox,
    edit,
    entities,
    copying,
    cellAt: ({ x, z }) => openMap()?.live.ground.cellAt(x, z),
  });
  return {
    edit,
    toolbox,
    hand,
    courses,
    undo: new Undo({ stores, courses, hand, openMap }),
    entities,
    selection,
    copying,
    views: new Views(edit, entities),
    features: new Features(stores, edit),
    materials,
    requirements: new Requirements(stores, edit, hand),
    spots,
    layers: new Layers(stores, openMap),
    transfers: new Transfers(stores),
    textureSets: new TextureSets(stores, hand, openMap),
  };
}
