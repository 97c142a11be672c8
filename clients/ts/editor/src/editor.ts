import { createApi, LiveMap } from "@spawnite/client";
import type { OpenMap } from "./session/open-map.ts";
import { Session } from "./session/session.ts";
import { keptActor } from "./state/actor.ts";
import { createBrushStore } from "./state/brush.ts";
import { createStatusStore } from "./state/status.ts";
import { MapView } from "./viewport/map-view.ts";
import type { Stage } from "./viewport/stage.ts";

export type Editor = ReturnType<typeof startEditor>;

/** Joins the state, the daemon and the view. React shows what this gives, and holds none of it. */
export function startEditor(stage: Stage) {
  const brush = createBrushStore();
  const status = createStatusStore();
  const address = new URL(location.href);
  let view: MapView | undefined;

  const showName = (name: string) => {
    address.searchParams.set("map", name);
    history.replaceState(null, "", address);
    document.title = `${name} · Spawnite`;
  };
  const opened = (map: OpenMap) => {
    view?.dispose();
    view = new MapView({ stage, map, brush, status });
    showName(map.live.name);
    map.live.on("renamed", showName);
  };
  const actor = keptActor();
  const connect = (map: string) => new LiveMap({ url: address.origin, map, actor, grids: "none" });
  const session = new Session({ api: createApi(address.origin), actor, status, connect, opened });
  void session.start(address.searchParams.get("map") ?? undefined);

  addEventListener("beforeunload", (event) => {
    if (status.getState().unsaved > 0) event.preventDefault();
  });
  return { brush, status, session, canvas: stage.canvas, frameMap: () => view?.frameMap() };
}
