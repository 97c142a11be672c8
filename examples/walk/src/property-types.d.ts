// Generated from src/property-types.json. Do not edit it.
import "@spawnite/runtime";

export interface PropertyTypes {
  /** Where a player starts. */
  spawn: {
    type: "spawn";
    team: "red" | "blue";
    colour: `#${string}`;
  };
  /** Greets whoever walks in. */
  trigger: {
    type: "trigger";
    message: string;
  };
}

declare module "@spawnite/runtime" {
  interface GameTypes extends PropertyTypes {}
}
