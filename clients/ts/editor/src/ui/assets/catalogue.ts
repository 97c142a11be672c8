import type { GameModel } from "@spawnite/client";
import { useEffect, useState } from "react";
import { messageOf } from "../../session/replies.ts";
import type { Card } from "../../state/hand.ts";
import { useEditor, useStatus } from "../context.ts";
import { useModelsVersion } from "./models-version.ts";

const UNMEASURED_METRES = 0.5;

function radiusOf({ bounds }: GameModel): number {
  const reaches = [bounds?.min, bounds?.max].flatMap((corner) => [corner?.[0] ?? 0, corner?.[2] ?? 0]);
  return Math.max(...reaches.map(Math.abs)) || UNMEASURED_METRES;
}

/** Every card, read afresh when Assets opens or the models change. Undefined until they are known. */
export function useCatalogue(): Card[] | undefined {
  const { session, files, stores } = useEditor();
  const reachable = useStatus(({ ready, connection }) => ready && connection === "open");
  const [cards, setCards] = useState<Card[]>();
  const version = useModelsVersion();
  useEffect(() => {
    const map = session.current;
    if (!map || !reachable) return;
    const orNone = (error: unknown) => {
      stores.notify(messageOf(error));
      return [];
    };
    void Promise.all([files.models().catch(orNone), map.kinds().catch(orNone)]).then(([models, kinds]) => {
      const isScatter = (kind: string) => map.live.ground.scatter.kinds.some(({ name }) => name === kind);
      setCards([
        ...models.map((model): Card => ({ group: "model", name: model.name, radius: radiusOf(model) })),
        ...kinds.map(
          (name): Card => ({ group: isScatter(name) ? "scatter" : "shape", name, radius: UNMEASURED_METRES }),
        ),
      ]);
    });
  }, [session, files, stores, reachable, version]);
  return cards;
}
