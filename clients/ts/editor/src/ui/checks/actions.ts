import type { Requirement } from "@spawnite/client";
import { DoorOpen, Eye, EyeOff, Footprints, type LucideIcon, Ruler, TrendingUp } from "lucide-react";
import type { Editor } from "../../editor.ts";
import { questionOf } from "../../state/requirements.ts";
import type { Action } from "../controls/action.ts";

/** What the editor can add. An empty name is a place that is still to be chosen. */
const TEMPLATES: { label: string; Icon: LucideIcon; requirement: Requirement }[] = [
  {
    label: "Can be walked to",
    Icon: Footprints,
    requirement: { route: { from: "", to: "" }, reachable: true },
  },
  {
    label: "Cannot see each other",
    Icon: EyeOff,
    requirement: { sight: { from: "", to: "" }, visible: false },
  },
  { label: "Can see each other", Icon: Eye, requirement: { sight: { from: "", to: "" }, visible: true } },
  { label: "Is level", Icon: Ruler, requirement: { stats: { places: [""] }, relief: { max: 0.1 } } },
  { label: "Has a number of ways in", Icon: DoorOpen, requirement: { entrances: { into: "" }, count: 2 } },
  {
    label: "Road stays under a grade",
    Icon: TrendingUp,
    requirement: { profile: { path: "" }, grade: { max: 8 } },
  },
];

export function addingActions({ requirements }: Editor): Action[] {
  return TEMPLATES.map(({ requirement, ...look }) => ({
    ...look,
    run: () => requirements.propose(requirement),
  }));
}

/** What kind of requirement it is, in the words of the menu that adds one, if that has them. */
export function kindText(requirement: Requirement): string {
  const { reachable, visible, relief, count, grade } = requirement;
  const question = questionOf(requirement);
  const isLike = ({ requirement: template }: (typeof TEMPLATES)[number]) =>
    questionOf(template) === question &&
    (template.visible ?? true) === (visible ?? true) &&
    (!template.relief || relief) &&
    (!template.grade || grade) &&
    (!template.count || count !== undefined);
  if (reachable === false) return "Cannot be walked to";
  return TEMPLATES.find(isLike)?.label ?? `Asks ${question}`;
}

/** Unfolds a requirement, and takes the camera to it. */
export function showRequirement({ requirements, stores, view }: Editor, name: string): void {
  const verdict = stores.status.getState().verdicts.get(name);
  requirements.choose(name);
  if (verdict) view()?.framing.spots([...verdict.at, ...verdict.line]);
}
