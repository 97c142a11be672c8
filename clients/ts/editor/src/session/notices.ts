import type { Schemas } from "@spawnite/client";

type Notice = Schemas["Notice"];

/** The way out of each warning, by the editor's own labels. Any other that has a remedy gives only its cause. */
const ADVICE: Partial<Record<Notice["code"], string | ((notice: Notice) => string)>> = {
  "river-too-narrow": ({ metres }) => `give it a Size of ${metres} m or more`,
  "river-climbs": "lay its points from the source down, and keep them to low ground",
  "sheer-banks": "give it a larger Size and Falloff, or lead it nearer to the ground’s own grade",
  "road-too-steep": "select it and press Plan again, or raise its Max grade",
  "road-under-water": "lead it round, or raise the ground first",
  "under-sea": "lower the sea to keep the ground dry",
  "sea-remains": "move the sea if it no longer fits",
  "scatter-edits-remain": "Reset to base takes them out",
  "holes-left-out": "a glTF export keeps them",
  stretched: "a new map keeps its true size",
  terraced: "Smooth takes them out",
  "unit-range-heights": "set Lowest and Highest to scale them",
  "very-steep": "narrow its range, or give a new map a larger cell",
  "hills-remain": "Baked leaves them out",
  "unit-assumed": ({ remedy }) =>
    `if not, choose under ${remedy?.name === "heightUnit" ? "Heights in" : "Ground in"}`,
  "spacing-assumed": "set Cell, or name the file by its zoom, column and row, as in 12-654-1583.png",
  reduced: "drag out a part on the picture to take it in full detail",
  "normals-assumed": "if bumps look like dents, turn on DirectX",
  "materials-guessed": "choose one for each channel",
};

/** A warning as the editor words it. The daemon's own advice is for those who call its API. */
export function noticeText(notice: Notice): string {
  const { code, message, remedy } = notice;
  if (!remedy) return message;
  const advice = ADVICE[code];
  if (advice === undefined) return remedy.cause;
  return `${remedy.cause}: ${typeof advice === "string" ? advice : advice(notice)}`;
}

const isBrokenRequirement = ({ code }: Notice) => code === "requirement-failed";

/** The names of those that held before a write, and fail after it. */
export function brokenRequirements({ notices }: { notices: Notice[] }): string[] {
  return notices.filter(isBrokenRequirement).flatMap(({ names }) => names ?? []);
}

/** Requirements that break are left out, since they have a message of their own. */
export function firstNoticeText(answer: { notices: Notice[] } | undefined): string | undefined {
  const notices = answer?.notices.filter((notice) => !isBrokenRequirement(notice)) ?? [];
  // No later edit repeats that one, and a folder that is left out of git is lost work.
  const notice = notices.find(({ code }) => code === "region-files") ?? notices[0];
  return notice && noticeText(notice);
}
