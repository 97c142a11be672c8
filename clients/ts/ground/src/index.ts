export { Ground } from "./ground.ts";
export type { Drape } from "./heights/height-field.ts";
export { pickGround } from "./pick.ts";
export { Daylight } from "./scenery/daylight.ts";
