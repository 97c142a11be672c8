import { createApi, daemonFiles, type Spot } from "@spawnite/client";
import { dropHandlers } from "./intents/drop-handlers.ts";
import { Drops } from "./intents/drops.ts";
import { createIntents } from "./intents/intents.ts";
import { ignoreOtherGames } from "./session/same-game.ts";
import { Session } from "./session/session.ts";
import { isUnsaved } from "./state/status.ts";
import { storeCourses } from "./state/stored-courses.ts";
import { createStores } from "./state/stores.ts";
import type { Tool } from "./toolkit/tool.ts";
import type { Device } from "./viewport/device.ts";
import { Graphics } from "./viewport/graphics.ts";
import { MapView } from "./viewport/map-view.ts";
import { Stage } from "./viewport/stage.ts";

export type Editor = ReturnType<typeof startEditor>;

/** Joins the state, the daemon and the view. React shows what this gives, and holds none of it. */
export function startEditor(device: Device, tools: readonly Tool[]) {
  const stores = createStores();
  const graphics = new Graphics(device, stores.settings);
  const stage = new Stage(graphics, stores.viewInfo);
  const files = daemonFiles(location.origin);
  let view: MapView | undefined;

  const session: Session = new Session(location.origin, stores, (map) => {
    view?.dispose();
    view = new MapView({ stage, map, stores, intents, files });
    view.ground.models.addEventListener("mended", ({ message }) =>
      stores.viewInfo.setState(({ failedFiles }) => ({
        failedFiles: failedFiles.filter((it) => it !== message),
      })),
    );
  });
  const intents = createIntents(stores, tools, () => session.current);
  const api = createApi(location.origin);
  ignoreOtherGames(api, stores);
  const drops = new Drops(stores, dropHandlers({ api, stores, intents, openMap: () => session.current }));

  const storedCourses = storeCourses(stores, () => localStorage);
  addEventListener("storage", storedCourses.reread);
  stores.status.subscribe((status, before) => {
    if (status.map === undefined) return;
    document.title = `${isUnsaved(status) ? "• " : ""}${status.map} · Spawnite`;
    if (status.map === before.map) return;
    const address = new URL(location.href);
    address.searchParams.set("map", status.map);
    address.searchParams.delete("play");
    history.replaceState(null, "", address);
  });
  addEventListener("beforeunload", (event) => {
    if (isUnsaved(stores.status.getState()) || storedCourses.isOnlyInPage()) event.preventDefault();
  });
  const query = new URLSearchParams(location.search);
  void session.start(query.get("map") ?? undefined, spotIn(query.get("play")));

  return { ...intents, drops, stores, session, graphics, files, canvas: stage.canvas, view: () => view };
}

/** Reads `12,40`. */
function spotIn(text: string | null): Spot | undefined {
  const [x = Number.NaN, z = Number.NaN] = text?.split(",").map(Number.parseFloat) ?? [];
  return Number.isFinite(x + z) ? [x, z] : undefined;
}
