import type { Api } from "@spawnite/client";
import type { Stores } from "../state/stores.ts";
import { dataOf } from "./replies.ts";

/** Whether the daemon on this port serves the page's game. Games share a port, so the next to start may not. */
export async function isSameGame(api: Api, { status }: Pick<Stores, "status">): Promise<boolean> {
  const health = await dataOf(api.GET("/health")).catch(() => undefined);
  const { game = health?.game } = status.getState();
  const isSame = health !== undefined && health.game === game;
  status.setState({ game, otherGame: isSame ? undefined : health?.game });
  return isSame;
}

/** To this page, another game's daemon is one that does not answer. */
export function ignoreOtherGames(api: Api, { status }: Pick<Stores, "status">): void {
  api.use({
    onRequest({ schemaPath }) {
      const { otherGame } = status.getState();
      if (otherGame !== undefined && schemaPath !== "/health")
        throw new Error(`the daemon serves ${otherGame}`);
    },
  });
}
